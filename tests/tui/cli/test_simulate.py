import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

from interpreter.match import Replay
from tests.interpreter.playtest.support import RACE
from tests.tui.report.commands import data, run

OWN_BOTS = """
import os, random

print("loading")

class Pusher:
    def choose(self, state):
        print("thinking")
        return "push"

class Dicer:
    def choose(self, state):
        return random.choice(state.legal_moves())

class Broken:
    def choose(self, state):
        return 1 / 0

class Fatal:
    def choose(self, state):
        os._exit(1)
"""


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")


@pytest.fixture
def own_bots(monkeypatch, tmp_path):
    (tmp_path / "racers.py").write_text(OWN_BOTS)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield
    sys.modules.pop("racers", None)


def test_the_json_has_all_that_the_interface_promises():
    report = data("simulate", "four-kingdoms", "--games", 300, "--seed", 7)
    assert (report["games"], report["unfinished"], report["seed"], len(report["seats"])) == (300, 0, 7, 4)
    estimates = [report["moves"], report["no_winner"], *report["seats"][0].values()]
    estimates += [report["groups"]["kingdom"]["spades"]["wins"], report["actions"]["stab"]["uses"]]
    assert all(each["low"] < each["mean"] < each["high"] for each in estimates)
    assert report["shortest"]["moves"] < report["median_moves"] < report["longest"]["moves"]


def test_the_keys_of_the_json_are_documented():
    page = (Path(__file__).parents[3] / "docs" / "playtest.md").read_text(encoding="utf-8")
    compared = data("compare", RACE, "--set", "head_start=1", "--games", 20)
    keys = [*compared, *compared["runs"][0], *compared["comparisons"][0]["differences"][0]]
    assert [key for key in keys if f"`{key}`" not in page] == []


def test_a_run_with_no_seed_names_one_that_repeats_it():
    first = data("simulate", RACE, "--games", 50)
    assert data("simulate", RACE, "--games", 50, "--seed", first["seed"]) == first
    assert data("simulate", RACE, "--games", 50, "--seed", first["seed"] + 1)["seats"] != first["seats"]


def test_the_report_leads_with_what_stands_out_and_fits_the_terminal():
    ran = run("simulate", RACE, "--set", "head_start=2", "--seed", 1, "--effort", 0)
    lines = ran.out.splitlines()
    assert lines[:2] == ["Race with head_start=2", "2 players · random bots · 1,000 games · seed 1"]
    assert ran.out.index("Seat 1 has an advantage") < ran.out.index("Wins by seat")
    assert all(
        title in ran.out for title in ("Wins by team", "Score by seat", "Lucky", "Uses of actions", "▇")
    )
    assert max(map(len, lines)) <= 80
    assert (ran.status, ran.err) == (0, "")


def test_games_that_never_end_still_give_valid_json():
    report = data("simulate", RACE, "--set", "stall=always", "--games", 5, "--move-limit", 30)
    assert (report["games"], report["unfinished"], report["first_unfinished"]) == (5, 5, 1)
    assert report["moves"] == {"mean": None, "low": None, "high": None}


def test_a_failing_rule_is_shown_with_a_seed_and_can_be_saved():
    ran = run(
        "simulate", RACE, "--set", "crash=sometimes", "--seed", 1, "--json", "--save", "failed=bad.json"
    )
    failure = json.loads(ran.out)["failures"][0]
    assert ran.status == 1
    assert f"race.yaml:{failure['line']}:{failure['column']}: error:" in ran.err
    assert f"seed {failure['seed']}" in ran.err
    assert Replay.open("bad.json").length == failure["moves"] - 1


def test_a_game_that_cannot_start_is_not_saved():
    ran = run("simulate", RACE, "--set", "crash=at_once", "--save", "failed=bad.json")
    assert (ran.status, Path("bad.json").exists()) == (1, False)
    assert "fails before its first move" in ran.err


def test_any_game_can_be_saved_even_without_playing_those_before_it():
    longest = data("simulate", "pig", "--games", 40, "--seed", 3, "--save", "longest")["longest"]
    saved = Path(f"pig-seed-3-game-{longest['game']}.json")
    assert Replay.open(saved).length == longest["moves"]
    ran = run(
        "simulate", "pig", "--games", 1, "--seed", 3, "--save", f"{longest['game']}=b", "--save", "failed"
    )
    assert Path("b").read_bytes() == saved.read_bytes()
    assert "There is no failed game" in ran.err


