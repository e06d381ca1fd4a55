from functools import reduce
from operator import getitem

import pytest

from interpreter.match import Replay
from tests.interpreter.playtest.support import RACE
from tests.tui.report.commands import data, run

FEW = "--games", 300, "--seed", 1


def test_each_difference_has_its_interval_and_a_verdict():
    report = data("compare", "tic-tac-toe", "--with", "misere", *FEW)
    before, after = report["runs"]
    assert (before["house_rules"], after["house_rules"]) == ([], ["misere"])
    differences = report["comparisons"][0]["differences"]
    for each in differences:
        assert each["before"] == reduce(getitem, each["figure"], before)
        assert each["change"]["mean"] == pytest.approx(each["after"]["mean"] - each["before"]["mean"])
        assert each["change"]["low"] < each["change"]["mean"] < each["change"]["high"]
    verdicts = {tuple(each["figure"]): each["verdict"] for each in differences}
    assert (verdicts["seats", 0, "wins"], verdicts["moves",]) == ("real", "noise")
    assert report["tests"] == len(differences)


def test_the_report_says_what_changed():
    words = run("compare", "tic-tac-toe", "--with", "misere", *FEW).words
    assert words.startswith("Tic-tac-toe: before and after Misère")
    assert all(
        each in words for each in ("Seat 1 wins less: from", " real ", " noise ", "allowing for 5 tests")
    )


def test_a_house_rules_file_is_compared_with_the_game_that_it_extends(tmp_path):
    file = tmp_path / "bonus.yaml"
    file.write_text(f"format: 1\nextends: {RACE}\nresult: {{score: base + 1}}\n")
    report = data("compare", file, *FEW)
    assert [each["house_rules"] for each in report["runs"]] == [[], ["bonus"]]
    assert any(each["text"].startswith("Seats 1 and 2 score more") for each in report["findings"])


def test_base_flags_hold_for_both_sides():
    flags = "--base-with", "jester", "--base-set", "deck=normal", "--set", "rounds=2", "--games", 5
    runs = data("compare", "four-kingdoms", *flags)["runs"]
    assert [each["house_rules"] for each in runs] == [["jester"], ["jester"]]
    assert [each["options"] for each in runs] == [{"deck": "normal", "rounds": rounds} for rounds in (1, 2)]


def test_a_sweep_compares_the_change_at_each_value_and_allows_for_them_all():
    flags = "compare", RACE, "--set", "head_start=2", "--sweep", "players=2,3", *FEW
    report = data(*flags)
    assert [(each["before"], each["after"]) for each in report["comparisons"]] == [(0, 1), (2, 3)]
    tested = [each for pair in report["comparisons"] for each in pair["differences"] if each["p"] is not None]
    assert report["tests"] == len(tested)
    assert "Seat 1 wins more: with 2 and 3 players" in run(*flags).words


def test_a_sweep_alone_compares_each_value_with_the_first():
    report = data("compare", RACE, "--sweep", "head_start=0,1,4", *FEW)
    assert [(each["before"], each["after"]) for each in report["comparisons"]] == [(0, 1), (0, 2)]
    assert run("compare", RACE, "--sweep", "players=1..3", *FEW).status == 0


def test_each_side_saves_its_own_game(tmp_path):
    runs = data("compare", "pig", "--with", "two-dice", "--games", 9, "--save", f"longest={tmp_path}/g.json")[
        "runs"
    ]
    for each in runs:
        assert Replay.open(tmp_path / f"g-{each['label']}.json").length == each["longest"]["moves"]


def test_nothing_to_compare_is_bad_usage():
    ran = run("compare", RACE)
    assert ran.status == 2
    assert "--with" in ran.err
