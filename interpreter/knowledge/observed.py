"""A position that keeps track of what each seat knows as the cards move."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import product
from operator import and_, or_
from typing import Any, Self

from interpreter.backends.moves import picked
from interpreter.backends.reference.position import Cards, ReferencePosition, Rules
from interpreter.ir.layout import holds_cards
from interpreter.knowledge import journal
from interpreter.knowledge.journal import Marks
from interpreter.knowledge.labels import Knowledge
from rulesdsl.model.expressions import Expr
from rulesdsl.model.types import CARD, Type


def choice_made(position: ReferencePosition) -> journal.Chose:
    """The move in `answer`, before its steps run."""
    number, player, values = position.answer[0], position.asked, position.answer[1:]
    action = position.program.actions[number]

    def audience(seen_by: Expr | None) -> int:
        if seen_by is None:
            return -1
        players = position.evaluate(seen_by, position.names_for(action, player, values))
        return sum(1 << each for each in {player, *players} if each)

    whole = audience(action.seen_by)
    audiences = tuple([audience(choice.seen_by) for choice in action.choices])
    faces = faces_chosen(position, number, values)
    return journal.Chose(player, number, values, faces, whole, audiences, is_forced=position.is_forced)


def faces_chosen(
    position: ReferencePosition, action: int, values: tuple[Any, ...]
) -> tuple[Cards | None, ...]:
    faces, pairs = position.faces, zip(position.program.actions[action].choices, values, strict=True)
    return tuple(
        tuple(sorted([faces[card] for card in picked(choice, value) if card]))
        if choice.item_type == CARD
        else None
        for choice, value in pairs
    )


class ObservedPosition(ReferencePosition):
    """Observer 0 is a spectator, and observer n is player n. Sets of observers are the bits of an integer."""

    knowledge: dict[int, Knowledge]
    # These three are of the latest move alone.
    journal: list[journal.Entry]
    # For cards that the move names: who has seen them since, and who has lost track of them.
    followed: dict[int, list[int]]
    # Cards that have left a place that is not ordered, by that place and the ordered one that they went to.
    _unsorted: dict[tuple[int, int], dict[int, int]]

    def __init__(self, rules: Rules, seed: int, observers: Iterable[int] | None = None) -> None:
        super().__init__(rules, seed)
        observers = range(self.layout.players + 1) if observers is None else observers
        self.knowledge = {observer: Knowledge(self.layout.copies) for observer in observers}
        self.begin_move()
        self.look(range(1, len(self.places)))

    @classmethod
    def of(cls, position: ReferencePosition, knowledge: dict[int, Knowledge]) -> Self:
        """A copy of the position, with that very knowledge."""
        twin = object.__new__(cls)
        position.copy_into(twin)
        twin.knowledge = knowledge
        twin.begin_move()
        return twin

    def begin_move(self) -> None:
        self.journal, self.followed, self._unsorted = [], {}, {}

    def copy(self) -> Self:
        return self.of(self, {observer: each.copy() for observer, each in self.knowledge.items()})

    def as_data(self) -> dict[str, Any]:
        return super().as_data() | {"knowledge": self.knowledge}

    @classmethod
    def from_data(cls, rules: Rules, data: dict[str, Any]) -> Self:
        """It has no legal moves until they are listed."""
        position = ReferencePosition(rules)
        position.restore(data)
        return cls.of(position, {observer: each.copy() for observer, each in data["knowledge"].items()})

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
        return sum(1 << observer for observer in self.knowledge if self.knows(observer, card))

    def trackers(self, card: int) -> int:
        """Who knows which card it is, even among its copies, and so may know its variables."""
        return sum(
            1 << observer
            for observer, knowledge in self.knowledge.items()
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
        return ((1 << number, each) for number, each in self.knowledge.items() if observers >> number & 1)

    def look(self, cards: Iterable[int], observers: int | None = None) -> None:
        """Those observers see the cards, or by default whoever can."""
        sights = {card: self.watchers(card) if observers is None else observers for card in cards}
        surprised, copies = dict.fromkeys(sights, 0), self.layout.copies
        for bit, knowledge in self._among(reduce(or_, sights.values(), 0)):
            for card in knowledge.see_all(
                [(card, copies[card]) for card, seen in sights.items() if seen & bit]
            ):
                surprised[card] |= bit
        for card, watchers in sights.items():
            if watchers:
                self.journal.append(journal.Looked(card, self.faces[card], watchers, surprised[card]))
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

    def announce(self) -> None:
        super().announce()
        chose = choice_made(self)
        choices = zip(self.program.actions[chose.action].choices, chose.values, chose.audiences, strict=True)
        selections = [
            ([card for card in picked(choice, value) if card], audience & chose.observers)
            for choice, value, audience in choices
            if choice.item_type == CARD
        ]
        marks = self.marks(card for cards, _ in selections for card in cards)
        for cards, told in selections:
            self.disturb(cards)
            for place in self.places_of(cards):
                self.mix(self.piles[place], ~told)
        self.journal.append(chose._replace(marks=marks) if marks else chose)

    def move(
        self, cards: Cards, place: int, face_up: bool = False, at_bottom: bool = False, is_stack: bool = True
    ) -> None:
        self.disturb(cards)
        if not is_stack:
            self.mix(cards)
        sorted_together = self._sorted_together(cards, place, is_stack)
        super().move(cards, place, face_up, at_bottom)
        self.journal.append(journal.Moved(cards))
        self.look(cards)
        for watchers in sorted_together:
            still_there = tuple(card for card in watchers if self.places[card] == place)
            self.mix(still_there, ~reduce(and_, watchers.values()))

    def _sorted_together(self, cards: Cards, place: int, is_stack: bool) -> list[dict[int, int]]:
        """Groups of cards, with who could see each, whose order in `place` may hang on their faces.

        Where a face-up card came among hidden ones would tell something about those.
        """
        is_ordered = self.layout.is_ordered
        if not is_ordered[place] or self.layout.is_open[place]:
            return []
        groups = [] if is_stack else [{card: self.watchers(card) for card in cards}]
        for source in self.places_of(cards):
            if not is_ordered[source]:
                groups.append(self._unsorted.setdefault((source, place), {}))
                groups[-1] |= {card: self.watchers(card) for card in cards if self.places[card] == source}
        return [group for group in groups if len(set(group.values())) > 1]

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
        for knowledge in self.knowledge.values():
            knowledge.forget_side(card)
        self.journal.append(journal.SideSet(card))
        self.look((card,))

    def shuffle(self, places: tuple[int, ...]) -> None:
        for place in places:
            super().shuffle((place,))
            for card in self.followed.keys() & set(self.piles[place]):
                self.followed[card][2] = 0
            self.mix(self.piles[place])
            if self.layout.is_ordered[place] and len(self.piles[place]) > 1:
                self.journal.append(journal.Shuffled(self.piles[place]))

    def draw(self, place: int) -> int:
        self.mix(self.piles[place])
        card = super().draw(place)
        self.journal.append(journal.Drew(card))
        return card

    def roll(self, cards: Cards) -> None:
        self.disturb(cards)
        super().roll(cards)
        for place in self.places_of(cards):
            dice = self.rolled_in(place, cards)
            for knowledge, card in product(self.knowledge.values(), dice):
                knowledge.forget_side(card)
            self.journal.append(journal.Rolled(place, dice))
        self.look(cards)

    def pick(self, items: tuple[Any, ...], type: Type) -> Any:
        item = super().pick(items, type)
        if type == CARD:
            self.disturb(items)
        self.journal.append(journal.Picked(item if type == CARD else 0))
        return item
