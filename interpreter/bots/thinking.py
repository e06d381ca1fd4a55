"""Chooses a search to suit the game, and hands it nothing but resampled positions."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from interpreter.bots.budget import Budget
from interpreter.bots.outlook import Outlook
from interpreter.bots.planner import Planner
from interpreter.bots.playouts import Playouts
from interpreter.bots.race import Race
from interpreter.bots.searches import Rated, Sample
from interpreter.bots.solver import Solver
from interpreter.bots.survey import survey_of
from interpreter.resampling import Sampler
from interpreter.runtime.position import Position

if TYPE_CHECKING:
    from interpreter.state import State

# What is the same in this many samples is taken to be known.
_SAMPLES_TO_COMPARE = 16


def rank(state: State, budget: Budget, random: Random) -> list[Rated]:
    """The moves of `state.player`, best first."""
    sampler = Sampler(state, state.player)
    search = _search_for(lambda: sampler.position(random.getrandbits(64)), state.game.secrets, budget, random)
    # Rules that give a secret away may offer other moves in a sample than they really do.
    legal = {move: move for move in state.legal_moves()}
    ranked = [Rated(legal[move], chance) for move, chance in search.rank() if move in legal]
    return ranked or [Rated(random.choice(state.legal_moves()), 1 / state.game.players)]


def _search_for(sample: Sample, has_secrets: bool, budget: Budget, random: Random) -> Race | Planner | Solver:
    start = sample()
    survey = survey_of(start.program)
    playouts = Playouts(start, survey, budget)
    if has_secrets:
        return Race(sample, playouts, random)
    others = [sample() for _ in range(_SAMPLES_TO_COMPARE)]
    if start.program.estimates:
        return Planner(sample, Outlook(sample, playouts, random), _known_tops(start, others), random)
    if survey.has_chance or any(_differ(start, other) for other in others):
        return Race(sample, playouts, random)
    return Solver(start, playouts, random)


def _differ(one: Position, other: Position) -> bool:
    return (one.piles, one.faces, one.slots) != (other.piles, other.faces, other.slots)


def _known_tops(start: Position, others: list[Position]) -> list[int]:
    """The places whose top card is known."""
    return [
        place
        for place, top in enumerate(start.tops)
        if top and all(other.faces[other.tops[place]] == start.faces[top] for other in others)
    ]
