"""Players that know any game, and only what their seat knows."""

from __future__ import annotations

import operator
import re
from typing import TYPE_CHECKING

from interpreter import learning
from interpreter.bots.budget import LEVELS, Level, Stop
from interpreter.bots.players import Bot, BotError, RandomBot, SearchBot, advise
from interpreter.bots.plug_ins import PlugIn
from interpreter.contracts.moves import Move
from interpreter.engine.strategies import StrategyBot

if TYPE_CHECKING:
    from interpreter.engine.game import State
    from rulesdsl import Rules

__all__ = ["NAMES", "Bot", "BotError", "hints", "make", "plug_in"]

# Weakest first. `trained` has no fixed place in that order.
NAMES = ("random", *LEVELS)
ALL_NAMES = (*NAMES, "trained")
_MOST_PLAYOUTS = 1_000_000


def make(name: str, seed: int | None = None, rules: Rules | None = None) -> Bot:
    """One of `NAMES`, `trained[:N]`, `mcts:N` or a strategy in `rules`, else `ValueError`. Runs no code."""
    seed = None if seed is None else operator.index(seed)
    strategies = rules.model.strategies if rules else {}
    if name in strategies:
        return StrategyBot(name, seed, make(strategies[name].otherwise, seed))
    if name == "random":
        return RandomBot(seed)
    if name in LEVELS:
        return SearchBot(LEVELS[name], seed)
    if (effort := learning.effort_named(name)) is not None:
        return learning.TrainedBot(seed, effort, make("easy", seed))
    family, _, playouts = name.partition(":")
    if family != "mcts":
        raise ValueError(
            f"there is no bot named `{name}`; choose {', '.join([*ALL_NAMES, *strategies])} or mcts:N"
        )
    if not re.fullmatch("[0-9]{1,7}", playouts) or not 1 <= int(playouts) <= _MOST_PLAYOUTS:
        raise ValueError(f"`{name}` needs a number of playouts from 1 to {_MOST_PLAYOUTS}, as in `mcts:1000`")
    return SearchBot(Level(playouts=int(playouts), may_stop_early=False), seed)


def plug_in(name: str, seed: int | None = None) -> Bot:
    """Runs a user's `module:Class`, so the name must come from the command line. Raises `BotError`."""
    return PlugIn(name, seed)


def hints(state: State, seed: int | None = None, stop: Stop | None = None) -> list[tuple[Move, float]]:
    """The best few moves for `state.player`, best first, each with its estimated chance of winning."""
    return [(each.move, each.chance) for each in advise(state, seed, stop)]
