format: 1
title: Leduc poker
about: >
  Poker with six cards. Bet on your own card, and again once a shared card is turned up.
  A pair with the shared card takes the pot, and otherwise the higher card does.
credit: Designed by Finnegan Southey and colleagues at the University of Alberta.
include: [playing-cards]
players: 2

options:
  first_bet: {min: 1, max: 100, default: 2, about: Chips in a raise before the shared card.}
  second_bet: {min: 1, max: 100, default: 4, about: Chips in a raise after it.}
  raises: {min: 1, max: 10, default: 2, about: "Raises allowed in a round, counting the opening bet."}

cards:
  playing_cards:
    for: {rank: [jack, queen, king], suit: [spades, hearts]}
    into: deck

zones:
  deck: {seen_by: nobody}
  shared: {title: Shared card, holds: 1}
  hand: {per: player, holds: 1, seen_by: owner}

vars:
  stake: {per: player, start: 1, title: In the pot}  # Each player antes one chip.
  raises_left: {start: 0, title: Raises left}

define:
  pot: p1.stake + p2.stake
  owed: me.next.stake - me.stake
  bet_size: options.second_bet if shared else options.first_bet
  paired(player): player.hand.top.rank == shared.top.rank
  beats(player, other): paired(player) or (not paired(other) and player.hand.top.rank > other.hand.top.rank)

prompts:
  opening: Check, or raise by {bet_size} chips.
  answer: It costs {owed} chips to stay in.

actions:
  fold:
    about: Give up the pot. Neither card is shown.
    offered: answer
    log: "{me} folds."
    do: win me.next

  check:
    about: Bet nothing.
    offered: opening
    log: "{me} checks."

  call:
    about: Match the other stake, which ends the round.
    offered: answer
    label: Call {owed}
    log: "{me} calls {owed}."
    do: me.stake += owed

  raise:
    about: Match the other stake, and add a bet to it.
    offered: [opening, answer]
    unless:
      There are no raises left in this round: raises_left == 0
    label: Raise by {bet_size}
    log: "{me} raises by {bet_size}."
    do:
      - me.stake += owed + bet_size
      - raises_left -= 1

flow:
  main:
    - shuffle deck
    - deal 1 from deck to each of hand
    - betting_round()
    - deal 1 from deck to shared
    - say The shared card is {shared.top}.
    - betting_round()
    - reveal hand
    - say {p1} shows {p1.hand.top}, and {p2} shows {p2.hand.top}.
    - win players where beats(it, it.next)

  betting_round:
    about: The round ends when both players check, or when one calls.
    do:
      - raises_left = options.raises
      - ask p1 for opening
      - if: p1.stake == p2.stake
        then: ask p2 for opening
      - while: p1.stake != p2.stake
        do: ask min(players by it.stake) for answer

result:
  score: player.next.stake if player in winners else -player.stake if winners else 0
  why: "{'Takes' if player in winners else 'Loses' if winners else 'Splits'} a pot of {pot} chips."

playtest:
  group_by:
    card: player.hand.top.rank
  measure:
    pot: pot
    showdown: p1.stake == p2.stake

examples:
  A pair beats a king:
    steps:
      - chance: shuffle deck gives KS JS JH
      - p1: raise
      - p2: call
      - p1: check
      - p2: raise
      - p1: call
      - scores: [-7, 7]
  Without a pair, the higher card wins:
    steps:
      - chance: shuffle deck gives KS QS JH
      - p1: check
      - p2: check
      - sees: {p2: {p1.hand: unknown, shared: JH}}
      - p1: check
      - p2: check
      - scores: [1, -1]
      - sees: {p2: {p1.hand: KS}}
  A round has two raises:
    steps:
      - p1: raise
      - p2: raise
      - moves: [fold, call]
      - p1: fold
      - scores: [-3, 3]
  Equal cards split the pot:
    steps:
      - chance: shuffle deck gives QS QH KS
      - until: end
      - scores: [0, 0]
