"""Writing a file whole or not at all: to a draft beside it, which then takes its place."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

# A file that is mounted by itself, or is in a read-only folder, can only be copied over.
_FIXED_IN_PLACE = (errno.EBUSY, errno.EXDEV, errno.EACCES, errno.EPERM)
# Windows refuses to change a file that another program has open, if only to scan it or back it up.
OPEN_FILES_ARE_LOCKED = os.name == "nt"
_PAUSES_IN_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3, 0.5)

_Result = TypeVar("_Result")


@contextmanager
def replacing(path: Path, private: bool = False, draft: Path | None = None) -> Iterator[BinaryIO]:
    """On leaving, the new file is on the disk. After any exception, the old one is as it was.

    A link is followed, and permissions are kept unless the file is `private` to its owner. A writer that is
    sure to be alone may name the `draft`, so that it clears away one left by a crash.
    """
    path = Path(os.path.realpath(path))
    draft = draft or _draft_for(path)
    try:
        draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=owner_only if private else None) as file:
            if not private:
                with suppress(OSError):
                    shutil.copymode(path, draft)
            yield file
            file.flush()
            sync(file.fileno())
        try:
            patiently(lambda: draft.replace(path))
        except OSError as error:
            if private or error.errno not in _FIXED_IN_PLACE:
                raise
            shutil.copyfile(draft, path)
            draft.unlink()
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    sync_folder(path.parent)


def try_beside(path: Path) -> None:
    """Raises the `OSError` that `replacing` would meet in that file's folder today, and leaves nothing."""
    draft = _draft_for(Path(os.path.realpath(path)))
    try:
        draft.write_bytes(b"\n")
    finally:
        with suppress(OSError):
            draft.unlink()


def create(path: Path, text: str) -> None:
    """Raises `FileExistsError` rather than replace a file, and leaves no part of one if it fails."""
    file = path.open("x", encoding="utf-8")
    try:
        with file:
            file.write(text)
    except BaseException:
        with suppress(OSError):
            path.unlink()
        raise


def owner_only(name: str, flags: int) -> int:
    """An opener for `open`."""
    return os.open(name, flags, 0o600)


def patiently(change: Callable[[], _Result]) -> _Result:
    """Tries again for a moment, where a refusal may only mean that another program is reading the file."""
    for pause in _PAUSES_IN_SECONDS if OPEN_FILES_ARE_LOCKED else ():
        with suppress(PermissionError):
            return change()
        time.sleep(pause)
    return change()


def is_held_open(error: OSError, path: Path) -> bool:
    """Whether that is the likely reason for an error in changing the file."""
    return OPEN_FILES_ARE_LOCKED and isinstance(error, PermissionError) and os.access(path, os.W_OK)


def sync(descriptor: int) -> None:
    """Returns once what was written would outlast a power cut."""
    if sys.platform == "darwin":
        import fcntl

        # There `fsync` stops at the drive's cache. Some file systems, such as shared ones, can do no better.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Makes a new name outlast a power cut, on the systems that can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def _draft_for(path: Path) -> Path:
    is_fixed = path.exists() and not os.access(path.parent, os.W_OK)
    return Path(tempfile.gettempdir() if is_fixed else path.parent, f".rulesdsl-{secrets.token_hex(4)}.part")
