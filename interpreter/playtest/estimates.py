"""Intervals and tests. A game is one observation, however many players it has.

What is said of several trainings' games must hold twice: among the games, and among the trainings.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import comb, hypot, inf, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from interpreter.playtest.student import critical, two_tails
from interpreter.playtest.sums import Pooled, Sums

ALPHA = 0.05
FEWEST_TRAININGS = 5


class Estimate(NamedTuple):
    """What too few games cannot tell is None."""

    mean: float | None = None
    low: float | None = None
    high: float | None = None

    @property
    def floor(self) -> float:
        return -inf if self.low is None else self.low

    @property
    def ceiling(self) -> float:
        return inf if self.high is None else self.high


def estimate(sums: Sums, alpha: float = ALPHA) -> Estimate:
    narrow = among_games(sums, alpha)
    if not isinstance(sums, Pooled):
        return narrow
    if sums.trainings.games < 2:
        return Estimate(narrow.mean)
    margin = critical(alpha, sums.trainings.games - 1) * sqrt(_variance(sums.trainings))
    return _widened(narrow, margin, -inf if sums.has_negative else 0.0, 1.0 if sums.is_share else inf)


def difference(before: Sums, after: Sums) -> tuple[Estimate, float]:
    """Of two independent runs, with the chance of one as large if nothing had changed."""
    change, chance = _difference(before, after, ALPHA)
    if not (isinstance(before, Pooled) or isinstance(after, Pooled)):
        return change, chance
    old, new = (each.trainings if isinstance(each, Pooled) else each for each in (before, after))
    fewest = min(old.games, new.games)
    if fewest < 2 or change.mean is None:
        return Estimate(change.mean), 1.0
    error, freedom = _welch(old, new)
    chance = max(chance, two_tails(change.mean / error, freedom) if error else 0)
    most = 1.0 if before.is_share and after.is_share else inf
    change = _widened(change, critical(ALPHA, freedom) * error, -most, most)
    return change, chance if fewest >= FEWEST_TRAININGS else max(chance, _chance_of_a_clean_split(fewest))


def paired_difference(pairs: Sequence[tuple[Sums, Sums]], alpha: float = ALPHA) -> Estimate:
    """Each training played both before and after, so how well it plays cancels out."""
    pairs = [(before, after) for before, after in pairs if before.size and after.size]
    if not pairs:
        return Estimate()
    changes = [after.total / after.size - before.total / before.size for before, after in pairs]
    mean = fmean(changes)
    before, after = (Pooled.over(side) for side in zip(*pairs, strict=True))
    (middle, low, high), _ = _difference(before, after, alpha)
    if len(pairs) < 2 or middle is None or low is None or high is None:
        return Estimate(mean)
    margin = critical(alpha, len(pairs) - 1) * stdev(changes) / sqrt(len(pairs))
    most = 1.0 if before.is_share and after.is_share else inf
    return _widened(Estimate(mean, mean + low - middle, mean + high - middle), margin, -most, most)


def among_games(sums: Sums, alpha: float) -> Estimate:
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


def _difference(before: Sums, after: Sums, alpha: float) -> tuple[Estimate, float]:
    old, new = before.total / before.size, after.total / after.size
    change = new - old
    if before.is_share and after.is_share:
        # Newcombe's interval, and the test that pools the two shares.
        sizes = _effective_size(before), _effective_size(after)
        old_low, old_high = _wilson(old, sizes[0], alpha)
        new_low, new_high = _wilson(new, sizes[1], alpha)
        low = change - hypot(new - new_low, old_high - old)
        high = change + hypot(new_high - new, old - old_low)
        pooled = (old * sizes[0] + new * sizes[1]) / sum(sizes)
        error, freedom = sqrt(max(pooled * (1 - pooled), 0) * (1 / sizes[0] + 1 / sizes[1])), inf
    elif min(before.games, after.games) < 2:
        return Estimate(change), 1.0
    else:
        error, freedom = _welch(before, after)
        margin = critical(alpha, freedom) * error
        low, high = change - margin, change + margin
    chance = two_tails(change / error, freedom) if error else float(not change)
    fewest = min(before.games, after.games, 100)
    return Estimate(change, low, high), max(chance, _chance_of_a_clean_split(fewest))


def _chance_of_a_clean_split(each: int) -> float:
    """However cleanly a few observations divide, they could have been dealt out that way by luck."""
    return 2 / comb(2 * each, each)


def _welch(before: Sums, after: Sums) -> tuple[float, float]:
    """The standard error of their difference, and its degrees of freedom."""
    first, second = _variance(before), _variance(after)
    spread = first**2 / (before.games - 1) + second**2 / (after.games - 1)
    return sqrt(first + second), int((first + second) ** 2 / spread + 1e-6) if spread else inf


def _widened(narrow: Estimate, margin: float, least: float, most: float) -> Estimate:
    mean, low, high = narrow
    if mean is None or low is None or high is None:
        return narrow
    return Estimate(mean, max(min(low, mean - margin), least), min(max(high, mean + margin), most))


def chance_if_zero(sums: Sums) -> float:
    """The chance of a mean so far from 0, if the true one is 0."""
    if sums.games < 2 or not sums.total:
        return 1.0
    # The spread is measured about 0, so that a few games that happen to agree prove nothing.
    chance = two_tails(sums.total / sqrt(sums.total_squares), sums.games - 1)
    if not isinstance(sums, Pooled):
        return chance
    if sums.trainings.games < 2:
        return 1.0
    error = sqrt(_variance(sums.trainings))
    return max(chance, two_tails(sums.total / sums.size / error, sums.trainings.games - 1) if error else 0)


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
