"""Evaluates resolved expressions directly. It serves whatever is rare, and checks the generated code."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from interpreter.runtime import faults, operations
from interpreter.runtime.geometry import Geometry
from rulesdsl import limits
from rulesdsl.model.expressions import LOOPS, Expr, Function, Variable

Locals = dict[Variable, Any]
# Takes a position, or anything with the parts of one that the expression reads.
Thunk = Callable[[Any, Locals], Any]

_ARRAYS = {"cards_in": "piles", "top": "tops", "zone_of": "places", "face_up": "face_up", "face": "faces"}
_ARRAYS["slot"] = "slots"


class Evaluator:
    def __init__(self, geometry: Geometry) -> None:
        self._geometry = geometry
        # By identity. The expression is kept so that its id is not used again.
        self._thunks: dict[int, tuple[Expr, Thunk]] = {}

    def evaluate(self, expr: Expr, position: Any, names: Locals) -> Any:
        return self.thunk(expr)(position, names)

    def thunk(self, expr: Expr) -> Thunk:
        found = self._thunks.get(id(expr))
        if not found:
            found = self._thunks[id(expr)] = expr, self._build(expr)
        return found[1]

    def _build(self, expr: Expr) -> Thunk:
        op, data = expr.op, expr.data
        if op == "const":
            return lambda position, names: data
        if op == "local":
            return lambda position, names: names[data]
        if op == "site":
            return lambda position, names: position.site
        parts = [self._build(argument) for argument in expr.args]
        if op in LOOPS:
            return _loop(expr, *parts)
        if op in _ARRAYS:
            array, index = _ARRAYS[op], parts[0]
            return lambda position, names: getattr(position, array)[index(position, names)]
        if op == "call":
            return self._call(data, parts)
        function = operations.pure_function(expr, self._geometry)
        return _strict(function, parts) if function else _structured(expr, parts)

    def _call(self, function: Function, arguments: list[Thunk]) -> Thunk:
        def call(position: Any, names: Locals) -> Any:
            values = [argument(position, names) for argument in arguments]
            return self.thunk(function.body)(position, dict(zip(function.parameters, values, strict=True)))

        return call


def _strict(function: Callable[..., Any], parts: list[Thunk]) -> Thunk:
    if len(parts) == 1:
        only = parts[0]
        return lambda position, names: function(only(position, names))
    if len(parts) == 2:
        left, right = parts
        return lambda position, names: function(left(position, names), right(position, names))
    return lambda position, names: function(*[part(position, names) for part in parts])


def _structured(expr: Expr, parts: list[Thunk]) -> Thunk:
    first, data, span = parts[0], expr.data, expr.span

    def let(position: Any, names: Locals) -> Any:
        names[data] = first(position, names)
        return parts[1](position, names)

    def short_circuit(position: Any, names: Locals) -> bool:
        decisive = expr.op == "or"
        for part in parts:
            if bool(part(position, names)) is decisive:
                return decisive
        return not decisive

    def charge(position: Any, names: Locals) -> Any:
        position.fuel -= data
        position.depth += 1
        if position.fuel < 0:
            faults.out_of_steps(span)
        if position.depth > limits.CALL_DEPTH:
            faults.too_deep(span)
        try:
            value = first(position, names)
        except RecursionError:
            faults.too_deep(span)
        position.depth -= 1
        return value

    forms: dict[str, Thunk] = {
        "let": let,
        "and": short_circuit,
        "or": short_circuit,
        "charge": charge,
        "if": lambda position, names: parts[1 if first(position, names) else 2](position, names),
        "switch": lambda position, names: parts[1 + first(position, names)](position, names),
        "spend": lambda position, names: operations.spend(position, span, data, first(position, names)),
        "carry": lambda position, names: operations.carry(position, span, first(position, names)),
        "above": lambda position, names: operations.above(
            position.piles, position.places, first(position, names)
        ),
        "line_length": lambda position, names: operations.line_length(
            position.tops, position.faces, first(position, names), parts[1](position, names)
        ),
        "slide": lambda position, names: operations.slide(position.piles, first(position, names)),
    }
    return forms[expr.op]


def _loop(expr: Expr, source: Thunk, body: Thunk) -> Thunk:
    nothing, variable = expr.type.nothing, expr.data
    Pairs = Iterator[tuple[Any, Any]]
    reducers: dict[str, Callable[[Pairs], Any]] = {
        "filter": lambda pairs: tuple([item for item, value in pairs if value]),
        "map": lambda pairs: tuple([value for _, value in pairs]),
        "flat_map": lambda pairs: tuple([inner for _, value in pairs for inner in value]),
        "any": lambda pairs: any(value for _, value in pairs),
        "all": lambda pairs: all(value for _, value in pairs),
        "sum": lambda pairs: sum(value for _, value in pairs),
        "find": lambda pairs: next((item for item, value in pairs if value), nothing),
        "min_by": lambda pairs: min(pairs, key=_value, default=(nothing,))[0],
        "max_by": lambda pairs: max(pairs, key=_value, default=(nothing,))[0],
        "sort_by": lambda pairs: tuple([item for item, _ in sorted(pairs, key=_value)]),
    }
    reduce = reducers[expr.op]

    def pairs(position: Any, names: Locals) -> Pairs:
        for item in source(position, names):
            names[variable] = item
            yield item, body(position, names)

    return lambda position, names: reduce(pairs(position, names))


def _value(pair: tuple[Any, ...]) -> Any:
    return pair[1]
