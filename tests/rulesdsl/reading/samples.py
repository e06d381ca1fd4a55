"""A tiny game to lay house rules over, and ways to look at what was read."""

from pathlib import Path
from textwrap import dedent

import rulesdsl
from rulesdsl.diagnostics import Report, RulesError
from rulesdsl.reading import read
from rulesdsl.reading.nodes import Map, Seq

GAME = """\
format: 1
title: High card
players: {min: 2, max: 4, default: 3}
options:
  rounds: {min: 1, max: 9, default: 1}
kinds:
  rank:
    low: {symbol: L, worth: 1}
    high: {symbol: H, worth: 2}
cards:
  pack: {for: {rank: rank}, copies: 8, into: deck}
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  pile: {per: player}
define:
  points(player): sum(card.rank.worth for card in player.pile)
actions:
  play:
    offered: turn
    choose:
      card: {from: me.hand, seen_by: me}
    do: move card to me.pile
flow:
  main:
    - shuffle deck
    - for: player in players
      do: take_turn(player)
  take_turn(player):
    - deal options.rounds from deck to player.hand
    - ask player for turn
result:
  score: points(player)
"""
HEAD = "format: 1\nextends: game\n"


def write(folder, **files):
    """Text is a rule file. Bytes are any other file, whose name has its own ending."""
    for name, content in files.items():
        if isinstance(content, bytes):
            Path(folder, name).write_bytes(content)
        else:
            Path(folder, f"{name}.yaml").write_text(content, encoding="utf-8")


def rules_with(*bodies, **options):
    """The tiny game, checked, with house rules named `rule0`, `rule1` and so on."""
    return rulesdsl.load("game", save_house_rules(*bodies), options)


def save_house_rules(*bodies):
    """Writes the tiny game and these in the current folder, and returns their names."""
    files = {f"rule{number}": HEAD + dedent(body) + "\n" for number, body in enumerate(bodies)}
    write(".", game=GAME, **files)
    return list(files)


def plain(node):
    if isinstance(node, Map):
        return {name: plain(entry.value) for name, entry in node}
    return [plain(item) for item in node.items] if isinstance(node, Seq) else node.text


def attempt(game, house_rules=()):
    """The document, or None, and every diagnostic."""
    report = Report()
    try:
        return read(game, house_rules, report), report.diagnostics
    except RulesError:
        return None, report.diagnostics


def with_house_rules(*bodies):
    """Reads the tiny game in the current folder, with house rules named `rule0`, `rule1` and so on."""
    return attempt("game", save_house_rules(*bodies))


def merged(*bodies):
    document, problems = with_house_rules(*bodies)
    assert not problems, "\n".join(map(str, problems))
    return document.root


def at(root, path):
    """The entry at `a.b.c`."""
    *parents, last = path.split(".")
    for name in parents:
        root = root[name].map
    return root[last]
