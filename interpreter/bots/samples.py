"""The only way from the real game to a search: positions drawn from what the thinking seat knows."""

from __future__ import annotations

from random import Random

from interpreter.backends.interface import Position
from interpreter.bots.budget import Budget
from interpreter.knowledge.resampling.sampling import BUDGET, Sampler
from interpreter.knowledge.resampling.witness import Witness

_USES_OF_A_SAMPLE = 8
_MOST_KEPT = 2_000

# How hard to look for a sample that is difficult to find goes by the level.
_LEAST_EFFORT, _WORK_FOR_A_REPLAYED_MOVE, _WORK_FOR_A_PLAYOUT = 800, 200, 500

_PRICE_OF_SAMPLE = 60.0
_PRICE_OF_COPY = 3.0
_PRICE_OF_REPLAYED_MOVE = 60.0
# Beyond this share of the budget, replays are free, so that one hard sample cannot leave no time to think.
_MOST_FOR_REPLAYS = 0.3


class Samples:
    def __init__(self, witness: Witness, budget: Budget, random: Random) -> None:
        level = budget.level
        work = min(level.work, level.playouts * _WORK_FOR_A_PLAYOUT)
        effort = int(min(max(work / _WORK_FOR_A_REPLAYED_MOVE, _LEAST_EFFORT), BUDGET))
        self._sampler, self._budget, self._random = Sampler(witness, effort), budget, random
        self._backend = witness.game.backend
        self._paid_for_replays = 0.0
        self._kept: list[Position] = []
        self._uses = 0

    def fresh(self) -> Position:
        position = self._backend.adopt(self._sampler.position(self._random.getrandbits(64)))
        budget, effort = self._budget, self._sampler.effort
        owed = min(_PRICE_OF_REPLAYED_MOVE * effort, _MOST_FOR_REPLAYS * budget.level.work)
        budget.work += _PRICE_OF_SAMPLE + owed - self._paid_for_replays
        self._paid_for_replays = owed
        return position

    def reused(self) -> Position:
        """Cheaper: its hidden cards have usually been drawn before, but its future chance is new."""
        if self._uses % _USES_OF_A_SAMPLE == 0 and len(self._kept) < _MOST_KEPT:
            self._kept.append(self.fresh())
        self._uses += 1
        position = self._kept[int(self._random.random() * len(self._kept))].copy()
        position.reseed(self._random.getrandbits(64))
        self._budget.work += _PRICE_OF_COPY
        return position
