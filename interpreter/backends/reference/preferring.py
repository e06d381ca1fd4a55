"""What a strategy means: which of a position's moves it likes best."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from interpreter.backends.reference.position import ReferencePosition
from interpreter.backends.seats import Blindfold, Wish
from rulesdsl.faults import Fault


def preferred(position: ReferencePosition, wish: Wish, refused: Collection[int] = ()) -> list[int]:
    """The best of the legal moves that fit the first preference that any fits. It spends the fuel."""
    table = blinded(position, wish.blindfold) if wish.blindfold else position
    for number in wish.likings:
        if worths := worths_of(table, number, refused):
            most = max(worths.values())
            return [index for index, worth in worths.items() if worth == most]
    return []


def worths_of(table: ReferencePosition, number: int, refused: Collection[int] = ()) -> dict[int, int]:
    """For each legal move that fits one of `Program.likings`. It spends the table's fuel."""
    liking, worth_of, worths = table.program.likings[number], table.rules.liking(number), {}
    for index, move in enumerate(table.legal):
        if move._index == liking.action and index not in refused:
            table.answer = (move._index, *move._values)
            try:
                table.spend(liking.price)
                for worth in worth_of(table, {}):
                    worths[index] = worth
            except Fault as fault:
                raise fault.at(liking.preference.span) from None
    return worths


def blinded(position: ReferencePosition, blindfold: Blindfold) -> ReferencePosition:
    """A copy, with the same legal moves."""
    table, layout, pools = position.unpacked(), position.layout, blindfold.pools[position.asked - 1]
    hidden: dict[int, list[int]] = {}
    for card, place in reversed(list(enumerate(position.places))):
        if pools[place] and not position.face_up[card]:
            hidden.setdefault(pools[place], []).append(card)
    unseen = {card for cards in hidden.values() for card in cards}
    for place, pile in enumerate(position.piles):
        if pools[place]:
            table.lay(place, tuple([hidden[pools[place]].pop() if card in unseen else card for card in pile]))
            for card in unseen.intersection(table.piles[place]):
                table.places[card], table.faces[card] = place, layout.sides[card][0]

    def forgetting(value: Any) -> Any:
        return tuple(map(forgetting, value)) if isinstance(value, tuple) else value * (value not in unseen)

    for slot in blindfold.holders:
        table.slots[slot] = forgetting(table.slots[slot])
    shown = (1, *(position.read("shown") if blindfold.has_conditions else ()))
    for slot, card, owners, condition in blindfold.secrets[position.asked - 1]:
        owner = layout.places[position.places[card]].owner
        if card in unseen or not (owners >> owner & 1 and shown[condition]):
            table.slots[slot] = layout.slots[slot].start
    return table
