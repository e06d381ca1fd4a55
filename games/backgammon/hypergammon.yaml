format: 1
extends: backgammon
title: Hypergammon
about: Backgammon with three checkers each, which start on your three furthest points.

define:
  starting_points: "[24, 23, 22]"

examples:
  everything else: null
  Bearing off begins when every checker is home: {}
  Every checker starts as a blot:
    steps:
      - chance: roll gives 2 1
      - expect: {point24: W, point23: W, point22: W, point1: R, point2: R, point3: R, point6: empty}
      - p1: move point24 point22
      - p1: move point23 point22
      - expect: {point22: W W W}
