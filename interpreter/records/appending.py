"""Gives a long file a new ending in place, as safely as writing it whole.

The ending goes first to a file beside it, with a checksum of all that the file is to become. A reader who
finds that file, after a crash or in the middle of a change, takes the ending from there.
"""

from __future__ import annotations

import os
import struct
import zlib
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from rulesdsl import drafts

_HEADER = struct.Struct("<QI")  # where the ending starts, and the checksum
_READS = 5


class Appender:
    """Keeps a file as a body that only grows, and an ending. The caller must be its only writer."""

    def __init__(self, path: Path, body: bytes, ending: bytes) -> None:
        """The file has just been written, as these two."""
        self._path, self._ending = path, ending
        self._body_bytes, self._checksum = len(body), zlib.crc32(body)
        self._stamp = _stamp(path)

    @property
    def is_in_step(self) -> bool:
        """False if the file has been changed, moved or deleted by anyone else."""
        return self._stamp is not None and self._stamp == _stamp(self._path)

    def append(self, more: bytes, ending: bytes) -> None:
        """Returns once the change is on the disk. After an `OSError`, the file is as it was."""
        checksum = zlib.crc32(more, self._checksum)
        self._stamp = None
        with drafts.patiently(lambda: self._path.open("r+b", buffering=0)) as file:
            try:
                with open(_pending_path(self._path), "wb", opener=drafts.owner_only) as pending:
                    pending.write(
                        _HEADER.pack(self._body_bytes, zlib.crc32(ending, checksum)) + more + ending
                    )
                    pending.flush()
                    drafts.sync(pending.fileno())
                drafts.sync_folder(self._path.parent)
            except OSError:
                drop_pending(self._path)
                raise
            try:
                self._end_with(file, more + ending)
                drafts.sync(file.fileno())
            except OSError:
                # The old ending fits where it was. If even this fails, readers have the pending one.
                self._end_with(file, self._ending)
                drop_pending(self._path)
                raise
        drop_pending(self._path)
        self._body_bytes += len(more)
        self._checksum, self._ending, self._stamp = checksum, ending, _stamp(self._path)

    def _end_with(self, file: BinaryIO, text: bytes) -> None:
        file.seek(self._body_bytes)
        while text:
            text = text[file.write(text) :]
        file.truncate()


def read_whole(path: Path) -> bytes:
    for _ in range(_READS):
        stamp, text = _stamp(path), path.read_bytes()
        with suppress(OSError, struct.error):
            pending = _pending_path(path).read_bytes() if _pending_path(path).is_file() else b""
            start, checksum = _HEADER.unpack_from(pending)
            if zlib.crc32(mended := text[:start] + pending[_HEADER.size :]) == checksum:
                return mended
        if stamp == _stamp(path):
            break
    return text


def _pending_path(path: Path) -> Path:
    path = Path(os.path.realpath(path))
    return path.with_name(f".{path.name}.end")


def drop_pending(path: Path) -> None:
    with suppress(OSError):
        drafts.patiently(_pending_path(path).unlink)


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
