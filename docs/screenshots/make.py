"""Makes the screenshots in this folder from the real interface: `python -m docs.screenshots.make`."""

import asyncio
import os
import tempfile
from contextlib import chdir
from pathlib import Path

from tests.tui.app.driving import LARGE, in_mid_game, seated_at, using
from tui.app import LobbyApp

FOLDER = Path(__file__).resolve().parent


async def throne_room(person):
    await person.press("enter")


async def four_kingdoms(person):
    await person.press("1")


async def lobby(person):
    await person.press("down")
    await person.sees("Discards")


async def main():
    jester = in_mid_game("four-kingdoms", moves=14, seed=1, house_rules=["jester"])
    for name, screen, pose in (
        ("throne-room", seated_at(in_mid_game("throne-room", moves=8, seed=1), LARGE), throne_room),
        ("four-kingdoms", seated_at(jester, LARGE), four_kingdoms),
        ("lobby", using(LobbyApp(), LARGE), lobby),
    ):
        async with screen as person:
            await pose(person)
            (FOLDER / f"{name}.svg").write_text(person.picture, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, chdir(home):
        os.environ["RULESDSL_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        asyncio.run(main())
