import asyncio
import json

import pytest

from interpreter.contracts.table import Hint, Invitation, Notice, Question, Refused, Seat, Withdrawn
from rulesdsl.folders import user_data
from tests.tui.app.driving import (
    BAZAAR,
    LARGE,
    SMALL,
    in_a_loop,
    in_mid_game,
    play_randomly,
    seated_at,
    start,
)
from tui.app.pointing import Target
from tui.app.screens.dialogs import Dialog
from tui.app.screens.reading import WholeLog


def moves_made(match):
    return [step.move for step in match.record.steps]


def a_take(view):
    return next(move for move in view["moves"] if move["action"] == "take")


class Hosted:
    """A table of the kind that a host has, which notes what is asked of it."""

    def __init__(self, match):
        self.match, self.asked, self.failure = match, [], asyncio.Future()
        self.invitations = [Invitation(1, "ws://127.0.0.1:1/abc", "http://127.0.0.1:1/abc")]
        self.seats = [Seat("Ann", "you"), Seat("Bo", "guest", away=True), Seat("Cy", "guest")]
        self.own_seats, self.seconds_left = [0], 11.5

    def __getattr__(self, name):
        return getattr(self.match, name)

    def subscribe(self, listener):
        self.emit = listener

    async def run(self):
        await self.failure

    async def hints(self, seat):
        return [Hint("rob p3", 0.62), Hint("offer 60", 0.3)]

    async def answer(self, question, yes):
        self.asked.append((question.number, yes))

    async def hand_to_bot(self, seat, bot="normal"):
        self.asked.append(("bot", seat))


@in_a_loop
async def test_picking_a_piece_lights_its_targets_and_escape_backs_out():
    async with seated_at(start("throne-room")) as person:
        origin, at_first = a_take(person.view)["args"][0]["name"], person.text
        await person.click(origin)
        reached = {
            move["args"][1]["name"]
            for move in person.view["moves"]
            if move["text"].startswith(f"take {origin}")
        }
        assert {target.name for target in person.area.scene.marks.lit if target.kind == "place"} == reached
        assert "choose the target" in person.text
        await person.press("escape")
        assert person.area.pointer.picked == []
        assert person.text == at_first


@in_a_loop
async def test_up_and_down_reach_the_buttons_and_come_back():
    async with seated_at(start(BAZAAR, ["you"] + ["random"] * 2)) as person:
        await person.press(*["down"] * 6)
        assert person.area.buttons.region_of(person.area.cursor)
        await person.press(*["up"] * 6)
        assert person.area.cursor.kind == "player"


@in_a_loop
async def test_pointing_at_a_forbidden_square_gives_the_rule():
    for seed in range(200):
        match = start("throne-room", ["you", "you"], seed)
        first = next((move for move in match.view(0)["moves"] if move["action"] == "take"), None)
        if first:
            await match.play(0, first["text"])
            _, origin, target = first["text"].split()
            origins = {move["args"][0]["name"] for move in match.view(1)["moves"] if move["args"]}
            if target in origins and origin not in origins:
                break
    async with seated_at(match) as person:
        await person.click(target)
        await person.click(origin)
        await person.sees("undo your opponent's")
    assert moves_made(match) == [first["text"]]


@in_a_loop
async def test_pointing_at_a_piece_that_cannot_move_gives_the_rule():
    async with seated_at(start("throne-room")) as person:
        origins = {move["args"][0]["name"] for move in person.view["moves"] if move["args"]}
        await person.click(min({"a1", "a2", "a3", "b1", "b2", "b3"} - origins))
        await person.sees("The dice do not show")


@in_a_loop
async def test_the_keyboard_can_ask_why_a_card_is_not_lit():
    match = in_mid_game("hearts", moves=20)
    before = moves_made(match)
    async with seated_at(match) as person:
        lit = person.area.scene.marks.lit
        await person.press("w", "enter")
        assert person.area.cursor not in lit
        await person.sees("follow suit")
        assert moves_made(match) == before
        await person.press("escape", "enter")
        await person.until(lambda: moves_made(match) != before)


@in_a_loop
async def test_a_move_can_be_typed_and_a_refusal_keeps_what_was_typed():
    match = start(BAZAAR, ["you"] + ["random"] * 2)
    async with seated_at(match) as person:
        await person.type("offer 13")
        await person.sees("[u]Nobody offers 13")
        assert moves_made(match) == []
        await person.press("backspace", "4", "enter")
        await person.until(lambda: moves_made(match))
        assert moves_made(match)[0] == "offer 14"
        assert person.area.has_focus


