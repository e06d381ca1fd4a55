"""Lists share their parts, so small rules can make vast values. Whatever walks one must pay for it."""

from itertools import pairwise

import pytest
import yaml

from interpreter import bots
from interpreter.examples import run_examples
from interpreter.rulebook import rulebook
from rulesdsl import RulesError
from rulesdsl.sizes import census, position_of
from tests.support.tiny import tiny


def tower(name, base="1..1000", levels=8):
    """Steps after which `name` is ten to the power of `levels` copies of `base`."""
    names = [*(f"{name}{level}" for level in range(levels)), name]
    steps = (f"let {upper} = [{', '.join([lower] * 10)}]" for lower, upper in pairwise(names))
    return [f"let {names[0]} = {base}", *steps]


def game(*steps, later=(), **sections):
    rules = {
        "players": 2,
        "zones": {"deck": {}, "pile": {}},
        "cards": {"pack": {"for": {"n": "1..20"}, "into": "deck"}},
        "vars": {"k": 0},
        "actions": {"go": {"offered": "turn"}},
        "flow": {"main": [*steps, "ask p1 for turn", *later, "ask p2 for turn"]},
        "result": {"score": "k"},
    }
    for name, section in sections.items():
        rules[name] = rules.get(name, {}) | section
    return yaml.safe_dump({"format": 1, **rules}, sort_keys=False, width=10**6)


def played(text):
    state = tiny(text, head="").start(1)
    while state.view(state.player) and state.player is not None:
        state.apply(state.legal_moves()[0])
    return state


def counted(condition):
    return {"if": condition, "then": "k += 1"}


def for_ever(*steps):
    return {"while": "true", "do": list(steps)}


def go(**keys):
    return {"go": {"offered": "turn", **keys}}


