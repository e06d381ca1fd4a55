"""Writes steps as WebAssembly text."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import assert_never

from interpreter.backends.native.abi import ABI
from interpreter.backends.native.emitter import Emitter
from interpreter.backends.native.supposing import note_word, supposed_command
from interpreter.backends.native.wat import ADDRESS, DECLINE_IF, TIMES_EIGHT, load, pay, store
from interpreter.ir.facts import Facts, is_total, slot_number
from interpreter.ir.layout import FIRST_REAL_SLOT
from interpreter.ir.program import Program
from rulesdsl import builtins
from rulesdsl.model.expressions import Const, Expr, apply, is_apply
from rulesdsl.model.steps import (
    Announce,
    Ask,
    Bind,
    Branch,
    Command,
    End,
    ForEach,
    Jump,
    Pause,
    Pick,
    Procedure,
    Recall,
    Run,
    Say,
    Spend,
    Step,
    Steps,
    Stop,
    Store,
    While,
    walk,
)
from rulesdsl.model.types import NUMBER

_MOST_STEPS_INLINED, _DEEPEST_INLINED, _INLINED_IN_ALL = 25, 3, 2_000


def list_moves(out: Emitter, menus: list[str]) -> str:
    """`menus` has a function for each site."""
    start = store(ABI.ARENA_TOP, f"i64.const {ABI.ARENA}"), store(ABI.LEGAL_COUNT, "i64.const 0")
    calls = [f"{load(ABI.ASKED)} call {menu} drop" for menu in menus]
    listed = "".join(calls[:1]) if len(set(calls)) < 2 else out.switch(load(ABI.SITE), calls)
    return f"{' '.join(start)} {load(ABI.ASKED)} {ADDRESS} if {listed} end i64.const 0"


def tidily(out: Emitter, write: Callable[[], str], keeps_no_list: bool) -> str:
    """Gives back what the code took of the arena, if nothing can be using it."""
    (keep, top), before = out.kept(load(ABI.ARENA_TOP)), out.allocations
    code = write()
    return (
        f"{keep} {code} {store(ABI.ARENA_TOP, top)}" if keeps_no_list and out.allocations > before else code
    )


class StepWriter:
    def __init__(self, out: Emitter, program: Program) -> None:
        self._out, self._program = out, program
        self._stops: list[str] = []
        # While supposed steps are being written, the label that leaves them all.
        self._leave = ""
        # The blocks that lie ahead, and so can be reached by a plain branch.
        self._ahead: set[int] = set()

    def blocks(self, menus: list[str]) -> str:
        """Runs from the block in `$given0` to the next pause, and lists the moves there."""
        out, order = self._out, self._in_order()
        self._ahead, code = set(order), []
        for number in order:
            self._ahead.remove(number)
            code.append(f"end ;; block {number}\n{self._steps(self._program.blocks[number])}")
        openings = " ".join(f"block $b{number}" for number in reversed(order))
        table = " ".join(f"$b{number}" for number in range(len(order)))
        keep_lists = out.runtime("keep_lists", has_result=False)
        return "\n".join(
            [
                f"block $paused loop $dispatch {openings} local.get $given0 {ADDRESS} br_table {table}",
                *code,
                f"end end {load(ABI.HAS_NEW_LIST)} {ADDRESS} if {keep_lists} end",
                list_moves(out, menus),
            ]
        )

    def _in_order(self) -> list[int]:
        """Reverse postorder, so that most jumps go forwards."""
        program, facts, done, seen = self._program, Facts(self._program.layout), list[int](), set[int]()

        def successors(number: int) -> Iterator[int]:
            for step in walk(program.blocks[number]):
                if isinstance(step, Jump):
                    yield from facts.values(step.args[0]) or ()
                elif isinstance(step, End):
                    yield program.finish

        stack: list[tuple[int | None, Iterator[int]]] = [
            (None, iter([*program.entries, *range(len(program.blocks))]))
        ]
        while stack:
            following = next((each for each in stack[-1][1] if each not in seen), None)
            if following is not None:
                seen.add(following)
                stack.append((following, successors(following)))
            elif (number := stack.pop()[0]) is not None:
                done.append(number)
        return done[::-1]

    def procedure(self, procedure: Procedure) -> str:
        """Gives 1 if it left all the supposed steps, and otherwise 0."""
        if not procedure.is_supposed:
            return f"{self._stoppable(procedure.steps)} i64.const 0"
        self._leave = self._out.label()
        return f"{self._out.reaches(self._leave, self._stoppable(procedure.steps))} i64.extend_i32_u"

    def supposed(self, steps: Steps) -> str:
        self._leave = self._out.label()
        return f"block {self._leave} {self._steps(steps)} end"

    def _stoppable(self, steps: Steps) -> str:
        self._stops.append(self._out.label())
        code = self._steps(steps)
        return f"block {self._stops.pop()} {code} end"

    def _steps(self, steps: Steps) -> str:
        with self._out.scope():
            return "\n".join(map(self._paid, steps))

    def _paid(self, step: Step) -> str:
        prepared = [self._out.prepared(argument) for argument in step.args]
        payments, args = " ".join(each for each, _ in prepared), [each for _, each in prepared]
        if isinstance(step, While):
            again = self._out.label()
            return f"loop {again} {payments} {self._out.when(args[0], f'{self._round(step)} br {again}')} end"
        return f"{payments} {self._step(step, args)}"

    def _step(self, step: Step, args: list[Expr]) -> str:
        out = self._out
        if isinstance(step, Pick) or (isinstance(step, Bind) and step.is_new):
            code = out.value(args[0])
            out.names[step.variable] = out.fresh()
            code = out.runtime("pick", code, allocates=False) if isinstance(step, Pick) else code
            return f"{code} local.set {out.names[step.variable]}"
        with out.scope():
            match step:
                case Bind():
                    return f"{out.value(args[0])} local.set {out.names[step.variable]}"
                case Command() if self._leave:
                    return supposed_command(out, step, args)
                case Command():
                    return out.value(apply(step.builtin, step.span, *args))
                case Store():
                    return self._store(*args)
                case Say() | Announce():
                    return " ".join(f"{out.value(each)} drop" for each in args if not is_total(each))
                case Branch():
                    done, then, otherwise = out.label(), *map(self._steps, step.blocks)
                    return f"block {done} {out.when(args[0], f'{then} br {done}')} {otherwise} end"
                case ForEach():
                    return self._for_each(step, args[0])
                case Run():
                    return self._run(step.procedure, args)
                case Spend():
                    return pay(step.price)
                case Stop():
                    return f"br {self._stops[-1]}"
                case End() if self._leave:
                    return f"br {self._leave}"
                case End():
                    return self._jump(Const(NUMBER, step.span, (), self._program.finish))
                case Jump():
                    return self._jump(args[0])
                case Pause() | Recall():
                    return self._ask(step, args)
                case Ask() | While():
                    raise AssertionError("an `ask` has not been cut, or a loop has not been written")
            assert_never(step)

    def _store(self, target: Expr, value: Expr) -> str:
        out, depth = self._out, target.type.depth
        keep, number = out.kept(out.value(slot_number(target)))
        check = f"{number} i64.const {FIRST_REAL_SLOT} i64.lt_s {DECLINE_IF}"
        write = f"{number} {TIMES_EIGHT} {out.value(value)} i64.store offset={out.codec.slots}"
        if self._leave:
            address = f"{number} {TIMES_EIGHT} i32.const {out.codec.slots} i32.add"
            return f"{keep} {check} {note_word(out, address)} {write}"
        is_new_list = (depth or value.type.depth) and not isinstance(value, Const)
        return f"{keep} {check} {write} {store(ABI.HAS_NEW_LIST, 'i64.const 1') if is_new_list else ''}"

    def _round(self, loop: While | ForEach) -> str:
        steps = list(walk(loop.blocks[0]))
        stores = [
            each for each in steps if isinstance(each, Store) or (isinstance(each, Bind) and not each.is_new)
        ]
        may_store = any(isinstance(each, Run | Recall) for each in steps)
        keeps_list = may_store or any(each.args[-1].type.depth for each in stores)
        return tidily(self._out, lambda: self._steps(loop.blocks[0]), not keeps_list)

    def _for_each(self, step: ForEach, items: Expr) -> str:
        def body(item: str) -> str:
            self._out.names[step.variable] = item
            return self._round(step)

        is_range = is_apply(items.args[0] if is_apply(items, builtins.CHARGE) else items, builtins.RANGE)
        return self._out.each(items, body, is_snapshot=not is_range)

    def _run(self, procedure: Procedure, args: list[Expr]) -> str:
        out, linker = self._out, self._out.linker
        size = sum(1 + sum(each.size for each in step.args) // 10 for step in walk(procedure.steps))
        is_small = size <= _MOST_STEPS_INLINED and len(self._stops) < _DEEPEST_INLINED
        if procedure.is_recursive or not is_small or linker.inlined > _INLINED_IN_ALL:
            out.allocations += 1
            then = f"{ADDRESS} br_if {self._leave}" if self._leave else "drop"
            return f"{' '.join(map(out.value, args))} call {linker.routine(procedure)} {then}"
        linker.inlined += size
        given = [out.kept(out.value(argument)) for argument in args]
        out.names |= {
            name: get.split()[1] for name, (_, get) in zip(procedure.parameters, given, strict=True)
        }
        return " ".join([*(keep for keep, _ in given), self._stoppable(procedure.steps)])

    def _jump(self, target: Expr) -> str:
        if isinstance(target, Const) and target.value in self._ahead:
            return f"br $b{target.value}"
        return f"{self._out.value(target)} local.set $given0 br $dispatch"

    def _ask(self, step: Pause | Recall, args: list[Expr]) -> str:
        out = self._out
        keep, player = out.kept(out.value(args[0]) if args else "i64.const 0")
        answer = store(ABI.ANSWER, out.value(args[1])) if isinstance(step, Recall) else ""
        code = f"{keep} {answer} {store(ABI.SITE, f'i64.const {step.site or 0}')} {store(ABI.ASKED, player)}"
        if isinstance(step, Recall):
            return code
        return f"{code} {f'{player} i64.eqz {DECLINE_IF}' * bool(args)} br $paused"
