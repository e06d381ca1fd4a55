"""Checks what the back ends take for granted of a program. A failure is a bug in a pass, not in the rules."""

from __future__ import annotations

from interpreter.ir.program import Menu, Program
from rulesdsl import builtins
from rulesdsl.model.expressions import (
    Apply,
    Call,
    Const,
    Declared,
    Expr,
    Function,
    Let,
    Local,
    Loop,
    Once,
    Scope,
    Variable,
    is_apply,
)
from rulesdsl.model.steps import (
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
    Run,
    Say,
    Step,
    Steps,
    Stop,
    Store,
)
from rulesdsl.model.types import UNKNOWN

Bound = frozenset[Variable]
_NOT_IN_BLOCKS, _NOT_IN_PROCEDURES = (Ask, Stop), (Ask, End, Jump, Pause)
_NOT_SUPPOSED = (Ask, Jump, Pause, Pick, Say)


class MalformedProgram(Exception):
    pass


def verify(program: Program) -> None:
    _Verifier(program).run()


def _require(holds: object, node: Expr | Step, problem: str) -> None:
    if not holds:
        raise MalformedProgram(f"{node.span}: {type(node).__name__} {problem}")


def _leaves(steps: Steps) -> bool:
    last = steps[-1] if steps else None
    return isinstance(last, Jump | Pause | End) or (
        isinstance(last, Branch) and all(map(_leaves, last.blocks))
    )


class _Verifier:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._seen: set[Function | Procedure] = set()

    def run(self) -> None:
        for number, block in enumerate(self._program.blocks):
            if not _leaves(block):
                raise MalformedProgram(f"block {number} runs off its end")
            self._steps(block, frozenset(), _NOT_IN_BLOCKS)
        for menu in self._program.menus:
            self._menu(menu)
        for reading in (*self._program.readings.values(), *(each.worth for each in self._program.likings)):
            self.expression(reading, frozenset())

    def _menu(self, menu: Menu) -> None:
        for offer in menu.offers:
            bound = frozenset([menu.prompt.me, *menu.cells])
            self.expression(offer.when, bound)
            for level in offer.levels:
                for part in filter(None, (level.when, level.values, level.spelling)):
                    self.expression(part, bound | {level.item} if part is level.spelling else bound)
                bound |= {level.choice.variable, *level.cells}
                self.expression(level.allowed, bound)

    def _steps(self, steps: Steps, bound: Bound, barred: tuple[type, ...]) -> None:
        for step in steps:
            _require(not isinstance(step, barred), step, "cannot stand here")
            for argument in step.args:
                self.expression(argument, bound)
            for block in step.blocks:
                self._steps(block, bound | {step.variable} if isinstance(step, ForEach) else bound, barred)
            if isinstance(step, Bind | Pick):
                _require(
                    isinstance(step, Pick) or step.is_new or step.variable in bound, step, "is out of scope"
                )
                bound |= {step.variable}
            elif isinstance(step, Store):
                target = step.args[0].args[0] if isinstance(step.args[0], Scope) else step.args[0]
                _require(is_apply(target, builtins.SLOT), step, "needs a slot")
            elif isinstance(step, Jump) and isinstance(step.args[0], Const):
                _require(0 <= step.args[0].value < len(self._program.blocks), step, "has no such block")
            elif isinstance(step, Command):
                self._arguments(step)
            elif isinstance(step, Run) and self._is_new(step, step.procedure):
                inside = _NOT_SUPPOSED if step.procedure.is_supposed else _NOT_IN_PROCEDURES
                self._steps(step.procedure.steps, frozenset(step.procedure.parameters), inside)

    def expression(self, expr: Expr, bound: Bound) -> None:
        _require(not isinstance(expr, Declared), expr, "has not been lowered")
        if isinstance(expr, Local | Once):
            _require(
                (expr.variable if isinstance(expr, Local) else expr.cell) in bound, expr, "is out of scope"
            )
        elif isinstance(expr, Apply) and expr.builtin is not builtins.LIST:
            _require(expr.builtin.reads is not builtins.Reads.LAYOUT, expr, "should have become a table")
            self._arguments(expr)
        elif isinstance(expr, Call) and self._is_new(expr, expr.function):
            self._steps(expr.function.supposes, frozenset(expr.function.parameters), _NOT_SUPPOSED)
            self.expression(expr.function.body, frozenset(expr.function.parameters))
        for index, argument in enumerate(expr.args):
            binds = [expr.variable] if index and isinstance(expr, Let | Loop) else []
            self.expression(argument, bound.union(expr.cells if isinstance(expr, Scope) else binds))

    def _is_new(self, call: Call | Run, routine: Function | Procedure) -> bool:
        _require(len(call.args) == len(routine.parameters), call, "has the wrong number of arguments")
        is_new = routine not in self._seen
        self._seen.add(routine)
        return is_new

    def _arguments(self, node: Apply | Command) -> None:
        types = node.builtin.parameters.values()
        _require(
            len(types) == len(node.args), node, f"`{node.builtin.name}` has the wrong number of arguments"
        )
        for argument, type in zip(node.args, types, strict=True):
            fits = UNKNOWN in (type, argument.type) or bool(type.depth) == bool(argument.type.depth)
            _require(fits, node, f"`{node.builtin.name}` is given {argument.type} for {type}")
