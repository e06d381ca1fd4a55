"""A designer's loop at the table: edit the rules, keep a position, and come back to it."""

import shlex
from pathlib import Path

from interpreter.match import Match
from interpreter.records import read
from tests.interpreter.match.support import DRAWING
from tests.tui.app.driving import in_a_loop, play_randomly, seated_at, start


@in_a_loop
async def test_an_edit_shows_at_once_and_a_broken_one_keeps_the_game(tmp_path):
    path = tmp_path / "drawing.yaml"
    path.write_text(DRAWING)
    match = start(path, ["you"])
    async with seated_at(match) as person:
        await person.type("rest")
        await person.sees("Points 1")
        path.write_text(DRAWING.replace("me.points += 1", "me.pionts += 1"))
        await person.sees("did you mean `points`")
        path.write_text(DRAWING.replace("me.points += 1", "me.points += 7"))
        await person.sees("Points 7")
        assert "did you mean" not in person.text
        path.write_text(DRAWING.replace("  rest:", "  sleep:"))
        await person.sees("Start a new game")
        old = match.path
        await person.click_on("Yes")
        await person.sees("Sleep")
    assert (len(read(old).steps), len(match.record.steps)) == (1, 0)


@in_a_loop
async def test_a_game_is_saved_as_an_example_and_played_on_from_there(tmp_path):
    match = play_randomly(start("four-kingdoms", ["you"] * 3, house_rules=["jester", "shields-block"]), 9)
    async with seated_at(match) as person:
        await person.press("space")
        for answer in ("rulesdsl play", "already a file named tight-spot.yaml"):
            await person.press("m")
            await person.click_on("as an example")
            await person.sees("its title?")
            await person.press(*"Tight spot", "enter")
            await person.sees(answer)
            if answer == "rulesdsl play":
                command = shlex.split(person.app.screen.body.plain.splitlines()[-1])
            await person.press("escape")
    assert command == ["rulesdsl", "play", "tight-spot.yaml", "--with", "jester", "--from", "Tight spot"]
    again = start(command[2], seed=None, house_rules=["jester"], example=command[-1])
    assert [again.view(seat)["places"] for seat in range(3)] == [
        match.view(seat)["places"] for seat in range(3)
    ]
    assert again.view(None)["turn"] == match.view(None)["turn"]


TOUGH = """format: 1
extends: four-kingdoms
title: Tough pledges
define:
  alive(place): place and count(place.swords) <= count(place.shields) + 1
"""


@in_a_loop
async def test_a_warning_is_shown_on_a_reload_and_at_the_start(tmp_path):
    path = tmp_path / "tough.yaml"
    path.write_text(TOUGH)
    async with seated_at(start("four-kingdoms", ["you"] * 3, house_rules=["tough"])) as person:
        await person.sees("Pass to")
        path.write_text(TOUGH.replace("alive", "alvie"))
        await person.sees("did you mean to replace `alive`?")
        path.write_text(TOUGH)
        await person.until(lambda: "alvie" not in person.text)
    path.write_text(TOUGH.replace("alive", "alvie"))
    async with seated_at(start("four-kingdoms", ["you"] * 3, house_rules=["tough"])) as person:
        await person.sees("tough.yaml:5:3: warning")


def saved_after_a_rest(path):
    path.parent.mkdir(exist_ok=True)
    path.write_text(DRAWING)
    match = start(path.relative_to(Path.cwd()), ["you"])
    match.saved.move(0, "rest", person=True)
    match.close()
    return match.path


@in_a_loop
async def test_resuming_names_a_changed_file_and_offers_its_rules(tmp_path):
    save = saved_after_a_rest(path := tmp_path / "drawing.yaml")
    path.write_text(DRAWING.replace("me.points += 1", "me.points += 7"))
    for answer, points in (("No", 1), ("Yes", 7)):
        async with seated_at(Match.resume(save)) as person:
            await person.sees("drawing.yaml has changed since this game was saved. Play on under the new")
            await person.click_on(answer)
            await person.sees(f"Points {points}")
    for old, new, words in (
        ("  rest:", "  sleep:", "move 1 is no longer legal. Start a new game"),
        ("me.points += 1", "me.pionts += 1", "did you mean `points`"),
    ):
        path.write_text(DRAWING.replace(old, new))
        async with seated_at(Match.resume(save)) as person:
            await person.sees(words)
    assert len(read(save).steps) == 1


@in_a_loop
async def test_resuming_is_silent_if_the_files_are_the_same_or_gone(tmp_path):
    save = saved_after_a_rest(path := tmp_path / "folder" / "drawing.yaml")
    for _ in ("same", "gone"):
        match = Match.resume(save)
        assert not await match._editing._look_back(is_attended=True)
        match.close()
        path.unlink(missing_ok=True)
