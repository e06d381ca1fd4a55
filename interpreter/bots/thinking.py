"""Chooses a search to suit the game, and hands it nothing but resampled positions."""

from __future__ import annotations

from collections.abc import Sequence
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
from interpreter.contracts.moves import Move
from interpreter.knowledge.memory import witness_of
from interpreter.knowledge.resampling.witness import Witness
from rulesdsl.sizes import fingerprint

if TYPE_CHECKING:
    from interpreter.engine.game import Game, State

# What is the same in this many samples is taken to be known.
_SAMPLES_TO_COMPARE = 16


def rank(state: State, budget: Budget, random: Random) -> list[Rated]:
    """The moves of `state.player`, best first."""
    real, witness = (
        {move: move for move in state.legal_moves()},
        witness_of(state.watched(), state.player, budget.is_over),
    )
    if witness is None:
        return [Rated(move, 0.0) for move in real]
    ranked = search_for(state.game, state.legal_moves(), witness, budget, random).rank()
    return [Rated(real[move], chance) for move, chance in ranked]


def search_for(
    game: Game, legal: Sequence[Move], witness: Witness, budget: Budget, random: Random
) -> Race | Planner | Solver:
    samples = Samples(witness, budget, random)
    start = samples.fresh()
    survey = survey_of(game)
    playouts = Playouts(game.program, start, survey, budget)
    if game.secrets:
        return Race(legal, samples, playouts, random)
    others = [samples.fresh() for _ in range(_SAMPLES_TO_COMPARE)]
    if all(each.legal == legal for each in (start, *others)):
        table, tables = start.unpacked(), [each.unpacked() for each in others]
        if game.rules.model.scoring.estimate:
            outlook = Outlook(start, samples, playouts, random)
            return Planner(start, samples, outlook, _known_tops(table, tables), random)
        if not survey.has_chance and not any(_differ(table, other) for other in tables):
            return Solver(start, playouts, random)
    return Race(legal, samples, playouts, random)


def _differ(one: ReferencePosition, other: ReferencePosition) -> bool:
    pairs = zip(map(fingerprint, one.slots), map(fingerprint, other.slots), strict=True)
    return (one.piles, one.faces) != (other.piles, other.faces) or any(a != b for a, b in pairs)


def _known_tops(start: ReferencePosition, others: list[ReferencePosition]) -> list[int]:
    """The places whose top card is known."""
    return [
        place
        for place, top in enumerate(start.tops)
        if top and all(other.faces[other.tops[place]] == start.faces[top] for other in others)
    ]
