"""Any game as an environment for training agents."""

from __future__ import annotations

from importlib.util import find_spec
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from interpreter.engine.game import Game
    from rulesdsl import Rules

__all__ = ["pettingzoo_env"]


def pettingzoo_env(
    game: Game | Rules | str | PathLike[str],
    *,
    rewards: Literal["scores", "wins"] = "scores",
    max_moves: int | None = 10_000,
    history: int = 8,
    render_mode: Literal["ansi", "human"] | None = None,
) -> Any:
    """A PettingZoo AEC environment for a `Game`, for loaded rules, or for a game's name or file.

    `max_moves` truncates a game that goes on too long, and `history` is how many of the log's latest entries
    an observation holds.
    """
    if not find_spec("pettingzoo"):
        raise ModuleNotFoundError(
            "pettingzoo_env needs PettingZoo, which is an optional extra. Install rulesdsl with it: "
            "pip install '.[pettingzoo]' in a checkout, or just pip install pettingzoo",
            name="pettingzoo",
        )
    from interpreter.engine.game import Game
    from interpreter.environments.aec import GameEnvironment, OrderEnforcingWrapper
    from rulesdsl import Rules, load

    if not isinstance(game, Game):
        game = Game(game if isinstance(game, Rules) else load(game))
    return OrderEnforcingWrapper(GameEnvironment(game, rewards, max_moves, history, render_mode))
