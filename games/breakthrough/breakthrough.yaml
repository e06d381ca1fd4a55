format: 1
title: Breakthrough
about: >
  Pawns step forward, straight or diagonally, and capture only diagonally.
  Reach the far row to win, or capture every enemy pawn.
credit: Designed by Dan Troyka.
players: 2

options:
  columns: {min: 2, max: 12, default: 8, about: How wide the board is.}
  rows: {min: 5, max: 12, default: 8, about: How long the board is.}

kinds:
  side:
    white: {symbol: ♙, letter: W, color: white, player: p1}
    red: {symbol: ♟, letter: R, color: red, player: p2}

cards:
  pawns:
    for: {side: side}
    copies: 2 * options.columns
    look: piece
    into: side.player.lost

zones:
  board: {grid: {columns: options.columns, rows: options.rows}, holds: 1}
  lost: {per: player, title: Pawns lost, look: count}

define:
  holder(square): square.top.side.player
  # How many rows a square is from a player's own edge.
  advance(player, square): square.row - 1 if player == p1 else options.rows - square.row
  ahead(pawn): reach(pawn, facing(me, steps([up_left, up, up_right])))

prompts:
  turn: Move a pawn one square {"up" if me == p1 else "down"} the board.

actions:
  move:
    about: Step one square forward, straight or diagonally. A diagonal step captures an enemy pawn.
    offered: turn
    choose:
      pawn: board where holder(it) == me
      destination: ahead(pawn) where holder(it) != me
    unless:
      Pawns capture only diagonally: destination and destination.column == pawn.column
    label: "{pawn} {'takes' if destination else 'to'} {destination}"
    log: "{me} moves {pawn} to {destination}{', and captures' if destination else ''}."
    do:
      - move destination to me.next.lost
      - move pawn to destination
      - if: advance(me, destination) == options.rows - 1 or count(me.next.lost) == 2 * options.columns
        then: win me

flow:
  main:
    - for: player in players
      do: deal 1 from player.lost to each of board where advance(player, it) < 2
    - turns: player
      do: ask player for turn

playtest:
  measure:
    captures: sum(count(place) for place in lost)

examples:
  Each side starts on its own two rows:
    options: {columns: 4, rows: 6}
    steps:
      - expect: {board: RRRR/RRRR/..../..../WWWW/WWWW}
  Pawns capture diagonally, and are blocked straight ahead:
    options: {columns: 3, rows: 5}
    steps:
      - set: {board: ..R/.../RR./.W./...}
      - moves: [move b2 a3, move b2 c3]
      - refused: p1 move b2 b3
        because: only diagonally
      - p1: move b2 a3
      - expect: {board: ..R/.../WR./.../...}
  Reaching the far row wins:
    options: {columns: 3, rows: 5}
    steps:
      - set: {board: .../.../W../..R/...}
      - p1: move a3 a4
      - p2: move c2 c1
      - winners: [p2]
  Capturing the last enemy wins:
    options: {columns: 3, rows: 5}
    steps:
      - set: {board: .../.../R../.W./...}
      - p1: move b2 a3
      - winners: [p1]
