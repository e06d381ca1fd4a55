"""Puts cards where an example's `set` wants them, and disturbs the rest of the table as little as it can."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from interpreter.examples.naming import Wanted
from interpreter.ir.layout import UNLIMITED
from interpreter.knowledge.observed import ObservedPosition
from rulesdsl import RulesError
from rulesdsl.diagnostics import Span


def arrange(position: ObservedPosition, wanted: Mapping[int, Sequence[Wanted]], span: Span) -> None:
    arrangement = _Arrangement(position, wanted, span)
    arrangement.fetch()
    arrangement.fill_gaps()
    arrangement.put_away()
    arrangement.commit()


class _Arrangement:
    def __init__(
        self, position: ObservedPosition, wanted: Mapping[int, Sequence[Wanted]], span: Span
    ) -> None:
        self.position, self.wanted, self.span = position, wanted, span
        self.layout = position.layout
        # 0 marks the gap that a card has left.
        self.piles = [list(pile) for pile in position.piles]
        self.faces: dict[int, int] = {}
        self.face_up: dict[int, bool] = {}
        self.spare: list[int] = []

    def fetch(self) -> None:
        position = self.position
        for place, cards in self.wanted.items():
            room = self.layout.places[place]
            if len(cards) > room.holds:
                raise RulesError.at(cards[-1].span, "bad-example", f"`{room.name}` holds only {room.holds}")
            self.piles[place] = [self._choose(each, place) for each in cards]
        self.spare = [
            card for place in self.wanted for card in position.piles[place] if card not in self.faces
        ]
        for place in {position.places[card] for card in self.faces} - self.wanted.keys():
            self.piles[place] = [0 if card in self.faces else card for card in self.piles[place]]

    def _choose(self, wanted: Wanted, place: int) -> int:
        position, layout = self.position, self.layout
        groups = {layout.faces[position.faces[card]].group for card in position.piles[place]}
        candidates = [
            (card, face)
            for face in wanted.faces
            for card, each in enumerate(layout.cards)
            if card and face in each.faces and card not in self.faces
        ]
        if not candidates:
            message = f"this needs more of `{wanted.word}` than the game has"
            raise RulesError.at(wanted.span, "bad-example", message)

        def trouble(candidate: tuple[int, int]) -> tuple[bool, ...]:
            card, face = candidate
            here = position.places[card]
            is_home = here == layout.cards[card].start
            return here != place, layout.faces[face].group not in groups, here not in self.wanted, not is_home

        card, face = min(candidates, key=trouble)
        self.faces[card], self.face_up[card] = face, wanted.face_up or position.layout.is_open[place]
        return card

    def fill_gaps(self) -> None:
        """With a card that was pushed out, or else one from where the missing card started the game."""
        position, cards = self.position, self.layout.cards
        gaps = [
            (place, index, position.piles[place][index])
            for place, pile in enumerate(self.piles)
            for index, card in enumerate(pile)
            if not card
        ]
        for place, index, gone in sorted(gaps, key=lambda gap: gap[0] == cards[gap[2]].start):
            home = cards[gone].start
            filler = next((card for card in self.spare if cards[card].start == home), 0)
            if filler:
                self.spare.remove(filler)
            elif home != place and home not in self.wanted and not position.layout.is_open[home]:
                filler = next((card for card in self.piles[home] if card), 0)
                self.piles[home] = [0 if card == filler else card for card in self.piles[home]]
            if filler:
                self.piles[place][index], self.face_up[filler] = filler, position.face_up[gone]
        self.piles = [[card for card in pile if card] for pile in self.piles]

    def put_away(self) -> None:
        """Under the place where a card started, or else the first one with room that belongs to nobody."""
        places = self.layout.places
        roomy = [number for number, place in enumerate(places) if number and place.holds == UNLIMITED]
        roomy.sort(key=lambda number: bool(places[number].zone.per.what or places[number].zone.board))
        for card in reversed(self.spare):
            free = (
                place
                for place in (self.layout.cards[card].start, *roomy)
                if place not in self.wanted and len(self.piles[place]) < places[place].holds
            )
            place = next(free, 0)
            if not place:
                name = self.layout.faces[self.position.faces[card]].name
                raise RulesError.at(self.span, "bad-example", f"this leaves nowhere for `{name}` to go")
            self.piles[place].insert(0, card)
            self.face_up[card] = self.position.layout.is_open[place]

    def commit(self) -> None:
        position = self.position
        for place, pile in enumerate(self.piles):
            if tuple(pile) != position.piles[place]:
                position.lay(place, tuple(pile))
                for card in pile:
                    position.places[card] = place
        for card, face in self.faces.items():
            position.faces[card] = face
        for card, is_up in self.face_up.items():
            position.face_up[card] = is_up
        for observer in range(len(position.knowledge)):
            self._forget(observer)

    def _forget(self, observer: int) -> None:
        """Nobody watches an example being laid out, so the cards that it hides are unknown."""
        position, cards = self.position, self.layout.cards
        knowledge, everything = position.knowledge[observer], range(1, len(cards))
        visible = {card for card in everything if position.watchers(card) >> observer & 1}
        for card in sorted(visible):
            knowledge.see(card)
        hidden = self.face_up.keys() - visible
        for home in sorted({cards[card].start for card in hidden}):
            alike = [card for card in everything if cards[card].start == home]
            knowledge.mix([card for card in alike if card in hidden or not knowledge.knows_card(card)])
        for card in hidden:
            knowledge.forget_side(card)
            if not any(knowledge.copies[card] >> other & 1 for other in visible):
                knowledge.seen &= ~knowledge.copies[card]
