"""Deals the hidden cards again, where they lie, with no regard to how the game got there."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from interpreter.compiler.layout import holds_cards
from interpreter.resampling.matching import match
from interpreter.resampling.recollection import Recollection
from interpreter.runtime.knowledge import labels_in
from interpreter.runtime.position import Position
from rulesdsl.model.types import Type


class Deal(NamedTuple):
    becomes: list[int]  # for each true card, the one that takes its position
    faces: list[int]  # of the cards as dealt


class Dealer:
    def __init__(self, truth: Position, recollection: Recollection) -> None:
        knowledge, self._sides = recollection.knowledge, truth.program.sides
        self._truth, self._recollection = truth, recollection
        cards = recollection.in_order(range(1, len(truth.places)))
        self._loose = [card for card in cards if knowledge.could_be[card].bit_count() > 1]
        self._options = [knowledge.could_be[card] for card in self._loose]
        self._becomes = [labels.bit_length() - 1 for labels in knowledge.could_be]
        settled = sum(1 << self._becomes[card] for card in set(cards) - set(self._loose))
        self._options = [labels & ~settled for labels in self._options]
        # A side that is known counts from the card's first, whichever card that turns out to be.
        self._known_sides = {
            card: truth.faces[card] - self._sides[card][0]
            for card in cards
            if knowledge.sides_known >> card & 1
        }
        with_sides = sum(1 << card for card in cards if len(self._sides[card]) > 1)
        self._may_have_sides = [card for card in cards if knowledge.could_be[card] & with_sides]
        self._first_faces = [sides[0] for sides in self._sides]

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

    def deal_of(self, sample: Position, random: Random) -> Deal:
        """How a position that was reached some other way stands to the truth. Raises `Contradiction`."""
        recollection, becomes = self._recollection, [0] * len(self._becomes)
        for place, (cards, dealt) in enumerate(zip(self._truth.piles, sample.piles, strict=True)):
            if self._truth.program.is_ordered[place]:
                offered = [1 << card for card in dealt]
            else:
                cards, offered = recollection.in_order(cards), [sum(1 << card for card in dealt)] * len(dealt)
            options = [
                self._fitting(card, labels, sample) for card, labels in zip(cards, offered, strict=True)
            ]
            for card, label in zip(cards, match(options, random) if cards else (), strict=True):
                becomes[card] = label
        return Deal(becomes, sample.faces)

    def _fitting(self, card: int, labels: int, sample: Position) -> int:
        labels &= self._recollection.with_copies(self._recollection.knowledge.could_be[card])
        if card not in self._known_sides or len(self._sides[card]) == 1:
            return labels
        side = self._known_sides[card]
        return sum(
            1 << each for each in labels_in(labels) if sample.faces[each] - self._sides[each][0] == side
        )


def redealt(position: Position, deal: Deal) -> Position:
    """`position` with other cards in it. Its legal moves are left for the caller to work out."""
    sample, becomes, program = position.bare(), deal.becomes, position.program
    sample.faces = deal.faces[:]
    for card, successor in enumerate(becomes):
        sample.places[successor], sample.face_up[successor] = position.places[card], position.face_up[card]
    for place in {position.places[card] for card, successor in enumerate(becomes) if card != successor}:
        sample.lay(place, tuple([becomes[card] for card in position.piles[place]]))
    for number, slot in enumerate(program.layout.slots):
        if position.slots[number] and holds_cards(slot.type):
            sample.slots[number] = _renamed(slot.type, position.slots[number], becomes)
    for answers in {site.answers for site in program.flow.sites if site.answers is not None}:
        sample.slots[answers] = tuple(
            (player, action, renamed_choices(position, action, values, becomes))
            for player, action, values in position.slots[answers]
        )
    return sample


def answer_afresh(sample: Position, observer: int, random: Random) -> None:
    """Replaces the answers that others have given so far in a simultaneous choice."""
    slot = sample.program.flow.sites[sample.site].answers if sample.waiting else None
    if slot is not None:
        answers = list(sample.slots[slot])
        for index, (player, _, _) in enumerate(answers):
            if player != observer and (moves := sample.moves_of(player)):
                move = random.choice(moves)
                answers[index] = player, move._index, move._values
        sample.slots[slot] = tuple(answers)


def _renamed(type: Type, value: Any, becomes: Sequence[int]) -> Any:
    if value is None or not holds_cards(type):
        return value
    return tuple(_renamed(type.element, item, becomes) for item in value) if type.is_list else becomes[value]


def renamed_choices(position: Position, action: int, values: Sequence[Any], becomes: Sequence[int]) -> Any:
    pairs = zip(position.program.actions[action].choices, values, strict=True)
    return tuple(_renamed(choice.variable.type, value, becomes) for choice, value in pairs)
