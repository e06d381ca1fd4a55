"""Runs of strategies and policies are the same games however they are played."""

from dataclasses import replace
from functools import cache

import pytest

from interpreter import learning, records
from interpreter.playtest.plan import Denial, Plan, PlaytestError
from interpreter.playtest.playing import play_games
from interpreter.playtest.running import Run, play_runs
from interpreter.playtest.saving import save_game
from interpreter.playtest.workers import LocalPool
from tests.interpreter.playtest.support import played
from tests.strategies.support import game_with, on_reference
from tests.support.bundled import game_for
from tests.support.random_strategies import StrategyAuthor
from tests.support.tiny import tiny

STRATEGIES = """
    counting: [{move: buy, when: count(holdings(me) where it.ware == wanted) < 3}, greedy]
    half_taught: {prefer: buy jewel, otherwise: trained}
    thinking: {prefer: [play, buy jewel], otherwise: easy}
    failing: [{move: name, when: 1 // (count(jewel.supply) - 15)}, greedy]
"""


@cache
def plan(*bots, **more):
    game = game_with(STRATEGIES, players=3)
    return Plan(game, 5, bots, policies=(("trained", learning.policy_for(game, 0, 0.05)),), **more)


@pytest.mark.slow
@pytest.mark.parametrize("denied", [None, Denial("jewel", "taken"), Denial("copper", "played")])
@pytest.mark.parametrize("bots", [("greedy", "random"), ("counting",), ("trained", "half_taught", "rugs")])
def test_whole_games_in_native_code_are_those_played_move_by_move(bots, denied):
    whole, declined = plan(*bots, denied=denied), plan().game.backend.declined
    natively, watched = (play_games(each, range(7, 19)) for each in (whole, replace(whole, is_watched=True)))
    assert (natively.rows, natively.seen) == (watched.rows, watched.seen)
    assert len(natively.finished) == 12
    assert plan().game.backend.declined == declined
    if "trained" not in bots:
        assert play_games(replace(whole, game=on_reference(whole.game)), range(7, 19)) == natively


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_the_back_ends_agree_on_random_rules(seed):
    game = tiny(StrategyAuthor(seed).game(), head="")
    denied = Denial(("R1", "G2", "B3")[seed % 3], ("taken", "played")[seed % 2])
    natively, expected = (
        play_games(Plan(each, seed, ("all", "random"), 30, denied=denied), range(1, 5))
        for each in (game, on_reference(game))
    )
    assert natively == expected


def test_a_policy_plays_without_machine_code():
    whole = plan("trained", "rugs", denied=Denial("jewel", "taken"))
    assert len(play_games(replace(whole, game=on_reference(whole.game)), range(1, 3)).finished) == 2


def test_games_that_fail_or_go_on_too_long_are_noted_and_the_run_goes_on():
    outcomes = play_games(plan("failing", "random"), range(1, 9))
    assert {each.error.code for each in outcomes.abandoned} == {"divide-by-zero"}
    assert outcomes.played == 8
    cut_off = play_games(plan("greedy", move_limit=5), range(1, 4))
    assert [(each.moves, each.error) for each in cut_off.abandoned] == [(5, None)] * 3


def test_a_strategy_can_fall_back_on_a_search_but_then_nothing_can_be_denied():
    assert played(plan("thinking", "random", move_limit=6), 2).tally.unfinished == 2
    with pytest.raises(PlaytestError, match="do not search"):
        play_games(plan("thinking", denied=Denial("rug", "taken")), range(1, 2))


@pytest.mark.slow
def test_the_results_are_the_same_for_any_jobs():
    plans = [plan("trained", "counting", denied=Denial("jewel", "taken")), plan("trained", is_watched=True)]
    runs = [Run(each, 60) for each in plans]
    play_runs(runs, LocalPool(plans, 2, plays_here=False))
    assert [run.tally for run in runs] == [played(each, 60).tally for each in plans]


def test_a_saved_game_is_the_one_that_was_counted(tmp_path):
    whole = plan("trained", "counting", denied=Denial("jewel", "taken"))
    moves, number = played(whole, 20).tally.longest
    assert save_game(whole, number, tmp_path / "game.json") is None
    record = records.read(tmp_path / "game.json")
    assert (len(record.steps), record.finished) == (moves, True)
    assert tuple(seat.kind for seat in record.seats) == whole.bots_of(number)


@pytest.mark.slow
def test_the_bundled_strategies_rank_as_their_page_says():
    game = game_for("market-town")
    for better, worse in (("money", "random"), ("carters", "money"), ("builder", "money")):
        bots = played(Plan(game, 1, (better, worse)), 200).tally.bots
        assert bots[better].wins.total > 1.5 * bots[worse].wins.total
    bots = played(Plan(game_for("throne-room", players=2), 1, ("race", "random")), 40).tally.bots
    assert bots["race"].wins.total >= 38
