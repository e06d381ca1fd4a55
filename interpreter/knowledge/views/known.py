"""Positions that hold only what one seat knows, so that rules run on them can tell no secret."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NoReturn

from interpreter.backends.reference.position import Cards, ReferencePosition, Rules
from interpreter.contracts.view import CardView, ViewData
from interpreter.ir.evaluator import Budget
from interpreter.ir.layout import FIRST_REAL_SLOT, holds_cards
from interpreter.knowledge.observed import ObservedPosition
from interpreter.knowledge.views.phrases import Phrasebook
from interpreter.knowledge.views.variables import Unknown, name_in_view, name_of_slot, value_in_view
from rulesdsl.model.types import CARD, CARDS, Type


def _unknown(*_: object) -> NoReturn:
    raise Unknown


class _Back:
    """An unknown card. It can be counted and located, but any use of its number raises `Unknown`."""

    __hash__ = __index__ = __lt__ = __gt__ = __le__ = __ge__ = _unknown

    def __init__(self, place: int, face_up: bool, located: Mapping[int, int]) -> None:
        self.place, self.face_up, self._located = place, face_up, located

    def __eq__(self, other: Any) -> bool:
        return other is self if isinstance(other, _Back) or other in self._located else _unknown()


class _Unordered(tuple[Any, ...]):
    """A hand with unknown cards in it, of which nobody can say which comes first."""

    __getitem__ = _unknown


class _Lookup:
    """Stands in for one of a position's lists."""

    def __init__(self, find: Callable[[Any], Any]) -> None:
        self._find = find

    def __getitem__(self, key: Any) -> Any:
        return self._find(key)


