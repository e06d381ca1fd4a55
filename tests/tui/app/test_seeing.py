"""A player sees what happened."""

import pytest
from rich.color import Color, ColorSystem

from tests.tui.app.driving import LARGE, SMALL, in_a_loop, play_randomly, seated_at, start
from tests.tui.app.test_table import moves_made
from tui.app.drawing.scene import Glow
from tui.app.pointing import Target
from tui.app.screens.result import Result
from tui.app.screens.viewing import ViewingScreen


@pytest.fixture
def long_hold(monkeypatch):
    monkeypatch.setattr(ViewingScreen, "HOLD", 10**6)


def trick_of(person):
    return person.area.scene.places["trick"]["cards"]


def before_the_fourth_card():
    return play_randomly(start("hearts", ["you"] * 4, options={"passing": "never"}), 3)


@in_a_loop
async def test_a_whole_trick_is_held_for_whoever_ends_it_and_for_the_next_at_the_keyboard(long_hold):
    match = before_the_fourth_card()
    async with seated_at(match) as person:
        await person.press("space", "enter")
        assert len(trick_of(person)) == 4
        assert all(card["face"]["text"] in person.text for card in trick_of(person))
        mover = person.view["seat"]
        person.app.screen._next_still()
        await person.sees("Pass to")
        await person.press("space")
        assert person.view["seat"] != mover and len(trick_of(person)) == 4
        await person.press("enter")
        assert trick_of(person) == [] and len(moves_made(match)) == 4


@in_a_loop
async def test_a_trick_is_not_held_again_after_an_undo(long_hold):
    async with seated_at(play_randomly(before_the_fourth_card(), 2)) as person:
        await person.press("u", "space")
        assert trick_of(person) == [] and person.view["moves"]


@in_a_loop
async def test_a_player_sees_their_own_pending_choice():
    match = start("goofspiel", ["you", "guest"])
    async with seated_at(match) as person:
        await person.type("bid 7S")
        await person.sees("You chose: Bid 7♠. Waiting for Player 2")
        assert person.area.scene.marks.of(Target("card", "7S", "p1.hand")).glow is Glow.PICKED
    assert all("chosen" not in match.view(seat)["turn"] for seat in (1, None))


@pytest.mark.slow
@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize(("game", "players"), [("tic-tac-toe", 2), ("four-kingdoms", 8)])
@in_a_loop
async def test_the_result_does_not_cover_the_cards(game, players, size):
    async with seated_at(play_randomly(start(game, ["you"] * players), 500), size) as person:
        await person.until(lambda: isinstance(person.app.screen, Result))
        felt, frame = person.area.felt, person.app.screen.query_one("#frame")
        await person.until(lambda: felt.region.bottom <= frame.region.y and felt.room == felt.outer_size)
        assert "See the table" in person.text and felt.spots and not felt.max_scroll_y


@in_a_loop
async def test_a_board_keeps_its_chequer_in_256_colours():
    for game in ("breakthrough", "throne-room", "connect-four"):
        async with seated_at(start(game, ["guest", "guest"])) as person:
            felt = person.area.felt
            corners = (
                felt.region_of(Target("place", name)).offset + felt.region.offset for name in ("a3", "b3")
            )
            grounds = (person.app.screen.get_style_at(*corner).bgcolor.name for corner in corners)
            assert len({Color.parse(each).downgrade(ColorSystem.EIGHT_BIT).number for each in grounds}) == 2
