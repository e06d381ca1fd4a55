"""Moves and results, as programs see them."""

from __future__ import annotations

from typing import Any, NamedTuple, NoReturn


class IllegalMove(ValueError):
    """The move is not allowed now. The text says why."""


class Result(NamedTuple):
    winners: tuple[int, ...]
    scores: tuple[int, ...]


class Move(str):
    """A move is its text, such as `take a1 b2`, so that comparing and hashing moves is quick."""

    __slots__ = ("_index", "_values", "action", "args")
    action: str
    args: tuple[str, ...]
    # The action's number in the program, and a value for each of its choices.
    _index: int
    _values: tuple[Any, ...]

    def __new__(cls, action: str, args: tuple[str, ...] = (), **compiled: Any) -> Move:
        move = super().__new__(cls, " ".join((action, *args)))
        for name, value in {"action": action, "args": args, **compiled}.items():
            object.__setattr__(move, name, value)
        return move

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a move cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a move cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (self.action, self.args)

    def __repr__(self) -> str:
        return f"<Move {self}>"
