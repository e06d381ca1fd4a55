format: 1
title: Circuit
about: Pawns go round a loop, and can share a square.
players: 3
options:
  length: {min: 4, max: 100, default: 32}
  columns: {min: 2, max: 20, default: 10}
kinds:
  side:
    red: {symbol: ▲, letter: R, color: red, player: p1}
    white: {symbol: ■, letter: W, color: white, player: p2}
    yellow: {symbol: ◆, letter: Y, color: yellow, player: p3}
cards:
  pawns: {for: {side: side}, copies: 2, look: piece, into: road1}
  dice: {sides: {pips: 1..3}, copies: 2, look: die, into: cup}
zones:
  road:
    track: options.length
    columns: options.columns
    loop: true
    places:
      road1: {title: Start, color: green}
      road4: {title: Toll gate, color: purple, toll: 2}
  cup: {look: row}
actions:
  run:
    offered: turn
    choose:
      origin: road where any(pawn.side.player == me for pawn in it)
      die: cup
      target: "[road[(origin.number - 1 + die.pips) % options.length]]"
    do: move first(origin where it.side.player == me) to target
flow:
  main:
    - repeat: 6
      do: {for: player in players, do: [roll dice, ask player for turn]}
result: {score: 0}
