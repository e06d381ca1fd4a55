format: 1
extends: four-kingdoms
title: Shields cancel
about: A sword played on a shielded card discards itself and one shield. Any sword that stays kills.

define:
  alive(place): base and not place.swords

actions:
  stab:
    about: Play a spade as a sword. It is discarded with one shield if there is one, and otherwise it kills.
    after: cancel(target)

flow:
  cancel(place):
    - if: place.shields
      then:
        - say The sword breaks on {place.shields.top}, and both are discarded.
        - move [place.shields.top, place.swords.top] to discards

examples:
  A card is dead while it has more swords than shields: null
  A shield can bring a card back: null
  A shield does not bring a card back:
    steps:
      - until: ask p1 for turn
      - set: {p1.hand: 6C, p2.pledge.swords: 8S}
      - p1: shield p1.hand p2.pledge
      - expect: not alive(p2.pledge)
  A sword and one shield are both discarded:
    steps:
      - set: {p2.pledge.swords: 6S, p2.pledge.shields: 7C 8C}
      - do: cancel(p2.pledge)
      - expect: {p2.pledge.swords: empty, p2.pledge.shields: 7C, discards: 8C 6S}
  Playing your storage card discards its swords and shields:
    steps:
      - until: ask p1 for turn
      - set: {p1.storage: 7C, p1.storage.shields: 9C}
      - p1: shield p1.storage p2.pledge
      - expect: {p1.storage.shields: empty, discards: 9C}
