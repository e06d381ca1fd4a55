"""A policy's chances hang on what the asked seat sees, and on nothing else."""

import random

import pytest

from interpreter import Game, learning
from interpreter.learning import sight
from tests.interpreter.bots.support import decisions
from tests.support.bundled import game_for, game_names
from tests.support.random_cards import CardAuthor
from tests.support.random_teams import TeamAuthor
from tests.support.tiny import tiny

EFFORT = 0.03


def chances(policy, game, position):
    return dict(zip(position.legal, policy.chances(game, position), strict=True))


def redealt(state, seed):
    """The position, with the cards that its seat cannot see dealt again, and their sides turned at random."""
    position, layout, rng = state._position.unpacked(), state.game.program.layout, random.Random(seed)
    hidden = [
        card
        for card, place in enumerate(position.places)
        if card and not position.face_up[card] and not layout.places[place].audience >> position.asked & 1
    ]
    becomes = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    for place, pile in enumerate(position.piles):
        cards = [becomes.get(card, card) for card in pile]
        position.piles[place] = tuple(cards if layout.is_ordered[place] else sorted(cards))
        position.tops[place] = position.piles[place][-1] if pile else 0
        for card in cards:
            position.places[card] = place
    for card in hidden:
        position.faces[card] = rng.choice(layout.sides[card])
    return state.game.backend.adopt(position)


def leaks(game):
    """Gives the states whose chances change with the cards that are out of sight."""
    policy, compared = learning.policy_for(game, effort=EFFORT), 0
    for number, state in enumerate(decisions(game, 0, 8)):
        real, twin = state._position, redealt(state, number)
        if sorted(twin.legal) == sorted(real.legal) and twin.read("shown") == real.read("shown"):
            compared += 1
            if chances(policy, game, real) != pytest.approx(chances(policy, game, twin), rel=1e-3):
                yield state
    assert compared
    assert policy.games


def planting(monkeypatch, game):
    """A copy of the game whose policies see into every place."""
    place = sight._Writer._place
    monkeypatch.setattr(
        sight._Writer, "_place", lambda *given: [*place(*given)[:4], True, *place(*given)[5:]]
    )
    return Game(game.rules, game.players)


@pytest.mark.slow
@pytest.mark.parametrize("name", game_names())
def test_bundled_games(name):
    assert not list(leaks(game_for(name)))


@pytest.mark.parametrize("name", ["four-kingdoms", "hearts", "leduc-poker", "market-town"])
def test_that_check_fails_for_a_policy_that_peeks(name, monkeypatch):
    assert any(leaks(planting(monkeypatch, game_for(name))))


@pytest.mark.slow
@pytest.mark.parametrize(("author", "seed"), [(TeamAuthor, 2), (CardAuthor, 0)])
def test_random_rules(author, seed):
    assert not list(leaks(tiny(author(seed).game(), head="")))


# The first player wins by guessing the top card, of which each case leaves a trace.
GUESSING = """
    players: 2
    zones: {deck: {seen_by: nobody}, table: {}}
    vars:
      covered: {start: true}
      VARIABLE
    actions:
      guess:
        offered: turn
        choose: {is_high: [true, false]}
        do: win me if is_high == (deck.top.value > 4) else p2
    flow:
      main:
        - move first(deck where it.value == 1) to table
        - shuffle deck
        - let high = 1 if deck.top.value > 4 else 0
        - covered = count(table) > 0
        - STEP
        - ask p1 for turn
"""
SECRET = {
    "untitled": ("trace: 0", "trace = high"),
    "a rival's": ("trace: {per: player, start: 0, seen_by: owner}", "p2.trace = high"),
    "not shown": ("trace: {start: 0, title: Trace, shown: not covered}", "trace = high"),
    "for others just now": ("trace: {start: 0, seen_by: '[p2] if covered else [p1]'}", "trace = high"),
    "an untitled counter": ("trace: {per: cards, start: 0}", "table.top.trace = high"),
    "a hidden card's counter": ("trace: {per: cards, start: 0, title: Trace}", "deck.top.trace = high"),
    "a hidden card": ("trace: {type: card, title: Trace}", "trace = deck.top"),
    "which ask": ("trace: 0", "{if: high == 1, then: ask p1 for turn}"),
}
SEEN = {
    "its own": ("trace: {per: player, start: 0, seen_by: owner}", "p1.trace = high"),
    "shown": ("trace: {start: 0, title: Trace, shown: covered}", "trace = high"),
    "for it just now": ("trace: {start: 0, seen_by: '[p1] if covered else [p2]'}", "trace = high"),
    "a counter": ("trace: {per: cards, start: 0, title: Trace}", "table.top.trace = high"),
    "a list": ("trace: {type: list of numbers, title: Trace}", "trace = [7, high]"),
    "face up": ("trace: 0", "reveal deck.top"),
}


def opinions(variable, step):
    """For each of some deals, the chances of guessing right and of guessing high."""
    game = tiny(GUESSING.replace("VARIABLE", variable).replace("STEP", step))
    policy = learning.policy_for(game, effort=EFFORT)
    for state in map(game.start, range(12)):
        high = chances(policy, game, state._position)["guess true"]
        state.apply("guess true")
        yield high if state.result.winners == (0,) else 1 - high, high


@pytest.mark.parametrize("case", SECRET)
def test_a_secret_trace_is_of_no_use(case):
    assert len({high for _, high in opinions(*SECRET[case])}) == 1


@pytest.mark.parametrize("case", SEEN)
def test_a_trace_in_view_is_used(case):
    assert min(right for right, _ in opinions(*SEEN[case])) > 0.9


@pytest.mark.slow
def test_the_bot_makes_the_same_move_in_a_twin():
    for name in ("five-dice", "four-kingdoms"):
        for seed, state in enumerate(decisions(game_for(name), 1, 3)):
            twin = state.resample(state.player, seed)
            assert learning.TrainedBot(seed).choose(state) == learning.TrainedBot(seed).choose(twin)
