"""A guest in a process of its own: INVITATION MOVES. It plays at random, and dies after that many moves."""

import asyncio
import json
import os
import random
import sys

from interpreter.contracts.table import Refused
from interpreter.hosting import join


async def play(invitation, moves):
    guest = await join(invitation)
    [seat] = guest.own_seats
    changed, made = asyncio.Event(), []
    guest.subscribe(lambda event: changed.set())
    running = asyncio.create_task(guest.run())
    while not (view := guest.view(seat))["result"] and len(made) < moves:
        changed.clear()
        if not view["moves"] or guest.seats[seat].away:
            await changed.wait()
            continue
        # Seeded by the position, so that the game is the same however often a move has to be sent again.
        move = random.Random(len(view["log"])).choice(view["moves"])["text"]
        try:
            await guest.play(seat, move)
        except Refused:
            continue
        made.append(move)
        if len(made) % 4 == 0 and guest._socket:
            guest._socket.transport.abort()
    assert not running.done()
    print(json.dumps({"acknowledged": made, "view": view}), flush=True)
    os._exit(0)


asyncio.run(play(sys.argv[1], int(sys.argv[2])))
