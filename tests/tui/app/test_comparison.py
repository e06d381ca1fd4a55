import multiprocessing

import pytest

from interpreter.match import Setup
from tests.interpreter.playtest.support import RACE, until
from tests.tui.app.driving import in_a_loop, using
from tui.app import LobbyApp
from tui.app.screens.comparison import Comparison


@pytest.fixture
def endless(monkeypatch):
    monkeypatch.setattr(Comparison, "GAMES", 10**8)


async def playing(person, setup):
    await person.app.push_screen(screen := Comparison(setup))
    await person.until(lambda: screen.query_one("ProgressBar").progress)


@pytest.mark.slow
@in_a_loop
async def test_it_says_what_the_chosen_house_rule_does(monkeypatch):
    monkeypatch.setattr(Comparison, "GAMES", 500)
    monkeypatch.setattr(Comparison, "EFFORT", 0.01)
    async with using(LobbyApp()) as person:
        await person.app.push_screen(Comparison(Setup("tic-tac-toe", ["misere"], seats=["you", "easy"])))
        await person.sees("Who played?")
        assert "before and after Misère" in person.words
        page = person.app.screen.query_one("VerticalScroll")
        while "Seat 1 wins less" not in person.words:
            assert page.scroll_y < page.max_scroll_y
            page.scroll_page_down(animate=False)
            await person.pilot.pause()
        await person.press("enter")
        assert not isinstance(person.app.screen, Comparison)


@in_a_loop
async def test_it_reports_early_on_request(endless):
    async with using(LobbyApp()) as person:
        await playing(person, Setup(str(RACE), options={"head_start": 2}, seats=["you"] * 3))
        await person.click_on("Report now")
        await person.sees("before and after head_start=2")
        assert "3 players" in person.words


@pytest.mark.slow
@pytest.mark.parametrize("key", ["escape", "ctrl+q"])
@in_a_loop
async def test_closing_it_or_the_app_ends_its_workers(endless, key):
    others = set(multiprocessing.active_children())
    async with using(LobbyApp()) as person:
        await playing(person, Setup(str(RACE), options={"head_start": 2}))
        assert set(multiprocessing.active_children()) - others
        await person.pilot.press(key)
        if key == "escape":
            await person.until(lambda: set(multiprocessing.active_children()) <= others)
    until(lambda: set(multiprocessing.active_children()) <= others)


@in_a_loop
async def test_rules_that_cannot_be_played_are_explained():
    async with using(LobbyApp()) as person:
        await person.app.push_screen(Comparison(Setup("tic-tac-toe", ["misere"], seats=["you"] * 5)))
        await person.sees("is for 2 players, not 5")
