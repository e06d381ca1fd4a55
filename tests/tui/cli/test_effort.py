"""Skilled play from the command line."""

import csv
from pathlib import Path

import pytest

from interpreter.match import Replay
from interpreter.playtest.skilled import effort
from tests.interpreter.playtest.support import EFFORT, SHOP
from tests.tui.report.commands import data, run

SKILLED = "--seed", 1, "--effort", EFFORT


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "is_skilled"),
    [
        ([], True),
        (["--html", "page.html", "--players", 3], True),
        (["--games", 9, "--cards"], True),
        (["--effort", 0], False),
        (["--bots", "random"], False),
        (["--games", 9], False),
        (["--csv", "rows.csv"], False),
        (["--save", 1], False),
        (["--sweep", "ruby=1,2"], False),
    ],
)
def test_play_is_skilled_unless_particular_games_are_asked_for(monkeypatch, flags, is_skilled):
    monkeypatch.setattr(effort, "_SECONDS_OF_TRAINING", 0.1)
    ran = run("simulate", SHOP, "--jobs", 1, *flags)
    assert (ran.status, "Who played?" in ran.out) == (0, is_skilled)


def test_effort_adds_one_key_to_the_json_and_documents_what_it_holds():
    flags = "compare", SHOP, "--set", "ruby=6", "--seed", 1
    report = data(*flags, "--effort", EFFORT)
    skilled = report.pop("skilled")
    assert report == data(*flags)
    page = (Path(__file__).parents[3] / "docs" / "playtest.md").read_text(encoding="utf-8")
    side = skilled["runs"][0]
    keys = [*skilled, *side, *side["matchups"][0], *side["cards"]["ruby"], *side["by_turn"][0]]
    keys += [each["code"] for each in skilled["findings"]]
    assert [key for key in keys if f"`{key}`" not in page] == []


@pytest.mark.slow
def test_a_seed_repeats_on_any_number_of_cores():
    assert data("simulate", SHOP, *SKILLED, "--jobs", 1) == data("simulate", SHOP, *SKILLED, "--jobs", 2)


def test_skilled_games_have_rows_and_can_be_saved():
    flags = "simulate", SHOP, "--set", "ending=when_tired", "--games", 5, "--move-limit", 24, *SKILLED
    (side,) = data(*flags, "--csv", "rows.csv", "--save", "unfinished=stall.json")["skilled"]["runs"]
    rows = list(csv.DictReader(Path("rows.csv").read_text().splitlines()))
    assert [row["seat1_bot"] for row in rows[:6]] == [*["random"] * 5, "trained"]
    trained = {int(row["game"]): row for row in rows if row["seat1_bot"] == "trained"}
    assert (len(trained), {number // 10**6 for number in trained}) == (side["games"], {1, 2, 3, 4, 5})
    assert trained[side["first_unfinished"]]["status"] == "unfinished"
    assert Replay.open("stall.json").length == 24


def test_a_saved_game_is_the_one_that_its_training_played():
    (side,) = data("simulate", "pig", *SKILLED, "--games", 5, "--save", "longest=long.json")["skilled"][
        "runs"
    ]
    assert Replay.open("long.json").length == side["longest"]["moves"]
