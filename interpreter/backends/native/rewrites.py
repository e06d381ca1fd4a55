"""Rewrites that pay off only in machine code."""

from __future__ import annotations

from dataclasses import replace
from math import inf
from typing import Any

from interpreter.ir.facts import Facts, is_total
from interpreter.ir.layout import Layout
from rulesdsl import builtins
from rulesdsl.model.expressions import (
    Const,
    Expr,
    If,
    Let,
    Logic,
    Loop,
    Switch,
    Variable,
    apply,
    is_apply,
    is_loop,
    local,
)

_MOST_BITS = 63


def worst_case(expr: Expr, facts: Facts) -> float:
    """The most that its own loops can pay. A call pays for itself.

    Native code may pay more than the reference does, but never less. So where this is small it is paid in
    advance, which frees the emitter to fuse and skip the loops.
    """
    if is_apply(expr, builtins.CHARGE_IF_LONG):
        return inf
    first = worst_case(expr.args[0], facts) if expr.args else 0
    if isinstance(expr, Let | Loop) and expr.variable.type.depth:
        facts.enter(expr)
    rest = [worst_case(argument, facts) for argument in expr.args[1:]]
    if is_apply(expr, builtins.CHARGE) and isinstance(price := expr.args[1], Const):
        return first + facts.longest(expr.args[0]) * int(price.value)
    if isinstance(expr, Loop):
        rounds = facts.longest(expr.args[0]) + (facts.places_on_boards if expr.price else 0)
        return first + (rounds or 1) * rest[0]
    return first + (max(rest) if isinstance(expr, If | Switch) else sum(rest))


def unmetered(expr: Expr) -> Expr:
    return unmetered(expr.args[0]) if is_apply(expr, builtins.CHARGE) else expr.map(unmetered)


def with_quick_searches(expr: Expr, layout: Layout) -> Expr:
    """Where a type has few values, `x in xs` tests a bit, and a loop can make the set of bits just once.

    And a search of a `slide` for some card looks only where the rays stop.
    """
    expr = expr.map(lambda argument: with_quick_searches(argument, layout))
    if is_loop(expr, "any", "all") and is_apply(squares := expr.args[0], builtins.SLIDE):
        test = expr.args[1]
        if is_total(test) and _if_empty(test, expr.variable) == (expr.kind == "all"):
            return expr.with_args(replace(squares, builtin=builtins.BLOCKERS), test)
    if not is_apply(expr, builtins.IN) or is_apply(expr.args[1], builtins.CARDS_IN):
        return expr
    item, items = expr.args
    if item.type != items.type.element or (layout.count(item.type) or inf) > _MOST_BITS:
        return expr
    return apply(builtins.HAS_BIT, expr.span, item, apply(builtins.BITS, expr.span, items))


def _if_empty(expr: Expr, place: Variable) -> Any:
    """Its value for a place that holds no card, or `None` if that takes more to tell."""
    if isinstance(expr, Const):
        return expr.value
    if is_apply(expr, builtins.TOP, builtins.CARDS_IN) and expr.args[0] == local(place, expr.span):
        return expr.type.nothing
    values = [_if_empty(each, place) for each in expr.args]
    if isinstance(expr, Logic):
        return expr.is_or if expr.is_or in values else None if None in values else not expr.is_or
    if is_apply(expr, builtins.FACE) and values == [0]:
        return 0
    if is_apply(expr, builtins.LOOKUP, builtins.TRUTH, builtins.NOT, builtins.EQ, builtins.NE):
        return None if None in values else expr.builtin.meaning(*values)
    return None
