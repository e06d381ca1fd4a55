"""`subsets`, `best_split`, and a choice among groups."""

import random
from itertools import combinations

import pytest

from interpreter import IllegalMove
from interpreter.environments import pettingzoo_env
from interpreter.knowledge.memory import witness_of
from interpreter.match import Match
from interpreter.records import write
from interpreter.records.format import Player
from interpreter.records.history import History
from rulesdsl.model.melds import best_split
from tests.interpreter.environments.support import play
from tests.support.oracle import play_every_way
from tests.support.tiny import at_random, held, log_of, played
from tests.teams.support import RUMMY, changed, error_in, rummy_with

HAND = "5H 6H 7H 7S 7D 4H 2C"
SAYING = """
format: 1
players: 1
vars: {two: 2, found: {type: list of list of numbers}}
actions: {rest: {offered: turn}}
flow: {main: [VALUE, ask p1 for turn]}
"""


def value_of(expression):
    """`two` is a variable, so that the work is done in play, and by both back ends."""
    game = changed(SAYING, ("VALUE", f'"found = {expression}"'))
    play_every_way(game, 0, moves=1)
    (slot,) = game.program.layout.var_slots["found"].values()
    return [list(each) for each in game.start(0)._position.unpacked().slots[slot]]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("subsets(1..3, two)", [[1, 2], [1, 3], [2, 3]]),
        ("subsets([two, 1], -1..9)", [[], [2], [1], [2, 1]]),
        ("subsets([two, 1], [2, 1])", [[2, 1], [2], [1]]),
        ("subsets([two], 3)", []),
        ("best_split([[two, 3, 4], [1, 2], [4, 5]])", [[1, 2], [4, 5]]),
        ("best_split([[two, 3, 4], [1, 2], [5, 6]] by count(it) - 2)", [[2, 3, 4]]),
    ],
)
def test_values(expression, expected):
    assert value_of(expression) == expected


def test_the_best_split_is_as_good_as_any_that_brute_force_finds():
    rng = random.Random(0)
    for _ in range(200):
        groups = tuple({tuple(sorted(rng.sample(range(9), rng.randint(1, 4)))) for _ in range(8)})
        worth = {group: rng.randint(-2, 9) for group in groups}
        splits = [
            split
            for size in range(len(groups) + 1)
            for split in combinations(groups, size)
            if len({item for group in split for item in group}) == sum(map(len, split))
        ]
        found = best_split(lambda _: None, groups, tuple(worth.values()))
        assert found in splits
        assert sum(map(worth.get, found)) == max(sum(map(worth.get, split)) for split in splits)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("subsets(1..20 * two, 20)", "limit of 50,000 subsets"),
        ("best_split(subsets(1..32 * two, 1))", "limit of 63 different items"),
        pytest.param("best_split(subsets(1..30 * two, 2))", "steps", marks=pytest.mark.slow),
        ("best_split([1, two])", "give it the groups that may be made"),
        ("subsets([two])", "SIZES"),
    ],
)
def test_a_mistake_or_too_much_gets_one_error(expression, expected):
    assert expected in error_in(SAYING, ("VALUE", f'"found = {expression}"'))


def test_a_choice_among_groups_takes_no_count():
    change = "{group: melds(me.hand)}", "{group: {from: melds(me.hand), count: 2}}"
    assert "picks one whole group" in error_in(RUMMY, change)


def test_each_group_is_one_move_and_is_typed_in_any_order():
    melds = {frozenset(move.args) for move in rummy_with(HAND).legal_moves() if move.action == "meld"}
    expected = ["7H 7S 7D", "4H 5H 6H", "5H 6H 7H", "4H 5H 6H 7H"]
    assert melds == {frozenset(each.split()) for each in expected}
    assert sorted(held(rummy_with(HAND, "meld 6H 4H 5H"), "p1.laid")) == ["4H", "5H", "6H"]


def test_other_cards_are_refused():
    with pytest.raises(IllegalMove, match="Choose 1 more for the group, from 6H"):
        rummy_with(HAND).apply("meld 4H 5H 7H")


def test_groups_of_copies_that_are_written_alike_are_one_move():
    game = changed(RUMMY, ("where: rank <= seven", "where: rank == ace and suit == spades, copies: 16"))
    assert list(map(str, played(game).legal_moves())) == ["meld AS AS AS", "meld AS AS AS AS", "draw"]
    play_every_way(game, 0, moves=9)


def test_a_card_goes_to_the_meld_that_leaves_least():
    game = changed(RUMMY, ("while: stock", "while: false"))
    dealt = "5H AC 6H AD 7H 2S 7S 3D 7D 3C 4H 4S 2C 6C"
    assert played(game, chance=[f"shuffle stock gives {dealt}"]).result.scores == (-2, -20)


@pytest.mark.parametrize("seed", range(3))
def test_the_back_ends_agree_and_samples_account_for_each_meld(seed):
    game = changed(RUMMY)
    play_every_way(game, seed, moves=30)
    state = at_random(game, seed, 12)
    assert any("Meld" in line for line in log_of(state, None))
    assert witness_of(state.watched(), 1).is_exact
    assert state.resample(1, seed).view(1) == state.view(1)


def test_an_agent_can_make_each_meld():
    env = pettingzoo_env(changed(RUMMY))
    env.reset(seed=0)
    while len(env.game_state.legal_moves()) < 3:
        play(env, "draw")
    meld, seat = env.game_state.legal_moves()[1], env.game_state.player
    play(env, str(meld))
    assert sorted(held(env.game_state, f"p{seat + 1}.laid")) == sorted(meld.args)


def test_a_meld_is_saved(tmp_path):
    history = History(changed(RUMMY), 1, opening=["shuffle stock gives 5H AC 6H AD 7H"])
    write(tmp_path / "game.json", history.record([Player("Ann", "you"), Player("Bo", "you")]))
    match = Match.resume(tmp_path / "game.json")
    with match.changing():
        match.saved.move(0, "meld 7H 5H 6H", person=True)
    write(tmp_path / "again.json", match.record)
    view = Match.resume(tmp_path / "again.json").view(None)
    assert view == match.view(None)
    assert [len(place["cards"]) for place in view["places"] if place["name"] == "p1.laid"] == [3]
