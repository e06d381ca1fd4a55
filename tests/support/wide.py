"""Games with thousands of moves at each turn."""

ANY_CARDS = """\
format: 1
title: Any cards
players: 2
cards:
  pack: {for: {n: 1..52}, into: deck}
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
actions:
  show: {offered: turn, choose: {picked: {from: me.hand, min: 1, max: 15}}}
flow:
  main:
    - shuffle deck
    - deal 15 from deck to each of hand
    - repeat: 3
      do: [ask p1 for turn, ask p2 for turn]
    - win p1
"""

BETTING = """\
format: 1
title: Betting
players: 2
vars:
  chips: {per: player, start: 10000, title: Chips}
actions:
  check: {offered: turn}
  bet:
    offered: turn
    choose: {amount: 1..me.chips}
    unless: {Thirteen is unlucky: amount == 13}
    do: me.chips -= amount
flow:
  main:
    - repeat: 3
      do: [ask p1 for turn, ask p2 for turn]
    - win p1
"""
