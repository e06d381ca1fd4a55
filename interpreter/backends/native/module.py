"""A game's WebAssembly module: its blocks, routines and listers, and the data that they read."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from interpreter.backends.native.abi import ABI
from interpreter.backends.native.boards import spots_of
from interpreter.backends.native.codec import Codec
from interpreter.backends.native.emitter import Emitter, Form
from interpreter.backends.native.forms import FORMS
from interpreter.backends.native.listing import ListerWriter, columns_of, stride_of
from interpreter.backends.native.steps import StepWriter, list_moves, tidily
from interpreter.backends.native.supposing import undone
from interpreter.backends.native.wat import at_most, load, pay, store
from interpreter.backends.reference.backend import ReferenceBackend
from interpreter.backends.reference.position import ReferencePosition
from interpreter.ir.layout import FIRST_REAL_SLOT
from interpreter.ir.program import Reading
from rulesdsl import builtins, limits
from rulesdsl.builtins import Builtin
from rulesdsl.model.expressions import Function, Variable
from rulesdsl.model.steps import Procedure
from rulesdsl.model.types import NUMBER

# The runtime knows their numbers.
READINGS: tuple[Reading, ...] = ("figures", "progress", "teams", "shown")
_NUMBER = Variable("", NUMBER)


class Module:
    """`text` is the code, and `data` what must be put in memory, by address. Raises `Declined`."""

    def __init__(self, reference: ReferenceBackend) -> None:
        self.program = program = reference.program
        self.codec = Codec(program.layout)
        self.forms: Mapping[Builtin, Form] = FORMS
        self.inlined = 0
        self._imports: dict[str, str] = {}
        self._routines: dict[Function | Procedure, str] = {}
        self._unwritten: list[Function | Procedure] = []
        self._functions: list[str] = []

        listers = ListerWriter(program, reference.maker)
        names = {menu: f"$menu{number}" for number, menu in enumerate(program.menus)}
        for menu, name in names.items():
            self._define(name, [menu.prompt.me], partial(listers.code, menu=menu))
        menus = [names[site.menu] for site in program.sites]
        self._define("$list_moves", [_NUMBER], lambda out: list_moves(out, menus))
        self._define("$run", [_NUMBER], lambda out: StepWriter(out, program).blocks(menus))
        self._define("$read", [_NUMBER], self._read)
        while self._unwritten:
            routine = self._unwritten.pop()
            self._define(self._routines[routine], routine.parameters, partial(self._body, routine=routine))
        self.fuel, self._unpaid = builtins.FUEL_FOR_A_MOVE - listers.reserve, program.unpaid + listers.reserve
        self.data = self._data(ReferencePosition(reference))
        self.text = "\n".join(
            [
                f'(module (import "env" "memory" (memory {ABI.CONSTANTS >> 16}))',
                f'(import "env" "__indirect_function_table" (table {ABI.READ + 1} funcref))',
                *self._imports.values(),
                *self._functions,
                f"(elem (i32.const {ABI.RUN}) $run $list_moves $read))",
            ]
        )

    def imported(self, name: str, arguments: int, has_result: bool) -> str:
        signature = "(param i64) " * arguments + "(result i64)" * has_result
        self._imports[name] = f'(import "runtime" "{name}" (func $runtime.{name} {signature}))'
        return f"$runtime.{name}"

    def routine(self, routine: Function | Procedure) -> str:
        if routine not in self._routines:
            self._routines[routine] = f"$routine{len(self._routines)}"
            self._unwritten.append(routine)
        return self._routines[routine]

    def _define(self, name: str, parameters: Sequence[Variable], write: Callable[[Emitter], str]) -> None:
        out = Emitter(self, parameters)
        self._functions.append(out.function(name, write(out)))

    def _read(self, out: Emitter) -> str:
        cases = [out.whole(self.program.readings[name]) for name in READINGS]
        cases += [out.whole(each.worth) for each in self.program.likings]
        return out.switch("local.get $given0", cases, "(result i64)")

    def _body(self, out: Emitter, routine: Function | Procedure) -> str:
        if isinstance(routine, Procedure):
            code = StepWriter(out, self.program).procedure(routine)
        else:
            code = tidily(out, lambda: self._value(out, routine), not routine.body.type.depth)
            code = f"{pay(routine.price)} {code}"
        if not routine.is_recursive:
            return code
        deeper, shallower = (store(ABI.DEPTH, f"{load(ABI.DEPTH)} i64.const {by} i64.add") for by in (1, -1))
        return f"{deeper} {at_most(load(ABI.DEPTH), limits.RECURSION_DEPTH)} {code} {shallower}"

    def _value(self, out: Emitter, function: Function) -> str:
        if not function.supposes:
            return out.whole(function.body)
        return undone(
            out,
            lambda: f"{StepWriter(out, self.program).supposed(function.supposes)} {out.whole(function.body)}",
        )

    def _data(self, before_play: ReferencePosition) -> dict[int, bytes]:
        program, layout, codec = self.program, self.program.layout, self.codec
        start = array("q", codec.packed(before_play))
        depths = [(codec.slots + 8 * number, slot.type.depth) for number, slot in enumerate(layout.slots)]
        game = [  # as `struct Game` has them
            *(layout.players, len(layout.places), len(program.actions), stride_of(program)),
            *(self.fuel, limits.MOVES_AT_A_PROMPT, self._unpaid + len(start)),
            *(codec.face_up, codec.slots, codec.slots + 8 * program.result, codec.lists),
            start,
            [part for pair in depths[FIRST_REAL_SLOT:] if pair[1] for part in pair],
            [part for sides in layout.sides for part in (sides[0], len(sides))],
            spots_of(layout),
            program.entries,
            [site.collector or 0 for site in program.sites],
            [columns_of(action) for action in program.actions],
            layout.lookalikes,
        ]
        described = array("q", map(codec.constants.word, game))
        return {ABI.GAME: described.tobytes(), ABI.CONSTANTS: codec.constants.words.tobytes()}
