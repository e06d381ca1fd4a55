"""`base` in a template or a `seen_by`, and an option whose choices are a kind."""

import pytest

from interpreter import Game
from rulesdsl import RulesError
from rulesdsl.reading import catalogue
from tests.rulesdsl.reading.samples import GAME, rules_with, write

OLD = """
prompts: {turn: "Go, {me}."}
actions: {play: {label: Lay it., log: "{me} lays."}}
cards: {pack: {show: "<{rank}"}}
result: {why: Done.}
"""
NEW = """
prompts: {turn: "{base} Now!"}
actions: {play: {label: "Do: {base}", log: "{base} {base}"}}
cards: {pack: {show: "{base}>"}}
result: {why: "{base if player == p1 else 'Oh.'} Well played."}
"""
SPELT_OUT = """
prompts: {turn: "Go, {me}. Now!"}
actions: {play: {label: "Do: Lay it.", log: "{me} lays. {me} lays."}}
cards: {pack: {show: "<{rank}>"}}
result: {why: "{'Done.' if player == p1 else 'Oh.'} Well played."}
"""


def everything_shown(rules):
    state, shown = Game(rules, 2).start(seed=1), []
    while state.result is None:
        shown.append(str(state.view(state.player).to_dict()))
        state.apply(state.legal_moves()[0])
    return [*shown, str(state.view(0).to_dict())]


def test_base_in_a_template_is_the_old_template():
    shown = everything_shown(rules_with(OLD, NEW))
    assert shown == everything_shown(rules_with(SPELT_OUT))
    assert "Done. Well played." in shown[-1]


def test_an_old_prompt_keeps_its_own_names_for_its_arguments():
    old = 'prompts:\n  bid(n): "{n} left"\nflow: {main: ask p1 for bid(7)}\nactions: {wait: {offered: bid}}'
    rules = rules_with(old, 'prompts:\n  bid(count): "{base}, yes {count}"')
    assert everything_shown(rules) == everything_shown(rules_with(old.replace(" left", " left, yes {n}")))


def test_a_files_own_base_hides_the_old_template():
    rules = rules_with("vars: {base: 7}\nresult: {why: Old}", 'result: {why: "At {base}"}')
    assert "At 7" in everything_shown(rules)[-1]


def test_templates_that_double_are_refused():
    with pytest.raises(RulesError, match="limit"):
        rules_with("result: {why: Old}", *['result: {why: "{base}{base}"}'] * 40)


def test_base_can_be_nobody_or_everyone():
    spelt_out = rules_with("zones:\n  deck: {seen_by: p1}\n  pile: {seen_by: p2, ordered: true}")
    rules = rules_with(
        "zones: {pile: {seen_by: everyone}}",
        'zones:\n  deck: {seen_by: "base + [p1]"}\n  pile: {seen_by: "base - [p1]", ordered: true}',
    )
    assert everything_shown(rules) == everything_shown(spelt_out)


PRIZED = "options:\n  prized: {choices: rank, default: high}\n"


@pytest.mark.parametrize(("chosen", "score"), [({}, 2), ({"prized": "low"}, 1), ({"prized": "top"}, 5)])
def test_an_option_can_be_a_member_of_a_kind(chosen, score):
    scoring = "flow: {main: end}\nresult: {score: options.prized.worth}"
    rules = rules_with(PRIZED + scoring, "kinds: {rank: {top: {worth: 5}}}", **chosen)
    assert Game(rules).start(seed=1).result.scores[0] == score


def test_a_menu_lists_the_members_as_choices():
    write(".", mine=GAME.replace("options:\n", PRIZED))
    (listing,) = (each for each in catalogue() if each.name == "mine")
    assert listing.options[0].choices == ("low", "high")


def test_a_kinds_name_that_is_also_the_default_is_one_choice():
    rules = rules_with("options: {mode: {choices: [rank], default: rank}}")
    assert rules.model.options["mode"].choices == ("rank",)
