import json
import os
import shutil
from pathlib import Path

import pytest

from rulesdsl.diagnostics import Report, RulesError
from rulesdsl.folders import bundled_games, user_data
from rulesdsl.reading import amended, catalogue, read_bundle
from tests.rulesdsl.reading.samples import GAME, HEAD, attempt, plain, with_house_rules, write

RULE = HEAD + "result: {score: 1}\n"


def folder(path):
    Path(path).mkdir(parents=True)
    return Path(path)


def test_a_house_rule_can_stand_for_its_game():
    write(folder("my games"), game=GAME, rule=RULE)
    document, _ = attempt(Path("my games/rule.yaml"))
    assert [(file.name, file.role) for file in document.files] == [("game", "game"), ("rule", "house_rule")]


def test_paths_are_from_the_file_that_has_them_and_a_part_applies_once():
    write(folder("parts"), bin="format: 1\nzones: {bin: {}}")
    write(folder("a"), game=GAME + "include: ../parts/bin.yaml")
    write(".", rule="format: 1\nextends: a/game.yaml\ninclude: [parts/bin]")
    document, problems = attempt("rule")
    assert not problems
    assert [file.name for file in document.files] == ["bin", "game", "rule"]


def test_a_house_rule_beside_the_game_comes_before_one_elsewhere():
    write(folder("a"), game=GAME, rule=RULE + "title: Beside")
    write(".", rule=RULE + "title: Here")
    write(folder(user_data() / "rules"), rule=RULE + "title: Kept", other=RULE + "title: Other")
    document, _ = attempt("a/game.yaml", ["rule", "other"])
    assert [file.title for file in document.house_rules] == ["Beside", "Other"]


@pytest.mark.parametrize("file", ["rule.yml", "rule.yaml.txt", "rule.YAML"])
@pytest.mark.parametrize("asked", ["rule", "rule.yaml"])
def test_other_endings(file, asked):
    write(".", game=GAME)
    Path(file).write_text(RULE)
    assert attempt("game", [asked])[0].house_rules[0].name == "rule"


def test_a_copy_of_a_bundled_game_takes_its_house_rules():
    shutil.copy(bundled_games() / "four-kingdoms/four-kingdoms.yaml", ".")
    document, problems = attempt("four-kingdoms.yaml", ["jester"])
    assert not problems
    assert document.game.path == Path("four-kingdoms.yaml").absolute()


def test_a_house_rule_for_another_game_is_refused():
    write(".", game=GAME)
    assert [problem.code for problem in attempt("game", ["jester"])[1]] == ["other-game"]


@pytest.mark.parametrize("key", ["extends", "include"])
@pytest.mark.parametrize(
    "secret", ["password: hunter2\n", "hunter2: [\n", "format: hunter2\n", "hunter2\xff\x00"]
)
def test_other_files_are_never_quoted(key, secret):
    Path("private.yaml").write_bytes(secret.encode("latin-1"))
    write(".", rule=f"format: 1\n{key}: private.yaml")
    _, problems = attempt("rule")
    assert [(problem.file, problem.code) for problem in problems] == [("rule.yaml", "not-rules")]
    assert "hunter2" not in repr(problems)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_opened():
    os.mkfifo("pipe.yaml")
    assert [problem.code for problem in with_house_rules("include: pipe.yaml")[1]] == ["no-file"]
    assert [problem.code for problem in attempt("pipe.yaml")[1]] == ["no-file"]
    assert "pipe" not in [game.name for game in catalogue()]


@pytest.mark.parametrize("name", ["", ".", "a\0b", "x" * 5000, "a/" * 3000, "\ud800"])
def test_impossible_names_are_only_missing(name):
    assert [problem.code for problem in attempt(name)[1]] == ["no-file"]


def test_a_bundle_loads_with_no_files_and_names_no_folder(tmp_path):
    write(folder(tmp_path / "a"), game=GAME + "include: playing-cards", rule=RULE)
    write(folder(tmp_path / "b"), rule="format: 1\nextends: ../a/rule.yaml\nresult: {score: base + 1}")
    document, _ = attempt(tmp_path / "b/rule.yaml")
    stored = json.dumps(document.bundle)
    shutil.rmtree(tmp_path / "a")
    again = read_bundle(json.loads(stored), Report())
    assert plain(again.root) == plain(document.root)
    assert again.bundle == document.bundle
    assert tmp_path.name not in stored
    assert str(bundled_games()) not in stored


@pytest.mark.parametrize(
    "change",
    [
        {"version": 2},
        {"version": True},
        {"files": []},
        {"files": [7]},
        {"files": [{"name": "\x1b[2J", "text": GAME, "links": {}}]},
        {"files": [{"name": "a", "text": RULE, "links": {}}], "house_rules": []},
        {"files": [{"name": "a", "text": RULE, "links": {"extends game": 0}}], "house_rules": []},
        {"game": -1},
        {"game": "0"},
        {"house_rules": [0]},
        {"house_rules": None},
    ],
)
def test_a_damaged_bundle_is_refused(change):
    bundle = with_house_rules("result: {score: 1}")[0].bundle
    with pytest.raises(RulesError):
        read_bundle(bundle | change, Report())


def test_the_catalogue_lists_own_files_and_ignores_the_rest():
    write(".", game=GAME, rule=RULE + "title: One", broken="format: 1\nflow: [", other="a: 1", empty="")
    write(
        ".",
        odd="format: 1\nflow: {}\nplayers: null\noptions: {a: null, b: 3}",
        loop="format: 1\nextends: loop",
    )
    write(
        folder(user_data() / "rules"),
        deeper="format: 1\nextends: rule",
        mine="format: 1\nextends: four-kingdoms",
    )
    games = {game.name: game for game in catalogue()}
    assert list(games)[-1] == "game"
    game = games["game"]
    assert (game.title, game.players) == ("High card", (2, 4, 3))
    assert [(option.name, option.default, option.min, option.max) for option in game.options] == [
        ("rounds", 1, 1, 9)
    ]
    assert [rule.title for rule in game.house_rules][:1] == ["One"]
    assert {"jester", "mine"} <= {rule.name for rule in games["four-kingdoms"].house_rules}


def test_a_listing_can_be_amended_by_house_rules():
    write(
        ".",
        game=GAME,
        more=HEAD + "players: {max: 6}\noptions: {fast: {default: yes}}",
        bad=HEAD + "flow: null",
    )
    game = catalogue()[-1]
    bad, more = game.house_rules
    assert amended(game, [more]).players == (2, 6, 3)
    assert [(each.name, each.default) for each in amended(game, [more]).options] == [
        ("rounds", 1),
        ("fast", True),
    ]
    assert amended(game, [bad]) == game


def test_the_catalogue_agrees_with_a_full_reading():
    games = catalogue()
    assert len(games) >= 2
    for game in games:
        root = attempt(game.name)[0].root
        assert game.players._asdict() == {
            key: int(value) for key, value in plain(root["players"].value).items()
        }
        assert [option.name for option in game.options] == list(root.section("options").entries)
        assert {rule.path for rule in game.house_rules} == set(game.path.parent.glob("*.yaml")) - {game.path}
