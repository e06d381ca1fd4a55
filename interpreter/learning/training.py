"""Runs `runtime/training.c`, in a machine of its own."""

from __future__ import annotations

import hashlib
import struct
from collections.abc import Callable
from typing import NamedTuple

from interpreter.backends.native.abi import RUNTIME
from interpreter.backends.native.codec import Declined
from interpreter.knowledge.compiled import CompiledGame
from interpreter.learning.policy import MOST_ROWS_BYTES, Policy, laid_out_sights, native_backend

Progress = Callable[[float], object]
Stop = Callable[[], bool]

_WORK_IN_A_SECOND = 10**9
_TRAINER_BYTES = MOST_ROWS_BYTES + (1 << 20)


class Stopped(Exception):
    """Nobody wants this training any more."""


class Settings(NamedTuple):
    """The same for every game, in the order that `struct Trainer` has them."""

    rate: float = 0.03
    first_entropy: float = 0.15
    last_entropy: float = 0.03
    floor: float = 0.05
    lambda_: float = 0.8
    critic: float = 1.0
    margin: float = 0.5
    strangers: float = 0.25
    move_cost: float = 0.001
    batch: float = 256
    damping: float = 0.05
    sharp: float = 3


SETTINGS = Settings()


def fingerprint_of(game: CompiledGame) -> bytes:
    """Of all that decides how a game trains, but for the seed and the effort. Raises `Declined`."""
    module = native_backend(game).module
    parts = [(RUNTIME / "runtime.wasm").read_bytes(), module.text.encode(), *module.data.values()]
    parts += [laid_out_sights(game, 0)[1], repr(SETTINGS).encode()]
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).digest()


def train(
    game: CompiledGame, seed: int, effort: float, progress: Progress | None = None, stop: Stop | None = None
) -> Policy:
    """Raises `Stopped`, and `Declined` if the game does not run as machine code."""
    backend = native_backend(game)
    from interpreter.backends.native.machine import Machine

    machine = Machine(backend.code, backend.module.data)
    policy = Policy().address_in(game, machine)
    trainer, work_on = machine.reserve(_TRAINER_BYTES), machine.entry("train")
    budget, luck = (
        max(1, round(effort * _WORK_IN_A_SECOND)),
        hashlib.shake_128(b"training %x" % seed).digest(8),
    )
    machine.write(trainer, struct.pack(f"<3q8s{len(SETTINGS)}f", policy, 0, budget, luck, *SETTINGS))
    was_declined = False
    while (work := machine.words[trainer // 8 + 1]) < budget:
        if stop and stop():
            raise Stopped
        if progress:
            progress(work / budget)
        machine.arguments[0], machine.arguments[1] = trainer, was_declined
        try:
            machine.check(work_on())
            was_declined = False
        except Declined:
            was_declined = True
    return Policy.read_from(machine, policy)
