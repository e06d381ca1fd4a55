# A game that uses most of the language, for tests to misspell and respell.
format: 1
title: Market day
players: {min: 2, max: 4, default: 2}
options:
  rounds: {min: 1, max: 9, default: 2}
  prized: {choices: good, default: silk}
  pace: {choices: [slow, fast], default: slow}
kinds:
  good:
    wool: {symbol: W, color: purple, worth: 1}
    silk: {symbol: "*", color: "#ff8800", worth: 3}
  side: [heads, tails]
cards:
  wares:
    for: {good: good, size: 1..3}
    copies: 4
    show: "{good}{size}"
    into: deck
  coin: {sides: {face: side}, into: cup, look: die}
zones:
  deck: {seen_by: nobody, ordered: true}
  hand: {per: player, seen_by: owner, look: row}
  stall: {per: player, seen_by: everyone}
  cup: {}
  square:
    grid: 3x3
    holds: 1
vars:
  coins: {per: player, start: 1000, title: Coins}
  bids: {type: number, title: Bids}
  buyers: {type: list of player, title: Buyers}
define:
  wealth(player): player.coins + sum(card.good.worth * card.size for card in player.stall)
  is_late: count(deck) <= 4 or bids >= 20
  price: 2 if options.pace == fast else 1
  is_rich(player): >
    player.coins > 5
    and count(player.stall) != 0
  has_prize(player): player.stall and (player.hand where it.good == options.prized)
prompts:
  turn: Sell, or ask for a ware. What will it be?
  answer(asker): "{asker} wants one: will you give it?"
actions:
  sell:
    offered: turn
    when: me.hand and not is_late
    choose:
      card: me.hand where it.size != 2
    unless:
      That is too small: card.size < 2 and card.good == wool
    label: "{card} for sale"
    log: "Sale #1 of the day"
    do:
      - move card to me.stall
      - me.coins += card.good.worth // price
      - bids += 1
      - "say Sold: {card} to {me}"
  beg:
    offered: [turn]
    label: 'Say "please" to {me.next}'
    do: ["say Will {me.next} give?", ask me.next for answer(me), "say Well, well"]
  give:
    offered: answer(asker)
    when: me.hand.top != none
    do: ["move me.hand[0] to asker.hand", buyers = buyers + players]
  refuse: {offered: answer, label: "No, {me} keeps it", when: count(deck) > 0 or me == p1}
flow:
  main:
    - shuffle deck
    - deal 3 from deck to each of hand
    - repeat: 2
      do: roll cup
    - for: round in 1..options.rounds
      do:
        - for: player in players
          do: take_turn(player)
    - if: not deck
      then:
        - win p1
      else:
        - bids = 0
    - end
  take_turn(player):
    - pick spot from square
    - if: deck.top.good == silk and is_rich(player)
      then:
        - swap deck.top with deck.bottom
        - move deck.top to bottom of deck
    - ask player for turn
    - refill(player)
  refill(player): deal 1 from deck to player.hand
result:
  score: wealth(player) - 1
  wins: has_prize(player)
  why: "{player} has {wealth(player)}"
