import os
import sys

import pytest

from interpreter.contracts.table import Withdrawn
from interpreter.match import Match, Setup
from interpreter.records import list_saves, read
from tests.interpreter.match.support import DRAWING, in_loop, moves, running, start, until

GENEROUS = DRAWING.replace("me.points += 1", "me.points += 5")
NO_REST = DRAWING.replace("  rest:", "  nap:")


def points(match):
    return [var["value"] for var in match.view(0)["vars"]]


def hand(match):
    place = next(place for place in match.view(0)["places"] if place["name"] == "p1.hand")
    return [card["face"]["name"] for card in place["cards"]]


@in_loop
async def test_an_edit_replays_the_moves_with_the_same_cards(tmp_path):
    match = start(tmp_path)
    async with running(match) as heard:
        await match.play(0, "draw")
        await match.play(1, "rest")
        drawn = hand(match)
        (tmp_path / "game.yaml").write_text(GENEROUS.replace("1, 31", "1, 41").replace("Drawing", "Bigger"))
        await until(lambda: heard.notices("reloaded"))
    assert (points(match), hand(match), match.rulebook["title"]) == ([0, 5], drawn, "Bigger")
    assert points(Match.resume(match.path)) == [0, 5]


@in_loop
async def test_an_edit_that_removes_cards_and_rolls_still_replays(tmp_path):
    match = start(tmp_path)
    async with running(match) as heard:
        await match.play(0, "throw")
        edited = DRAWING.replace("1, 31", "1, 11").replace("roll cup", "me.points += 2")
        (tmp_path / "game.yaml").write_text(edited)
        await until(lambda: heard.notices("reloaded"))
    assert points(Match.resume(match.path)) == [2, 0]


@in_loop
async def test_a_broken_edit_shows_its_error_and_keeps_the_game(tmp_path):
    match = start(tmp_path)
    async with running(match) as heard:
        (tmp_path / "game.yaml").write_text(DRAWING.replace("roll cup", "roll cupp"))
        [notice] = await until(lambda: heard.notices("cupp"))
        assert notice.severity == "rules"
        await match.play(0, "rest")
        (tmp_path / "new").write_text(GENEROUS)
        (tmp_path / "new").replace(tmp_path / "game.yaml")
        await until(lambda: points(match) == [5, 0])


@in_loop
async def test_an_edit_that_forbids_a_move_offers_a_new_game(tmp_path):
    match = start(tmp_path)
    old_path = match.path
    async with running(match) as heard:
        await match.play(0, "rest")
        for edit in range(1, 4):
            (tmp_path / "game.yaml").write_text(NO_REST + "#" * edit)
            await until(lambda: len(heard.questions()) == edit)  # noqa: B023
            if edit == 1:
                await match.answer(heard.questions()[0], False)
                await match.play(1, "rest")
        assert Withdrawn(heard.questions()[1].number) in heard
        assert "move 1 is no longer legal" in heard.questions()[2].text
        await match.answer(heard.questions()[2], True)
        await match.play(0, "nap")
    assert moves(match) == ["nap"]
    assert len(read(old_path).steps) == len(list_saves()) == 2


@in_loop
async def test_a_house_rule_is_followed_after_resuming_in_another_folder(tmp_path, monkeypatch):
    (tmp_path / "game.yaml").write_text(DRAWING)
    rule = "format: 1\nextends: game.yaml\nactions:\n  rest:\n    do: me.points += {}\n"
    (tmp_path / "lazy.yaml").write_text(rule.format(2))
    monkeypatch.chdir(tmp_path)
    match = Match.start(Setup("game.yaml", ["lazy"], seats=["you", "you"]))
    await match.play(0, "rest")
    match.close()
    monkeypatch.chdir(tmp_path.parent)
    match = Match.resume(match.path)
    async with running(match):
        (tmp_path / "lazy.yaml").write_text(rule.format(30))
        await until(lambda: points(match) == [30, 0])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a name")
@in_loop
async def test_an_edit_is_found_in_a_folder_whose_name_is_not_utf8(tmp_path):
    (folder := tmp_path / os.fsdecode(b"caf\xe9")).mkdir()
    match = start(folder)
    async with running(match) as heard:
        await match.play(0, "rest")
        (folder / "game.yaml").write_text(GENEROUS)
        await until(lambda: heard.notices("reloaded"))
    assert points(match) == [5, 0]
