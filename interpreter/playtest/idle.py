"""Tells an action that is never legal from one that is meant for another number of players."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from interpreter.engine.game import Game
from interpreter.playtest.plan import Plan
from interpreter.playtest.playing import play_games
from rulesdsl import Rules, RulesError

_GAMES, _MOVES = 100, 2_000


def at_any_table(game: Game, never_legal: Sequence[str]) -> list[str]:
    """Those that are not legal with the fewest or the most players either."""
    model, left = game.rules.model, list(never_legal)
    for players in dict.fromkeys((model.min_players, model.max_players)):
        if left and players != game.players:
            legal = _legal_with(game.rules, players)
            left = [name for name in left if name not in legal]
    return left


@lru_cache(maxsize=4)
def _legal_with(rules: Rules, players: int) -> set[str]:
    with suppress(RulesError):  # the options may not suit that many
        game = Game(rules, players)
        outcomes = play_games(Plan(game, 0, move_limit=_MOVES), range(1, _GAMES + 1), most_failures=1)
        return {game.program.actions[index].name for index in outcomes.seen}
    return set()
