format: 1
extends: crazy-eights
title: Action cards
about: >
  A queen skips the next player, an ace reverses play,
  and a two makes the next player draw two and miss a turn.

vars:
  backwards: {start: false, title: Reversed, shown: backwards}
  skipping: {start: false}

define:
  following(player): player.previous if backwards else base

actions:
  play:
    after:
      - skipping = card.rank in [two, queen]
      - if: card.rank == ace
        then: backwards = not backwards

flow:
  take_turn(player):
    - if: not skipping
      then: [base, stop]
    - skipping = false
    - say {player} misses a turn{", and draws two" if discards.top.rank == two else ""}.
    - repeat: 2 if discards.top.rank == two else 0
      do:
        - restock()
        - deal min(1, count(stock)) from stock to player.hand

examples:
  An ace turns play round, and a two costs two cards and a turn:
    players: 3
    steps:
      - chance: pick gives p3
      - set: {discards: 5H, suit_to_match: hearts, p1.hand: AH 9S, p2.hand: 4C, p3.hand: 2H 7S}
      - p1: play AH
      - p3: play 2H
      - expect: count(p2.hand) == 3
      - asked: p1 for turn
