format: 1
title: Railways
about: A map whose links hold pieces.
players: 2
kinds:
  side:
    red: {symbol: ■, letter: R, color: red, player: p1}
    yellow: {symbol: ▲, letter: Y, color: yellow, player: p2}
cards:
  trains: {for: {side: side}, copies: 4, look: piece, into: side.player.shed}
zones:
  town:
    map: |
      ayr ----- perth ------ dundee  ~
       |       /     \         |    ~ ~
       |      /       \        |     ~
      troon - leeds -- york - hull  ~ ~
               |                 ~ ~ ~
              bath
    places:
      york: {title: Old York, color: brown}
    links:
      ayr - perth: {length: 3}
      leeds - bath: {length: 2, color: blue}
      bath - hull: {length: 5}
  line: {edges_of: town, holds: 1}
  shed: {per: player, look: count}
actions:
  claim: {offered: turn, choose: {route: line where not it}, do: move me.shed.top to route}
flow:
  main:
    - turns: player
      while: player.shed
      do: ask player for turn
result: {score: 0}
