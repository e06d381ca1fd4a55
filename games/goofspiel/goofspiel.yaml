format: 1
title: Goofspiel
about: >
  Each player holds one suit, and the diamonds are prizes. Everyone bids a card for each prize at once,
  and the highest bid takes it. Aces are worth 1, and kings 13.
credit: Designed by Merrill Flood.
include: [aces-low]
players: {min: 2, max: 3, default: 2}

options:
  cards: {min: 2, max: 13, default: 13, about: Cards in each suit.}

cards:
  playing_cards:
    for: {suit: "[diamonds] + suits[:count(players)]"}
    where: rank.value <= options.cards
    into: deck if suit == diamonds else players[index(suits, suit)].hand

zones:
  deck: {seen_by: nobody}
  prize: {look: row}
  discards: {title: Discarded, look: count}
  hand: {per: player, seen_by: owner}
  bids: {per: player, title: Bids, look: pile}
  won: {per: player, title: Prizes, look: count}

vars:
  points: {per: player, start: 0, title: Points}

define:
  suits: "[spades, hearts, clubs]"
  bid_of(player): player.bids.top.rank
  highest: players where bid_of(it) == max(bid_of(other) for other in players)
  worth: sum(card.rank.value for card in prize)

prompts:
  bidding: Bid a card for {prize.cards}, worth {worth}.

actions:
  bid:
    about: Spend a card on this prize. Nobody sees it until all have chosen.
    offered: bidding
    choose:
      card: me.hand
    log: "{me} bids {card}."
    do: move card to me.bids

flow:
  main:
    - shuffle deck
    - while: deck
      do:
        - deal 1 from deck to prize
        - if: deck
          then: ask each of players for bidding
          else: last_bids()
        - if: count(highest) == 1
          then: award(first(highest))
          else: tie()

  last_bids:
    about: The last cards play themselves.
    do:
      - for: player in players
        do:
          - move player.hand to player.bids
          - say {player} has only {player.bids.top} left.

  award(player):
    - say {player} takes {prize.cards}.
    - player.points += worth
    - move prize to player.won

  tie:
    about: When the highest bids tie, nobody takes the prize.
    do:
      - say The bids tie, so {prize.cards} is discarded.
      - move prize to discards

result:
  score: player.points
  wins: >
    player.points == max(other.points for other in players)
    and any(other.points < player.points for other in players)
  why: Took prizes worth {player.points}.

playtest:
  measure:
    prizes_discarded: count(discards)

examples:
  Bids are secret until everyone has chosen:
    steps:
      - chance: shuffle deck gives 9D
      - p1: bid 10S
      - sees: {p2: {p1.bids: empty}}
      - expect: not deck.top.face_up and not p1.hand.top.face_up
      - p2: bid JH
      - expect: {p1.bids: 10S, p1.points: 0, p2.points: 9}
  Nobody takes a tied prize:
    steps:
      - chance: shuffle deck gives KD 2D
      - p1: bid KS
      - p2: bid KH
      - expect: {discards: KD, prize: 2D}
  The last cards play themselves, and the most points win:
    options: {cards: 2}
    steps:
      - chance: shuffle deck gives 2D AD
      - p1: bid 2S
      - p2: bid AH
      - scores: [2, 1]
      - winners: [p1]
  Level scores are a draw:
    options: {cards: 2}
    steps:
      - p1: bid 2S
      - p2: bid 2H
      - winners: []
