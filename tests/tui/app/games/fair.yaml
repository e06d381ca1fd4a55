format: 1
title: The Fair
about: A table as crowded as a deck-builder's. The cards only say what they would do.
players: {min: 2, max: 4}
kinds:
  type: {money: {color: yellow}, land: {color: green}, act: {}, trick: {color: red}, guard: {color: blue}}
  good: {wool: {color: white}, ale: {color: orange}, iron: {color: grey, symbol: Fe}}
cards:
  wares: {from: fair.csv, into: box, corners: [cost, points]}
zones:
  box: {shown: false}
  stalls: {per: 17}
  deck: {per: player, seen_by: nobody}
  hand: {per: player, seen_by: owner}
  played: {per: player, look: row}
  discard: {per: player}
vars:
  coins: {title: Coins, start: 4}
  stock: {per: [player, good], title: Goods}
  crowd: {per: card, title: Crowd}
actions:
  play:
    offered: turn
    choose: {card: me.hand where land not in it.type}
    do:
      - move card to me.played
      - card.crowd = 2 if act in card.type else 0
      - me.stock[ale] += 1
  buy:
    offered: turn
    choose: {pile: stalls where it and it.top.cost <= coins}
    label: Buy {pile.top} for {pile.top.cost}
    do: move pile.top to me.discard
  finish: {offered: turn, ends: true}
flow:
  main:
    - for: card in wares
      do: move card to stalls[card.stall]
    - for: player in players
      do:
        - deal 5 from stalls1 to player.deck
        - deal 2 from stalls1 to player.hand
        - for: pile in [stalls4, stalls10, stalls11, stalls13]
          do: move pile.top to player.hand
    - for: player in players
      do: ask player for turn while true
