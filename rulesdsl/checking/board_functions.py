"""Types for the functions on boards that can be called in more than one way."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rulesdsl import builtins
from rulesdsl.checking import definitions, expressions
from rulesdsl.checking.context import Context, Scope, unknown
from rulesdsl.checking.conversions import convert, mismatch, one_or_more
from rulesdsl.diagnostics import Span
from rulesdsl.model.expressions import Expr, Let, Loop, Variable, apply, const, is_declared, local, loop
from rulesdsl.model.types import FLAG, NUMBER, PLACE, PLACES, UNKNOWN, list_of
from rulesdsl.syntax.tree import Term


def call(context: Context, term: Term, scope: Scope) -> Expr:
    name, parts = term.name.text, term.parts
    parameters, needed, build = _FUNCTIONS[name]
    keyed = parts[0] if name == "longest_route" and parts and parts[0].form == "keyed" else None
    arguments = [
        expressions.check(context, part.parts[0] if part is keyed else part, scope) for part in parts
    ]
    if not definitions.takes(context, name, parameters[: max(needed, len(parts))], arguments, term.span):
        return unknown(term.span)
    if name != "longest_route":
        return build(context, name, term.span, arguments)
    item = Variable("it", PLACE)
    length = expressions.check_as(context, keyed.parts[1], scope.bind(item), NUMBER) if keyed else None
    return _longest_route(context, term.span, arguments, item, length or const(1, NUMBER, term.span))


def _places(context: Context, given: Sequence[Expr], span: Span) -> Expr:
    """An argument that may have been left out."""
    return convert(context, given[0], PLACES) if given else const((), PLACES, span)


def _neighbours(context: Context, name: str, span: Span, arguments: list[Expr]) -> Expr:
    (given,) = arguments
    if given.type.is_list:
        return apply(builtins.AROUND, span, convert(context, given, PLACES))
    return apply(builtins.NEIGHBOURS, span, convert(context, given, PLACE))


def _connected(context: Context, name: str, span: Span, arguments: list[Expr]) -> Expr:
    starts, among = arguments
    return apply(
        builtins.CONNECTED, span, one_or_more(context, starts, PLACE), convert(context, among, PLACES)
    )


def _journey(context: Context, name: str, span: Span, arguments: list[Expr]) -> Expr:
    ends = [convert(context, each, PLACE) for each in arguments[:2]]
    through, is_limited = _places(context, arguments[2:], span), const(len(arguments) > 2, FLAG, span)
    return apply(builtins.PATH if name == "path" else builtins.DISTANCE, span, *ends, through, is_limited)


def _touching(context: Context, name: str, span: Span, arguments: list[Expr]) -> Expr:
    place, among = convert(context, arguments[0], PLACE), convert(context, arguments[1], PLACES)
    if not any(zone.board and zone.board.base for zone in context.zones.values()):
        advice = "declare a zone with `corners_of` or `edges_of`. For places side by side, use `neighbours`"
        return context.error(span, "no-grid", "this game has no corners or edges to touch", advice)
    touched = apply(builtins.TOUCHING, span, place)
    return loop("filter", PLACES, touched, lambda each: apply(builtins.IN, span, each, among))


def _longest_route(context: Context, span: Span, arguments: list[Expr], item: Variable, length: Expr) -> Expr:
    given, places = convert(context, arguments[0], PLACES), Variable("", PLACES)
    lengths = Loop(list_of(NUMBER), span, (local(places, span), length), "map", item)
    route = apply(
        builtins.LONGEST_ROUTE, span, local(places, span), lengths, _places(context, arguments[1:], span)
    )
    return Let(NUMBER, span, (given, route), places)


def _leaps(context: Context, name: str, span: Span, arguments: list[Expr]) -> Expr:
    """A leap is a different shape on hexagons, so a game with both kinds of board must say which."""
    sizes, zones = [convert(context, each, NUMBER) for each in arguments[:2]], [*context.zones.values()]
    for board in arguments[2:]:
        if not (is_declared(board, "zone") and context.zones[board.name].is_grid):
            return (
                board
                if board.type == UNKNOWN
                else mismatch(context, board, "the name of a grid or of hexagons")
            )
        zones = [context.zones[board.name]]
    shapes = {zone.board.shape: zone.name for zone in zones if zone.board and zone.is_grid}
    if len(shapes) > 1:
        advice = f"write `{span.text[:-1]}, {shapes['squares']})`, or name `{shapes['hexes']}` there"
        return context.error(span, "ambiguous-name", "this could leap on squares or on hexagons", advice)
    return apply(builtins.HEX_LEAPS if "hexes" in shapes else builtins.LEAPS, span, *sizes)


# Each one's parameters, how many of them it needs, and what checks it.
_FUNCTIONS: dict[str, tuple[list[str], int, Callable[..., Expr]]] = {
    "neighbours": (["place"], 1, _neighbours),
    "connected": (["place", "among"], 2, _connected),
    "distance": (["start", "goal", "through"], 2, _journey),
    "path": (["start", "goal", "through"], 2, _journey),
    "touching": (["place", "among"], 2, _touching),
    "longest_route": (["places", "stops"], 1, _longest_route),
    "leaps": (["across", "along", "board"], 2, _leaps),
}
NAMES = tuple(_FUNCTIONS)
