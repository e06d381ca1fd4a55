import pytest

from tests.support.oracle import play_every_way, simulate_both_ways
from tests.support.random_boards import BoardAuthor
from tests.support.tiny import tiny


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_the_back_ends_agree_on_random_boards(seed):
    game = tiny(BoardAuthor(seed).game(), head="")
    assert sum(play_every_way(game, each, moves=20) for each in range(2)) > 0
    assert simulate_both_ways(game, seed, range(1, 4), move_limit=20).played == 3
