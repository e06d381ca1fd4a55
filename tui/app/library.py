"""The lobby's games, and what has been chosen for each, kept in step with the files."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from interpreter import bots
from interpreter.match import Setup, own_files
from interpreter.match.own_files import Position, Review
from interpreter.match.setup import PEOPLE, USUAL_BOT
from rulesdsl.folders import bundled_games
from rulesdsl.limits import PLAYERS
from rulesdsl.reading import GameListing, HouseRuleListing, amended, catalogue
from rulesdsl.reading.finding import from_here

OptionValue = int | bool | str


@dataclass(eq=False)
class Choices:
    """What has been chosen for a game. It is kept while the lobby is open, whatever happens to the files."""

    game: GameListing
    reviews: Mapping[Path, Review] = field(default_factory=dict)
    players: int = 0
    ticked: set[Path] = field(default_factory=set)
    start: tuple[str, str] | None = None  # a position's file and title
    options: dict[str, OptionValue] = field(default_factory=dict)
    kinds: dict[int, str] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)
    listing: GameListing = field(init=False)  # the game, as the chosen house rules leave it

    def __post_init__(self) -> None:
        self.listing = self.game

    @property
    def path(self) -> Path:
        return self.game.path

    def review(self, path: Path) -> Review:
        return self.reviews.get(path, Review())

    @property
    def house_rules(self) -> list[HouseRuleListing]:
        return [rule for rule in self.game.house_rules if self.review(rule.path).has_rules]

    @property
    def positions(self) -> dict[tuple[str, str], Position]:
        found = (position for rule in self.game.house_rules for position in self.review(rule.path).positions)
        return {(position.house_rules[-1], position.title): position for position in found}

    @property
    def position(self) -> Position | None:
        return self.positions.get(self.start) if self.start else None

    @property
    def offered(self) -> object:
        """All that the form is drawn from, but for what has been chosen."""
        paths = [self.path, *(rule.path for rule in self.game.house_rules)]
        return self.game, [self.review(path) for path in paths]

    async def amend(self) -> None:
        needed = self.position.house_rules if self.position else ()
        rules = self.game.house_rules
        chosen = [
            rule for rule in rules if rule.path in self.ticked or {rule.name, str(rule.path)} & {*needed}
        ]
        self.listing = await asyncio.to_thread(amended, self.game, chosen) if chosen else self.game

    def kind(self, seat: int) -> str:
        """A strategy goes with the house rule that brought it."""
        return kind if (kind := self.kinds.get(seat, "")) in self.sitters else USUAL_BOT if seat else "you"

    @property
    def sitters(self) -> list[str]:
        return list(dict.fromkeys([*PEOPLE, *bots.ALL_NAMES, *self.listing.strategies]))

    def seat_counts(self) -> range:
        fewest, most, _ = self.listing.players
        if self.position and self.position.players:
            fewest = most = self.position.players
        return range(min(fewest, PLAYERS), min(most, PLAYERS) + 1)

    def seat_count(self) -> int:
        counts = self.seat_counts()
        return max(counts[0], min(self.players or self.listing.players.default, counts[-1]))

    def setup(self, from_the_start: bool = False) -> Setup:
        seats, position = range(self.seat_count()), None if from_the_start else self.position
        settled = dict(position.options) if position else {}
        defaults = {each.name: each.default for each in self.listing.options if each.name not in settled}
        house_rules = [str(rule.path) for rule in self.house_rules if rule.path in self.ticked]
        return Setup(
            from_here(str(self.path)),
            list(dict.fromkeys(map(from_here, [*(position.house_rules if position else ()), *house_rules]))),
            {name: value for name, value in self.options.items() if defaults.get(name, value) != value},
            [self.kind(seat) for seat in seats],
            [self.names.get(seat, "") for seat in seats],
            example=position.title if position else None,
        )


class Broken(NamedTuple):
    """A file with an error, which is not itself among the games."""

    path: Path
    problem: str


def is_bundled(path: Path) -> bool:
    return path.is_relative_to(bundled_games())


class Library:
    def __init__(self) -> None:
        self._reviews: dict[Path, Review] = {}
        self._choices = {listing.path: Choices(listing, self._reviews) for listing in catalogue()}
        self._listed = list(self._choices)
        self._stamps: object = None

    def entries(self) -> list[Choices | Broken]:
        """The user's own come first, where they are not lost among the bundled games."""
        problems = sorted((path, each.problem) for path, each in self._reviews.items() if each.problem)
        broken = [Broken(path, problem) for path, problem in problems if path not in self._listed]
        games = [self._choices[path] for path in self._listed]
        return [*broken, *sorted(games, key=lambda choices: is_bundled(choices.path))]

    def forget_stamps(self) -> None:
        """Has everything read again, for a file that lies outside the folders that are watched."""
        self._stamps = None

    async def changes(self) -> AsyncIterator[None]:
        """Reads the files again if any was written, and yields whenever there may be more to show."""
        stamps = await asyncio.to_thread(own_files.stamps)
        if stamps == self._stamps or (self._stamps is None and not stamps and not self._reviews):
            self._stamps = stamps
            return
        for path in self._reviews.keys() - stamps.keys():
            del self._reviews[path]
        listings = await asyncio.to_thread(catalogue)
        for listing in listings:
            choices = self._choices.setdefault(listing.path, Choices(listing, self._reviews))
            # A ticked rule that no longer reads stays, so that the game is not played without it unawares.
            unread = (choices.ticked & stamps.keys()) - {rule.path for rule in listing.house_rules}
            kept = [rule for rule in choices.game.house_rules if rule.path in unread]
            choices.game = replace(listing, house_rules=(*listing.house_rules, *kept))
            await choices.amend()
        # A game that has just broken keeps a line in the list, and so the cursor.
        for path in ({*self._listed} & stamps.keys()) - {listing.path for listing in listings}:
            self._reviews[path] = await asyncio.to_thread(own_files.review, path)
        self._listed = [listing.path for listing in listings]
        yield
        for path in sorted(stamps, key=stamps.__getitem__, reverse=True):
            found = await asyncio.to_thread(own_files.review, path)
            if found != self._reviews.get(path, Review()):
                self._reviews[path] = found
                yield
        self._stamps = stamps
