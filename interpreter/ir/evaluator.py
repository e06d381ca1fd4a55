"""What a lowered expression means. It serves the set-up, the optimiser and the reference back end."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, compress
from typing import Any, assert_never

from interpreter.ir.layout import Layout
from rulesdsl import faults, limits
from rulesdsl.builtins import FUEL_FOR_A_MOVE, Builtin, Fails, Reads
from rulesdsl.diagnostics import Span
from rulesdsl.faults import Fault
from rulesdsl.model import routes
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
    LoopKind,
    Once,
    Scope,
    Switch,
    Variable,
)

Locals = dict[Variable, Any]
# Takes a position, or a `Budget` with the parts of one that the expression reads.
Thunk = Callable[[Any, Locals], Any]
_FRAMES_FOR_A_CALL = 500


class Budget:
    """What a move may still spend, and how deep it has gone."""

    # What is left, while several evaluations share one budget.
    _shared_fuel: int | None = None
    layout: Layout

    def __init__(self, fuel: int = FUEL_FOR_A_MOVE) -> None:
        self.fuel, self.depth = fuel, 0
        self.faces: list[int] = []

    def spend(self, price: int) -> None:
        self.fuel -= price
        if self.fuel < 0:
            raise faults.out_of_steps()

    def pay_for_words(self, price: int) -> None:
        """Outside any move: from the shared budget if there is one, and otherwise from a fresh one."""
        if price > (FUEL_FOR_A_MOVE if self._shared_fuel is None else self._shared_fuel):
            raise faults.too_many_words()
        if self._shared_fuel is not None:
            self._shared_fuel -= price


def meaning_of(builtin: Builtin, layout: Layout) -> Callable[..., Any] | None:
    """What computes it from its arguments alone, if anything does."""
    if builtin.reads in (Reads.LAYOUT, Reads.GRIDS):
        return partial(builtin.meaning, layout if builtin.reads is Reads.LAYOUT else layout.geometry)
    return builtin.meaning if builtin.reads is Reads.NOTHING else None


def recurse(body: Thunk, position: Budget, names: Locals, span: Span, rules: str) -> Any:
    """Runs the body of a rule that may lead back to itself."""
    if position.depth >= limits.RECURSION_DEPTH:
        raise faults.too_deep(rules).at(span)
    position.depth += 1
    if position.depth > 1:
        value = body(position, names)
    else:
        with _deep_stack():
            value = body(position, names)
    position.depth -= 1
    return value


_usual_limits: list[int] = []
_limit_lock = threading.Lock()


@contextmanager
def _deep_stack() -> Iterator[None]:
    """Thunks call one another with no C in between, so only Python's own limit stands in their way."""
    with _limit_lock:
        _usual_limits.append(sys.getrecursionlimit())
        sys.setrecursionlimit(_usual_limits[0] + limits.RECURSION_DEPTH * _FRAMES_FOR_A_CALL)
    try:
        yield
    finally:
        with _limit_lock:
            sys.setrecursionlimit(_usual_limits.pop())


