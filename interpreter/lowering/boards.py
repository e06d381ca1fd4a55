"""Makes the places of a board from its plan."""

from __future__ import annotations

from typing import Any, Protocol

from interpreter.ir.evaluator import Locals
from interpreter.ir.layout import Layout, Place
from interpreter.ir.words import CHARACTERS_FOR_A_UNIT
from rulesdsl import limits
from rulesdsl.diagnostics import Span, suggest
from rulesdsl.faults import Fault, within
from rulesdsl.model import boards
from rulesdsl.model.boards import Board, Spot
from rulesdsl.model.declarations import BoardPlan, Zone
from rulesdsl.model.expressions import Expr
from rulesdsl.model.types import NUMBER

_SIZES = {
    "columns": (1, limits.GRID_COLUMNS, "columns"),
    "rows": (1, limits.GRID_ROWS, "rows"),
    "radius": (0, (limits.GRID_COLUMNS - 1) // 2, "rings"),
    "length": (1, limits.TRACK_PLACES, "places on a track"),
}


class Fixed(Protocol):
    def __call__(self, expr: Expr, names: Locals | None = None) -> Any: ...

    def pay_for_words(self, price: int, span: Span) -> None: ...


def places(layout: Layout, fixed: Fixed, zone: Zone, owner_prefix: str, owner: int) -> list[Place]:
    plan = zone.board
    assert plan
    board = _made(layout, fixed, zone, plan, owner)
    if not board.spots:
        advice = "give the map a link" if board.base and not board.holes else "give it fewer `holes`"
        raise Fault("bad-board", f"`{zone.name}` has no places", advice).at(plan.span)
    for variable, span in plan.holes.names.items() if plan.holes else ():
        _check_name(board, zone, variable.name, span)
    layout.geometry.add(board)

    # A board's places go by their own names alone, unless an earlier board has taken any.
    is_taken = owner_prefix or any(
        name in layout.place_numbers or name in layout.place_aliases for name in (*board.named, *board.holes)
    )
    prefix = owner_prefix if plan.shape == "track" else f"{owner_prefix}{zone.name}." if is_taken else ""
    characters = sum(len(prefix) + len(spot.name) for spot in board.spots)
    fixed.pay_for_words(characters // CHARACTERS_FOR_A_UNIT, zone.span)
    if not prefix:
        for name in (*board.holes, *board.named):
            layout.place_aliases[name] = board.named[name].place if name in board.named else 0

    titles = {link.names[0]: "–".join(link.ends) for link in board.base.links} if board.base else {}
    made = [
        Place(prefix + spot.name, zone, label=(NUMBER, spot.number))
        if spot.number
        else Place(
            prefix + spot.name, zone, column=spot.column, row=spot.row, title=titles.get(spot.name, spot.name)
        )
        for spot in board.spots
    ]
    for details in plan.details:
        _check_name(board, zone, details.name, details.span)
        if spot := board.named.get(details.name):
            place = made[spot.place - board.first]
            place.details, place.title = details, details.title or place.title
    return made


def _check_name(board: Board, zone: Zone, name: str, span: Span) -> None:
    if name not in board.named and name not in board.holes:
        advice = suggest(name, [spot.name for spot in board.spots], "its places are")
        raise Fault("unknown-name", f"`{zone.name}` has no place named `{name}`", advice).at(span)


def _made(layout: Layout, fixed: Fixed, zone: Zone, plan: BoardPlan, owner: int) -> Board:
    first, holes = len(layout.places), plan.holes
    size = {
        name: within(fixed(each), *_SIZES[name][:2], each.span, _SIZES[name][2])
        for name, each in plan.sizes.items()
    }

    def is_hole(spot: Spot) -> bool:
        if not holes:
            return False
        known = {each: getattr(spot, each.name) for each in holes.numbers}
        known |= {each: each.name in (spot.name, *spot.aliases) for each in holes.names}
        fixed.pay_for_words(len(known), holes.condition.span)
        return bool(fixed(holes.condition, known))

    if plan.base:
        base = layout.geometry.board_of(layout.zone_places[plan.base][owner])
        return (boards.corners if plan.shape == "corners" else boards.edges)(first, base, is_hole)
    if plan.drawing:
        return boards.drawn(first, plan.drawing, is_hole)
    if plan.shape == "track":
        return boards.track(first, zone.name, size["length"], plan.loops, size.get("columns", 0), is_hole)
    if "radius" in size:
        return boards.hexes(first, 2 * size["radius"] + 1, 2 * size["radius"] + 1, "hexagon", is_hole)
    if plan.shape == "hexes":
        return boards.hexes(first, size["columns"], size["rows"], plan.outline, is_hole)
    return boards.squares(first, size["columns"], size["rows"], plan.has_diagonals, is_hole)


def add_fields(layout: Layout, fixed: Fixed) -> None:
    for place in layout.places:
        if place.details:
            place.fields = {name: fixed(value) for name, value in place.details.fields.items()}
    layout.ready.add("places' fields")
