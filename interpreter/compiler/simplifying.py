"""Rewrites one operation, whose arguments are already simple, into a cheaper one that means the same."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from interpreter.compiler.layout import Layout
from interpreter.runtime.faults import Fault
from interpreter.runtime.operations import ON_GRIDS, pure_function
from rulesdsl.model.expressions import Expr, Variable, const, local
from rulesdsl.model.types import FLAG, Type, list_of

# Compiling must stay quick whatever the file asks for, so work done ahead of play is rationed.
_ITEMS_COMPUTED_AHEAD = 300_000
_LONGEST_FOLDED_LIST = 10_000
_WORTH_A_TABLE = ON_GRIDS | {"facing", "index", "in", "steps"}
_OPPOSITES = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}


def lookup(table: Iterable[Any], index: Expr, type: Type) -> Expr:
    return Expr("lookup", type, index.span, (const(tuple(table), list_of(type), index.span), index))


def is_table(expr: Expr) -> bool:
    return expr.op == "lookup" and expr.args[0].op == "const"


def negation(expr: Expr) -> Expr:
    if expr.op == "not":
        return expr.args[0]
    if expr.op in _OPPOSITES:
        return replace(expr, op=_OPPOSITES[expr.op])
    if expr.op in ("and", "or"):
        return Expr("or" if expr.op == "and" else "and", FLAG, expr.span, tuple(map(negation, expr.args)))
    return (
        const(not expr.data, FLAG, expr.span) if expr.op == "const" else Expr("not", FLAG, expr.span, (expr,))
    )


class Simplifier:
    def __init__(self, layout: Layout, is_on: bool) -> None:
        """Tests turn it off, to compare a game with its optimised self."""
        self.is_on = is_on
        self._layout = layout
        self._allowance = _ITEMS_COMPUTED_AHEAD

    def simplify(self, expr: Expr) -> Expr:
        op, args = expr.op, expr.args
        if not self.is_on:
            return expr
        if op in ("and", "or"):
            return _connective(expr)
        if op == "if" and args[0].op == "const":
            return args[1 if args[0].data else 2]
        if op == "switch" and args[0].op == "const":
            return args[1 + args[0].data]  # type: ignore[no-any-return]
        if op == "switch" and all(case.op == "const" for case in args[1:]):
            return self.simplify(lookup([case.data for case in args[1:]], args[0], expr.type))
        if op == "first" and args[0].op == "filter":
            return Expr("find", expr.type, expr.span, args[0].args, args[0].data)
        if op == "last" and args[0].op == "cards_in":
            return Expr("top", expr.type, expr.span, args[0].args)
        if op == "without" and args[1].op == "list" and len(args[1].args) == 1 and _is_simple(args[1]):
            item = Variable("", expr.type.element)
            differs = Expr("ne", FLAG, expr.span, (local(item, expr.span), args[1].args[0]))
            return Expr("filter", expr.type, expr.span, (args[0], differs), item)
        function = pure_function(expr, self._layout.geometry)
        if function and self._allowance > 0 and not _is_large(expr):
            try:
                if all(argument.op == "const" for argument in args):
                    return const(self._compute(function, [each.data for each in args]), expr.type, expr.span)
                return self._tabulated(expr, function) or _emptiness(expr)
            except Fault:
                return expr  # It is a fault only if play ever reaches it.
        return expr

    def _compute(self, function: Callable[..., Any], values: list[Any]) -> Any:
        value = function(*values)
        self._allowance -= 1 + (len(value) if isinstance(value, tuple) else 0)
        return value

    def _tabulated(self, expr: Expr, function: Callable[..., Any]) -> Expr | None:
        """Looks up what depends only on one numbered thing, or for work on grids, on two."""
        if expr.op in ("list", "range", "selections", "can_match", "lines"):
            return None
        if expr.op not in _WORTH_A_TABLE and not any(map(is_table, expr.args)):
            return None
        sizes: dict[Expr, int] = {}
        for argument in expr.args:
            if is_table(argument):
                sizes[argument.args[1]] = len(argument.args[0].data)
            elif argument.op != "const":
                sizes[argument] = self._layout.count(argument.type) or _ITEMS_COMPUTED_AHEAD
        indexes, entries = list(sizes), 1
        for size in sizes.values():
            entries *= size
        if len(indexes) > (2 if expr.op in ON_GRIDS else 1) or entries * 20 > self._allowance:
            return None

        def table(chosen: tuple[int, ...]) -> Any:
            if self._allowance <= 0:
                raise Fault(expr.span, "limit", "too much to compute ahead")
            if len(chosen) < len(indexes):
                return tuple(table((*chosen, value)) for value in range(sizes[indexes[len(chosen)]]))
            known = dict(zip(indexes, chosen, strict=True)) if len(indexes) > 1 else None
            return self._compute(function, [_value(each, known, chosen[0]) for each in expr.args])

        if len(indexes) == 1:
            return replace(lookup(table(()), indexes[0], expr.type), span=expr.span)
        row = lookup(table(()), indexes[0], list_of(expr.type))
        return Expr("lookup", expr.type, expr.span, (row, indexes[1]))


def _value(argument: Expr, known: dict[Expr, int] | None, only: int) -> Any:
    if argument.op == "const":
        return argument.data
    if is_table(argument):
        return argument.args[0].data[known[argument.args[1]] if known else only]
    return known[argument] if known else only


def _is_simple(expr: Expr) -> bool:
    """Quick, and sure not to fail."""
    return all(
        each.op in ("list", "const", "local", "lookup", "zone_of", "top", "slot") for each in expr.walk()
    )


def _is_large(expr: Expr) -> bool:
    if expr.op == "range" and all(bound.op == "const" for bound in expr.args):
        return bool(expr.args[1].data - expr.args[0].data > _LONGEST_FOLDED_LIST)
    lists = (each.data for each in expr.args if each.op == "const" and isinstance(each.data, tuple))
    return expr.op != "lookup" and sum(map(len, lists)) > _LONGEST_FOLDED_LIST


def _connective(expr: Expr) -> Expr:
    decisive = expr.op == "or"
    kept: list[Expr] = []
    for argument in expr.args:
        for part in argument.args if argument.op == expr.op else (argument,):
            if part.op != "const":
                kept.append(part)
            elif bool(part.data) == decisive:
                return expr.with_args(*kept, part) if kept else part
    if len(kept) == 1:
        return kept[0]
    return expr.with_args(*kept) if kept else const(not decisive, FLAG, expr.span)


def _emptiness(expr: Expr) -> Expr:
    """Asks whether a list has anything, where a rule counts it or builds it only to ask that."""
    if expr.op == "not":
        return negation(expr.args[0])
    if expr.op == "truth" and expr.args[0].op == "filter":
        return Expr("any", FLAG, expr.span, expr.args[0].args, expr.args[0].data)
    if (
        expr.op in ("gt", "ne", "eq")
        and expr.args[0].op == "count"
        and expr.args[1] == const(0, expr.args[0].type, expr.span)
    ):
        some = _emptiness(Expr("truth", FLAG, expr.span, expr.args[0].args))
        return negation(some) if expr.op == "eq" else some
    return expr