class Evaluator:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._bodies: dict[Function, Thunk] = {}

    def thunk(self, expr: Expr) -> Thunk:
        parts = [self.thunk(argument) for argument in expr.args]
        match expr:
            case Const(value=value):
                return lambda position, names: value
            case Local(variable=variable):
                return lambda position, names: names[variable]
            case Apply(builtin=builtin):
                return (parts and self._shortcut(expr, parts)) or self.applied(builtin, parts, expr.span)
            case Call(function=function):
                return self._call(function, parts)
            case If():
                return lambda position, names: parts[1 if parts[0](position, names) else 2](position, names)
            case Switch():
                return lambda position, names: parts[1 + parts[0](position, names)](position, names)
            case Loop():
                return (
                    _flood(expr, self._layout, *parts)
                    if expr.kind in ("flood", "seek")
                    else _loop(expr, *parts)
                )
            case Logic() | Let() | Once() | Scope():
                return _control(expr, parts)
            case Declared():
                raise AssertionError(f"`{expr.name}` has not been lowered")
        assert_never(expr)

    def _shortcut(self, expr: Apply, parts: list[Thunk]) -> Thunk | None:
        """Most operations cannot fail and have one or two arguments, so they need no list of them."""
        builtin, fixed = expr.builtin, [each.value for each in expr.args if isinstance(each, Const)]
        meaning, first, last = meaning_of(builtin, self._layout), parts[0], parts[-1]
        if builtin.fails is not Fails.NEVER or len(parts) > (2 if meaning else 1):
            return None
        if not meaning:
            read = builtin.meaning
            return lambda position, names: read(position, first(position, names))
        if len(parts) == 1:
            return lambda position, names: meaning(first(position, names))
        if len(fixed) != 1:
            return lambda position, names: meaning(first(position, names), last(position, names))
        (value,) = fixed
        if isinstance(expr.args[0], Const):
            return lambda position, names: meaning(value, last(position, names))
        return lambda position, names: meaning(first(position, names), value)

    def applied(self, builtin: Builtin, parts: list[Thunk], span: Span) -> Thunk:
        meaning = meaning_of(builtin, self._layout)
        if not meaning:
            meaning, parts = builtin.meaning, [lambda position, names: position, *parts]

        def located(position: Any, names: Locals) -> Any:
            values = [part(position, names) for part in parts]
            try:
                return meaning(*values)
            except Fault as fault:
                raise fault.at(span) from None

        def located_pair(position: Any, names: Locals) -> Any:
            try:
                return meaning(left(position, names), right(position, names))
            except Fault as fault:
                raise fault.at(span) from None

        left, right = parts if len(parts) == 2 else (located, located)
        return located_pair if len(parts) == 2 else located

    def _body(self, function: Function) -> Thunk:
        body = self.thunk(function.body)
        return (
            (lambda position, names: position.suppose(function, body, names)) if function.supposes else body
        )

    def _call(self, function: Function, arguments: list[Thunk]) -> Thunk:
        pairs, span = list(zip(function.parameters, arguments, strict=True)), function.body.span

        def call(position: Budget, names: Locals) -> Any:
            given = {parameter: argument(position, names) for parameter, argument in pairs}
            body = self._bodies.get(function) or self._bodies.setdefault(function, self._body(function))
            position.fuel -= function.price
            if position.fuel < 0:
                raise faults.out_of_steps().at(span)
            return (
                recurse(body, position, given, span, "definitions")
                if function.is_recursive
                else body(position, given)
            )

        return call


def _control(expr: Logic | Let | Once | Scope, parts: list[Thunk]) -> Thunk:
    match expr:
        case Logic(is_or=is_or):

            def control(position: Any, names: Locals) -> Any:
                for part in parts:
                    if bool(part(position, names)) is is_or:
                        return is_or
                return not is_or
        case Let(variable=variable):

            def control(position: Any, names: Locals) -> Any:
                names[variable] = parts[0](position, names)
                return parts[1](position, names)
        case Once(cell=cell):

            def control(position: Any, names: Locals) -> Any:
                if names[cell] is None:
                    names[cell] = parts[0](position, names)
                return names[cell]
        case Scope(cells=cells):

            def control(position: Any, names: Locals) -> Any:
                names.update(dict.fromkeys(cells))
                return parts[0](position, names)

    return control


# What a loop makes of its items and of its body's values. The loops that stop early are not here.
_REDUCERS: dict[LoopKind, Callable[[Any, list[Any]], Any]] = {
    "filter": lambda items, values: tuple(compress(items, values)),
    "map": lambda items, values: tuple(values),
    "flat_map": lambda items, values: tuple(chain.from_iterable(values)),
    "sum": lambda items, values: sum(values),
    "min_by": lambda items, keys: items[keys.index(min(keys))],
    "max_by": lambda items, keys: items[keys.index(max(keys))],
    "sort_by": lambda items, keys: tuple(
        [items[at] for at in sorted(range(len(keys)), key=keys.__getitem__)]
    ),
}


def _flood(expr: Loop, layout: Layout, source: Thunk, body: Thunk) -> Thunk:
    def flood(position: Budget, names: Locals) -> Any:
        def judge(place: int) -> Any:
            position.fuel -= expr.price
            if position.fuel < 0:
                raise faults.out_of_steps().at(expr.span)
            names[expr.variable] = place
            return body(position, names)

        if expr.kind == "seek":
            return routes.flood(layout.geometry, source(position, names), judge) is None
        return routes.region(layout.geometry, source(position, names), judge)

    return flood


def _loop(expr: Loop, source: Thunk, body: Thunk) -> Thunk:
    kind, variable, nothing = expr.kind, expr.variable, expr.type.nothing

    def search(position: Any, names: Locals) -> Any:
        for item in source(position, names):
            names[variable] = item
            if bool(body(position, names)) is (kind != "all"):
                return item if kind == "find" else kind == "any"
        return nothing if kind == "find" else kind == "all"

    def take_while(position: Any, names: Locals) -> Any:
        items = source(position, names)
        for taken, item in enumerate(items):
            names[variable] = item
            if not body(position, names):
                return items[:taken]
        return items

    def reduce(position: Any, names: Locals) -> Any:
        items, values = source(position, names), []
        for item in items:
            names[variable] = item
            values.append(body(position, names))
        return _REDUCERS[kind](items, values) if items else nothing

    return search if kind in ("any", "all", "find") else take_while if kind == "take_while" else reduce
