"""A user's own bot, named on the command line as `module:Class`."""

from __future__ import annotations

import importlib
import inspect
import sys
import traceback
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from interpreter.bots.budget import Stop
from interpreter.bots.players import BotError, moves_to_choose_from
from interpreter.contracts.moves import Move

if TYPE_CHECKING:
    from interpreter.engine.game import State


class PlugIn:
    """It hands the user's bot a resampled state, and checks the answer."""

    def __init__(self, name: str, seed: int | None) -> None:
        self._name, self._random = name, Random(seed)
        maker = _find(name)
        try:
            # Its seed is not ours, from which it could work out the samples to come.
            self._bot = maker(seed=self._random.getrandbits(64)) if _takes(maker, "seed") else maker()
        except (Exception, SystemExit) as error:
            raise BotError(f"the bot `{name}` could not be made: {_describe(error)}") from error
        if not callable(getattr(self._bot, "choose", None)):
            raise BotError(f"the bot `{name}` needs a method `choose(self, state)` that returns a move")
        self._takes_stop = _takes(self._bot.choose, "stop")

    def choose(self, state: State, stop: Stop | None = None) -> Move:
        legal = moves_to_choose_from(state)
        sample = state.resample(state.player, self._random.getrandbits(128))
        extras = {"stop": stop or (lambda: False)} if self._takes_stop else {}
        try:
            move = self._bot.choose(sample, **extras)
        except (Exception, SystemExit) as error:
            raise BotError(f"the bot `{self._name}` failed: {_describe(error)}") from error
        if not isinstance(move, str) or move not in legal:
            chosen = repr(str(move) if isinstance(move, str) else move)[:80]
            raise BotError(
                f"the bot `{self._name}` chose {chosen}, which is not a legal move; "
                f"return one of `state.legal_moves()`, such as `{legal[0]}`"
            )
        return legal[legal.index(move)]


def is_plug_in(name: str) -> bool:
    return ":" in name and name.partition(":")[0].lower() not in ("mcts", "trained")


def _find(name: str) -> Any:
    module_name, _, class_name = name.partition(":")
    parts = [*module_name.split("."), class_name]
    if module_name.endswith(".py") or not all(part.isidentifier() for part in parts):
        raise BotError(f"`{name}` does not name a bot; write `my_bot:MyBot` for the class MyBot in my_bot.py")
    # Last, so that a stray file here cannot stand in for a library.
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.append(folder)
    importlib.invalidate_caches()
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(f"{error.name}."):
            file = module_name.replace(".", "/") + ".py"
            raise BotError(f"there is no module `{module_name}`; put {file} in the current folder") from None
        raise BotError(f"the module `{module_name}` could not be loaded: {_describe(error)}") from error
    if not callable(getattr(module, class_name, None)):
        bots = [
            each
            for each, value in vars(module).items()
            if inspect.isclass(value) and hasattr(value, "choose")
        ]
        advice = f"; it has {', '.join(f'`{each}`' for each in bots)}" if bots else ""
        where = getattr(module, "__file__", None) or module_name
        raise BotError(f"there is no class `{class_name}` in {where}{advice}")
    return getattr(module, class_name)


def _takes(function: Any, parameter: str) -> bool:
    try:
        return parameter in inspect.signature(function).parameters
    except (TypeError, ValueError):
        return False


def _describe(error: BaseException) -> str:
    """The error, and the last line of the user's own file that led to it."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename not in (__file__, importlib.__file__) and not frame.filename.startswith("<")
    ]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{where}"
