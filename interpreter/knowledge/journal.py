"""What happened to the cards in one move, entry by entry. Sets of observers are the bits of an integer."""

from __future__ import annotations

from typing import Any, NamedTuple

Cards = tuple[int, ...]
# Some of a card's variables: each one's position among its `card_slots`, and its value.
Shown = tuple[tuple[int, Any], ...]


class Moved(NamedTuple):
    cards: Cards


class Mixed(NamedTuple):
    """The observers lost track of which is which, among the cards that they were not watching."""

    cards: Cards
    watchers: list[int]
    observers: int


class Looked(NamedTuple):
    card: int
    face: int
    observers: int
    surprised: int  # those to whom it was news


class Shuffled(NamedTuple):
    cards: Cards  # as they lie afterwards


class Drew(NamedTuple):
    card: int


class Rolled(NamedTuple):
    place: int
    cards: Cards  # in the order that they lie there


class Flipped(NamedTuple):
    cards: Cards


class SideSet(NamedTuple):
    card: int


class Marks(NamedTuple):
    """A card's variables at one moment, for the observers who could tell which card it was."""

    card: int
    place: int
    observers: int
    values: tuple[Any, ...]  # one for each of its `card_slots`
    audiences: tuple[int, ...]  # who was shown each

    def shown_to(self, observer: int) -> Shown:
        pairs = enumerate(zip(self.values, self.audiences, strict=True))
        return tuple((at, value) for at, (value, audience) in pairs if audience >> observer & 1)


class Picked(NamedTuple):
    card: int  # 0 if the list was not of cards


class Chose(NamedTuple):
    player: int
    action: int
    values: tuple[Any, ...]  # as a move holds them
    faces: tuple[Cards | None, ...]  # of each choice of cards
    # Who may know which action it was, and who may know each choice.
    observers: int
    audiences: tuple[int, ...]
    marks: tuple[Marks, ...] = ()
    is_forced: bool = False


Entry = Moved | Mixed | Looked | Shuffled | Drew | Rolled | Flipped | SideSet | Picked | Chose
