format: 1
extends: chess
title: King of the Hill
about: Chess, but you also win by bringing your king safely to one of the four centre squares.

define:
  hill: "[d4, e4, d5, e5]"
  too_few_to_mate: false

flow:
  judge(player):
    before:
      if: king_of(player.next) in hill
      then: [say The king has reached the hill., win player.next]

table:
  status: {hill: hill}

examples:
  A bishop alone cannot mate: null
  A king wins on the hill, but cannot step into check there:
    steps:
      - set: {board: empty, e3: wK, d8: bR, a8: bK}
      - refused: p1 move e3 d4
        because: would be in check
      - p1: move e3 e4
      - winners: [p1]
