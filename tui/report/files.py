"""The files that a run leaves. Their paths are checked first, so that a slip does not waste a long run."""

from __future__ import annotations

import csv
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO

from interpreter.playtest.plan import MOST_GAMES, Plan, PlaytestError
from interpreter.playtest.report import Report
from interpreter.playtest.rows import columns_of, heading, text_columns_of
from interpreter.playtest.saving import KINDS, save_game
from interpreter.playtest.study import Study
from rulesdsl import drafts
from rulesdsl.diagnostics import RulesError, printable, suggest
from rulesdsl.shell import typed

_EXCEL_COLUMNS = 16_384
_ROWS_WORTH_A_WARNING = 20_000
_HELD_OPEN = "another program, such as Excel, has it open; close it there, or choose another name"

Fill = Callable[[IO[bytes]], None]


class Spool:
    """One run's lines of CSV, waiting on disk. A batch of them is added whole, or not at all."""

    def __init__(self, unbuffered: IO[bytes]) -> None:
        self._file = unbuffered

    def add(self, lines: str) -> None:
        start, left = self._file.tell(), lines.encode()
        try:
            while left:
                left = left[self._file.write(left) :]
        except OSError as error:
            self._file.truncate(start)
            raise _no_spool(error) from None

    def reading(self) -> IO[bytes]:
        self._file.seek(0)
        return open(self._file.fileno(), "rb", closefd=False)


class Files(ExitStack):
    """An old file is untouched until its new one is whole. Writing goes on past a problem, and lists it."""

    def __init__(
        self, study: Study, html: Path | None, csv: Path | None, xlsx: Path | None, saves: Sequence[str]
    ) -> None:
        super().__init__()
        self._study, self._html, self._csv, self._xlsx = study, html, csv, xlsx
        self._saves = list(dict.fromkeys(map(_read_save, saves)))
        self._columns = columns_of(study.plans)
        self._check()
        try:
            self._spools = [self._spool() for _ in study.plans if csv or xlsx]
        except OSError as error:
            raise _no_spool(error) from None
        self.rows = [spool.add for spool in self._spools]

    def _spool(self) -> Spool:
        return Spool(self.enter_context(tempfile.TemporaryFile(buffering=0)))

    def _check(self) -> None:
        plans = self._study.plans
        rule_files = {path for plan in plans for path in plan.game.rules.document.paths}
        paths = [path for path in (self._html, self._csv, self._xlsx) if path]
        for path in paths:
            _check_path(path, rule_files)
        for which, named in self._saves:
            for plan in plans:
                # Which game is the longest is not known yet, but any number tries the folder.
                path = _save_path(plan, int(which) if which.isdigit() else 0, named)
                _check_path(path, rule_files, is_a_save=True)
                paths += [path] * bool(named)
            if named and plans[0].label and os.path.isdir(named):  # noqa: PTH112
                _check_path(named, rule_files)
        if len({os.path.realpath(path) for path in paths}) < len(paths):
            raise PlaytestError("two outputs have the same file; give each its own")
        if self._xlsx and len(self._columns) > _EXCEL_COLUMNS:
            raise PlaytestError(f"Excel holds {_EXCEL_COLUMNS:,} columns, and this has more; use --csv")

    def write_quick(self, report: Report) -> list[str]:
        fills: list[tuple[Path | None, Fill]] = [
            (self._html, partial(_write_page, report)),
            (self._csv, self._write_rows),
        ]
        return _problems_of([partial(_write, path, fill) for path, fill in fills if path])

    def write_slow(self, report: Report) -> list[str]:
        """A saved game is played again, bots and all, and a workbook takes longer than its games did."""
        runs = range(len(report.summaries))
        jobs = [partial(self._save, report, run, *save) for save in self._saves for run in runs]
        if self._xlsx:
            if sum(summary.tally.games for summary in report.summaries) > _ROWS_WORTH_A_WARNING:
                _tell(f"Making {self._xlsx}, which takes a while. Ctrl-C gives it up.")
            jobs.append(partial(_write, self._xlsx, self._write_workbook))
        return _problems_of(jobs)

    def _write_rows(self, file: IO[bytes]) -> None:
        file.write(heading(self._columns).encode())
        for spool in self._spools:
            shutil.copyfileobj(spool.reading(), file)

    def _write_workbook(self, file: IO[bytes]) -> None:
        from tui.report.workbook import write_workbook

        rows = csv.reader(line.decode() for spool in self._spools for line in spool.reading())
        write_workbook(file, self._columns, text_columns_of(self._study.plans), rows)

    def _save(self, report: Report, run: int, which: str, named: Path | None) -> None:
        from interpreter.records import SaveError

        label = report.summaries[run].plan.label
        of_run = f" ({label})" if label else ""
        if not (game := report.game(run, which)):
            _tell(f"There is no {which} game to save{of_run}.")
            return
        plan, number = game
        path = _save_path(plan, number, named)
        _check_path(path, set(), is_a_save=True)
        try:
            failing_move = save_game(plan, number, path)
        except RulesError:
            raise PlaytestError(
                f"game {number}{of_run} fails before its first move, so it is not saved"
            ) from None
        except SaveError as error:
            raise PlaytestError(str(error)) from None
        ending = f", up to `{failing_move}`, at which a rule fails" if failing_move else ""
        _tell(f"Saved game {number}{of_run}{ending}: rulesdsl replay {typed(path)}")


