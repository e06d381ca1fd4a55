"""Chooses a search to suit the game, and hands it nothing but resampled positions."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

from interpreter.bots.budget import Budget
from interpreter.bots.playouts import Playouts
from interpreter.bots.race import Race
from interpreter.bots.solver import Solver
from interpreter.bots.survey import survey
from interpreter.moves import Move
from interpreter.resampling import Sampler
from interpreter.runtime.position import Position

if TYPE_CHECKING:
    from interpreter.state import State

Sample = Callable[[], Position]


def rank(state: State, budget: Budget, random: Random, wanted: int = 1) -> list[tuple[Move, float]]:
    """The `wanted` best moves, each with the chance of winning after it."""
    sampler = Sampler(state, state.player)
    ranked = _search(lambda: sampler.position(random.getrandbits(64)), budget, random, wanted)
    # A sample's moves have the same text as the real ones, but may stand for other cards.
    legal = {move: move for move in state.legal_moves()}
    found = [(legal[move], chance) for move, chance in ranked if move in legal]
    return found[:wanted] or [(state.legal_moves()[0], 0.5)]


def _search(sample: Sample, budget: Budget, random: Random, wanted: int) -> list[tuple[Move, float]]:
    position = sample()
    facts = survey(position.program)
    playouts = Playouts(facts, budget)
    playouts.start_from(position)
    if not facts.has_chance and _is_open(position, sample):
        return Solver(position, playouts, random).rank(wanted)
    return Race(sample, playouts, random).rank(wanted)


def _is_open(position: Position, sample: Sample) -> bool:
    """Whether nothing is hidden now, and nothing will be chosen in secret."""
    program = position.program
    if any(site.answers is not None for site in program.flow.sites):
        return False
    if any(action.seen_by or any(each.seen_by for each in action.choices) for action in program.actions):
        return False
    return all(
        (other.piles, other.faces, other.slots) == (position.piles, position.faces, position.slots)
        for other in (sample() for _ in range(16))
    )
