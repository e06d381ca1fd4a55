"""Tells positions apart as a player could, so that a search makes one choice for all that look alike."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING

from interpreter.compiler.layout import holds_cards
from interpreter.runtime.position import Position

if TYPE_CHECKING:
    from interpreter.compiler.program import Program

_PRICE_OF_LOOKING = 2.0
_PRICE_OF_THING = 0.07  # a card or a place


class Sight:
    """It is rougher than a view, and far quicker: it leaves out what a player only remembers."""

    def __init__(
        self, program: Program, player: int, shown_tops: Iterable[int] = (), sees_flow: bool = False
    ) -> None:
        """`player` counts from 1. `shown_tops` are hidden places whose top card is seen all the same.

        `sees_flow` adds how far the rules' loops have got, which is safe only where nothing is secret.
        """
        layout = program.layout
        self._open = [number for number, place in enumerate(layout.places) if place.audience >> player & 1]
        self._slots = [number for number, slot in enumerate(layout.slots) if slot.audience >> player & 1]
        if sees_flow:
            slots = enumerate(layout.slots)
            self._slots += [number for number, slot in slots if not slot.var and not holds_cards(slot.type)]
        hidden = sorted(set(range(1, len(layout.places))) - set(self._open))
        self._tops = sorted(set(hidden) & set(shown_tops))
        # Positions keep track of which cards are face up only if the rules ask.
        self._partly_open = hidden if layout.model.reads_face_up else []
        self.price = _PRICE_OF_LOOKING + _PRICE_OF_THING * (len(layout.cards) + len(layout.places))

    def look(self, position: Position) -> Hashable:
        piles, faces, face_up, slots = position.piles, position.faces, position.face_up, position.slots
        return (
            position.site,
            position.asked,
            position.legal,
            *map(len, piles),
            *[faces[card] for place in self._open for card in piles[place]],
            *[face_up[card] and faces[card] for place in self._partly_open for card in piles[place]],
            *[faces[position.tops[place]] for place in self._tops],
            *[slots[slot] for slot in self._slots],
        )
