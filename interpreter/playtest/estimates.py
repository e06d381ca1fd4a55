"""Intervals and tests. A game is one observation, however many players it has."""

from __future__ import annotations

from collections.abc import Sequence
from math import comb, hypot, inf, sqrt
from typing import NamedTuple

from interpreter.playtest.student import critical, two_tails
from interpreter.playtest.sums import Sums

ALPHA = 0.05


class Estimate(NamedTuple):
    """What too few games cannot tell is None."""

    mean: float | None = None
    low: float | None = None
    high: float | None = None


def estimate(sums: Sums, alpha: float = ALPHA) -> Estimate:
    """Wilson's interval for a share, and Student's for any other mean."""
    if not sums.games:
        return Estimate()
    mean = sums.total / sums.size
    if sums.is_share:
        return Estimate(mean, *_wilson(mean, _effective_size(sums), alpha))
    if sums.games < 2:
        return Estimate(mean)
    margin = critical(alpha, sums.games - 1) * sqrt(_variance(sums))
    return Estimate(mean, mean - margin if sums.has_negative else max(mean - margin, 0.0), mean + margin)


def difference(before: Sums, after: Sums) -> tuple[Estimate, float]:
    """Of two independent runs, with the chance of one as large if nothing had changed."""
    old, new = before.total / before.size, after.total / after.size
    change = new - old
    if before.is_share and after.is_share:
        # Newcombe's interval, and the test that pools the two shares.
        sizes = _effective_size(before), _effective_size(after)
        old_low, old_high = _wilson(old, sizes[0], ALPHA)
        new_low, new_high = _wilson(new, sizes[1], ALPHA)
        low = change - hypot(new - new_low, old_high - old)
        high = change + hypot(new_high - new, old - old_low)
        pooled = (old * sizes[0] + new * sizes[1]) / sum(sizes)
        error, freedom = sqrt(max(pooled * (1 - pooled), 0) * (1 / sizes[0] + 1 / sizes[1])), inf
    elif min(before.games, after.games) < 2:
        return Estimate(change), 1.0
    else:
        # Welch's interval and test.
        first, second = _variance(before), _variance(after)
        error = sqrt(first + second)
        spread = first**2 / (before.games - 1) + second**2 / (after.games - 1)
        freedom = int((first + second) ** 2 / spread + 1e-6) if spread else inf
        margin = critical(ALPHA, freedom) * error
        low, high = change - margin, change + margin
    chance = two_tails(change / error, freedom) if error else float(not change)
    # However cleanly a few games divide, they could have been dealt out that way by luck.
    fewest = min(before.games, after.games, 100)
    return Estimate(change, low, high), max(chance, 2 / comb(2 * fewest, fewest))


def chance_if_zero(sums: Sums) -> float:
    """The chance of a mean so far from 0, if the true one is 0."""
    if sums.games < 2 or not sums.total:
        return 1.0
    # The spread is measured about 0, so that a few games that happen to agree prove nothing.
    return two_tails(sums.total / sqrt(sums.total_squares), sums.games - 1)


def holm(chances: Sequence[float]) -> list[float]:
    """Adjusted so that believing all those under `ALPHA` risks even one false alarm at most that often."""
    adjusted, highest = [1.0] * len(chances), 0.0
    for rank, index in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        adjusted[index] = highest = max(highest, min(1.0, chances[index] * (len(chances) - rank)))
    return adjusted


def _variance(sums: Sums) -> float:
    """Of `total / size`."""
    return sums.scatter * sums.games / ((sums.games - 1) * sums.size**4)


def _effective_size(sums: Sums) -> float:
    """How many independent players would pin the share down as well as these did."""
    if sums.size == sums.games:
        return sums.games
    # What it would be if the players of one game always won or lost together.
    least = sums.size**2 / sums.size_squares
    variance = _variance(sums) if sums.games > 1 else 0
    if not variance:
        return least
    share = sums.total / sums.size
    # The variance is itself an estimate, which Student's t allows for.
    doubt = (critical(ALPHA, inf) / critical(ALPHA, sums.games - 1)) ** 2
    return min(sums.size, doubt * share * (1 - share) / variance)


def _wilson(share: float, size: float, alpha: float) -> tuple[float, float]:
    pull = critical(alpha, inf) ** 2 / size
    centre = (share + pull / 2) / (1 + pull)
    margin = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return 0.0 if share == 0 else centre - margin, 1.0 if share == 1 else centre + margin
