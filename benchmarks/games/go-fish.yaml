format: 1
title: Go Fish
about: Ask a rival for a rank that you hold, and lay down books of four. Whoever has most books wins.
players: {min: 2, max: 4, default: 3}

cards:
  pack: {for: {rank: 1..10}, copies: 4, into: pond}

zones:
  pond: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  books: {per: player}

vars:
  mover: {start: p1}

actions:
  request:
    about: Take all their cards of that rank and go again, or if they have none, draw one.
    offered: turn
    choose:
      rival: players where it != me
      rank: 1..10
    unless:
      You must hold that rank: not any(card.rank == rank for card in me.hand)
    do:
      - let given = rival.hand where it.rank == rank
      - if: given
        then: ["say {rival} hands over {given}.", move given to me.hand]
        else: ["say Go fish!", draw(me), mover = me.next]
      - lay_books(me)

flow:
  main:
    - shuffle pond
    - deal 5 from pond to each of hand
    - while: pond
      do:
        - if: not mover.hand
          then: draw(mover)
        - ask mover for turn

  draw(me):
    - if: pond
      then: deal 1 from pond to me.hand

  lay_books(me):
    - for: rank in 1..10
      do:
        - if: count(me.hand where it.rank == rank) == 4
          then: move me.hand where it.rank == rank to me.books

result:
  score: count(player.books) // 4
