"""Makes the places, cards and variables that a rule file declares."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from interpreter.compiler.layout import Card, Face, Layout, Place, Slot
from interpreter.compiler.resolver import Resolver
from interpreter.runtime.evaluator import Locals
from interpreter.runtime.faults import Fault
from interpreter.runtime.geometry import Grid
from rulesdsl import limits
from rulesdsl.diagnostics import Span
from rulesdsl.model.declarations import Audience, CardGroup, Design, Per, Zone
from rulesdsl.model.expressions import Expr, Variable, const
from rulesdsl.model.types import NUMBER, Type, member_of


def set_up(resolver: Resolver, span: Span) -> None:
    layout, model = resolver.layout, resolver.layout.model
    nothing = const(0, NUMBER, span)
    layout.places.append(Place("none", Zone("", span, per=Per(), is_grid=False), holds=0))
    for zone in model.zones.values():
        _add_zone(resolver, zone, ())
    layout.ready.add("places")

    blank = Design(
        "",
        span,
        is_named=True,
        combinations={},
        where=nothing,
        copies=nothing,
        fields={},
        sides={},
        into=nothing,
    )
    layout.faces.append(Face("none", "", {}, (), CardGroup("", span, look="card"), blank))
    layout.cards.append(Card(range(1), 0))
    for group in model.groups.values():
        for design in group.designs:
            _add_design(resolver, group, design)
    _tell_names_apart(layout)
    layout.ready.add("cards")

    _finish_places(resolver)
    _add_vars(resolver)
    layout.ready.add("vars")


def _within(number: int, least: int, most: int, span: Span, what: str) -> int:
    if number > most:
        raise Fault(span, "limit", f"this makes {number:,} {what}, which is past the limit of {most:,}")
    if number < least:
        raise Fault(span, "bad-number", f"this makes {number} {what}, but there must be at least {least}")
    return number


def _owners(layout: Layout, per: Per) -> list[tuple[int, str]]:
    """What there is one for, with the start of its name."""
    if per.what == "player":
        return [(player, f"p{player}.") for player in range(1, layout.players + 1)]
    if per.what == "kind":
        return [
            (number, f"{each.name}.")
            for number, each in enumerate(layout.model.kinds[per.names[0]].members, 1)
        ]
    if per.what == "zones":
        return [
            (place, f"{layout.places[place].name}.") for name in per.names for place in layout.places_of(name)
        ]
    return [(0, "")]


def _player_of(layout: Layout, per: Per, owner: int) -> int:
    return owner if per.what == "player" else layout.places[owner].owner if per.what == "zones" else 0


def _add_zone(resolver: Resolver, zone: Zone, waiting: tuple[str, ...]) -> None:
    layout, per = resolver.layout, zone.per
    if zone.name in layout.zone_places:
        return
    if zone.name in waiting or len(waiting) > limits.CALL_DEPTH:
        raise Fault(
            zone.span, "circular", f"`{zone.name}` is `per` a zone that is `per` it", "change one `per`"
        )
    for name in per.names if per.what == "zones" else ():
        _add_zone(resolver, layout.model.zones[name], (*waiting, zone.name))
    by_owner = {}
    for owner, prefix in _owners(layout, per):
        first = len(layout.places)
        for place in _places(resolver, zone, prefix):
            place.owner, place.parent = _player_of(layout, per, owner), owner if per.what == "zones" else 0
            place.label = (member_of(per.names[0]), owner) if per.what == "kind" else place.label
            if place.name in layout.place_numbers:
                raise Fault(
                    zone.span,
                    "repeated-name",
                    f"two places would be named `{place.name}`",
                    "rename this zone",
                )
            layout.place_numbers[place.name] = _within(
                len(layout.places), 0, limits.PLACES, zone.span, "places"
            )
            layout.places.append(place)
        by_owner[owner] = tuple(range(first, len(layout.places)))
    layout.zone_places[zone.name] = by_owner


def _places(resolver: Resolver, zone: Zone, prefix: str) -> list[Place]:
    layout, name = resolver.layout, prefix + zone.name
    if zone.number:
        count = _within(resolver.fixed(zone.number), 0, limits.PLACES, zone.number.span, "places")
        return [Place(f"{name}{number}", zone, label=(NUMBER, number)) for number in range(1, count + 1)]
    if not zone.grid:
        return [Place(name, zone)]
    columns = _within(resolver.fixed(zone.grid[0]), 1, limits.GRID_COLUMNS, zone.grid[0].span, "columns")
    rows = _within(resolver.fixed(zone.grid[1]), 1, limits.GRID_ROWS, zone.grid[1].span, "rows")
    grid = Grid(len(layout.places), columns, rows)
    layout.geometry.grids |= dict.fromkeys(range(grid.first, grid.first + columns * rows), grid)
    prefix = f"{name}." if prefix or "a1" in layout.place_numbers else ""
    return [
        Place(f"{prefix}{chr(ord('a') + column - 1)}{row}", zone, column=column, row=row)
        for row in range(1, rows + 1)
        for column in range(1, columns + 1)
    ]


def _combinations(
    resolver: Resolver, sources: list[tuple[Variable, Expr]], names: Locals
) -> Iterator[Locals]:
    if not sources:
        yield names
        return
    for value in resolver.fixed(sources[0][1], names):
        yield from _combinations(resolver, sources[1:], {**names, sources[0][0]: value})


def _existing(resolver: Resolver, design: Design) -> list[Locals]:
    found, key = [], design.sorted_by
    for tried, names in enumerate(_combinations(resolver, list(design.combinations.items()), {})):
        _within(tried, 0, limits.FACES, design.span, "combinations")
        if resolver.fixed(design.where, names):
            found.append(names)
    return sorted(found, key=lambda names: resolver.fixed(key, names)) if key else found


def _add_design(resolver: Resolver, group: CardGroup, design: Design) -> None:
    layout = resolver.layout
    for names in _existing(resolver, design):
        copies = _within(resolver.fixed(design.copies, names), 0, limits.CARDS, design.copies.span, "cards")
        _within(len(layout.cards) - 1 + copies, 0, limits.CARDS, design.span, "cards")
        start = resolver.fixed(design.into, names)
        if copies and not start:
            raise Fault(
                design.into.span, "no-place", "these cards have no place to start in", "give them an `into`"
            )
        if copies:
            first = len(layout.faces)
            layout.faces += _faces(resolver, group, design, names)
            _within(len(layout.faces) - 1, 0, limits.FACES, design.span, "different faces")
            layout.cards += [Card(range(first, len(layout.faces)), start)] * copies


def _faces(resolver: Resolver, group: CardGroup, design: Design, names: Locals) -> Iterator[Face]:
    layout = resolver.layout
    shared = {variable.name: value for variable, value in names.items()}
    shared |= {name: resolver.fixed(value, names) for name, value in design.fields.items()}
    sides = {name: resolver.fixed(values, names) for name, values in design.sides.items()}
    count = len(next(iter(sides.values()), [0]))
    for name, values in sides.items():
        if _within(len(values), 1, limits.SIDES, design.sides[name].span, "sides") != count:
            message = f"`{name}` has {len(values)} sides, but the field before it has {count}"
            raise Fault(
                design.sides[name].span, "bad-sides", message, "give every field a value for each side"
            )
    named_by = (*(variable.name for variable in names), *sides)
    for side in range(count):
        values = shared | {name: each[side] for name, each in sides.items()}
        name = _spell(layout, named_by, values) if named_by and not design.is_named else design.name
        yield Face(name, _spell(layout, tuple(sides), values), values, named_by, group, design)


def _spell(layout: Layout, fields: tuple[str, ...], values: dict[str, Any]) -> str:
    def spelling(type: Type, value: Any) -> str:
        is_member = type.base == "member" and value
        return (
            layout.member(type, value).written if is_member else "_".join(layout.written(type, value).split())
        )

    words = [spelling(layout.model.fields[name].type, values[name]) for name in fields]
    is_terse = all(len(word) <= 2 for word in words) and sum(word[-1:].isdigit() for word in words) <= 1
    return ("" if is_terse else "_").join(words)


def _tell_names_apart(layout: Layout) -> None:
    """Different cards that would be written alike get their group's name, and then a number."""
    for is_last_resort in (False, True):
        alike: dict[tuple[str, bool], dict[range, list[Face]]] = defaultdict(dict)
        for card in dict.fromkeys(layout.cards[1:]):
            for face in (layout.faces[number] for number in card.faces):
                alike[face.name, len(card.faces) > 1].setdefault(card.faces, []).append(face)
        for cards in (each for each in alike.values() if len(each) > 1):
            for number, faces in enumerate(cards.values(), 1):
                for face in faces:
                    face.name = (
                        f"{face.name}_{number}" if is_last_resort else f"{face.group.name}_{face.name}"
                    )


