"""Picking among thousands of moves at the table."""

import asyncio

import pytest

from interpreter.contracts.table import Hint, Refused
from tests.interpreter.match.support import FAULTY, moves, start
from tests.support.wide import ANY_CARDS, BETTING
from tests.tui.app.driving import LARGE, in_a_loop, seated_at
from tui.app.dial import Dial
from tui.app.pointing import Target

MARKET = """\
format: 1
title: Market
players: 1
cards:
  pack: {for: {n: 1..12}, into: p1.hand}
zones:
  hand: {per: player, look: row}
  board: {grid: 3x2}
actions:
  sell:
    offered: turn
    choose: {sold: {from: me.hand, min: 2, max: 3}, price: 10..50}
  build:
    offered: turn
    choose: {paid: {from: me.hand, count: 3}, site: board}
    unless: {That site is flooded: site == c2}
  drop: {offered: turn, choose: {card: me.hand}}
flow: {main: [ask p1 for turn, ask p1 for turn]}
result: {score: 0}
"""


def card(number):
    return Target("card", str(number), "p1.hand")


def hand(match):
    return [option["name"] for option in match.view(0)["wide"][0]["options"]]


async def made(person, match):
    await person.until(lambda: match.record.steps)
    return moves(match)[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "move"),
    [
        ("2 5 0 0 enter", "bet 2500"),
        ("2 5 9 backspace up up down enter", "bet 26"),
        ("right pageup pageup pagedown up enter", "bet 1001"),
        ("1 2 up enter", "bet 14"),
        ("right end down enter", "bet 9999"),
        ("slash 7 7 enter", "bet 77"),
        ("slash b tab 4 2 enter", "bet 42"),
        ("5 left enter", "check"),
    ],
)
@in_a_loop
async def test_a_number_is_typed_or_nudged(tmp_path, keys, move):
    match = start(tmp_path, "you,you", BETTING)
    async with seated_at(match) as person:
        await person.press(*keys.split())
        assert await made(person, match) == move


@in_a_loop
async def test_a_number_is_set_with_the_mouse(tmp_path):
    match = start(tmp_path, "you,you", BETTING)
    async with seated_at(match, LARGE) as person:
        for target in [Target("slide", "5000"), Target("nudge", "100"), Target("nudge", "-1")]:
            await person.click(target)
        await person.click_on("Bet 5099")
        assert await made(person, match) == "bet 5099"


@in_a_loop
async def test_a_number_that_is_not_allowed_gets_its_reason(tmp_path):
    match = start(tmp_path, "you,you", BETTING)
    async with seated_at(match) as person:
        await person.press("1", "3", "enter")
        await person.sees("Thirteen is unlucky")
        await person.press(*"20000", "enter")
        await person.sees("Choose from 1 to 12, 14 to 10000")
        await person.press("enter")
        assert await made(person, match) == "bet 10000"


@in_a_loop
async def test_any_cards_are_clicked_put_down_and_confirmed(tmp_path):
    match = start(tmp_path, "you,random", ANY_CARDS)
    names = hand(match)
    async with seated_at(match) as person:
        for at in (9, 2, 5, 2):
            await person.click(card(names[at]))
            await person.until(lambda: person.area.held_back is None)
        await person.click_on(f"Show {names[5]} and {names[9]}")
        assert await made(person, match) == f"show {names[5]} {names[9]}"


@in_a_loop
async def test_keys_that_come_before_the_table_answers_are_kept_in_order(tmp_path):
    match = start(tmp_path, "you,random", ANY_CARDS)
    names, step, may_answer = hand(match), match.step, asyncio.Event()

    async def slowly(seat, words):
        await may_answer.wait()
        return await step(seat, words)

    match.step = slowly
    async with seated_at(match) as person:
        await person.press("enter", "enter", "right", "enter", "end", "enter")
        may_answer.set()
        assert await made(person, match) == f"show {names[0]} {names[1]} {names[3]}"


@in_a_loop
async def test_a_pick_that_the_table_cannot_answer_is_put_down_and_can_be_tried_again(tmp_path):
    match = start(tmp_path, "you,random", ANY_CARDS)
    names, step = hand(match), match.step

    async def lost(seat, words):
        raise Refused("The host is out of reach.")

    async with seated_at(match) as person:
        match.step = lost
        await person.press("enter")
        await person.sees("out of reach")
        match.step = step
        await person.press("enter", "1")
        assert await made(person, match) == f"show {names[0]}"


@pytest.mark.parametrize(
    ("picks", "keys", "move"),
    [
        ([card(3)], ["1"], "drop 3"),
        ([card(7), card(3)], ["2", "0", "enter", "enter"], "sell 3 7 20"),
        ([card(7), card(3), card(9), "b1"], ["enter"], "build 3 7 9 b1"),
    ],
)
@in_a_loop
async def test_one_first_pick_leads_to_listed_and_wide_actions_alike(tmp_path, picks, keys, move):
    match = start(tmp_path, "you", MARKET)
    async with seated_at(match, LARGE) as person:
        for target in picks:
            await person.click(target)
            await person.until(lambda: person.area.held_back is None)
        await person.press(*keys)
        assert await made(person, match) == move


@in_a_loop
async def test_pointing_at_what_a_wide_action_forbids_gets_its_reason(tmp_path):
    async with seated_at(start(tmp_path, "you", MARKET), LARGE) as person:
        await person.click(Target("action", "build"))
        await person.sees("choose the paid (3 more)")
        for target in (card(1), card(2), card(3), "c2"):
            await person.click(target)
            await person.until(lambda: person.area.held_back is None)
        await person.sees("That site is flooded")


@in_a_loop
async def test_a_hint_for_a_wide_action_is_a_button(tmp_path):
    match = start(tmp_path, "you,you", BETTING)

    async def hints(seat):
        return [Hint("bet 321", 0.75), Hint("check", 0.25)]

    match.hints = hints
    async with seated_at(match) as person:
        await person.press("h")
        await person.sees("Bet 321 · about 75%")
        await person.press("1")
        assert await made(person, match) == "bet 321"


@in_a_loop
async def test_why_a_rule_failed_is_shown_only_on_request(tmp_path):
    async with seated_at(start(tmp_path, "you", FAULTY, seed=987654)) as person:
        await person.type("rest")
        await person.sees("this rule failed")
        assert "987654" not in person.words
        await person.click_on("Show why")
        await person.sees("divides by zero")


def test_a_dial_stops_only_at_its_numbers():
    dial, seen = Dial([(-10, -10, 1), (0, 100, 50), (1000, 1001, 1)]), []
    for _ in range(7):
        seen.append(dial.value)
        dial.nudge(1)
    assert seen == [-10, 0, 50, 100, 1000, 1001, 1001]
    for character in "-12":
        dial.type(character)
    assert (dial.text, dial.value) == ("-12", -10)