def _problems_of(jobs: Sequence[Callable[[], None]]) -> list[str]:
    problems = []
    for job in jobs:
        try:
            job()
        except PlaytestError as error:
            problems.append(str(error))
    return problems


def _no_spool(error: OSError) -> PlaytestError:
    return PlaytestError(
        f"cannot keep the rows in a temporary file: {error.strerror}. Set TMPDIR to a folder with room."
    )


def _read_save(text: str) -> tuple[str, Path | None]:
    which, _, file = (part.strip() for part in text.partition("="))
    which = which.lower()
    if which not in KINDS and not (re.fullmatch("[0-9]{1,12}", which) and 1 <= int(which) <= MOST_GAMES):
        advice = suggest(which, KINDS, "give a game's number, from 1, or one of")
        raise PlaytestError(f"--save does not know the game `{which}`; {advice}")
    # A shell leaves a `~` after `=` alone. Unlike `Path`'s method, this does not raise for an unknown user.
    return which, Path(os.path.expanduser(file)) if file else None  # noqa: PTH111


def _save_path(plan: Plan, number: int, named: Path | None) -> Path:
    if named is None:
        return Path(f"{_slug(plan.game.rules.name)}-seed-{plan.seed}-game-{number}.json")
    return named.with_stem(f"{named.stem}-{_slug(plan.label)}") if plan.label and named.name else named


def _check_path(path: Path, rule_files: set[Path], is_a_save: bool = False) -> None:
    try:
        problem = _problem_with(path, rule_files, is_a_save)
    except OSError as error:
        problem = error.strerror
    if problem:
        raise PlaytestError(f"cannot write {path}: {problem}")


def _problem_with(path: Path, rule_files: set[Path], is_a_save: bool) -> str | None:
    # From Python 3.14, `is_dir` hides errors such as a name that is too long.
    with suppress(FileNotFoundError, NotADirectoryError):
        path.stat()
    if path.is_dir():
        return "it is a folder; give a file's name"
    is_in_use = path.exists() and any(each.exists() and path.samefile(each) for each in rule_files)
    if is_in_use or path.suffix.lower() in (".yaml", ".yml"):
        return "that is a rule file's name; choose another"
    if not path.parent.is_dir():
        return f"there is no folder {path.parent}"
    if path.exists() and not os.access(path, os.W_OK):
        return "it is read-only"
    if _is_a_stream(path):
        return "a saved game needs an ordinary file" if is_a_save else None
    if _is_held_open(path):
        return _HELD_OPEN
    try:
        drafts.try_beside(path)
    except OSError as error:
        return f"its folder takes no new file ({error.strerror}); choose another, or make room"
    return None


def _is_held_open(path: Path) -> bool:
    try:
        drafts.patiently(lambda: path.open("r+b")).close()
    except OSError as error:
        return drafts.is_held_open(error, path)
    return False


def _is_a_stream(path: Path) -> bool:
    """A pipe, a device, or the file that standard output goes to, none of which can be replaced."""
    if not path.exists():
        return False
    with suppress(OSError):
        if os.path.samestat(path.stat(), os.fstat(1)):
            return True
    return not path.is_file()


def _write(path: Path, fill: Fill) -> None:
    try:
        opened: AbstractContextManager[IO[bytes]]
        opened = path.open("ab") if _is_a_stream(path) else drafts.replacing(path)
        with opened as file:
            fill(file)
    except BrokenPipeError:
        return  # its reader has had enough
    except OSError as error:
        if not drafts.is_held_open(error, path):
            raise PlaytestError(f"cannot write {path}: {error.strerror}") from None
        # It was opened during the run, whose results should not be lost for that.
        spares = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
        _write(next(each for each in spares if not os.path.lexists(each)), fill)
        raise PlaytestError(f"cannot write {path}: another program has it open") from None
    _tell(f"Wrote {path}")


def _write_page(report: Report, file: IO[bytes]) -> None:
    from tui.report.composing import compose
    from tui.report.page import page_of

    file.write(page_of(compose(report)).encode())


def _slug(text: str) -> str:
    return re.sub(r"[^\w-]+", "-", text)[:60].strip("-")


def _tell(text: str) -> None:
    print(printable(text), file=sys.stderr)
