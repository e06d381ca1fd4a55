"""Sums over games. They are whole numbers, so they are the same however the games were divided up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass(slots=True)
class Sums:
    """Enough to estimate an average for each player, with each game as one observation.

    A game adds a `size`, the number of its players that count, and their `total`. For a figure of the whole
    game, such as its length, the size is 1.
    """

    games: int = 0
    size: int = 0
    total: int = 0
    size_squares: int = 0
    total_squares: int = 0
    products: int = 0
    has_negative: bool = False
    # Whether every total lay between 0 and its size, as a count of winners does.
    is_share: bool = True

    @classmethod
    def of(cls, values: Iterable[int]) -> Sums:
        """From each game's value, or from a map of values to their numbers of games."""
        sums = cls()
        for value, games in Counter(values).items():
            sums.add(value, 1, games)
        return sums

    @classmethod
    def share(cls, part: int, games: int) -> Sums:
        return cls(games, games, part, games, part, part)

    @property
    def scatter(self) -> int:
        """The squares of how far each game's total is from what its size predicts, times `size` squared."""
        size, total = self.size, self.total
        return self.total_squares * size**2 - 2 * self.products * total * size + self.size_squares * total**2

    def add(self, total: int, size: int, games: int) -> None:
        self.games += games
        self.size += size * games
        self.total += total * games
        self.size_squares += size * size * games
        self.total_squares += total * total * games
        self.products += total * size * games
        if not 0 <= total <= size:
            self.is_share = False
            self.has_negative |= total < 0

    def merge(self, other: Sums) -> None:
        self.games += other.games
        self.size += other.size
        self.total += other.total
        self.size_squares += other.size_squares
        self.total_squares += other.total_squares
        self.products += other.products
        self.has_negative |= other.has_negative
        self.is_share &= other.is_share


@dataclass(slots=True)
class Pooled(Sums):
    """The games of several trainings, whose bots may each play in a way of their own."""

    trainings: Sums = field(default_factory=Sums)  # with all the games of a training as one observation
    parts: tuple[Sums, ...] = ()  # for each training, even if it has no games

    @classmethod
    def over(cls, parts: Iterable[Sums]) -> Pooled:
        pooled = cls(parts=tuple(parts))
        for part in pooled.parts:
            if part.size:
                pooled.merge(part)
                pooled.trainings.add(part.total, part.size, 1)
        return pooled
