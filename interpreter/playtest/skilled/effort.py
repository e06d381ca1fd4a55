"""How much work a skilled study does. It is all counted, in moves or in training, so that a seed repeats."""

from __future__ import annotations

from dataclasses import dataclass

from interpreter.playtest.estimates import FEWEST_TRAININGS

MOST_EFFORT = 1000
# At an effort of 1. Their games take about as long again, which makes a minute on two cores.
_TRAININGS, _SECONDS_OF_TRAINING = 8, 48


@dataclass(frozen=True)
class Effort:
    amount: float = 1
    has_several_sides: bool = False  # each then gets half, so that a comparison takes as long as one game
    denies_every_card: bool = False

    @property
    def trainings(self) -> int:
        """More effort buys more trainings, which narrow the intervals, but mostly longer ones."""
        return max(FEWEST_TRAININGS, round(_TRAININGS * self.amount ** (1 / 3)))

    @property
    def seconds(self) -> float:
        """Of one training, as `learning` counts them."""
        return _SECONDS_OF_TRAINING * self.amount / self.trainings / (1 + self.has_several_sides)

    @property
    def flags(self) -> str:
        return f"--effort {self.amount:g}"
