format: 1
extends: spell-duel
title: Forbidden pages
about: >
  Two more cards: the Hourglass Golem wins the duel if it lasts, and the Mirror throws damage back.
  An Owl that dies draws two cards, but costs one more.

cards:
  creatures:
    named:
      owl:
        fields: {cost: 3}
        text: When this dies, draw 2 cards.
        whenever:
          die: {before: [base, draw(me)]}
      hourglass_golem:
        copies: 1
        fields: {cost: 5, power: 0, health: 7, grains: 3}
        text: At the start of your turn, a grain of sand falls. When {grains} have fallen, you win.
        do: sand = 0
        whenever:
          begin_turn:
            by: me
            after:
              - sand += 1
              - {if: sand >= this.grains, then: win me}
  spells:
    named:
      mirror:
        fields: {cost: 3, reply: true}
        text: When you would take damage, you may pay for this and discard it. Your rival takes the damage instead.
        while: this in me.hand
        whenever:
          hurt:
            when: wizard == me and me.mana >= this.cost
            may: Throw back {amount} damage
            instead: [me.mana -= this.cost, move this to discards, "hurt(me.next, amount)"]

vars:
  sand: {start: 0, title: Sand, shown: hourglass_golem in in_battle}

prompts:
  instead_of_hurt: You are about to take {amount} damage.

examples:
  An Owl that dies draws for its own wizard:
    steps:
      - set: {p1.field: hill_giant, p2.field: owl, p2.hand: empty}
      - p1: attack hill_giant owl
      - expect: count(p2.hand) == 2
  The third grain of sand wins:
    steps:
      - set: {p2.field: hourglass_golem, sand: 2}
      - p1: end_turn
      - winners: [p2]
  A Mirror can be mirrored:
    steps:
      - set: {p1.field: hill_giant, p1.hand: mirror, p1.mana: 3, p2.hand: mirror, p2.mana: 3}
      - p1: charge hill_giant
      - p2: mirror
      - p1: mirror
      - expect: p1.life == 15 and p2.life == 9
