"""What a bot is, and the two kinds that are built in."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Protocol

from interpreter.bots.budget import Budget, Level, Stop
from interpreter.bots.thinking import rank
from interpreter.contracts.moves import Move

if TYPE_CHECKING:
    from interpreter.engine.game import State


class BotError(ValueError):
    """A user's own bot could not be loaded, failed, or chose an illegal move. The text says which."""


class Bot(Protocol):
    def choose(self, state: State, stop: Stop | None = None) -> Move:
        """A move for `state.player`. Once `stop()` is true, the best one found so far."""


class RandomBot:
    def __init__(self, seed: int | None) -> None:
        self._random = Random(seed).random

    def choose(self, state: State, stop: Stop | None = None) -> Move:
        moves = moves_to_choose_from(state)
        return moves[int(self._random() * len(moves))]


class SearchBot:
    def __init__(self, level: Level, seed: int | None) -> None:
        self._level, self._seeds = level, Random(seed)
        self.work = 0  # over all its moves, in about nanoseconds

    def choose(self, state: State, stop: Stop | None = None) -> Move:
        moves = moves_to_choose_from(state)
        if len(moves) == 1:
            return moves[0]
        # A generator for each decision, so that interrupting one leaves the later ones as they were.
        random = Random(self._seeds.getrandbits(64))
        best = rank(state, budget := Budget(self._level, stop), random)[0]
        self.work += budget.work
        return best.move


def moves_to_choose_from(state: State) -> Sequence[Move]:
    moves = state.legal_moves()
    if not moves:
        raise ValueError("the game is over, so there is no move to choose")
    return moves
