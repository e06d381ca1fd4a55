"""Follows `extends` and `include`, and merges the files that they lead to."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from rulesdsl import limits
from rulesdsl.diagnostics import Report, RulesError, Source, Span, printable
from rulesdsl.reading import decoding, finding, yaml_tree
from rulesdsl.reading.completion import Completer
from rulesdsl.reading.merging import OWN_KEYS, Merger, Removed
from rulesdsl.reading.nodes import Map, Scalar
from rulesdsl.reading.shaping import Shaper, whole_number
from rulesdsl.reading.sheets.layers import Layer, read_layers
from rulesdsl.reading.shelves import Bundle, Copy, Disk, Shelf, bundle_of
from rulesdsl.reading.validation import Removal, validate

Role = Literal["part", "game", "house_rule"]


@dataclass(frozen=True, eq=False)
class RuleFile:
    """One file on its own. In its `root`, `null` is a `Removal`, and `before` and `after` are still there."""

    name: str
    title: str
    about: str
    credit: str
    source: Source
    path: Path | None
    role: Role
    root: Map = field(repr=False)
    sheets: Layer | None = None

    @property
    def roots(self) -> list[Map]:
        """What is merged for it: the rows of its sheets, and then its own tree."""
        return [self.sheets.root, self.root] if self.sheets else [self.root]

    @property
    def sources(self) -> set[Source]:
        return {self.source, *(self.sheets.sources if self.sheets else ())}


@dataclass(frozen=True, eq=False)
class Document:
    """A game with its parts and house rules. `damaged` names the sections that lost something invalid."""

    root: Map = field(repr=False)
    files: tuple[RuleFile, ...]
    game: RuleFile
    house_rules: tuple[RuleFile, ...]
    bundle: dict[str, Any] = field(repr=False)
    damaged: set[str]

    @property
    def paths(self) -> list[Path]:
        """The rule files and the sheets that were read."""
        sheets = [path for file in self.files if file.sheets for path in file.sheets.paths]
        return [*(file.path for file in self.files if file.path), *sheets]


def read(
    game: str | os.PathLike[str], house_rules: Sequence[str | os.PathLike[str]], report: Report
) -> Document:
    """Problems go in `report`. Raises `RulesError` only if they leave too little to go on checking."""
    disk = Disk()
    stack = _Stack(disk, report)
    with stack.noting_failure():
        first = disk.game(game)
        stack.add(first)
        given = []
        for house_rule in house_rules:
            with stack.noting_failure():
                given.append(disk.house_rule(house_rule, stack.game or first))
        stack.add_house_rules(given)
    return stack.document()


def read_bundle(bundle: dict[str, Any], report: Report) -> Document:
    """As `read`, from a `Document.bundle`, without touching the disk."""
    try:
        shelf = Bundle(bundle)
    except RulesError as error:
        report.add(error.diagnostics[0])
        raise
    stack = _Stack(shelf, report)
    with stack.noting_failure():
        stack.add(shelf.game)
        stack.add_house_rules(shelf.house_rules)
    return stack.document()


def read_alone(copy: Copy, report: Report, usage: yaml_tree.Usage) -> tuple[Map, set[str]]:
    """One file's tree, shaped but not yet validated, and the sections that lost something."""
    source, tabs = decoding.source_of(copy.file, copy.text)
    raw = yaml_tree.parse(source, report, usage, tabs)
    if not isinstance(raw, yaml_tree.Pairs):
        empty = isinstance(raw, yaml_tree.Text) and raw.blank
        message = "this file is empty" if empty else "this is not a rule file"
        help = "a rule file starts with the line `format: 1`. `rulesdsl new FILE` writes one to start from."
        raise RulesError.at(Span(source, raw.span.start, raw.span.start), "not-rules", message, help)
    _refuse_other_formats(raw)
    shaper = Shaper(report)
    root = shaper.file(raw)
    for key in OWN_KEYS:
        if key in root and isinstance(root[key].value, Removal):
            del root.entries[key]
    if "format" not in root and "format" not in shaper.damaged:
        help = "add the line `format: 1` at the top."
        report.error(
            Span(source, raw.span.start, raw.span.start), "format", "this file does not give its format", help
        )
    return root, shaper.damaged


