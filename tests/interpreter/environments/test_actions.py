import copy

import pytest

from interpreter import IllegalMove
from interpreter.environments import pettingzoo_env
from tests.interpreter.environments.support import allowed, every_game, market, play, random_play
from tests.support.bundled import game_for, rules_for


@pytest.mark.slow
@every_game
def test_the_mask_is_the_legal_moves(rules):
    env = pettingzoo_env(game_for(*rules, rules_for(*rules).model.max_players))
    for _ in random_play(env, 120):
        named = [sorted(env.action_names[action].split()) for action in allowed(env)]
        assert sorted(named) == sorted(sorted(move.split()) for move in env.game_state.legal_moves())


@pytest.mark.parametrize(
    ("game", "actions"), [("tic-tac-toe", 9), ("breakthrough", 2 * 7 * 22), ("liars-dice", 2 * 6 + 1)]
)
def test_moves_that_can_never_be_made_get_no_number(game, actions):
    assert pettingzoo_env(game).action_space("player_0").n == actions


LISTED = {
    '{n: "range(-2, 3)", yes_or_no: "[true, false]", way: orthogonal, whom: players}': 5 * 2 * 4 * 2,
    '{n: "range(0, count(me.hand) + 1)"}': 40,
    '{n: "range(0, 99) where it <= me.chips"}': 99,
    '{kind: fruit, n: "range(0, kind.price)"}': 2 + 5,
    '{n: "(2 * card.number for card in me.hand)"}': 31,
    '{start: board, goal: "slide(start, rays(orthogonal))"}': 9 * 4,
    "{kind: fruit, whom: {from: players, when: kind == fig}, other: {from: players, when: kind == plum}}": 18,
    "{squares: {from: board, min: 0, max: 9}}": 2**9,
    "{paid: {from: coins, min: 1, max: 6}}": 4 * 4 - 1,
    "{kept: {from: dice, count: 2}}": 10,
    '{twice: {from: "[a1, a1, b1]", count: 2}}': 3,
}
SPELT = [
    '{n: "range(-me.chips, me.chips)"}',
    '{n: "[doubled(me.seat), 100]"}',
    '{a: "range(0, 200) where it % 70 == 0", b: "range(0, 200) where it % 90 == 0"}',
    "{cards: {from: me.hand, min: 0, max: 5}, whom: {from: players, when: count(cards) == 1}}",
    '{ns: {from: "[1, 11, me.chips]", min: 1, max: me.chips}}',
]


def reachable_spellings(env, spelt=()):
    """Follows every mask to the end of the move."""
    moves, finished = env.unwrapped._moves, []
    env.unwrapped._spelt = spelt
    for action in allowed(env):
        longer = (*spelt, action)
        finished += [longer] if longer in moves else reachable_spellings(env, longer)
    env.unwrapped._spelt = ()
    return finished


@pytest.mark.slow
@pytest.mark.parametrize("choices", [*LISTED, *SPELT])
def test_each_legal_move_is_made_in_exactly_one_way(tmp_path, choices):
    env = market(tmp_path, choices)
    env.reset(seed=1)
    assert len(env.action_names) == LISTED[choices] if choices in LISTED else env.action_names[0] == "act …"
    while not env.game_state.result:
        legal = env.game_state.legal_moves()
        assert sorted(reachable_spellings(env)) == sorted(map(env.actions_for, legal))
        assert len(set(map(env.actions_for, legal))) == len(legal)
        expected = env.game_state.copy()
        expected.apply(legal[-1])
        play(env, legal[-1])
        assert env.game_state.view(0) == expected.view(0)


def test_a_number_without_bounds_is_spelt_and_only_its_chooser_sees_that(tmp_path):
    env = market(tmp_path, '{n: "range(-me.chips, me.chips)"}')
    env.reset(seed=1)
    steps = env.actions_for("act -11")
    assert [env.action_names[step].removeprefix("act … n ") for step in steps] == [
        *("act …", "digit -", "digit 1", "digit 1", "no more digits")
    ]
    own, others = set(), set()
    for step in steps:
        assert env.agent_selection == "player_0"
        own.add(env.observe("player_0")["observation"].tobytes())
        others.add(env.observe("player_1")["observation"].tobytes())
        env.step(step)
    assert (len(own), len(others), env.agent_selection) == (5, 1, "player_1")


@pytest.mark.parametrize("action", [4, 9, -1, None])
def test_an_action_outside_the_mask_is_refused_and_changes_nothing(action):
    env = pettingzoo_env("tic-tac-toe")
    env.reset()
    play(env, "mark b2")
    before = copy.deepcopy(env)
    with pytest.raises(IllegalMove, match="not in the action mask of player_1"):
        env.step(action)
    assert env.game_state.view(1) == before.game_state.view(1)
