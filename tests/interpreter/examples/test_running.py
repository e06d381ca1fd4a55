"""Each kind of step passes when it should, and says what happened when it fails."""

import pytest

from interpreter import Game
from interpreter.examples import example_position, run_examples, running
from tests.rulesdsl.reading.samples import rules_with

EXTRAS = """
cards:
  die: {sides: {pips: "range(1, 7)"}, into: cup}
zones:
  cup: {}
  board: {grid: 2x2, holds: 1}
vars:
  luck: {start: 0, title: Luck}
actions:
  throw:
    offered: turn
    unless:
      One throw is enough: luck
    do: [roll cup, luck = cup.top.pips]
"""
DEAL = "chance: shuffle deck gives H L L"


def rules_for(*steps, settings=""):
    listed = "".join(f"      - {step}\n" for step in steps)
    return rules_with(f"{EXTRAS}examples:\n  Trial:\n{settings}    steps:\n{listed}")


def verdict(*steps, settings=""):
    (found,) = run_examples(rules_for(*steps, settings=settings))
    return found


@pytest.mark.parametrize(
    "steps",
    [
        (DEAL, "expect: {p1.hand: H}", "moves: [throw, play H]", "p1: play h", "asked: p2 for turn"),
        (DEAL, "until: end", "winners: [p1]", "scores: [2, 1, 1]"),
        ("chance: roll gives 4", "p1: throw", "expect: {luck: 4, cup: 4}"),
        ("set: {luck: 2}", "refused: p1 throw\n        because: one throw"),
        ("refused: p2 throw",),
        ("set: {board: H./.L}", "expect: {a2: H, b1: L, a1: empty, board: H./.L}"),
        ("set: {p2.pile: L H H}", "expect: points(p2) == 5 and count(cards) == 17"),
        ("set: {p2.pile: L 2*H}", "expect: {p2.pile: L H H}"),
        ("set: {p1.hand: L}", "sees: {p1: {p1.hand: L}, p2: {p1.hand: unknown}}"),
        ("set: {p1.hand: L face up}", "sees: {p2: {p1.hand: L}}"),
        ("do: deal 3 from deck to p3.pile", "expect: count(p3.pile) == 3", "asked: p1"),
        ("until: ask p3 for turn", "expect: p2.pile and not p3.pile"),
    ],
)
def test_true_steps_pass(steps):
    assert not [str(problem) for problem in verdict(*steps).problems]


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        ((DEAL, "expect: {p1.hand: L}"), "expected `p1.hand` to be L, but it is H"),
        (("expect: count(deck) == 3",), "`count(deck)` is 15"),
        (("set: {p2.pile: 999999999*H}",), "does not have so many cards"),
        (("expect: {luck: 3}",), "expected `luck` to be 3, but it is 0"),
        (("set: {board: H./.L}", "expect: {board: L./.H}"), "but it is H./.L"),
        ((DEAL, "expect: {p1.hand: H face up}"), "but it is H face down"),
        ((DEAL, "moves: [play L]"), "not legal: play L; also legal: play H, throw"),
        ((DEAL, "p1: play L"), "expected p1 to be allowed `play L`, but it was refused"),
        (("p2: throw",), "p2 cannot move, because p1 is asked for `turn`"),
        (("asked: p2",), "expected p2 to be asked, but p1 is asked"),
        (("refused: p1 throw",), "expected `throw` to be refused, but it is allowed"),
        (("refused: p1 thorw",), "refused only for its spelling"),
        (
            ("set: {luck: 2}", "refused: p1 throw\n        because: never"),
            "but it says: One throw is enough.",
        ),
        (("winners: [p1]",), "expected p1 to win, but the game is not over"),
        ((DEAL, "until: end", "winners: []"), "expected nobody to win, but p1 won"),
        ((DEAL, "until: end", "scores: [0, 0, 0]"), "but they are [2, 1, 1]"),
        ((DEAL, "sees: {p2: {p1.hand: H}}"), "but they see unknown"),
        (("chance: roll gives 4",), "this never happened"),
        (("until: end", "until: ask p1 for turn"), "the game ended before this"),
        (("do: deal 99 from deck to cup",), "a rule failed at"),
        (("set: {p1.hand: X}",), "there is no card `X` in this game"),
        (("set: {a1: H L}",), "`a1` holds only 1"),
        (("set: {cup: H H H H H H H H H}",), "this needs more of `H` than the game has"),
        (("set: {board: H./.}",), "this picture must have 2 rows of 2 squares"),
        (("refused: p9 throw",), "there is no p9 in a game for 3"),
        (("expect: lcuk",), "nothing is named `lcuk`"),
        (("until: ask p1 for trun",), "nothing asks for `trun`"),
        (("do: take_turn(p1)",), "cannot ask anyone"),
        (("chance: heads",), "cannot be read here"),
    ],
)
def test_a_false_step_is_told_at_its_line(steps, told):
    (problem,) = verdict(*steps).problems
    assert told in problem.message
    assert problem.file == "rule0.yaml"
    assert problem.excerpt.strip(" -") == steps[-1].partition("\n")[0]


