"""Many numbers to choose from, as a few runs: the first, the last and the step of each."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

Run = tuple[int, int, int]


def runs_in(numbers: Iterable[int]) -> list[Run]:
    """Any two numbers make a run, so one that is not consecutive takes three."""
    rising, runs, start = sorted(set(numbers)), list[Run](), 0
    while start < len(rising):
        end = min(start + 1, len(rising) - 1)
        step = rising[end] - rising[start]
        while end + 1 < len(rising) and rising[end + 1] - rising[end] == step:
            end += 1
        if end - start < 2 and step != 1:
            end, step = start, 1
        runs.append((rising[start], rising[end], step))
        start = end + 1
    return runs


def runs_in_words(runs: Sequence[Run]) -> list[str]:
    return [
        str(first) if first == last else f"{first} to {last}" + f" in steps of {step}" * (step > 1)
        for first, last, step in runs
    ]
