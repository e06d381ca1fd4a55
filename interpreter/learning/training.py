"""Runs `runtime/training.c`, in a machine of its own."""

from __future__ import annotations

import hashlib
import struct
from array import array
from collections.abc import Callable
from typing import TYPE_CHECKING

from interpreter.backends.native.abi import RUNTIME
from interpreter.backends.native.codec import Declined
from interpreter.knowledge.compiled import CompiledGame
from interpreter.learning.policy import MOST_ROWS_BYTES, Policy, laid_out_sights, native_backend

if TYPE_CHECKING:
    from interpreter.backends.native.machine import Machine

Progress = Callable[[float], object]
Stop = Callable[[], bool]

_INSTRUCTIONS_IN_A_SECOND = 12_500_000_000
_INSTRUCTIONS_IN_A_DECLINE = 2_000_000
# In the runtime's rough nanoseconds. The first is for each second of effort.
_WORK_IN_A_CALL, _MOST_WORK_IN_A_CALL = 5_000_000, 20_000_000
_TRAINER_BYTES = MOST_ROWS_BYTES + (1 << 20)


class Stopped(Exception):
    """Nobody wants this training any more."""


def fingerprint_of(game: CompiledGame) -> bytes:
    """Of all that decides how a game trains, but for the seed and the effort. Raises `Declined`."""
    module = native_backend(game).module
    parts = [(RUNTIME / "runtime.wasm").read_bytes(), module.text.encode(), *module.data.values()]
    parts += [laid_out_sights(game, 0)[1], b"%d" % _INSTRUCTIONS_IN_A_SECOND]
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).digest()


def train(
    game: CompiledGame, seed: int, effort: float, progress: Progress | None = None, stop: Stop | None = None
) -> Policy:
    """Raises `Stopped`, and `Declined` if the game does not run as machine code."""
    machine = _counting_machine(game)
    policy = Policy().address_in(game, machine)
    trainer, work_on = machine.reserve(_TRAINER_BYTES), machine.entry("train")
    luck = hashlib.shake_128(b"training %x" % seed).digest(8)
    machine.write(trainer, struct.pack("<q8s", policy, luck))
    budget, declines, was_declined = effort * _INSTRUCTIONS_IN_A_SECOND, 0, False
    while (done := (machine.instructions + declines * _INSTRUCTIONS_IN_A_DECLINE) / budget) < 1:
        if stop and stop():
            raise Stopped
        if progress:
            progress(done)
        work = min(_MOST_WORK_IN_A_CALL, 1 + int(effort * _WORK_IN_A_CALL))
        machine.arguments[:4] = array("q", [trainer, was_declined, work, int(done * 1e6)])
        try:
            machine.check(work_on())
            was_declined = False
        except Declined:
            was_declined, declines = True, declines + 1
    return Policy.read_from(machine, policy)


def _counting_machine(game: CompiledGame) -> Machine:
    """Instructions are the one measure that both repeats and keeps in step with time, whatever the rules."""
    module = native_backend(game).module
    # Only now is it known that wasmtime can be imported.
    from wasmtime import WasmtimeError

    from interpreter.backends.native.cache import compiled
    from interpreter.backends.native.machine import Machine

    try:
        return Machine(compiled(module.text.encode(), counts=True), module.data, counts=True)
    except WasmtimeError:
        raise Declined from None
