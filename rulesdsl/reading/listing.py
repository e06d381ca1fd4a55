"""The games and house rules that can be named, read only as far as a menu needs."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from rulesdsl import limits
from rulesdsl.diagnostics import Report, RulesError, printable
from rulesdsl.reading import decoding, finding
from rulesdsl.reading.document import read, read_alone
from rulesdsl.reading.merging import Merger
from rulesdsl.reading.nodes import Map, Scalar
from rulesdsl.reading.shaping import FLAGS, whole_number
from rulesdsl.reading.shelves import Copy, Disk
from rulesdsl.reading.yaml_tree import Usage

# A section that a menu does not need, up to the next line that starts in the first column.
_UNLISTED = re.compile(
    r"^(kinds|cards|zones|vars|define|actions|prompts|flow|result|playtest|table|require|examples):.*"
    r"(?:\n(?![^\s#]).*)*",
    re.MULTILINE,
)


class PlayerRange(NamedTuple):
    min: int
    max: int
    default: int


@dataclass(frozen=True)
class OptionListing:
    name: str
    title: str
    about: str
    default: int | bool | str
    min: int | None
    max: int | None
    choices: tuple[str, ...]


@dataclass(frozen=True)
class HouseRuleListing:
    name: str
    title: str
    about: str
    path: Path


@dataclass(frozen=True)
class GameListing:
    name: str
    title: str
    about: str
    path: Path
    players: PlayerRange
    options: tuple[OptionListing, ...]
    house_rules: tuple[HouseRuleListing, ...]
    strategies: tuple[str, ...] = ()


def catalogue() -> list[GameListing]:
    """The bundled games, then those in the current folder and the user's. Unreadable files are left out."""
    headings = _Headings()
    listings: dict[str, GameListing] = {}
    for path in finding.games():
        name, root = finding.name_of(path.name), headings.of(path)
        if name in listings or root is None or "extends" in root or "flow" not in root:
            continue
        root = headings.with_parts(path, root)
        if players := _players(root.section("players")):
            house_rules = tuple(headings.house_rules(path))
            listing = GameListing(
                *_described(path, root), players, _options(root), house_rules, _strategies(root)
            )
            # Only the whole game tells the choices of an option that names a kind.
            names_kind = any(each.choices and each.default not in each.choices for each in listing.options)
            listings[name] = amended(listing, []) if names_kind else listing
    return list(listings.values())


def amended(listing: GameListing, house_rules: Sequence[HouseRuleListing]) -> GameListing:
    """The listing with the players and options that these house rules give it, or as it is if they fail."""
    try:
        root = read(listing.path, [each.path for each in house_rules], Report()).root
    except RulesError:
        return listing
    players = _players(root.section("players")) or listing.players
    return replace(listing, players=players, options=_options(root), strategies=_strategies(root))


class _Headings:
    def __init__(self) -> None:
        self._read: dict[Path, Map | None] = {}

    def of(self, path: Path) -> Map | None:
        if path not in self._read:
            self._read[path] = _heading(path)
        return self._read[path]

    def _follow(self, path: Path, key: str, reference: Scalar) -> Path | None:
        try:
            return Disk().follow(Copy(str(path), "", path), key, reference).path
        except RulesError:
            return None

    def with_parts(self, path: Path, root: Map) -> Map:
        merged = Map({}, root.span)
        for reference in root["include"].items if "include" in root else ():
            found = self._follow(path, "include", reference) if isinstance(reference, Scalar) else None
            if part := found and self.of(found):
                merged = Merger(Report(patient=True), {}).merge(merged, part, skip=("title", "about"))
        return Merger(Report(patient=True), {}).merge(merged, root)

    def house_rules(self, game: Path) -> list[HouseRuleListing]:
        found: dict[str, HouseRuleListing] = {}
        for path in finding.house_rules(game):
            root = self.of(path)
            if root and self._is_for(path, game):
                found.setdefault(finding.name_of(path.name), HouseRuleListing(*_described(path, root)))
        return list(found.values())

    def _is_for(self, start: Path, game: Path) -> bool:
        seen: set[str] = set()
        path: Path | None = start
        while path and os.path.realpath(path) not in seen and (root := self.of(path)) and "extends" in root:
            seen.add(os.path.realpath(path))
            reference = root["extends"].scalar
            if reference.text == finding.name_of(game.name):
                return True
            path = self._follow(path, "extends", reference)
        return bool(seen) and path is not None and os.path.realpath(path) == os.path.realpath(game)


def _heading(path: Path) -> Map | None:
    try:
        data = decoding.read_bytes(path)
        if not finding.looks_like_rules(data):
            return None
        text = decoding.decode(path.name, data).replace("\r\n", "\n")
    except (OSError, RulesError):
        return None
    # The short form is far quicker to read, but it may have lost an anchor.
    for attempt in (_UNLISTED.sub(r"\1: {}", text), text):
        try:
            return read_alone(Copy(path.name, attempt), Report(), Usage())[0]
        except RulesError:
            continue
    return None


def _described(path: Path, root: Map) -> tuple[str, str, str, Path]:
    name = printable(finding.name_of(path.name))
    return name, root.text("title") or name, root.text("about"), path.absolute()


def _number(owner: Map, key: str) -> int | None:
    digits = whole_number(owner.text(key))
    return None if digits is None else int(digits)


def _players(players: Map) -> PlayerRange | None:
    fewest, most = _number(players, "min"), _number(players, "max")
    if fewest is None or most is None or not 1 <= fewest <= most:
        return None
    return PlayerRange(fewest, most, min(max(_number(players, "default") or fewest, fewest), most))


def _strategies(root: Map) -> tuple[str, ...]:
    return tuple(root.section("strategies").entries)[: limits.STRATEGIES]


def _options(root: Map) -> tuple[OptionListing, ...]:
    return tuple(_option(name, entry.map) for name, entry in root.section("options"))


def _option(name: str, option: Map) -> OptionListing:
    listed = option["choices"].items if "choices" in option else []
    choices = tuple(choice.text for choice in listed if isinstance(choice, Scalar))
    typed, number = option.text("default"), _number(option, "default")
    default: int | bool | str = typed
    if not choices and number is not None:
        default = number
    elif not choices and typed.lower() in FLAGS:
        default = FLAGS[typed.lower()] == "true"
    title = option.text("title") or name.replace("_", " ").capitalize()
    return OptionListing(
        name, title, option.text("about"), default, _number(option, "min"), _number(option, "max"), choices
    )