def test_a_failure_shows_the_table():
    table = verdict(DEAL, "set: {board: H./.., luck: 5}", "expect: false").table
    assert {"p1.hand: H", "luck: 5", "   2 H .", "p1 is asked for `turn`, and can: play H"} <= set(table)


def test_an_example_has_its_own_players_and_options():
    settings = "    players: 2\n    options: {rounds: 4}\n"
    assert not verdict("expect: count(players) == 2 and count(p1.hand) == 4", settings=settings).problems
    (problem,) = verdict("expect: true", settings="    players: 9\n").problems
    assert "players: 9" in problem.excerpt


def test_an_example_can_use_a_rule_that_uses_itself_in_a_new_way():
    rules = rules_with("""
        kinds:
          rank:
            high: {worth: low.worth + 4}
        actions:
          play: {when: high.worth > 0}
        result: {score: 0}
        examples:
          Trial: {steps: {expect: high.worth == 5}}
    """)
    assert not next(run_examples(rules)).problems


@pytest.mark.parametrize(
    ("changes", "left"),
    [
        ("{}", {"One": False, "Two": False}),
        ("{One: null}", {"Two": False}),
        ("{One: {steps: {expect: true}}}", {"One": True, "Two": False}),
        ("{Two: {}, everything else: null, Three: {steps: {expect: true}}}", {"Two": False, "Three": True}),
    ],
)
def test_a_house_rule_inherits_replaces_and_removes_examples(changes, left):
    first = "examples: {One: {steps: {expect: false}}, Two: {steps: {expect: false}}}"
    verdicts = run_examples(rules_with(first, f"examples: {changes}"))
    assert {each.example.name: not each.problems for each in verdicts} == left


def test_play_goes_on_from_before_the_step_that_ends_an_example():
    game = Game(rules_for(DEAL, "p1: play H", "p2: play L", "p3: play L", "winners: [p1]"))
    assert example_position(game, "tri", seed=5).legal_moves() == ("play L", "throw")
    with pytest.raises(LookupError, match="did you mean `Trial`"):
        example_position(game, "Trail", seed=5)


@pytest.mark.parametrize(("because", "passes"), [("costs 7", True), ("costs ?", True), ("costs 8", False)])
def test_a_reason_may_be_the_players_or_the_whole_truth(because, passes):
    rules = rules_with(
        "vars: {price: 7}\nactions:\n  buy: {offered: turn, unless: {'It costs {price}': price > 3}}\n"
        f"examples:\n  Trial:\n    steps:\n      - {{refused: p1 buy, because: '{because}'}}"
    )
    (verdict,) = run_examples(rules)
    assert (not verdict.problems) == passes


@pytest.mark.parametrize(
    ("limit", "value", "words"),
    [("MOVES_IN_AN_EXAMPLE", 1, "limit of 1 moves"), ("STEPS_IN_AN_EXAMPLE", 2, "limit of 2 steps")],
)
def test_until_gives_up_at_a_limit(limit, value, words, monkeypatch):
    assert not verdict("until: end").problems
    monkeypatch.setattr(running, limit, value)
    (problem,) = verdict("until: end").problems
    assert words in problem.message
