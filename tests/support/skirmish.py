"""A small game whose cards have variables of their own."""

from tests.support.tiny import tiny

RULES = """
format: 1
title: Skirmish
players: 2
kinds:
  good: [wood, ore]
  beast: [wolf, bear]
cards:
  troops: {for: {beast: beast}, copies: 3, into: deck}
  dice: {copies: 1, sides: {pips: 1..6}, into: tray, look: die}
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  field: {per: player, look: row}
  tray: {}
vars:
  damage: {per: troops, start: 0, title: Damage}
  venom: {per: card, start: 0, title: Venom, seen_by: owner}
  stock: {per: [player, good], start: 1, title: Stock}
actions:
  strike:
    offered: turn
    choose: {target: me.next.field}
    unless: {That one has had enough: target.damage >= 3}
    do: target.damage += 1
  coat:
    offered: turn
    choose: {card: {from: me.field, seen_by: me}}
    do: card.venom += 1
  bury:
    offered: turn
    choose: {card: me.field}
    do: [move card to deck, shuffle deck, deal 1 from deck to me.hand]
  summon:
    offered: turn
    choose: {card: me.hand}
    do: move card to me.field
  gather:
    offered: turn
    choose: {what: good}
    do: ["me.stock[what] += 1", "dice[0].pips = min(6, me.stock[what])"]
flow:
  main:
    - move troops[:2] to p2.field
    - move troops[3:5] to p1.field
    - repeat: 8
      do: {for: player in players, do: ask player for turn}
result:
  score: sum(player.stock) - sum(card.damage for card in player.field)
"""


def skirmish(*moves, seed=0, rules=RULES):
    """Player 1 starts with two bears in the field, and player 2 with two wolves."""
    state = tiny(rules, head="").start(seed)
    for move in moves:
        state.apply(move)
    return state
