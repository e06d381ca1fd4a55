format: 1
extends: pig
title: Two-dice Pig
about: Roll two dice. A single 1 loses the points at stake, and two 1s lose your banked points too.

cards:
  dice: {copies: 2}

actions:
  roll:
    after:
      - if: rolled == 2
        then:
          - say Snake eyes! {me} loses {me.banked} banked points too.
          - me.banked = 0

examples:
  Holding banks the rolls: null
  A one loses what is at stake: null
  A single one loses only the turn:
    steps:
      - set: {p1.banked: 30, at_stake: 12}
      - chance: roll gives 1 5
      - p1: roll
      - expect: {p1.banked: 30, at_stake: 0}
  Two ones lose everything:
    steps:
      - set: {p1.banked: 30}
      - chance: roll gives 3 5 1 1
      - p1: roll
      - expect: {at_stake: 8}
      - p1: roll
      - expect: {p1.banked: 0, at_stake: 0}
