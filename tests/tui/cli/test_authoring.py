"""`check`, `new`, `test`, `rules`, `list` and `schema`."""

import json
import re
import subprocess
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from tests.rulesdsl.reading.conftest import in_empty_folder  # noqa: F401
from tests.rulesdsl.reading.samples import save_house_rules
from tests.support.bundled import game_names
from tests.tui.cli.processes import RULESDSL
from tests.tui.cli.running import rulesdsl
from tui.cli.commands import build_app

TYPO = "result:\n  score: count(dcek)"
MARKUP = "[bold]x[/] :star: <b>"


def test_check_shows_the_place_and_the_fix_on_standard_output():
    save_house_rules(TYPO)
    done = subprocess.run([*RULESDSL, "check", "rule0.yaml"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout == (
        "rule0.yaml:4:16: error: nothing is named `dcek`\n"
        "  4 |   score: count(dcek)\n"
        "    |                ^^^^\n"
        "  help: did you mean `deck`?\n\n"
        "rule0.yaml: 1 error\n"
    )


def test_check_goes_on_after_a_bad_game_and_warnings_are_no_failure():
    save_house_rules(TYPO, "define: {spare: 1}")
    outcome = rulesdsl("check", "rule0", "missing.yaml", "rule1")
    assert outcome.status == 1
    assert "missing.yaml: 1 error\n" in outcome.out
    assert outcome.out.endswith("rule1: 1 warning, after 9,000 random games for 2, 3 and 4 players\n")
    assert rulesdsl("check", "rule1").status == 0


def test_check_takes_house_rules_options_and_players():
    save_house_rules("cards: {pack: {copies: 4}}")
    flags = ("check", "game", "--with", "rule0", "--set", "Rounds = 3")
    assert rulesdsl(*flags, "--players", 2).status == 0
    assert "`deck` has only 2" in rulesdsl(*flags, "--players", 3).out
    assert "for 2 to 4 players, not 5" in rulesdsl(*flags, "--players", 5).out


def test_check_json_has_the_keys_that_the_manual_shows():
    save_house_rules(TYPO)
    outcome = rulesdsl("check", "game", "rule0", "--json")
    data, page = json.loads(outcome.out), Path(__file__).parents[3] / "docs/commands.md"
    shown = json.loads(re.search(r"(?s)```json(.*?)```", page.read_text(encoding="utf-8"))[1])
    assert (outcome.status, data["ok"], data.keys()) == (1, False, shown.keys())
    assert data["diagnostics"] == [shown["diagnostics"][0] | {"file": "rule0.yaml", "line": 4, "column": 16}]
    assert data["checked"][1] == shown["checked"][0] | {"game": "rule0"}


def test_the_manual_lists_every_command():
    page = (Path(__file__).parents[3] / "docs/commands.md").read_text(encoding="utf-8")
    assert not [each.name for each in build_app().registered_commands if f"`{each.name}" not in page]


@pytest.mark.parametrize(
    "arguments",
    ["check", "check pig --set goal", "check pig --players 0", "new .", "test pig --only zzz", "chekc"],
)
def test_bad_usage_is_status_2(arguments):
    outcome = rulesdsl(*arguments.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert outcome.err


@pytest.mark.parametrize("command", ["test", "rules", "new mine --extends"])
def test_bad_rules_are_status_1_on_standard_error(command):
    save_house_rules(TYPO)
    outcome = rulesdsl(*command.split(), "rule0")
    assert (outcome.status, outcome.out) == (1, "")
    assert "rule0.yaml:4:16: error" in outcome.err
    assert not Path("mine.yaml").exists()


def assert_plays(file):
    assert "no problems" in rulesdsl("check", file).out
    assert rulesdsl("test", file).out.endswith(" 0 failed\n")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["mine", "new folder/My game: {1} #2 $x.yml", "null.yaml", "été.yaml.txt"])
@pytest.mark.parametrize("extends", [(), ("--extends", "game")])
def test_a_starter_plays_and_points_to_a_schema_that_accepts_it(name, extends):
    save_house_rules()
    assert rulesdsl("new", name, *extends).status == 0
    path = Path(name if "." in name else f"{name}.yaml")
    assert_plays(path)
    text = path.read_text(encoding="utf-8")
    schema = path.parent / text.partition("\n")[0].removeprefix("# yaml-language-server: $schema=")
    Draft202012Validator(json.loads(schema.read_text(encoding="utf-8"))).validate(yaml.safe_load(text))


@pytest.mark.slow
@pytest.mark.parametrize("game", [*game_names(), "jester"])
def test_every_commented_rule_in_a_starter_can_be_used(game):
    rulesdsl("new", "mine.yaml", "--extends", game)
    text = Path("mine.yaml").read_text(encoding="utf-8")
    assert f"\nextends: {game}\n" in text
    Path("mine.yaml").write_text(text.replace("\n  # ", "\n  "), encoding="utf-8")
    assert rulesdsl("test", "mine.yaml", "--only", "first question").out.endswith("1 passed, 0 failed\n")


def test_new_overwrites_nothing():
    for name in ("mine.yaml", "rulesdsl.schema.json"):
        Path(name).write_text("mine")
    outcome = rulesdsl("new", "mine")
    assert outcome.status == 1
    assert "already exists" in outcome.err
    assert "cannot be written" in rulesdsl("new", "mine.yaml/inside").err
    assert rulesdsl("new", "other").status == 0
    assert Path("mine.yaml").read_text() == Path("rulesdsl.schema.json").read_text() == "mine"


def test_a_failed_example_shows_the_table_and_how_to_remove_it_if_it_is_inherited():
    first = "examples:\n  One card each: {steps: {expect: count(p1.hand) == 1}}\n  Fine: {steps: {asked: p1}}"
    save_house_rules(first, "options: {rounds: 2}")
    assert rulesdsl("test", "rule0").status == 0
    outcome = rulesdsl("test", "rule0", "--with", "rule1")
    assert outcome.status == 1
    for told in ("FAILED One card each", "`count(p1.hand)` is 2", "p1.hand: ", "  One card each: null"):
        assert told in outcome.out
    assert outcome.out.endswith("1 passed, 1 failed\n")
    assert rulesdsl("test", "rule0", "--with", "rule1", "--only", "fine").status == 0


def test_rules_marks_what_a_house_rule_changed_and_shows_its_text_as_typed():
    save_house_rules(f'title: "{MARKUP}"\nzones: {{pile: {{holds: 9}}}}')
    lines = rulesdsl("rules", "rule0", "--players", 4).out.splitlines()
    assert {f"  Pile  [house rule: {MARKUP}]", "  Deck", "  Players: 4"} <= set(lines)


def test_list_shows_the_bundled_games_and_your_own():
    save_house_rules(f'about: "{MARKUP}"\noptions: {{rounds: 2}}')
    out = rulesdsl("list").out
    assert all(f"\n{name}: " in f"\n{out}" for name in game_names())
    assert "game: High card, for 2 to 4 players" in out
    assert re.search(r"--set rounds=1 +\(from 1 up to 9\)", out)
    assert re.search(rf"--with rule0 +{re.escape(MARKUP)}", out)


def test_schema_prints_a_valid_schema():
    Draft202012Validator.check_schema(json.loads(rulesdsl("schema").out))
