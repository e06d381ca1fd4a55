"""If two games have looked the same to a seat, then all else that the seat gets is the same too."""

from functools import partial
from random import Random

import pytest

from interpreter import State
from interpreter.bots.budget import LEVELS, Budget, Level
from interpreter.bots.thinking import rank
from interpreter.environments.observations import Observer
from interpreter.knowledge import memory
from interpreter.knowledge.forcing import NamedChance
from interpreter.knowledge.resampling import following, replaying
from interpreter.knowledge.resampling.clues import WORDED_ALIKE, Clues
from interpreter.knowledge.resampling.searching import Search
from rulesdsl import RulesError
from tests.support.bundled import game_for
from tests.support.twins import secretive_game, twins


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    """Random rules often have no history that can be found, and giving up is part of what is tested."""
    monkeypatch.setattr(memory, "Sampler", partial(memory.Sampler, budget=300))
    monkeypatch.setattr(following, "MOST_SAVED", 300)


def all_given_to(watched, seat):
    state = State.from_watched(watched)
    sample = state.resample(seat, 1)
    given = [sample.watched().position.unpacked().as_data()]
    for each in [None, *range(state.game.players)]:
        try:
            given.append(sample.view(each).to_dict())
        except RulesError as error:
            given.append(str(error))
    given.append(Observer(state.game, 2, []).observe(watched.view(seat)).tolist())
    if seat is not None and state.player == seat:
        # Every move with its chance, which is what a bot's choice and a hint are taken from.
        given += [rank(state, Budget(level), Random(3)) for level in (LEVELS["easy"], Level(playouts=40))]
    return given


def verdicts(game, seat, seed, **settings):
    """For each pair of twins that differ in something, whether the seat is given the same."""
    for one, other in twins(game, seat, seed, **settings):
        if one.position.unpacked().as_data() | _NO_SEED != other.position.unpacked().as_data() | _NO_SEED:
            yield all_given_to(one, seat) == all_given_to(other, seat)


_NO_SEED = dict.fromkeys(["seed", "draws", "pool"])


def verdicts_on_random_rules(seeds):
    for seed in seeds:
        try:
            game = secretive_game(seed)
        except RulesError:
            continue
        yield from verdicts(game, [0, 1, 2, None][seed % 4], seed, moves=8, tries=8)


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 24, 6))
def test_in_random_rules(first):
    found = list(verdicts_on_random_rules(range(first, first + 6)))
    assert len(found) >= 5
    assert all(found)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "house_rules", "players", "moves"),
    [
        ("four-kingdoms", ("jester",), 4, 30),
        ("throne-room", (), 1, 12),
        ("hearts", (), 4, 12),
        ("crazy-eights", (), 4, 20),
        ("goofspiel", (), 3, 8),
        ("leduc-poker", (), 2, 2),
        ("klondike", (), 1, 10),
    ],
)
def test_in_bundled_games(name, house_rules, players, moves):
    game = game_for(name, house_rules, players)
    found = [each for seed in range(3) for each in verdicts(game, seed % players, seed, moves=moves, tries=5)]
    assert found
    assert all(found)


def take_picks_as_seen(monkeypatch):
    picks, pick = [], NamedChance.pick

    def noted(position, items, type):
        picks.append(pick(position, items, type))
        return picks[-1]

    monkeypatch.setattr(NamedChance, "pick", noted)
    monkeypatch.setattr(replaying, "_FRESH_GUESSES", 0)
    monkeypatch.setattr(Clues, "score", lambda clues, position, type, item: 9.0 * (item in picks[-1:]))


def take_choices_as_told(monkeypatch):
    moves, answer_with = [], memory._Rerun.answer_with
    monkeypatch.setattr(
        memory._Rerun, "answer_with", lambda *given: moves.append(given[1]) or answer_with(*given)
    )
    monkeypatch.setattr(replaying, "_FRESH_GUESSES", 0)
    monkeypatch.setattr(Clues, "ranked", lambda *_: [(WORDED_ALIKE, moves[-1])])


def keep_the_truth_when_out_of_tries(monkeypatch):
    games, witness_of, plain_sample = [], memory.witness_of, Search.plain_sample

    def with_true_variables(search, random):
        sample, truth = plain_sample(search, random), games[-1].position
        sample.position.slots[truth.layout.var_slots["code"][()]] = truth.slots[
            truth.layout.var_slots["code"][()]
        ]
        return sample

    monkeypatch.setattr(memory, "witness_of", lambda *given: games.append(given[0]) or witness_of(*given))
    monkeypatch.setattr(Search, "samples", lambda *_: iter(()))
    monkeypatch.setattr(Search, "plain_sample", with_true_variables)


@pytest.mark.slow
@pytest.mark.parametrize(
    "plant", [take_picks_as_seen, take_choices_as_told, keep_the_truth_when_out_of_tries]
)
def test_the_property_fails_if_a_leak_is_planted(plant, monkeypatch):
    plant(monkeypatch)
    assert not all(verdicts_on_random_rules(range(24)))


@pytest.mark.slow
def test_the_property_holds_when_out_of_tries(monkeypatch):
    monkeypatch.setattr(Search, "samples", lambda *_: iter(()))
    monkeypatch.setattr(following, "MOST_SAVED", 1)
    found = list(verdicts_on_random_rules(range(8)))
    assert len(found) >= 5
    assert all(found)