def test_a_sweep_is_a_run_for_each_value():
    swept = data(
        "simulate", RACE, "--sweep", "players=2..3,6", "--games", 30, "--seed", 1, "--csv", "all.csv"
    )
    assert swept["sweep"] == {"name": "players", "values": [2, 3, 6]}
    last = swept["runs"][2]
    assert (
        last["seats"]
        == data("simulate", RACE, "--players", 6, "--games", 30, "--seed", last["seed"])["seats"]
    )
    rows = list(csv.DictReader(Path("all.csv").read_text().splitlines()))
    assert [row["variant"] for row in rows] == ["players=2"] * 30 + ["players=3"] * 30 + ["players=6"] * 30
    assert (rows[0]["seat6_bot"], rows[-1]["seat6_bot"]) == ("", "random")


@pytest.mark.parametrize(
    ("name", "values"),
    [("players", [1, 2, 3, 4, 5, 6]), ("skill", [False, True]), ("teams", ["fair", "lopsided", "together"])],
)
def test_a_bare_name_sweeps_every_value(name, values):
    assert data("simulate", RACE, "--sweep", name, "--games", 2)["sweep"]["values"] == values
    assert run("simulate", RACE, "--sweep", name, "--games", 2).status == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        (["--games", "0"], 2, "--games"),
        (["--games", "1000000000"], 2, "at most 999,999,999"),
        (["--effort", "-1"], 2, "from 0 to 1,000"),
        (["--effort", "nan"], 2, "from 0 to 1,000"),
        (["--effort", "0", "--cards"], 2, "leave out --effort 0"),
        (["--seed", "-1"], 2, "from 0 up"),
        (["--jobs", "5000"], 2, "--jobs takes at most"),
        (["--jobs", "2", "--scheduler", "unused"], 2, "leave it out"),
        (["--scheduler", "my scheduler"], 1, "--scheduler"),
        (["--bots", "clever"], 2, "no bot named `clever`"),
        (["--bots", ","], 2, "one or more bots"),
        (["--bots", "no_such_module:Bot"], 2, "no module `no_such_module`"),
        (["--sweep", "head_stat"], 2, "did you mean `head_start`"),
        (["--sweep", "head_start=1..999999999999999"], 2, "at most 50 values"),
        (["--sweep", "head_start=1"], 2, "two or more"),
        (["--sweep", "head_start=1,77"], 1, "cannot be `77`"),
        (["--sweep", "head_start", "--set", "head_start=2"], 2, "do not set it as well"),
        (["--sweep", "players=two,3"], 2, "as in `players=3..6`"),
        (["--sweep", "players=5..7"], 1, "for 1 to 6 players, not 7"),
        (["--sweep", "players", "--players", "2"], 2, "leave out --players"),
        (["--save", "longst"], 2, "did you mean `longest`"),
        (["--save", "0"], 2, "from 1"),
        (["--html", "nowhere/page.html"], 2, "no folder nowhere"),
        (["--html", "x" * 5000], 2, "cannot write"),
        (["--csv", "."], 2, "it is a folder"),
        (["--csv", "my-game.yaml"], 2, "a rule file's name"),
        (["--csv", "out", "--html", "./out"], 2, "the same file"),
    ],
)
def test_a_slip_is_explained_before_any_game_is_played(flags, status, words):
    ran = run("simulate", RACE, *flags)
    assert (ran.status, ran.out, list(Path().iterdir())) == (status, "", [])
    assert words in ran.err


def test_a_users_bot_plays_and_what_it_prints_stays_out_of_the_report(own_bots):
    report = data("simulate", RACE, "--set", "skill=true", "--bots", "racers:Pusher,random", "--jobs", 1)
    assert report["bots"]["racers:Pusher"]["score"]["low"] > report["bots"]["random"]["score"]["high"]
    assert report["bots"]["random"]["players"] == report["games"] == 100


@pytest.mark.slow
def test_a_users_bot_repeats_even_if_it_uses_the_shared_generator(own_bots):
    flags = "simulate", RACE, "--bots", "racers:Dicer", "--seed", 1
    assert data(*flags, "--jobs", 1) == data(*flags, "--jobs", 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "words"), [("Broken", "ZeroDivisionError"), ("Fatal", "workers in turn died")]
)
def test_a_users_bot_that_fails_ends_the_run_and_leaves_old_files_alone(own_bots, bot, words):
    Path("old.csv").write_text("kept")
    ran = run("simulate", RACE, "--bots", f"racers:{bot}", "--jobs", 1, "--csv", "old.csv")
    assert (ran.status, ran.out, Path("old.csv").read_text()) == (1, "", "kept")
    assert words in ran.err


def test_simulate_does_not_import_textual():
    script = (
        "import atexit, sys; from tui.cli import main;"
        "atexit.register(lambda: print('textual' in sys.modules, 'jinja2' in sys.modules)); main()"
    )
    flags = ["simulate", RACE, "--games", "5", "--html", "page.html", "--csv", "rows.csv", "--save", "1"]
    ran = subprocess.run([sys.executable, "-c", script, *flags], capture_output=True, text=True, check=True)
    assert ran.stdout.endswith("False True\n")
