"""What decides every game of a run."""

from __future__ import annotations

import secrets
from dataclasses import dataclass
from functools import cached_property
from hashlib import shake_128
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from rulesdsl.model.expressions import Expr
from rulesdsl.model.types import FLAG

if TYPE_CHECKING:
    from interpreter.bots.guidance import Guide
    from interpreter.engine.game import Game
    from interpreter.learning import Policy

MOST_GAMES = 999_999_999
MOVE_LIMIT = 10_000
# A run stops at this many failed games, since each endless loop takes a while to be sure of.
MOST_FAILURES = 10


class PlaytestError(Exception):
    """A run cannot start or go on. The text is for the user."""


def fresh_run_seed() -> int:
    """Short enough to type, and for a spreadsheet to keep every digit of each game's seed."""
    return secrets.randbelow(899_999) + 100_000


class Columns(NamedTuple):
    """Where things are in the row of numbers that a finished game leaves. The first counts its moves."""

    uses: range  # of each action
    result: range  # the winners as bits, and then each seat's score
    measures: range
    groups: list[range]  # for each `group_by`, a value for each seat
    denials: range  # with a denial: the moves that the seat was turned from, and those that it had to make
    width: int


class Denial(NamedTuple):
    """One seat in each game makes no move that takes, or plays, a design of card, if it has another."""

    design: str
    use: Literal["taken", "played"]


@dataclass(frozen=True)
class Plan:
    """Games are numbered from 1, and each depends on this and its number alone."""

    game: Game
    seed: int
    bots: tuple[str, ...] = ("random",)
    move_limit: int = MOVE_LIMIT
    label: str = ""
    # Policies by the names that `bots` has for them. The first also judges watched games.
    policies: tuple[tuple[str, Policy], ...] = ()
    guide: Guide | None = None  # for the searches that use one
    denied: Denial | None = None  # only if it `is_quick`
    is_watched: bool = False

    @property
    def is_random(self) -> bool:
        return set(self.bots) == {"random"}

    @cached_property
    def is_quick(self) -> bool:
        """Whether no bot searches, so that native code can play whole games."""
        names = ("random", "trained", *dict(self.policies))
        return all(level in names or level.startswith("trained:") for level in map(self.level_of, self.bots))

    def level_of(self, bot: str) -> str:
        """The bot itself, or the one that a strategy falls back on."""
        strategy = self.game.rules.model.strategies.get(bot)
        return strategy.otherwise if strategy else bot

    @property
    def is_mixed(self) -> bool:
        return len(set(self.bots)) > 1

    @property
    def rotation(self) -> int:
        """After how many games every bot has sat in every seat."""
        return max(len(set(self._sides)), len(self.bots)) if self.is_mixed else 1

    @cached_property
    def _sides(self) -> list[int]:
        """Each seat's place in the lineup. Fixed teams get a bot each, unless there are more bots."""
        teams = [team or -1 - seat for seat, team in enumerate(self.game.program.layout.fixed_teams)]
        sides = list(dict.fromkeys(teams))
        return list(map(sides.index, teams) if len(self.bots) <= len(sides) else range(self.game.players))

    @cached_property
    def columns(self) -> Columns:
        scoring, players = self.game.rules.model.scoring, self.game.players
        sizes = [
            1,
            len(self.game.program.actions),
            1 + players,
            len(scoring.measure),
            *[players] * len(scoring.group_by),
            2 if self.denied else 0,
        ]
        ends = list(accumulate(sizes))
        uses, result, measures, *groups, denials = (range(*pair) for pair in pairwise(ends))
        return Columns(uses, result, measures, groups, denials, ends[-1])

    def group_value(self, group: Expr, number: int) -> Any:
        """What a number in one of a group's columns stands for. A card is a face."""
        texts = self.game.program.layout.texts.get(group)
        return texts[number] if texts else bool(number) if group.type == FLAG else number

    def seed_of(self, number: int) -> int:
        return self.seed * (MOST_GAMES + 1) + number

    def bots_of(self, number: int) -> tuple[str, ...]:
        """Each seat's bot. Too few are repeated, too many take turns, and all move up a seat each game."""
        bots, rotation = self.bots, self.rotation
        return tuple(bots[(side - number + 1) % rotation % len(bots)] for side in self._sides)

    def denied_seat(self, number: int) -> int:
        return (number - 1) % self.game.players

    def bot_seed(self, number: int, seat: int) -> int:
        return int.from_bytes(shake_128(b"bot %x:%x" % (self.seed_of(number), seat)).digest(8), "little")
