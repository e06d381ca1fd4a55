import pytest

from tests.support.oracle import play_every_way, simulate_both_ways
from tests.support.random_cards import CardAuthor
from tests.support.tiny import tiny


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_the_back_ends_agree(seed):
    game = tiny(CardAuthor(seed).game(), head="")
    for each in range(3):
        play_every_way(game, each, moves=30)
    assert simulate_both_ways(game, seed, range(1, 6), move_limit=30).played == 5


def test_a_list_by_kind_is_not_indexed_by_a_number():
    text = CardAuthor(17).game()
    assert ".charge" in text and tiny(text, head="").program
