"""Plays checked rules. It knows cards, zones, grids, players and chance, and no game."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from interpreter.contracts.moves import IllegalMove, Move, Result

if TYPE_CHECKING:
    from interpreter.engine.game import Game, State, View

__all__ = ["Game", "IllegalMove", "Move", "Result", "State", "View"]
_MODULES = {
    **dict.fromkeys(["Game", "State", "View"], "engine.game"),
    "bots": "bots",
    "environments": "environments",
}


def __getattr__(name: str) -> Any:
    # A network guest needs the view's format but not the compiler, which is slow to import.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = import_module(f"{__name__}.{_MODULES[name]}")
    return module if name == _MODULES[name] else getattr(module, name)
