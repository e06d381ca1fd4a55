"""A program as text, for reading and for tests."""

from __future__ import annotations

from collections.abc import Iterator
from typing import assert_never

from interpreter.ir.program import Menu, Program
from rulesdsl.model.expressions import (
    Apply,
    Call,
    Const,
    Declared,
    Expr,
    Function,
    If,
    Let,
    Local,
    Logic,
    Loop,
    Once,
    Scope,
    Switch,
    Variable,
)
from rulesdsl.model.steps import Procedure, Steps

_LONGEST_CONSTANT = 60


def show(program: Program) -> str:
    return "\n".join(_Printer(program).lines())


class _Printer:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._names: dict[object, str] = {}
        self._routines: list[Function | Procedure] = []

    def lines(self) -> Iterator[str]:
        for number, block in enumerate(self._program.blocks):
            yield from (f"block {number}", *self._steps(block, "  "))
        for menu in self._program.menus:
            yield from self._menu(menu)
        for name, reading in self._program.readings.items():
            yield f"reading {name} {self._expression(reading)}"
        for routine in self._routines:
            heading = f"{self._name(routine)}({', '.join(map(self._name, routine.parameters))})"
            if isinstance(routine, Function):
                yield f"function {heading} price {routine.price} {self._expression(routine.body)}"
                yield from self._steps(routine.supposes, "  supposing ")
            else:
                yield from (f"procedure {heading}", *self._steps(routine.steps, "  "))

    def _name(self, named: object) -> str:
        if not isinstance(named, Variable | Function | Procedure):
            return str(getattr(named, "name", named))
        if named not in self._names:
            self._names[named] = f"{named.name}%{len(self._names)}"
            self._routines += [] if isinstance(named, Variable) else [named]
        return self._names[named]

    def _menu(self, menu: Menu) -> Iterator[str]:
        yield f"menu {menu.prompt.name} for {self._name(menu.prompt.me)}"
        for offer in menu.offers:
            yield f"  {self._program.actions[offer.action].name} when {self._expression(offer.when)}"
            for level in offer.levels:
                parts = {"when": level.when, "from": level.values, "allowed": level.allowed}
                words = (f"{key} {self._expression(part)}" for key, part in parts.items() if part)
                yield " ".join(["    choose", self._name(level.choice.variable), *words])

    def _steps(self, steps: Steps, indent: str) -> Iterator[str]:
        for step in steps:
            details = [each for name, each in vars(step).items() if name not in ("span", "args", "blocks")]
            words = [
                type(step).__name__.lower(),
                *map(self._name, details),
                *map(self._expression, step.args),
            ]
            yield indent + " ".join(words)
            for number, block in enumerate(step.blocks):
                yield from [f"{indent}else"] * bool(number and block)
                yield from self._steps(block, f"{indent}  ")

    def _expression(self, expr: Expr) -> str:
        match expr:
            case Const(value=value):
                is_short = expr.whole_size <= _LONGEST_CONSTANT and len(repr(value)) <= _LONGEST_CONSTANT
                return repr(value) if is_short else f"<table of {len(value)}>"
            case Local(variable=variable):
                return self._name(variable)
            case Apply(builtin=named) | Call(function=named):
                head = self._name(named)
            case Declared():
                head = f"{expr.what} {expr.name}"
            case If() | Switch():
                head = type(expr).__name__.lower()
            case Logic():
                head = "or" if expr.is_or else "and"
            case Let() | Loop():
                head = f"{'let' if isinstance(expr, Let) else expr.kind} {self._name(expr.variable)}"
            case Once(cell=cell):
                head = f"once {self._name(cell)}"
            case Scope(cells=cells):
                head = " ".join(["scope", *map(self._name, cells)])
            case _:
                assert_never(expr)
        return f"({' '.join([head, *map(self._expression, expr.args)])})"
