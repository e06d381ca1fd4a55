"""Judges which way of writing an expression is quickest in machine code."""

from __future__ import annotations

from interpreter.ir.facts import is_total, pays
from rulesdsl import builtins
from rulesdsl.builtins import Gives
from rulesdsl.model.expressions import (
    Apply,
    Const,
    Expr,
    If,
    Let,
    Local,
    Logic,
    Loop,
    Once,
    Scope,
    is_apply,
    is_loop,
)

_LARGEST_QUICK = 40
_SHORTEST_SIEVED = 8


def is_worth_sharing(expr: Expr) -> bool:
    """Lists that are quick to walk are dear to build, and a single load is no dearer than a local."""
    gives = expr.builtin.gives if isinstance(expr, Apply) else Gives.OTHER
    if gives in (Gives.CARDS, Gives.NUMBERS, Gives.ITS_ARGUMENTS) or isinstance(expr, Scope):
        return False
    is_nested = any(each.args for each in expr.args)
    return (is_nested or isinstance(expr, Loop) or is_apply(expr, builtins.BITS)) and not pays(expr)


def is_quick(expr: Expr) -> bool:
    """Whether evaluating it needlessly is harmless, and cheaper than a mispredicted branch."""
    pending, size = [expr], 0
    while pending and size <= _LARGEST_QUICK:
        expr, size = pending.pop(), size + 1
        if not _is_quick_step(expr):
            return False
        # A shared set of bits is made in advance.
        pending += () if isinstance(expr, Once) and is_safe_set(expr.args[0]) else expr.args
    return not pending


def is_safe_set(expr: Expr) -> bool:
    return is_apply(expr, builtins.BITS) and is_total(expr)


def _is_quick_step(expr: Expr) -> bool:
    if is_apply(expr, builtins.LOOKUP):
        return isinstance(expr.args[0], Const) or is_apply(expr.args[0], builtins.LOOKUP)
    if is_apply(expr, builtins.IN):
        return is_apply(expr.args[1], builtins.CARDS_IN)
    if isinstance(expr, Apply):
        builtin = expr.builtin
        is_simple = (
            builtin.cost.once == 1 and builtin.reads is not builtins.Reads.GRIDS and not expr.type.depth
        )
        walks = builtin.cost.walks and any(each.type.depth for each in expr.args)
        is_pile = builtin is builtins.CARDS_IN
        return is_pile or (is_simple and not walks and builtin.fails is builtins.Fails.NEVER)
    return isinstance(expr, Const | Local | Logic | Let | Once | If)


def can_stop(items: Expr) -> bool:
    """Whether a loop over it may leave out its last items."""
    while is_apply(items, builtins.CHARGE) and not isinstance(items.args[0], Loop):
        items = items.args[0]
    return is_total(items) or is_apply(items, builtins.RANGE, builtins.CARDS_IN)


def is_sieve(items: Expr) -> bool:
    """Whether it is a quick test of a long list. Building that takes no branches, which beats walking it."""
    return (
        is_loop(items, "filter")
        and is_quick(items.args[1])
        and isinstance(items.args[0], Const)
        and len(items.args[0].value) >= _SHORTEST_SIEVED
    )
