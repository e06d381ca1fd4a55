format: 1
title: Fences
about: Squares with a hole among them, and pieces on their edges and corners.
players: 2
kinds:
  side:
    red: {symbol: ■, letter: R, color: red, player: p1}
    yellow: {symbol: ▲, letter: Y, color: yellow, player: p2}
cards:
  rails: {for: {side: side}, copies: 8, look: piece, into: side.player.yard}
zones:
  field: {grid: 5x4, holes: [a1]}
  fence: {edges_of: field, holds: 1}
  post: {corners_of: field, holds: 1}
  yard: {per: player, look: count}
actions:
  build: {offered: turn, choose: {spot: (fence + post + field) where not it}, do: move me.yard.top to spot}
flow:
  main:
    - turns: player
      while: player.yard
      do: ask player for turn
result: {score: 0}
