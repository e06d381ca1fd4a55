"""No move that the player did not mean. Input goes in as a terminal sends it."""

import pytest

from interpreter.contracts.table import Question
from interpreter.match.setup import NAME_CHARACTERS
from tests.tui.app.driving import BAZAAR, LARGE, SMALL, in_a_loop, seated_at, start, using
from tests.tui.app.test_table import Hosted, moves_made
from tui.app import LobbyApp
from tui.app.pointing import Target
from tui.app.screens.dialogs import Dialog

BACKSPACE, LEFT, DOWN, RIGHT = "\x7f", "\x1b[D", "\x1b[B", "\x1b[C"
TAKING = """\
format: 1
title: Taking
players: 1
cards:
  pack: {for: {value: "range(1, 6)"}, into: hand}
zones:
  hand: {look: row}
  taken: {look: count}
actions:
  take: {offered: turn, choose: {card: hand}, do: move card to taken}
  count_to: {offered: turn, choose: {number: 1..500}}
flow:
  main: [{while: hand, do: ask p1 for turn}]
result: {score: 0}
"""


def press(x, y, end="M"):
    return f"\x1b[<0;{x + 1};{y + 1}{end}"


def click(x, y):
    return press(x, y) + press(x, y, "m")


def where(person, words):
    lines = person.text.split("\n")
    return [(line.index(words), y) for y, line in enumerate(lines) if words in line][-1]


def middle_of(person, target):
    canvas = person.area.felt if person.area.felt.region_of(target) else person.area.buttons
    return tuple(map(int, canvas.region_of(target).translate(canvas.region.offset).center))


def taking(tmp_path):
    (tmp_path / "taking.yaml").write_text(TAKING)
    return start(tmp_path / "taking.yaml")


@pytest.mark.parametrize("slip", [(0, 0), (1, 1)], ids=["mouse", "finger"])
@in_a_loop
async def test_a_double_click_makes_one_move_and_a_later_click_another(tmp_path, slip):
    match = taking(tmp_path)
    async with seated_at(match) as person:
        x, y = middle_of(person, Target("card", "2", "hand"))
        await person.burst(click(x, y))
        person.now += 0.3
        await person.burst(click(x + slip[0], y + slip[1]))
        assert moves_made(match) == ["take 2"]
        person.now += 0.3
        await person.burst(click(x, y))
        assert moves_made(match) == ["take 2", "take 3"]


@in_a_loop
async def test_a_double_click_on_undo_takes_back_one_move(tmp_path):
    match = taking(tmp_path)
    async with seated_at(match) as person:
        await person.burst("/take 1\r/take 2\r")
        await person.burst(2 * click(*where(person, "Undo")))
        assert moves_made(match) == ["take 1"]


@in_a_loop
async def test_the_second_click_does_not_fall_through_a_dialog_or_a_curtain():
    match = start("goofspiel", ["you", "you"])
    async with seated_at(match) as person:
        await person.burst(2 * click(*where(person, "show my cards")))
        assert person.view["seat"] == 0 and not match.record.early
        await person.burst("m")
        person.now += 1
        await person.burst(2 * click(*middle_of(person, next(iter(person.area.pointer.options)))))
        assert not match.record.early


@in_a_loop
async def test_a_number_can_be_nudged_as_fast_as_one_likes(tmp_path):
    async with seated_at(taking(tmp_path)) as person:
        await person.burst(3 * click(*middle_of(person, Target("nudge", "10"))))
        assert [dial.value for dial in person.area.pointer.dials.values()] == [31]


@pytest.mark.slow
@pytest.mark.parametrize(
    "keys",
    [
        ["/", "b", "2", "\r"],
        [*"/b2\r/a1\r", "u", *"/c", "2", BACKSPACE, "3\r"],
        ["5", RIGHT, "\r", "l", "l", DOWN, "\r", "?", "?", "1"],
    ],
    ids=["typed", "mended", "through dialogs"],
)
@in_a_loop
async def test_keys_in_a_burst_mean_what_they_would_slowly(keys):
    made = []
    for bursts in (keys, ["".join(keys)]):
        match = start("tic-tac-toe", ["you", "you"])
        async with seated_at(match) as person:
            for burst in bursts:
                await person.burst(burst)
        made.append(moves_made(match))
    assert made[0] == made[1] and made[0][0] == "mark b2"


@pytest.mark.slow
@pytest.mark.parametrize("size", [SMALL, LARGE])
@in_a_loop
async def test_a_long_name_typed_fast_is_kept_and_stays_visible(size):
    name = "Bartholomew Featherstonehaugh"[:NAME_CHARACTERS]
    async with using(LobbyApp(), size) as person:
        await person.sees("Player 1")
        await person.burst(click(*where(person, "Player 1")) + f"{name[:4]}x{BACKSPACE}{name[4:]}")
        assert person.app.focused.value == name
        await person.sees(name[-6:])


@in_a_loop
async def test_only_an_answer_answers_a_question():
    table = Hosted(start(BAZAAR, ["you"] * 3))
    async with seated_at(table) as person:
        await person.press("escape")
        table.emit(Question(1, "May Bo undo?"))
        await person.sees("May Bo undo?")
        await person.burst(click(0, 0) + "\r")
        assert "May Bo undo?" in person.text and table.asked == []
        await person.burst(LEFT + "\r")
        assert table.asked == [(1, False)] and moves_made(table.match) == []


@in_a_loop
async def test_a_click_on_a_stock_draws():
    match = start("klondike", seed=3)
    async with seated_at(match) as person:
        assert {move["action"] for move in person.view["moves"]} == {"draw", "move"}
        await person.burst(click(*middle_of(person, Target("place", "stock"))))
        assert moves_made(match) == ["draw stock"]


@in_a_loop
async def test_control_c_copies_what_is_selected_and_otherwise_leaves():
    table = Hosted(start(BAZAAR, ["you"] * 3))
    async with seated_at(table) as person:
        await person.press("escape")
        table.emit(Question(1, "Copy these words"))
        await person.sees("Copy these words")
        x, y = where(person, "Copy these")
        await person.burst(press(x, y) + f"\x1b[<32;{x + 10};{y + 1}M" + press(x + 9, y, "m") + "\x03")
        assert person.app.clipboard.startswith("Copy thes")
        assert person.app.return_code is None and isinstance(person.app.screen, Dialog)
        person.app.screen.clear_selection()
        await person.press("ctrl+c")
    assert person.app.return_code == 0
