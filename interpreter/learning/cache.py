"""Policies and verdicts on disk, each under a hash of all that decides it. Trouble costs only time."""

from __future__ import annotations

import hashlib
import secrets
import zlib
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from rulesdsl.folders import user_cache

_MOST_BYTES_KEPT = 300 << 20
_MOST_BYTES_IN_A_FILE = 16 << 20
_SEAL_BYTES = 32


def _path(key: bytes) -> Path:
    return user_cache() / "trained" / f"{key.hex()[:32]}.bin"


def _seal(key: bytes, content: bytes) -> bytes:
    return hashlib.sha256(key + content).digest()


def read(key: bytes) -> bytes | None:
    path = _path(key)
    with suppress(OSError, zlib.error):
        if not path.is_file():
            return None
        with path.open("rb") as file:
            seal, content = file.read(_SEAL_BYTES), file.read(_MOST_BYTES_IN_A_FILE)
        if seal == _seal(key, content):
            with suppress(OSError):
                path.touch()
            return zlib.decompress(content)
    return None


def write(key: bytes, data: bytes) -> None:
    """Those that have gone longest unused make room."""
    path, content = _path(key), zlib.compress(data, 1)
    draft = path.with_suffix(f".{secrets.token_hex(4)}")
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            draft.write_bytes(_seal(key, content) + content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        files = sorted(path.parent.iterdir(), key=lambda each: -each.stat().st_mtime)
        for file, total in zip(files, accumulate(each.stat().st_size for each in files), strict=True):
            if total > _MOST_BYTES_KEPT:
                file.unlink()
