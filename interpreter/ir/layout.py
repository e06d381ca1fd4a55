"""The numbered places, cards and variables of a game. Number 0 of each is `none`."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rulesdsl.model.declarations import (
    CardGroup,
    Design,
    Member,
    Model,
    OptionValue,
    Per,
    PlaceDetails,
    Var,
    Zone,
)
from rulesdsl.model.expressions import Expr
from rulesdsl.model.geometry import Geometry
from rulesdsl.model.types import CARD, CARD_NAME, DIRECTIONS, NUMBER, Type, list_of
from rulesdsl.sizes import fingerprinter

UNLIMITED = 1 << 30
# Slots below this hold what is read from `none`, and are never written.
FIRST_REAL_SLOT = 2
# A move that waits for the others' in a simultaneous choice: its player, action and choices, each as a list.
ANSWER = Type("answer")


def holds_cards(type: Type) -> bool:
    return holds_cards(type.element) if type.is_list else type in (CARD, ANSWER)


@dataclass(eq=False)
class Place:
    name: str
    zone: Zone
    owner: int = 0
    parent: int = 0
    label: tuple[Type, int] | None = None  # the member or number that it is for
    column: int = 0
    row: int = 0
    title: str = ""  # what a sentence calls a place on a board, unless its number will do
    # From a board's `places` or `links`.
    details: PlaceDetails | None = None
    fields: dict[str, Any] = field(default_factory=dict)
    holds: int = UNLIMITED
    # Who sees its cards: bit 0 is a spectator, and bit n is player n.
    audience: int = 0
    ordered: bool = True


@dataclass(eq=False)
class Face:
    name: str
    side: str  # how this side is written, among the sides of its card
    values: dict[str, Any]
    named_by: tuple[str, ...]  # the fields that tell it from the others of its design
    group: CardGroup
    design: Design
    length: int = 0  # a bound on the characters that name it or show it
    text: str = ""  # the rules printed on it, with its own values filled in

    @property
    def corners(self) -> tuple[str, ...]:
        """The fields that are its key figures, without those that it lacks."""
        return tuple(name for name in self.design.corners if name in self.values)


@dataclass(frozen=True)
class Card:
    """Cards with the same faces are copies, which only their variables tell apart."""

    faces: range
    start: int


@dataclass(eq=False)
class Slot:
    """Holds a variable's value for one owner, or something that the flow must remember while it is paused."""

    type: Type
    start: Any
    var: Var | None = None
    owners: tuple[int, ...] = ()  # one for each of `var.per`
    audience: int = 0
    # A card's variable has no audience of its own. It is seen with the card, by who may where that lies.
    card: int = 0
    audiences: tuple[int, ...] = ()  # by the owner of the card's place
    # What `owner` is in its `seen_by`. If that changes in play, `audience` is all who may ever see it.
    holder: int = 0

    def owner(self, what: str) -> int:
        pairs = zip(self.var.per if self.var else (), self.owners, strict=True)
        return next((owner for per, owner in pairs if per.what == what), 0)


