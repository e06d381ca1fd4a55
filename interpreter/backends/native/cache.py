"""Compiles WebAssembly to machine code, and keeps that on disk by its content. Trouble costs only time."""

from __future__ import annotations

import hashlib
import platform
import secrets
import threading
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from pathlib import Path

import wasmtime

from rulesdsl.folders import user_cache

_MOST_KEPT = 300
_DIGEST_BYTES = 32


@cache
def engine(counts: bool) -> wasmtime.Engine:
    """Code that `counts` its instructions is slower."""
    config = wasmtime.Config()
    config.consume_fuel = counts
    # A pool of threads would not survive a fork.
    config.parallel_compilation = False
    config.memory_may_move = False
    # Loads at constant offsets below this need no test of their bounds.
    config.memory_guard_size = 1 << 26
    config.macos_use_mach_ports = False
    return wasmtime.Engine(config)


def compiled(source: bytes, counts: bool = False) -> wasmtime.Module:
    """`source` is binary or text. Raises `WasmtimeError`."""
    key = hashlib.sha256(platform.machine().encode() + b"counts" * counts + source).digest()
    path = user_cache() / "native" / f"{key.hex()[:32]}.bin"
    # wasmtime refuses code made by another version or for another processor, but trusts the other bytes.
    with suppress(OSError, wasmtime.WasmtimeError):
        stored = path.read_bytes() if path.is_file() else b""
        if stored[:_DIGEST_BYTES] == _seal(key, stored[_DIGEST_BYTES:]):
            return wasmtime.Module.deserialize(engine(counts), stored[_DIGEST_BYTES:])
    module = _interruptibly(source, engine(counts))
    with suppress(OSError):
        code = bytes(module.serialize())
        _write(path, _seal(key, code) + code)
    return module


def _seal(key: bytes, code: bytes) -> bytes:
    return hashlib.sha256(key + code).digest()


def _interruptibly(source: bytes, compiler: wasmtime.Engine) -> wasmtime.Module:
    """A very large game takes seconds, and Python could not act on Ctrl-C in the thread that compiles."""
    outcome = Future[wasmtime.Module]()

    def compile() -> None:
        try:
            outcome.set_result(wasmtime.Module(compiler, source))
        except Exception as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=compile, name="compiling", daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.1)
    return outcome.result()


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_suffix(f".{secrets.token_hex(4)}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    for oldest in sorted(path.parent.iterdir(), key=lambda each: each.stat().st_mtime)[:-_MOST_KEPT]:
        oldest.unlink()
