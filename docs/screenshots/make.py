"""Makes the screenshots in this folder from the real interface: `python -m docs.screenshots.make`."""

import asyncio
import os
import tempfile
from contextlib import chdir
from pathlib import Path

from interpreter import State, bots
from tests.tui.app.driving import LARGE, NAMES, seated_at, start, using
from tui.app import LobbyApp

FOLDER = Path(__file__).resolve().parent
TABLE_SIZE = (140, 42)


def first_position(is_wanted, game, players, **settings):
    """Lets bots play until Ada faces a position that shows the game off."""
    for seed in range(1, 200):
        match = start(game, ["you"] + ["normal"] * (players - 1), seed, names=NAMES[:players], **settings)
        bot = bots.make("easy", seed)
        while match.saved.waiting:
            view = match.view(0)
            if view["moves"] and is_wanted(view, {place["name"]: place for place in view["places"]}):
                return match
            state = State.from_watched(match.saved.history.now)
            with match.changing():
                match.saved.move(state.player, str(bot.choose(state)), person=True)
    raise SystemExit(f"No game of {game} reached a position for its screenshot.")


def has_a_fresh_throw(view, places):
    dice = {die["face"]["name"] for die in places["rolled"]["cards"]}
    return len(dice) == 2 and view["moves"][0]["args"] and len(places["p1.throne"]["cards"]) >= 2


def has_a_joker_to_play(view, places):
    attached = [place for place in places.values() if place["parent"] and place["cards"]]
    held = [card["face"]["text"] for card in places["p1.hand"]["cards"]]
    is_eventful = any(place["status"] for place in places.values()) and len(attached) >= 4
    return is_eventful and held == ["★"] and places["p1.storage"]["cards"]


async def main():
    throne_room = first_position(has_a_fresh_throw, "throne-room", 1)
    async with seated_at(throne_room, TABLE_SIZE) as person:
        await person.press("enter")
        save("throne-room", person)
    four_kingdoms = first_position(has_a_joker_to_play, "four-kingdoms", 4, house_rules=["jester"])
    async with seated_at(four_kingdoms, TABLE_SIZE) as person:
        await person.click("p1.hand")
        save("four-kingdoms", person)
    async with using(LobbyApp(), LARGE) as person:
        await person.sees("Throws left")
        save("lobby", person)


def save(name, person):
    (FOLDER / f"{name}.svg").write_text(person.picture, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, chdir(home):
        os.environ["RULESDSL_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        asyncio.run(main())
