"""Makes the places, cards and variables that a rule file declares."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from math import prod
from typing import Any

from interpreter.ir.evaluator import Budget, Locals, Thunk
from interpreter.ir.layout import Card, Face, Layout, Place, Slot
from interpreter.ir.words import CHARACTERS_FOR_A_UNIT, Words, length_of
from interpreter.lowering import boards
from rulesdsl import faults, limits
from rulesdsl.diagnostics import Span
from rulesdsl.faults import Fault, within
from rulesdsl.model.declarations import Audience, CardGroup, Design, Per, Var, Zone
from rulesdsl.model.expressions import Expr, Variable, const
from rulesdsl.model.types import NUMBER, PLAYER, TEAM, Type


class Fixed:
    """Evaluates expressions that read no more than has been set up so far. All of that shares one budget."""

    def __init__(self, layout: Layout, thunk: Callable[[Expr], Thunk], words: Words) -> None:
        self._layout, self._thunk, self.words, self._budget = layout, thunk, words, Budget()
        self._budget_for_faces = Budget()
        self._budget.layout = self._budget_for_faces.layout = layout

    def __call__(self, expr: Expr, names: Locals | None = None) -> Any:
        if "cards" in self._layout.ready and not self._budget.faces:
            self._budget.faces = [sides[0] for sides in self._layout.sides]
        return self._thunk(expr)(self._budget, dict(names or {}))

    def pay_for_words(self, price: int, span: Span) -> None:
        self._budget.fuel -= price
        if self._budget.fuel < 0:
            raise faults.too_many_words().at(span)

    def length_shown(self, face: Face) -> int:
        """A bound on the characters that its `show` gives."""
        length, fields = 0, self._layout.model.fields
        self._budget_for_faces.faces = self._budget.faces
        for piece in face.design.show or ():
            if isinstance(piece, str) or not piece.type.depth:
                length += len(piece) if isinstance(piece, str) else self.words.longest(piece.type)
                continue
            names = {field: face.values.get(name, field.type.nothing) for name, field in fields.items()}
            with suppress(Fault):  # That is a fault only if someone sees the face.
                length += self.words.characters(piece.type, self._thunk(piece)(self._budget_for_faces, names))
        return length


def set_up(layout: Layout, fixed: Fixed, span: Span) -> None:
    model = layout.model
    nothing = const(0, NUMBER, span)
    layout.places.append(Place("none", Zone("", span, per=Per()), holds=0))
    for zone in model.zones.values():
        _add_zone(layout, fixed, zone, ())
    layout.ready.add("places")
    boards.add_fields(layout, fixed)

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
            _add_design(layout, fixed, group, design)
    _tell_names_apart(layout)
    layout.ready.add("cards")

    if model.teams and model.teams.is_fixed:
        layout.fixed_teams = fixed(model.teams.of_seats)
    _finish_places(layout, fixed)
    for var in model.vars.values():
        _add_var(layout, fixed, var)
    layout.ready.add("vars")
    lengths = [fixed.length_shown(face) for face in layout.faces]
    for face, length in zip(layout.faces, lengths, strict=True):
        face.length = max(face.length, length)
    fixed.words.forget()


def _player_of(layout: Layout, per: Per, owner: int) -> int:
    return owner if per.what == "player" else layout.places[owner].owner if per.what == "zones" else 0


def _add_zone(layout: Layout, fixed: Fixed, zone: Zone, waiting: tuple[str, ...]) -> None:
    per = zone.per
    if zone.name in layout.zone_places:
        return
    if zone.name in waiting or len(waiting) > limits.CALL_DEPTH:
        raise Fault("circular", f"`{zone.name}` is `per` a zone that is `per` it", "change one `per`").at(
            zone.span
        )
    for name in per.names if per.what == "zones" else ():
        _add_zone(layout, fixed, layout.model.zones[name], (*waiting, zone.name))
    if zone.board and zone.board.base:
        _add_zone(layout, fixed, layout.model.zones[zone.board.base], (*waiting, zone.name))
    by_owner = {}
    for owner in layout.owners(per) if per.what not in ("", "number") else [0]:
        prefix = f"{layout.written(per.type, owner)}." if owner else ""
        first = len(layout.places)
        for place in _places(layout, fixed, zone, prefix, owner):
            place.owner, place.parent = _player_of(layout, per, owner), owner if per.what == "zones" else 0
            place.label = (per.type, owner) if per.what == "kind" else place.label
            if place.name in layout.place_numbers:
                raise Fault(
                    "repeated-name", f"two places would be named `{place.name}`", "rename this zone"
                ).at(zone.span)
            layout.place_numbers[place.name] = within(
                len(layout.places), 0, limits.PLACES, zone.span, "places"
            )
            layout.places.append(place)
        by_owner[owner] = tuple(range(first, len(layout.places)))
    layout.zone_places[zone.name] = by_owner


def _places(layout: Layout, fixed: Fixed, zone: Zone, prefix: str, owner: int) -> list[Place]:
    name = prefix + zone.name
    price = len(name) // CHARACTERS_FOR_A_UNIT
    fixed.pay_for_words(price, zone.span)
    if zone.number:
        count = within(fixed(zone.number), 0, limits.PLACES, zone.number.span, "places")
        fixed.pay_for_words(count * price, zone.span)
        return [Place(f"{name}{number}", zone, label=(NUMBER, number)) for number in range(1, count + 1)]
    return boards.places(layout, fixed, zone, prefix, owner) if zone.board else [Place(name, zone)]


def _combinations(fixed: Fixed, sources: list[tuple[Variable, Expr]], names: Locals) -> Iterator[Locals]:
    if not sources:
        yield names
        return
    for value in fixed(sources[0][1], names):
        yield from _combinations(fixed, sources[1:], {**names, sources[0][0]: value})


def _existing(fixed: Fixed, design: Design) -> list[Locals]:
    found, key = [], design.sorted_by
    for tried, names in enumerate(_combinations(fixed, list(design.combinations.items()), {})):
        within(tried, 0, limits.FACES, design.span, "combinations")
        if fixed(design.where, names):
            found.append(names)
    return sorted(found, key=lambda names: fixed(key, names)) if key else found


def _add_design(layout: Layout, fixed: Fixed, group: CardGroup, design: Design) -> None:
    for names in _existing(fixed, design):
        copies = within(fixed(design.copies, names), 0, limits.CARDS, design.copies.span, "cards")
        within(len(layout.cards) - 1 + copies, 0, limits.CARDS, design.span, "cards")
        start = fixed(design.into, names)
        if copies and not start:
            raise Fault("no-place", "these cards have no place to start in", "give them an `into`").at(
                design.into.span
            )
        if copies:
            first = len(layout.faces)
            layout.faces += _faces(layout, fixed, group, design, names)
            within(len(layout.faces) - 1, 0, limits.FACES, design.span, "different faces")
            layout.cards += [Card(range(first, len(layout.faces)), start)] * copies


def _faces(layout: Layout, fixed: Fixed, group: CardGroup, design: Design, names: Locals) -> Iterator[Face]:
    shared = {variable.name: value for variable, value in names.items()}
    shared |= {name: fixed(value, names) for name, value in design.fields.items()}
    sides = {name: fixed(values, names) for name, values in design.sides.items()}
    count = len(next(iter(sides.values()), [0]))
    for name, values in sides.items():
        if within(len(values), 1, limits.SIDES, design.sides[name].span, "sides") != count:
            message = f"`{name}` has {len(values)} sides, but the field before it has {count}"
            raise Fault("bad-sides", message, "give every field a value for each side").at(
                design.sides[name].span
            )
    named_by = (*(variable.name for variable in names), *sides)
    for side in range(count):
        values = shared | {name: each[side] for name, each in sides.items()}
        spelt = [
            (layout.model.fields[name].type, values[name])
            for name in (sides if design.is_named else named_by)
        ]
        own = length_of(design) + len(group.name)
        price = sum(fixed.words.price(*each) for each in spelt) + own // CHARACTERS_FOR_A_UNIT
        fixed.pay_for_words(price + len(values), design.span)
        name = _spell(layout, named_by, values) if named_by and not design.is_named else design.name
        length = own + sum(fixed.words.characters(*each) for each in spelt)
        yield Face(name, _spell(layout, tuple(sides), values), values, named_by, group, design, length)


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


def _audience(layout: Layout, fixed: Fixed, audience: Audience | None, owner: int) -> int:
    if not audience:
        return 0
    if not audience.players:
        return layout.everyone
    if not audience.is_fixed:
        return layout.everyone - 1
    return sum(1 << player for player in set(fixed(audience.players, {audience.owner: owner})) if player)


def _is_of_team(audience: Audience | None) -> bool:
    return bool(audience and audience.owner.type == TEAM)


def _finish_places(layout: Layout, fixed: Fixed) -> None:
    starting: dict[int, int] = defaultdict(int)
    for card in layout.cards[1:]:
        starting[card.start] += 1
    for number, place in enumerate(layout.places[1:], 1):
        zone = place.zone
        team = place.label[1] if place.label and _is_of_team(zone.seen_by) else 0
        place.audience = _audience(layout, fixed, zone.seen_by, team or place.owner)
        place.ordered = place.audience in (0, layout.everyone) if zone.ordered is None else zone.ordered
        if zone.holds:
            place.holds = within(fixed(zone.holds), 0, limits.LARGEST_NUMBER, zone.holds.span, "cards")
            if starting[number] > place.holds:
                message = f"`{place.name}` holds {place.holds}, but {starting[number]} cards start there"
                raise Fault("full", message, "start them in another zone, and deal them out").at(
                    zone.holds.span
                )


def _add_var(layout: Layout, fixed: Fixed, var: Var) -> None:
    start, each = fixed(var.start), [layout.owners(per) for per in var.per]
    within(len(layout.slots) + prod(map(len, each)), 0, limits.LIST_ITEMS, var.span, "variables")
    holders = range(layout.count(TEAM if _is_of_team(var.seen_by) else PLAYER) or 0)
    audiences = tuple(_audience(layout, fixed, var.seen_by, owner) for owner in holders)
    slots = layout.var_slots[var.name] = {}
    for owners in product(*each):
        player = next(filter(None, map(_player_of, [layout] * len(owners), var.per, owners)), 0)
        slot = Slot(var.type, start, var, owners, audiences[player], holder=player)
        if _is_of_team(var.seen_by):
            slot.holder = owners[[per.type for per in var.per].index(TEAM)]
            # With few players, some teams may have nobody on them.
            is_playing = not layout.fixed_teams or slot.holder in layout.fixed_teams
            slot.audience = audiences[slot.holder] * is_playing
        slots[owners] = layout.add_slot(slot)
        if card := slot.owner("cards"):
            slot.card, slot.audience = card, 0
            slot.audiences = (audiences[player],) * len(audiences) if player else audiences
            layout.card_slots.setdefault(card, []).append(slots[owners])
