import pytest

from tests.rulesdsl.reading.samples import GAME, HEAD, at, attempt, merged, plain, with_house_rules, write


def test_a_replaced_entry_keeps_its_place_and_new_ones_go_last():
    zones = merged("zones:\n  bin: {}\n  deck: {look: pile}\n  pile: null")["zones"].value
    assert list(zones.entries) == ["deck", "hand", "bin"]
    assert plain(zones["deck"].value) == {"seen_by": "nobody", "look": "pile"}


def test_each_replacement_leads_back_to_what_it_replaced():
    entry = at(merged("define:\n  points(who): base + 1", "define:\n  points(p): base * 2"), "define.points")
    chain = [entry, entry.replaced, entry.replaced.replaced]
    assert [(each.key.text, each.key.span.source.name) for each in chain] == [
        ("points(p)", "rule1.yaml"),
        ("points(who)", "rule0.yaml"),
        ("points(player)", "game.yaml"),
    ]


def test_before_and_after_wrap_the_old_steps():
    action = at(merged("actions:\n  play: {after: say b, before: say a}"), "actions.play").map
    assert plain(action["do"].value) == ["say a", "base", "say b"]
    assert plain(action["do"].replaced.value) == ["move card to me.pile"]
    assert "after" not in action


def test_after_with_nothing_to_wrap():
    steps = at(merged("actions:\n  rest: {offered: turn, after: end}"), "actions.rest.do")
    assert plain(steps.replaced.value) == []


def test_renamed_parameters_keep_the_old_procedure_reachable():
    procedure = at(merged("flow:\n  take_turn(who):\n    after: say {who}"), "flow.take_turn")
    assert (procedure.key.text, procedure.replaced.key.text) == ("take_turn(who)", "take_turn(player)")
    assert procedure.map["do"].replaced is procedure.replaced.map["do"]


def test_parameters_left_out_are_the_old_ones():
    assert at(merged("flow:\n  take_turn: {after: end}"), "flow.take_turn").key.text == "take_turn(player)"


def test_a_new_list_to_choose_from_stays_secret():
    choice = at(merged("actions:\n  play:\n    choose: {card: deck}"), "actions.play.choose.card")
    assert plain(choice.value) == {"from": "deck", "seen_by": "me"}


def test_a_narrower_range_of_players_takes_the_default_along():
    assert plain(merged("players: {max: 2}")["players"].value) == {"min": "2", "max": "2", "default": "2"}


def test_the_title_stays_the_games_and_each_file_keeps_its_own_tree():
    document, _ = with_house_rules("title: Short\ncredit: Us\nzones: {pile: {look: row}}")
    assert document.root.text("title") == "High card"
    assert (document.house_rules[0].title, document.house_rules[0].credit) == ("Short", "Us")
    assert "look" not in at(document.game.root, "zones.pile").map


def test_examples_are_replaced_and_removed_by_name():
    root = merged(
        "examples:\n  One: {players: 2, steps: [{p1: a}]}\n  Two: {steps: [{p1: b}]}",
        "examples:\n  One: {steps: [{p2: c}]}\n  Two: null",
    )
    assert plain(root["examples"].value) == {"One": {"players": "2", "steps": [{"p2": "c"}]}}


@pytest.mark.parametrize(
    ("bodies", "codes"),
    [
        (["result: {score: 1}", "result: {score: 2}"], ["clash"]),
        (["result: {score: 1}", "result: {score: base + 2}"], []),
        (["result: {score: 1}", "result: {wins: true}"], []),
        (["actions: {play: {after: end}}", "actions: {play: {after: say hello}}"], []),
        (["actions: {play: {after: end}}", "actions: {play: {do: say hello}}"], ["clash"]),
        (["define: {extra: 1}", "define: {extra: 2}"], ["clash"]),
        (["result: {score: points(player)}"], ["changes-nothing"]),
        (["zones:\n  deck:"], ["changes-nothing"]),
        (["zones: {dek: null}"], ["removes-nothing"]),
    ],
)
def test_warnings(bodies, codes):
    _, problems = with_house_rules(*bodies)
    assert [(problem.code, problem.severity) for problem in problems] == [(code, "warning") for code in codes]


def test_overruling_a_house_rule_that_is_extended_is_no_clash():
    write(".", game=GAME, one=HEAD + "result: {score: 1}", two="format: 1\nextends: one\nresult: {score: 2}")
    document, problems = attempt("game", ["two", "one", "two.yaml"])
    assert not problems
    assert [file.name for file in document.house_rules] == ["one", "two"]
    assert at(document.root, "result.score").scalar.text == "2"
