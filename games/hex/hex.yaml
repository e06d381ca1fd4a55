format: 1
title: Hex
about: >
  Take turns to put a stone on an empty cell. Red wins by joining the bottom and the top with a chain of
  stones, and Blue by joining the left and the right.
credit: Invented by Piet Hein, and again by John Nash.
players: 2

options:
  size: {min: 2, max: 19, default: 11, about: How many cells there are along each side.}

kinds:
  side:
    red: {symbol: ●, letter: R, color: red, player: p1}
    blue: {symbol: ○, letter: B, color: blue, player: p2}

cards:
  stones:
    for: {side: side}
    copies: options.size * options.size // 2 + 1
    look: piece
    into: side.player.supply

zones:
  board:
    hexes: {columns: options.size, rows: options.size}
    holds: 1
    color: grey
    rim: {top: red, bottom: red, left: blue, right: blue}
  supply: {per: player, shown: false}

define:
  holder(cell): cell.top.side.player
  chain(cell): connected(cell, board where holder(it) == me)
  # Counted from the first of my two sides.
  depth(cell): cell.row if me == p1 else cell.column
  reaches(cell, line): any(depth(stone) == line for stone in chain(cell))

prompts:
  turn: Place a stone, to join {"the bottom and the top" if me == p1 else "the left and the right"}.

actions:
  place:
    about: Put a stone on an empty cell. If its chain touches both of your sides, you win.
    offered: turn
    choose: {cell: board}
    unless: {That cell is taken: cell}
    log: "{me} places a stone on {cell}."
    do:
      - move me.supply.top to cell
      - if: reaches(cell, 1) and reaches(cell, options.size)
        then: win me

flow:
  main:
    - turns: player
      do: ask player for turn

examples:
  Red joins the bottom and the top:
    options: {size: 3}
    steps:
      - set:
          board: |
            /   R . .
            /  . B B
            / R . .
      - refused: p1 place b2
        because: taken
      - p1: place a2
      - winners: [p1]
  Cells touch along the short diagonal, but not along the long one:
    options: {size: 3}
    steps:
      - set: {board: .../.../R..}
      - p1: place b2
      - p2: place a2
      - p1: place a3
      - expect: connected(b2, board where holder(it) == p1) == [b2, a3]
      - asked: p2 for turn
  Blue joins the left and the right, and Red gains nothing by that:
    options: {size: 3}
    steps:
      - set: {board: RR./.../BB.}
      - p1: place c3
      - p2: place c1
      - winners: [p2]
