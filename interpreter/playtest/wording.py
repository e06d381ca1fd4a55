"""Numbers and lists, as a report writes them."""

from __future__ import annotations

from collections.abc import Sequence
from math import floor, log10
from statistics import median_high

from interpreter.playtest.estimates import Estimate

_MOST_PLACES = 5


class Digits:
    """Writes numbers to the digits that these estimates support, so that a column or a row is even."""

    def __init__(self, estimates: Sequence[Estimate], is_share: bool) -> None:
        self._scale, self.unit = (100, "%") if is_share else (1, "")
        all_zero = [1 if is_share and (each.high or 0) < 0.01 else 0 for each in estimates] or [0]
        self._places = median_high([self._places_for(each) for each in estimates if each.mean] or all_zero)
        self._has_negatives = any((each.low or 0) < 0 for each in estimates)
        self.least = 10.0**-self._places / self._scale

    def _places_for(self, estimate: Estimate) -> int:
        mean, low, high = estimate
        assert mean
        if low is None or high is None or low == high:
            return 0 if self.unit or mean.is_integer() else 2
        most = 1 if self.unit else min(max(2, 1 - floor(log10(abs(mean)))), _MOST_PLACES)
        return max(0, min(-floor(log10((high - low) * self._scale / 3)), most))

    def number(self, value: float, signed: bool = False) -> str:
        """A share is in hundredths, with no % after it."""
        rounded = round(value * self._scale, self._places) or 0.0
        return f"{rounded:{'+' if signed and rounded else ''},.{self._places}f}"

    def amount(self, value: float | None) -> str:
        """Never rounds "seldom" to "never", or "nearly always" to "always"."""
        if value is None:
            return "?"
        least = self.least
        if 0 < value <= least / 2 and not self._has_negatives:
            return f"<{self.number(least)}{self.unit}"
        if self.unit and 1 - least / 2 <= value < 1:
            return f">{self.number(1 - least)}%"
        is_extreme = self.unit and value in (0, 1)
        return f"{value:.0%}" if is_extreme else self.number(value) + self.unit


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(items: Sequence[str], most: int = 8, joint: str = "and") -> str:
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return f" {joint} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def spaced(name: str) -> str:
    return name.replace("_", " ")


def capitalised(name: str) -> str:
    return spaced(name[:1].upper() + name[1:])


def members(group: str, labels: Sequence[str]) -> str:
    """Such as "Team A and team B", to begin a sentence."""
    first, *rest = labels
    return listed([f"{capitalised(group)} {first}", *(f"{spaced(group)} {label}" for label in rest)], 4)


def percent(share: float | None) -> str:
    """To the nearest point."""
    return Digits([], is_share=True).amount(share)
