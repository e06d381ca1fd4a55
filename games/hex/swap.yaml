format: 1
extends: hex
title: Swap
about: >
  Instead of answering the first stone, Blue may take it over, mirrored in the long diagonal.
  So Red had better not open too well.

define:
  opening: first(board where it)

actions:
  swap:
    about: Replace Red's first stone with one of yours, mirrored in the long diagonal.
    offered: turn
    when: me == p2 and count(board where it) == 1 and holder(opening) == p1
    log: "{me} takes over the opening."
    do:
      - let mirrored = square(board, opening.row, opening.column)
      - move opening to p1.supply
      - move me.supply.top to mirrored

examples:
  Blue may take over the first stone, and no other:
    options: {size: 3}
    steps:
      - p1: place c1
      - p2: swap
      - expect: {board: B../.../...}
      - p1: place b2
      - refused: p2 swap
