"""Players that know any game, and only what their seat knows."""

from __future__ import annotations

import operator
import re
from random import Random
from typing import TYPE_CHECKING

from interpreter.bots.budget import HINT_LEVEL, LEVELS, Budget, Level, Stop
from interpreter.bots.players import Bot, BotError, RandomBot, SearchBot
from interpreter.bots.plug_ins import PlugIn
from interpreter.bots.thinking import rank
from interpreter.contracts.moves import Move

if TYPE_CHECKING:
    from interpreter.engine.game import State

__all__ = ["NAMES", "Bot", "BotError", "hints", "make", "plug_in"]

NAMES = ("random", *LEVELS)
_MOST_PLAYOUTS = 1_000_000
_HINTS = 3


def make(name: str, seed: int | None = None) -> Bot:
    """One of `NAMES`, or `mcts:N` for N playouts a move. Raises `ValueError`, and never imports anything."""
    seed = None if seed is None else operator.index(seed)
    if name == "random":
        return RandomBot(seed)
    if name in LEVELS:
        return SearchBot(LEVELS[name], seed)
    family, _, playouts = name.partition(":")
    if family != "mcts":
        raise ValueError(f"there is no bot named `{name}`; choose {', '.join(NAMES)} or mcts:N")
    if not re.fullmatch("[0-9]{1,7}", playouts) or not 1 <= int(playouts) <= _MOST_PLAYOUTS:
        raise ValueError(f"`{name}` needs a number of playouts from 1 to {_MOST_PLAYOUTS}, as in `mcts:1000`")
    return SearchBot(Level(playouts=int(playouts), may_stop_early=False), seed)


def plug_in(name: str, seed: int | None = None) -> Bot:
    """Runs a user's `module:Class`, so the name must come from the command line. Raises `BotError`."""
    return PlugIn(name, seed)


def hints(state: State, seed: int | None = None, stop: Stop | None = None) -> list[tuple[Move, float]]:
    """The best few moves for `state.player`, best first, each with its estimated chance of winning."""
    if not state.legal_moves():
        return []
    found, ceiling = [], 1.0
    for move, chance in rank(state, Budget(HINT_LEVEL, stop), Random(seed))[:_HINTS]:
        # The order also weighs scores and wasted moves, and a list that contradicts itself is no help.
        ceiling = min(ceiling, chance)
        found.append((move, ceiling))
    return found
