"""Where estimates fall on a chart."""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil, floor, log10

from interpreter.playtest.estimates import Estimate
from tui.report.sheet import Mark


class Axis:
    """A scale that takes in 0 and all the estimates, with their intervals."""

    def __init__(self, estimates: Iterable[Estimate], is_centred: bool = False) -> None:
        values = [0.0, *(value for estimate in estimates for value in estimate if value is not None)]
        self._least, self._most = min(values), max(values) or float(not min(values))
        if is_centred or self._least < 0:
            self._most = max(self._most, -self._least)
            self._least = -self._most

    @property
    def zero(self) -> float:
        return self.at(0)

    def at(self, value: float) -> float:
        return (value - self._least) / (self._most - self._least)

    def mark(self, estimate: Estimate) -> Mark | None:
        mean = estimate.mean
        return None if mean is None else Mark(*(self.at(mean if at is None else at) for at in estimate))

    def round_out(self) -> list[float]:
        """Widens the scale to round numbers, and gives them."""
        rough = (self._most - self._least) / 6
        power = 10.0 ** floor(log10(rough))
        step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
        ticks = [step * at for at in range(floor(self._least / step), ceil(self._most / step) + 1)]
        self._least, self._most = ticks[0], ticks[-1]
        return ticks
