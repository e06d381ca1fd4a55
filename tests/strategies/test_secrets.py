"""A strategy is refused if it reads a secret, and gains nothing by it if it plays all the same."""

import random
from functools import cache

import pytest

from interpreter.backends.seats import Wish
from interpreter.engine import strategies
from interpreter.engine.strategies import wish_of
from interpreter.inspection.strategies import try_strategies
from interpreter.playtest.plan import Plan
from rulesdsl import RulesError
from rulesdsl.faults import Fault
from tests.interpreter.playtest.support import played
from tests.strategies.support import game_with, liked, problems
from tests.support.random_strategies import StrategyAuthor
from tests.support.tiny import at_random, tiny

PEEKS = {
    "rivals_hand": ("{move: name, by: -abs(number - count(me.next.hand where it.ware == copper))}", "`hand`"),
    "next_card": ("{move: pass, when: me.deck.top.ware == rug}", "`deck`"),
    "dealt_unseen": ("{move: name, when: any(omen.luck % 3 + 1 == number for omen in me.fate)}", "`fate`"),
    "unshown": ("{move: name, when: number == code}", "`code`"),
    "not_yet_shown": ("{move: name, when: number == veiled}", "`veiled`"),
    "rivals_variable": ("{move: name, when: number == me.next.guess}", "`guess`"),
    "whereabouts": ("{move: name, when: 'omens[number].zone == bag'}", "`omens`"),
    "drawn": ("{move: swap, when: afterwards(any(card.ware == rug for card in me.hand))}", "`afterwards`"),
}
FAIR = {
    "own_deck": "{move: name, when: number == count(me.deck where it.ware == copper)}",
    "once_shown": "{move: name, when: purse > 1 and number == veiled}",
    "sizes": "{move: name, when: number == count(me.next.deck)}",
    "own_variable": "{move: name, when: number != me.guess}",
    "own_hand": "{move: name, by: -abs(number - count(me.hand where it.ware == copper))}",
}
ALL = "".join(f"{name}: [{line}]\n" for name, line in ({k: v[0] for k, v in PEEKS.items()} | FAIR).items())


def refusals(game):
    return list(try_strategies(game, {each.name for each in game.rules.document.house_rules[0].sources}))


def test_check_refuses_each_peek_and_nothing_else():
    found = refusals(game_with(ALL))
    assert [(each.line, each.code) for each in found] == [(4 + at, "peeking") for at in range(len(PEEKS))]
    for each, (_, through) in zip(found, PEEKS.values(), strict=True):
        assert through in each.message
    assert "seen_by: everyone" in found[3].help


@pytest.mark.slow
def test_check_tries_the_largest_table_too(tmp_path):
    """With two, a rival's cards are all the wares that are out of sight."""
    rules = "mine: [{move: name, when: count(holdings(me.next) where it.ware == copper) % 3 == number}]"
    more = "zones: {bag: {seen_by: everyone}, fate: {seen_by: everyone}}\n"
    assert [each.code for each in problems(tmp_path, rules, more=more)] == ["peeking"]
    assert not refusals(game_with(rules, more=more))


@cache
def twins():
    states = [at_random(game_with(ALL), seed, seed % 5) for seed in range(15)]
    return [(state, state.resample(state.player, 1)) for state in states]


def differs(name, choose):
    return any(choose(one, name) != choose(other, name) for one, other in twins())


def liked_with_open_eyes(state, name):
    position = state._position
    return {
        position.legal[at]
        for at in state.game.backend.preferred(position, Wish(wish_of(state.game, name).likings))
    }


@pytest.mark.parametrize("name", [*PEEKS, *FAIR])
def test_tables_that_look_the_same_get_the_same_moves(name):
    assert not differs(name, liked)


@pytest.mark.parametrize("name", [each for each in PEEKS if each != "rivals_variable"])
def test_that_fails_without_the_blindfold(name):
    assert differs(name, liked_with_open_eyes)


def test_it_gains_nothing_in_a_simulated_run(monkeypatch):
    more = "result: {score: 1 if player.guess == code else 0}"

    def share_right(text):
        score = played(Plan(game_with(text, more=more), 1, ("cheat",)), 600).tally.figures["seat", 0, "score"]
        return score.total / score.games

    line = "cheat: [{move: name, when: number == code}, name]"
    assert 0.27 < share_right(line) < 0.4
    monkeypatch.setattr(strategies, "suspects", lambda *_: ())
    assert share_right(f"{line} # with a leak") == 1


def outcome(backend, position, wish):
    try:
        return sorted(position.legal[at] for at in backend.preferred(position, wish))
    except Fault as fault:
        return fault.code


@pytest.mark.parametrize("seed", [0, 2, 4, 5, 6, 7])  # The games of 1 and 3 take long to resample.
def test_random_strategies_are_fair_and_the_same_on_both_back_ends(seed):
    game, rng = tiny(StrategyAuthor(seed).game(), head=""), random.Random(seed)
    wishes, compared = [wish_of(game, name) for name in game.program.strategies], 0
    for deal in range(2):
        try:
            state = game.start(deal)
            while not state.result and compared < 8 * (deal + 1):
                twin = state.resample(state.player, compared) if compared % 4 == 1 else state
                for wish in wishes:
                    natively = outcome(game.backend, state._position, wish)
                    assert natively == outcome(game.reference, state._position, wish)
                    assert natively == outcome(game.backend, twin._position, wish)
                compared += 1
                state.apply(rng.choice(state.legal_moves()))
        except RulesError:
            continue
    assert compared
