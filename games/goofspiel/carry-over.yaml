format: 1
extends: goofspiel
title: Ties carry over
about: After a tie the prize stays, and the next bids are for both.

flow:
  tie:
    about: When the highest bids tie, the prize stays on the table.
    do: say The bids tie, so the prize stays.

examples:
  Nobody takes a tied prize: null
  A tied prize joins the next:
    steps:
      - chance: shuffle deck gives KD 2D
      - p1: bid KS
      - p2: bid KH
      - p1: bid QS
      - p2: bid AH
      - expect: {p1.points: 15}
