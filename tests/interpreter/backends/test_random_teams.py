import pytest

from tests.support.oracle import play_every_way, simulate_both_ways
from tests.support.random_teams import TeamAuthor
from tests.support.tiny import tiny


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_the_back_ends_agree(seed):
    game = tiny(TeamAuthor(seed).game(), head="")
    for each in range(3):
        play_every_way(game, each, moves=30)
    assert simulate_both_ways(game, seed, range(1, 6), move_limit=30).played == 5
