format: 1
extends: five-dice
title: Pairs
about: Two more boxes, as on Scandinavian sheets, for one pair and for two. The game lasts fifteen rounds.

kinds:
  boxes:
    one_pair: {face: 0, about: The highest two dice that are alike., fits: count(paired) >= 1, points: 2 * max(paired)}
    two_pairs: {face: 0, about: Two different pairs added up., fits: count(paired) == 2, points: 2 * sum(paired)}

define:
  paired: 1..6 where showing(it) >= 2

examples:
  A full house holds two pairs, and one pair takes the higher:
    players: 1
    steps:
      - set: {tray: 2 2 2 5 5}
      - p1: score two_pairs
      - set: {tray: 2 2 2 5 5}
      - p1: score one_pair
      - expect: {p1.points: 24}
