"""Makes the moves that both back ends offer.

A move is an action and a value for each choice. Two are the same move if they have the same text, or differ
only in the order of the items of a choice.
"""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import Any

from interpreter.contracts.moves import Move
from interpreter.ir.program import Program
from rulesdsl.model.declarations import Action, Choice
from rulesdsl.model.types import CARD

_MOST_KEPT = 20_000


def picked(choice: Choice, value: Any) -> tuple[Any, ...]:
    """The items that a choice's value stands for."""
    return (value,) if choice.is_plain else value


def chosen(choice: Choice, value: Any) -> Any:
    """What the rules read as the choice."""
    return value if choice.is_plain or choice.count else value[0] if value else 0


class MoveMaker:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.make = lru_cache(maxsize=_MOST_KEPT)(self.make_afresh)
        # A member's `letter` may hold a space, and then a move's text cannot be split into its words.
        self.has_spaced_words = any(" " in face.name for face in program.layout.faces)

    def word(self, choice: Choice, spelling: int) -> str:
        """`spelling` is the item itself, or for a card what its level's `spelling` gives."""
        layout = self.program.layout
        if choice.item_type != CARD:
            return layout.written(choice.item_type, spelling)
        variant, face = divmod(spelling, len(layout.faces))
        return layout.faces[face].name + (f"#{variant + 1}" if variant else "")

    def faces_written_like(self, first: int) -> list[int]:
        return self._namesakes[first]

    @cached_property
    def _namesakes(self) -> dict[int, list[int]]:
        alike: dict[int, list[int]] = {}
        for face, first in enumerate(self.program.layout.namesakes):
            alike.setdefault(first, []).append(face)
        return alike

    def words(self, action: Action, spellings: tuple[Any, ...]) -> tuple[str, ...]:
        pairs = zip(action.choices, spellings, strict=True)
        return tuple(self.word(choice, item) for choice, value in pairs for item in picked(choice, value))

    def make_afresh(self, number: int, values: tuple[Any, ...], spellings: tuple[Any, ...]) -> Move:
        action = self.program.actions[number]
        return Move(action.name, self.words(action, spellings), _index=number, _values=values)
