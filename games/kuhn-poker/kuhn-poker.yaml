format: 1
title: Kuhn poker
about: >
  The smallest poker: three cards, one each, and a single bet of one chip.
  The higher card takes the pot, unless its holder folds.
credit: Designed by Harold W. Kuhn.
include: [playing-cards]
players: 2

cards:
  playing_cards:
    for: {rank: [jack, queen, king], suit: [spades]}
    into: deck

zones:
  deck: {seen_by: nobody}
  hand: {per: player, holds: 1, seen_by: owner}

vars:
  stake: {per: player, start: 1, title: In the pot}  # Each player antes one chip.

prompts:
  opening: Check, or bet one chip.
  answer: Call the bet of one chip, or fold.

actions:
  check:
    about: Bet nothing.
    offered: opening
    log: "{me} checks."

  bet:
    about: Put one more chip in the pot.
    offered: opening
    log: "{me} bets."
    do:
      - me.stake += 1
      - ask me.next for answer
      - showdown()

  fold:
    about: Give up the pot. Neither card is shown.
    offered: answer
    log: "{me} folds."
    do: win me.next

  call:
    about: Match the bet, and show the cards.
    offered: answer
    log: "{me} calls."
    do: me.stake += 1

flow:
  main:
    - shuffle deck
    - deal 1 from deck to each of hand
    - ask p1 for opening
    - ask p2 for opening
    - showdown()

  showdown:
    about: The higher card takes the pot.
    do:
      - reveal hand
      - let best = max(players by it.hand.top.rank)
      - say {best.hand.top} beats {best.next.hand.top}.
      - win best

result:
  score: player.next.stake if player in winners else -player.stake
  why: "{'Takes' if player in winners else 'Loses'} a pot of {p1.stake + p2.stake} chips."

playtest:
  group_by:
    card: player.hand.top.rank
  measure:
    pot: p1.stake + p2.stake

examples:
  A bluff takes the pot, and shows nothing:
    steps:
      - chance: shuffle deck gives JS QS
      - p1: bet
      - p2: fold
      - scores: [1, -1]
      - sees: {p2: {p1.hand: unknown}}
  A called bet goes to a showdown:
    steps:
      - chance: shuffle deck gives KS QS
      - p1: check
      - p2: bet
      - p1: call
      - scores: [2, -2]
      - sees: {p2: {p1.hand: KS}}
  The first player's bet can be called too:
    steps:
      - chance: shuffle deck gives JS QS
      - p1: bet
      - p2: call
      - scores: [-2, 2]
  Two checks play for the antes:
    steps:
      - chance: shuffle deck gives JS QS
      - moves: [check, bet]
      - p1: check
      - p2: check
      - scores: [-1, 1]
