"""`normal` and `hard` use a policy only where it helps, and nothing else waits for one."""

import pickle
from random import Random

import pytest

from interpreter import bots, learning
from interpreter.bots import guidance
from interpreter.bots.budget import Budget, Level
from interpreter.bots.players import SearchBot
from interpreter.bots.thinking import rank
from interpreter.playtest.lineup import bot_of, with_policies
from interpreter.playtest.plan import Plan
from tests.interpreter.bots.support import small
from tests.support.bundled import game_for

# One digit of forty scores. A few playouts seldom find it, and training does.
LOCK = """
    players: 1
    vars:
      right: {start: 0, title: Right}
    actions:
      dial:
        offered: turn
        choose: {digit: range(40)}
        do: [pick noise from range(2), right += 1 if digit == 7 else 0]
    flow:
      main: {repeat: 12, do: ask p1 for turn}
    result:
      score: right
"""


@pytest.fixture
def no_training(monkeypatch):
    monkeypatch.setattr(learning, "at_hand", lambda *given, **named: pytest.fail("it asked for a policy"))


@pytest.mark.parametrize(
    ("name", "bot"),
    [("leduc-poker", "easy"), ("leduc-poker", "mcts:50"), ("tic-tac-toe", "hard"), ("pig", "normal")],
)
def test_these_never_train(name, bot, no_training):
    state = game_for(name).start(0)
    assert bots.make(bot, 0).choose(state) in state.legal_moves()


def test_a_search_follows_its_policy_when_it_has_no_time_to_do_better():
    game = small(LOCK)
    policy = learning.policy_for(game, effort=0.2)
    for guide, is_right in ((policy, True), (None, False)):
        moves = {
            rank(game.start(0), Budget(Level(playouts=9)), Random(seed), guide)[0].move for seed in range(5)
        }
        assert (moves == {"dial 7"}) == is_right


def test_the_trial_keeps_a_policy_that_helps_and_drops_one_that_knows_nothing(monkeypatch):
    game = small(LOCK)
    policy = learning.policy_for(game, effort=0.2)
    monkeypatch.setattr(learning, "EFFORT", 1)
    monkeypatch.setattr(guidance, "_TRIAL_LEVEL", Level(playouts=30))
    assert guidance._verdict(game, policy, None) == b"both"
    assert guidance._verdict(game, learning.Policy(), None) == b"search"


@pytest.mark.parametrize(
    ("lead", "error", "verdict"),
    [(0, 0.02, b"policy"), (-0.05, 0.02, b"both"), (0.1, 0.1, b"both"), (0.3, 0.1, b"policy")],
)
def test_where_rivals_have_secrets_a_search_that_adds_nothing_is_left_out(lead, error, verdict, monkeypatch):
    monkeypatch.setattr(
        guidance._Trial, "lead_of_policy", lambda _, guide, *limits: (lead, error) if guide else (1, 0.1)
    )
    assert guidance._verdict(game_for("kuhn-poker"), learning.Policy(), None) == verdict
    assert guidance._verdict(small(LOCK), learning.Policy(), None) == b"both"


def test_a_policy_that_is_best_alone_is_not_overruled():
    state = small(LOCK).start(0)
    for is_best_alone in (True, False):
        bot = SearchBot(Level(playouts=200, learns=True), 0, guidance.Guide(learning.Policy(), is_best_alone))
        assert bot.choose(state) in state.legal_moves()
        assert (bot.work == 0) == is_best_alone


def test_the_verdict_is_kept_and_a_stopped_trial_has_none(monkeypatch):
    game = small(LOCK)
    assert guidance.guide_for(game, lambda: True) is None
    monkeypatch.setattr(guidance, "_verdict", lambda *given: b"both")
    guide = guidance.guide_for(game)
    assert guide.policy.games
    guidance._guides.clear()
    monkeypatch.setattr(guidance, "_verdict", lambda *given: pytest.fail("it held the trial again"))
    assert guidance.guide_for(game) == guide


def test_a_worker_gets_the_policy_with_its_work(request):
    sent = pickle.dumps(with_policies(Plan(small(LOCK), 1, ("normal",))))
    guidance._guides.clear()
    request.getfixturevalue("no_training")
    plan = pickle.loads(sent)
    state = plan.game.start(1)
    assert bot_of(plan, "normal", 1).choose(state) in state.legal_moves()
