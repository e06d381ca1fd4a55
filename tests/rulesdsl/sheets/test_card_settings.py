"""`--set mill.cost=4`."""

import pickle

import pytest

import rulesdsl
from interpreter import Game
from interpreter.playtest.study import read_sweep
from rulesdsl import RulesError
from tests.support.sheets import CARDS, RULES, cards_of, written


def test_a_setting_changes_one_card_and_goes_wherever_the_options_do(tmp_path):
    plain = rulesdsl.load(written(tmp_path))
    given = {"Mill.Cost": "-4", "mill.type": "Raid", "old road.cost": 1, "stock.mill.copies": 5}
    rules = plain.with_options(given).with_options({"mill.rare": "yes", "mill.motto": 'It\'s "on" now'})
    wanted = [
        (*CARDS[0][:2], 5, CARDS[0][3], {"cost": -4, "type": 3, "rare": True, "motto": 'It\'s "on" now'}),
        CARDS[1],
        (*CARDS[2][:4], CARDS[2][4] | {"cost": 1}),
    ]
    assert cards_of(rules) == cards_of(pickle.loads(pickle.dumps(rules))) == wanted
    assert rules.options["mill.cost"] == -4 and rules.options["old_road.cost"] == 1
    assert cards_of(plain) == CARDS
    state = Game(rules).start(seed=0)
    state.apply("take mill")
    assert state.result.scores[0] == -4


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("mil.cost", 1, "did you mean `mill`?"),
        ("mill.cots", 1, "did you mean `cost`?"),
        ("mill.notes", 1, "the rules use no field named `notes`"),
        ("mill.cost", "cheap", "it must be a whole number"),
        ("mill.type", "riad", "did you mean `raid`?"),
        ("mill.copies", -1, "it must be a whole number from 0"),
    ],
)
def test_a_bad_setting_says_what_would_do(tmp_path, name, value, said):
    with pytest.raises(RulesError) as caught:
        rulesdsl.load(written(tmp_path), options={name: value})
    assert said in str(caught.value)


def test_namesakes_are_told_apart_by_their_groups(tmp_path):
    rules = RULES.replace("zones:", "  spare: {into: deck, named: {mill: {fields: {cost: 1}}}}\nzones:")
    plain = rulesdsl.load(written(tmp_path, rules=rules))
    with pytest.raises(RulesError, match=r"`stock\.mill` or `spare\.mill`"):
        plain.with_options({"mill.cost": 2})
    found = cards_of(plain.with_options({"spare.mill.cost": 2}))
    assert (found[0][-1]["cost"], found[-1][-1]["cost"]) == (3, 2)


def test_a_field_can_be_swept(tmp_path):
    sweep = read_sweep("Mill.cost=2..4", rulesdsl.load(written(tmp_path)))
    assert (sweep.name, sweep.values) == ("mill.cost", (2, 3, 4))
