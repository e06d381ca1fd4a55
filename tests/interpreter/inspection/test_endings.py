"""Games that cannot end, and games that random play is only slow to end."""

import re
from pathlib import Path
from unittest.mock import Mock

import pytest

from interpreter import Game
from interpreter.backends.native.codec import Declined
from interpreter.inspection import inspect
from rulesdsl import load

HEAD = """\
format: 1
title: Trial
players: 2
cards:
  pack: {for: {n: 1..30}, into: deck}
  dice: {copies: 2, sides: {pips: 1..6}, into: cup}
zones: {deck: {seen_by: nobody}, cup: {}, pile: {}}
"""
# A turn lasts until a card is taken, and one deal in 870 forbids that.
RARE_LOCK = """\
vars: {is_done: false, rolls: 0}
actions:
  take:
    offered: turn
    when: pile or deck.top.n != 1 or deck.bottom.n != 2
    do: [deal 1 from deck to pile, is_done = true]
  wait: {offered: turn, do: [STEP, rolls += 1]}
flow:
  main:
    - shuffle deck
    - turns: player
      while: count(pile) < 6
      do:
        - is_done = false
        - ask player for turn while not is_done
"""
SLOW = {
    "a long race": """\
vars: {place: {per: player, start: 0}}
actions:
  run: {offered: turn, do: me.place += 1}
  rest: {offered: turn}
flow: {main: {turns: player, while: p1.place < 9000, do: ask player for turn}}
""",
    "a tug of war, of which a few games last very long": """\
vars: {rope: 3}
actions:
  pull: {offered: turn, do: rope -= 1}
  slip: {offered: turn, do: rope += 1}
flow: {main: {turns: player, while: rope > 0, do: ask player for turn}}
""",
    "a code that one mistake resets": """\
vars: {right: 0}
actions:
  press: {offered: turn, choose: {key: 0..9}, do: right = right + 1 if key == right else 0}
flow: {main: ask p1 for turn while right < 9}
""",
    "a throw that almost never comes": """\
vars: {sixes: 0}
actions:
  throw:
    offered: turn
    do: [roll cup, sixes = sixes + 1 if all(die.pips == 6 for die in cup) else 0]
flow: {main: ask p1 for turn while sixes < 6}
""",
}


def check(body):
    Path("trial.yaml").write_text(HEAD + body)
    return inspect("trial.yaml")


def test_a_rare_lock_is_found_with_the_moves_that_lead_to_it():
    findings = check(RARE_LOCK.replace("STEP", "roll cup"))
    (problem,) = findings.diagnostics
    assert (problem.code, problem.severity) == ("endless", "warning")
    assert problem.excerpt.strip() == "- ask player for turn while not is_done"
    assert "whatever the players choose" in problem.message
    seed = int(re.search(r"seed (\d+)", problem.message)[1])
    assert seed > 100
    assert Game(load("trial.yaml")).start(seed).legal_moves() == ("wait",)


def test_a_rare_lock_with_too_many_positions_to_try_stands_out_by_its_length():
    body = RARE_LOCK.replace("pile or deck.top.n != 1 or deck.bottom.n != 2", "not is_cursed")
    body = body.replace("- shuffle deck", "- shuffle deck\n    - is_cursed = deck.top.n + deck.bottom.n == 3")
    (problem,) = check(
        body.replace("rolls: 0", "rolls: 0, is_cursed: false").replace("STEP", "shuffle deck")
    ).diagnostics
    assert (problem.code, problem.severity) == ("endless", "warning")
    assert "other games were over within" in problem.message


@pytest.mark.parametrize("game", SLOW)
def test_a_game_that_random_play_is_slow_to_end_has_no_problem(game):
    assert not check(SLOW[game]).diagnostics


def test_a_game_too_long_to_finish_is_not_called_endless_nor_passed():
    (problem,) = check(SLOW["a long race"].replace("9000", "900000")).diagnostics
    assert (problem.code, problem.severity) == ("unfinished", "warning")
    assert "endless" not in str(problem)


@pytest.mark.parametrize("condition", ["true", "round < 3"])
def test_a_loop_that_nothing_ends_is_endless_however_the_cards_change(condition):
    (problem,) = check(
        "vars: {round: 0}\nactions: {mix: {offered: turn, do: [shuffle deck, 'say {round}']}}\n"
        + f"flow: {{main: {{turns: player, while: {condition}, do: ask player for turn}}}}"
    ).diagnostics
    assert (problem.code, problem.severity) == ("endless", "error")
    assert "nothing in this loop ends it" in problem.message


@pytest.mark.slow
def test_the_findings_do_not_depend_on_any_clock(monkeypatch):
    body = SLOW["a tug of war, of which a few games last very long"].replace("rope: 3", "rope: 300")
    first = check(body)
    ticks = iter(range(0, 10**12, 1000))
    for clock in ("monotonic", "perf_counter", "process_time", "thread_time"):
        monkeypatch.setattr(f"time.{clock}", lambda: next(ticks))
    assert check(body) == first
    assert 0 < first.games[2] < 3000


def test_without_machine_code_it_plays_the_same_games(monkeypatch):
    body = """\
actions:
  take: {offered: turn, choose: {some: 1..3}, do: deal some from deck to pile}
flow: {main: {turns: player, while: deck, do: ask player for turn}}
"""
    natively = check(body).diagnostics
    assert "The last moves were: take" in natively[0].help
    monkeypatch.setattr("interpreter.backends.native.trying.NativeTrial", Mock(side_effect=Declined))
    assert check(body).diagnostics == natively
