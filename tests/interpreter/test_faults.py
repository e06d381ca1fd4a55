"""Mistakes that only show in play stop with the file, the line and a seed that reproduces them."""

import re

import pytest

from rulesdsl import RulesError
from tests.support.tiny import NUMBERED_CARDS, tiny

GAME = """
players: 2
zones:
  deck: {seen_by: nobody}
  slot: {holds: 1}
  hand: {per: player, seen_by: owner}
vars:
  total: {start: 2}
  chips: {per: player, start: 0}
  nobody_yet: {type: player}
define:
  deeper(n): deeper(n + total) if n else 0
actions:
  go:
    offered: turn
    do:
      - STEP
  never: {offered: stuck, when: total < 0}
flow:
  main:
    - shuffle deck
    - ask p1 for turn
    - ask p2 for turn
    - ask p1 for stuck
result: {score: total + deeper(0) if total < 0 else 0}
"""


@pytest.mark.parametrize(
    "step, code, words",
    [
        ("deal 9 from deck to me.hand", "too-few-cards", "`deck` has only 8, but 9 must be dealt"),
        ("deal 1 from me.hand to deck", "too-few-cards", "`p1.hand` is empty"),
        ("move me.hand.top to deck", "no-card", "there is no card here"),
        ("deal 2 from deck to slot", "full", "no room in `slot`, which holds 1"),
        ("ask me for stuck", "dead-end", "player 1 is asked here, but has no legal move"),
        ("ask nobody_yet for stuck", "no-player", "the player to ask is `none`"),
        ("nobody_yet.chips += 1", "no-owner", "what it belongs to is `none`"),
        ("{while: total > 0, do: total += 1}", "endless", "without asking anyone"),
        ("{while: total > 0, do: total = total * total}", "limit", "this number is past the limit"),
        ("total = 1 // me.chips", "divide-by-zero", "divides by zero"),
        ("total = range(2)[total]", "no-such-item", "no position 2 in this list of 2"),
        ("say Each gets {1 // me.chips}", "divide-by-zero", "divides by zero"),
        ("(me if false else none).chips += 1", "no-owner", "what it belongs to is `none`"),
    ],
)
def test_a_fault_names_its_line_and_seed_and_changes_nothing(step, code, words):
    text = GAME.replace("STEP", step)
    state = tiny(text).start()
    before = state.view(0)
    with pytest.raises(RulesError) as raised:
        state.apply("go")
    (fault,) = raised.value.diagnostics
    assert (fault.code, fault.file.endswith("tiny.yaml"), words in fault.message) == (code, True, True)
    assert step in (NUMBERED_CARDS + text).splitlines()[fault.line - 1]
    assert (state.view(0), state.player, list(state.legal_moves())) == (before, 0, ["go"])

    seed = int(re.search(r"at move 1 of a 2-player game with seed (\d+)", fault.message)[1])
    with pytest.raises(RulesError) as again:
        tiny(text).start(seed).watched().apply("go")
    assert again.value.diagnostics == (fault,)


def test_a_fault_in_a_moves_log_refuses_the_move_though_nobody_is_reading():
    logged = "  go:\n    log: '{me} takes {me.hand[0]}'\n"
    state = tiny(GAME.replace("STEP", "total = 1").replace("  go:\n", logged)).start(0)
    with pytest.raises(RulesError, match="no position 0"):
        state.apply("go")
    assert state.view(0).to_dict()["log"] == []


def test_the_labels_of_one_view_share_a_budget():
    costly = "  go:\n    choose: {n: range(5000)}\n    label: '{sum(i * total for i in range(90000))}'\n"
    state = tiny(GAME.replace("STEP", "total = n").replace("  go:\n", costly)).start(0)
    with pytest.raises(RulesError, match="past the limit of 2,000,000 steps"):
        state.view(0)


def test_a_definition_that_never_returns_is_stopped():
    state = tiny(GAME.replace("STEP", "total = deeper(1) + 1")).start(0)
    with pytest.raises(RulesError, match="definitions called one another past the limit"):
        state.apply("go")
