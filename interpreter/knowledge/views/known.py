"""A position built from one seat's view and nothing else, so that rules run on it can tell no secret."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NoReturn

from interpreter.backends.reference.position import ReferencePosition, Rules
from interpreter.contracts.view import CardView, ViewData
from interpreter.ir.evaluator import Budget
from interpreter.ir.layout import FIRST_REAL_SLOT
from interpreter.knowledge.views.phrases import Phrasebook
from interpreter.knowledge.views.variables import Unknown, name_in_view, name_of_slot, value_in_view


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


class KnownPosition(ReferencePosition):
    """Only for `evaluate`, which raises `LookupError` if it reads something that the view leaves out."""

    def __init__(self, rules: Rules, phrasebook: Phrasebook, view: ViewData, told: Mapping[int, Any]) -> None:
        """`told` has the values of any slots that the view gives only in words."""
        Budget.__init__(self)
        self.rules, self.program, self.layout = rules, rules.program, rules.program.layout
        self._phrasebook, self._told = phrasebook, told
        self._places, self._faces, self._face_up = {0: 0}, {0: 0}, {0: self.layout.is_open[0]}
        self._vars = {0: view["vars"]}  # by the card that they belong to
        self._named: dict[str, list[tuple[int, int]]] = {}
        for card, sides in enumerate(self.layout.sides[1:], 1):
            for face in sides:
                self._named.setdefault(self.layout.faces[face].name, []).append((card, face))
        self.piles = [() for _ in self.layout.places]
        for place in view["places"]:
            number = self.layout.place_numbers[place["name"]]
            cards = tuple(self._card(number, card) for card in place["cards"])
            if not self.layout.is_ordered[number] and len(cards) > 1:
                is_partly_known = any(isinstance(card, _Back) for card in cards)
                cards = _Unordered(cards) if is_partly_known else tuple(sorted(cards))
            self.piles[number] = cards
        lookups: dict[str, Callable[[Any], Any]] = {
            "tops": lambda place: self.piles[place][-1] if self.piles[place] else 0,
            "places": lambda card: card.place if isinstance(card, _Back) else self._places[card],
            "face_up": lambda card: card.face_up if isinstance(card, _Back) else self._face_up[card],
            "faces": self._faces.__getitem__,
            "slots": cache(self._slot),
        }
        vars(self).update({name: _Lookup(find) for name, find in lookups.items()})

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
        free = [(card, face) for card, face in alike if card not in self._places]
        if not free or alike[0][1] != alike[-1][1]:
            return _Back(place, view["face_up"], self._places)
        card, face = free[0]
        self._places[card], self._faces[card], self._face_up[card] = place, face, view["face_up"]
        self._vars[card] = view.get("vars", [])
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
