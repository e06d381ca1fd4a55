"""The lobby while rule files are written, broken and mended in another window."""

import pytest

from interpreter.match.keeping import keep_as_example
from tests.tui.app.driving import in_a_loop, play_randomly, start, using
from tests.tui.app.test_lobby import match_at, write_game
from tui.app import LobbyApp

LONG = "format: 1\nextends: throne-room\ntitle: Long game\noptions: {throws: {default: 5}}\n"


@pytest.fixture(autouse=True)
def quick_looks(monkeypatch):
    monkeypatch.setattr("tui.app.screens.lobby._SECONDS_BETWEEN_LOOKS", 0.05)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("format: 1\nextends: pig\ntitle: [oops\n", "mine.yaml:"),
        ("format: 1\nextends: pgi\n", "did you mean `pig`?"),
        ("format: 1\nplayers: 2\nflwo: {main: []}\n", "no section `flwo`"),
        ("format: 1\nextends: pig\ndefine: {x: nowhere}\n", "mine.yaml:3:13: error"),
        ("format: 1\nplayers: 2\nflow: {main: [nowhere]}\n", "`nowhere`"),
    ],
)
@in_a_loop
async def test_a_broken_file_is_listed_with_its_error(tmp_path, text, error):
    (tmp_path / "mine.yaml").write_text(text)
    (tmp_path / "part.yaml").write_text("format: 1\nvars: {x: 1}\n")
    (tmp_path / "compose.yaml").write_text("services: [")
    async with using(LobbyApp(), (140, 40)) as person:
        await person.sees("✕ error")
        await person.press("up")
        await person.sees(error)
        assert person.text.count("✕ error") == 1
        (tmp_path / "mine.yaml").write_text("format: 1\nextends: pig\n")
        await person.until(lambda: "error" not in person.text)


@pytest.mark.slow
@in_a_loop
async def test_names_and_ticks_outlast_changes_and_a_ticked_rule_is_never_dropped_unawares(tmp_path):
    (path := tmp_path / "long.yaml").write_text(LONG)
    async with using(LobbyApp(), (140, 40)) as person:
        await person.sees("[ ] Long game")
        await person.click_on("Long game")
        await person.click_on("Player 1")
        await person.press(*"An")
        path.write_text(LONG.replace("Long", "Longer"))
        await person.sees("[x] Longer game")
        await person.press("n")
        path.write_text(LONG + "define: [oops\n")
        await person.sees("long.yaml:")
        await person.press("enter")
        await person.sees("That could not be done")
        await person.press("escape")
        path.write_text(LONG)
        write_game(tmp_path, "Another", "players: 1")
        await person.sees("[x] Long game")
        await person.sees("Another")
        await person.press("enter")
        match = await match_at(person)
        assert (match.seats[0].name, match.record.house_rules) == ("Ann", ("Long game",))


@in_a_loop
async def test_a_game_that_breaks_and_is_mended_keeps_its_names(tmp_path):
    write_game(tmp_path, "Own", "players: 1")
    async with using(LobbyApp()) as person:
        await person.press("up")
        await person.sees("─ Own ─")
        await person.press("right", *"Ann", "escape")
        write_game(tmp_path, "[Own", "players: 1")
        await person.sees("own.yaml:")
        write_game(tmp_path, "Mended", "players: 1")
        await person.sees("─ Mended ─")
        assert "Ann" in person.text


@pytest.mark.slow
@in_a_loop
async def test_a_saved_position_is_started_with_its_players_rules_and_options(tmp_path):
    rules = {"house_rules": ["jester", "shields-block"], "options": {"rounds": 2}}
    match = play_randomly(start("four-kingdoms", ["you"] * 3, **rules), 9)
    keep_as_example(match.game, match.record, "Tight spot", tmp_path)
    async with using(LobbyApp(), (140, 40)) as person:
        await person.press("down")
        await person.sees("Start from a saved position")
        assert person.text.count("Tight spot") == 1
        await person.click_on("Tight spot")
        await person.until(lambda: "Player 4" not in person.text)
        await person.press("enter")
        again = await match_at(person)
    assert again.record.options == match.record.options
    fresh = start(
        "four-kingdoms", seed=None, house_rules=again.record.origin.house_rules, example="Tight spot"
    )
    assert again.record.opening_digest == fresh.record.opening_digest
    assert [fresh.view(seat)["places"] for seat in range(3)] == [
        match.view(seat)["places"] for seat in range(3)
    ]


@pytest.mark.slow
@in_a_loop
async def test_a_game_is_found_by_typing():
    async with using(LobbyApp()) as person:
        await person.press("slash", *"nothing like it")
        await person.sees("No game has those words")
        await person.press("enter", "escape")
        await person.sees("4 Kingdoms")
        await person.press("slash", *"poker", "down")
        assert "4 Kingdoms" not in person.text
        await person.press("enter")
        assert (await match_at(person)).record.title == "Leduc poker"


@in_a_loop
async def test_a_warning_names_a_file_from_the_current_folder(tmp_path):
    write_game(tmp_path, "Mine", "define: {spare: 1}\nplayers: 1\n")
    async with using(LobbyApp(), (140, 40)) as person:
        await person.sees("Mine")
        await person.press("home", "enter")
        await person.sees("own.yaml:5:10: warning")
        assert "/own.yaml" not in person.words
        write_game(tmp_path, "Mine", "define: {other: 1}\nplayers: 1\n")
        await person.sees("`other` is never used")
        assert "/own.yaml" not in person.words
