"""`make`, seeds, budgets, `stop` and hints."""

from itertools import count
from random import Random

import pytest

from interpreter import Game, bots
from interpreter.bots.budget import LEVELS, MILLISECOND, Budget, Level
from interpreter.bots.players import advise
from interpreter.bots.thinking import rank
from tests.interpreter.bots.support import decisions, play
from tests.support.bundled import game_for, rules_for
from tests.support.tiny import everything_about, played

ONE_FOR_EACH_SEARCH = ["connect-four", "four-kingdoms", "throne-room"]


@pytest.mark.parametrize("name", ["", "Hard", "expert", "os:system", "mcts 5"])
def test_an_unknown_name_lists_the_known_ones(name):
    with pytest.raises(
        ValueError, match=r"no bot named .*; choose random, easy, normal, hard, trained or mcts:N"
    ):
        bots.make(name)


@pytest.mark.parametrize("name", ["mcts", "mcts:", "mcts:0", "mcts:-1", "mcts:1.5", "mcts:٣", "mcts:1000001"])
def test_playouts_must_be_a_number_in_range(name):
    with pytest.raises(ValueError, match="needs a number of playouts from 1 to 1000000"):
        bots.make(name)


@pytest.mark.parametrize("name", [*bots.ALL_NAMES, "mcts:1"])
def test_a_finished_game_has_no_move_and_no_hints(name):
    state, _ = play(game_for("tic-tac-toe"), ["random", "random"])
    with pytest.raises(ValueError, match="the game is over"):
        bots.make(name).choose(state)
    assert bots.hints(state) == []


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["random", "easy", "mcts:1", "mcts:20"])
@pytest.mark.parametrize("name", ONE_FOR_EACH_SEARCH)
def test_a_seed_repeats_and_another_differs(name, bot):
    def moves(game, seed):
        player = bots.make(bot, seed)
        return [player.choose(state) for state in decisions(game, 0, 10)]

    first = moves(game_for(name), 1)
    # A game that is compiled afresh has nothing left over from earlier searches.
    assert first == moves(Game(rules_for(name)), 1)
    assert any(first != moves(game_for(name), seed) for seed in range(2, 6))


@pytest.mark.parametrize("name", ONE_FOR_EACH_SEARCH)
def test_thinking_leaves_the_game_as_it_was(name):
    state = decisions(game_for(name), 0, 3)[1]
    before = everything_about(state)
    move = bots.make("easy", 0).choose(state)
    assert any(move is each for each in state.legal_moves())
    assert everything_about(state) == before


@pytest.mark.parametrize("name", ONE_FOR_EACH_SEARCH)
def test_mcts_makes_exactly_its_playouts(name):
    budget = Budget(Level(playouts=137, may_stop_early=False))
    rank(game_for(name).start(0), budget, Random(0))
    assert budget.playouts == 137


@pytest.mark.parametrize("name", ONE_FOR_EACH_SEARCH)
def test_a_level_keeps_to_its_work(name):
    budget = Budget(LEVELS["normal"])
    rank(game_for(name).start(0), budget, Random(0))
    assert 0 < budget.work < 1.05 * budget.level.work


@pytest.mark.parametrize("checks", [0, 1, 20])
@pytest.mark.parametrize("name", ONE_FOR_EACH_SEARCH)
def test_stop_ends_the_search_at_once(name, checks):
    state, calls = game_for(name).start(0), count()
    budget = Budget(Level(playouts=1_000_000), lambda: next(calls) >= checks)
    moves = {each.move for each in rank(state, budget, Random(0))}
    assert len(moves & set(state.legal_moves())) == min(3, len(state.legal_moves()))
    rank(state, idle := Budget(budget.level, lambda: True), Random(0))
    assert idle.playouts == 0
    assert budget.work - idle.work <= checks * 5 * MILLISECOND
    assert bots.make("mcts:1000000").choose(state, lambda: True) in state.legal_moves()
    assert bots.hints(state, stop=lambda: True)


@pytest.mark.slow
@pytest.mark.parametrize("name", ONE_FOR_EACH_SEARCH)
def test_hints_are_the_best_few_moves_with_chances(name):
    state = decisions(game_for(name), 0, 4)[1]
    moves, chances = zip(*bots.hints(state, 0), strict=True)
    assert len(set(moves) & set(state.legal_moves())) == min(3, len(state.legal_moves()))
    assert list(chances) == sorted(chances, reverse=True)
    assert 0 < chances[-1] <= chances[0] < 1


def test_hints_are_certain_where_the_result_is():
    state = played(game_for("tic-tac-toe"), "mark a1", "mark a2", "mark b1", "mark b2")
    best, *others = bots.hints(state, 0)
    assert best == ("mark c1", 1)
    assert [chance for _, chance in others] == [0, 0]


def test_hints_say_how_sure_they_are():
    won = played(game_for("tic-tac-toe"), "mark a1", "mark a2", "mark b1", "mark b2")
    states = won, game_for("connect-four").start(0), game_for("pig").start(0)
    asked = count()
    assert [advise(state, 0, lambda: next(asked) % 20 == 19)[0].sureness for state in states] == [
        "certain",
        "about",
        "perhaps",
    ]


def test_without_native_code_a_plainer_search_plays():
    game = Game(rules_for("tic-tac-toe"))
    game.backend = game.reference
    state = played(game, "mark a1", "mark a2", "mark b1", "mark b2")
    assert {bots.make(name, 0).choose(state) for name in ("easy", "mcts:100")} == {"mark c1"}


def test_a_seed_may_be_any_kind_of_integer():
    seed, state = pytest.importorskip("numpy").int64(3), game_for("hearts").start(0)
    assert bots.make("random", seed).choose(state) == bots.make("random", 3).choose(state)


def test_the_names_are_as_released():
    assert bots.NAMES == ("random", "easy", "normal", "hard")
