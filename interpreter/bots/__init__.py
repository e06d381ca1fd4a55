"""Players that know any game, and only what their seat knows."""

from __future__ import annotations

import re
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Protocol

from interpreter.moves import Move

if TYPE_CHECKING:
    from interpreter.state import State

__all__ = ["NAMES", "Bot", "BotError", "hints", "make", "plug_in"]

# In units of about a microsecond.
_WORK = {"easy": 20_000, "normal": 500_000, "hard": 2_000_000}
_MOST_PLAYOUTS = 1_000_000
_HINTS = 3
NAMES = ("random", *_WORK)


class BotError(ValueError):
    """A user's own bot could not be loaded, failed, or chose an illegal move. The text says which."""


class Bot(Protocol):
    def choose(self, state: State, stop: Callable[[], bool] | None = None) -> Move:
        """A move for `state.player`. Once `stop()` is true, the best one found so far."""


class _RandomBot:
    def __init__(self, seed: int | None) -> None:
        self._random = Random(seed).random

    def choose(self, state: State, stop: Callable[[], bool] | None = None) -> Move:
        moves = state.legal_moves()
        if not moves:
            raise ValueError("the game is over, so there is no move to choose")
        return moves[int(self._random() * len(moves))]


class _SearchBot:
    def __init__(self, seed: int | None, work: int = 0, playouts: int = 0) -> None:
        self._random, self._work, self._playouts = Random(seed), work, playouts

    def choose(self, state: State, stop: Callable[[], bool] | None = None) -> Move:
        from interpreter.bots.budget import Budget
        from interpreter.bots.thinking import rank

        moves = state.legal_moves()
        if not moves:
            raise ValueError("the game is over, so there is no move to choose")
        if len(moves) == 1:
            return moves[0]
        random = Random(self._random.getrandbits(64))
        return rank(state, Budget(self._work, self._playouts, stop), random)[0][0]


def make(name: str, seed: int | None = None) -> Bot:
    """One of `NAMES`, or `mcts:N` for N playouts a move. Raises `ValueError`."""
    if name == "random":
        return _RandomBot(seed)
    if name in _WORK:
        return _SearchBot(seed, work=_WORK[name])
    if name.partition(":")[0] != "mcts":
        raise ValueError(f"there is no bot named `{name}`; choose {', '.join(NAMES)} or mcts:N")
    if not re.fullmatch("mcts:[0-9]{1,7}", name) or not 1 <= int(name[5:]) <= _MOST_PLAYOUTS:
        raise ValueError(f"`{name}` needs a number of playouts from 1 to {_MOST_PLAYOUTS}, as in `mcts:1000`")
    return _SearchBot(seed, playouts=int(name[5:]))


def plug_in(name: str, seed: int | None = None) -> Bot:
    """Runs a user's `module:Class`, so the name must come from the command line. Raises `BotError`."""
    from interpreter.bots.plug_ins import PlugIn

    return PlugIn(name, seed)


def hints(
    state: State, seed: int | None = None, stop: Callable[[], bool] | None = None
) -> list[tuple[Move, float]]:
    """The best few moves for `state.player`, best first, each with its estimated chance of winning."""
    from interpreter.bots.budget import Budget
    from interpreter.bots.thinking import rank

    if not state.legal_moves():
        return []
    found, ceiling = [], 1.0
    for move, chance in rank(state, Budget(2 * _WORK["normal"], stop=stop), Random(seed), _HINTS):
        ceiling = min(ceiling, chance)
        found.append((move, ceiling))
    return found
