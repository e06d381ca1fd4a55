"""Players that know any game, and only what their seat knows."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import TYPE_CHECKING

from interpreter.moves import Move

if TYPE_CHECKING:
    from interpreter.state import State

NAMES = ("random",)


class RandomBot:
    def __init__(self, seed: int | None) -> None:
        self._random = random.Random(seed).random

    def choose(self, state: State, stop: Callable[[], bool] | None = None) -> Move:
        moves = state.legal_moves()
        return moves[int(self._random() * len(moves))]


def make(name: str, seed: int | None = None) -> RandomBot:
    if name not in NAMES:
        raise ValueError(f"there is no bot named `{name}`")
    return RandomBot(seed)
