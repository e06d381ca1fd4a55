"""What decides every game of a run."""

from __future__ import annotations

import secrets
from dataclasses import dataclass
from functools import cached_property
from hashlib import shake_128
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from interpreter.game import Game

MOST_GAMES = 999_999_999
MOVE_LIMIT = 10_000
# A run stops at this many failed games, since each endless loop takes a while to be sure of.
MOST_FAILURES = 10


class PlaytestError(Exception):
    """A run cannot start or go on. The text is for the user."""


def fresh_run_seed() -> int:
    """Short enough to type, and for a spreadsheet to keep every digit of each game's seed."""
    return secrets.randbelow(899_999) + 100_000


@dataclass(frozen=True)
class Plan:
    """Games are numbered from 1, and each depends on this and its number alone."""

    game: Game
    seed: int
    bots: tuple[str, ...] = ("random",)
    move_limit: int = MOVE_LIMIT
    label: str = ""

    @property
    def is_random(self) -> bool:
        return set(self.bots) == {"random"}

    @property
    def is_mixed(self) -> bool:
        return len(set(self.bots)) > 1

    @property
    def rotation(self) -> int:
        """After how many games every bot has sat in every seat."""
        return max(self.game.players, len(self.bots)) if self.is_mixed else 1

    @cached_property
    def namesakes(self) -> list[int]:
        """For each face, the first that is written in the same way. Cards that read alike are one group."""
        first: dict[str, int] = {}
        return [first.setdefault(face.name, at) for at, face in enumerate(self.game.program.layout.faces)]

    def seed_of(self, number: int) -> int:
        return self.seed * (MOST_GAMES + 1) + number

    def bots_of(self, number: int) -> tuple[str, ...]:
        """Each seat's bot. Too few are repeated, too many take turns, and all move up a seat each game."""
        bots, rotation = self.bots, self.rotation
        return tuple(bots[(seat - number + 1) % rotation % len(bots)] for seat in range(self.game.players))

    def bot_seed(self, number: int, seat: int) -> int:
        return int.from_bytes(shake_128(b"bot %x:%x" % (self.seed_of(number), seat)).digest(8), "little")
