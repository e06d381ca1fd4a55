"""Makes each move once, so that listing the legal moves is mostly looking them up."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from interpreter.compiler.layout import Layout
from interpreter.moves import Move
from rulesdsl.model.declarations import Action, Choice
from rulesdsl.model.types import CARD

_MOST_KEPT = 100_000


def picked(choice: Choice, value: Any) -> tuple[Any, ...]:
    """The items that a choice's value stands for. None is a choice that did not apply."""
    return () if value is None else value if choice.count else (value,)


class MoveMaker:
    def __init__(self, layout: Layout, action: Action, index: int) -> None:
        self._layout, self._action, self._index = layout, action, index
        self._first_faces = [card.faces[0] for card in layout.cards]
        self._made = 0
        self._tables: list[dict[Any, Any]] = []
        self.run: Callable[..., Any] | None = None

    def new_table(self) -> dict[Any, Any]:
        """For generated code to keep moves in. A subclass of `dict` would be slower to read."""
        self._tables.append({})
        return self._tables[-1]

    def make(self, values: tuple[Any, ...], faces: Sequence[int] | None = None) -> Move:
        self._made += 1
        if self._made % _MOST_KEPT == 0:
            for table in self._tables:
                table.clear()
        faces = faces or self._first_faces
        args = tuple(
            self._layout.written(choice.item_type, faces[item] if choice.item_type == CARD else item)
            for choice, value in zip(self._action.choices, values, strict=True)
            for item in picked(choice, value)
        )
        return Move(self._action.name, args, _index=self._index, _run=self.run, _values=values)


def in_any_order(action: Action, move: Move) -> tuple[tuple[str, ...], ...]:
    """A key that is the same however the items of each choice are ordered."""
    words = iter(move.args)
    pairs = zip(action.choices, move._values, strict=True)
    return tuple(tuple(sorted(next(words) for _ in picked(choice, value))) for choice, value in pairs)


def distinct_selections(action: Action, moves: list[Move]) -> list[Move]:
    firsts: dict[object, Move] = {}
    for move in dict.fromkeys(moves):
        firsts.setdefault(in_any_order(action, move), move)
    return list(firsts.values())
