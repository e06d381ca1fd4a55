"""The names that boards bring: their places, those places' fields, and the ways along a track."""

from __future__ import annotations

import re

from rulesdsl import builtins
from rulesdsl.checking.context import Context
from rulesdsl.diagnostics import Span
from rulesdsl.model.boards import LEFT, RIGHT, Shape
from rulesdsl.model.declarations import Zone
from rulesdsl.model.expressions import Declared, Expr, apply, const, is_declared
from rulesdsl.model.types import DIRECTION, DIRECTIONS, PLACE, PLACES

_SQUARE = "[a-z][1-9][0-9]?"
_FORMS: dict[Shape, str] = {
    "squares": _SQUARE,
    "hexes": _SQUARE,
    "corners": f"{_SQUARE}_[ns][ew]?",
    "edges": f"{_SQUARE}_(?:{'|'.join(DIRECTIONS)})",
}
_ALONG_A_TRACK = {"forward": RIGHT, "backward": LEFT}


def could_have(context: Context, zone: Zone, name: str) -> bool:
    """Whether the board could have a place of that name. Its size may depend on the options."""
    plan = zone.board
    if not plan:
        return False
    if plan.drawing:
        return name in plan.drawing.places
    if plan.base and (base := context.zones[plan.base].board) and base.drawing:
        return any(name in link.names for link in base.drawing.links)
    if plan.shape == "track":
        return name.startswith(zone.name) and bool(re.fullmatch("[1-9][0-9]{0,3}", name[len(zone.name) :]))
    return plan.shape in _FORMS and bool(re.fullmatch(_FORMS[plan.shape], name))


def _has_a_track(context: Context) -> bool:
    return any(zone.board and zone.board.shape == "track" for zone in context.zones.values())


def bare(context: Context, name: str, span: Span) -> Expr | None:
    if name in _ALONG_A_TRACK and name not in context.on_maps and _has_a_track(context):
        return const(_ALONG_A_TRACK[name], DIRECTION, span)
    zones = [zone for zone in context.zones.values() if could_have(context, zone, name)]
    if zones and all(zone.per.what for zone in zones):
        zone, owner = zones[0], zones[0].per.type.noun
        written = name if zone.board and zone.board.shape == "track" else f"{zone.name}.{name}"
        message = f"each {owner} has its own `{name}`"
        return context.error(span, "needs-owner", message, f"say whose: write `{owner.upper()}.{written}`")
    return Declared(PLACE, span, (), "place", name) if zones else None


def of_a_place(context: Context) -> list[str]:
    return [*context.place_fields, *["number"] * _has_a_track(context)]


def attribute(context: Context, owner: Expr, name: str, span: Span) -> Expr | None:
    if owner.type == PLACE and name in context.place_fields:
        return Declared(context.place_fields[name], span, (owner,), "field", name)
    if owner.type == PLACE and name == "number" and _has_a_track(context):
        return apply(builtins.NUMBER_OF, span, owner)
    named = [context.zones[owner.name]] if is_declared(owner, "zone") and owner.type == PLACES else []
    for zone in (each for each in context.zones.values() if each.board and not each.is_grid):
        if not could_have(context, zone, name):
            continue
        if owner.type == PLACES and zone in (named or [zone]):
            return Declared(PLACE, span, (owner,), "place", name)
        if zone.board and zone.board.shape == "track" and zone.per.type == owner.type:
            return Declared(
                PLACE, span, (Declared(PLACES, span, (owner,), "zone", zone.name),), "place", name
            )
    return None
