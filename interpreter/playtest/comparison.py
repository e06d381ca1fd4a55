"""The differences between two runs, and which of them are more than luck."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from interpreter.playtest.estimates import ALPHA, Estimate, difference, holm
from interpreter.playtest.figures import Figure, Path
from interpreter.playtest.summary import Summary, headline_paths

Verdict = Literal["real", "noise", "same", "new", "gone"]


@dataclass
class Difference:
    before: Figure | None
    after: Figure | None
    change: Estimate = field(default_factory=Estimate)
    # Of so large a change by luck, allowing for the other tests. None if there was nothing to test.
    chance: float | None = None

    @property
    def figure(self) -> Figure:
        either = self.after or self.before
        assert either
        return either

    @property
    def verdict(self) -> Verdict:
        if not self.before or not self.after:
            return "new" if self.after else "gone"
        return "same" if self.chance is None else "real" if self.chance < ALPHA else "noise"

    @property
    def is_rise(self) -> bool:
        return (self.change.mean or 0) > 0


@dataclass(frozen=True)
class Comparison:
    before: Summary
    after: Summary
    differences: dict[Path, Difference]


def compare(pairs: Sequence[tuple[Summary, Summary]], paths: Sequence[Path] = ()) -> list[Comparison]:
    """All the tests of all the pairs together risk one false alarm in twenty. `paths` limits them."""
    comparisons = [
        Comparison(before, after, {each.figure.path: each for each in _differences(before, after, paths)})
        for before, after in pairs
    ]
    tests = tests_in(comparisons)
    for test, adjusted in zip(tests, holm([test.chance or 0.0 for test in tests]), strict=True):
        test.chance = adjusted
    return comparisons


def tests_in(comparisons: Sequence[Comparison]) -> list[Difference]:
    differences = [each for comparison in comparisons for each in comparison.differences.values()]
    return [each for each in differences if each.chance is not None]


def _differences(before: Summary, after: Summary, paths: Sequence[Path]) -> Iterator[Difference]:
    for path in paths or headline_paths([before, after]):
        old, new = before.figures.get(path), after.figures.get(path)
        if old and new and old.sums.games and new.sums.games:
            change, chance = difference(old.sums, new.sums)
            is_constant = not change.mean and not old.sums.scatter and not new.sums.scatter
            yield Difference(old, new, change, None if is_constant else chance)
        elif not (old and new) and before.tally.finished and after.tally.finished:
            yield Difference(old, new)
