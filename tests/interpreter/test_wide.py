"""A wide choice is picked step by step, and the steps lead to exactly the legal moves."""

import json
import random
from itertools import combinations

import pytest

from interpreter import IllegalMove
from interpreter.backends.moves import MoveMaker
from interpreter.contracts.numbers import runs_in
from interpreter.knowledge import wide
from interpreter.knowledge.watched import Watched
from rulesdsl import RulesError
from tests.support.oracle import play_every_way
from tests.support.random_rules import Author
from tests.support.skirmish import skirmish
from tests.support.tiny import tiny
from tests.support.wide import ANY_CARDS, BETTING


def opening(rules):
    return Watched(tiny(rules, head=""), 1)


def next_words(step):
    runs = [run for numbers in step["numbers"] for run in numbers["runs"]]
    numbers = [str(number) for first, last, stride in runs for number in range(first, last + 1, stride)]
    return [option["name"] for option in step["options"]] + numbers


def reached(watched, seat, step, words):
    """Every move that picks lead to, by its text. No pick that is offered may be a dead end."""
    assert step["moves"] or next_words(step)
    moves = {move["text"]: move for move in step["moves"]}
    for word in set(next_words(step)):
        moves |= reached(watched, seat, wide.next_step(watched, seat, [*words, word]), [*words, word])
    return moves


def check_steps(watched, seat):
    view, whole = wide.table_view(watched, seat), watched.view(seat)
    moves = {move["text"]: move for move in view["moves"]}
    for step in view.get("wide", ()):
        moves |= reached(watched, seat, step, [step["action"]])
    assert moves == {move["text"]: move for move in whole["moves"]}
    assert list(wide.every_move(watched, seat)) == whole["moves"]
    legal = wide.legal_tree(watched, seat)
    assert tuple(map(legal.move_at, range(legal.size))) == watched.legal_moves(seat)
    assert all(legal.find(move) == move for move in legal.moves)
    return len(view.get("wide", ()))


@pytest.fixture
def all_is_wide(monkeypatch):
    monkeypatch.setattr(wide, "_FEW", 1)
    monkeypatch.setattr(wide, "_MOST_WORDS", 0)
    monkeypatch.setattr("interpreter.backends.move_tree._FEW_MOVES", 0)


@pytest.mark.slow
def test_the_steps_of_random_rules_lead_to_the_legal_moves_and_no_others(all_is_wide):
    checked = 0
    for seed in range(12):
        chance = random.Random(seed)
        try:
            watched = Watched(tiny(Author(seed).game(), head=""), seed)
            while watched.result is None and watched.moves_made < 12:
                checked += check_steps(watched, chance.choice(watched.waiting))
                watched.apply(chance.choice(watched.legal_moves()))
        except RulesError:
            continue
    assert checked > 50


def test_copies_that_variables_tell_apart_are_separate_steps(all_is_wide):
    assert check_steps(skirmish("strike wolf", "gather ore").watched(), 0)


def test_copies_and_two_choices_of_several_can_be_stepped_through(all_is_wide):
    rules = ANY_CARDS.replace("{n: 1..52}", "{n: 1..3}, copies: 4").replace("deal 15", "deal 5")
    rules = rules.replace("max: 15}", 'max: 3}, kept: {from: "me.hand - picked", min: 0, max: 2}')
    assert check_steps(opening(rules), 0)


@pytest.mark.parametrize("rules", [ANY_CARDS, BETTING], ids=["cards", "numbers"])
def test_a_turn_spells_out_only_the_moves_that_it_needs(rules, monkeypatch):
    spelt, words = [], MoveMaker.words
    monkeypatch.setattr(MoveMaker, "words", lambda *given: spelt.append(given) or words(*given))
    watched = opening(rules)
    view = wide.table_view(watched, 0)
    (step,) = view["wide"]
    move = [step["action"], next_words(step)[-1]]
    assert wide.next_step(watched, 0, move)["moves"]
    with pytest.raises(IllegalMove):
        watched.resolve(f"{step['action']} 99999")
    watched.apply(" ".join(move))
    assert len(json.dumps(view)) < 20_000
    assert len(spelt) < 50
    assert len(watched.legal_moves()) >= 9_999


def test_a_step_says_how_many_more_are_needed_and_offers_only_what_can_be_completed():
    rules = ANY_CARDS.replace(
        "min: 1, max: 15}}", 'count: 5}}, unless: {Too much: "sum(c.n for c in picked) > 90"}'
    )
    watched = opening(rules)
    hand = [int(card["face"]["name"]) for card in watched.view(0, moves=False)["places"][1]["cards"]]
    step = wide.next_step(watched, 0, ["show", str(hand[7])])
    fitting = [each for each in combinations(hand, 5) if sum(each) <= 90 and hand[7] in each]
    assert (
        set(map(int, next_words(step))) == {card for each in fitting for card in each} - {hand[7]} < set(hand)
    )
    assert (step["fewest"], step["moves"]) == (4, [])
    with pytest.raises(IllegalMove, match="Too much"):
        watched.resolve(f"show {' '.join(map(str, hand[-5:]))}")


def test_many_numbers_are_offered_and_refused_as_runs():
    watched = opening(BETTING)
    assert wide.table_view(watched, 0)["wide"][0]["numbers"] == [
        {"choice": "amount", "runs": [(1, 12, 1), (14, 10_000, 1)]}
    ]
    with pytest.raises(IllegalMove, match=r"^0 cannot be the amount\. Choose from 1 to 12, 14 to 10000\.$"):
        watched.resolve("bet 0")
    with pytest.raises(IllegalMove, match="Thirteen is unlucky"):
        wide.next_step(watched, 0, ["bet", "13"])


def test_numbers_with_no_pattern_are_covered_by_one_run():
    (step,) = wide.table_view(opening(BETTING.replace("amount == 13", "amount % 3 == 0")), 0)["wide"]
    assert step["numbers"][0]["runs"] == [(1, 10_000, 1)]


@pytest.mark.parametrize("seed", range(20))
def test_runs_hold_exactly_their_numbers(seed):
    chance = random.Random(seed)
    numbers = {*chance.sample(range(-20, 40), seed), *range(chance.randrange(50), 99, chance.randint(1, 9))}
    assert [each for a, b, step in runs_in(numbers) for each in range(a, b + 1, step)] == sorted(numbers)


@pytest.mark.parametrize(
    "source", ["me.hand", "reversed(me.hand.cards)", "me.hand.cards + me.hand.cards[:2]"]
)
@pytest.mark.parametrize("bounds", ["min: 0, max: 9", "count: 3", "count: 7"])
def test_both_back_ends_leave_out_the_same_repeats_among_copies(source, bounds):
    rules = ANY_CARDS.replace("{n: 1..52}", "{n: 1..4}, copies: 4").replace("deal 15", "deal 7")
    game = tiny(rules.replace("me.hand, min: 1, max: 15", f'"{source}", {bounds}'), head="")
    assert play_every_way(game, seed=3, moves=2) == 2
