"""One observer's part of the journal, in an order that owes nothing to the cards that they did not see.

Cards keep their true numbers here, as names for "the card that went this way". Wherever chance is spent on
several of them, they are taken in the order of `Recollection.in_order`, never in the order of those numbers.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from interpreter.ir.layout import holds_cards
from interpreter.knowledge import journal
from interpreter.knowledge.journal import Cards
from interpreter.knowledge.labels import Knowledge, labels_in
from interpreter.knowledge.observed import ObservedPosition
from interpreter.knowledge.resampling.matching import Contradiction

# For the number of a pause, and a place: the labels that no hidden card there can have had.
Exclusions = Mapping[int, Mapping[int, int]]


class LostTrack(NamedTuple):
    cards: Cards
    options: tuple[int, ...]  # what each could have been just before


Memory = LostTrack | journal.Marks | journal.Entry
_UNSEEN = journal.Selection(value=None, cards=None, observers=0)


class Recollection:
    def __init__(self, position: ObservedPosition, observer: int, exclusions: Exclusions) -> None:
        """Raises `Contradiction` if the exclusions cannot be true."""
        self.program, self.observer, self._exclusions = position.program, observer, exclusions
        self.memories: list[Memory] = []
        self.pauses: list[journal.Paused] = []
        self.root: journal.Restarted | None = None
        # Whether the observer can tell the whole position from what they saw.
        self.is_complete = True
        self.knowledge = Knowledge(self.program.layout.copies)
        # The variables of the cards that the observer can tell apart now, and of those that they ever could.
        self.marks: dict[int, journal.Marks] = {}
        self._last_marks: dict[int, journal.Marks] = {}
        self._bit = 1 << observer
        # When each card last did something that told it apart from its neighbours.
        self._stamps = list(range(len(position.places)))
        self._clock = len(self._stamps)
        # Cards that this move has chosen or drawn, and not yet moved.
        self._held: set[int] = set()
        # Which memories are this move's choices, and the cards that it has moved or shown.
        self._choices: list[int] = []
        self._touched: set[int] = set()
        self._with_sides = sum(
            1 << card for card, sides in enumerate(self.program.layout.sides) if len(sides) > 1
        )
        self._widened: dict[int, int] = {}
        for entry in self._since_restart(position.journal):
            getattr(self, f"_{type(entry).__name__.lower()}")(entry)
        self._note_marks(position.marks(position.layout.card_slots))

    def shown(self, card: int) -> journal.Shown:
        return self.marks[card].shown_to(self.observer) if card in self.marks else ()

    def last_values(self, card: int) -> tuple[Any, ...]:
        """A card's variables as the observer last knew them. Any that they never knew are as at first."""
        layout, marks = self.program.layout, self._last_marks.get(card)
        values = [layout.slots[number].start for number in layout.card_slots[card]]
        for at, slot in enumerate(layout.slots[number] for number in layout.card_slots[card]):
            is_secret = holds_cards(slot.type) or (slot.var and slot.var.seen_by)
            if marks and (marks.audiences[at] & self._bit or not is_secret):
                values[at] = marks.values[at]
        return tuple(values)

    def _note_marks(self, marks: Iterable[journal.Marks]) -> None:
        self.marks = {each.card: each for each in marks if each.observers & self._bit}
        self.memories += self.marks.values()
        self._last_marks |= self.marks

    def in_order(self, cards: Iterable[int]) -> Cards:
        could_be, stamps = self.knowledge.could_be, self._stamps
        return tuple(sorted(cards, key=lambda card: (could_be[card], stamps[card])))

    def with_copies(self, labels: int) -> int:
        if labels not in self._widened:
            self._widened[labels] = sum({self.knowledge.copies[label] for label in labels_in(labels)})
        return self._widened[labels]

    def _since_restart(self, entries: Sequence[journal.Entry]) -> Sequence[journal.Entry]:
        for index in reversed(range(len(entries))):
            entry = entries[index]
            if isinstance(entry, journal.Restarted) and entry.observers & self._bit:
                return entries[index:]
        return entries

    def _stamp(self, cards: Iterable[int]) -> None:
        for card in cards:
            self._stamps[card] = self._clock = self._clock + 1

    def _restarted(self, entry: journal.Restarted) -> None:
        if entry.observers & self._bit:
            self.root, self.knowledge = entry, entry.knowledge[self.observer].copy()
            self.is_complete = False
            for pile in entry.position["piles"]:
                self._stamp(pile)
            for card, face in enumerate(entry.position["faces"]):
                if self.knowledge.sides_known >> card & 1 and len(self.program.layout.sides[card]) > 1:
                    self.memories.append(journal.Looked(card, face, self._bit))

    def _renamed(self, entry: journal.Renamed) -> None:
        self.knowledge, stamps = self.knowledge.renamed(entry.becomes), self._stamps[:]
        for card, successor in enumerate(entry.becomes):
            self._stamps[successor] = stamps[card]
        self._last_marks = {
            entry.becomes[card]: marks
            for card, marks in self._last_marks.items()
            if self.knowledge.copies[card] >> entry.becomes[card] & 1
        }
        self.memories.append(entry)

    def _moved(self, entry: journal.Moved) -> None:
        self._stamp(entry.cards)
        self._held.difference_update(entry.cards)
        self._touched.update(entry.cards)

    def _mixed(self, entry: journal.Mixed) -> None:
        if not entry.observers & self._bit:
            return
        hidden = [
            card for card, seen in zip(entry.cards, entry.watchers, strict=True) if not seen & self._bit
        ]
        # A card that has been singled out stays the same card until it is moved.
        loose = self.in_order(card for card in hidden if card not in self._held)
        if len(loose) > 1:
            self.is_complete = False
            # Otherwise the order of those that stay would tell when the one that leaves had arrived.
            self._stamp(loose)
            latest = self.memories[-1] if self.memories else None
            if not (isinstance(latest, LostTrack) and set(latest.cards) == set(loose)):
                options = tuple(self.with_copies(self.knowledge.could_be[card]) for card in loose)
                self.memories.append(LostTrack(loose, options))
        self.knowledge.mix(hidden)

    def _looked(self, entry: journal.Looked) -> None:
        if entry.observers & self._bit:
            if not self.knowledge.could_be[entry.card] & self.knowledge.copies[entry.card]:
                raise Contradiction
            self._touched.add(entry.card)
            if self.knowledge.see(entry.card) and len(self.program.layout.sides[entry.card]) > 1:
                self.memories.append(entry)

    def _shuffled(self, entry: journal.Shuffled) -> None:
        self._stamp(entry.cards)
        self.memories.append(entry)

    def _drew(self, entry: journal.Drew) -> None:
        self._stamp([entry.card])
        self._held.add(entry.card)
        self.memories.append(entry)

    def _rolled(self, entry: journal.Rolled) -> None:
        is_ordered = self.program.layout.is_ordered[entry.place]
        self.memories.append(entry if is_ordered else entry._replace(cards=self.in_order(entry.cards)))
        for card in entry.cards:
            # The rules may have read the side that is now lost.
            self.is_complete = self.is_complete and bool(self.knowledge.sides_known >> card & 1)
            self.knowledge.forget_side(card)

    def _sideset(self, entry: journal.SideSet) -> None:
        self.is_complete = self.is_complete and bool(self.knowledge.sides_known >> entry.card & 1)
        self.knowledge.forget_side(entry.card)
        self.memories.append(entry)

    def _flipped(self, entry: journal.Flipped | journal.Picked) -> None:
        self.memories.append(entry)

    _picked = _flipped

    def _chose(self, entry: journal.Chose) -> None:
        audiences = [entry.observers, *(each.observers for each in entry.selections)]
        self.is_complete = self.is_complete and all(each & self._bit for each in audiences)
        for selection in entry.selections:
            self._stamp(selection.cards or ())
            self._held.update(selection.cards or ())
        self._choices.append(len(self.memories))
        self.memories.append(entry)

    def _forget_unseen_choices(self) -> None:
        """Cards that were chosen in secret, and then left alone, could as well have been any others."""

        def is_known(choice: journal.Selection) -> bool:
            return bool(choice.observers & self._bit or self._touched.intersection(choice.cards or ()))

        for index in self._choices:
            chose = self.memories[index]
            assert isinstance(chose, journal.Chose)
            selections = tuple(each if is_known(each) else _UNSEEN for each in chose.selections)
            self.memories[index] = chose._replace(selections=selections)
        self._choices, self._touched = [], set()

    def _paused(self, entry: journal.Paused) -> None:
        knowledge = self.knowledge
        self._held.clear()
        self._forget_unseen_choices()
        self.is_complete = self.is_complete and not self._with_sides & ~knowledge.sides_known
        for place, labels in self._exclusions.get(len(self.pauses), {}).items():
            for card in entry.piles[place]:
                knowledge.could_be[card] &= ~labels
                if not knowledge.could_be[card]:
                    raise Contradiction
        self._note_marks(entry.marks)
        self.pauses.append(entry)
