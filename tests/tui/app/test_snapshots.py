"""How the screens look. After changing that on purpose, run this with `--snapshot-update`."""

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from tests.support.bundled import game_names
from tests.tui.app.driving import LARGE, SMALL, in_a_loop, in_mid_game, seated_at, using
from tui.app import LobbyApp


class Layout(SingleFileSnapshotExtension):
    _write_mode, file_extension = WriteMode.TEXT, "txt"


class Colours(Layout):
    file_extension = "svg"


def lines_of(person):
    return "".join(f"{line.rstrip()}\n" for line in person.text.split("\n"))


@pytest.mark.parametrize("name", game_names())
@in_a_loop
async def test_game(name, snapshot):
    async with seated_at(in_mid_game(name)) as person:
        assert lines_of(person) == snapshot(extension_class=Layout)


@pytest.mark.parametrize(
    ("name", "players", "size", "letters"),
    [
        ("four-kingdoms", 10, SMALL, False),
        ("four-kingdoms", 4, LARGE, False),
        ("throne-room", 2, SMALL, True),
    ],
    ids=["ten-players", "large", "letters"],
)
@in_a_loop
async def test_without_colour(name, players, size, letters, snapshot, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with seated_at(in_mid_game(name, players), size, letters=letters) as person:
        assert lines_of(person) == snapshot(extension_class=Layout)


@pytest.mark.parametrize(("name", "theme"), [("throne-room", "dark"), ("four-kingdoms", "light")])
@in_a_loop
async def test_theme(name, theme, snapshot):
    async with seated_at(in_mid_game(name)) as person:
        if theme != person.app.theme:
            person.app.action_switch_theme()
        await person.press("enter")
        assert person.picture == snapshot(extension_class=Colours)


@in_a_loop
async def test_lobby(snapshot):
    async with using(LobbyApp()) as person:
        await person.sees("Options")
        assert lines_of(person) == snapshot(extension_class=Layout)
