# A small deck-builder whose cards are made from a kind, and whose moves name them in every way that there is.
format: 1
title: Bazaar
players: {min: 2, max: 3, default: 2}
kinds:
  ware:
    copper: {cost: 0, coins: 1, points: 0}
    silver: {cost: 2, coins: 2, points: 0}
    rug: {cost: 3, coins: 0, points: 2}
    jewel: {cost: 4, coins: 3, points: 9}
cards:
  wares: {for: {ware: ware}, copies: 15, into: ware.supply}
  omens: {for: {luck: "range(1, 7)"}, into: bag}
zones:
  supply: {per: ware}
  deck: {per: player, seen_by: nobody}
  hand: {per: player, seen_by: owner}
  spent: {per: player}
  bag: {seen_by: nobody}
  fate: {per: player, seen_by: nobody}
vars:
  purse: {start: 0, title: Purse}
  code: 0
  veiled: {start: 0, title: Veiled, shown: purse > 1}
  guess: {per: player, start: 0, seen_by: owner}
define:
  holdings(player): player.deck + player.hand + player.spent
actions:
  play:
    offered: turn
    choose: {card: me.hand where it.ware.coins}
    do: [purse += card.ware.coins, move card to me.spent]
  buy:
    offered: turn
    choose: {wanted: ware where it.supply and it.cost <= purse}
    do: move wanted.supply.top to me.spent
    ends: true
  haggle:
    offered: turn
    choose: {pile: supply where it and it.top.ware.cost == purse + 1}
    do: move pile.top to me.spent
    ends: true
  swap:
    offered: turn
    choose: {junk: {from: me.hand, count: 2}}
    do: [move junk to me.spent, draw(me)]
  name:
    offered: turn
    choose: {number: 1..3}
    do: me.guess = number
    ends: true
  pass: {offered: turn, ends: true}
flow:
  main:
    - pick omen from 1..3
    - code = omen
    - veiled = omen
    - shuffle bag
    - deal 1 from bag to each of fate
    - deal 4 from copper.supply to each of deck
    - deal 1 from rug.supply to each of deck
    - shuffle deck
    - for: player in players
      do: [draw(player), draw(player), draw(player)]
    - repeat: 8
      do:
        - for: player in players
          do:
            - purse = 0
            - ask player for turn while true
            - move player.hand to player.spent
            - repeat: 3
              do: draw(player)
  draw(player):
    - if: not player.deck
      then: [move player.spent to player.deck, shuffle player.deck]
    - deal 1 from player.deck to player.hand
result:
  score: sum(card.ware.points for card in holdings(player))
playtest:
  measure: {jewels_left: count(jewel.supply)}
strategies:
  greedy: [play, {move: buy, by: wanted.cost}]
  rugs: [play, buy rug, pass]
