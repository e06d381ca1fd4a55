"""Where policies come from: the cache, a training with a bar, or the background."""

import io
import pickle
import sys
import threading

import pytest

from interpreter import Game, bots, learning
from interpreter.learning import cache, library
from rulesdsl.folders import user_cache
from tests.interpreter.match.support import in_loop, running, start, until
from tests.support.bundled import game_for


@pytest.fixture
def trainings(monkeypatch):
    """Counts them, and keeps no policy in memory."""
    made, train = [], library.train
    monkeypatch.setattr(library, "_recent", {})
    monkeypatch.setattr(library, "_kept", lambda key, policy: policy)
    monkeypatch.setattr(library, "train", lambda *given: made.append(given) or train(*given))
    return made


def files():
    return list((user_cache() / "trained").glob("*"))


def test_the_cache_goes_by_rules_options_players_seed_and_effort(trainings):
    pig = game_for("pig")
    policy = learning.policy_for(pig)
    assert learning.policy_for(Game(pig.rules)) == policy == pickle.loads(pickle.dumps(policy))
    assert len(trainings) == 1
    option, value = next((name, each.default) for name, each in pig.rules.model.options.items())
    for other in (
        game_for("kuhn-poker"),
        game_for("pig", options=((option, value + 1),)),
        Game(pig.rules, 3),
    ):
        learning.policy_for(other)
    learning.policy_for(pig, seed=1)
    learning.policy_for(pig, effort=0.01)
    assert len(trainings) == len(files()) == 6


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:99] + data[98:]]
)
def test_a_damaged_cache_costs_only_time(trainings, damage):
    policy = learning.policy_for(game_for("pig"))
    (file,) = files()
    file.write_bytes(damage(file.read_bytes()))
    assert learning.policy_for(game_for("pig")) == learning.policy_for(game_for("pig")) == policy
    assert len(trainings) == 2


def test_so_does_a_cache_that_cannot_be_written(trainings):
    user_cache().mkdir(exist_ok=True)
    (user_cache() / "trained").write_text("in the way")
    assert learning.policy_for(game_for("pig")).games


def test_the_cache_keeps_to_its_size(trainings, monkeypatch):
    learning.policy_for(game_for("pig"))
    monkeypatch.setattr(cache, "_MOST_BYTES_KEPT", 2.5 * files()[0].stat().st_size)
    for seed in range(1, 5):
        learning.policy_for(game_for("pig"), seed)
    assert len(files()) == 2


def test_a_stopped_training_keeps_nothing_and_the_bot_still_moves(trainings):
    state = game_for("tic-tac-toe").start(0)
    assert bots.make("trained:3600", 0).choose(state, lambda: True) in state.legal_moves()
    assert trainings
    assert not files()


@pytest.mark.parametrize("name", ["trained:", "trained:0", "trained:3601", "trained:1.5"])
def test_a_bad_effort_is_explained(name):
    with pytest.raises(ValueError, match="from 1 to 3600, as in `trained:60`"):
        bots.make(name)


def test_a_machine_holds_many_policies_in_turn():
    game = game_for("kuhn-poker")
    policies, position = [learning.policy_for(game, seed, 0.005) for seed in range(14)], game.backend.start(0)
    chances = [tuple(policy.chances(game, position)) for policy in policies * 2]
    assert chances[:14] == chances[14:]
    assert len(set(chances)) > 7


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_bar_is_drawn_only_in_a_terminal(trainings, monkeypatch, is_terminal):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", screen := io.StringIO())
    screen.isatty = lambda: is_terminal
    looks = iter([False, True])
    with pytest.raises(learning.Stopped):
        learning.usual_policy(game_for("pig"), 20, lambda: next(looks))
    assert ("teaching itself Pig" in screen.getvalue()) == is_terminal


def test_at_a_table_a_policy_arrives_later_and_edited_rules_stop_the_old_training(trainings, monkeypatch):
    def wait():
        for thread in threading.enumerate():
            if thread.name == "training":
                thread.join()

    monkeypatch.setattr(library, "_background", library._Background())
    learning.never_wait()
    assert learning.at_hand(game_for("pig"), 3600) is None
    assert learning.at_hand(game_for("kuhn-poker")) is None
    wait()
    learning.at_hand(game_for("kuhn-poker"))
    wait()
    assert learning.at_hand(game_for("kuhn-poker")) == learning.policy_for(game_for("kuhn-poker"))
    assert len(files()) == 1


@in_loop
async def test_nobody_at_a_table_waits_for_training(tmp_path):
    match = start(tmp_path, "trained:3600,trained:3600")
    async with running(match) as heard:
        await until(lambda: match.record.finished)
    assert len(heard.notices()) == len(heard.notices("plays as easy until")) == 1
