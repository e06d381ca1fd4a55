"""Noticing that a rule file was saved, and replaying a game under what it now says."""

from __future__ import annotations

import os
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

import rulesdsl
from interpreter import Game, IllegalMove
from interpreter.records.format import Origin, Record, Step
from interpreter.records.history import History
from rulesdsl import RulesError
from rulesdsl.diagnostics import printable
from rulesdsl.reading.finding import from_here
from rulesdsl.reading.sheets.files import ENDINGS

_RULE_FILE_ENDINGS = (".yaml", ".yml", ".txt", *ENDINGS)


class Diverged(Exception):
    """The new rules do not allow the game so far. The text says where they part."""


def origin_of(
    game: Game, name: str, house_rules: Sequence[str], options: Mapping[str, int | bool | str]
) -> Origin:
    names = {file.path.resolve(): file.name for file in game.rules.document.files if file.path}

    def located(typed: str) -> str:
        """A full path, since the game may be resumed in another folder."""
        found = [path for path in names if path == Path(typed).resolve() or names[path] == typed]
        return str(found[0] if len(found) == 1 else typed)

    files = tuple(dict.fromkeys(str(path.resolve()) for path in game.rules.document.paths))
    return Origin(located(name), tuple(map(located, house_rules)), dict(options), files)


def load_again(origin: Origin, players: int) -> tuple[Game, Origin]:
    name, *house_rules = map(from_here, (origin.game, *origin.house_rules))
    game = Game(rulesdsl.load(name, house_rules, origin.options), players)
    return game, origin_of(game, origin.game, origin.house_rules, origin.options)


def changed_files(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    """The files whose contents differ between two bundles."""

    def only_in(bundle: Mapping[str, Any], other: Mapping[str, Any]) -> list[str]:
        texts = [file["text"] for file in other["files"]]
        sheets = [sheet for file in other["files"] for sheet in file.get("sheets", {}).values()]
        names = [file["name"] for file in bundle["files"] if file["text"] not in texts]
        names += [
            sheet["file"]
            for file in bundle["files"]
            for sheet in file.get("sheets", {}).values()
            if sheet not in sheets
        ]
        return list(dict.fromkeys(printable(PurePath(name).name) for name in names))

    return only_in(new, old) or only_in(old, new)


def replayed(game: Game, record: Record) -> History:
    """The same moves under other rules, with the same chance wherever that still makes sense."""
    try:
        history = History(game, record.seed, record.example, record.opening)
    except (RulesError, IllegalMove, ValueError):
        history = History(game, record.seed, record.example)
    for number, step in enumerate(record.steps, 1):
        if history.now.player != step.seat:
            raise Diverged(f"move {number} is no longer {record.seats[step.seat].name}'s to make")
        try:
            _append(history, step)
        except IllegalMove:
            # The move and the reason may be another seat's secrets.
            raise Diverged(f"move {number} is no longer legal") from None
    return history


def _append(history: History, step: Step) -> None:
    try:
        history.append(step)
    except (RulesError, IllegalMove, ValueError):
        history.append(replace(step, outcomes=()))


class Watcher:
    """Compares the files with how they last stood, so that no edit falls between two watches."""

    def __init__(self, files: Iterable[str]) -> None:
        self._stamps: dict[Path, tuple[int, int, int] | None] = {}
        self.include(files)

    def include(self, files: Iterable[str]) -> None:
        for file in files:
            if file.lower().endswith(_RULE_FILE_ENDINGS) and "\0" not in file:
                path = Path(file).absolute()
                self._stamps.setdefault(path, _stamp(path))

    async def edits(self) -> AsyncIterator[None]:
        from watchfiles import awatch

        polling = None
        while True:
            # Editors replace a file as often as they write to it, so its folder is what is watched.
            folders = {path.parent for path, stamp in self._stamps.items() if stamp}
            # watchfiles takes only UTF-8. Edits in any other folder are found at each second's timeout.
            folders = {folder for folder in folders if str(folder).isprintable()} or {Path(os.sep)}
            known = len(self._stamps)
            try:
                async for _ in awatch(
                    *folders,
                    watch_filter=None,
                    recursive=False,
                    step=100,
                    rust_timeout=1000,
                    yield_on_timeout=True,
                    force_polling=polling,
                    ignore_permission_denied=True,
                ):
                    if self._edited():
                        yield
                    if len(self._stamps) != known:
                        break
            except FileNotFoundError:
                if self._edited():
                    yield
            except (OSError, RuntimeError):  # the system has run out of watches
                if polling:
                    return
                polling = True

    def _edited(self) -> bool:
        before, self._stamps = self._stamps, {path: _stamp(path) for path in self._stamps}
        return any(stamp and stamp != before[path] for path, stamp in self._stamps.items())


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
