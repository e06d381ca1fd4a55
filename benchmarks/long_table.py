"""What a move costs at a live table, as the game gets longer.

    python -m benchmarks.long_table [MOVES...]

Times are processor time for one move, the mean of many. Host and guests share this process, and a bot's own
thinking is not counted.
"""

import asyncio
import gc
import os
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

from interpreter.contracts.table import Changed
from interpreter.hosting import join
from interpreter.match import Match
from tests.interpreter.hosting.support import address, hosting
from tests.interpreter.match.support import running
from tests.support.long_game import save_after
from tui.app import TableApp

MOVES = 120


class Hasty:
    """A bot that needs no time, but is still asked in a process of its own."""

    def __init__(self, seed=None):
        pass

    def choose(self, state):
        return state.legal_moves()[0]


async def timed(move):
    await move()  # the first words the whole log, and starts any bot
    start = time.process_time()
    for _ in range(MOVES):
        await move()
    return 1000 * (time.process_time() - start) / MOVES


async def move_at(table, seat):
    await table.play(seat, table.view(seat)["moves"][0]["text"])


async def once(table, condition):
    changed = asyncio.Event()
    table.on_change = changed.set
    while not condition():
        await changed.wait()
        changed.clear()


def heard(table):
    table.on_change = lambda: None
    table.subscribe(lambda event: isinstance(event, Changed) and table.on_change())
    return table


async def hosted(path):
    async with AsyncExitStack() as stack:
        host = await stack.enter_async_context(hosting(Match.resume(path, ["guest"] * 4)))
        guests = [heard(await join(address(host, seat))) for seat in range(4)]
        for guest in guests:
            await stack.enter_async_context(running(guest))

        async def move():
            (seat,) = host.match.saved.waiting
            await once(guests[seat], lambda: guests[seat].view(seat)["moves"])
            await move_at(guests[seat], seat)

        for _ in range(3):
            await move()
        return await timed(move)


async def with_bots(path):
    match = heard(Match.resume(path, ["you", *["benchmarks.long_table:Hasty"] * 3]))
    match.pace = 0

    async def go_round():
        await once(match, lambda: match.saved.waiting == [0])
        await move_at(match, 0)

    async with running(match):
        await go_round()
        return await timed(go_round) / 4


async def on_screen(path):
    match = Match.resume(path, ["you", "guest", "guest", "guest"])
    async with TableApp(match).run_test(size=(140, 45)) as pilot:

        async def move():
            await move_at(match, match.saved.waiting[0])
            await pilot.pause(0)

        return await timed(move)


def main():
    gc.set_threshold(50_000)  # as in any `rulesdsl` command
    print(
        "| moves so far | a host and four guests, ms | a match with bots, ms | a match and its screen, ms |"
    )
    print("|--:" * 4 + "|")
    with tempfile.TemporaryDirectory() as home:
        os.environ["RULESDSL_HOME"] = home
        for moves in [int(each) for each in sys.argv[1:]] or [200, 2_000, 20_000]:
            path = save_after(moves, Path(home))
            times = [asyncio.run(table(path)) for table in (hosted, with_bots, on_screen)]
            print(f"| {moves:,} |", " | ".join(f"{each:.1f}" for each in times), "|", flush=True)


if __name__ == "__main__":
    main()
