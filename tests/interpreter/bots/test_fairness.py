"""A bot's choice depends on what its seat knows and on its seed, and on nothing else."""

import os
import subprocess
import sys

import pytest

from interpreter import Game, bots, learning
from interpreter.bots import forgetting, thinking
from interpreter.bots.budget import MILLISECOND, Level
from interpreter.bots.guidance import Guide
from interpreter.bots.players import SearchBot
from interpreter.knowledge.resampling.sampling import Sampler
from tests.interpreter.bots.support import decisions, small
from tests.support.bundled import game_for, game_names, rules_for
from tests.support.tiny import held

GAMES = [(name, None) for name in game_names()] + [("throne-room", 2)]
GAMES_WITH_SOMETHING_TO_PEEK_AT = [
    each
    for each in GAMES
    if each[0] not in ("breakthrough", "chess", "connect-four", "go", "hex", "othello", "tic-tac-toe")
]


def unfair_choices(game, make_bot, deals=1):
    """Gives the cases where two states that look the same to a seat get different moves."""
    compared = 0
    for deal in range(deals):
        for number, state in enumerate(decisions(game, deal, 4)):
            twin = state.resample(state.player, number)
            assert twin.view(state.player) == state.view(state.player)
            compared += 1
            if make_bot(number).choose(state) != make_bot(number).choose(twin):
                yield deal, number
    assert compared


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["easy", "mcts:80"])
@pytest.mark.parametrize(("name", "players"), GAMES)
def test_states_that_look_the_same_get_the_same_move(name, players, bot):
    assert not list(unfair_choices(game_for(name, players=players), lambda seed: bots.make(bot, seed)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "bot"), [("throne-room", "race"), ("market-town", "money"), ("market-town", "builder")]
)
def test_so_does_a_strategy(name, bot):
    game = game_for(name, players=2)
    assert not list(unfair_choices(game, lambda seed: bots.make(bot, seed, game.rules)))


@pytest.mark.parametrize("name", ["four-kingdoms", "hearts", "liars-dice"])
def test_so_does_a_search_with_a_policy(name):
    game, level = game_for(name), Level(work=60 * MILLISECOND, playouts=60, learns=True)
    policy = learning.usual_policy(game)
    assert policy.games
    assert not list(unfair_choices(game, lambda seed: SearchBot(level, seed, Guide(policy))))


class ForeseeingBot:
    """Tries each move on a copy of the real state, where the hidden cards and the dice are the real ones."""

    def __init__(self, seed):
        self._seed = seed

    def choose(self, state):
        def score_after(move):
            future, bot = state.copy(), bots.make("random", self._seed)
            future.apply(move)
            while future.result is None:
                future.apply(bot.choose(future))
            return future.result.scores[state.player]

        return max(state.legal_moves(), key=score_after)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "players"), GAMES_WITH_SOMETHING_TO_PEEK_AT)
def test_that_check_fails_for_a_bot_that_peeks(name, players):
    assert any(unfair_choices(game_for(name, players=players), ForeseeingBot, deals=10))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["four-kingdoms", "hearts"])
def test_that_check_fails_if_the_search_is_given_the_real_position(name, monkeypatch):
    games, witness_of = [], thinking.witness_of
    monkeypatch.setattr(thinking, "witness_of", lambda *given: games.append(given[0]) or witness_of(*given))
    monkeypatch.setattr(Sampler, "position", lambda sampler, seed: games[-1].position.unpacked())
    assert any(unfair_choices(game_for(name), lambda seed: bots.make("mcts:80", seed), deals=40))


# Each keeps a secret in a slot, which `easy` must not read where it takes the quick way to a sample.
HIDING = """
    players: 2
    cards:
      pack: {for: {value: "range(6)"}, into: deck}
    zones:
      deck: {seen_by: nobody}
    vars:
      secret: {start: 0}
    define:
      peek: deck.top.value
    actions:
      hide:
        offered: hiding
        choose: {number: range(6)}
        log: "{me} hides a number."
        do: secret = number
      guess:
        offered: turn
        choose: {number: range(6)}
        do: win me if number == secret else p2
    flow:
      main: [shuffle deck, HOW, ask p1 for turn]
      count_down:
        - while: secret < 5
          do: [{if: secret == deck.top.value, then: stop}, secret += 1]
"""
WAYS_TO_HIDE = [
    "secret = peek",
    "pick drawn from range(6), secret = drawn",
    "{if: deck.top.value > 2, then: secret = 3}",
    "count_down()",
    "ask p2 for hiding",
]


def guesses(how):
    """For one seed, in games that have looked the same to the guesser."""
    text = HIDING.replace("HOW", how)
    game, found = small(text if "ask" in how else text.replace("offered: hiding", "offered: []")), set()
    for seed in range(8):
        state = game.start(seed)
        if state.player:
            state.apply(f"hide {seed % 6}")
        found.add(bots.make("easy", 0).choose(state))
    return found


@pytest.mark.parametrize("how", WAYS_TO_HIDE)
def test_easy_does_not_read_a_secret_from_a_variable(how, monkeypatch):
    monkeypatch.setattr(forgetting, "_loses_little", lambda *given: True)
    assert len(guesses(how)) == 1
    monkeypatch.setattr(forgetting, "secret_slots", lambda program: set())
    assert len(guesses(f"{how}, say Again.")) > 1


def test_forgetting_is_used_only_where_it_loses_little():
    def way(name, may_lose):
        return forgetting.forgetting_for(Game(rules_for(name)), may_lose)

    assert way("four-kingdoms", may_lose=True)
    assert not way("four-kingdoms", may_lose=False)
    assert way("connect-four", may_lose=False)
    assert not way("hearts", may_lose=True)


GUESSING = """
    players: 2
    cards:
      pack: {for: {value: "range(1, 5)"}, into: deck}
    zones:
      deck: {seen_by: nobody}
      hand: {per: player, seen_by: owner}
    actions:
      guess:
        offered: turn
        choose: {number: "range(1, 5)"}
        do: win me if number == p2.hand.top.value else p2
    flow:
      main: [shuffle deck, deal 1 from deck to each of hand, ask p1 for turn]
"""


def test_deals_that_differ_only_in_a_rivals_hand_get_the_same_move_and_hints():
    """These twins are really dealt, so the test does not lean on `resample`."""
    states = [small(GUESSING).start(seed) for seed in range(40)]
    twins = [state for state in states if held(state, "p1.hand") == ["1"]]
    twins = list({held(state, "p2.hand")[0]: state for state in twins}.values())
    assert len(twins) == 3
    for seed in range(4):
        (move,) = {bots.make("mcts:100", seed).choose(state) for state in twins}
        assert move != "guess 1"
    assert bots.hints(twins[0], 1) == bots.hints(twins[1], 1)


SEEDED_GAMES = """
from tests.interpreter.bots.support import decisions
from tests.support.bundled import game_for
from interpreter import bots
for name in ["connect-four", "four-kingdoms", "throne-room", "goofspiel"]:
    print([bots.make("mcts:60", 5).choose(state) for state in decisions(game_for(name), 1, 4)])
"""


@pytest.mark.slow
def test_choices_do_not_depend_on_the_hash_seed(pytestconfig):
    def output(hash_seed):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        command = [sys.executable, "-c", SEEDED_GAMES]
        return subprocess.check_output(command, env=environment, cwd=pytestconfig.rootpath, text=True)

    first = output("1")
    assert first.count("<Move") == 16
    assert first == output("2")
