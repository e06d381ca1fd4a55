"""Rewrites that pay off only in machine code."""

from __future__ import annotations

from math import inf

from interpreter.backends.native.rays import is_slide
from interpreter.ir.facts import Facts
from interpreter.ir.layout import Layout
from rulesdsl import builtins
from rulesdsl.model.expressions import Const, Expr, If, Let, Loop, Switch, apply, is_apply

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


def with_bit_sets(expr: Expr, layout: Layout) -> Expr:
    """Where a type has few values, `x in xs` tests a bit, and a loop can make the set of bits just once."""
    expr = expr.map(lambda argument: with_bit_sets(argument, layout))
    if not is_apply(expr, builtins.IN) or is_apply(expr.args[1], builtins.CARDS_IN) or is_slide(expr.args[1]):
        return expr
    item, items = expr.args
    if item.type != items.type.element or (layout.count(item.type) or inf) > _MOST_BITS:
        return expr
    return apply(builtins.HAS_BIT, expr.span, item, apply(builtins.BITS, expr.span, items))
