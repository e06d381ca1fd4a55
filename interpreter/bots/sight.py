"""Tells positions apart as a player could, so that a search makes one choice for all that look alike."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING

from interpreter.backends.interface import Position
from interpreter.backends.reference.position import Parts
from interpreter.ir.layout import holds_cards

if TYPE_CHECKING:
    from interpreter.ir.program import Program

_PRICE_OF_LOOKING = 3.0
_PRICE_OF_THING = 0.005  # a card or a place


class Sight:
    """It is rougher than a view, and far quicker: it leaves out what a player only remembers."""

    def __init__(
        self, program: Program, player: int, shown_tops: Iterable[int] = (), sees_flow: bool = False
    ) -> None:
        """`player` counts from 1. `shown_tops` are hidden places whose top card is seen all the same.

        `sees_flow` adds how far the rules' loops have got, which is safe only where nothing is secret.
        """
        layout = program.layout
        seen = [number for number, place in enumerate(layout.places) if place.audience >> player & 1]
        slots = [
            number
            for number, slot in enumerate(layout.slots)
            if slot.audience >> player & 1 and slot.var and slot.var.seen_by and slot.var.seen_by.is_fixed
        ]
        if sees_flow:
            slots += [
                at for at, slot in enumerate(layout.slots) if not slot.var and not holds_cards(slot.type)
            ]
        hidden = sorted(set(range(1, len(layout.places))) - set(seen))
        tops = sorted(set(hidden) & set(shown_tops))
        self._parts = Parts(
            tuple(seen), tuple(hidden if layout.model.reads_face_up else ()), tuple(tops), tuple(slots)
        )
        self.price = _PRICE_OF_LOOKING + _PRICE_OF_THING * (len(layout.cards) + len(layout.places))

    def look(self, position: Position) -> Hashable:
        return position.site, position.asked, position.legal, position.glimpse(self._parts)