def _refuse_other_formats(raw: yaml_tree.Pairs) -> None:
    """Before anything else, since nothing else that we could say about such a file would be true."""
    for key, value in raw.pairs:
        if (
            key.span.text == "format"
            and isinstance(value, Scalar)
            and whole_number(value.text) not in (None, "1")
        ):
            help = "if the file is for a later format, upgrade rulesdsl. Otherwise write `1`."
            raise RulesError.at(value.span, "format", f"this release reads format 1, not {value.text}", help)


def _too_many_files(span: Span) -> RulesError:
    message = f"with this file, the rules pass the limit of {limits.FILES} files"
    return RulesError.at(span, "limit", message, "join some of them into one.")


class _Stack:
    """The files in the order that they apply."""

    def __init__(self, shelf: Shelf, report: Report) -> None:
        self.shelf = shelf
        self.report = report
        self.game: Copy | None = None
        self.files: dict[Copy, RuleFile] = {}
        self.damaged: set[str] = set()
        self._roots: dict[Copy, Map] = {}
        self._parents: dict[Copy, Copy] = {}
        self._given: list[Copy] = []
        self._open: list[Copy] = []
        self._failed = False
        self._usage = yaml_tree.Usage()

    @contextlib.contextmanager
    def noting_failure(self) -> Iterator[None]:
        try:
            yield
        except RulesError as error:
            self._failed = True
            for diagnostic in error.diagnostics:
                self.report.add(diagnostic)
            if error.diagnostics[-1].code == "limit":
                self.report.raise_if_failed()

    def add_house_rules(self, copies: list[Copy]) -> None:
        self._given = copies
        for copy in copies:
            with self.noting_failure():
                root = self._root(copy)
                if "extends" not in root and "extends" not in self.damaged:
                    help = (
                        f"add the line `extends: {self.game.name if self.game else 'GAME'}` to make it one."
                    )
                    where = Span(root.span.source, root.span.start, root.span.start)
                    raise RulesError.at(where, "not-house-rule", f"`{copy.name}` is not a house rule", help)
                self._failed |= "extends" not in root
                if "extends" in root:
                    self.add(copy)

    def add(self, copy: Copy, reference: Scalar | None = None, as_part: bool = False) -> None:
        if copy in self.files:
            return
        root = self._root(copy)
        role: Role = "part" if as_part else "house_rule" if "extends" in root else "game"
        if reference and as_part and "extends" in root:
            help = f"to build on it, name it after `extends`, as in `extends: {reference.text}`."
            raise RulesError.at(
                reference.span, "not-part", f"`{reference.text}` is a house rule, not a part", help
            )
        if role == "game":
            if self.game and reference:
                message = f"this house rule is for `{copy.name}`, but the game is `{self.game.name}`"
                help = f"play it with `{copy.name}`, or write `{self.game.name}`."
                if copy.name == self.game.name:
                    message = f"this house rule is for {copy.file}, but the game is {self.game.file}"
                    help = f"to make it fit either, write `{copy.name}`."
                raise RulesError.at(reference.span, "other-game", message, help)
            self.game = copy
        self._open.append(copy)
        try:
            if "extends" in root:
                self._parents[copy] = self._follow(copy, "extends", root["extends"].scalar)
            parts = root["include"].items if "include" in root else []
            if len(parts) > limits.FILES:
                raise _too_many_files(parts[limits.FILES].span)
            for part in parts:
                assert isinstance(part, Scalar)
                with self.noting_failure():
                    self._follow(copy, "include", part)
        finally:
            self._open.pop()
        name = printable(copy.name)
        texts = (root.text("title") or name, root.text("about"), root.text("credit"))
        path = copy.path.absolute() if copy.path else None
        self.files[copy] = RuleFile(name, *texts, root.span.source, path, role, root)

    def _follow(self, origin: Copy, key: str, reference: Scalar) -> Copy:
        link = f"{key} {reference.text}"
        found = origin.links.get(link)
        if found is None and key == "extends" and finding.is_bare_name(reference.text):
            # A name means the file of that name that is already in play, wherever it came from.
            in_play = [copy for copy, file in self.files.items() if file.role != "part"] + self._given
            found = next(
                (copy for copy in in_play if copy.name == reference.text and copy is not origin), None
            )
        found = origin.links[link] = found or self.shelf.follow(origin, key, reference)
        if found in self._open:
            circle = " → ".join(copy.name for copy in [*self._open[self._open.index(found) :], found])
            raise RulesError.at(
                reference.span,
                "cycle",
                f"these files build on each other in a circle: {circle}",
                "take one of those links out.",
            )
        self.add(found, reference, as_part=key == "include")
        return found

    def _root(self, copy: Copy) -> Map:
        if copy not in self._roots:
            if len(self._roots) >= limits.FILES:
                raise _too_many_files(Span(Source(copy.file, ""), 0, 0))
            root, damaged = read_alone(copy, self.report, self._usage)
            self.damaged |= damaged | validate(root, self.report)
            # Without knowing what it builds on, the rest of the file would only seem wrong.
            self._failed |= "format" not in damaged and not damaged.isdisjoint(("extends", "include"))
            self._roots[copy] = root
        return self._roots[copy]

    def _read_sheets(self) -> None:
        roots = {copy: file.root for copy, file in self.files.items()}
        found = Report()
        with self.noting_failure():
            for copy, layer in read_layers(roots, self.shelf, found, self._usage).items():
                self.files[copy] = replace(self.files[copy], sheets=layer)
        for diagnostic in found.diagnostics:
            self.report.add(diagnostic)
        if found.failed:
            self.damaged.add("cards")

    def document(self) -> Document:
        if not self._failed:
            self._read_sheets()
        if self._failed or self.game is None:
            self.report.raise_if_failed()
        assert self.game is not None
        game = self.files[self.game]
        if not any("players" in file.root or "flow" in file.root for file in self.files.values()):
            if not self.report.failed:
                help = "a house rule needs `extends: GAME`. A whole game needs `players` and `flow`. "
                help += "A part is checked with the game that includes it."
                start = Span(game.source, game.root.span.start, game.root.span.start)
                self.report.error(start, "not-game", "this is neither a whole game nor a house rule", help)
            self.report.raise_if_failed()
        root = self._merged(game)
        if not Completer(root, self.damaged, self.report).complete():
            self.report.raise_if_failed()
        house_rules = [copy for copy, file in self.files.items() if file.role == "house_rule"]
        return Document(
            root,
            tuple(self.files.values()),
            game,
            tuple(self.files[copy] for copy in house_rules),
            bundle_of(list(self.files), self.game, house_rules),
            self.damaged,
        )

    def _merged(self, game: RuleFile) -> Map:
        start = Span(game.source, game.root.span.start, game.root.span.start)
        root = Map({key: entry for key, entry in game.root if key in OWN_KEYS}, start)
        earlier: list[Copy] = []
        removed: Removed = {}
        for copy, file in self.files.items():
            known = [copy]
            while known[-1] in self._parents:
                known.append(self._parents[known[-1]])
            rivals = {
                source: self.files[other].name
                for other in earlier
                if other not in known
                for source in self.files[other].sources
            }
            merger = Merger(self.report, rivals, removed)
            for layer in file.roots:
                root = merger.merge(root, layer, skip=OWN_KEYS)
            if file.role == "house_rule":
                earlier.append(copy)
                if not merger.changed and "include" not in file.root and not self.report.failed:
                    help = "under the same sections as in the game, write what should be different."
                    self.report.warn(
                        file.root["extends"].key.span,
                        "changes-nothing",
                        f"the house rule `{file.name}` changes nothing",
                        help,
                    )
        return root
