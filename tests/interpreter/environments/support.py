"""Small games for the corners of an environment, and a way to play any of them."""

import random

import pytest

from interpreter.environments import pettingzoo_env
from tests.support.bundled import game_names, house_rule_names

np = pytest.importorskip("numpy")
pytest.importorskip("pettingzoo")

BUNDLED = [
    (game, rules) for game in game_names() for rules in [(), *((each,) for each in house_rule_names(game))]
]
every_game = pytest.mark.parametrize("rules", BUNDLED, ids=lambda rules: "+".join([rules[0], *rules[1]]))

MARKET = """\
format: 1
title: Market
players: 2
kinds:
  fruit: {fig: {price: 2}, plum: {price: 5}}
cards:
  pack: {for: {number: "range(1, 31)"}, into: deck}
  coins: {for: {worth: [50, 60]}, copies: 3, into: purse}
  dice: {copies: 3, sides: {pips: "range(71, 75)"}, into: cup, look: die}
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  purse: {}
  cup: {}
  board: {grid: 3x3}
vars:
  chips: {per: player, start: 12, title: Chips}
  stock: {per: fruit, start: -3, title: Stock}
  taken: {per: [board], start: true, title: Taken}
  prices: {start: "[4, 9]", title: Prices}
  liked: {start: "[plum, fig]", title: Liked}
  best: {type: card, title: Best}
define:
  doubled(n): 1 if n == 0 else 2 * doubled(n - 1)
actions:
  act:
    offered: turn
    choose: CHOICES
    do: [me.chips += 7, roll cup, best = me.hand.top]
flow:
  main:
    - shuffle deck
    - deal 6 from deck to each of hand
    - repeat: 3
      do:
        - for: player in players
          do: ask player for turn
result:
  score: player.chips
"""


def market(folder, choices, **settings):
    (folder / "market.yaml").write_text(MARKET.replace("CHOICES", choices))
    return pettingzoo_env(folder / "market.yaml", **settings)


def allowed(env):
    return list(np.flatnonzero(env.last()[0]["action_mask"]))


def random_play(env, steps, seed=0):
    """Yields before each of so many steps, through as many games as that takes."""
    chooser = random.Random(seed)
    env.reset(seed=seed)
    for _ in range(steps):
        if any(env.last(observe=False)[2:4]):
            env.reset()
        yield
        env.step(chooser.choice(allowed(env)))


def play(env, *moves):
    for move in moves:
        for action in env.actions_for(move):
            env.step(action)
