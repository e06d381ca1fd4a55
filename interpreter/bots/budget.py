"""How much a search may do. Work is counted and never timed, so that a seed repeats.

A unit of work is about a nanosecond. Every price in this package and in its C is in those units, and
`benchmarks/strength.py ladder` shows how well they add up.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

Stop = Callable[[], bool]

MILLISECOND = 1_000_000
_UNLIMITED = 1 << 60


@dataclass(frozen=True)
class Level:
    """A search ends when it has used up either its work or its playouts."""

    work: int = _UNLIMITED
    playouts: int = _UNLIMITED
    # The planner's playouts each try every move of a position, so far fewer serve.
    plans: int = _UNLIMITED
    # Whether to answer as soon as more thought would not change the answer.
    may_stop_early: bool = True
    # Whether it reasons from what the others have done, or only deals the unseen cards again.
    infers: bool = True
    # Whether it uses a trained policy, in a game where that helps.
    learns: bool = False


LEVELS = {
    # Work alone would let it play a small game perfectly.
    "easy": Level(work=30 * MILLISECOND, playouts=30, infers=False),
    "normal": Level(work=500 * MILLISECOND, plans=2_000, learns=True),
    "hard": Level(work=2_000 * MILLISECOND, learns=True),
}
HINT_LEVEL = Level(work=1_000 * MILLISECOND, may_stop_early=False)


class Budget:
    def __init__(self, level: Level, stop: Stop | None = None) -> None:
        self.level, self._stop = level, stop
        self.work = self.playouts = 0
        self._is_stopped = False

    def is_stopped(self) -> bool:
        self._is_stopped = self._is_stopped or bool(self._stop and self._stop())
        return self._is_stopped
