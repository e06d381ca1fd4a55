format: 1
extends: four-kingdoms
title: Shields cancel
about: A sword played on a shielded card discards itself and one shield. Any sword that stays kills.

define:
  alive(place): base and not place.swords

actions:
  stab:
    about: Play a spade as a sword. It is discarded with one shield if there is one, and otherwise it kills.
    do:
      - if: target.shields
        then:
          - say The sword breaks on {target.shields.top}, and both are discarded.
          - move target.shields.top to discards
          - play(source, discards)
        else: base
