"""Each kind of game that the searches must understand, cut down until the right move is plain."""

from random import Random

import pytest

from interpreter import bots
from interpreter.bots.budget import MILLISECOND, Budget, Level
from interpreter.bots.thinking import rank
from tests.interpreter.bots.support import WAYS_TO_SEARCH, choices, for_search, play, small
from tests.support.bundled import game_for
from tests.support.tiny import played

every_search = pytest.mark.parametrize("search", WAYS_TO_SEARCH)


def test_it_wins_at_once_and_otherwise_blocks():
    game = game_for("connect-four")
    threat = ["drop a1", "drop g1", "drop a2", "drop g2", "drop a3"]
    assert choices(played(game, *threat)) == {"drop a4"}
    assert choices(played(game, *threat, "drop g3")) == {"drop a4"}


def test_normal_never_loses_at_tic_tac_toe():
    for seed in range(4):
        state, _ = play(game_for("tic-tac-toe"), ["random", "normal"], seed)
        assert 0 not in state.result.winners


def test_it_follows_a_house_rule_that_turns_the_aim_round():
    state = played(game_for("tic-tac-toe", ("misere",)), "mark a1", "mark a2", "mark b1", "mark b2")
    assert "mark c1" not in choices(state)


ODDS = """
    players: 1
    vars:
      points: {start: 0, title: Points}
    actions:
      bet:
        offered: turn
        choose: {needed: [2, 4, 6]}
        do: [roll cup, points = 1 if cup.top.pips >= needed else 0]
    flow:
      main: ask p1 for turn
    result:
      wins: points > 0
      ESTIMATE
"""


@pytest.mark.parametrize("search", ["race", "planner"])
def test_hints_give_the_true_odds(search):
    moves, chances = zip(*bots.hints(for_search(search, ODDS).start(0), 0), strict=True)
    assert moves == ("bet 2", "bet 4", "bet 6")
    assert chances == pytest.approx([5 / 6, 3 / 6, 1 / 6], abs=0.06)


COMBINATION = """
    players: 2
    vars:
      points: {start: 0, title: Points}
    actions:
      turn_dial:
        offered: turn
        choose: {digit: range(3)}
        do: points = 3 * points + digit
    flow:
      main:
        - repeat: 3
          do: ask p1 for turn
        - LUCK
    result:
      wins: (points == 5) == (player == p1)
      ESTIMATE
"""


@every_search
def test_it_plans_a_turn_of_several_moves(search):
    _, moves = play(for_search(search, COMBINATION), ["mcts:600", "random"])
    assert [move for _, move in moves] == ["turn_dial 0", "turn_dial 1", "turn_dial 2"]


TRAP = """
    players: 3
    vars:
      points: {start: 0, title: Points}
    actions:
      share:
        offered: opening
        do: [LUCK, "win [p1, p3]"]
      spoil:
        offered: opening
        do: [LUCK, win nobody]
      tempt:
        offered: opening
        do: [LUCK, ask p2 for reply]
      answer:
        offered: reply
        choose: {number: range(8)}
        do: win p2 if number == 3 else p1
    flow:
      main: ask p1 for opening
    result:
      why: It is over.
      ESTIMATE
"""


@every_search
def test_it_shares_a_win_rather_than_count_on_a_rivals_mistake(search):
    assert choices(for_search(search, TRAP).start(0), "mcts:900", seeds=3) == {"share"}


@pytest.mark.parametrize(
    ("result", "best"),
    [
        ("{score: player.points}", "take 4"),
        ("{score: player.points, wins: player.points <= player.next.points - 1}", "take 0"),
    ],
)
def test_it_learns_whether_a_high_or_a_low_score_is_good(result, best):
    game = small(f"""
        players: 2
        vars:
          points: {{per: player, start: 0}}
        actions:
          take:
            offered: turn
            choose: {{number: range(5)}}
            do:
              - pick extra from range(3)
              - me.points += number + extra
        flow:
          main: [ask p1 for turn, ask p2 for turn]
        result: {result}
    """)
    assert choices(game.start(0), "mcts:1000", seeds=2) == {best}


@pytest.mark.parametrize(("wins", "best"), [("points > 99", "add 4"), ("points < 3", "add 0")])
def test_players_who_share_one_score_play_for_it_together(wins, best):
    game = small(f"""
        players: 2
        vars:
          points: {{start: 0, title: Points}}
        actions:
          add:
            offered: turn
            choose: {{number: range(5)}}
            do: [pick extra from range(2), points += number + extra]
        flow:
          main: [ask p1 for turn, ask p2 for turn]
        result: {{score: points, wins: {wins}}}
    """)
    assert choices(game.start(0), "mcts:500") == {best}


def test_it_plays_for_the_stakes_rather_than_the_most_wins():
    game = small("""
        players: 2
        vars:
          gain: {start: 0}
        actions:
          fold: {offered: turn, do: gain = -1}
          call: {offered: turn, do: [pick card from range(5), gain = 5 if card == 0 else -5]}
        flow:
          main: ask p1 for turn
        result:
          score: gain if player == p1 else -gain
          wins: (gain > 0) == (player == p1)
    """)
    assert choices(game.start(0), "mcts:600") == {"fold"}


def test_it_does_not_expect_to_know_later_what_will_still_be_hidden():
    game = small("""
        players: 1
        cards:
          pack: {for: {value: range(4)}, into: deck}
        zones:
          deck: {seen_by: nobody}
        actions:
          toss: {offered: opening, do: [pick coin from range(2), win me if coin == 0 else none]}
          guess_later: {offered: opening, do: ask me for guessing}
          guess:
            offered: guessing
            choose: {number: range(4)}
            do: win me if number == deck.top.value else none
        flow:
          main: [shuffle deck, ask p1 for opening]
    """)
    assert choices(game.start(0), "mcts:600") == {"toss"}


@pytest.mark.parametrize(("at_stake", "best"), [(8, "roll"), (36, "hold")])
def test_it_pushes_its_luck_only_so_far(at_stake, best):
    rolls = at_stake // 4
    state = played(game_for("pig"), *["roll"] * rolls, chance=["roll gives 4"] * rolls)
    assert choices(state, "mcts:400", seeds=3) == {best}


@pytest.mark.slow
def test_an_estimate_carries_it_through_a_game_too_long_to_play_out():
    state, moves = play(game_for("throne-room", players=2), ["mcts:30", "random"])
    assert state.result.winners == (0,)
    assert len(moves) < 600


def test_without_an_estimate_the_score_so_far_does():
    game = small("""
        players: 2
        vars:
          points: {per: player, start: 0}
        actions:
          take:
            offered: turn
            choose: {number: range(3)}
            do: [pick extra from range(2), me.points += 2 * number + extra]
        flow:
          main:
            - turns: player
              while: player.points < 100000
              do: ask player for turn
        result:
          score: player.points
    """)
    assert choices(game.start(0), "mcts:600", seeds=3) == {"take 2"}


def test_the_work_of_drawing_samples_does_not_hurry_moves_out_of_a_race():
    state = small("""
        players: 1
        vars: {luck: {start: 0, title: Luck}}
        actions:
          dial:
            offered: turn
            choose: {digit: range(40)}
            do: [pick n from range(101 + digit), luck = n % 10 + (2 if digit == 7 else 0)]
        flow: {main: ask p1 for turn}
        result: {wins: luck >= 8}
    """).start(0)
    for seed in range(12):
        budget = Budget(Level(work=200 * MILLISECOND))
        budget.work = 150 * MILLISECOND
        assert rank(state, budget, Random(seed))[0].move == "dial 7"
