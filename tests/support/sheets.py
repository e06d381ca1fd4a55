"""A small game whose cards come from a sheet."""

from textwrap import dedent

import rulesdsl
from interpreter import Game

RULES = """
format: 1
players: 2
kinds:
  type: {deed: {}, money: {title: Coin}, raid: {}}
cards:
  stock: {from: cards.csv, into: deck}
zones:
  deck: {}
  hand: {per: player}
actions:
  take:
    offered: turn
    choose: {card: deck where it.type or it.rare or it.motto != "?"}
    do: move card to me.hand
flow:
  main: ask p1 for turn
result:
  score: sum(card.cost for card in player.hand)
"""
CSV = """\
title,copies,cost,type,rare,motto,about,notes
Mill,2,3,deed,,Grind,"Flour, mostly.",cut this one
King’s Café,1,0,money,yes,"Say ""it's hot""\",,ask Sam
Old Road,3,,raid,no,,"Long
and dusty.",
"""
CARDS = [
    ("mill", "Mill", 2, "Flour, mostly.", {"cost": 3, "type": 1, "motto": "Grind"}),
    ("kings_café", "King’s Café", 1, "", {"cost": 0, "type": 2, "rare": True, "motto": 'Say "it\'s hot"'}),
    ("old_road", "Old Road", 3, "Long\nand dusty.", {"type": 3, "rare": False}),
]


def written(folder, sheet=CSV, rules=RULES, name="cards.csv"):
    (folder / name).write_bytes(sheet if isinstance(sheet, bytes) else dedent(sheet).encode())
    path = folder / "game.yaml"
    path.write_text(dedent(rules).replace("cards.csv", name), encoding="utf-8")
    return path


def cards_of(rules):
    layout = Game(rules if isinstance(rules, rulesdsl.Rules) else rulesdsl.load(rules)).program.layout
    faces = [layout.faces[card.faces[0]] for card in layout.cards[1:]]
    return [
        (face.name, face.design.title, sum(each is face for each in faces), face.design.about, face.values)
        for face in layout.faces[1:]
    ]
