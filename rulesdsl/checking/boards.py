"""Checks the zones that are boards, and makes their plans."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace

from rulesdsl import builtins, limits
from rulesdsl.checking import board_names
from rulesdsl.checking.context import Context, Scope
from rulesdsl.checking.conversions import mismatch, truth
from rulesdsl.checking.expressions import check_fixed
from rulesdsl.checking.maps import read_map
from rulesdsl.diagnostics import RulesError, Span, suggest
from rulesdsl.model.boards import Drawing, Link, Shape
from rulesdsl.model.declarations import BoardPlan, Holes, Per, PlaceDetails, Zone
from rulesdsl.model.expressions import Variable, const, loop
from rulesdsl.model.types import CARD, FLAG, NUMBER, PLACE, UNKNOWN, common, list_of
from rulesdsl.reading.nodes import Entry, Map, Scalar

_SHAPES: dict[str, Shape] = {
    "grid": "squares",
    "hexes": "hexes",
    "track": "track",
    "map": "map",
    "corners_of": "corners",
    "edges_of": "edges",
}
# Keys that need another beside them.
_BELONGS_WITH = {
    "diagonals": "grid",
    "lines": "grid",
    "rim": "hexes",
    "color": "",
    "loop": "track",
    "columns": "track",
    "links": "map",
    "holes": "",
    "places": "",
}
_SIZE = re.compile(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*")
_LINK = re.compile(r"\s*([^\s-]+)\s*-+\s*([^\s-]+)\s*")
_NO_MAP = Drawing((), (0, 0), {}, ())


def declare(context: Context) -> None:
    """Gives the places of maps their names, before any expression is checked."""
    zones = [(context.zones[name], entry.map) for name, entry in context.section("zones")]
    for zone, rules in zones:
        zone.board = _plan(context, rules)
    for zone, rules in zones:
        if zone.board and zone.board.shape in ("corners", "edges"):
            _lay_on_base(context, zone, zone.board, rules)
    for zone, rules in zones:
        if zone.board and zone.board.drawing:
            _name_places(context, zone, zone.board.drawing, rules["map"].scalar)


def _plan(context: Context, rules: Map) -> BoardPlan | None:
    keys = [key for key, _ in rules if key in _SHAPES]
    for key in keys[1:]:
        message = f"a zone cannot have both `{keys[0]}` and `{key}`"
        advice = f"declare two zones. In a house rule, `{keys[0]}: null` takes the old board away"
        context.error(rules[key].key.span, "bad-board", message, advice)
    for key, needed in _BELONGS_WITH.items():
        if key in rules and not (needed in keys if needed else keys):
            owner = f"`{needed}`" if needed else "a board"
            advice = (
                f"delete it, or give this zone a `{needed}`"
                if needed
                else "add a `grid`, `hexes`, a `track` or a `map`"
            )
            if key == "columns" and not keys:
                advice = "for a grid, write `grid: {columns: 8, rows: 8}`"
            context.error(rules[key].key.span, "bad-board", f"`{key}` goes only with {owner}", advice)
    if not keys:
        return None
    plan = BoardPlan(_SHAPES[keys[0]], rules[keys[0]].key.span)
    plan.loops, plan.has_diagonals = (rules.text(key) == "true" for key in ("loop", "diagonals"))
    plan.has_lines, plan.color = rules.text("lines") == "true", rules.text("color")
    plan.rim = {side: entry.scalar.text for side, entry in rules.section("rim")}
    if plan.shape == "map":
        try:
            plan.drawing = _with_links(context, read_map(rules["map"].scalar), rules)
        except RulesError as error:
            context.report.add(error.diagnostics[0])
            # Its names are still names, so that one slip gives one message.
            names = re.findall(r"[^\W\d]\w*", rules.text("map"))
            plan.drawing = replace(_NO_MAP, places=dict.fromkeys(names, (0, 0)))
    return plan


def _ends(context: Context, key: Scalar, drawing: Drawing) -> tuple[str, str] | None:
    found = _LINK.fullmatch(key.text)
    if not found or found[1] == found[2]:
        advice = "write the names of two places with a dash between them, as in `fen - moor`"
        context.error(key.span, "bad-map", "this is not a link", advice)
        return None
    for end in (1, 2):
        if found[end] not in drawing.places:
            advice = suggest(found[end], drawing.places, "its places are")
            context.error(
                key.span_of(*found.span(end)), "unknown-name", f"this map has no `{found[end]}`", advice
            )
            return None
    return found[1], found[2]


def _with_links(context: Context, drawing: Drawing, rules: Map) -> Drawing:
    links, listed = {frozenset(link.ends): link for link in drawing.links}, set[frozenset[str]]()
    for _, entry in rules.section("links"):
        if ends := _ends(context, entry.key, drawing):
            if frozenset(ends) in listed:
                advice = "a link goes both ways, so join this to the other"
                context.error(entry.key.span, "repeated-key", "this link is listed twice", advice)
            listed.add(frozenset(ends))
            links.setdefault(frozenset(ends), Link(ends))
    for name, count in Counter(end for ends in links for end in ends).most_common(1):
        if count > limits.LINKS_AT_A_PLACE:
            message = f"`{name}` has {count} links, which is past the limit of {limits.LINKS_AT_A_PLACE}"
            context.error(rules["map"].key.span, "limit", message)
    return replace(drawing, links=tuple(links.values()))


def _lay_on_base(context: Context, zone: Zone, plan: BoardPlan, rules: Map) -> None:
    word = rules[f"{plan.shape}_of"].scalar
    shapes = ("squares", "hexes", "map")[: 2 if plan.shape == "corners" else 3]
    fitting = [each.name for each in context.zones.values() if each.board and each.board.shape in shapes]
    if word.text not in fitting:
        kinds = "a grid or hexagons" if plan.shape == "corners" else "a grid, hexagons or a map"
        advice = (
            suggest(word.text, fitting, "the boards that have them are") or f"name a zone that is {kinds}"
        )
        problem = (
            f"`{word.text}` has no {plan.shape}"
            if word.text in context.zones
            else f"there is no zone named `{word.text}`"
        )
        context.error(word.span, "bad-board", problem, advice)
        return
    plan.base = word.text
    if "per" in rules:
        message = f"there are {plan.shape} for each `{plan.base}` already"
        context.error(rules["per"].key.span, "bad-board", message, "delete `per`")
    zone.per = context.zones[plan.base].per
    if len(_layers(context, plan.base)) == limits.LAYERS + 1:
        message = f"this is past the limit of {limits.LAYERS} zones of corners and edges on a board"
        context.error(word.span, "limit", message)


def _layers(context: Context, base: str) -> list[BoardPlan]:
    return [zone.board for zone in context.zones.values() if zone.board and zone.board.base == base]


def _name_places(context: Context, zone: Zone, drawing: Drawing, picture: Scalar) -> None:
    for name in drawing.places:
        for section, noun in (
            ("kinds", "kind"),
            ("zones", "zone"),
            ("vars", "variable"),
            ("define", "definition"),
            ("cards", "group of cards"),
        ):
            if (other := context.section(section).get(name)) and not zone.per.what:
                found = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", picture.text)
                span = picture.span_of(*found.span()) if found else picture.span
                message = f"`{name}` is already the name of a {noun}, at {other.key.span}"
                context.error(span, "repeated-name", message, "give this place another name")
    if not zone.per.what:
        context.on_maps |= drawing.places.keys()


def check_plans(context: Context) -> None:
    for name, entry in context.section("zones"):
        zone, rules = context.zones[name], entry.map
        if not (plan := zone.board):
            continue
        _sizes(context, plan, rules)
        if zone.per.what == "number" and not plan.base:
            noun = "grid" if plan.shape == "squares" else "board"
            message = f"a {noun} cannot be `per` a number"
            context.error(plan.span, "bad-grid", message, f"declare each {noun} separately")
            zone.per = Per("unknown")
        if "holes" in rules:
            plan.holes = _holes(context, zone, rules["holes"])
        for place, each in rules.section("places"):
            if not board_names.could_have(context, zone, place):
                names = plan.drawing.places if plan.drawing else ()
                advice = suggest(place, names, "its places are") or "write it as in a move"
                context.error(each.key.span, "unknown-name", f"`{name}` has no place named `{place}`", advice)
            plan.details.append(_details(context, place, each))
        _link_details(context, zone, rules)


def _sizes(context: Context, plan: BoardPlan, rules: Map) -> None:
    if plan.shape == "track":
        given = {"length": rules["track"], "columns": rules.get("columns")}
        plan.sizes = {key: check_fixed(context, each, Scope(), NUMBER) for key, each in given.items() if each}
    if plan.shape not in ("squares", "hexes"):
        return
    entry = rules["grid" if plan.shape == "squares" else "hexes"]
    if isinstance(entry.value, Map):
        keys = ["radius"] if "radius" in entry.map else ["columns", "rows"]
        for key in (each for each in keys if each not in entry.map):
            advice = f"add `{key}: NUMBER`, or give only a `radius`"
            context.error(entry.key.span, "missing-key", f"these hexagons have no `{key}`", advice)
        for key, each in entry.map:
            if key in keys:
                plan.sizes[key] = check_fixed(context, each, Scope(), NUMBER)
            elif "radius" in keys:
                advice = "delete one of them. In a house rule, `null` takes the old one away"
                context.error(each.key.span, "bad-board", f"`{key}` does not go with `radius`", advice)
        plan.outline = entry.map.text("shape", plan.outline)
    elif size := _SIZE.fullmatch(entry.scalar.text):
        plan.sizes = {"columns": const(int(size[1]), NUMBER, entry.value.span)}
        plan.sizes["rows"] = const(int(size[2]), NUMBER, entry.value.span)
    else:
        numbers = re.findall(r"\d+", entry.scalar.text)
        advice = f"write `{'x'.join(numbers)}`" if len(numbers) == 2 else "give columns and rows, as in `8x8`"
        if plan.shape == "hexes" and len(numbers) != 2:
            advice += ", or the rings round the middle, as in `{radius: 2}`"
        noun = "grid" if plan.shape == "squares" else "board"
        context.error(entry.value.span, "bad-grid", f"this is not a {noun}'s size", advice)


def _holes(context: Context, zone: Zone, entry: Entry) -> Holes:
    assert zone.board
    spans: dict[str, Span] = {}
    each: Entry | None = entry
    while each and isinstance(each.value, Scalar):
        for found in re.finditer(r"\w+", each.value.text):
            if board_names.could_have(context, zone, found[0]):
                spans.setdefault(found[0], each.value.span_of(*found.span()))
        each = each.replaced if "base" in each.value.text else None
    names = {Variable(name, FLAG): span for name, span in spans.items()}
    words = ("column", "row") if zone.is_grid else ("number",) * (zone.board.shape == "track")
    numbers = tuple(Variable(word, NUMBER) for word in words)
    holes = check_fixed(context, entry, Scope().bind(*names, *numbers))
    if common(holes.type, list_of(FLAG)):
        holes = loop("any", FLAG, holes, truth)
    elif holes.type != FLAG:
        advice = "name the places, as in `[a1, b2]`"
        advice += f", or give a condition on {' and '.join(f'`{word}`' for word in words)}" if words else ""
        mismatch(context, holes, "a list of this board's places", advice)
    return Holes(holes, numbers, names)


def _details(context: Context, name: str, entry: Entry) -> PlaceDetails:
    details = PlaceDetails(name, entry.key.span, entry.map.text("title"), color=entry.map.text("color"))
    for key, each in entry.map:
        if key in ("title", "color"):
            continue
        known = context.place_fields.get(key, UNKNOWN)
        if key not in context.place_fields and _is_of_a_place(context, key):
            message = f"places already have something named `{key}`"
            context.error(each.key.span, "repeated-name", message, "give this field another name")
        value = check_fixed(context, each, Scope(), known)
        if value.type.depth or value.type == CARD:
            value = mismatch(context, value, "a number, a flag, text, a member, a player or a place")
        details.fields[key], context.place_fields[key] = value, common(known, value.type) or known
    return details


def _is_of_a_place(context: Context, name: str) -> bool:
    zone, var, builtin = context.zones.get(name), context.vars.get(name), builtins.BUILTINS.get(name)
    if builtin and builtin.written is builtins.Written.ATTRIBUTE and PLACE in builtin.parameters.values():
        return True
    return bool(zone and zone.per.type == PLACE) or bool(var and var.per and var.per[0].type == PLACE)


def _link_details(context: Context, zone: Zone, rules: Map) -> None:
    """They belong to the zones that give the map's links a place each."""
    for _, entry in rules.section("links"):
        found = _LINK.fullmatch(entry.key.text)
        if not found or not entry.map.entries:
            continue
        details = _details(context, f"{found[1]}_{found[2]}", entry)
        if not (layers := _layers(context, zone.name)):
            advice = f"add a zone for them, as in `road: {{edges_of: {zone.name}}}`"
            context.error(entry.key.span, "bad-map", "only links that are places can have fields", advice)
            return
        for plan in layers:
            plan.details.append(details)