class _Overlay:
    """Stands in for a copy of one."""

    def __init__(self, original: Any) -> None:
        self._original, self._changed = original, dict[object, Any]()

    def __getitem__(self, key: Any) -> Any:
        return self._changed[_identity(key)] if _identity(key) in self._changed else self._original[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        self._changed[_identity(key)] = value


def _identity(card: Any) -> object:
    return (id(card),) if isinstance(card, _Back) else card


class _PartlyKnown(ReferencePosition):
    """Only for `evaluate`, which raises `LookupError` if it reads something unknown."""

    def _fill(
        self,
        places: Mapping[int, int],
        faces: Mapping[int, int],
        face_up: Mapping[int, bool],
        slot: Callable[[int], Any],
    ) -> None:
        """The first three are of the known cards."""
        lookups: dict[str, Callable[[Any], Any]] = {
            "places": lambda card: card.place if isinstance(card, _Back) else places[card],
            "face_up": lambda card: card.face_up if isinstance(card, _Back) else face_up[card],
            "faces": faces.__getitem__,
            "slots": cache(slot),
        }
        vars(self).update({name: _Lookup(find) for name, find in lookups.items()}, tops=_Lookup(self._top))

    def _top(self, place: int) -> int:
        return self.piles[place][-1] if self.piles[place] else 0

    def scratch(self) -> ReferencePosition:
        table = object.__new__(_PartlyKnown)
        table.rules, table.program, table.layout, table.piles = (
            self.rules,
            self.program,
            self.layout,
            self.piles[:],
        )
        names = ("places", "face_up", "faces", "slots")
        vars(table).update({name: _Overlay(getattr(self, name)) for name in names}, tops=_Lookup(table._top))
        return table

    def _in_order(self, place: int, cards: Cards) -> Cards:
        if self.layout.is_ordered[place] or len(cards) < 2:
            return cards
        return _Unordered(cards) if any(isinstance(card, _Back) for card in cards) else tuple(sorted(cards))

    def lay(self, place: int, cards: Cards) -> None:
        self.piles[place] = self._in_order(place, cards)

    def move(
        self, cards: Cards, place: int, face_up: bool = False, at_bottom: bool = False, is_stack: bool = True
    ) -> None:
        """Unknown cards can be moved too."""
        moving = {_identity(card): card for card in cards}
        for source in {self.places[card] for card in cards}:
            self.lay(source, tuple([card for card in self.piles[source] if _identity(card) not in moving]))
        self.lay(
            place,
            (*moving.values(), *self.piles[place]) if at_bottom else (*self.piles[place], *moving.values()),
        )
        for card in cards:
            self.places[card], self.face_up[card] = place, face_up or self.layout.is_open[place]


class MaskedPosition(_PartlyKnown):
    """The true position, less the cards that a player does not know and the variables kept from them."""

    def __init__(self, position: ObservedPosition, player: int) -> None:
        Budget.__init__(self)
        self.rules, self.program, self.layout = position.rules, position.program, position.layout
        knowledge, cards = position.knowledge[player], range(len(position.places))
        places = {card: position.places[card] for card in cards if not card or knowledge.knows_card(card)}
        self._cards: list[Any] = [
            card if card in places else _Back(position.places[card], position.face_up[card], places)
            for card in cards
        ]
        self.piles = [
            self._in_order(place, self.hide(CARDS, pile)) for place, pile in enumerate(position.piles)
        ]

        def value(number: int) -> Any:
            slot = self.layout.slots[number]
            owner = self.layout.places[position.places[slot.card]].owner
            audience = slot.audiences[owner] if slot.audiences else slot.audience
            is_secret = slot.var and slot.var.seen_by and not audience >> player & 1
            return _unknown() if is_secret else self.hide(slot.type, position.slots[number])

        faces = {card: position.faces[card] for card in places if not card or position.knows(player, card)}
        self._fill(places, faces, {card: position.face_up[card] for card in places}, value)

    def hide(self, type: Type, value: Any) -> Any:
        if type.is_list and holds_cards(type):
            return tuple([self.hide(type.element, item) for item in value])
        return self._cards[value] if type == CARD else value


class KnownPosition(_PartlyKnown):
    """It knows what a view shows."""

    def __init__(self, rules: Rules, phrasebook: Phrasebook, view: ViewData, told: Mapping[int, Any]) -> None:
        """`told` has the values of any slots that the view gives only in words."""
        Budget.__init__(self)
        self.rules, self.program, self.layout = rules, rules.program, rules.program.layout
        self._phrasebook, self._told = phrasebook, told
        self._places, self._faces, self._face_up = {0: 0}, {0: 0}, {0: self.layout.is_open[0]}
        self._vars = {0: view["vars"]}  # by the card that they belong to
        self.views: dict[int, CardView] = {}  # of the cards that it knows
        self._named: dict[str, list[tuple[int, int]]] = {}
        for card, sides in enumerate(self.layout.sides[1:], 1):
            for face in sides:
                self._named.setdefault(self.layout.faces[face].name, []).append((card, face))
        self.piles = [() for _ in self.layout.places]
        for place in view["places"]:
            number = self.layout.place_numbers[place["name"]]
            self.lay(number, tuple(self._card(number, card) for card in place["cards"]))
        self._fill(self._places, self._faces, self._face_up, self._slot)

    def knowers(self, card: int) -> int:
        return -1

    def _card(self, place: int, view: CardView) -> Any:
        """Which of its copies a card is cannot be seen, so it is taken for the first that is left."""
        seen, faces = view["face"], self.layout.faces
        alike = [
            (card, face)
            for card, face in (self._named[seen["name"]] if seen else ())
            if (self._phrasebook.face(face), faces[face].group.look) == (seen, view["look"])
        ]
        # A card that has been turned to be just like another, as by a promotion, is a copy of that.
        originals = [(card, face) for card, face in alike if face == self.layout.sides[card][0]]
        are_copies = len({face for _, face in alike}) == 1 or (
            len({face for _, face in originals})
            == len({self.layout.lookalikes[face] for _, face in alike})
            == 1
        )
        free = [(card, face) for card, face in originals + alike if card not in self._places]
        if not free or not are_copies:
            return _Back(place, view["face_up"], self._places)
        card, face = free[0]
        self._places[card], self._faces[card], self._face_up[card] = place, face, view["face_up"]
        self._vars[card], self.views[card] = view.get("vars", []), view
        return card

    def _slot(self, number: int) -> Any:
        slot = self.layout.slots[number]
        if number < FIRST_REAL_SLOT:
            return slot.start
        if number in self._told:
            return self._told[number]
        if slot.var:
            name = name_of_slot(self.layout, slot)
            for var in self._vars[slot.card]:
                if var["name"] == slot.var.name and name_in_view(var) == name:
                    return value_in_view(self.layout, slot.type, var["value"], self._only_card_named)
        raise Unknown

    def _only_card_named(self, name: str) -> int:
        """A view writes any copy as it writes another."""
        cards = {card for card, _ in self._named[name]}
        return cards.pop() if len(cards) == 1 else _unknown()
