"""Definitions, procedures and actions that lead back to themselves."""

import pickle

import pytest

from rulesdsl import RulesError, limits
from tests.support.oracle import play_every_way
from tests.support.tiny import log_of, tiny

CANCELLING = """
players: 2
zones: {deck: {}, hand: {per: player, seen_by: owner}, pile: {}}
vars: {cancelled: false}
actions:
  cancel:
    offered: reply
    choose: {card: me.hand}
    do:
      - move card to pile
      - cancelled = false
      - ask me.next for reply
      - say {card} of {me} {"fails" if cancelled else "stands"}
      - cancelled = not cancelled
  allow: {offered: reply}
flow:
  main:
    - deal 3 from deck to each of hand
    - ask p1 for reply
result: {wins: cancelled == (player == p1)}
"""

TWICE = """
players: 1
zones: {deck: {}}
vars: {gold: 0}
actions:
  dig: {offered: turn, do: gold += 1}
  twice:
    offered: turn
    do: {for: round in 1..2, do: ["say Round {round}", ask me for turn]}
flow: {main: [ask p1 for turn]}
result: {score: gold}
"""

VOTES = """
players: 2
zones: {deck: {}}
actions:
  agree: {offered: vote(level), do: "say {me} agrees at {level}"}
  appeal:
    offered: vote(level)
    when: level < 3
    do: ["ask each of players for vote(level + 1)", "say {me} appealed at {level}"]
flow: {main: [ask each of players for vote(1)]}
"""

DEEP = """
players: 1
zones: {deck: {}}
vars: {n: DEPTH, total: 0}
define:
  height(k): 0 if k == 0 else 1 + height(k - 1)
actions:
  go: {offered: turn, do: STEP}
  wait: {offered: rest}
flow:
  main: [ask p1 for turn]
  quietly(k): {if: k > 0, then: [quietly(k - 1), total += 1]}
  asking(k): {if: k > 0, then: [asking(k - 1), total += 1], else: ask p1 for rest}
  again(k): [ask p1 for rest, {if: k > 0, then: again(k - 1)}]
result: {score: total}
"""
NESTINGS = ["total = height(n)", "quietly(n)", "asking(n)"]


def after(text, *moves):
    state = tiny(text).start(0)
    for move in moves:
        state.apply(move)
    return state


def deep(step, depth):
    return DEEP.replace("STEP", step).replace("DEPTH", str(depth))


def test_each_cancel_resumes_with_its_own_player_and_card():
    state = after(CANCELLING, "cancel 8", "cancel 7", "cancel 6", "allow")
    assert log_of(state, None)[-3:] == ["6 of Player 1 stands", "7 of Player 2 fails", "8 of Player 1 stands"]
    assert state.result.winners == (0,)


def test_playing_twice_twice_keeps_each_loop_apart():
    state = after(TWICE, "twice", "twice", "dig", "dig", "twice", "dig", "dig")
    rounds = [line[-1] for line in log_of(state, 0) if line.startswith("Round")]
    assert ("".join(rounds), state.result.scores) == ("112212", (4,))


def test_a_simultaneous_choice_can_lead_to_another():
    state = after(VOTES, "appeal", "agree", "agree", "agree")
    said = [line for line in log_of(state, None) if " at " in line]
    assert said == [
        "Player 1 agrees at 2",
        "Player 2 agrees at 2",
        "Player 1 appealed at 1",
        "Player 2 agrees at 1",
    ]


@pytest.mark.parametrize("text", [CANCELLING, TWICE, VOTES], ids=["cancelling", "twice", "votes"])
def test_the_back_ends_agree(text):
    assert sum(play_every_way(tiny(text), seed, moves=40) for seed in range(20)) > 20


def test_a_copy_a_sample_and_a_pickle_keep_the_stack():
    state = after(CANCELLING, "cancel 8", "cancel 7")
    for twin in (state.copy(), state.resample(0, 1), pickle.loads(pickle.dumps(state))):
        twin.apply("allow")
        assert log_of(twin, 0)[-2:] == ["7 of Player 2 stands", "8 of Player 1 fails"]


@pytest.mark.parametrize("step", NESTINGS)
def test_it_can_go_almost_to_the_limit(step):
    depth = limits.RECURSION_DEPTH - 10
    state = after(deep(step, depth), "go", *["wait"] * ("asking" in step))
    assert state.result.scores == (depth,)
    assert state.view(0).to_dict()["result"]["scores"] == [depth]


@pytest.mark.parametrize("step", NESTINGS)
def test_machine_code_goes_deep_by_itself(step):
    assert play_every_way(tiny(deep(step, 300)), 0, moves=3) == 1 + ("asking" in step)


@pytest.mark.parametrize("step", NESTINGS)
def test_past_the_limit_is_a_fault_at_the_call(step):
    text = deep(step, limits.RECURSION_DEPTH + 10)
    with pytest.raises(RulesError, match=f"{limits.RECURSION_DEPTH:,}") as raised:
        after(text, "go")
    assert "(k - 1)" in raised.value.diagnostics[0].excerpt
    assert play_every_way(tiny(text), 0, moves=3) == 1


def test_a_last_step_that_leads_back_takes_no_depth():
    depth = limits.RECURSION_DEPTH + 100
    assert after(deep("again(n)", depth), "go", *["wait"] * (depth + 1)).result


def test_a_procedure_that_can_never_stop_is_refused():
    with pytest.raises(RulesError) as raised:
        tiny("players: 1\nzones: {deck: {}}\nflow: {main: [spin()], spin(): [shuffle deck, spin()]}")
    assert raised.value.diagnostics[0].code == "circular"
