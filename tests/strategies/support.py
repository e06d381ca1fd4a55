import tempfile
from functools import cache
from pathlib import Path
from textwrap import dedent, indent

import rulesdsl
from interpreter import Game
from interpreter.engine.strategies import wish_of
from interpreter.inspection import inspect
from tests.support.oracle import without_machine_code

BAZAAR = Path(__file__).parent / "bazaar.yaml"


def house_rule(folder, strategies, game=BAZAAR, more=""):
    path = Path(folder) / "mine.yaml"
    path.write_text(f"format: 1\nextends: {game}\nstrategies:\n{indent(dedent(strategies), '  ')}\n{more}")
    return path


@cache
def game_with(strategies, game=BAZAAR, more="", players=None):
    with tempfile.TemporaryDirectory() as folder:
        return Game(rulesdsl.load(house_rule(folder, strategies, game, more)), players)


def problems(folder, strategies, game=BAZAAR, more=""):
    return inspect(str(house_rule(folder, strategies, game, more))).diagnostics


def liked(state, name):
    """The moves that the strategy likes best, on which the back ends must agree."""
    game, position = state.game, state._position
    best = game.backend.preferred(position, wish_of(game, name))
    assert best == game.reference.preferred(position, wish_of(game, name))
    return sorted(str(position.legal[index]) for index in best)


on_reference = cache(without_machine_code)
