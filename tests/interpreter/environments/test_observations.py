import json
from math import log2

import pytest

from interpreter.environments import pettingzoo_env
from tests.interpreter.environments.support import allowed, every_game, market, np, play, random_play
from tests.support.bundled import game_for


def features(env, agent):
    values = env.observe(agent)["observation"]
    return {name: value for name, value in zip(env.observation_names, values, strict=True) if value}


@pytest.mark.slow
@every_game
def test_what_a_seat_cannot_know_changes_nothing(rules):
    env = pettingzoo_env(game_for(*rules))
    for step, _ in enumerate(random_play(env, 24)):
        seat = step % env.game.players
        as_likely = env.game_state.resample(seat, step).view(seat).to_dict()
        seen = env.observe(f"player_{seat}")["observation"]
        assert np.array_equal(env.unwrapped._observer.observe(as_likely), seen)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["kuhn-poker", "leduc-poker", "liars-dice", "klondike", "throne-room"])
def test_different_views_give_different_observations(game):
    env = pettingzoo_env(game_for(game), history=16)
    pairs = set()
    for _ in random_play(env, 500):
        view = env.game_state.view(env.game_state.player).to_dict()
        pairs.add((json.dumps({**view, "log": view["log"][-16:]}), env.last()[0]["observation"].tobytes()))
    assert len({view for view, _ in pairs}) == len({observation for _, observation in pairs}) == len(pairs)
    assert len(pairs) == 12 if game == "kuhn-poker" else len(pairs) > 100


def test_features_are_named(tmp_path):
    env = market(tmp_path, '{square: "[b2]"}')
    env.reset(seed=1)
    play(env, "act b2")
    best = next(name for name in features(env, "player_0") if name.startswith("var best: "))
    seen = features(env, "player_1")
    assert best not in seen
    expected = {
        "me: p2": 1,
        "asked: p2": 1,
        "prompt: turn": 1,
        "p1.hand count: unknown": log2(7),
        "purse cards: 50": 2,
        "purse order: 60": 1 + 1 / 2 + 1 / 3,
        "var p1.chips numbers: value": log2(20),
        "var fig.stock numbers: value": -2,
        "var c3.taken numbers: value": 1,
        "var prices numbers: 1": log2(5),
        "var liked order: plum": 1 / 2,
        "log 0 by: p1": 1,
        "log 0 places: b2": 1,
    }
    assert {name: seen.get(name) for name in expected} == pytest.approx(expected)
    assert [name.split()[0] for name in seen if "hand cards" in name] == ["p2.hand"] * 6


def test_an_observation_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("interpreter.environments.observations.MOST_FEATURES", 500)
    with pytest.raises(ValueError, match="past the limit of 500 numbers"):
        pettingzoo_env("hearts")


@pytest.mark.slow
def test_a_linear_policy_learns_to_beat_random_play():
    env, chance = pettingzoo_env("tic-tac-toe", history=0), np.random.default_rng(0)
    weights = np.zeros((len(env.action_names), len(env.observation_names)))
    returns = []
    for seed in range(1200):
        env.reset(seed=seed)
        gradient = np.zeros_like(weights)
        while not env.game_state.result:
            if env.agent_selection == "player_0":
                env.step(chance.choice(allowed(env)))
                continue
            seen = env.last()[0]
            odds = np.exp(weights @ seen["observation"]) * seen["action_mask"]
            odds /= odds.sum()
            action = chance.choice(len(odds), p=odds)
            gradient += np.outer(np.eye(len(odds))[action] - odds, seen["observation"])
            env.step(action)
        returns.append(env.rewards["player_1"])
        weights += 0.03 * returns[-1] * gradient
    # At random, the second player's mean is -0.3.
    assert np.mean(returns[-300:]) > 0.2
