"""Small games for bots, and ways to play them."""

import random

from interpreter import bots
from interpreter.bots.thinking import method_for
from tests.support.tiny import tiny

HEAD = "format: 1\ntitle: Tiny\n"


def small(text):
    return tiny(text, head=HEAD)


def play(game, names, seed=0):
    """The final state, and each move with the seat that made it."""
    players = [bots.make(name, seed + seat) for seat, name in enumerate(names)]
    state, moves = game.start(seed), []
    while state.result is None:
        moves.append((state.player, players[state.player].choose(state)))
        state.apply(moves[-1][1])
    return state, moves


def choices(state, name="mcts:200", seeds=6):
    return {str(bots.make(name, seed).choose(state)) for seed in range(seeds)}


def decisions(game, seed, count):
    """Some states with a real choice, spread over the first hundred moves of a random game."""
    state, rng, found = game.start(seed), random.Random(seed), []
    while state.result is None and len(found) < 100:
        if len(state.legal_moves()) > 1:
            found.append(state.copy())
        state.apply(rng.choice(state.legal_moves()))
    return found[:: max(1, len(found) // count)][:count]


# One game for each search: it has no chance, has chance, or has chance and an estimate.
WAYS_TO_SEARCH = {
    "solver": {"luck": "points = points", "estimate": ""},
    "race": {"luck": "roll cup", "estimate": ""},
    "planner": {"luck": "roll cup", "estimate": "estimate: points"},
}


DIE = """
cards:
  dice: {sides: {pips: "range(1, 7)"}, into: cup}
zones:
  cup: {}
"""


def for_search(search, text):
    """Gives the game a die, and fills in `LUCK` and `ESTIMATE` so that it gets that search."""
    parts = WAYS_TO_SEARCH[search]
    game = tiny(text.replace("LUCK", parts["luck"]).replace("ESTIMATE", parts["estimate"]), head=HEAD + DIE)
    assert method_for(game, True) == search
    return game
