"""`else if`, `let` in a definition, and `ask … unless forced`."""

import pytest

from interpreter.inspection.leaks import find_leaks
from rulesdsl import RulesError, limits
from tests.support.oracle import play_every_way
from tests.support.tiny import at_random, held, log_of, played, tiny

ALONE = "players: 1\nzones: {deck: {}}\n"
CHAIN = """
actions:
  name:
    offered: turn
    choose: {n: 1..4}
    do:
      - if: n < 2
        then: say one
      - else if: n < 3
        then: say two
      - else if: n < 4
        then: say three
      - else: say many
      - say done
flow: {main: [ask p1 for turn]}
"""


@pytest.mark.parametrize(("n", "word"), [(1, "one"), (2, "two"), (3, "three"), (4, "many")])
def test_only_the_first_branch_that_holds_runs(n, word):
    assert log_of(played(tiny(ALONE + CHAIN), f"name {n}"), 0)[1:] == [word, "done"]


def chain_of(branches):
    rest = "".join(f"      - {{else if: n == {n}, then: ask me for turn}}\n" for n in range(branches - 1))
    action = "actions:\n  name:\n    offered: turn\n    choose: {n: 1..99}\n    do:\n"
    return tiny(
        f"{ALONE}flow: {{main: [ask p1 for turn]}}\n{action}      - {{if: n < 0, then: stop}}\n{rest}"
    )


def test_the_longest_chain_plays_and_one_more_is_refused():
    assert play_every_way(chain_of(limits.BRANCHES), 1, moves=5)
    with pytest.raises(RulesError, match="limit of 50 conditions"):
        chain_of(limits.BRANCHES + 1)


def score_of(definition, more=""):
    text = (
        f"{ALONE}{more}flow: {{main: [end]}}\nresult: {{score: worth(3)}}\ndefine:\n  worth(n): {definition}"
    )
    return tiny(text).start(0).result.scores[0]


def test_a_let_names_a_part_and_later_lines_see_it():
    assert (
        score_of("\n    - let high = deck where it.value > n\n    - let n = count(high)\n    - n * n") == 25
    )


def test_each_use_of_a_recursive_definition_has_its_own_lets():
    lines = ["let mine = n * count(deck)", "let rest = worth(n - 1) if n else 0", "mine + rest"]
    assert score_of("".join(f"\n    - {line}" for line in lines)) == 48


def test_let_and_unless_are_still_names():
    assert score_of("sum([let, unless]) + sum([let == 2])", "vars: {let: 2, unless: 5}\n") == 8


FOLLOWING = """
players: 2
zones: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}, pile: {}}
actions:
  play: {offered: turn, choose: {card: SOURCE}, do: move card to pile}
flow:
  main:
    - shuffle deck
    - deal 3 from deck to each of hand
    - repeat: 3
      do: [ask p1 for turn unless forced, ask p2 for turn unless forced]
"""


def following(source):
    return tiny(FOLLOWING.replace("SOURCE", source))


def test_the_only_move_is_made_and_logged():
    state = at_random(following("me.hand"), 1, 4)
    assert state.result and len(held(state, "pile")) == len(log_of(state, 0)) == 6


def test_with_no_move_play_goes_on():
    assert following("me.hand where it.value > 9").start(0).result


def test_copies_are_one_answer_in_any_order():
    head = "format: 1\ntitle: Coins\ncards: {coin: {copies: 4, into: deck}}\n"
    rules = """
    actions: {pay: {offered: turn, choose: {paid: {from: deck, count: 2}}, do: move paid to bank}}
    flow: {main: [ask p1 for turn while true unless forced]}
    zones: {deck: {}, bank: {}}
    players: 1
    """
    state = tiny(rules, head).start(0)
    assert state.result and len(held(state, "bank")) == 4


def test_asking_none_is_still_a_fault():
    rules = "vars: {who: {type: player}}\nactions: {wait: {offered: turn}}\n"
    with pytest.raises(RulesError, match="the player to ask is `none`"):
        tiny(f"{ALONE}{rules}flow: {{main: [ask who for turn unless forced]}}").start(0)


def test_check_warns_only_where_skipping_tells_of_a_hidden_card():
    assert find_leaks(following("me.hand")) == []
    (leak,) = find_leaks(following("me.hand where it.value % 2 == 0"))
    assert leak.message == "being asked for `turn` gives away a hidden card"
    assert "take away `unless forced`" in leak.help


@pytest.mark.parametrize("seed", range(4))
def test_a_sample_looks_the_same_after_forced_moves(seed):
    game = following("me.hand where it.value % 2 == 0 or count(pile) > 3")
    play_every_way(game, seed, moves=8)
    state = at_random(game, seed, 2)
    for seat in (0, 1):
        assert state.resample(seat, 1).view(seat).to_dict() == state.view(seat).to_dict()
