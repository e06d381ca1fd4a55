format: 1
title: Connect Four
about: Take turns to drop a disc into a column, where it falls as far as it can. Four in a line wins.
credit: Designed by Howard Wexler and Ned Strongin.
players: 2

options:
  columns: {min: 4, max: 12, default: 7, about: How wide the board is.}
  rows: {min: 4, max: 12, default: 6, about: How high the board is.}
  line: {min: 3, max: 6, default: 4, about: How many discs in a line win.}

kinds:
  side:
    red: {symbol: ●, letter: R, color: red, player: p1}
    yellow: {symbol: ○, letter: Y, color: yellow, player: p2}

cards:
  discs:
    for: {side: side}
    copies: (options.columns * options.rows + 1) // 2
    look: piece
    into: side.player.supply

zones:
  board: {grid: {columns: options.columns, rows: options.rows}, holds: 1}
  supply: {per: player, shown: false}

define:
  landing_squares: first(column where not it) for column in columns(board) if not last(column)
  in_a_line(square): line_length(square) >= options.line

prompts:
  turn: Drop your {me.supply.top} into a column.

actions:
  drop:
    about: A disc lands on the lowest empty square of its column.
    offered: turn
    choose:
      square: landing_squares
    log: "{me} drops a disc to {square}."
    do:
      - move me.supply.top to square
      - if: in_a_line(square)
        then: win me

flow:
  main:
    - turns: player
      while: landing_squares
      do: ask player for turn

playtest:
  measure:
    discs_played: count(board where it)

examples:
  Discs stack up until a column is full:
    options: {columns: 4, rows: 4}
    steps:
      - set: {board: Y.../R.../YR../RY..}
      - refused: p1 drop c2
      - p1: drop b3
      - expect: {board: Y.../RR../YR../RY..}
      - expect: landing_squares == [b4, c1, d1]
  Four on a diagonal win:
    steps:
      - set: {board: ......./......./......./..RY.../.RYY.../RYRY..R}
      - p1: drop d4
      - winners: [p1]
  Three in a line are not enough:
    steps:
      - set: {board: ......./......./......./......./......./RR.YY..}
      - p1: drop c1
      - asked: p2 for turn
  A full board with no line is a draw:
    options: {columns: 4, rows: 4}
    steps:
      - set: {board: YYR./RRYY/YYRR/RRYY}
      - p1: drop d4
      - winners: []
