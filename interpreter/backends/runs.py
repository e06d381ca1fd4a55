"""What a back end is asked for, and gives, when it plays many games at random."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

# What to count rows by. Each part of it is a sum of columns, each with its weight.
Key = Sequence[Mapping[int, int]]
Counts = Counter[tuple[int, ...]]


class RandomRun(NamedTuple):
    """Game n has the seed `first_seed + n`. Its row has `width` numbers, as `playtest/plan.py` describes."""

    seed: int
    first_seed: int
    move_limit: int
    width: int


class Stretch(NamedTuple):
    rows: array[int]  # one for each game that was finished
    seen: set[int]  # actions that were legal
    unfinished: list[int] | None  # the uses of each action in the next game, if it reached the move limit
