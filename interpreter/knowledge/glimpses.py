"""Cards that are shown and swept away within one move, such as the last card of a trick.

No view between moves has them on the table, so the table is kept as it lay just before they went.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, Self

from interpreter.backends.reference.position import Cards
from interpreter.knowledge.observed import ObservedPosition

_MOST_IN_A_MOVE = 5  # for each observer


class Glimpse(NamedTuple):
    position: ObservedPosition
    swept: dict[int, int]  # for each place, who had just been shown a card that then left it

    def places_for(self, observer: int) -> list[int]:
        return [place for place, observers in self.swept.items() if observers >> observer & 1]


class GlimpsedPosition(ObservedPosition):
    """What one observer glimpses never depends on what only another saw."""

    # Both are of the latest move.
    glimpses: tuple[Glimpse, ...]
    _fresh: dict[int, int]  # for each card, who has been shown it as it now lies

    def begin_move(self) -> None:
        super().begin_move()
        self.glimpses, self._fresh = (), {}

    def copy(self) -> Self:
        twin = super().copy()
        twin.glimpses = self.glimpses
        return twin

    def move(
        self, cards: Cards, place: int, face_up: bool = False, at_bottom: bool = False, is_stack: bool = True
    ) -> None:
        self._sweep(card for card in cards if self.places[card] != place)
        before = list(map(self.watchers, cards))
        super().move(cards, place, face_up, at_bottom, is_stack)
        for card, watchers in zip(cards, before, strict=True):
            # Dice are gathered in order to be rolled, which is nothing to look at.
            self._show(card, ~watchers if self._look_of(card) == "die" else -1)

    def turn(self, cards: Cards, face_up: bool) -> None:
        turned = [card for card in cards if self.face_up[card] != face_up]
        if not face_up:
            self._sweep(turned)
        super().turn(cards, face_up)
        for card in turned if face_up else ():
            self._show(card)

    def roll(self, cards: Cards) -> None:
        self._sweep(cards)
        super().roll(cards)
        for card in cards:
            self._show(card)

    def flip(self, cards: Cards) -> None:
        self._sweep(cards)
        super().flip(cards)
        for card in cards:
            self._show(card)

    def _look_of(self, card: int) -> str:
        return self.layout.faces[self.faces[card]].group.look

    def _show(self, card: int, observers: int = -1) -> None:
        # A piece that passes through places is only on its way.
        if self._look_of(card) != "piece":
            self._fresh[card] = self.watchers(card) & observers

    def _sweep(self, cards: Iterable[int]) -> None:
        swept: dict[int, int] = {}
        for card in cards if self._fresh else ():
            if observers := self._fresh.pop(card, 0):
                swept[self.places[card]] = swept.get(self.places[card], 0) | observers
        told = sum(
            1 << observer
            for observer in (self.knowledge if swept else ())
            if any(observers >> observer & 1 for observers in swept.values())
            and sum(bool(each.places_for(observer)) for each in self.glimpses) < _MOST_IN_A_MOVE
        )
        if told:
            knowledge = {observer: each.copy() for observer, each in self.knowledge.items()}
            swept = {place: observers & told for place, observers in swept.items()}
            self.glimpses += (Glimpse(ObservedPosition.of(self, knowledge), swept),)
            self._fresh = {card: left for card, each in self._fresh.items() if (left := each & ~told)}
