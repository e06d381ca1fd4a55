format: 1
extends: throne-room
title: No spite
about: >
  In a duel, you may take a piece of your opponent's card out of place only if that brings your own card nearer.
  Two careful players can otherwise block each other almost for ever.

define:
  in_place(player): matching(court, player.pile.top.layout)

actions:
  take:
    unless:
      That would spoil your opponent's card without helping your own: >
        not alone and afterwards(in_place(me.next)) < in_place(me.next) and afterwards(in_place(me)) <= in_place(me)
  king_take:
    unless:
      That would spoil your opponent's card without helping your own: >
        afterwards(in_place(me.next)) < in_place(me.next) and afterwards(in_place(me)) <= in_place(me)

examples:
  A take may spoil your opponent's card only if it helps your own:
    players: 2
    steps:
      - set: {court: QBK/NRN/RPB, rolled: Q B, p1.pile: K../.Q./..P face up, p2.pile: QBR/.../... face up}
      - refused: p1 take a3 a2
        because: without helping your own
      - p1: take a3 b2

  The Pawn takes diagonally up the grid: null  # One of the takes that it lists is spiteful.
