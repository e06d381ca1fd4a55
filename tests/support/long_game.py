"""A card game of any length, for finding what costs more than the game's length should."""

import random

import rulesdsl
from interpreter import Game
from interpreter.records import record_of, write

RULES = """\
format: 1
title: Marathon
players: {min: 2, max: 20, default: 4}
options:
  turns: {min: 1, max: 100000, default: 100}
  cards: {min: 50, max: 1000, default: 50}
cards:
  pack: {for: {value: 1..options.cards}, into: stock}
zones:
  stock: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  spent: {}
vars:
  taken: 0
  tally: {per: player, start: 0, title: Tally}
actions:
  spend:
    offered: turn
    choose: {card: me.hand}
    do:
      - move card to spent
      - me.tally += card.value
      - if: not stock
        then: [move spent to stock, shuffle stock]
      - deal 1 from stock to me.hand
      - taken += 1
flow:
  main:
    - shuffle stock
    - deal 2 from stock to each of hand
    - turns: player
      while: taken < options.turns
      do: ask player for turn
result:
  score: player.tally
"""


def save_after(moves, folder, players=4, cards=50):
    """The path of a saved game between people, which has 1,000 moves still to go."""
    (folder / "marathon.yaml").write_text(RULES)
    game = Game(
        rulesdsl.load(folder / "marathon.yaml", options={"turns": moves + 1000, "cards": cards}), players
    )
    state, rng, made = game.start(1), random.Random(1), []
    for _ in range(moves):
        made.append(rng.choice(state.legal_moves()))
        state.apply(made[-1])
    write(path := folder / f"after-{moves}.json", record_of(game, 1, made))
    return path
