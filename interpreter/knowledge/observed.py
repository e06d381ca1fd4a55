"""A position that keeps track of what each seat knows as the cards move."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Self

from interpreter.backends.reference.position import Cards, ReferencePosition, Rules
from interpreter.ir.layout import holds_cards
from interpreter.knowledge import journal
from interpreter.knowledge.forcing import Outcomes
from interpreter.knowledge.journal import Marks
from interpreter.knowledge.labels import Knowledge
from rulesdsl.model.types import CARD, Type


class ObservedPosition(ReferencePosition):
    """Observer 0 is a spectator, and observer n is player n. Sets of observers are the bits of an integer."""

    knowledge: list[Knowledge]
    chance: Outcomes
    journal: list[journal.Entry]
    # Grows whenever someone learns a hidden card or an outcome of chance.
    sightings: int
    # For cards that the move being made names: who has seen them since, and who has lost track of them.
    followed: dict[int, list[int]]

    def __init__(self, rules: Rules, seed: int) -> None:
        super().__init__(rules, seed)
        self.knowledge = [Knowledge(self.layout.copies) for _ in range(self.layout.players + 1)]
        self.chance, self.journal, self.followed, self.sightings = Outcomes(), [], {}, 0
        self.look(range(1, len(self.places)))

    def copy(self) -> Self:
        twin = super().copy()
        twin.knowledge = [each.copy() for each in self.knowledge]
        twin.chance, twin.followed, twin.sightings = self.chance.copy(), {}, self.sightings
        twin.journal = self.journal[:]
        return twin

    def as_data(self) -> dict[str, Any]:
        own = {
            "knowledge": self.knowledge,
            "chance": self.chance,
            "journal": self.journal,
            "sightings": self.sightings,
            "followed": {},
        }
        return super().as_data() | own

    def watchers(self, card: int) -> int:
        """Who can see it now."""
        layout = self.layout
        return layout.everyone if self.face_up[card] else layout.places[self.places[card]].audience

    def knows(self, observer: int, card: int) -> bool:
        """Whether that observer knows the face that it shows."""
        knowledge = self.knowledge[observer]
        return knowledge.knows_card(card) and (
            len(self.layout.sides[card]) == 1 or bool(knowledge.sides_known >> card & 1)
        )

    def knowers(self, card: int) -> int:
        return sum(1 << observer for observer in range(len(self.knowledge)) if self.knows(observer, card))

    def trackers(self, card: int) -> int:
        """Who knows which card it is, even among its copies, and so may know its variables."""
        return sum(
            1 << observer
            for observer, knowledge in enumerate(self.knowledge)
            if knowledge.knows_card(card) and knowledge.sides_known >> card & 1
        )

    def counters(self, card: int) -> dict[int, int]:
        """For each of its `card_slots`, who is shown that now."""
        layout, trackers, found = self.layout, self.trackers(card), {}
        for number in layout.card_slots.get(card, ()):
            slot = layout.slots[number]
            found[number] = trackers & slot.audiences[layout.places[self.places[card]].owner]
            if found[number] and slot.var and slot.var.shown and not self.evaluate(slot.var.shown):
                found[number] = 0
        return found

    def marks(self, cards: Iterable[int]) -> tuple[Marks, ...]:
        """Of those cards that have variables, leaving out what they say of other cards."""
        marks = []
        for card in filter(self.layout.card_slots.__contains__, cards):
            shown = {
                n: 0 if holds_cards(self.layout.slots[n].type) else who
                for n, who in self.counters(card).items()
            }
            values = tuple(self.slots[number] for number in shown)
            marks.append(Marks(card, self.places[card], self.trackers(card), values, tuple(shown.values())))
        return tuple(marks)

    def _among(self, observers: int) -> Iterator[tuple[int, Knowledge]]:
        return ((1 << number, each) for number, each in enumerate(self.knowledge) if observers >> number & 1)

    def look(self, cards: Iterable[int], observers: int | None = None) -> None:
        """Those observers see the cards, or by default whoever can."""
        for card in cards:
            watchers = self.watchers(card) if observers is None else observers
            if watchers:
                self.journal.append(journal.Looked(card, self.faces[card], watchers))
                for _, knowledge in self._among(watchers):
                    self.sightings += knowledge.see(card)
            if card in self.followed:
                self.followed[card][0] |= watchers & ~self.followed[card][1]

    def mix(self, cards: Cards, observers: int = -1) -> None:
        """Those observers lose track of which is which, among the cards that they cannot see."""
        if len(cards) < 2:
            return
        watchers = [self.watchers(card) for card in cards]
        self.journal.append(journal.Mixed(cards, watchers, observers))
        for bit, knowledge in self._among(observers):
            hidden = [card for card, seen_by in zip(cards, watchers, strict=True) if not seen_by & bit]
            knowledge.mix(hidden)
            for card in hidden if len(hidden) > 1 and self.followed else ():
                if card in self.followed and self.followed[card][2] != self.places[card]:
                    self.followed[card][1] |= bit

    def follow(self, card: int) -> list[int]:
        """A list whose first item collects who sees this card, while they can still tell which it is."""
        return self.followed.setdefault(card, [0, 0, self.places[card]])

    def places_of(self, cards: Iterable[int]) -> list[int]:
        return sorted({self.places[card] for card in cards})

    def disturb(self, cards: Iterable[int]) -> None:
        """Before a card in a hand is touched: nobody who cannot see the hand can tell which of them it is."""
        for place in self.places_of(cards):
            if not self.layout.is_ordered[place]:
                self.mix(self.piles[place])

    def move(
        self, cards: Cards, place: int, face_up: bool = False, at_bottom: bool = False, is_stack: bool = True
    ) -> None:
        self.disturb(cards)
        if not is_stack:
            self.mix(cards)
        super().move(cards, place, face_up, at_bottom)
        self.journal.append(journal.Moved(cards))
        self.look(cards)

    def swap(self, one: int, other: int) -> None:
        self.disturb((one, other))
        super().swap(one, other)
        self.journal.append(journal.Moved((one, other)))
        self.look((one, other))

    def turn(self, cards: Cards, face_up: bool) -> None:
        self.disturb(cards)
        super().turn(cards, face_up)
        self.look(cards)

    def show(self, cards: Cards, players: tuple[int, ...]) -> None:
        super().show(cards, players)
        self.disturb(cards)
        # Whoever could see a card anyway is not told that it was shown, which may be a secret.
        self.look(cards, sum(1 << player for player in set(players) if player))

    def flip(self, cards: Cards) -> None:
        self.disturb(cards)
        super().flip(cards)
        self.journal.append(journal.Flipped(cards))
        self.look(cards)

    def set_side(self, card: int, side: int) -> None:
        self.disturb((card,))
        super().set_side(card, side)
        for knowledge in self.knowledge:
            knowledge.forget_side(card)
        self.journal.append(journal.SideSet(card, self.watchers(card)))
        self.look((card,))

    def _names(self, cards: Iterable[int]) -> list[str]:
        return [self.layout.faces[self.faces[card]].name for card in cards]

    def shuffle(self, places: tuple[int, ...]) -> None:
        for place in places:
            is_shuffled = self.layout.is_ordered[place] and len(self.piles[place]) > 1
            if is_shuffled:
                what = f"shuffle {self.layout.places[place].name}"
                drawn = self.shuffled(self.piles[place])[::-1]
                cards = tuple(drawn[index] for index in self.chance.order(what, self._names(drawn)))
                self.lay(place, cards[::-1])
                self.chance.record(what, self._names(cards))
                self.sightings += self.layout.places[place].audience != 0
            for card in self.followed.keys() & set(self.piles[place]):
                self.followed[card][2] = 0
            self.mix(self.piles[place])
            if is_shuffled:
                self.journal.append(journal.Shuffled(self.piles[place]))

    def draw(self, place: int) -> int:
        cards = self.piles[place]
        self.mix(cards)
        names = self._names(cards)
        index = self.chance.one("draw", names, self.below(len(cards)))
        self.chance.record("draw", [names[index]])
        self.sightings += 1
        self.journal.append(journal.Drew(cards[index]))
        return cards[index]

    def roll(self, cards: Cards) -> None:
        self.disturb(cards)
        super().roll(cards)
        rolled = []
        for card in cards:
            sides = self.layout.sides[card]
            if len(sides) > 1:
                names = [self.layout.faces[face].side for face in sides]
                index = self.chance.one("roll", names, self.faces[card] - sides[0])
                self.faces[card] = sides[index]
                rolled.append(names[index])
                for knowledge in self.knowledge:
                    knowledge.forget_side(card)
        if rolled:
            self.chance.record("roll", rolled)
        for place in self.places_of(cards):
            self.journal.append(journal.Rolled(place, self.rolled_in(place, cards)))
        self.look(cards)

    def pick(self, items: tuple[Any, ...], type: Type) -> Any:
        index: int = super().pick(tuple(range(len(items))), type)
        names = self._names(items) if type == CARD else [self.layout.written(type, item) for item in items]
        index = self.chance.one("pick", names, index)
        self.chance.record("pick", [names[index]])
        self.sightings += 1
        if type == CARD:
            self.disturb(items)
        self.journal.append(journal.Drew(items[index]) if type == CARD else journal.Picked(index))
        return items[index]
