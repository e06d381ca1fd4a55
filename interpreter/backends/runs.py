"""What a back end is asked for, and gives, when it plays many games at random."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from interpreter.backends.seats import Seating, drawn, mixed

# What to count rows by. Each part of it is a sum of columns, each with its weight.
Key = Sequence[Mapping[int, int]]
Counts = Counter[tuple[int, ...]]


class RandomRun(NamedTuple):
    """Game n has the seed `first_seed + n`. Its row has `width` numbers, as `playtest/plan.py` describes."""

    seed: int
    first_seed: int
    move_limit: int
    width: int
    seating: Seating | None = None  # who plays, if not all play at random


class Stretch(NamedTuple):
    rows: array[int]  # one for each game that was finished
    seen: set[int]  # actions that were legal
    unfinished: list[int] | None  # the uses of each action in the next game, if it reached the move limit


@dataclass
class Coverage:
    """How much of the rules the random games of `check` have reached."""

    games: int = 0  # that were finished
    moves: int = 0  # in those games
    longest: int = 0  # of those games
    widest: int = 0  # the most legal moves at once
    actions: set[int] = field(default_factory=set)  # that were legal
    sites: set[int] = field(default_factory=set)  # that asked

    def note_games(self, games: int, moves: int, longest: int) -> None:
        self.games, self.moves = self.games + games, self.moves + moves
        self.longest = max(self.longest, longest)


def trial_draw(seed: int, made: int, choices: int) -> int:
    """Which move `check` makes next. The native runtime draws the same, in `trying.c`."""
    return drawn(mixed(seed, made), choices)
