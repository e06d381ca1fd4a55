"""Typed expressions. They are pure: evaluating one changes nothing, though it may fail.

Two are equal when they compute the same thing, wherever they were typed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self, TypeGuard

from rulesdsl.builtins import FIRST, LAST, Builtin
from rulesdsl.diagnostics import Span
from rulesdsl.model.types import Type
from rulesdsl.sizes import whole_size

if TYPE_CHECKING:
    from rulesdsl.model.steps import Steps

_LARGEST_COMPARED = 20_000


@dataclass(eq=False)
class Variable:
    """A parameter, a choice, a loop's item or a `let`. Its identity, not its name, tells it from others."""

    name: str
    type: Type
    changeable: bool = False


@dataclass(frozen=True)
class _Node:
    type: Type
    span: Span = field(compare=False, repr=False)
    args: tuple[Expr, ...]

    def with_args(self, *args: Expr) -> Self:
        return replace(self, args=args)

    def map(self, change: Callable[[Expr], Expr]) -> Self:
        return self.with_args(*map(change, self.args)) if self.args else self

    @cached_property
    def size(self) -> int:
        return 1 + sum(argument.size for argument in self.args)

    @cached_property
    def reads(self) -> frozenset[Variable]:
        """The locals and cells that it needs from outside."""
        if isinstance(self, Local):
            return frozenset([self.variable])
        reads = [argument.reads for argument in self.args]
        if isinstance(self, Let | Loop):
            reads[1] -= {self.variable}
        outer = frozenset().union(*reads, [self.cell] if isinstance(self, Once) else [])
        return outer.difference(self.cells) if isinstance(self, Scope) else outer


@dataclass(frozen=True, eq=False)
class Const(_Node):
    """A very large list is equal only to itself, so that nobody has to walk it."""

    value: Any

    @cached_property
    def whole_size(self) -> int:
        return whole_size(self.value)

    @cached_property
    def _key(self) -> tuple[int, Type, Any]:
        value = self.value if self.whole_size <= _LARGEST_COMPARED else id(self.value)
        return hash(value), self.type, value

    def __hash__(self) -> int:
        return self._key[0]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Const) and self._key == other._key


@dataclass(frozen=True)
class Local(_Node):
    variable: Variable


@dataclass(frozen=True)
class Declared(_Node):
    """Something that the file names, which only the set-up can number. `args` are what it belongs to."""

    what: Literal["option", "seat", "place", "zone", "var", "group", "field", "sides", "title", "symbol"]
    name: str


@dataclass(frozen=True)
class Apply(_Node):
    builtin: Builtin


@dataclass(frozen=True)
class Call(_Node):
    function: Function


@dataclass(frozen=True)
class If(_Node):
    """`args` are the condition and the two branches."""


@dataclass(frozen=True)
class Switch(_Node):
    """`args` are a number from 0, and then a case for each value of it."""


@dataclass(frozen=True)
class Logic(_Node):
    """`or` or `and`, which stops at the first of `args` that settles it."""

    is_or: bool


@dataclass(frozen=True)
class Let(_Node):
    """`args` are the variable's value and the body."""

    variable: Variable


# `flood` starts from its list's places, and spreads from neighbour to neighbour wherever its body holds.
# `seek` does too, and gives whether its body ever says `routes.GOAL`.
LoopKind = Literal[
    "filter",
    "take_while",
    "flood",
    "seek",
    "map",
    "flat_map",
    "any",
    "all",
    "sum",
    "find",
    "min_by",
    "max_by",
    "sort_by",
]


@dataclass(frozen=True)
class Loop(_Node):
    """`args` are a list, and a body that sees each item as `variable`."""

    kind: LoopKind
    variable: Variable
    price: int = 0  # for each place that a `flood` or a `seek` asks about. Other loops pay for their list


@dataclass(frozen=True)
class Once(_Node):
    """Its argument, which is evaluated only the first time that any `Once` with this cell needs it."""

    cell: Variable


@dataclass(frozen=True)
class Scope(_Node):
    """Empties the cells, and gives its argument."""

    cells: tuple[Variable, ...]


Expr = Const | Local | Declared | Apply | Call | If | Switch | Logic | Let | Loop | Once | Scope
Template = tuple[str | Expr, ...]


@dataclass(eq=False)
class Function:
    """A definition or a column, checked for one combination of argument types. A call costs `price`."""

    name: str
    parameters: tuple[Variable, ...]
    body: Expr = field(repr=False)
    price: int = 0
    is_recursive: bool = False
    # Steps that run before the body, and are undone after it.
    supposes: Steps = field(default=(), repr=False)


def const(value: Any, type: Type, span: Span) -> Const:
    return Const(type, span, (), value)


def local(variable: Variable, span: Span) -> Local:
    return Local(variable.type, span, (), variable)


def apply(builtin: Builtin, span: Span, *args: Expr, type: Type | None = None) -> Apply:
    """`type` is needed where the built-in's record leaves it open."""
    return Apply(type or builtin.result, span, args, builtin)


def end_of(items: Expr, is_last: bool = False) -> Apply:
    type = items.type.element
    return apply(
        LAST if is_last else FIRST, items.span, items, const(type.nothing, type, items.span), type=type
    )


def loop(kind: LoopKind, type: Type, source: Expr, body: Callable[[Expr], Expr]) -> Loop:
    item = Variable("it", source.type.element)
    return Loop(type, source.span, (source, body(local(item, source.span))), kind, item)


def is_apply(expr: Expr, *builtins: Builtin) -> TypeGuard[Apply]:
    return isinstance(expr, Apply) and expr.builtin in builtins


def is_loop(expr: Expr, *kinds: LoopKind) -> TypeGuard[Loop]:
    return isinstance(expr, Loop) and expr.kind in kinds


def is_declared(expr: Expr, what: str) -> TypeGuard[Declared]:
    return isinstance(expr, Declared) and expr.what == what


def walk(expr: Expr, into_calls: bool = False) -> Iterator[Expr]:
    """This expression and all inside it, and if wanted the body of each function that it calls, once."""
    pending, seen = [expr], set[Function]()
    while pending:
        expr = pending.pop()
        yield expr
        pending += expr.args
        if into_calls and isinstance(expr, Call) and expr.function not in seen:
            seen.add(expr.function)
            pending.append(expr.function.body)
