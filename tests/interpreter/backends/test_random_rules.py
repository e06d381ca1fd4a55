import pytest

from tests.support.oracle import play_every_way, simulate_both_ways
from tests.support.random_rules import Author
from tests.support.tiny import tiny


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_the_back_ends_agree_on_random_rules(seed):
    game = tiny(Author(seed).game(), head="")
    assert sum(play_every_way(game, each, moves=30) for each in range(3)) > 0
    assert simulate_both_ways(game, seed, range(1, 6), move_limit=30).played == 5
