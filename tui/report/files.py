"""The files that a run leaves. Their paths are checked first, so that a slip does not waste a long run."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import IO

from interpreter.playtest.plan import MOST_GAMES, PlaytestError
from interpreter.playtest.report import Report
from interpreter.playtest.rows import columns_of, heading
from interpreter.playtest.saving import KINDS, number_of, save_game
from interpreter.playtest.study import Study
from interpreter.playtest.summary import Summary
from rulesdsl.diagnostics import RulesError, printable, suggest


class Files(ExitStack):
    """Existing files are untouched until `write`. Each run's lines of CSV wait on disk, in `rows`."""

    def __init__(self, study: Study, html: Path | None, csv: Path | None, saves: Sequence[str]) -> None:
        super().__init__()
        self._study, self._html, self._csv = study, html, csv
        self._saves = list(dict.fromkeys(map(_read_save, saves)))
        _check_paths([path for path in (html, csv, *(path for _, path in self._saves)) if path])
        self.rows = [self._spool() if csv else None for _ in study.plans]

    def _spool(self) -> IO[str]:
        return self.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8", newline=""))

    def write(self, report: Report) -> list[str]:
        """Writes all that it can, and says what it could not."""
        jobs: list[Callable[[], None]] = []
        if self._html:
            jobs.append(partial(_write, self._html, partial(_write_page, report)))
        if self._csv:
            jobs.append(partial(_write, self._csv, self._write_rows))
        jobs += [partial(self._save, summary, *save) for save in self._saves for summary in report.summaries]
        problems = []
        for job in jobs:
            try:
                job()
            except PlaytestError as error:
                problems.append(str(error))
        return problems

    def _write_rows(self, file: IO[str]) -> None:
        file.write(heading(columns_of(self._study.plans)))
        for rows in filter(None, self.rows):
            rows.seek(0)
            shutil.copyfileobj(rows, file)

    def _save(self, summary: Summary, which: str, path: Path | None) -> None:
        from interpreter.records import SaveError

        plan, number = summary.plan, number_of(which, summary.tally)
        of_run = f" ({plan.label})" if plan.label else ""
        if number is None:
            _tell(f"There is no {which} game to save{of_run}.")
            return
        if path is None:
            path = Path(f"{_slug(plan.game.rules.name)}-seed-{plan.seed}-game-{number}.json")
        elif plan.label:
            path = path.with_stem(f"{path.stem}-{_slug(plan.label)}")
        try:
            if path.exists() and not path.is_file():
                raise SaveError(f"cannot save a game as {path}: it is not an ordinary file")
            failing_move = save_game(plan, number, path)
        except RulesError:
            raise PlaytestError(
                f"game {number}{of_run} fails before its first move, so it is not saved"
            ) from None
        except SaveError as error:
            raise PlaytestError(str(error)) from None
        ending = f", up to `{failing_move}`, at which a rule fails" if failing_move else ""
        _tell(f"Saved game {number}{of_run}{ending}: rulesdsl replay {shlex.quote(str(path))}")


def _read_save(text: str) -> tuple[str, Path | None]:
    which, _, file = (part.strip() for part in text.partition("="))
    which = which.lower()
    if which not in KINDS and not (re.fullmatch("[0-9]{1,12}", which) and 1 <= int(which) <= MOST_GAMES):
        advice = suggest(which, KINDS, "give a game's number, from 1, or one of")
        raise PlaytestError(f"--save does not know the game `{which}`; {advice}")
    # A shell leaves a `~` after `=` alone. Unlike `Path`'s method, this does not raise for an unknown user.
    return which, Path(os.path.expanduser(file)) if file else None  # noqa: PTH111


def _check_paths(paths: Sequence[Path]) -> None:
    for path in paths:
        try:
            problem = _problem_with(path)
        except OSError as error:
            problem = error.strerror
        if problem:
            raise PlaytestError(f"cannot write {path}: {problem}")
    if len({os.path.realpath(path) for path in paths}) < len(paths):
        raise PlaytestError("two outputs have the same file; give each its own")


def _problem_with(path: Path) -> str | None:
    # From Python 3.14, `is_dir` hides errors such as a name that is too long.
    with suppress(FileNotFoundError, NotADirectoryError):
        path.stat()
    if path.is_dir():
        return "it is a folder; give a file's name"
    if path.suffix.lower() in (".yaml", ".yml"):
        return "that is a rule file's name; choose another"
    if not path.parent.is_dir():
        return f"there is no folder {path.parent}"
    return None if os.access(path if path.exists() else path.parent, os.W_OK) else "it is read-only"


def _write(path: Path, fill: Callable[[IO[str]], None]) -> None:
    try:
        with path.open("w", encoding="utf-8", newline="") as file:
            fill(file)
    except OSError as error:
        raise PlaytestError(f"cannot write {path}: {error.strerror}") from None
    _tell(f"Wrote {path}")


def _write_page(report: Report, file: IO[str]) -> None:
    from tui.report.composing import compose
    from tui.report.page import page_of

    file.write(page_of(compose(report)))


def _slug(text: str) -> str:
    return re.sub(r"[^\w-]+", "-", text)[:60].strip("-")


def _tell(text: str) -> None:
    print(printable(text), file=sys.stderr)