@dataclass(eq=False)
class Layout:
    model: Model
    options: dict[str, OptionValue]
    players: int
    longest_literal: int = 0  # a bound on the characters of any text in quotes
    geometry: Geometry = field(default_factory=Geometry)
    places: list[Place] = field(default_factory=list)
    # For each zone, its places by what they are `per`; the key is 0 if they are not.
    zone_places: dict[str, dict[int, tuple[int, ...]]] = field(default_factory=dict)
    place_numbers: dict[str, int] = field(default_factory=dict)
    # Other names for corners and edges, and the names of holes, which stand for `none`.
    place_aliases: dict[str, int] = field(default_factory=dict)
    faces: list[Face] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    slots: list[Slot] = field(default_factory=lambda: [Slot(NUMBER, 0), Slot(list_of(NUMBER), ())])
    var_slots: dict[str, dict[tuple[int, ...], int]] = field(default_factory=dict)
    # The slots of each card that has variables. Copies have theirs in the same order.
    card_slots: dict[int, list[int]] = field(default_factory=dict)
    # For each `group_by` that gives text, all the texts that it can give.
    texts: dict[Expr, tuple[str, ...]] = field(default_factory=dict)
    # Each seat's team, if there are teams and play cannot change them.
    fixed_teams: tuple[int, ...] = ()
    # Which of "places", "cards" and "vars" are complete.
    ready: set[str] = field(default_factory=set)
    # What `Facts` has worked out of constant lists, by their identity.
    constants: dict[int, Any] = field(default_factory=dict)

    @property
    def everyone(self) -> int:
        return (2 << self.players) - 1

    @cached_property
    def holds(self) -> tuple[int, ...]:
        return tuple(place.holds for place in self.places)

    @cached_property
    def is_ordered(self) -> tuple[bool, ...]:
        return tuple(place.ordered for place in self.places)

    @cached_property
    def is_open(self) -> tuple[bool, ...]:
        return tuple(place.audience == self.everyone for place in self.places)

    @cached_property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(card.faces) for card in self.cards)

    @cached_property
    def designs(self) -> tuple[Design, ...]:
        return tuple(self.faces[sides[0]].design for sides in self.sides)

    @cached_property
    def first_named(self) -> dict[int, int]:
        """For the number of each name, the first card that has it."""
        named = [(design.name_number, card) for card, design in enumerate(self.designs) if design.name_number]
        return dict(reversed(named))

    @cached_property
    def namesakes(self) -> tuple[int, ...]:
        """For each face, the first that is written in the same way."""
        first: dict[str, int] = {}
        return tuple(first.setdefault(face.name, number) for number, face in enumerate(self.faces))

    @cached_property
    def lookalikes(self) -> tuple[int, ...]:
        """For each face, the first that has the same name and the same fields."""
        first: dict[object, int] = {}
        key_of = fingerprinter()
        keys = (
            (face.name, frozenset((field, key_of(value)) for field, value in face.values.items()))
            for face in self.faces
        )
        return tuple(first.setdefault(key, number) for number, key in enumerate(keys))

    @cached_property
    def counters(self) -> dict[int, list[int]]:
        """The `card_slots` that somebody may see."""
        seen = {
            card: [n for n in slots if any(self.slots[n].audiences)]
            for card, slots in self.card_slots.items()
        }
        return {card: slots for card, slots in seen.items() if slots}

    @cached_property
    def variants(self) -> Counter[int]:
        """For each first namesake that has `counters`, how many cards could be told apart under its name."""
        names = [{self.namesakes[face] for face in sides} for sides in self.sides]
        with_counters = {name for card in self.counters for name in names[card]}
        return Counter(name for each in names for name in each & with_counters)

    @cached_property
    def looks(self) -> dict[str, int]:
        """The cards that have each `look`, as the bits of an integer."""
        looks: dict[str, int] = {}
        for number, card in enumerate(self.cards[1:], 1):
            look = self.faces[card.faces[0]].group.look
            looks[look] = looks.get(look, 0) | 1 << number
        return looks

    @cached_property
    def copies(self) -> list[int]:
        """For each card, itself and its copies, as the bits of an integer."""
        alike: dict[range, int] = {}
        for number, card in enumerate(self.cards):
            alike[card.faces] = alike.get(card.faces, 0) | 1 << number
        return [alike[card.faces] for card in self.cards]

    def count(self, type: Type) -> int | None:
        """How many values the type has, `none` included, if they are numbered."""
        if type.base == "member":
            return len(self.model.kinds[type.kind].members) + 1
        counts = {"player": self.players + 1, "direction": len(DIRECTIONS) + 1}
        counts |= {"place": len(self.places)} if "places" in self.ready else {}
        counts |= {"card": len(self.cards)} if "cards" in self.ready else {}
        return counts.get(type.base)

    def places_of(self, zone: str) -> tuple[int, ...]:
        return tuple(place for places in self.zone_places[zone].values() for place in places)

    def owners(self, per: Per) -> tuple[int, ...]:
        """Each thing that there is one for."""
        if per.what == "zones":
            return tuple(place for zone in per.names for place in self.places_of(zone))
        if per.type == CARD_NAME and per.names[1:]:
            designs = (design for group in per.names[1:] for design in self.model.groups[group].designs)
            return tuple(dict.fromkeys(design.name_number for design in designs if design.is_named))
        everything = range(1, self.count(per.type) or 0)
        if per.what == "cards" and per.names:
            return tuple(
                card for card in everything if self.faces[self.sides[card][0]].group.name in per.names
            )
        return tuple(everything)

    def member(self, type: Type, number: int) -> Member:
        return self.model.kinds[type.kind].members[number - 1]

    def add_slot(self, slot: Slot) -> int:
        self.slots.append(slot)
        return len(self.slots) - 1

    def written(self, type: Type, value: Any) -> str:
        """A value as it is written in a move. A card is given as its face."""
        if type.is_list:
            return " ".join(self.written(type.element, item) for item in value)
        if type.base in ("number", "text", "stride"):
            return str(value)
        if type.base == "flag":
            return "true" if value else "false"
        if not value:
            return "none"
        if type.base == "picture":
            return "/".join(
                "".join(self.member(type, each).written if each else "." for each in row) for row in value
            )
        if type.base == "member":
            return self.member(type, value).name
        if type.base == "direction":
            return DIRECTIONS[value - 1]
        if type.base == "player":
            return f"p{value}"
        return self.places[value].name if type.base == "place" else self.faces[value].name  # type: ignore[no-any-return]
