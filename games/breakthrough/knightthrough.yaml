format: 1
extends: breakthrough
title: Knightthrough
about: Every piece moves and captures like a chess knight, but only forwards.

kinds:
  side:
    white: {symbol: ♘}
    red: {symbol: ♞}

define:
  ahead(pawn): reach(pawn, leaps(1, 2)) where advance(me, it) > advance(me, pawn)

prompts:
  turn: Jump a knight {"up" if me == p1 else "down"} the board.

actions:
  move:
    about: Jump forward like a knight, capturing any enemy where you land.

require:
  Knights need a board at least four columns wide: options.columns >= 4

examples:
  Pawns capture diagonally, and are blocked straight ahead: null
  Reaching the far row wins: null
  Capturing the last enemy wins: null
  Knights only go forward:
    options: {columns: 4, rows: 5}
    steps:
      - set: {board: R.../..../.W../..../....}
      - moves: [move b3 a5, move b3 c5, move b3 d4]
      - p1: move b3 c5
      - winners: [p1]
