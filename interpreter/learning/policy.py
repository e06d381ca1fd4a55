"""A trained network, as plain data, and its place in a machine's memory."""

from __future__ import annotations

import hashlib
import struct
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from interpreter.backends.interface import Position
from interpreter.backends.native.codec import Declined, Heap
from interpreter.knowledge.compiled import CompiledGame
from interpreter.learning.sight import sights_of

if TYPE_CHECKING:
    from interpreter.backends.native.backend import NativeBackend
    from interpreter.backends.native.machine import Machine

# As `runtime/network.h` has them.
_HEAD = struct.Struct("<5I")  # two addresses, and the numbers of rows, games and moves
_HEAD_BYTES, _ROW_BYTES, _DESK_BYTES = 64 + (2 << 18), 256, 48 << 20
MOST_ROWS_BYTES = _ROW_BYTES << 15
_MOST_SIGHT_BYTES = 64 << 20
_MOST_IN_A_MACHINE = 12

_sights: WeakKeyDictionary[CompiledGame, list[object]] = WeakKeyDictionary()


def native_backend(game: CompiledGame) -> NativeBackend:
    """Raises `Declined` if the game does not run as machine code."""
    if game.backend is game.reference:
        raise Declined
    return game.backend  # type: ignore[return-value]


def laid_out_sights(game: CompiledGame, address: int) -> tuple[int, bytes]:
    """Where the `struct Sights` is, among bytes that go at `address`. Raises `Declined`."""
    if game not in _sights:
        _sights[game] = sights_of(game)
    heap = Heap(address, address + _MOST_SIGHT_BYTES, {})
    return heap.word(_sights[game]) & 0xFFFFFFFF, heap.words.tobytes()


class _Quarters:
    """The part of a machine's memory in which policies live. Raises `Declined`."""

    def __init__(self, game: CompiledGame, machine: Machine) -> None:
        address = machine.reserve(len(laid_out_sights(game, 0)[1]))
        sights, content = laid_out_sights(game, address)
        machine.write(address, content)
        self._addresses = struct.pack("<2I", sights, machine.reserve(_DESK_BYTES))
        self._held: dict[str, int] = {}  # by digest, the latest last
        self.entries = {
            name: machine.entry(name) for name in ("chances_of_moves", "values_of_seats", "move_of_policy")
        }

    def address_of(self, policy: Policy, machine: Machine) -> int:
        if not (address := self._held.pop(policy.digest, 0)):
            if len(self._held) < _MOST_IN_A_MACHINE:
                address = machine.reserve(_HEAD_BYTES + MOST_ROWS_BYTES)
            else:
                address = self._held.pop(next(iter(self._held)))
            machine.write(address, policy.data)
            machine.write(address, self._addresses)
        self._held[policy.digest] = address
        return address


_quarters: WeakKeyDictionary[Machine, _Quarters] = WeakKeyDictionary()


def _quarters_in(game: CompiledGame, machine: Machine) -> _Quarters:
    if machine not in _quarters:
        _quarters[machine] = _Quarters(game, machine)
    return _quarters[machine]


@dataclass(frozen=True)
class Policy:
    """It suits only the game that it learned. Where native code declines, all moves are alike to it."""

    data: bytes = field(default=bytes(_HEAD_BYTES + 65 * _ROW_BYTES), repr=False)  # a `struct Policy`

    @classmethod
    def read_from(cls, machine: Machine, address: int) -> Policy:
        rows = _HEAD.unpack_from(machine.bytes, address)[2]
        return cls(
            bytes(8) + machine.bytes[address + 8 : address + _HEAD_BYTES + rows * _ROW_BYTES].tobytes()
        )

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @property
    def games(self) -> int:
        """How many it has learned from."""
        return int(_HEAD.unpack_from(self.data)[3])

    @property
    def moves(self) -> int:
        """In those games."""
        return int(_HEAD.unpack_from(self.data)[4])

    def address_in(self, game: CompiledGame, machine: Machine | None = None) -> int:
        """That of its `struct Policy`, by default in this thread's machine. Raises `Declined`."""
        machine = machine or native_backend(game).sessions.session
        return _quarters_in(game, machine).address_of(self, machine)

    def _ask(self, game: CompiledGame, position: Position, entry: str, seed: int = 0) -> tuple[Machine, int]:
        address = self.address_in(game)
        session = position.loaded()  # type: ignore[attr-defined]
        session.arguments[0], session.arguments[1] = address, (seed + (1 << 63)) % (1 << 64) - (1 << 63)
        session.check(_quarters[session].entries[entry]())
        return session, session.arguments[0]

    def _floats(self, game: CompiledGame, position: Position, entry: str, count: int) -> list[float]:
        machine, address = self._ask(game, position, entry)
        return list(struct.unpack_from(f"<{count}f", machine.bytes, address))

    def chances(self, game: CompiledGame, position: Position) -> list[float]:
        """Of each legal move, from only what the asked seat sees."""
        count = len(position.legal)
        try:
            return self._floats(game, position, "chances_of_moves", count) if count else []
        except Declined:
            return [1 / count] * count

    def values(self, game: CompiledGame, position: Position) -> list[float]:
        """How far each seat can expect to end ahead: about 1 for a win. They take in the score so far."""
        try:
            return self._floats(game, position, "values_of_seats", game.players)
        except Declined:
            return [0.0] * game.players

    def choose(self, game: CompiledGame, position: Position, seed: int) -> int:
        """The index of the move that `choose_by_policy` makes for that seed."""
        try:
            return self._ask(game, position, "move_of_policy", seed)[1]
        except Declined:
            return Random(seed).randrange(len(position.legal))
