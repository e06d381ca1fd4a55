"""A view made ready for drawing, with what is lit and what the table has needed room for so far."""

from __future__ import annotations

from collections import defaultdict
from copy import copy
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum, auto
from itertools import groupby

from interpreter.contracts.view import CardView, FieldView, PlaceView, VarView, ViewData, ZoneView
from tui.app.pointing import Target
from tui.app.themes import Palette
from tui.app.wording import Wording


class Scale(IntEnum):
    LINE = 0
    SMALL = 1
    MEDIUM = 2
    LARGE = 3


class Glow(Enum):
    NONE = auto()
    MOVED = auto()
    LIT = auto()
    CURSOR = auto()
    PICKED = auto()


@dataclass(frozen=True)
class Mark:
    glow: Glow = Glow.NONE
    key: str = ""


UNMARKED = Mark()


def is_board(zone: ZoneView) -> bool:
    return zone["look"] == "grid" or ("board" in zone and zone["board"]["shape"] in ("track", "map"))


@dataclass(frozen=True)
class Marks:
    """Marks never change a block's size, so pointing never moves anything."""

    lit: frozenset[Target] = frozenset()
    cursor: Target | None = None
    picked: tuple[Target, ...] = ()
    keys: dict[Target, str] = field(default_factory=dict)

    def of(self, target: Target, twin: int = 0) -> Mark:
        """`twin` tells apart cards with one face in one place."""
        picks = self.picked.count(target)
        if target == self.cursor and (twin == picks or target.kind != "card"):
            return Mark(Glow.CURSOR, self.keys.get(target, ""))
        if twin < picks:
            return Mark(Glow.PICKED)
        return Mark(Glow.LIT, self.keys.get(target, "")) if target in self.lit else UNMARKED


@dataclass
class Memory:
    """Keeps the table from shifting as cards come and go. It holds only what every seat could see."""

    most_cards: dict[str, int] = field(default_factory=dict)  # in any one place of a zone
    looks: dict[str, str] = field(default_factory=dict)  # of a zone's cards
    private: set[str] = field(default_factory=set)  # zones that have held a secret
    stocked: set[str] = field(default_factory=set)  # the piles of a market that have held a card
    pieces: dict[int, CardView] = field(default_factory=dict)  # one that each seat owns

    def note(self, view: ViewData) -> None:
        for place in view["places"]:
            zone, cards = place["zone"], place["cards"]
            self.most_cards[zone] = max(self.most_cards.get(zone, 0), len(cards))
            if cards:
                self.looks[zone] = cards[-1]["look"]
            if not all(card["public"] for card in cards):
                self.private.add(zone)
            for card in cards:
                if card["look"] == "piece" and card["public"] and card["face"]:
                    named = [value["seat"] for value in card["face"]["fields"].values() if "seat" in value]
                    if (owner := named[0] if named else place["owner"]) is not None:
                        self.pieces.setdefault(owner, card)


class Scene:
    def __init__(self, view: ViewData, wording: Wording, memory: Memory | None = None) -> None:
        view = {**view, "places": [_with_owners_colors(place, wording.palette) for place in view["places"]]}
        self.view, self.wording, self.palette = view, wording, wording.palette
        self.memory = memory or Memory()
        self.memory.note(view)
        self.marks = Marks()
        self.zones: dict[str, ZoneView] = {zone["name"]: zone for zone in view["zones"]}
        self.places = {place["name"]: place for place in view["places"]}
        self.moved = _last_move(view)
        self.in_zone: dict[str, list[PlaceView]] = defaultdict(list)
        self.attached: dict[str, list[PlaceView]] = defaultdict(list)
        self._layers: dict[str, list[PlaceView]] = defaultdict(list)  # a board's corners and edges
        bases = {
            zone["name"]: zone["board"]["of"]
            for zone in view["zones"]
            if zone["shown"] and "board" in zone and "of" in zone["board"]
        }
        for place in view["places"]:
            if place["zone"] in bases:
                self._layers[bases[place["zone"]]].append(place)
            elif not self.zones[place["zone"]]["shown"]:
                if place["zone"] in bases.values():
                    self.in_zone[place["zone"]].append({**place, "cards": []})
            elif place["parent"]:
                self.attached[place["parent"]].append(place)
            else:
                self.in_zone[place["zone"]].append(place)
        self.place_vars: dict[str, list[VarView]] = defaultdict(list)
        self.seat_vars: dict[int | None, list[VarView]] = defaultdict(list)
        self.sheet = [var for var in view["vars"] if var.get("sheet")]
        for var in (each for each in view["vars"] if not each.get("sheet")):
            (self.place_vars[var["place"]] if var["place"] else self.seat_vars[var["owner"]]).append(var)

    def on_ground(self, color: str) -> Scene:
        """The same scene on felt of another colour."""
        twin = copy(self)
        twin.palette = replace(self.palette, felt=color)
        return twin

    def owned_by(self, seat: int) -> list[PlaceView]:
        return [place for zone in self.in_zone for place in self.spreads_in(zone) if place["owner"] == seat]

    def spreads_in(self, zone: str) -> list[PlaceView]:
        """A zone's places, with each board's first place standing for the whole board."""
        if not is_board(self.zones[zone]):
            return self.in_zone[zone]
        return [next(places) for _, places in groupby(self.in_zone[zone], self._whose)]

    def on_board_with(self, place: PlaceView) -> tuple[list[PlaceView], list[PlaceView]]:
        """All the places of a place's board, and those on that board's corners and edges."""
        whose, zone = self._whose(place), place["zone"]
        return (
            [each for each in self.in_zone[zone] if self._whose(each) == whose],
            [each for each in self._layers[zone] if self._whose(each) == whose],
        )

    def _whose(self, place: PlaceView) -> tuple[int | None, FieldView | None]:
        return place["owner"], self.label_of(place)

    def label_of(self, place: PlaceView) -> FieldView | None:
        """What tells a zone's places apart, or its boards. A number on a track does neither."""
        label = place.get("label")
        return None if label and "at" in place and label["value"].isdecimal() else label

    def shared_zones(self) -> list[ZoneView]:
        return [self.zones[name] for name, places in self.in_zone.items() if places[0]["owner"] is None]

    def mark(self, place: PlaceView) -> Mark:
        mark = self.marks.of(Target("place", place["name"]))
        return Mark(Glow.MOVED) if mark is UNMARKED and place["name"] in self.moved else mark

    def is_waited_for(self, seat: int) -> bool:
        turn = self.view["turn"]
        return turn is not None and (seat == turn["seat"] or seat in turn["waiting"])


def _with_owners_colors(place: PlaceView, palette: Palette) -> PlaceView:
    """A player's piece that has no colour of its own takes that player's."""

    def colored(card: CardView) -> CardView:
        if card["look"] != "piece" or not (face := card["face"]) or "color" in face:
            return card
        seats = [value["seat"] for value in face["fields"].values() if "seat" in value]
        return {**card, "face": {**face, "color": palette.seat(seats[0])}} if seats else card

    return {**place, "cards": list(map(colored, place["cards"]))} if place["cards"] else place


def _last_move(view: ViewData) -> set[str]:
    for entry in reversed(view["log"]):
        if entry["seat"] is not None:
            return set(entry["places"])
    return set()
