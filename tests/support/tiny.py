"""Games of a few lines, each of which isolates one idea."""

import random
import tempfile
from functools import cache
from pathlib import Path
from textwrap import dedent

import rulesdsl
from interpreter import Game, State
from interpreter.knowledge.watched import Watched

NUMBERED_CARDS = """
format: 1
title: Tiny
cards:
  pack: {for: {value: "range(1, 9)"}, into: deck}
"""


@cache
def tiny(text, head=NUMBERED_CARDS, players=None):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "tiny.yaml"
        path.write_text(dedent(head) + dedent(text), encoding="utf-8")
        return Game(rulesdsl.load(path), players)


def played(game, *moves, chance=(), seed=0):
    """A state after these moves, with chance forced as in an example."""
    watched = Watched(game, seed, chance)
    for move in moves:
        watched.apply(move)
    return State.from_watched(watched)


def at_random(game, seed, moves):
    state, rng = game.start(seed), random.Random(seed)
    for _ in range(moves):
        if state.result is None:
            state.apply(rng.choice(state.legal_moves()))
    return state


def shown(state, seat, place):
    """The names of the cards that the seat's view has there, with None for an unknown one."""
    cards = next(each for each in state.view(seat).to_dict()["places"] if each["name"] == place)["cards"]
    return [card["face"] and card["face"]["name"] for card in cards]


def held(state, place):
    """The names of the cards that really lie there."""
    position, layout = state._position.unpacked(), state.game.program.layout
    return [layout.faces[position.faces[card]].name for card in position.piles[layout.place_numbers[place]]]


def log_of(state, seat):
    return ["".join(part["text"] for part in entry["text"]) for entry in state.view(seat).to_dict()["log"]]


def everything_about(state):
    """All that can be learnt from a state: every view, now and as one fixed way of playing on unfolds."""
    state, seats, found = state.copy(), [None, *range(state.game.players)], []
    for _ in range(3):
        found.append([state.view(seat).to_dict() for seat in seats])
        for _ in range(6):
            if state.result is None:
                state.apply(min(state.legal_moves()))
    return found, [held(state, place.name) for place in state.game.program.layout.places[1:]], state.result
