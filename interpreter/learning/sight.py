"""What each seat of a game can see, as `runtime/features.c` reads it.

Things are named from the seat's own place at the table, so that every seat learns from the others' games.
Boards are the exception, since each seat may play up a board in its own direction.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from typing import Any

from interpreter.backends.native.listing import spelling_columns
from interpreter.ir.layout import Face, Layout, Slot, holds_cards
from interpreter.knowledge.compiled import CompiledGame
from interpreter.lowering.results import condition_of, conditions
from rulesdsl.model.types import CARD, NUMBER, PLACE, PLAYER, Type, member_of
from rulesdsl.sizes import fingerprint

_SORTS = (NUMBER, PLAYER, PLACE, CARD)
_EMPTY, _HIDDEN = 1, 2  # the first two looks
_MOST_FIELDS, _MOST_STOCKS = 4, 100
_MOST_TRAITS = (1 << 16) - 1
# With no more looks than this, a whole hand can be a feature.
_FEW_LOOKS = 12


def sights_of(game: CompiledGame) -> list[Any]:
    """A `struct Sights`, as nested lists."""
    layout, model = game.program.layout, game.program.layout.model
    writer, prompts = _Writer(layout), sorted({menu.prompt.name for menu in game.program.menus})
    choices = [
        [
            word
            for choice, column in zip(action.choices, spelling_columns(action), strict=True)
            for word in (_sort(choice.item_type), not choice.is_plain, column)
        ]
        for action in game.program.actions
    ]
    return [
        *map(bool, (model.scoring.estimate or model.scoring.score, model.scoring.estimate, model.teams)),
        *(bool(writer.conditions), len(set(layout.lookalikes)) - 1 <= _FEW_LOOKS, game.secrets),
        bool(writer.stocks),
        [part for me in range(1, layout.players + 1) for part in writer.sight(me)],
        [prompts.index(site.menu.prompt.name) for site in game.program.sites],
        choices,
    ]


def _sort(type: Type) -> int:
    return _SORTS.index(type) if type in _SORTS else len(_SORTS)


class _Writer:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.conditions = {each: number for number, each in enumerate(conditions(layout), 1)}
        self._keys: dict[Hashable, int] = {}
        self._traits: dict[Hashable, int] = {"empty": _EMPTY, "hidden": _HIDDEN}
        self._boards = list(dict.fromkeys(layout.geometry.boards.values()))
        fields = layout.model.fields.values()
        self._pictured_kinds = {member_of(each.type.kind) for each in fields if each.type.base == "picture"}
        self._start: dict[int, list[int]] = {}
        for card in layout.cards[1:]:
            self._start.setdefault(card.start, []).append(card.faces[0])
        # A field tells something of a face only if some other faces share its value, and not all.
        faces = [layout.faces[number] for number in set(layout.lookalikes) if number]
        counts = Counter(pair for face in faces for pair in face.values.items() if isinstance(pair[1], int))
        self._shared = {pair for pair, count in counts.items() if 1 < count < len(faces)}
        for pair in sorted(self._shared):
            self._trait(pair)
        can_hoard = any(place.owner and place.audience != layout.everyone for place in layout.places)
        copies = Counter(layout.lookalikes[face] for card in layout.cards[1:] for face in card.faces)
        stocks = [face for face, count in copies.most_common(_MOST_STOCKS) if can_hoard and count > 2]
        self.stocks = {face: number for number, face in enumerate(stocks, 1)}

    def _key(self, *name: Hashable) -> int:
        return self._keys.setdefault(name, len(self._keys) + 1)

    def _trait(self, name: Hashable) -> int:
        return min(self._traits.setdefault(name, len(self._traits) + 1), _MOST_TRAITS)

    def _seen_from(self, me: int, type: Type, value: Any) -> Any:
        if type == PLAYER:
            return value and (value - me) % self._layout.players + 1
        return self._place_key(me, value) if type == PLACE else value

    def _place_key(self, me: int, number: int) -> int:
        if not number:
            return 0
        place = self._layout.places[number]
        owner = self._seen_from(me, PLAYER, place.owner)
        on_board = self._layout.geometry.boards.get(number)
        spot = (number - on_board.first, 0 if place.owner else me) if on_board else None
        return self._key(
            "place", place.zone.name, owner, self._place_key(me, place.parent), place.label, spot
        )

    def sight(self, me: int) -> list[Any]:
        layout = self._layout
        faces = [
            [_HIDDEN, *[0] * (_MOST_FIELDS + 4)],
            *(self._face(me, face) for face in range(1, len(layout.faces))),
        ]
        slots, of_places = list[int](), dict[int, list[int]]()
        for number, slot in enumerate(layout.slots):
            if slot.var and slot.var.seen_by and slot.audience >> me & 1 and not slot.card:
                pairs = zip(slot.var.per, slot.owners, strict=True)
                slots += self._slot(
                    number, slot, *(self._seen_from(me, per.type, each) for per, each in pairs)
                )
                if len(slot.owners) == 1 and (place := slot.owner("zones")):
                    of_places.setdefault(place, []).extend(self._slot(number, slot))
        places = [
            word
            for number in range(len(layout.places))
            for word in (*self._place(me, number, faces), of_places.get(number, []))
        ]
        cards = [self._counters(me, card) for card in range(len(layout.cards))] if layout.counters else []
        return [places, [word for face in faces for word in face], slots, cards]

    def _face(self, me: int, number: int) -> list[Any]:
        face, fields = self._layout.faces[number], self._layout.model.fields
        stock = self.stocks.get(self._layout.lookalikes[number], 0)
        seen = {
            name: self._seen_from(me, PLAYER, value) if fields[name].type == PLAYER else value
            for name, value in face.values.items()
        }
        look = self._trait((face.design.number, *map(fingerprint, seen.items())))
        shared = [
            (name, seen[name])
            for name, value in face.values.items()
            if isinstance(value, int)
            and (name, value) in self._shared
            and (value or not face.design.is_named)
        ][:_MOST_FIELDS]
        is_in_pack = len(shared) > 1 and all(fields[name].type != PLAYER for name, _ in shared[:2])
        pack = self._key("pack", shared[0][0], shared[1][0]) if is_in_pack and not face.design.is_named else 0
        return [
            look,
            *map(self._trait, shared),
            *[0] * (_MOST_FIELDS - len(shared)),
            pack,
            stock,
            *self._pictured(face),
        ]

    def _pictured(self, face: Face) -> tuple[int, list[int]]:
        """What it counts as in a picture, and what its own picture wants of a board that it covers."""
        fields, geometry = self._layout.model.fields, self._layout.geometry
        values = [(fields[name].type, value) for name, value in face.values.items()]
        member = next((value for type, value in values if type in self._pictured_kinds), 0)
        ways = (
            geometry.placements(board.places, picture)
            for type, picture in values
            if type.base == "picture" and picture
            for board in self._boards
            if (board.rows, board.columns) == (len(picture), len(picture[0]))
        )
        return member, [word for wish in next(filter(None, ways), [()])[0] for word in wish]

    def _place(self, me: int, number: int, faces: list[list[int]]) -> list[int]:
        place, start = self._layout.places[number], self._start.get(number, [])
        is_seen = bool(number and place.audience >> me & 1)
        zone = number and self._key("zone", place.zone.name, self._seen_from(me, PLAYER, place.owner))
        usual_look = faces[start[0] * is_seen][0] if start else _EMPTY
        is_on_board = number in self._layout.geometry.boards
        key = self._place_key(me, number)
        return [key, zone, place.owner, place.parent, is_seen, is_on_board, len(start), usual_look]

    def _counters(self, me: int, card: int) -> list[int]:
        words: list[int] = []
        for number in self._layout.counters.get(card, ()):
            slot = self._layout.slots[number]
            if slot.var and not holds_cards(slot.type):
                pairs = zip(slot.var.per, slot.owners, strict=True)
                whose = (self._seen_from(me, per.type, each) for per, each in pairs if per.what != "cards")
                owners = sum((audience >> me & 1) << owner for owner, audience in enumerate(slot.audiences))
                words += self._slot(number, slot, *whose, owners=owners)
        return words

    def _slot(self, number: int, slot: Slot, *whose: int, owners: int = -1) -> list[int]:
        """A `struct SeenSlot`, or nothing for a value that nests."""
        assert slot.var
        if slot.type.depth > slot.type.is_list:
            return []
        sort = _sort(slot.type.element if slot.type.is_list else slot.type)
        # A player or a place that has not changed still means something different to each seat.
        start = slot.start if isinstance(slot.start, int) and slot.type not in (PLAYER, PLACE) else 0
        condition = self.conditions[held] if (held := condition_of(slot)) else 0
        return [
            number,
            self._key("var", slot.var.name, *whose),
            sort,
            slot.type.is_list,
            start,
            condition,
            owners,
        ]