@in_a_loop
async def test_typing_a_squares_name_picks_it():
    async with seated_at(start("throne-room")) as person:
        origin = a_take(person.view)["args"][0]["name"]
        await person.type(origin.upper())
        assert person.area.pointer.picked == [Target("place", origin)]


@in_a_loop
async def test_what_is_not_on_the_table_is_reached_by_buttons():
    match = start(BAZAAR, ["you", "you", "you"])
    buried = next(move["text"] for move in match.view(0)["moves"] if move["action"] == "buy")
    for move in (buried, "hide_away cellar2"):
        match = start(BAZAAR, ["you", "random", "random"])
        async with seated_at(match) as person:
            for target in person.way_to(move):
                await person.click(target)
            await person.until(lambda match=match: moves_made(match))
        assert moves_made(match)[0] == move


@in_a_loop
async def test_undo_and_redo():
    match = start("throne-room")
    async with seated_at(match) as person:
        before = person.view["places"]
        await person.type("pass")
        await person.until(lambda: person.view["places"] != before)
        after = person.view["places"]
        await person.press("u")
        await person.sees("something that was seen")
        assert person.view["places"] == before
        await person.press("r")
        await person.until(lambda: person.view["places"] == after)
        await person.press("r")
        await person.sees("✕")


@in_a_loop
async def test_a_hint_shows_chances_and_can_be_played():
    table = Hosted(start(BAZAAR, ["you"] * 3))
    async with seated_at(table) as person:
        await person.press("escape", "h")
        await person.sees("Rob Cy · about 60%")
        await person.press("enter")
        await person.until(lambda: moves_made(table.match) == ["rob p3"])


@pytest.mark.slow
@in_a_loop
async def test_a_real_bot_gives_hints():
    async with seated_at(start("throne-room")) as person:
        await person.press("h")
        await person.sees("%")
        hinted = {target.name for target in person.area.pointer.options if target.kind == "move"}
        assert hinted and hinted <= {move["text"] for move in person.view["moves"]}


@in_a_loop
async def test_help_has_the_reference_card_with_house_rules_in_force():
    async with seated_at(start("four-kingdoms", house_rules=["jester"]), LARGE) as person:
        await person.press("question_mark")
        await person.sees("← → other pages")
        assert all(kingdom in person.text for kingdom in ("♠ Sword", "♥ Heart", "★ Jester"))
        await person.press("right")
        await person.sees("HOUSE RULES")
        await person.press("right")
        await person.sees("Go back a step")
        await person.press("escape")
        assert person.area.has_focus
        await person.press("question_mark", "ctrl+c")
    assert person.app.return_code == 0


@in_a_loop
async def test_text_stays_text_everywhere():
    match = start(BAZAAR, ["you", "random"], names=["[red]Ann\x1b[2J", "[/]"])
    async with seated_at(match, LARGE) as person:
        for words in (
            "[bold]Bazaar[/x] :star:",
            "[i]Hand",
            "[b]Coins",
            "[link=x]now",
            "[red]Ann\ufffd[2J",
            "市場",
        ):
            assert words in person.text
        await person.type("rob p2")
        await person.sees("robs [/] [/oops]")
        await person.press("l")
        await person.sees("robs [/] [/oops]")
        await person.press("escape", "question_mark")
        await person.sees("other pages")
        await person.press(*["right"] * bool(match.rulebook["reference"]))
        await person.sees("[@click=app.quit]Trade[/]")
        await person.press("escape")
        await person.until(lambda: person.view["moves"])
        await person.type("rob p2")
        await person.sees("holds [/]")
        assert "\x1b" not in person.text


@in_a_loop
async def test_resizing_keeps_a_half_made_move():
    async with seated_at(start("throne-room")) as person:
        origin = a_take(person.view)["args"][0]["name"]
        await person.click(origin)
        small = person.text
        for size in (LARGE, (30, 8), SMALL):
            await person.pilot.resize_terminal(*size)
            await person.pilot.pause()
            assert person.area.pointer.picked == [Target("place", origin)]
        await person.until(lambda: person.text == small)


