"""What plays where native code cannot: each move is tried with random playouts, through any back end."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import TYPE_CHECKING

from interpreter.backends.interface import Position
from interpreter.bots.budget import Budget
from interpreter.bots.ratings import BEST_FEW, Rated
from interpreter.bots.samples import Samples
from interpreter.bots.survey import Survey, leads, progress, survey_of
from interpreter.contracts.moves import Move
from rulesdsl.faults import Fault

if TYPE_CHECKING:
    from interpreter.engine.game import Game

_PRICE_OF_MOVE, _PRICE_OF_FUEL = 60_000, 3
_LONGEST_PLAYOUT = 100


def search(
    game: Game, legal: Sequence[Move], samples: Samples, budget: Budget, random: Random
) -> list[Rated]:
    survey, level = survey_of(game), budget.level
    totals, tries = dict.fromkeys(legal, 0.0), dict.fromkeys(legal, 0)
    while budget.work < level.work and budget.playouts < level.playouts and not budget.is_stopped():
        rounds, move = budget.playouts // len(legal), legal[budget.playouts % len(legal)]
        sample = samples.positions[rounds % len(samples.positions)].unpacked()
        sample.reseed(luck := random.getrandbits(63))
        position, reward = game.backend.adopt(sample), 0.5
        seat, made = position.asked - 1, 1
        try:
            if move in position.legal:
                position.play(position.legal.index(move))
                price = _PRICE_OF_MOVE + _PRICE_OF_FUEL * position.work
                affordable = min(survey.playout_limit, _LONGEST_PLAYOUT, level.work // 4 // price)
                budget.work += price * (made + position.play_out(luck, affordable))
                reward = _reward(position, seat, survey, bool(game.rules.model.scoring.estimate))
        except Fault:
            budget.work += _PRICE_OF_FUEL * position.work
        totals[move] += reward
        tries[move] += 1
        budget.work += _PRICE_OF_MOVE
        budget.playouts += 1
    rated = [Rated(move, totals[move] / (tries[move] or 1)) for move in legal]
    return sorted(rated, key=lambda each: -each.chance)[:BEST_FEW]


def _reward(position: Position, seat: int, survey: Survey, has_estimate: bool) -> float:
    if result := position.result:
        outcome = float(seat in result.winners) if result.winners else 0.5
        margin = (
            survey.score_sign
            * (leads(result.scores, survey.teams)[seat] - survey.usual_margin)
            / survey.wide_margin
        )
        return outcome + survey.score_share * (_squashed(margin) - outcome)
    if not (reading := progress(position)):
        return 0.5
    return _squashed(
        (1 if has_estimate else survey.score_sign) * leads(reading, survey.teams)[seat] / survey.swing
    )


def _squashed(value: float) -> float:
    return 0.5 + 0.5 * value / sqrt(1 + value * value)
