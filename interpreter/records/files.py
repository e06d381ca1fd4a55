"""Saved games on disk: written whole or not at all, and by one table at a time."""

from __future__ import annotations

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from interpreter.contracts.table import Seat
from interpreter.records.appending import Appender, drop_pending, read_whole
from interpreter.records.format import Record, SaveError, Step, loads, parts_of
from rulesdsl import drafts
from rulesdsl.diagnostics import printable
from rulesdsl.folders import user_data

SAVE_BYTES = 100_000_000
# Up to this size, writing a game whole at each move costs no more than adding to it.
_BYTES_WORTH_KEEPING = 64_000


@dataclass(frozen=True)
class SaveSummary:
    path: Path
    title: str
    modified: datetime
    house_rules: list[str] = field(default_factory=list)
    seats: list[Seat] = field(default_factory=list)
    moves: int = 0
    finished: bool = False
    hosted: bool = False
    problem: str | None = None


def saves_folder() -> Path:
    return user_data() / "saves"


def file_stem(name: str) -> str:
    return re.sub(r"[^\w-]+", "-", name)[:40].strip("-") or "game"


def new_path(game: str) -> Path:
    return saves_folder() / f"{file_stem(game)}-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.json"


def read(path: Path | str) -> Record:
    path = Path(path)
    try:
        if not path.is_file():
            raise SaveError(f"There is no saved game at {path}. Games are saved in {saves_folder()}.")
        if path.stat().st_size > SAVE_BYTES:
            raise SaveError(f"{path} is over the limit of {SAVE_BYTES // 10**6} MB for a saved game.")
        return loads(read_whole(path), str(path))
    except OSError as error:
        raise SaveError(f"Cannot read {path}: {error.strerror}.") from None


def write(path: Path | str, record: Record) -> None:
    """Returns once the record is on the disk. If that fails, the file is as it was."""
    _write_whole(Path(path), b"".join(parts_of(record)))


def _write_whole(path: Path, text: bytes, draft: Path | None = None) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Only the owner may read it: it holds every secret of the game, and the invitations.
        with drafts.replacing(path, private=True, draft=draft) as file:
            file.write(text)
    except OSError as error:
        raise _unwritable(path, error) from None
    drop_pending(path)


class SaveFile:
    """One table's claim on a path. The system drops the claim if the process dies."""

    def __init__(self, path: Path) -> None:
        from filelock import FileLock  # slow to import, and only a table needs it

        self.path = path
        self._lock = FileLock(_beside(path, "lock"), thread_local=False)
        self._appender: Appender | None = None
        # What the file begins with.
        self._head = b""
        self._steps: tuple[Step, ...] = ()

    def claim(self) -> None:
        if self._lock.is_locked:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
        except TimeoutError:
            raise SaveError(f"{self.path} is open at another table. Close that one first.") from None
        except OSError as error:
            raise _unwritable(self.path, error) from None

    def write(self, record: Record) -> None:
        """A long game's file is added to, so that a late move costs what an early one does."""
        self.claim()
        if not self._append(record):
            head, steps, ending = parts_of(record)
            _write_whole(self.path, head + steps + ending, _beside(self.path, "part"))
            is_long = len(steps) > _BYTES_WORTH_KEEPING
            self._head, self._appender = head, Appender(self.path, head + steps, ending) if is_long else None
        self._steps = record.steps

    def _append(self, record: Record) -> bool:
        kept = len(self._steps)
        if not self._appender or not self._appender.is_in_step or record.steps[:kept] != self._steps:
            return False
        head, steps, ending = parts_of(record, kept)
        if head != self._head:
            return False
        try:
            self._appender.append(steps, ending)
        except OSError as error:
            raise _unwritable(self.path, error) from None
        return True

    def release(self) -> None:
        if self._lock.is_locked:
            # Removing it while it is still held leaves no moment when two tables could both lock it.
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
            self._lock.release()


def delete_save(path: Path) -> None:
    file = SaveFile(path)
    file.claim()
    try:
        drafts.patiently(lambda: path.unlink(missing_ok=True))
        drop_pending(path)
    except OSError as error:
        raise SaveError(f"Cannot delete {path}: {error.strerror}.") from None
    finally:
        file.release()


def list_saves() -> list[SaveSummary]:
    """The user's saved games, newest first. One that cannot be read is listed with its problem."""
    found = []
    with suppress(OSError):
        for path in saves_folder().glob("*.json"):
            with suppress(OSError):  # deleted meanwhile
                found.append(_summary(path))
    return sorted(found, key=lambda summary: (summary.modified, summary.path), reverse=True)


def _summary(path: Path) -> SaveSummary:
    modified = datetime.fromtimestamp(path.stat().st_mtime)
    try:
        record = read(path)
    except SaveError as error:
        return SaveSummary(path, printable(path.stem), modified, problem=str(error))
    return SaveSummary(
        path,
        printable(record.title),
        modified,
        [printable(title) for title in record.house_rules],
        [Seat(printable(player.name), printable(player.kind)) for player in record.seats],
        len(record.steps),
        record.finished,
        any(player.kind == "guest" for player in record.seats),
    )


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(f".{path.name}.{suffix}")


def _unwritable(path: Path, error: OSError) -> SaveError:
    if drafts.is_held_open(error, path):
        return SaveError(f"Cannot save the game: another program has {path} open. Close it, and try again.")
    return SaveError(
        f"Cannot save the game in {path.parent}: {error.strerror or error}. "
        "Make room there, or allow writing, and try again."
    )
