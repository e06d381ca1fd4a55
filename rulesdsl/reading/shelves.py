"""Where files come from: the disk, or a bundle that stands in for it."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any, Protocol

import msgspec

from rulesdsl import limits
from rulesdsl.diagnostics import Diagnostic, RulesError, closest, suggest
from rulesdsl.folders import bundled_games
from rulesdsl.reading import decoding, finding
from rulesdsl.reading.nodes import Scalar
from rulesdsl.reading.sheets.files import read_sheet
from rulesdsl.reading.sheets.sheet import Sheet

BUNDLE_VERSION = 1


@dataclass(eq=False)
class Copy:
    """A file's text, and the files that its `extends` and `include` turned out to mean."""

    file: str
    text: str = field(repr=False)
    path: Path | None = None
    links: dict[str, Copy] = field(default_factory=dict, repr=False)
    sheets: dict[str, Sheet] = field(default_factory=dict, repr=False)  # by the group that each is for

    @property
    def name(self) -> str:
        return finding.name_of(self.file)


class Shelf(Protocol):
    def follow(self, origin: Copy, key: str, reference: Scalar) -> Copy:
        """The file that `origin` names under `key`. Raises `RulesError` if there is none."""

    def sheet(self, origin: Copy, group: str, file: Scalar, tab: Scalar | None) -> tuple[Sheet, Path | None]:
        """The sheet that `origin` takes a group's cards from. Raises `RulesError` if it cannot be read."""


class Disk:
    def __init__(self) -> None:
        self._opened: dict[str, Copy] = {}

    def game(self, given: str | os.PathLike[str]) -> Copy:
        return self._given(given, "game", list(finding.games()))

    def house_rule(self, given: str | os.PathLike[str], game: Copy) -> Copy:
        return self._given(given, "house rule", list(finding.house_rules(game.path or Path())))

    def _given(self, given: str | os.PathLike[str], noun: str, candidates: list[Path]) -> Copy:
        typed = os.fspath(given)
        by_name = isinstance(given, str) and finding.is_bare_name(typed)
        path = next(finding.named(typed, candidates), None) if by_name else None
        if path is None and typed and "\0" not in typed:
            path = finding.at_path(Path(typed))
        if path is None and by_name:
            path = next(finding.named(typed, finding.all_bundled()), None)
        if path is None:
            message, help = _not_found(typed, noun, Path(typed), by_name, candidates)
            raise RulesError([Diagnostic(typed, 1, 1, message, help, code="no-file")])
        try:
            return self._open(path, decoding.read_bytes(path))
        except OSError as error:
            problem = Diagnostic(
                str(path), 1, 1, "this file cannot be read", f"{error.strerror}.", code="no-file"
            )
            raise RulesError([problem]) from None

    def follow(self, origin: Copy, key: str, reference: Scalar) -> Copy:
        assert origin.path is not None
        typed, folder = reference.text, origin.path.parent
        others = (
            finding.parts() if key == "include" else itertools.chain(finding.games(), finding.all_bundled())
        )
        candidates = [path for path in finding.rule_files(folder) if path.name != origin.path.name]
        candidates += [
            path for path in others if path.name != origin.path.name or not _same(path, origin.path)
        ]
        by_name = finding.is_bare_name(typed)
        target = folder / typed.replace("\\", "/")
        path = next(finding.named(typed, candidates), None) if by_name else finding.at_path(target)
        if path is None:
            noun = "part" if key == "include" else "game"
            raise RulesError.at(
                reference.span, "no-file", *_not_found(typed, noun, target, by_name, candidates)
            )
        try:
            data = decoding.read_bytes(path)
        except OSError as error:
            raise RulesError.at(
                reference.span, "no-file", f"`{typed}` cannot be read", f"{error.strerror}."
            ) from None
        decoding.refuse_documents(finding.shown(path), data)
        if not finding.looks_like_rules(data):
            help = "a rule file has the line `format: 1`."
            raise RulesError.at(reference.span, "not-rules", f"`{typed}` is not a rule file", help)
        return self._open(path, data)

    def sheet(self, origin: Copy, group: str, file: Scalar, tab: Scalar | None) -> tuple[Sheet, Path | None]:
        assert origin.path is not None
        return read_sheet(origin.path.parent, file, tab)

    def _open(self, path: Path, data: bytes) -> Copy:
        identity = os.path.realpath(path)
        if identity not in self._opened:
            file = finding.shown(path)
            self._opened[identity] = Copy(file, decoding.decode(file, data), path)
        return self._opened[identity]


def _same(one: Path, other: Path) -> bool:
    return os.path.realpath(one) == os.path.realpath(other)


