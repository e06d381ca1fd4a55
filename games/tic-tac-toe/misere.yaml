format: 1
extends: tic-tac-toe
title: Misère
about: Whoever makes three in a line loses.

flow:
  made_a_line(player): win player.next

examples:
  Three in a line ends the game: null
  Three in a line loses:
    steps:
      - set: {board: .O./.O./X.X}
      - p1: mark b1
      - winners: [p2]
