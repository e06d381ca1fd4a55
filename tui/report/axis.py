"""Where estimates fall on a chart."""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil, floor, log10

from interpreter.playtest.estimates import Estimate
from tui.report.sheet import Mark, Scale

_MOST_STEPS = 6
_SLACK = 1e-9


class Axis:
    """A scale between round numbers that takes in 0 and all the estimates, with their intervals."""

    def __init__(self, estimates: Iterable[Estimate], is_share: bool, is_centred: bool = False) -> None:
        values = [0.0, *(value for estimate in estimates for value in estimate if value is not None)]
        least, most = min(values), max(values) or float(not min(values))
        if is_centred:
            most = max(most, -least)
            least = -most
        rough = (most - least) / _MOST_STEPS
        power = 10.0 ** floor(log10(rough))
        step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough * (1 - _SLACK))
        steps = range(floor(least / step + _SLACK), ceil(most / step - _SLACK) + 1)
        self._ticks = [step * at for at in steps]
        self._is_share, self._is_centred = is_share, is_centred

    def at(self, value: float) -> float:
        return (value - self._ticks[0]) / (self._ticks[-1] - self._ticks[0])

    def mark(self, estimate: Estimate, at_random: float | None = None) -> Mark | None:
        mean = estimate.mean
        if mean is None:
            return None
        middle, low, high = (self.at(mean if value is None else value) for value in estimate)
        return Mark(middle, low, high, None if at_random is None else self.at(at_random))

    def scale(self, even: tuple[float, str] | None = None, unit: str = "%") -> Scale:
        """`unit` follows a share. A change in one is in points, and has none."""
        ticks = [(self.at(value), self._written(value, unit)) for value in self._ticks]
        zero = self.at(0) if self._ticks[0] < 0 else None
        return Scale(ticks, zero, even and (self.at(even[0]), even[1]))

    def _written(self, value: float, unit: str) -> str:
        sign = "+" * (self._is_centred and value > 0)
        return sign + (f"{value * 100:,g}{unit}" if self._is_share else f"{value:,.9g}")
