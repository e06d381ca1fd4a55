import pytest

from tests.support.oracle import play_every_way
from tests.support.random_rules import Author
from tests.support.tiny import tiny


@pytest.mark.parametrize("seed", range(40))
def test_compiled_code_agrees_with_the_evaluator_on_random_rules(seed):
    game = tiny(Author(seed).game(), head="")
    assert sum(play_every_way(game, each, moves=30) for each in range(3)) > 0
