"""What the engine, the bots and the simulator may ask of a back end. A position holds every secret."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Protocol, Self

from interpreter.backends.reference.position import Parts, ReferencePosition, Whereabouts
from interpreter.backends.runs import Counts, Key, RandomRun, Stretch
from interpreter.backends.seats import Wish
from interpreter.contracts.moves import Move, Result
from interpreter.ir.program import Reading


class Position(Protocol):
    """Whatever runs the rules raises `Fault`."""

    legal: tuple[Move, ...]
    asked: int  # from 1, and 0 once the game is over
    site: int
    result: Result | None

    @property
    def work(self) -> int:
        """Just after a move or a reading: the fuel that it took, weighted by how slowly it was run."""

    @property
    def luck(self) -> tuple[int, int]:
        """How far chance has got: the hashes drawn, and the digits left over from the latest."""

    def copy(self) -> Self: ...

    def play(self, index: int) -> None:
        """Makes that one of `legal`, or if a rule fails, changes nothing."""

    def play_out(self, seed: int, limit: int) -> int:
        """Makes uniformly random moves to the end, or `limit` of them, and says how many."""

    def read(self, reading: Reading) -> tuple[int, ...]: ...

    def reseed(self, seed: int | None, pool: int = 0) -> None:
        """Starts chance afresh. With no seed, it only replaces the digits left over."""

    def glimpse(self, parts: Parts) -> Hashable:
        """The same for two positions, of one back end, if they agree in all that `parts` take in."""

    def whereabouts(self) -> Whereabouts:
        """Later moves leave it as it is."""

    def unpacked(self) -> ReferencePosition:
        """A copy whose parts can be read and changed."""


class Backend(Protocol):
    def start(self, seed: int) -> Position: ...

    def adopt(self, position: ReferencePosition) -> Position:
        """A copy, with its moves listed afresh. It has none if a rule fails in that."""

    def play_many(
        self, run: RandomRun, numbers: range, is_surveying: bool, stop: Callable[[], bool]
    ) -> Stretch:
        """Plays the first of these games, for as long as it can do that faster than one move at a time."""

    def preferred(self, position: Position, wish: Wish, refused: Collection[int] = ()) -> list[int]:
        """Those of `legal` that a strategy likes best, or none. Raises `Fault`."""

    def count(self, rows: array[int], width: int, keys: Sequence[Key]) -> list[Counts]:
        """For each key, how many rows have each value of it."""
