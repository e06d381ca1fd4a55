format: 1
extends: spades
title: Cutthroat
about: There are no partners. Each player makes or fails their own bid, and five bags cost 100.

teams:
  north_south: null
  east_west: null
  north: p1
  east: p2
  south: p3
  west: p4

define:
  bags_allowed: 5

examples:
  Partners bid no more than 13 between them: null
  A partner's tricks make the contract, and partners win together: null
  Nil wins 100 if it takes no trick, and loses 100 if it takes any: null
  Ten bags cost 100, and the next deal is opened by the next player: null
  The player across the table is a rival:
    steps:
      - p1: bid 7
      - p2: bid 1
      - p3: bid 9
      - p4: bid 0
      - set: {p1.hand: 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS}
      - until: end
      - scores: [-24, -10, -90, 100]
      - winners: [p4]
