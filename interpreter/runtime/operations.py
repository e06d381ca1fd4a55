"""The meaning of each operation that takes evaluated arguments. Generated code must agree with these."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from math import comb
from typing import Any, Protocol

from interpreter.runtime import faults, geometry
from interpreter.runtime.faults import Fault
from rulesdsl import limits
from rulesdsl.diagnostics import Span
from rulesdsl.model.expressions import Expr

Items = tuple[Any, ...]
SHORT_LIST = 64


class Budgeted(Protocol):
    fuel: int
    depth: int


def checked(span: Span, number: int) -> int:
    if not -limits.LARGEST_NUMBER - 1 <= number <= limits.LARGEST_NUMBER:
        faults.too_large(span)
    return number


def multiply(span: Span, left: int, right: int) -> int:
    return checked(span, left * right)


def divide(span: Span, left: int, right: int) -> int:
    return left // _divisor(span, right)


def remainder(span: Span, left: int, right: int) -> int:
    return left % _divisor(span, right)


def _divisor(span: Span, number: int) -> int:
    if not number:
        raise Fault(span, "divide-by-zero", "this divides by zero")
    return number


def item(span: Span, items: Items, index: int) -> Any:
    try:
        return items[index]
    except IndexError:
        message = f"there is no position {index} in this list of {len(items)}"
        raise Fault(span, "no-such-item", message, "positions count from 0") from None


def number_range(span: Span, start: int, stop: int) -> Items:
    if stop - start > limits.LIST_ITEMS:
        faults.too_long(span)
    return tuple(range(start, stop))


def without(items: Items, unwanted: Items) -> Items:
    dropped = set(unwanted)
    return tuple([each for each in items if each not in dropped])


def selections(span: Span, items: Items, least: int, most: int) -> Items:
    """Each way to pick from `least` to `most` of the items, smallest first."""
    sizes, total = range(max(least, 0), min(most, len(items)) + 1), 0
    for size in sizes:
        total += comb(len(items), min(size, len(items) - size, 20)) * (1 + size // 20)
        if total > limits.MOVES_AT_A_PROMPT:
            faults.too_many_moves(span)
    return tuple(picked for size in sizes for picked in combinations(items, size))


def spend(position: Budgeted, span: Span, cost: int, items: Items) -> Items:
    position.fuel -= cost * len(items)
    if position.fuel < 0:
        faults.out_of_steps(span)
    return items


def carry(position: Budgeted, span: Span, items: Items) -> Items:
    """Pays for copying or searching a list, unless it is short."""
    if len(items) > limits.LIST_ITEMS:
        faults.too_long(span)
    return spend(position, span, 1, items) if len(items) > SHORT_LIST else items


def above(piles: Sequence[Items], places: Sequence[int], card: int) -> Items:
    pile = piles[places[card]]
    return pile[pile.index(card) + 1 :] if card else ()


def slide(piles: Sequence[Items], paths: Items) -> Items:
    reached = set()
    for path in paths:
        for square in path:
            reached.add(square)
            if piles[square]:
                break
    return tuple(sorted(reached))


def line_length(tops: Sequence[int], faces: Sequence[int], axes: Items, square: int) -> int:
    face, longest = faces[tops[square]], 0
    for ahead, behind in axes if face else ():
        length = 1
        for other in ahead:
            if faces[tops[other]] != face:
                break
            length += 1
        for other in behind:
            if faces[tops[other]] != face:
                break
            length += 1
        if length > longest:
            longest = length
    return longest


def _can_match(span: Span, grids: geometry.Geometry, *arguments: Any) -> bool:
    try:
        return grids.can_match(*arguments)
    except OverflowError as limit:
        raise Fault(span, "limit", f"this is past {limit}") from None


_PLAIN: dict[str, Callable[..., Any]] = {
    "not": operator.not_,
    "truth": bool,
    **{name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge", "add", "abs")},
    "subtract": operator.sub,
    "join": operator.add,
    "without": without,
    "in": lambda wanted, items: wanted in items,
    "lookup": operator.getitem,
    "list": lambda *items: items,
    "count": len,
    "slice": lambda items, start, stop: items[start:stop],
    "reversed": lambda items: items[::-1],
    "unique": lambda items: tuple(dict.fromkeys(items)),
    "index": lambda items, wanted: items.index(wanted) if wanted in items else -1,
    "steps": geometry.steps,
    "rays": geometry.rays,
    "leaps": geometry.leaps,
    "facing": geometry.facing,
    "pictured": geometry.pictured,
}
MAY_FAIL: dict[str, Callable[..., Any]] = {
    "checked": checked,
    "multiply": multiply,
    "divide": divide,
    "remainder": remainder,
    "item": item,
    "range": number_range,
    "selections": selections,
}
ON_GRIDS = frozenset(
    [
        "reach",
        "paths",
        "neighbour",
        "square",
        "rows",
        "columns",
        "lines",
        "lines_through",
        "placements",
        "axes",
    ]
)
READS_POSITION = frozenset(
    ["cards_in", "top", "zone_of", "face_up", "face", "slot", "site", "above", "slide", "line_length"]
)


def pure_function(expr: Expr, grids: geometry.Geometry) -> Callable[..., Any] | None:
    """What computes `expr` from its arguments alone, if anything does."""
    if expr.op in MAY_FAIL:
        return partial(MAY_FAIL[expr.op], expr.span)
    if expr.op in ON_GRIDS:
        return getattr(grids, expr.op)  # type: ignore[no-any-return]
    if expr.op in ("first", "last"):
        end, nothing = 0 if expr.op == "first" else -1, expr.type.nothing
        return lambda items: items[end] if items else nothing
    if expr.op == "part":
        return operator.itemgetter(expr.data)
    if expr.op == "can_match":
        return partial(_can_match, expr.span, grids)
    return _PLAIN.get(expr.op)
