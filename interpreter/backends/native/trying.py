"""The random games of `check`, as machine code that counts its own instructions."""

from __future__ import annotations

from array import array

import wasmtime

from interpreter.backends.native.abi import ABI
from interpreter.backends.native.cache import compiled
from interpreter.backends.native.codec import Declined
from interpreter.backends.native.machine import Machine
from interpreter.backends.native.module import Module
from interpreter.backends.reference.backend import ReferenceBackend
from interpreter.backends.reference.position import ReferencePosition
from interpreter.backends.runs import Coverage

# In units of work, each of which is about a nanosecond.
_INSTRUCTIONS_IN_A_UNIT = 10
_COMPILING_A_CHARACTER = 1_200


class NativeTrial:
    """It stands in the game of `seed`, after `made` moves, or at -1 before that game has started."""

    def __init__(self, reference: ReferenceBackend) -> None:
        """Raises `Declined` if this machine cannot compile or run the game."""
        self._reference, self._module = reference, Module(reference)
        try:
            code = compiled(self._module.text.encode(), counts=True)
            self._machine = Machine(code, self._module.data, counts=True)
        except wasmtime.WasmtimeError as error:
            raise Declined(str(error)) from None
        self.compiling = _COMPILING_A_CHARACTER * len(self._module.text)
        self.seed, self.made = 0, -1

    @property
    def work(self) -> int:
        return self._machine.instructions // _INSTRUCTIONS_IN_A_UNIT

    def play(self, seeds: range, move_limit: int, most_work: int, coverage: Coverage) -> bool:
        """Plays these games, until one is cut off or declined. Says whether one was declined."""
        machine, program, deadline = self._machine, self._reference.program, self.work + most_work
        trial, is_declined = machine.arguments, False
        trial[:7] = array("q", [seeds.start, seeds.stop, move_limit, -1, 0, 0, 0])
        try:
            while True:
                machine.check(machine.try_games())
                if trial[0] == seeds.stop or trial[3] >= move_limit or self.work >= deadline:
                    break
        except Declined:
            is_declined = True
        self.seed, _, _, self.made, moves, longest, widest = trial[:7]
        marks, actions = machine.bytes[ABI.ROWS :], len(program.actions)
        coverage.note_games(self.seed - seeds.start, moves, longest)
        coverage.widest = max(coverage.widest, widest)
        coverage.actions.update(action for action in range(actions) if marks[action])
        coverage.sites.update(site for site in range(len(program.sites)) if marks[actions + site])
        return is_declined

    def position(self) -> ReferencePosition:
        """That of a game that was cut off, without its moves."""
        codec, machine, position = self._module.codec, self._machine, ReferencePosition(self._reference)
        codec.unpack(machine.bytes[codec.start : machine.words[ABI.END // 8]].tobytes(), position)
        return position
