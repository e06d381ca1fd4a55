format: 1
extends: othello
title: Octagon
about: Three squares are cut from each corner, which leaves eight corners to fight for.

zones:
  board:
    holes: [a1, b1, a2, g1, h1, h2, a7, a8, b8, g8, h8, h7]

define:
  corners: [c1, f1, a3, h3, a6, h6, c8, f8]

examples:
  A disc turns every line that it traps, but not a line with a gap or an open end: null
  A player who cannot trap must pass, and when neither can the game is over: null
  A line that runs into a cut corner traps nothing:
    steps:
      - set: {board: ..../....../......../......../......../......../LL..../.LD.}
      - moves: [place c1]
