"""Deals the hidden cards again, where they lie, with no regard to how the game got there."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from interpreter.backends.moves import picked
from interpreter.backends.reference.position import ReferencePosition
from interpreter.ir.layout import ANSWER, Layout, holds_cards
from interpreter.ir.program import Program
from interpreter.knowledge.journal import Shown
from interpreter.knowledge.labels import Knowledge, labels_in
from interpreter.knowledge.observed import ObservedPosition
from interpreter.knowledge.resampling.matching import match
from rulesdsl.model.types import CARD, Type


class Deal(NamedTuple):
    becomes: list[int]  # for each card, the one that takes its position
    faces: list[int]  # of the cards as dealt


@lru_cache(maxsize=16)
def bearers(layout: Layout) -> list[int]:
    """For each face, the cards that have it, as the bits of an integer."""
    found = [0] * len(layout.faces)
    for sides, copies in zip(layout.sides, layout.copies, strict=True):
        for face in sides:
            found[face] = copies
    return found


class Dealer:
    def __init__(
        self, position: ObservedPosition, knowledge: Knowledge, sides: Mapping[int, int] | None = None
    ) -> None:
        """`sides` are for cards that are known to show another side than they do in `position`."""
        self._position, self._knowledge, self._sides = position, knowledge, position.layout.sides
        cards = range(1, len(position.places))
        self._loose = [card for card in cards if knowledge.could_be[card].bit_count() > 1]
        self._options = [knowledge.could_be[card] for card in self._loose]
        self._becomes = [labels.bit_length() - 1 for labels in knowledge.could_be]
        settled = sum(1 << self._becomes[card] for card in set(cards) - set(self._loose))
        self._options = [labels & ~settled for labels in self._options]
        # A side that is known counts from the card's first, whichever card that turns out to be.
        self._known_sides = {
            card: (sides or {}).get(card, position.faces[card] - self._sides[card][0])
            for card in cards
            if knowledge.sides_known >> card & 1
        }
        with_sides = sum(1 << card for card in cards if len(self._sides[card]) > 1)
        self._may_have_sides = [card for card in cards if knowledge.could_be[card] & with_sides]
        self._first_faces = [each[0] for each in self._sides]
        self._widened = lru_cache(knowledge.with_copies)

    def deal(self, random: Random) -> Deal:
        """Raises `Contradiction`, but only if some labels were wrongly excluded."""
        becomes, faces = self._becomes[:], self._first_faces[:]
        for card, label in zip(self._loose, match(self._options, random), strict=True):
            becomes[card] = label
        for card in self._may_have_sides:
            sides = self._sides[becomes[card]]
            side = self._known_sides[card] if card in self._known_sides else int(random.random() * len(sides))
            faces[becomes[card]] = sides[side % len(sides)]
        return Deal(becomes, faces)

    def deal_of(self, sample: ReferencePosition, observer: int, random: Random) -> Deal:
        """How a position that was reached some other way stands to this one. Raises `Contradiction`."""
        position, becomes = self._position, [0] * len(self._becomes)
        shown = {each.card: each.shown_to(observer) for each in position.marks(position.layout.card_slots)}
        for place, (cards, dealt) in enumerate(zip(position.piles, sample.piles, strict=True)):
            if position.layout.is_ordered[place]:
                offered = [1 << card for card in dealt]
            else:
                offered = [sum(1 << card for card in dealt)] * len(dealt)
            options = [
                self._fitting(card, labels, sample, shown.get(card))
                for card, labels in zip(cards, offered, strict=True)
            ]
            for card, label in zip(cards, match(options, random) if cards else (), strict=True):
                becomes[card] = label
        return Deal(becomes, sample.faces)

    def _fitting(self, card: int, labels: int, sample: ReferencePosition, shown: Shown | None) -> int:
        labels &= self._widened(self._knowledge.could_be[card])
        if shown:
            labels = sum(1 << each for each in labels_in(labels) if bears(sample, each, shown))
        if card not in self._known_sides or len(self._sides[card]) == 1:
            return labels
        side = self._known_sides[card]
        return sum(
            1 << each for each in labels_in(labels) if sample.faces[each] - self._sides[each][0] == side
        )


def redealt(position: ReferencePosition, deal: Deal) -> ReferencePosition:
    """`position` with other cards in it. Its legal moves are left for the caller to work out."""
    sample, becomes, program = position.unpacked(), deal.becomes, position.program
    sample.faces = deal.faces[:]
    for card, successor in enumerate(becomes):
        sample.places[successor], sample.face_up[successor] = position.places[card], position.face_up[card]
    for place in {position.places[card] for card, successor in enumerate(becomes) if card != successor}:
        sample.lay(place, tuple([becomes[card] for card in position.piles[place]]))
    for card, source in _sources(becomes, program.layout).items():
        for slot, old in zip(*(program.layout.card_slots[each] for each in (card, source)), strict=True):
            sample.slots[slot] = position.slots[old]
    for number, slot in enumerate(program.layout.slots):
        if sample.slots[number] and holds_cards(slot.type):
            sample.slots[number] = _renamed(program, slot.type, sample.slots[number], becomes)
    return sample


def _sources(becomes: Sequence[int], layout: Layout) -> dict[int, int]:
    """Whose variables each card takes: those of the copy whose position it takes, or else of another copy."""
    sources = {becomes[card]: card for card in layout.card_slots if layout.copies[card] >> becomes[card] & 1}
    spare = sorted(layout.card_slots.keys() - set(sources.values()))
    return sources | dict(zip(sorted(layout.card_slots.keys() - sources.keys()), spare, strict=True))


def bears(position: ReferencePosition, card: int, shown: Shown) -> bool:
    """Whether a card's variables are as they were shown."""
    slots = position.layout.card_slots.get(card, ())
    return all(at < len(slots) and position.slots[slots[at]] == value for at, value in shown)


def answer_afresh(sample: ReferencePosition, observer: int, random: Random) -> None:
    """Replaces the answers that others have given so far in a simultaneous choice."""
    slot = sample.program.sites[sample.site].answers if sample.waiting else None
    if slot is not None:
        answers = list(sample.slots[slot])
        for index, ((player,), *_) in enumerate(answers):
            if player != observer and (moves := sample.moves_of(player)):
                move = random.choice(moves)
                choices = sample.program.actions[move._index].choices
                answers[index] = (player,), (move._index,), *map(picked, choices, move._values)
        sample.slots[slot] = tuple(answers)


def _renamed(program: Program, type: Type, value: Any, becomes: Sequence[int]) -> Any:
    if type == ANSWER:
        return *value[:2], *renamed_choices(program, value[1][0], value[2:], becomes)
    if isinstance(value, tuple):
        return tuple(_renamed(program, type.item or type, item, becomes) for item in value)
    return becomes[value]


def renamed_choices(program: Program, action: int, values: Sequence[Any], becomes: Sequence[int]) -> Any:
    pairs = zip(program.actions[action].choices, values, strict=True)
    return tuple(
        _renamed(program, CARD, value, becomes) if each.item_type == CARD else value for each, value in pairs
    )
