"""Every screen at a phone's size, where a finger needs five columns and two lines."""

import pytest
from textual.widgets import Button, Input, OptionList, Tab

from tests.support.bundled import game_names
from tests.support.wide import BETTING
from tests.tui.app.driving import BAZAAR, in_a_loop, in_mid_game, play_randomly, seated_at, start, using
from tui.app import LobbyApp
from tui.app.pointing import Target
from tui.app.widgets.key_bar import KeyBar
from tui.app.widgets.stepper import Stepper
from tui.app.widgets.tick import Tick
from tui.web import hosted

UPRIGHT, SIDEWAYS = (43, 42), (93, 19)
either_way = pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])


@pytest.fixture(autouse=True)
def touch_screen(monkeypatch):
    monkeypatch.setenv("RULESDSL_PAGE", '{"touch": true}')


def assert_fit_for_fingers(person):
    screen, sizes = person.app.screen, []
    for widget in screen.walk_children():
        if not (region := widget.region):
            continue
        if isinstance(widget, Button | Input | Tab | Stepper | Tick):
            assert region.right <= screen.size.width, (widget, person.text)
            if isinstance(widget, Button):
                assert screen.find_widget(widget).visible_region == region, (widget, person.text)
            # A tab's underline answers for it too.
            sizes.append((widget, region.width, region.height + isinstance(widget, Tab)))
        elif isinstance(widget, OptionList):
            sizes += [(widget, region.width, height) for height in widget._heights.values()]
        elif isinstance(widget, KeyBar):
            sizes += [(key, width, region.height) for key, width in widget._laid_out()]
    if hasattr(screen, "area") and (buttons := screen.area.buttons).region:
        assert not buttons.max_scroll_x, person.text
        sizes += [(each, *spot.size) for spot, each in buttons.spots if each.kind != "slide"]
    assert sizes
    assert [each for each in sizes if each[1] < 5 or each[2] < 2] == [], person.text


@pytest.mark.slow
@pytest.mark.parametrize("game", [*game_names(), pytest.param(BAZAAR, id="bazaar")])
@in_a_loop
async def test_a_table_fits_a_phone_and_follows_its_turning(game):
    async with seated_at(in_mid_game(game), UPRIGHT) as person:
        assert not person.area.felt.max_scroll_x, person.text
        assert_fit_for_fingers(person)
        await person.pilot.resize_terminal(*SIDEWAYS)
        await person.pilot.pause()
        assert_fit_for_fingers(person)


@either_way
@pytest.mark.slow
@in_a_loop
async def test_the_lobby_and_what_opens_from_it(size):
    play_randomly(start("pig"), 2).close()
    async with using(LobbyApp(), size) as person:
        assert_fit_for_fingers(person)
        await person.click_on("4 Kingdoms")
        await person.sees("Compare")
        assert_fit_for_fingers(person)
        for key, words in (
            ("?", "Controls"),
            ("h", "Who may connect"),
            ("j", "Paste"),
            ("m", "theme"),
            ("c", "Report now"),
        ):
            await person.press(key)
            await person.sees(words)
            assert_fit_for_fingers(person)
            await person.press("escape")
        await person.press("s")
        await person.click_on("Pig")
        await person.sees("Replay")
        assert_fit_for_fingers(person)
        await person.click_on("Replay")
        await person.sees("Move 0 of 2")
        assert_fit_for_fingers(person)


@either_way
@pytest.mark.slow
@in_a_loop
async def test_what_opens_from_a_table(size):
    host = await hosted(start("tic-tac-toe", ["you", "guest"]), port=0)
    async with seated_at(host, size) as person:
        for key, words in ("", "Invitations"), ("l", "Close"), ("m", "theme"):
            await person.press(*key)
            await person.sees(words)
            assert_fit_for_fingers(person)
            await person.press("escape")
    async with seated_at(play_randomly(start("tic-tac-toe", ["you", "you"]), 9), size) as person:
        await person.sees("See the table")
        assert_fit_for_fingers(person)
    async with seated_at(start("kuhn-poker", ["you", "you"]), size) as person:
        await person.sees("show my cards")
        assert_fit_for_fingers(person)


@either_way
@in_a_loop
async def test_a_slider_and_its_buttons(tmp_path, size):
    (path := tmp_path / "betting.yaml").write_text(BETTING)
    async with seated_at(start(path), size) as person:
        tracks = [spot.height for spot, each in person.area.buttons.spots if each.kind == "slide"]
        assert len(tracks) > 10 and set(tracks) == {2}
        assert_fit_for_fingers(person)


MARKING = """format: 1
title: Marking
players: 1
zones: {board: {grid: SIZE}}
actions:
  mark: {offered: turn, choose: {square: board}}
flow: {main: [ask p1 for turn, ask p1 for turn]}
result: {score: 0}
"""


async def tap_square(person, name, below, half):
    region = person.area.felt.region_of(Target("place", name))
    point = region.x + region.width // 2, region.bottom - 1 + below
    await person.pilot.click(person.area.felt, point, meta=half == "upper", control=half == "lower")
    await person.pilot.pause()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("side", "below", "half", "offered", "marked"),
    [
        (3, 0, "lower", "", "b2"),
        (8, 0, "lower", "", "b2"),
        (8, 1, "upper", "", "b2"),
        (8, 1, "lower", "", "b1"),
        (8, 1, "unknown", "b2 b1", "b1"),
        (12, 0, "upper", "a3 b3 c3 a2 ▶ b2 c2 a1 b1 c1", "b1"),
    ],
)
@in_a_loop
async def test_a_tap_that_could_mean_several_squares_asks_which(tmp_path, side, below, half, offered, marked):
    (path := tmp_path / "marking.yaml").write_text(MARKING.replace("SIZE", f"{side}x{side}"))
    match = start(path, ["you"])
    async with seated_at(match, UPRIGHT) as person:
        await tap_square(person, "b2", below, half)
        assert " ".join(str(button.label) for button in person.app.screen.query("#frame Button")) == offered
        if offered:
            assert not match.record.steps
            assert_fit_for_fingers(person)
            await person.click_on("b1")
        await person.until(lambda: match.record.steps)
        assert [step.move for step in match.record.steps] == [f"mark {marked}"]
