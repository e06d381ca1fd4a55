"""The bundled games, found rather than listed, so that a new one joins every test."""

from functools import cache

import rulesdsl
from interpreter import Game
from rulesdsl.folders import bundled_games


def game_names():
    return sorted(
        folder.name for folder in bundled_games().iterdir() if (folder / f"{folder.name}.yaml").exists()
    )


def house_rule_names(game):
    return sorted(path.stem for path in (bundled_games() / game).glob("*.yaml") if path.stem != game)


@cache
def rules_for(game, house_rules=()):
    return rulesdsl.load(game, house_rules)


@cache
def game_for(game, house_rules=(), players=None, options=()):
    return Game(rules_for(game, house_rules).with_options(dict(options)), players)
