"""What happened to the cards in a watched game, entry by entry.

The journal holds the truth, so it must never reach a seat. Resampling reads from it only what one observer
could tell. Sets of observers are the bits of an integer.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from interpreter.ir.layout import holds_cards
from interpreter.knowledge.labels import Knowledge
from rulesdsl.model.steps import Say

Cards = tuple[int, ...]
# A `say`: its words, and those of its values that are not cards.
Remark = tuple[Any, ...]
# Some of a card's variables: each one's position among its `card_slots`, and its value.
Shown = tuple[tuple[int, Any], ...]


def remark(step: Say, values: list[Any]) -> Remark:
    return step.words, *(
        value for expr, value in zip(step.args, values, strict=True) if not holds_cards(expr.type)
    )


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
    observers: int  # who saw it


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
    position: int  # in the list picked from


class Selection(NamedTuple):
    """One choice of a move."""

    value: Any
    cards: Cards | None  # None if it is not a choice of cards
    observers: int
    marks: tuple[Marks, ...] = ()


class Chose(NamedTuple):
    site: int
    player: int
    action: int
    observers: int
    selections: tuple[Selection, ...]


class Paused(NamedTuple):
    """The game stopped to ask someone, or ended, after the set-up or after `mover` answered with `move`."""

    mover: int
    move: str
    site: int
    asked: int
    piles: list[Cards]
    shown: dict[int, Any]  # the values of the variables on the table, by slot
    remarks: list[Remark]
    marks: tuple[Marks, ...]


class Restarted(NamedTuple):
    """These observers cannot trace the position to the start: it was laid out, or drawn for another."""

    observers: int
    position: dict[str, Any]
    knowledge: list[Knowledge]


class Renamed(NamedTuple):
    """The game was resampled, and each card gave its position to another."""

    becomes: list[int]


Entry = (
    Moved
    | Mixed
    | Looked
    | Shuffled
    | Drew
    | Rolled
    | Flipped
    | SideSet
    | Picked
    | Chose
    | Paused
    | Restarted
    | Renamed
)
