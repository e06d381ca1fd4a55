"""Rewrites one operation, whose arguments are already optimised, into a cheaper one that means the same.

Inlined code keeps its own variables. That is safe because nothing is inlined into itself, and it makes the
same call the same expression everywhere, which can then be shared.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import prod
from typing import Any

from interpreter.ir.evaluator import Budget, Evaluator, meaning_of
from interpreter.ir.facts import is_risky, is_total, looks_ahead
from interpreter.ir.layout import Layout
from interpreter.lowering.fuel import Meter
from interpreter.lowering.searches import Searches
from rulesdsl import builtins
from rulesdsl.builtins import EQ, GE, GT, LE, LT, NE, Reads
from rulesdsl.faults import Fault
from rulesdsl.model.expressions import (
    Apply,
    Call,
    Const,
    Expr,
    Function,
    If,
    Let,
    Local,
    Logic,
    Loop,
    Switch,
    Variable,
    apply,
    const,
    is_apply,
    is_loop,
    local,
    loop,
    walk,
)
from rulesdsl.model.types import FLAG, NUMBER, PATTERN, PLAYER, Type, list_of
from rulesdsl.sizes import ITEMS_FOR_A_UNIT

# Compiling must stay quick whatever the file asks for, so work done ahead of play is rationed.
_ITEMS_COMPUTED_AHEAD = 300_000
_LONGEST_FOLDED_LIST = 10_000
_ITEMS_WALKED_AHEAD = 10_000_000
_GROWTH = 30_000
_LARGEST_INLINED = 80
_LARGEST_UNROLLED = 400
_OPPOSITES = {EQ: NE, NE: EQ, LT: GE, GE: LT, GT: LE, LE: GT}


def lookup(table: Iterable[Any], index: Expr, type: Type) -> Expr:
    return apply(
        builtins.LOOKUP, index.span, const(tuple(table), list_of(type), index.span), index, type=type
    )


def negation(expr: Expr) -> Expr:
    if is_apply(expr, builtins.NOT):
        return expr.args[0]
    if is_apply(expr, *_OPPOSITES):
        return replace(expr, builtin=_OPPOSITES[expr.builtin])
    if isinstance(expr, Logic):
        return replace(expr.map(negation), is_or=not expr.is_or)
    return (
        const(not expr.value, FLAG, expr.span)
        if isinstance(expr, Const)
        else apply(builtins.NOT, expr.span, expr)
    )


def _table_of(expr: Expr) -> tuple[Any, ...] | None:
    is_lookup = is_apply(expr, builtins.LOOKUP)
    return expr.args[0].value if is_lookup and isinstance(expr.args[0], Const) else None


def _as_lookup(choice: Expr) -> Expr:
    """A choice among constants, as a table."""
    table: list[Any] = []

    def numbered(expr: Expr) -> Expr | None:
        if isinstance(expr, Const):
            table.append(expr.value)
            return const(len(table) - 1, NUMBER, expr.span)
        if isinstance(expr, If) and (then := numbered(expr.args[1])) and (other := numbered(expr.args[2])):
            return If(NUMBER, expr.span, (expr.args[0], then, other))
        return None

    index = numbered(choice) if isinstance(choice, If) else None
    return lookup(table, index, choice.type) if index else choice


def _is_cheap(expr: Expr) -> bool:
    return isinstance(expr, Const | Local) or (
        _table_of(expr) is not None and isinstance(expr.args[1], Local)
    )


class Optimiser:
    def __init__(self, layout: Layout, meter: Meter, is_on: bool) -> None:
        self._layout, self._meter, self._is_on = layout, meter, is_on
        self._evaluator, self._folding = Evaluator(layout), Budget(builtins.FUEL_FOR_A_MOVE // 10)
        self._tabulating, self._searches = Budget(builtins.FUEL_FOR_A_MOVE // 100), Searches(layout, self)
        self._folding.layout = self._tabulating.layout = layout
        self._allowance, self._walking, self._room = _ITEMS_COMPUTED_AHEAD, _ITEMS_WALKED_AHEAD, _GROWTH
        # Functions whose bodies are still being resolved.
        self.unfinished: set[Function] = set()

    def optimised(self, expr: Expr) -> Expr:
        if not self._is_on:
            return expr
        expr = self._folded(self.simplified(expr))
        if isinstance(expr, Call) and expr.function not in self.unfinished:
            return self._folded(self._inlined(expr))
        return self._unrolled(expr)

    def substitute(self, expr: Expr, known: dict[Variable, Expr]) -> Expr:
        if isinstance(expr, Local):
            return known.get(expr.variable, expr)
        if expr.reads.isdisjoint(known):
            return expr
        first = self.substitute(expr.args[0], known)
        if isinstance(expr, If) and isinstance(first, Const):
            return self.substitute(expr.args[1 if first.value else 2], known)
        expr = expr.with_args(first, *(self.substitute(argument, known) for argument in expr.args[1:]))
        if isinstance(expr, Let):
            return self._let(expr.variable, *expr.args)
        return self._unrolled(self.simplified(expr))

    def simplified(self, expr: Expr) -> Expr:
        if not self._is_on:
            return expr
        if isinstance(expr, Logic):
            return _connective(expr)
        if isinstance(expr, Loop):
            return self._fused(expr)
        if isinstance(expr, Switch):
            selector, *cases = expr.args
            if isinstance(selector, Const):
                return cases[int(selector.value)]
            values = [case.value for case in cases if isinstance(case, Const)]
            return self.simplified(lookup(values, selector, expr.type)) if len(values) == len(cases) else expr
        if not isinstance(expr, Apply):
            return expr
        return self._computed(expr) or self._searches.quicker(expr) or self._rephrased(expr)

    def _rephrased(self, expr: Apply) -> Expr:
        first, span = expr.args[0] if expr.args else expr, expr.span
        if expr.builtin is builtins.NOT:
            return negation(first)
        if (
            expr.builtin in (builtins.COUNT, builtins.TRUTH)
            and is_loop(first, "map")
            and not is_risky(first.args[1])
        ):
            return self.simplified(expr.with_args(first.args[0]))
        if expr.builtin in (builtins.FIRST, builtins.TRUTH) and is_loop(first, "filter"):
            kind = (
                replace(first, kind="find") if expr.builtin is builtins.FIRST else replace(first, kind="any")
            )
            return self._fused(replace(kind, type=expr.type, span=span))
        if (
            expr.builtin in (GT, NE, EQ)
            and is_apply(first, builtins.COUNT)
            and expr.args[1] == const(0, NUMBER, span)
        ):
            some = self._rephrased(apply(builtins.TRUTH, span, *first.args))
            return negation(some) if expr.builtin is EQ else some
        gone = (
            expr.args[1].args
            if expr.builtin is builtins.WITHOUT and is_apply(expr.args[1], builtins.LIST)
            else ()
        )
        if len(gone) == 1 and gone[0].size < 8 and is_total(gone[0]) and not gone[0].type.depth:
            return loop("filter", expr.type, first, lambda item: apply(NE, span, item, *gone))
        return expr

    def _fused(self, expr: Loop) -> Expr:
        """Joins a loop to the one that feeds it. A search must not fail on items after the one it finds."""
        (source, body), span = expr.args, expr.span
        if expr.kind in ("any", "all") and (sooner := self._searches.stopping_early(expr)):
            return sooner
        is_mapped = expr.kind in ("any", "all", "sum") and is_loop(source, "map")
        is_filtered = (
            expr.kind in ("any", "all", "find") and is_loop(source, "filter") and is_risky(source.args[1])
        )
        if not (isinstance(source, Loop) and (is_mapped or is_filtered)):
            return expr
        # The body may hold another inlined copy of the same loop, so the item needs a variable of its own.
        item = replace(source.variable) if is_mapped else expr.variable
        inner, is_all = (
            self.substitute(source.args[1], {source.variable: local(item, span)}),
            expr.kind == "all",
        )
        if is_mapped:
            body = self._let(expr.variable, inner, body)
        else:
            body = _connective(Logic(FLAG, span, (negation(inner) if is_all else inner, body), is_or=is_all))
        return self._fused(replace(expr, args=(source.args[0], body), variable=item))

    def _computed(self, expr: Apply) -> Expr | None:
        """Its value, or a table of its values if it depends on one numbered thing, or on a grid, on two."""
        meaning, cost = meaning_of(expr.builtin, self._layout), expr.builtin.cost
        if not meaning or self._allowance <= 0 or _is_large(expr):
            return None
        if is_pattern := expr.type == PATTERN:
            # Native code is quickest with a pattern that comes from a table.
            expr = expr.map(_as_lookup)
        sizes: dict[Expr, int] = {}
        for argument in expr.args:
            if (table := _table_of(argument)) is not None:
                sizes[argument.args[1]] = len(table)
            elif not isinstance(argument, Const):
                sizes[argument] = self._layout.count(argument.type) or _ITEMS_COMPUTED_AHEAD
        is_on_grid = expr.builtin.reads is Reads.GRIDS and expr.builtin is not builtins.CAN_MATCH
        searches = cost.walks and any(isinstance(each, Const) and each.type.depth for each in expr.args)
        is_worth_it = is_on_grid or searches or any(_table_of(each) is not None for each in expr.args)
        is_open_ended = expr.builtin in (
            builtins.LIST,
            builtins.RANGE,
            builtins.SELECTIONS,
            builtins.CAN_MATCH,
        )
        is_too_wide = (
            len(sizes) > 1 + (is_on_grid or is_pattern) or prod(sizes.values()) * 20 > self._allowance
        )
        if sizes and (is_open_ended or is_too_wide or not is_worth_it):
            return None
        if cost.walks and not is_on_grid and not self._may_walk(expr, prod(sizes.values())):
            return None
        try:
            type, result = expr.type, self._tabulated(expr, meaning, list(sizes.items()), {})
        except Fault:
            return None  # It is a fault only if play ever reaches it.
        for _ in sizes:
            type = list_of(type)
        found: Expr = const(result, type, expr.span)
        for index in sizes:
            found = apply(builtins.LOOKUP, expr.span, found, index, type=found.type.element)
        return found

    def _may_walk(self, expr: Apply, times: int) -> bool:
        """It would walk each constant so many times, and each table that it looks up in once."""
        tables = [each.args[0] for each in expr.args if _table_of(each) is not None]
        items = sum(each.whole_size for each in tables if isinstance(each, Const))
        items += times * sum(each.whole_size for each in expr.args if isinstance(each, Const))
        items *= 1 + ITEMS_FOR_A_UNIT * self._meter.price_of_text(expr)
        if items > self._walking:
            return False
        self._walking -= items
        return True

    def _tabulated(
        self, expr: Apply, meaning: Callable[..., Any], sizes: list[tuple[Expr, int]], known: dict[Expr, int]
    ) -> Any:
        if sizes:
            (index, size), *rest = sizes
            return tuple(self._tabulated(expr, meaning, rest, known | {index: each}) for each in range(size))
        if self._allowance <= 0:
            raise Fault("limit", "too much to compute ahead")
        value = meaning(*(_known_value(argument, known) for argument in expr.args))
        self._allowance -= 1 + (len(value) if isinstance(value, tuple) else 0)
        return value

    def _folded(self, expr: Expr) -> Expr:
        """The value of a loop or a call that reads nothing from play, or a table of each player's `where`."""
        given = expr.args[:1] if isinstance(expr, Loop) else expr.args if isinstance(expr, Call) else [expr]
        seat = next(iter(expr.reads)) if is_loop(expr, "filter") and len(expr.reads) == 1 else None
        # Tables have a budget of their own, so that they never keep anything else from being folded.
        budget = self._tabulating if seat else self._folding
        if (
            isinstance(expr, Const)
            or not all(isinstance(each, Const) for each in given)
            or any(each is not seat or each.type != PLAYER for each in expr.reads)
            or budget.fuel <= 0
        ):
            return expr
        for inner in walk(expr, into_calls=True):
            budget.fuel -= builtins.STEP
            if isinstance(inner, Apply) and inner.builtin.reads is Reads.PLAY:
                return expr
            if (isinstance(inner, Call) and inner.function in self.unfinished) or looks_ahead(inner):
                return expr
        metered, cost = self._meter.expression(expr)
        budget.fuel, budget.depth = budget.fuel - cost, 0
        try:
            value = self._evaluator.thunk(metered)
            if not seat:
                return const(value(budget, {}), expr.type, expr.span)
            table = [value(budget, {seat: each}) for each in range(self._layout.players + 1)]
            return lookup(table, local(seat, expr.span), expr.type)
        except Fault:
            return expr

    def _unrolled(self, expr: Expr) -> Expr:
        if not (is_loop(expr, "any", "all") and isinstance(source := expr.args[0], Const) and self._is_on):
            return expr
        growth = len(source.value) * expr.args[1].size
        if growth > min(_LARGEST_UNROLLED, self._room):
            return expr
        self._room -= growth
        items = (const(item, expr.variable.type, source.span) for item in source.value)
        tests = tuple(self.substitute(expr.args[1], {expr.variable: item}) for item in items)
        return _connective(Logic(FLAG, expr.span, tests, is_or=expr.kind == "any"))

    def _inlined(self, call: Call) -> Expr:
        function = call.function
        if function.supposes or function.body.size > min(_LARGEST_INLINED, self._room):
            return call
        self._room -= function.body.size
        pairs = list(zip(function.parameters, call.args, strict=True))
        known = {name: value for name, value in pairs if _is_cheap(value)}
        kept = [(name, value) for name, value in pairs if name not in known]
        # A later argument may use this function too, and must not overwrite an earlier one.
        for index, (name, value) in enumerate(kept[:-1]):
            kept[index] = replace(name), value
            known[name] = local(kept[index][0], value.span)
        body = self.substitute(function.body, known)
        for name, value in reversed(kept):
            body = self._let(name, value, body)
        return body

    def let(self, variable: Variable, value: Expr, body: Expr) -> Expr:
        """A `let` in the rules, whose value is worked out even if nothing reads it."""
        return (
            self._let(variable, value, body)
            if self._is_on
            else Let(body.type, body.span, (value, body), variable)
        )

    def _let(self, variable: Variable, value: Expr, body: Expr) -> Expr:
        # A body such as `table[variable]` reads it once, and before anything else can happen.
        path = body
        while (
            isinstance(path, Apply)
            and len(varying := [each for each in path.args if not isinstance(each, Const)]) == 1
        ):
            (path,) = varying
        if _is_cheap(value) or (isinstance(path, Local) and path.variable is variable):
            return self.substitute(body, {variable: value})
        return Let(body.type, body.span, (value, body), variable)


def _known_value(argument: Expr, known: dict[Expr, int]) -> Any:
    if isinstance(argument, Const):
        return argument.value
    table = _table_of(argument)
    return known[argument] if table is None else table[known[argument.args[1]]]


def _is_large(expr: Apply) -> bool:
    values = [each.value for each in expr.args if isinstance(each, Const)]
    if expr.builtin is builtins.RANGE and len(values) == 2:
        return bool(values[1] - values[0] > _LONGEST_FOLDED_LIST)
    items = sum(len(each) for each in values if isinstance(each, tuple))
    return expr.builtin is not builtins.LOOKUP and items > _LONGEST_FOLDED_LIST


def _connective(expr: Logic) -> Expr:
    kept: list[Expr] = []
    for argument in expr.args:
        for part in (
            argument.args if isinstance(argument, Logic) and argument.is_or == expr.is_or else [argument]
        ):
            if not isinstance(part, Const):
                kept.append(part)
            elif bool(part.value) == expr.is_or:
                return expr.with_args(*kept, part) if kept else part
    if len(kept) == 1:
        return kept[0]
    return expr.with_args(*kept) if kept else const(not expr.is_or, FLAG, expr.span)
