import pytest

from tests.rulesdsl.reading.samples import at, merged, plain, with_house_rules

PLAY = "actions:\n  play:\n    "


@pytest.mark.parametrize(
    ("body", "path", "expected"),
    [
        ("define: {both: [a, b]}", "define.both", "[a, b]"),
        ("define:\n  both:\n    - a\n    - f(b, c)", "define.both", "[a, f(b, c)]"),
        ("define:\n  both: [a,  # first\n    [b, c]]", "define.both", "[a, [b, c]]"),
        ('define: {texts: ["a", "2"]}', "define.texts", '["a", 2]'),
        ("define: {near: f(a, g(b, c)), far: 2}", "define.near", "f(a, g(b, c))"),
        ("define: {near(a, b): 1, far: 2}", "define.near", "1"),
        ("define: {no: 010, on: 1:30}", "define.no", "010"),
        ("define:\n  größe: 1\n  अंक: 2\n  点数: 3", "define.अंक", "2"),
        ("define:\n  e\u0301te\u0301: 1", "define.été", "1"),
        ("zones:\n  bin: {about: one, two, look: pile}", "zones.bin", {"about": "one, two", "look": "pile"}),
        ("zones:\n  bin:", "zones.bin", {}),
        ("zones:\n  bin: {ordered: No}", "zones.bin.ordered", "false"),
        ("zones:\n  bin: {per: [hand]}", "zones.bin.per", ["hand"]),
        ("zones:\n  bin: {grid: 0x3}", "zones.bin.grid", "0x3"),
        (
            "zones:\n  a: &z {holds: 1, look: row}\n  b: {look: pile, <<: *z}",
            "zones.b",
            {"look": "pile", "holds": "1"},
        ),
        ("zones:\n  a: &règles.1 {holds: 1}\n  b: *règles.1", "zones.b", {"holds": "1"}),
        ("zones: {a: &山 {holds: 1}, b: {<<: *山}}", "zones.b", {"holds": "1"}),
        ("zones:\n  bin: {look: Row, title: Who? Me ?}", "zones.bin", {"look": "row", "title": "Who? Me ?"}),
        ("zones:\n  bin:\n    about: |\n      One\n      \ttwo", "zones.bin.about", "One\n two"),
        ("kinds: {rank: {low: {color: PURPLE}}}", "kinds.rank.low.color", "purple"),
        ("kinds: {rank: {low: {color: Gray}}}", "kinds.rank.low.color", "grey"),
        (
            "examples: {A: {steps: [{set: ~, sees: {p1: ~}}]}}",
            "examples.A.steps",
            [{"set": {}, "sees": {"p1": {}}}],
        ),
        ("cards: {pack: {look: DIE}}", "cards.pack.look", "die"),
        (PLAY + "do: [say Who is next?, say Not me]", "actions.play.do", ["say Who is next?", "say Not me"]),
        (PLAY + "label: {card}", "actions.play.label", "{card}"),
        (PLAY + "label: Play  #a comment", "actions.play.label", "Play"),
        (
            PLAY + "do:\n      - say Score: 3\n      - say Left: {n}",
            "actions.play.do",
            ["say Score: 3", "say Left: {n}"],
        ),
        (PLAY + "do: [f(a, b), end]", "actions.play.do", ["f(a, b)", "end"]),
        (PLAY + "do: move card to\n      first(pile)", "actions.play.do", ["move card to first(pile)"]),
        (PLAY + "do: {if: a, then: end}", "actions.play.do", [{"if": "a", "then": ["end"]}]),
        (PLAY + "offered: [turn, answer(a, b)]", "actions.play.offered", ["turn", "answer(a, b)"]),
        (PLAY + "offered: turn, bonus", "actions.play.offered", ["turn", "bonus"]),
        (PLAY + "choose: {side: [1, 2]}", "actions.play.choose.side", {"from": "[1, 2]"}),
        ("flow:\n  wait:\n    while: a\n    do: end", "flow.wait", {"do": [{"while": "a", "do": ["end"]}]}),
        ("require:\n  It holds: a", "require.It holds", {"that": "a"}),
        ("players: '03'", "players", {"min": "3", "max": "3", "default": "3"}),
        ("options: {fast: {default: Yes}}", "options.fast.default", "true"),
        ("options: {fast: {choices: [yes, no], default: no}}", "options.fast.default", "no"),
        ("options: {edge: {min: -05, default: +2}}", "options.edge", {"min": "-5", "default": "2"}),
    ],
)
def test_values_take_the_form_that_was_meant(body, path, expected):
    assert plain(at(merged(body), path).value) == expected


def test_pictures_are_a_list_even_when_another_file_says_that_they_are_pictures():
    root = merged(
        "cards:\n  goals: {pictures: {layout: rank}, into: deck}",
        'cards:\n  goals:\n    named:\n      one: {sides: {layout: [L./.H, "H./.."], pips: [1, 2]}}',
    )
    assert plain(at(root, "cards.goals.named.one.sides").value) == {
        "layout": ["L./.H", "H./.."],
        "pips": "[1, 2]",
    }


@pytest.mark.parametrize(
    "value",
    [
        "one + needle",
        "one +\n    needle",
        "&mark one + needle",
        "'''one'' + needle'",
        '"\\"\\u00e9\\x41\\ud83c\\udccf\\" + \\\n    needle"',
        ">  # needle\n    one +\n\n      two +\n    needle\n",
        "|-\n    one +\n    needle",
        "[one,  # needle\n    'two', needle]",
        "\n    - one\n    - needle",
    ],
)
def test_positions_are_exact_inside_any_style_of_value(value):
    scalar = at(merged(f"define:\n  sum: {value}"), "define.sum").scalar
    start = scalar.text.index("needle")
    span = scalar.span_of(start, start + 6)
    assert (span.text, span.start) == ("needle", span.source.text.rindex("needle"))


def test_a_misspelt_key_is_reported_once_and_then_read_as_meant():
    document, problems = with_house_rules("actions:\n  rest:\n    ofered: turn")
    assert [problem.code for problem in problems] == ["unknown-key"]
    assert plain(at(document.root, "actions.rest.offered").value) == ["turn"]
    assert not document.damaged


def test_every_problem_is_reported_and_the_damaged_sections_named():
    document, problems = with_house_rules(
        "zones:\n  bin: {look: heap}\nactions:\n  rest: {when: a}\nprompts:\n  turn: {me} to play"
    )
    assert [problem.line for problem in problems] == [4, 6, 8]
    assert document.damaged == {"zones", "actions"}
    assert at(document.root, "prompts.turn").scalar.text == "{me} to play"