def _audience(resolver: Resolver, audience: Audience | None, owner: int) -> int:
    if not audience:
        return 0
    if not audience.players:
        return resolver.layout.everyone
    return sum(
        1 << player for player in set(resolver.fixed(audience.players, {audience.owner: owner})) if player
    )


def _finish_places(resolver: Resolver) -> None:
    layout = resolver.layout
    starting: dict[int, int] = defaultdict(int)
    for card in layout.cards[1:]:
        starting[card.start] += 1
    for number, place in enumerate(layout.places[1:], 1):
        zone = place.zone
        place.audience = _audience(resolver, zone.seen_by, place.owner)
        place.ordered = place.audience in (0, layout.everyone) if zone.ordered is None else zone.ordered
        if zone.holds:
            place.holds = _within(
                resolver.fixed(zone.holds), 0, limits.LARGEST_NUMBER, zone.holds.span, "cards"
            )
            if starting[number] > place.holds:
                message = f"`{place.name}` holds {place.holds}, but {starting[number]} cards start there"
                raise Fault(zone.holds.span, "full", message, "start them in another zone, and deal them out")


def _add_vars(resolver: Resolver) -> None:
    layout = resolver.layout
    for var in layout.model.vars.values():
        start = resolver.fixed(var.start)
        layout.var_slots[var.name] = {}
        for owner, _ in _owners(layout, var.per):
            audience = _audience(resolver, var.seen_by, _player_of(layout, var.per, owner))
            layout.var_slots[var.name][owner] = layout.add_slot(Slot(var.type, start, var, owner, audience))
        _within(len(layout.slots), 0, limits.LIST_ITEMS, var.span, "variables")
