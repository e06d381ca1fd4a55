"""Bots neither dither nor hang, whatever the rules allow."""

from collections import Counter
from itertools import count
from random import Random

import pytest

from interpreter import bots
from interpreter.backends.moves import MoveMaker
from interpreter.bots.budget import LEVELS, Budget
from interpreter.bots.samples import draw
from interpreter.knowledge.memory import witness_of
from interpreter.knowledge.resampling.searching import Search
from tests.interpreter.bots.support import WAYS_TO_SEARCH, choices, for_search, play, small
from tests.support.bundled import game_for
from tests.support.tiny import held

every_search = pytest.mark.parametrize("search", WAYS_TO_SEARCH)

FIDGETING = """
    players: 2
    vars:
      points: {start: 0, title: Points}
      lever: {start: false, title: Lever}
    actions:
      wait: {offered: turn, do: points = points}
      pull: {offered: turn, do: lever = not lever}
      again: {offered: turn, do: LUCK}
      finish: {offered: turn, do: win WINNER}
    flow:
      main: ask p1 for turn while true
    result:
      why: It is over.
      ESTIMATE
"""


@pytest.mark.parametrize("winner", ["p1", "nobody", "p2"])
@every_search
def test_it_gets_on_with_it_whether_it_will_win_draw_or_lose(search, winner):
    state = for_search(search, FIDGETING.replace("WINNER", winner)).start(0)
    assert choices(state, "easy") | choices(state, "mcts:300", seeds=2) == {"finish"}


def test_it_rolls_again_only_while_that_helps():
    game = for_search(
        "race",
        """
    players: 1
    actions:
      again: {offered: turn, do: roll cup}
      keep: {offered: turn, ends: true}
    flow:
      main: [roll cup, ask p1 for turn while true]
    result:
      score: cup.top.pips
    """,
    )
    for seed in range(4):
        state, moves = play(game, ["mcts:400"], seed)
        assert state.result.scores[0] >= 4
        assert len(moves) < 20


@pytest.mark.slow
def test_it_seldom_swaps_a_card_for_one_of_the_same_suit():
    """Ranks mean nothing in 4 Kingdoms, so that swap changes nothing but what a rival has seen."""
    game, offered, made = game_for("four-kingdoms"), 0, 0
    for seed in range(12):
        state, anyone = game.start(seed), bots.make("random", seed)
        while state.result is None:
            me = f"p{state.player + 1}"
            swaps = [move for move in state.legal_moves() if move.action == "swap"]
            idle = [
                move for move in swaps if held(state, move.args[0])[0][-1] == held(state, f"{me}.hand")[0][-1]
            ]
            if idle and offered < 40:
                offered += 1
                made += bots.make("mcts:200", seed).choose(state) in idle
            state.apply(anyone.choose(state))
    assert offered == 40
    assert made <= 2


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_it_does_not_move_cards_to_and_fro(seed):
    _, moves = play(game_for("klondike"), ["easy"], seed)
    assert max(Counter(move for _, move in moves if move.action == "move").values()) <= 4


ENDLESS = """
    players: 2
    vars:
      points: {start: 0, title: Points}
    actions:
      walk:
        offered: turn
        choose: {pace: range(3)}
        do: [points += pace, LUCK]
    flow:
      main:
        - turns: player
          do: ask player for turn
    result:
      why: It never is over.
      ESTIMATE
"""


@pytest.mark.parametrize("bot", ["easy", "normal", "mcts:20"])
@every_search
def test_it_answers_in_a_game_that_never_ends(search, bot):
    state = for_search(search, ENDLESS).start(0)
    assert bots.make(bot, 0).choose(state) in state.legal_moves()


FAILING = """
    players: 2
    vars:
      points: {start: 0, title: Points}
    actions:
      divide:
        offered: turn
        choose: {number: range(2)}
        do: [LUCK, points += 1 // (number * (3 - points))]
      spin:
        offered: turn
        do:
          - while: points >= 0
            do: points = 1 - points
      finish: {offered: turn, when: CAN_WIN, do: win me}
    flow:
      main:
        - turns: player
          do: ask player for turn
    result:
      score: 1 // points
      ESTIMATE
"""


@pytest.mark.slow
@every_search
def test_it_answers_when_every_line_ends_in_a_failing_rule(search):
    state = for_search(search, FAILING.replace("CAN_WIN", "points > 9")).start(0)
    assert bots.make("easy", 0).choose(state) in state.legal_moves()
    assert bots.make("normal", 0).choose(state) in state.legal_moves()


@every_search
def test_it_prefers_a_win_to_a_failing_rule(search):
    text = FAILING.replace("CAN_WIN", "points >= 0").replace("score: 1 // points", "why: It is over.")
    text = text.replace("while: points >= 0", "while: points // 0 > 0")
    assert choices(for_search(search, text).start(0), "mcts:40", seeds=2) == {"finish"}


def test_it_plays_well_where_native_code_declines_every_move():
    game = small("""
        players: 1
        vars: {most: 9223372036854775807, total: {start: 0, title: Total}}
        actions:
          add:
            offered: turn
            choose: {number: range(1, 4)}
            do: [pick extra from range(1), total = total + most + number + extra - most]
        flow: {main: {repeat: 2, do: ask p1 for turn}}
        result: {score: total}
    """)
    assert choices(game.start(0), "mcts:150", seeds=2) == {"add 3"}
    assert game.backend.declined


def test_it_answers_when_the_estimate_fails():
    state = for_search("planner", ENDLESS.replace("ESTIMATE", "estimate: 1 // (points % 2)")).start(0)
    assert bots.make("easy", 0).choose(state) in state.legal_moves()


@every_search
def test_it_answers_when_there_are_more_moves_than_playouts(search):
    state = for_search(search, ENDLESS.replace("range(3)", "range(5000)")).start(0)
    assert bots.make("easy", 0).choose(state) in state.legal_moves()


def test_a_game_of_very_wide_choices_is_not_studied_for_long(monkeypatch):
    game = small("""
        players: 2
        cards: {pack: {for: {n: 1..52}, into: deck}}
        zones: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}}
        actions: {show: {offered: turn, choose: {picked: {from: me.hand, min: 1}}}}
        flow:
          main:
            - shuffle deck
            - deal 12 from deck to each of hand
            - {repeat: 3, do: [ask p1 for turn, ask p2 for turn]}
    """)
    state, listed, words = game.start(0), count(), MoveMaker.words
    monkeypatch.setattr(MoveMaker, "words", lambda *given: (next(listed), words(*given))[1])
    assert bots.make("easy", 0).choose(state) in state.legal_moves()
    assert next(listed) < 15 * len(state.legal_moves())


def test_when_no_history_is_found_it_still_searches_many_deals(monkeypatch):
    def in_vain(search, random, budget):
        search.effort += budget
        return iter(())

    monkeypatch.setattr(Search, "samples", in_vain)
    state = game_for("hearts").start(0)
    drawn = draw(witness_of(state.watched(), state.player), Budget(LEVELS["normal"]), Random(0), False)
    assert len({str(position.piles) for position in drawn.positions}) >= 40


def test_it_answers_legally_when_the_moves_on_offer_give_a_secret_away():
    game = small("""
        players: 1
        cards:
          pack: {for: {value: range(50)}, into: deck}
        zones:
          deck: {seen_by: nobody}
        actions:
          name:
            offered: turn
            choose: {number: "[deck.top.value, deck.bottom.value]"}
            do: win me
        flow:
          main: [shuffle deck, ask p1 for turn]
    """)
    state = game.start(0)
    assert choices(state, "easy") <= set(state.legal_moves())
