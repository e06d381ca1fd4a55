import pickle
import re
import sys
from pathlib import Path

import pytest

import rulesdsl
from interpreter.environments import pettingzoo_env
from tests.interpreter.environments.support import BUNDLED, allowed, every_game, market, np, play, random_play
from tests.support.bundled import game_for
from tests.support.skirmish import skirmish

MANUAL = Path(__file__).parents[3] / "docs" / "pettingzoo.md"
# PettingZoo gives these for any game with masks that is not on its list of its own.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation (is not a NumPy array|space for each agent probably)",
    "ignore:Action mask numpy array is all zeros",
)
FIRST_WINS = ["mark a1", "mark a2", "mark b1", "mark b2", "mark c1"]


def check_with_pettingzoo(make):
    from pettingzoo.test import api_test, seed_test

    env = make()
    for seat, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(seat)
    api_test(env, num_cycles=100)
    seed_test(make, num_cycles=30)


def test_pettingzoos_own_tests_pass_where_cards_have_variables():
    check_with_pettingzoo(lambda: pettingzoo_env(skirmish().game))


def test_an_agent_sees_a_cards_variables_and_can_choose_between_copies():
    seen = []
    for move in ("strike wolf", "strike wolf#2"):
        env = pettingzoo_env(skirmish().game)
        env.reset(seed=0)
        play(env, "strike wolf", "gather ore", move)
        seen.append(env.observe(env.agents[0])["observation"].tolist())
    assert seen[0] != seen[1]


def test_the_bundled_games_were_found():
    assert len(BUNDLED) >= 20


@pytest.mark.slow
@every_game
def test_pettingzoos_own_tests_pass(rules):
    check_with_pettingzoo(lambda: pettingzoo_env(game_for(*rules)))


def test_pettingzoos_own_tests_pass_with_spelt_moves_and_truncation(tmp_path):
    check_with_pettingzoo(lambda: market(tmp_path, '{n: "range(0, me.chips)"}', max_moves=3))


def endings(env):
    found = []
    for _ in env.agent_iter():
        found.append(env.last()[1:4])
        env.step(None)
    return found


def test_the_reward_is_the_score_or_else_the_win():
    for rewards, won in [("scores", 2), ("wins", 1)]:
        env = pettingzoo_env("kuhn-poker", rewards=rewards)
        env.reset(seed=3)
        play(env, "bet")
        assert set(env.rewards.values()) == {0}
        play(env, "call")
        [winner] = env.game_state.result.winners
        assert endings(env) == [(won if seat == winner else -won, True, False) for seat in (0, 1)]


def test_level_scores_are_no_win(tmp_path):
    env = market(tmp_path, '{n: "[1]"}', rewards="wins")
    env.reset()
    play(env, *["act 1"] * 6)
    assert endings(env) == [(0, True, False)] * 2


@pytest.mark.parametrize(("moves", "ending"), [(4, (0, False, True)), (5, (1, True, False))])
def test_a_game_is_truncated_unless_its_last_move_ends_it(moves, ending):
    env = pettingzoo_env("tic-tac-toe", max_moves=moves)
    env.reset()
    play(env, *FIRST_WINS[:moves])
    assert endings(env)[0] == ending


def test_a_seed_gives_that_game_and_the_ones_after_it():
    game, deals = game_for("hearts"), []
    for env in (pettingzoo_env(game), pettingzoo_env(rulesdsl.load("hearts"))):
        env.reset(seed=np.int64(7))
        assert env.game_state.view(0) == game.start(7).view(0)
        env.reset()
        deals.append(env.game_state.view(0))
    assert deals[0] == deals[1] != game.start(7).view(0)


def test_a_pickled_environment_plays_on_alike():
    env = pettingzoo_env("four-kingdoms")
    list(random_play(env, 10))
    twin = pickle.loads(pickle.dumps(env))
    for each in (env, twin):
        each.step(allowed(each)[0])
    assert np.array_equal(env.last()[0]["observation"], twin.last()[0]["observation"])


def test_rendering_shows_a_spectators_log(capsys):
    returned, printed = (pettingzoo_env("kuhn-poker", render_mode=mode) for mode in ("ansi", "human"))
    for env in (returned, printed):
        env.reset(seed=1)
        play(env, "check", "bet")
    assert returned.render() + "\n" == capsys.readouterr().out == "Player 1 checks.\nPlayer 2 bets.\n"


@pytest.mark.parametrize(
    "setting",
    [{"rewards": "chips"}, {"max_moves": 0}, {"history": -1}, {"render_mode": "rgb_array"}],
    ids=str,
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        pettingzoo_env("pig", **setting)


def test_a_missing_extra_is_explained(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ImportError, match=r"optional extra.*pip install"):
        pettingzoo_env("pig")


def test_the_manuals_examples_run():
    names = {}
    for example in re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL):
        exec(example, names)
        assert names["env"].game_state.result
