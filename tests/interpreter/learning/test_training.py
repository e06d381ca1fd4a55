"""What a policy learns to aim for, and what training survives."""

from statistics import fmean

import pytest

from interpreter import learning
from interpreter.learning.training import train
from tests.interpreter.bots.support import small
from tests.support.bundled import game_for
from tests.support.oracle import without_machine_code


def chances_after(game, *moves, effort=0.1):
    state = game.start(0)
    for move in moves:
        state.apply(move)
    policy = learning.policy_for(game, effort=effort)
    return dict(zip(state.legal_moves(), policy.chances(game, state._position), strict=True))


def finished(game, policy, seed):
    """The result and the moves."""
    state, bot, made = game.start(seed), learning.TrainedBot(seed, policy=policy), []
    while not state.result:
        made.append(bot.choose(state))
        state.apply(made[-1])
    return state.result, made


def choosing(result, players=2, more=""):
    """Each player in turn picks 0, 1 or 2."""
    return small(f"""
        players: {players}
        vars: {{picked: {{per: player, start: 0}}}}
        actions:
          name: {{offered: turn, choose: {{number: 0..2}}, do: me.picked = number}}
        flow: {{main: {{for: player in players, do: ask player for turn}}}}
        result: {result}
        {more}
    """)


def test_it_spoils_a_win_that_all_would_share():
    wins = "player.picked > 0 and not any(other.picked == 2 for other in players - [player])"
    assert chances_after(choosing(f"{{wins: '{wins}'}}", 3))["name 2"] > 0.9


def test_players_who_only_win_together_play_together():
    assert chances_after(choosing("{wins: 'all(each.picked == 1 for each in players)'}"))["name 1"] > 0.9


def test_it_gives_up_its_own_points_for_its_partner():
    score = "3 * player.next.next.picked - player.picked"
    game = choosing(f"{{score: '{score}'}}", 4, "teams: {odd: [p1, p3], even: [p2, p4]}")
    assert chances_after(game)["name 2"] > 0.9


def test_it_finds_out_that_the_low_score_wins():
    result = "{score: player.picked, wins: 'all(player.picked < each.picked for each in players - [player])'}"
    assert chances_after(choosing(result))["name 0"] > 0.9


def test_it_mixes_its_moves_where_a_rival_could_count_on_them():
    game = small("""
        players: 2
        vars: {hand: {per: player, start: 0}}
        actions:
          show: {offered: turn, choose: {number: 0..1}, do: me.hand = number}
        flow: {main: ask each of players for turn}
        result:
          score: (1 if player == p1 else -1) * (-1 if p1.hand != p2.hand else 3 if p1.hand else 1)
    """)
    assert chances_after(game, effort=0.3)["show 1"] == pytest.approx(1 / 3, abs=0.08)


def test_the_critic_knows_who_is_ahead_and_judges_an_end_alike():
    game = game_for("tic-tac-toe")
    policy, state = learning.policy_for(game, effort=0.5), game.start(0)
    for square in ("b2", "a2", "a1", "c3", "c1", "b1"):
        state.apply(f"mark {square}")
    before = policy.values(game, state._position)
    state.apply("mark a3")
    assert before[0] > 0.3 > -0.3 > before[1]
    assert policy.values(game, state._position)[0] > 1


def test_a_score_that_only_names_the_latest_rounds_winner_does_not_mislead():
    game = game_for("liars-dice", players=4, options=(("dice", 5), ("wild", 1), ("knockout", True)))
    assert chances_after(game, "bid 20 4", "bid 20 5", effort=1)["liar"] > 0.9


def test_it_builds_the_picture_on_its_card():
    game = game_for("throne-room", players=1)
    policy = learning.policy_for(game, effort=0.7)
    assert fmean(finished(game, policy, seed)[0].scores[0] for seed in range(20)) > 1


@pytest.mark.slow
def test_it_learns_a_deck_builder_whose_deck_it_cannot_see():
    game = game_for("market-town")
    policy = learning.policy_for(game, effort=1.5)
    assert fmean(finished(game, policy, seed)[1].count("buy shire") for seed in range(10)) > 6


AWKWARD = """
    players: 1
    vars: {points: {start: 0, title: Points}, turns: 0}
    actions:
      good: {offered: turn, do: points += 1}
      idle: {offered: turn}
      odd: {offered: turn, do: "ODD"}
    flow: {main: {while: GOING, do: [ask p1 for turn, turns += 1]}}
    result: {score: SCORE}
"""


@pytest.mark.parametrize(
    ("odd", "going", "score"),
    [
        pytest.param("points -= 1", "true", "points", id="never ends"),
        pytest.param("points = 0 // (turns - 1)", "turns < 3", "points", id="a move fails"),
        pytest.param("points = 0", "turns < 3", "points * 3 // turns", id="the score fails until the end"),
        pytest.param("points = 0", "turns < 3", "points * 3000000000000000000", id="vast scores"),
    ],
)
def test_awkward_rules_are_learned_all_the_same(odd, going, score):
    game = small(AWKWARD.replace("ODD", odd).replace("GOING", going).replace("SCORE", score))
    assert chances_after(game, "good", "good", effort=0.2)["good"] > 0.6


def test_rules_that_always_fail_leave_it_untrained_and_another_bot_plays():
    class Idle:
        def choose(self, state, stop):
            return "idle"

    game = small(
        AWKWARD.replace("ODD", "points = 0").replace("GOING", "1 // (1 - turns)").replace("SCORE", "points")
    )
    assert learning.policy_for(game, effort=0.02).games == 0
    assert learning.TrainedBot(0, 0.02, Idle()).choose(game.start(0)) == "idle"


def test_without_machine_code_all_moves_are_alike():
    game = without_machine_code(game_for("tic-tac-toe"))
    policy, state = learning.policy_for(game), game.start(0)
    assert policy.chances(game, state._position) == [1 / 9] * 9
    with pytest.warns(UserWarning, match="no bot could teach itself"):
        assert learning.TrainedBot(0, 20).choose(state) in state.legal_moves()


def test_a_seed_repeats_whatever_happens_meanwhile():
    game = game_for("four-kingdoms")
    first, done = train(game, 1, 0.05), []
    again = train(game, 1, 0.05, lambda share: (done.append(share), game.backend.start(1).play_out(2, 9)))
    assert first == again != train(game, 2, 0.05)
    assert len(done) > 10
    assert done == sorted(done)
    assert 1.5 < train(game, 1, 0.1).games / first.games < 2.5