def _not_found(
    typed: str, noun: str, path: Path, by_name: bool, candidates: Iterable[Path]
) -> tuple[str, str]:
    bundled_first = sorted(candidates, key=lambda each: not each.is_relative_to(bundled_games()))
    names = [finding.name_of(each.name) for each in bundled_first]
    if by_name and "," in typed:
        help = "name one. For several house rules, give `--with` before each."
        return f"`{typed}` is more than one {noun}", help
    if document := finding.saved_as_document(path):
        return f"there is no file `{typed}`, only `{document.name}`", decoding.SAVE_AS_TEXT
    if by_name:
        return f"there is no {noun} named `{typed}`", suggest(typed, names) or "give the path of its file."
    near = closest(path.name, [each.name for each in finding.rule_files(path.parent)])
    if near:
        help = f"did you mean `{typed.removesuffix(path.name)}{near}`?"
    elif finding.name_of(typed) in names:
        help = f"did you mean `{finding.name_of(typed)}`?"
    else:
        help = "check the folder and the spelling."
    return f"there is no file `{typed}`", help


class Bundle:
    """Files as plain data. It may come from anyone, so nothing in it is taken on trust."""

    def __init__(self, data: Any) -> None:
        if not isinstance(data, dict) or type(data.get("version")) is not int:
            raise _damaged()
        if data["version"] != BUNDLE_VERSION:
            raise _refusal("these rules were stored by a later release", "upgrade rulesdsl.")
        files, house_rules = data.get("files"), data.get("house_rules")
        if not isinstance(files, list) or not isinstance(house_rules, list):
            raise _damaged()
        if max(len(files), len(house_rules)) > limits.FILES:
            raise _refusal(f"these rules pass the limit of {limits.FILES} files", "", "limit")
        self._copies = [_copy(each) for each in files]
        if len({copy.file for copy in self._copies}) < len(files):
            raise _damaged()
        for copy, stored in zip(self._copies, files, strict=True):
            copy.links = {reference: self._at(index) for reference, index in stored["links"].items()}
        self.game = self._at(data.get("game"))
        self.house_rules = [self._at(index) for index in house_rules]

    def _at(self, index: object) -> Copy:
        if type(index) is not int or not 0 <= index < len(self._copies):
            raise _damaged()
        return self._copies[index]

    def follow(self, origin: Copy, key: str, reference: Scalar) -> Copy:
        found = origin.links.get(f"{key} {reference.text}")
        if found is None:
            raise RulesError.at(reference.span, "no-file", f"the stored rules do not hold `{reference.text}`")
        return found

    def sheet(self, origin: Copy, group: str, file: Scalar, tab: Scalar | None) -> tuple[Sheet, Path | None]:
        if group not in origin.sheets:
            raise RulesError.at(file.span, "no-file", f"the stored rules do not hold `{file.text}`")
        return origin.sheets[group], None


def bundle_of(copies: list[Copy], game: Copy, house_rules: list[Copy]) -> dict[str, Any]:
    names: list[str] = []
    for copy in copies:
        name = _portable_name(copy)
        while name in names:
            name = f"other/{name}"
        names.append(name)
    return {
        "version": BUNDLE_VERSION,
        "files": [
            {
                "name": name,
                "text": copy.text,
                "links": {link: copies.index(to) for link, to in copy.links.items() if to in copies},
                **({"sheets": _stored_sheets(copy)} if copy.sheets else {}),
            }
            for name, copy in zip(names, copies, strict=True)
        ],
        "game": copies.index(game),
        "house_rules": [copies.index(copy) for copy in house_rules],
    }


def _stored_sheets(copy: Copy) -> Any:
    portable = {
        group: replace(sheet, file=decoding.FORBIDDEN.sub("\ufffd", PurePath(sheet.file).name))
        for group, sheet in copy.sheets.items()
    }
    return msgspec.json.decode(msgspec.json.encode(portable))  # with lists for tuples, as after a save


def _portable_name(copy: Copy) -> str:
    if copy.path is None:
        return copy.file
    if copy.path.is_relative_to(bundled_games()):
        return f"games/{copy.path.relative_to(bundled_games()).as_posix()}"
    name = copy.path.name if copy.path.is_absolute() else PurePath(copy.file).as_posix()
    return decoding.FORBIDDEN.sub("\ufffd", name)


def _copy(stored: Any) -> Copy:
    if not isinstance(stored, dict) or not isinstance(stored.get("links"), dict):
        raise _damaged()
    name, text = stored.get("name"), stored.get("text")
    if not isinstance(name, str) or not isinstance(text, str):
        raise _damaged()
    if not 0 < len(name) <= 4096 or decoding.FORBIDDEN.search(name):
        raise _damaged()
    if len(text) > limits.FILE_BYTES:
        raise decoding.too_large(name)
    try:
        return Copy(name, text, sheets=msgspec.convert(stored.get("sheets", {}), dict[str, Sheet]))
    except msgspec.ValidationError:
        raise _damaged() from None


def _damaged() -> RulesError:
    return _refusal("the stored rules are damaged", "get a fresh copy from whoever made them.")


def _refusal(message: str, help: str, code: str = "bundle") -> RulesError:
    return RulesError([Diagnostic("stored rules", 1, 1, message, help, code=code)])
