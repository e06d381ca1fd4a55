# Every kind of argument at one prompt, under names that look like markup.
format: 1
title: "[bold]Bazaar[/x] :star:"
about: "[@click=app.quit]Trade[/] things."
include: [playing-cards]
players: {min: 2, max: 4, default: 3}
options:
  generous: {default: false, about: "[red]More[/red] coins."}
cards:
  playing_cards: {into: deck}
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner, title: "[i]Hand"}
  stall: {look: pile, title: 市場}
  cellar: {per: 2, shown: false}
vars:
  coins: {per: player, start: 9 if options.generous else 3, title: "[b]Coins"}
actions:
  sell:
    offered: turn
    choose:
      goods: {from: me.hand, min: 2, max: 3}
    label: Sell {goods}
    do: move goods to stall
  buy:
    offered: turn
    choose: {ware: stall.cards}
    do: move ware to me.hand
  rob:
    offered: turn
    choose:
      victim: players where it != me
    log: "{me} robs {victim} [/oops]"
    do: victim.coins -= 1
  offer:
    offered: turn
    choose:
      price: range(1, 61)
    unless:
      "[u]Nobody offers {price}": price == 13
    do: me.coins = price
  hide_away:
    offered: turn
    choose: {corner: cellar}
    do: deal 1 from deck to corner
prompts:
  turn: "Trade [link=x]now[/link]."
flow:
  main:
    - deal 5 from deck to each of hand
    - deal 3 from deck to stall
    - repeat: 2
      do:
        - for: player in players
          do: ask player for turn
result:
  score: player.coins
  why: "{player} holds [/]{player.coins}"
