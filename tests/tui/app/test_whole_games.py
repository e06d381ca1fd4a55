"""Every bundled game, played to its result through the screen."""

import random

import pytest

from rulesdsl.reading import catalogue
from tests.tui.app.driving import BAZAAR, LARGE, SMALL, in_a_loop, play_randomly, seated_at, start
from tui.app.screens.result import Result

GAMES = {game.name: game for game in catalogue()}
LONG = {"breakthrough": 7, "crazy-eights": 11, "hearts": 7, "klondike": 9, "pig": 15}
LONG |= {"backgammon": 11, "chess": 21, "go": 15, "hex": 15, "othello": 7}


async def play_to_the_end(person, match, point, choose, skipped=0):
    """`skipped` moves are made behind the screen's back after each one that is pointed at."""
    while True:
        await person.until(lambda: person.view["moves"] or person.view["result"])
        if person.view["result"]:  # which takes some of the table's room; test_layout.py tries the last table
            break
        assert (person.area.felt.max_scroll_x, person.area.felt.max_scroll_y) == (0, 0), person.text
        made = len(match.record.steps)
        move = choose(person.view["moves"])["text"]
        for target in person.way_to(move):
            await point(target)
        await person.until(lambda made=made: len(match.record.steps) > made)
        assert match.record.steps[made].move == move
        play_randomly(match, skipped, seed=made)
        await person.pilot.pause()
    await person.until(lambda: isinstance(person.app.screen, Result))
    assert "The game is over" in person.text


def hastily(moves, chance):
    """Gives up where a game allows it, so that it stays short."""
    endings = [move for move in moves if move["action"] in ("concede", "resign", "give_up")]
    return chance.choice(endings if endings and chance.random() < 0.4 else moves)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
@in_a_loop
async def test_a_game_is_played_by_keyboard_alone(name):
    match, chance = start(name, ["you"] + ["random"] * (GAMES[name].players.default - 1)), random.Random(3)
    async with seated_at(match) as person:
        await play_to_the_end(
            person, match, person.key_to, lambda moves: hastily(moves, chance), LONG.get(name, 0)
        )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "players", "house_rules", "size"),
    [("throne-room", 1, [], LARGE), ("four-kingdoms", 10, ["jester"], SMALL), (BAZAAR, 4, [], SMALL)],
    ids=["throne-room", "ten-kingdoms", "bazaar"],
)
@in_a_loop
async def test_a_game_is_played_by_mouse_alone(game, players, house_rules, size):
    match, chance = (
        start(game, ["you"] + ["random"] * (players - 1), house_rules=house_rules),
        random.Random(4),
    )
    async with seated_at(match, size) as person:
        await play_to_the_end(person, match, person.click, lambda moves: hastily(moves, chance))
        await person.click_on("Leave")
    assert person.app.return_code == 0
