"""Rewrites searches of a board into quicker ones that mean the same."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import Protocol

from interpreter.ir.facts import is_risky, is_total
from interpreter.ir.layout import Layout
from rulesdsl import builtins
from rulesdsl.model import routes
from rulesdsl.model.expressions import (
    Apply,
    Const,
    Expr,
    If,
    Let,
    Logic,
    Loop,
    Variable,
    apply,
    const,
    is_apply,
    is_loop,
    local,
    loop,
)
from rulesdsl.model.types import FLAG, NUMBER, PLACE, PLACES, list_of

# A game with no more places than this gets a table of all the distances between them.
_MOST_TABULATED = 400


class Rewriter(Protocol):
    def simplified(self, expr: Expr) -> Expr: ...

    def substitute(self, expr: Expr, known: dict[Variable, Expr]) -> Expr: ...


class Searches:
    """A loop that goes inside another gets a new variable: each may hold an inlined copy of the other."""

    def __init__(self, layout: Layout, optimiser: Rewriter) -> None:
        self._layout, self._simplified, self._substitute = layout, optimiser.simplified, optimiser.substitute

    def quicker(self, expr: Apply) -> Expr | None:
        if "places" not in self._layout.ready:
            return None
        if expr.builtin is builtins.CONNECTED:
            return self._flood(*expr.args)
        if (
            expr.builtin is builtins.TRUTH
            and is_loop(items := expr.args[0], "flat_map")
            and not is_risky(items.args[1])
        ):
            return self._simplified(loop("any", FLAG, items, lambda _: const(True, FLAG, expr.span)))
        if expr.builtin is builtins.IN and _spreads(expr.args[1]) and is_total(wanted := expr.args[0]):
            return self._simplified(
                loop("any", FLAG, expr.args[1], lambda each: apply(builtins.EQ, expr.span, each, wanted))
            )
        if expr.builtin is builtins.DISTANCE and len(self._layout.places) <= _MOST_TABULATED:
            start, goal, _, is_limited = expr.args
            if isinstance(is_limited, Const) and not is_limited.value:
                table = const(self._distances, list_of(list_of(NUMBER)), expr.span)
                return self._looked_up(self._looked_up(table, start), goal)
        return None

    @cached_property
    def _distances(self) -> tuple[tuple[int, ...], ...]:
        count = len(self._layout.places)
        return tuple(routes.distances(self._layout.geometry, place, count) for place in range(count))

    def _looked_up(self, table: Expr, index: Expr) -> Expr:
        return self._simplified(apply(builtins.LOOKUP, index.span, table, index, type=table.type.element))

    def _flood(self, starts: Expr, among: Expr) -> Expr | None:
        """`connected(starts, places where test)` need test only the places that it comes to."""
        span, item, tests = among.span, Variable("it", PLACE), list[Expr]()
        if isinstance(among, Let) and not is_risky(starts):
            name = replace(among.variable)
            inner = self._flood(starts, self._body_with(among, name))
            return inner and Let(PLACES, span, (among.args[0], inner), name)
        while is_loop(among, "filter") and not is_risky(among.args[1]):
            tests.insert(0, self._body_with(among, item))
            among = among.args[0]
        if not tests or not isinstance(among, Const):
            return None
        geometry = self._layout.geometry
        inside = {place for place in among.value if place in geometry.spots}
        table = const(tuple(each in inside for each in range(len(self._layout.places))), list_of(FLAG), span)
        if geometry.around(tuple(inside)):
            tests.insert(0, self._looked_up(table, local(item, span)))
        else:
            starts = loop("filter", PLACES, starts, lambda each: self._looked_up(table, each))
        test = self._simplified(Logic(FLAG, span, tuple(tests), is_or=False))
        return Loop(PLACES, span, (starts, test), "flood", item)

    def _body_with(self, binder: Let | Loop, variable: Variable) -> Expr:
        return self._substitute(binder.args[1], {binder.variable: local(variable, binder.span)})

    def stopping_early(self, search: Loop) -> Expr | None:
        """An `any` or an `all` need not make the whole of its list."""
        (source, test), span, is_all = search.args, search.span, search.kind == "all"
        if is_loop(source, "flat_map") and not is_risky(source.args[1]):
            item = replace(source.variable)
            inner = self._simplified(search.with_args(self._body_with(source, item), test))
            return self._simplified(Loop(FLAG, span, (source.args[0], inner), search.kind, item))
        if isinstance(test, Const) and bool(test.value) != is_all and not is_loop(source, "flat_map"):
            some = self._simplified(apply(builtins.TRUTH, span, source))
            return self._not(some) if is_all else some
        if not _spreads(source) or is_risky(test):
            return None
        if is_all:
            failing = replace(search, kind="any", args=(source, self._not(test)))
            return self._not(self._simplified(failing))
        around = source.args[0] if is_apply(source, builtins.AROUND) else None
        if isinstance(binder := around or source, Let):
            name = replace(binder.variable)
            places = self._body_with(binder, name)
            inner = self._simplified(search.with_args(source.with_args(places) if around else places, test))
            return Let(FLAG, span, (binder.args[0], inner), name)
        if not isinstance(binder, Loop) or is_risky(binder.args[1]) or (around and binder.kind != "flood"):
            return None
        item = replace(search.variable)
        starts, is_inside, is_goal = (
            binder.args[0],
            self._body_with(binder, item),
            self._body_with(search, item),
        )
        if binder.kind == "filter":
            both = self._simplified(Logic(FLAG, span, (is_inside, is_goal), is_or=False))
            return self._simplified(Loop(FLAG, span, (starts, both), "any", item))
        outside, inside, goal = (
            const(each, NUMBER, span) for each in (routes.OUTSIDE, routes.INSIDE, routes.GOAL)
        )
        if around:
            # A region's neighbours are those that its flood asks about and leaves out, but for its starts.
            starts = replace(binder, kind="filter")
            verdict = If(NUMBER, span, (is_inside, inside, If(NUMBER, span, (is_goal, goal, outside))))
        else:
            verdict = If(NUMBER, span, (is_inside, If(NUMBER, span, (is_goal, goal, inside)), outside))
        return Loop(FLAG, span, (starts, verdict), "seek", item)

    def _not(self, test: Expr) -> Expr:
        return self._simplified(apply(builtins.NOT, test.span, test))


def _spreads(items: Expr) -> bool:
    """Whether it is a flood's places or their neighbours, or some of those."""
    while isinstance(items, Let) or is_loop(items, "filter") or is_apply(items, builtins.AROUND):
        items = items.args[isinstance(items, Let)]
    return is_loop(items, "flood")
