format: 1
extends: liars-dice
title: Spot on
about: You may also call the last bid exact. You win if it is, and otherwise the bidder does.

actions:
  spot_on:
    about: Claim that the last bid is exactly right.
    offered: answer
    log: "{me} calls the bid spot on."
    do: lift_cups(me if found == bid_quantity else bidder, me)

examples:
  An exact call beats a true bid:
    steps:
      - chance: roll gives 3 5
      - p1: bid 1 3
      - p2: spot_on
      - winners: [p2]
