"""A designer's loop at the table: edit the rules, keep a position, and come back to it."""

import shlex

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
