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

prompts:
  turn: Mark an empty square with your {me.supply.top}.
actions:
  mark:
    offered: turn
    choose: {square: board}
    unless: {That square is taken: square}
    log: "{me} marks {square}."
    do:
      - move me.supply.top to square
      - if: line_length(square) == 3
        then: made_a_line(me)

flow:
  main:
    - turns: player
      while: not all(board)
      do: ask player for turn
  made_a_line(player): win player

examples:
  Three in a line ends the game:
    steps:
      - set: {board: ..O/.XO/X..}
      - refused: p1 mark b2
        because: taken
      - p1: mark c1
      - p2: mark a3
      - p1: mark b1
      - winners: [p1]
  A full board with no line is a draw:
    steps:
      - set: {board: XOX/XOO/OX.}
      - p1: mark c1
      - winners: []
