"""A witness's story is the journals of its moves, with these entries between them."""

from __future__ import annotations

from random import Random
from typing import Any, NamedTuple

from interpreter.backends.reference.position import ReferencePosition
from interpreter.ir.layout import holds_cards
from interpreter.knowledge import journal
from interpreter.knowledge.journal import Cards
from interpreter.knowledge.labels import Knowledge
from interpreter.knowledge.resampling.remarks import Remark
from interpreter.knowledge.teams import KnownTeam, sees_variable


class Paused(NamedTuple):
    """What a view showed when the game stopped to ask someone, or ended. Pauses count moves."""

    number: int
    answer: str  # the observer's own move, if that led here
    question: tuple[int, str]
    piles: list[Cards]
    in_sight: list[tuple[int, int]]
    shown: dict[int, Any]  # the values of the variables on the table, by slot
    # None if the witness could not account for the log and `shown`, which a replay must then take as given.
    remarks: list[Remark] | None
    marks: tuple[journal.Marks, ...]
    picks: tuple[int, ...]  # which no view showed: the witness's own, as a `Guess` holds them
    teams: tuple[KnownTeam, ...] = ()


class Restarted(NamedTuple):
    """The story begins here, and not with the set-up."""

    number: int
    position: dict[str, Any]
    knowledge: Knowledge
    is_complete: bool  # whether the observer could tell the whole position


class Renamed(NamedTuple):
    """The hidden cards were dealt again, and each card gave its position to another."""

    becomes: list[int]


class Guess(NamedTuple):
    """What no view showed of the way to one pause."""

    # The action, and each choice's value or faces.
    move: tuple[Any, ...] | None = None
    # The position of each item picked, or -1 where the deal decides.
    picks: tuple[int, ...] = ()

    def loosened(self, random: Random) -> Guess:
        """With one part left open."""
        move, picks = list(self.move or ()), list(self.picks)
        part = random.randrange(len(move) + len(picks) or 1)
        if part < len(picks):
            picks[part] = -1
        elif move:
            move[part - len(picks)] = None
        return Guess(tuple(move) if move and move[0] is not None else None, tuple(picks))


Story = tuple[journal.Entry | Paused | Restarted | Renamed, ...]


def outline(action: int, values: tuple[Any, ...], faces: tuple[Cards | None, ...]) -> tuple[Any, ...]:
    """A move, in terms that mean the same in another deal."""
    return action, *(value if each is None else each for value, each in zip(values, faces, strict=True))


def question_of(position: ReferencePosition) -> tuple[int, str]:
    return position.asked, position.menu.prompt.name if position.asked else ""


def in_sight(position: ReferencePosition, observer: int) -> list[tuple[int, int]]:
    """The place and face of each card that the observer can see."""
    places = position.layout.places
    cards = zip(position.places, position.faces, position.face_up, strict=True)
    return sorted([(at, face) for at, face, is_up in cards if is_up or places[at].audience >> observer & 1])


def shown_values(position: ReferencePosition, observer: int) -> dict[int, Any]:
    layout = position.layout
    return {
        slot: position.slots[slot]
        for var in layout.model.vars.values()
        if var.seen_by and not holds_cards(var.type)
        if var.shown is None or position.evaluate(var.shown)
        for slot in layout.var_slots[var.name].values()
        if sees_variable(position, layout.slots[slot], observer)
    }