@in_a_loop
async def test_letters_and_theme_are_chosen_from_the_menu_and_kept():
    async with seated_at(start("throne-room")) as person:
        assert "♚" in person.text
        for item in ("light theme", "Draw letters"):
            await person.click_on("More")
            await person.sees(item)
            await person.click_on(item)
        await person.until(lambda: not set("♚♛♜♝♞♟▶✓⏎") & set(person.text))
    assert json.loads((user_data() / "settings.json").read_text()) == {
        "format": 1,
        "theme": "light",
        "letters": True,
    }
    async with seated_at(start("four-kingdoms")) as person:
        assert person.app.theme == "light"
        assert not set("♠♣♥♦") & set(person.text)


@in_a_loop
async def test_no_color_sends_no_colour_and_still_shows_the_cursor(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with seated_at(start("four-kingdoms")) as person:
        styles = [
            segment.style for strip in person.app.screen._compositor.render_strips() for segment in strip
        ]
        colors = {color for style in styles if style for color in (style.color, style.bgcolor) if color}
        assert all(color.is_default for color in colors)
        assert "Choose your pledge" in person.text
        before = person.text
        await person.press("right")
        assert person.text.index("╔") > before.index("╔")


@in_a_loop
async def test_the_result_says_why_and_offers_another_game():
    match = play_randomly(start("four-kingdoms", ["you", "random", "random"]), 500)
    async with seated_at(match, again=lambda: start("four-kingdoms", seed=9)) as person:
        await person.sees("goal is")
        await person.click_on("Play again")
        await person.until(lambda: person.view["moves"])
        assert person.view["log"] == start("four-kingdoms", seed=9).view(0)["log"]


@in_a_loop
async def test_the_host_sees_invitations_absences_and_the_clock():
    table = Hosted(start(BAZAAR, ["you"] * 3))
    async with seated_at(table) as person:
        await person.sees("ws://127.0.0.1:1/abc")
        await person.press("enter")
        assert person.app.clipboard == "http://127.0.0.1:1/abc"
        await person.press("escape")
        assert "away" in person.text and "12 s left" in person.text
        await person.press("m")
        await person.click_on("Let a bot play for Bo")
        await person.until(lambda: table.asked == [("bot", 1)])


@in_a_loop
async def test_questions_are_answered_or_withdrawn_and_a_failure_ends_the_app():
    table = Hosted(start(BAZAAR, ["you"] * 3))
    async with seated_at(table) as person:
        await person.press("escape")
        table.emit(Question(1, "May [Bo] undo?"))
        await person.sees("May [Bo] undo?")
        await person.press("right", "enter")
        table.emit(Question(2, "May Cy undo?"))
        await person.sees("May Cy undo?")
        table.emit(Withdrawn(2))
        await person.until(lambda: not isinstance(person.app.screen, Dialog))
        table.emit(Notice("game.yaml:3:1: error: [oops]\n  3 | x\n    | ^", "rules"))
        await person.sees("error: [oops]")
        assert table.asked == [(1, True)]
        table.failure.set_exception(Refused("The host has gone."))
        await person.until(lambda: person.app.return_code == 1)


@in_a_loop
async def test_a_bot_that_cannot_save_leaves_the_reason_on_the_table():
    match = start("tic-tac-toe", ["random", "you"])
    match.path.parent.parent.mkdir(parents=True, exist_ok=True)
    match.path.parent.touch()
    async with seated_at(match) as person:
        await person.sees("Cannot save")
        person.app.clear_notifications()
        await person.until(lambda: not person.app.screen.query("Toast"))
        assert "Cannot save" in person.words
        match.path.parent.unlink()
        await person.sees("Player 2: ")


@in_a_loop
async def test_a_dialog_follows_a_resize():
    async with seated_at(start("tic-tac-toe"), LARGE) as person:
        await person.press("question_mark")
        await person.pilot.resize_terminal(*SMALL)
        await person.until(lambda: person.app.screen.query_one("#frame").outer_size == SMALL)
        assert "Close" in person.words


@in_a_loop
async def test_a_long_log_opens_at_its_end_and_scrolls_back_to_its_start():
    entries = [{"text": [{"text": f"Entry {number}."}], "seat": None, "places": []} for number in range(450)]
    async with seated_at(start("tic-tac-toe", ["you", "you"])) as person:
        await person.app.push_screen(WholeLog(entries, person.area.scene.wording))
        await person.sees("Entry 449.")
        for top in (250, 50, 0):
            await person.press("home")
            await person.until(lambda top=top: person.app.screen._first_shown == max(top - 200, 0))
            await person.sees(f"Entry {top}.")
