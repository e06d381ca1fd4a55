"""Common subexpressions and loop invariants: each is worked out once, when it is first needed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rulesdsl.model.expressions import Expr, Let, Loop, Once, Scope, Variable

Worth = Callable[[Expr], bool]


class Use(NamedTuple):
    """An expression that will be evaluated, with the variables that are not yet bound here."""

    expr: Expr
    unbound: frozenset[Variable] = frozenset()
    is_repeated: bool = False


def share(expr: Expr, is_worth_it: Worth) -> Expr:
    """`is_worth_it` says which parts to share."""
    cells, (shared,) = share_between([Use(expr)], is_worth_it)
    shared = _share_inside(shared, is_worth_it)
    return Scope(expr.type, expr.span, (shared,), cells) if cells else shared


def _share_inside(expr: Expr, is_worth_it: Worth) -> Expr:
    if isinstance(expr, Let | Loop):
        return expr.with_args(_share_inside(expr.args[0], is_worth_it), share(expr.args[1], is_worth_it))
    inner = share if isinstance(expr, Scope) else _share_inside
    return expr.map(lambda argument: inner(argument, is_worth_it))


def share_between(uses: Sequence[Use], is_worth_it: Worth) -> tuple[tuple[Variable, ...], list[Expr]]:
    """New cells for a scope that starts here, and each expression with its parts that can use them."""
    counts: Counter[Expr] = Counter()
    cells: dict[Expr, Variable] = {}

    def parts(use: Use) -> list[Use]:
        expr, unbound, is_repeated = use
        if isinstance(expr, Let | Loop):
            body = Use(expr.args[1], unbound | {expr.variable}, is_repeated or isinstance(expr, Loop))
            return [Use(expr.args[0], unbound, is_repeated), body]
        unbound = unbound.union(expr.cells) if isinstance(expr, Scope) else unbound
        return [Use(argument, unbound, is_repeated and not isinstance(expr, Once)) for argument in expr.args]

    def is_ready(use: Use) -> bool:
        return use.expr.reads.isdisjoint(use.unbound)

    def count(use: Use) -> None:
        if is_ready(use) and not isinstance(use.expr, Once) and is_worth_it(use.expr):
            is_known = use.expr in counts
            counts[use.expr] += 1 + use.is_repeated
            if is_known:
                return
            use = use._replace(is_repeated=False)
        for part in parts(use):
            count(part)

    def rewritten(use: Use, is_in_once: bool = False) -> Expr:
        expr = use.expr
        inner = (
            expr.with_args(*(rewritten(part, isinstance(expr, Once)) for part in parts(use)))
            if expr.args
            else expr
        )
        if is_in_once or counts[expr] < 2 or not is_ready(use):
            return inner
        return Once(expr.type, expr.span, (inner,), cells.setdefault(expr, Variable("", expr.type)))

    for use in uses:
        count(use)
    if max(counts.values(), default=0) < 2:
        return (), [use.expr for use in uses]
    exprs = [rewritten(use) for use in uses]
    return tuple(cells.values()), exprs
