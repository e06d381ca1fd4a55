format: 1
title: Tic-tac-toe
about: Take turns to mark a square. Three in a line wins.
players: 2

kinds:
  side:
    cross: {symbol: X, color: red, player: p1}
    nought: {symbol: O, color: blue, player: p2}
cards:
  marks: {for: {side: side}, copies: 5, look: piece, into: side.player.supply}
zones:
  board: {grid: 3x3, holds: 1}
  supply: {per: player, shown: false}
vars:
  winner: {type: player}

prompts:
  turn: Mark an empty square with your {me.supply.top}.
actions:
  mark:
    offered: turn
    choose: {square: board where not it}
    log: "{me} marks {square}."
    do:
      - move me.supply.top to square
      - if: any(all(place.top.side == square.top.side for place in line) for line in lines_through(square, 3))
        then: [winner = me, end]

flow:
  main:
    - for: turn in range(count(board))
      do: ask players[turn % 2] for turn
result:
  wins: player == winner
  score: 1 if player == winner else -1 if winner else 0

examples:
  Three in a line ends the game:
    steps:
      - set: {board: ..O/.XO/X..}
      - refused: p1 mark b2
      - p1: mark c1
      - p2: mark a3
      - p1: mark b1
      - winners: [p1]
