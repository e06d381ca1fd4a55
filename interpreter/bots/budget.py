"""How much a search may do. Work is counted and never timed, so that a seed repeats.

A unit of work is about a microsecond. Every price in this package is in those units, and
`benchmarks/strength.py time` shows how well they add up.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from interpreter.backends.interface import Position

Stop = Callable[[], bool]

_PRICE_OF_MOVE = 2.0
_PRICE_OF_LISTED_MOVE = 0.14
_PRICE_OF_RULE_STEP = 0.0005
_PRICE_OF_READING = 2.5
# Of a move that is made from Python, the share that it costs in a native playout.
SHARE_IN_A_PLAYOUT = 0.08


@dataclass(frozen=True)
class Level:
    """A search ends when it has used up either its work or its playouts."""

    work: float = inf
    playouts: float = inf
    # Whether to answer as soon as more thought would not change the answer.
    may_stop_early: bool = True


LEVELS = {
    # Work alone would let it play a small game perfectly.
    "easy": Level(work=50_000, playouts=30),
    "normal": Level(work=500_000),
    "hard": Level(work=2_000_000),
}
HINT_LEVEL = Level(work=1_000_000, may_stop_early=False)


class Budget:
    def __init__(self, level: Level, stop: Stop | None = None) -> None:
        self.level, self._stop = level, stop
        self.work = 0.0
        self.playouts = 0
        self._is_stopped = False

    @property
    def used(self) -> float:
        """The share that is gone."""
        return max(self.work / self.level.work, self.playouts / self.level.playouts)

    def is_over(self) -> bool:
        if self._stop and self._stop():
            self._is_stopped = True
        return self._is_stopped or self.used >= 1

    def playouts_left(self) -> float:
        """At the rate so far."""
        return self.playouts * (1 / self.used - 1)


def price_of_move(position: Position) -> float:
    """The work of the move that has just led here, or failed."""
    return _PRICE_OF_MOVE + _PRICE_OF_LISTED_MOVE * len(position.legal) + _price_of_steps(position)


def price_of_reading(position: Position) -> float:
    """The work of the `estimate` or `score` that has just been read here."""
    return _PRICE_OF_READING + _price_of_steps(position)


def _price_of_steps(position: Position) -> float:
    return _PRICE_OF_RULE_STEP * position.work
