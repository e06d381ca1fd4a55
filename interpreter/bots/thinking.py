"""Chooses a search to suit the game, and hands it nothing but resampled positions."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from interpreter.backends.reference.position import ReferencePosition
from interpreter.bots.budget import Budget
from interpreter.bots.outlook import Outlook
from interpreter.bots.planner import Planner
from interpreter.bots.playouts import Playouts
from interpreter.bots.race import Race
from interpreter.bots.samples import Samples
from interpreter.bots.searches import Rated
from interpreter.bots.solver import Solver
from interpreter.bots.survey import survey_of

if TYPE_CHECKING:
    from interpreter.engine.game import State

# What is the same in this many samples is taken to be known.
_SAMPLES_TO_COMPARE = 16


def rank(state: State, budget: Budget, random: Random) -> list[Rated]:
    """The moves of `state.player`, best first."""
    real = {move: move for move in state.legal_moves()}
    return [Rated(real[move], chance) for move, chance in search_for(state, budget, random).rank()]


def search_for(state: State, budget: Budget, random: Random) -> Race | Planner | Solver:
    legal, samples = state.legal_moves(), Samples(state, budget, random)
    start = samples.fresh()
    survey = survey_of(state.game)
    playouts = Playouts(state.game.program, start, survey, budget)
    if state.game.secrets:
        return Race(legal, samples, playouts, random)
    others = [samples.fresh() for _ in range(_SAMPLES_TO_COMPARE)]
    if all(each.legal == legal for each in (start, *others)):
        table, tables = start.unpacked(), [each.unpacked() for each in others]
        if state.game.rules.model.scoring.estimate:
            outlook = Outlook(start, samples, playouts, random)
            return Planner(start, samples, outlook, _known_tops(table, tables), random)
        if not survey.has_chance and not any(_differ(table, other) for other in tables):
            return Solver(start, playouts, random)
    return Race(legal, samples, playouts, random)


def _differ(one: ReferencePosition, other: ReferencePosition) -> bool:
    return (one.piles, one.faces, one.slots) != (other.piles, other.faces, other.slots)


def _known_tops(start: ReferencePosition, others: list[ReferencePosition]) -> list[int]:
    """The places whose top card is known."""
    return [
        place
        for place, top in enumerate(start.tops)
        if top and all(other.faces[other.tops[place]] == start.faces[top] for other in others)
    ]