VAST = {"ten(x)": "[x, x, x, x, x, x, x, x, x, x]", "vast": "ten(" * 8 + "1..1000" + ")" * 8}
VAST |= {"twin": "ten(" * 8 + "(1..999) + [1000]" + ")" * 8}
LONG = "x" * 100_000
WORDY = {"word": {"one": {"title": LONG + "a"}, "two": {"title": LONG + "b"}}}
MANY = "for i in 1..90000"
TOO_MUCH = {
    "say": game(*tower("xs"), "say {xs}"),
    "say cards": game(*tower("xs", "deck.cards"), "say {xs}"),
    "say empty lists": game(*tower("xs", "[k] - [k]", 12), "say {xs}"),
    "say a constant": game("say {vast}", define=VAST),
    "say text": game(f"let xs = one.title {MANY}", "say {xs}", kinds=WORDY),
    "say a title again and again": game({"repeat": 90000, "do": "say {one} wins"}, kinds=WORDY),
    "say a place": game(f"let xs = pile {MANY}", "say {xs}", zones={"pile": {"title": LONG}}),
    "say a long line again and again": game({"repeat": 90000, "do": "say " + "y" * 4900}),
    "unique": game(*tower("xs"), "k = count(unique(xs))"),
    "unique of a constant": game("k = count(unique(vast))", define=VAST),
    "without": game(*tower("xs"), "k = count(xs - [xs7])"),
    "compare text": game(
        f"let xs = one.title {MANY}",
        counted("(two if k == 0 else one).title in xs"),
        for_ever(counted("two.title in xs")),
        kinds=WORDY,
    ),
    "move repeated cards": game(f"let xs = deck.top {MANY}", {"repeat": 9000, "do": "move xs to pile"}),
    "shuffle repeated places": game(
        f"let xs = deck {MANY}", "shuffle xs", cards={"pack": {"copies": 2000, "into": "deck"}}
    ),
    "log": game(define=VAST, actions=go(log="{vast}")),
    "label": game(define=VAST, actions=go(label="{vast}")),
    "a long label for each move": game(actions=go(label="z" * 4900, choose={"n": "1..45000"})),
    "prompt": game(define=VAST, prompts={"turn": "{vast}"}),
    "why": game(define=VAST, result={"why": "{vast}"}),
    "require": game(define=VAST, require={"Not {vast}": "false"}),
    "say after a pause": game(*tower("xs"), later=["say {xs}"]),
    "a variable": game(define=VAST, vars={"kept": {"start": "vast", "title": "Kept"}}),
    "a title on every card": game(
        cards={"odd": {"copies": 1900, "fields": {"m": "one"}, "into": "pile"}}, kinds=WORDY
    ),
    "a card's face": game(define=VAST, cards={"odd": {"show": "{vast}", "into": "pile"}}),
    "a card's name": game(define=VAST, cards={"odd": {"for": {"m": "vast"}, "into": "pile"}}),
}
CHEAP = {
    "count": (game(*tower("xs"), "k = count(xs[1][2])"), 10),
    "kept over a pause": (game(*tower("xs"), "let ys = xs", later=[counted("xs == ys")]), 1),
    "the same list": (game(*tower("xs"), "let ys = xs", counted("xs == ys"), counted("xs7 in ys")), 2),
    "equal lists": (game(*tower("xs"), *tower("ys"), counted("xs == ys"), "k += index(xs, ys7)"), 1),
    "equal constants": (game(counted("vast == twin"), define=VAST), 1),
    "lists that differ early": (game(*tower("xs"), *tower("ys", "2..1001"), counted("xs != ys")), 1),
    "a field": (
        game(
            counted("pile.top.m == vast"),
            define=VAST,
            cards={"odd": {"fields": {"m": "vast"}, "into": "pile"}},
        ),
        1,
    ),
    "a long history": (
        game("let seen = (n..n + 999) for n in 1..300", {"repeat": 300, "do": counted("seen[k] in seen")}),
        300,
    ),
    "lists that share a hash": (
        game(
            "let xs = [[1], [-1], [-2]]",
            {"repeat": 14, "do": "xs = x + [y] for x in xs for y in [-1, -2]"},
            "k = count(unique(xs + xs[:9]) - xs[:2])",
        ),
        3 * 2**14 - 2,
    ),
    "ten million items hashed": (game(*tower("xs", levels=4), "k = count(unique(xs))"), 1),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", TOO_MUCH)
def test_walking_a_vast_value_is_refused(case):
    with pytest.raises(RulesError, match="limit of 2,000,000 steps"):
        played(TOO_MUCH[case])


@pytest.mark.parametrize("case", CHEAP)
def test_a_vast_value_costs_only_what_is_walked(case):
    text, score = CHEAP[case]
    assert played(text).result.scores[0] == score


def test_a_long_list_is_said_in_full():
    state = played(game(*tower("xs", levels=2), "say {xs}"))
    assert state.view(0).to_dict()["log"][0]["text"][0]["text"].count("999 and 1000") == 100


@pytest.mark.parametrize(
    "step",
    [
        counted("xs == ys"),
        counted("ys1 in xs"),
        counted("((1..299) + [k]) in xs1"),
        counted("((1..25) + (k..k + 274)) in xs1"),
        counted("[[k], [k]] in [[[1], [2]], [[k], [3]]]"),
        "k = count(unique(xs)) + count(xs - ys)",
        "say {xs}",
    ],
    ids=str,
)
def test_native_code_pays_at_least_what_the_reference_does(step):
    compiled = tiny(game(*tower("xs", "1..300", 2), *tower("ys", "1..300", 2), step), head="")
    native, reference = compiled.backend.start(1), compiled.reference.start(1)
    assert compiled.backend.declined == 0
    assert native.work >= reference.work // 100 - 100 > 0


def test_an_example_describes_a_vast_value_briefly():
    steps = [{"expect": {"kept": "twin"}}, {"expect": "kept != vast"}]
    text = game(define=VAST, vars={"kept": {"start": "vast"}}, examples={"Trial": {"steps": steps}})
    (verdict,) = run_examples(tiny(text, head="").rules)
    (problem,) = verdict.problems
    assert "`kept` is [[[[[[[[[1, 2, 3" in problem.message
    assert len(problem.message) + sum(map(len, verdict.table)) < 10_000


def test_the_rulebook_leaves_out_diagrams_that_are_too_much_work():
    moves = "rays(up, count(flatten(ten(1..90000 + count(deck)))))"
    text = game(
        define={"ten(x)": VAST["ten(x)"]}, kinds={"piece": {f"m{n}": {"moves": moves} for n in range(300)}}
    )
    assert rulebook(tiny(text, head=""))["reference"] == []


def test_sizes_count_shared_parts_each_time_and_look_past_empty_lists():
    row = (1, 2, 3)
    assert census(((), (row, row), ((),))) == (7, 6)
    assert position_of((row,), (((),), ((1, 2, 4),), (row,)), lambda price: None) == 2


def test_a_bot_can_play_with_a_vast_value_in_the_game():
    text = game(*tower("xs"), later=["k = count(xs)"], actions={"stay": {"offered": "turn"}})
    assert bots.make("easy", 1).choose(tiny(text, head="").start(1)) in ("go", "stay")
