"""How much a search may do. Work is counted and never timed, so that a seed repeats."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from interpreter.runtime.position import Position
from rulesdsl.limits import STEPS_IN_A_MOVE

# A unit of work is about a microsecond.
_STEPS_IN_A_UNIT = 40


@dataclass
class Budget:
    """A search stops at `work` units, or if `playouts` is given, after exactly that many."""

    work: int = 0
    playouts: int = 0
    stop: Callable[[], bool] | None = None
    spent: float = 0.0
    played: int = 0

    @property
    def used(self) -> float:
        """The share that is gone."""
        return self.played / self.playouts if self.playouts else self.spent / self.work

    def is_over(self) -> bool:
        if self.stop and self.stop():
            self.playouts = self.played = 1
        return self.used >= 1


def cost_of_move(position: Position) -> float:
    """The work of the move that has just led here, or failed."""
    return 4 + len(position.legal) * 0.3 + (STEPS_IN_A_MOVE - position.fuel) / _STEPS_IN_A_UNIT
