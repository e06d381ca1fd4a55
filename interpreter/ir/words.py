"""What it costs, in fuel, to put values into words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

from interpreter.ir.layout import Layout
from rulesdsl.builtins import FUEL_FOR_A_MOVE
from rulesdsl.model.declarations import Named
from rulesdsl.model.types import CARD, PLACE, TEXT, Type
from rulesdsl.sizes import census

CHARACTERS_FOR_A_UNIT = 4
# For each list, and each item in one.
SHOWING = 15
_LONGEST_NUMBER = 20
# A view gives a field as its value, title, symbol and letter.
_FORMS_OF_A_FIELD = 4
_MOST_WRITTEN = 3 * FUEL_FOR_A_MOVE


def length_of(named: Named) -> int:
    return max(len(named.name), len(named.title))


class Words:
    """Every value of a type is priced as the longest, so that native code needs to know no text."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._longest: dict[Type, int] = {}

    def longest(self, type: Type) -> int:
        """In characters, of one of its values, or of the innermost items of a list."""
        if type not in self._longest:
            if type in (CARD, PLACE) and self._layout.count(type) is None:
                return 0  # None has been made yet.
            self._longest[type] = self.longest(type.element) if type.is_list else self._measured(type)
        return self._longest[type]

    def forget(self) -> None:
        """For when the set-up is complete, since the cards' faces are measured last."""
        self._longest.clear()

    def _measured(self, type: Type) -> int:
        layout, kinds = self._layout, self._layout.model.kinds
        if type.kind or type == TEXT:
            members = (each for name in ([type.kind] if type.kind else kinds) for each in kinds[name].members)
            lengths = [max(length_of(each), len(each.symbol), len(each.letter)) for each in members]
            return max([*lengths, 0 if type.kind else layout.longest_literal])
        if type == CARD:
            return max(face.length for face in layout.faces)
        if type == PLACE:
            lengths = [0]
            for place in layout.places[1:]:
                label = self.longest(place.label[0]) if place.label else 0
                own = max(len(place.name), len(place.title), length_of(place.zone)) + label
                lengths.append(own + lengths[place.parent])
            return max(lengths)
        return _LONGEST_NUMBER

    def item_price(self, type: Type) -> int:
        return SHOWING + self.longest(type) // CHARACTERS_FOR_A_UNIT

    def price(self, type: Type, value: Any) -> int:
        lists, leaves = census(value)
        return SHOWING * lists + self.item_price(type) * leaves

    def characters(self, type: Type, value: Any) -> int:
        """A bound, with room for commas."""
        lists, leaves = census(value)
        return _LONGEST_NUMBER * lists + (self.longest(type) + 2) * leaves

    @cached_property
    def prices_of_the_table(self) -> dict[Named, int]:
        """For the names and titles that a view repeats for each place, card and variable."""
        layout, fields, lengths = self._layout, self._layout.model.fields, Counter[Named]()
        marks = sum(map(len, layout.model.status))
        for place in layout.places:
            label = self.longest(place.label[0]) if place.label else 0
            lengths[place.zone] += 3 * len(place.name) + _FORMS_OF_A_FIELD * label + marks + len(place.title)
            for name, value in place.details.fields.items() if place.details else ():
                lengths[place.zone] += len(name) + _FORMS_OF_A_FIELD * self.longest(value.type)
        for face in (layout.faces[card.faces[0]] for card in layout.cards):
            shown = [(fields[name].type, value) for name, value in face.values.items()]
            length = face.length + sum(self.characters(*each) for each in shown if not each[0].is_list)
            lengths[face.design] += _FORMS_OF_A_FIELD * length + len(face.text)
        for var in (var for var in layout.model.vars.values() if var.seen_by):
            owners = _FORMS_OF_A_FIELD * sum(self.longest(per.type) for per in var.per)
            lengths[var] += len(layout.var_slots[var.name]) * (2 * length_of(var) + owners)
        return {named: length // CHARACTERS_FOR_A_UNIT for named, length in lengths.items()}

    def is_too_much_to_write(self, slots: Sequence[Any]) -> bool:
        """Whether the variables with these values would take several seconds."""
        pairs = zip(self._layout.slots, slots, strict=True)
        prices = (
            self.price(slot.type, value) for slot, value in pairs if slot.var and type(value) in (tuple, str)
        )
        return any(total > _MOST_WRITTEN for total in accumulate(prices))
