"""A witness is made from a seat's views alone, so it has to find out for itself what can have happened."""

import pickle
import random
from collections import Counter

import pytest

from interpreter import State
from interpreter.knowledge import memory
from interpreter.knowledge.memory import witness_of
from interpreter.knowledge.resampling import following
from interpreter.knowledge.resampling.story import Paused, Restarted
from interpreter.knowledge.resampling.witness import HORIZON
from interpreter.knowledge.watched import Watched
from tests.support.bundled import game_for, game_names
from tests.support.tiny import at_random, everything_about, played, tiny


@pytest.mark.slow
@pytest.mark.parametrize("name", game_names())
def test_every_view_of_a_bundled_game_is_accounted_for(name):
    for seed, moves in enumerate([40, 2, 2, 2, 2, 2]):
        state = at_random(game_for(name), seed, moves)
        assert witness_of(state.watched(), seed % state.game.players).is_exact


CODE_BREAKING = """
players: 1
zones: {deck: {}}
vars: {code: {type: list of numbers, seen_by: nobody}}
actions:
  guess:
    offered: turn
    choose: {a: 1..4, b: 1..4, c: 1..4}
    do: ["let tried = [a, b, c]", "say {sum(code[i] == tried[i] for i in range(3))} right."]
flow:
  main:
    - {repeat: 3, do: [pick n from 1..4, "code = code + [n]"]}
    - {repeat: 9, do: ask p1 for turn}
"""


@pytest.mark.slow
def test_samples_fit_all_the_answers_so_far():
    game = tiny(CODE_BREAKING)
    state = played(game, "guess 1 1 1", "guess 2 2 2", "guess 3 4 3", chance=["pick gives 4 2 4"])
    (slot,) = game.program.layout.var_slots["code"].values()
    codes = {state.resample(0, seed).watched().position.slots[slot] for seed in range(150)}
    assert codes == {(4, 2, 4), (2, 3, 4), (4, 3, 2)}


@pytest.mark.parametrize("seed", range(6))
def test_no_answer_is_lost_on_the_way(seed):
    assert witness_of(at_random(tiny(CODE_BREAKING), seed, 8).watched(), 0).is_exact


HIGHER_OR_LOWER = """
players: 1
zones: {deck: {}}
vars: {code: 0}
actions:
  guess: {offered: turn, choose: {n: 1..100}, do: "say {'higher' if code > n else 'not higher'}"}
flow:
  main: [pick n from 1..100, code = n, {repeat: 9, do: ask p1 for turn}]
"""


def test_samples_spread_over_the_few_values_that_are_left():
    game = tiny(HIGHER_OR_LOWER)
    state = played(game, "guess 50", "guess 25", "guess 33", "guess 36", chance=["pick gives 35"])
    (slot,) = game.program.layout.var_slots["code"].values()
    codes = Counter(state.resample(0, seed).watched().position.slots[slot] for seed in range(60))
    assert set(codes) == {34, 35, 36}
    assert min(codes.values()) >= 10


@pytest.mark.parametrize("name", ["four-kingdoms", "crazy-eights", "throne-room", "liars-dice", "goofspiel"])
def test_with_no_way_found_the_table_is_laid_out_as_the_view_shows_it(name, monkeypatch):
    monkeypatch.setattr(following._Hunt, "best", lambda hunt: None)
    state = at_random(game_for(name), 2, 1 if name == "liars-dice" else 7)
    sample = state.resample(state.player, 0)
    real, drawn = (each.view(state.player).to_dict() for each in (state, sample))
    assert sample.player == state.player
    assert [drawn[key] for key in ("places", "vars", "log")] == [
        real[key] for key in ("places", "vars", "log")
    ]


def test_the_work_does_not_depend_on_when_it_is_done():
    game, rng = game_for("crazy-eights"), random.Random(3)
    watched, moves = Watched(game, 3), []
    while len(moves) < 50 and watched.legal_moves():
        witness_of(watched, 1)
        moves.append(watched.apply(rng.choice(watched.legal_moves())))
    states = [State.from_watched(watched), played(game, *moves, seed=3)]
    states.append(pickle.loads(pickle.dumps(states[0])))
    first, *others = (everything_about(state.resample(1, 0)) for state in states)
    assert others == [first, first]


ENDLESS = """
players: 2
zones: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}}
actions:
  change:
    offered: turn
    do: [move me.hand to deck, shuffle deck, deal 1 from deck to me.hand]
flow:
  main: [{turns: player, do: ask player for turn}]
"""


def test_a_long_game_costs_as_much_for_each_move_as_a_short_one(monkeypatch):
    followed, follow = [], memory.follow
    monkeypatch.setattr(memory, "follow", lambda *given: followed.append(1) or follow(*given))
    watched = Watched(tiny(ENDLESS), 0)
    for _ in range(4 * HORIZON):
        watched.apply("change")
        witness = witness_of(watched, 0)
    assert len(followed) == len(watched.stages)
    assert sum(bool(stage.recalled) for stage in watched.stages) <= 3
    assert isinstance(witness.story[0], Restarted)
    assert HORIZON <= sum(isinstance(entry, Paused) for entry in witness.story) <= 2 * HORIZON
    state = State.from_watched(watched)
    assert state.resample(0, 1).view(0) == state.view(0)


def test_a_bot_that_is_stopped_need_not_catch_up_first():
    watched = played(tiny(ENDLESS), *["change"] * 100).watched()
    assert witness_of(watched, 0, lambda: True) is None
    assert witness_of(watched, 0).moves_made == 100
