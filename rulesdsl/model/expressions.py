"""Typed expressions. They are pure: evaluating one changes nothing, though it may fail."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from rulesdsl.diagnostics import Span
from rulesdsl.model.types import Type

# Each of these has the arguments (list, body), and `data` is the Variable that the body sees each item as.
LOOPS = frozenset(["filter", "map", "flat_map", "any", "all", "sum", "find", "min_by", "max_by", "sort_by"])


@dataclass(eq=False)
class Variable:
    """A parameter, a choice, a loop's item or a `let`. Its identity, not its name, tells it from others."""

    name: str
    type: Type
    changeable: bool = False


@dataclass(frozen=True)
class Expr:
    """One operation. Two are equal when they compute the same thing, wherever they were typed.

    The operations with a structure of their own are `const` (`data` is the value), `local` (a Variable),
    `call` (a Function), `let` (a Variable, with the arguments value and body), `if`, `and`, `or` and the
    `LOOPS`. The rest take evaluated arguments; `data` names the zone, field or the like that some read.
    """

    op: str
    type: Type
    span: Span = field(compare=False, repr=False)
    args: tuple[Expr, ...] = ()
    data: Any = None

    def with_args(self, *args: Expr) -> Expr:
        return Expr(self.op, self.type, self.span, args, self.data)

    def map(self, change: Callable[[Expr], Expr]) -> Expr:
        return self.with_args(*map(change, self.args)) if self.args else self

    def walk(self) -> Iterator[Expr]:
        """This expression and all inside it, but not the bodies of the functions that it calls."""
        pending = [self]
        while pending:
            expr = pending.pop()
            yield expr
            pending += expr.args


@dataclass(eq=False)
class Function:
    """A definition or a column, checked for one combination of argument types."""

    name: str
    parameters: tuple[Variable, ...]
    body: Expr = field(repr=False)


Template = tuple[str | Expr, ...]


def const(value: Any, type: Type, span: Span) -> Expr:
    return Expr("const", type, span, data=value)


def local(variable: Variable, span: Span) -> Expr:
    return Expr("local", variable.type, span, data=variable)


def reachable(expr: Expr) -> Iterator[Expr]:
    """Like `Expr.walk`, but into each called function too, once."""
    pending, seen = [expr], set[Function]()
    while pending:
        for inner in pending.pop().walk():
            yield inner
            if inner.op == "call" and inner.data not in seen:
                seen.add(inner.data)
                pending.append(inner.data.body)
