"""How long a move takes to reach all ten guests of a hosted game.

The host is `rulesdsl host`, in a process of its own, saving to a real disk. The ten guests are the client
that `rulesdsl join` uses, without its screen, and share this process. A move is timed from just before it is
sent until the last of the ten has read and checked its new view. In the same run, a bare websockets relay
that writes and sends as many bytes shows what the machine alone costs.

    python benchmarks/network.py [--games N]
"""

from __future__ import annotations

import argparse
import asyncio
import gc
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from websockets.asyncio.client import connect
from websockets.asyncio.server import ServerConnection, broadcast, serve

from interpreter.contracts.table import Changed
from interpreter.hosting import Guest, join

GUESTS = 10
HOST = [sys.executable, "-c", "from tui.cli import main; main()", "host", "four-kingdoms", "--with", "jester"]


async def play(invitations: list[str], seed: int) -> tuple[list[float], int]:
    """Each move's time in milliseconds, and the usual size of a view in bytes."""
    guests = [await join(invitation) for invitation in invitations]
    behind: set[Guest] = set()
    arrived = asyncio.Event()

    def on_change(guest: Guest) -> None:
        behind.discard(guest)
        if not behind:
            arrived.set()

    for guest in guests:
        guest.subscribe(lambda event, guest=guest: on_change(guest) if isinstance(event, Changed) else None)
    running = [asyncio.create_task(guest.run()) for guest in guests]
    while any(seat.away for guest in guests for seat in guest.seats):
        await asyncio.sleep(0.01)

    chooser, times, sizes = random.Random(seed), [], []
    while turn := guests[0].view(0)["turn"]:
        seat = turn["seat"]
        move = chooser.choice(guests[seat].view(seat)["moves"])["text"]
        behind.update(guests)
        arrived.clear()
        sent = time.perf_counter()
        await guests[seat].play(seat, move)
        await arrived.wait()
        times.append(1000 * (time.perf_counter() - sent))
        sizes.append(len(json.dumps({**guests[0].view(0), "log": []}, separators=(",", ":"))))
    for task in running:
        task.cancel()
    await asyncio.gather(*running, return_exceptions=True)
    return times, int(statistics.median(sizes))


def hosted_game(seed: int, home: str) -> tuple[list[float], int]:
    command = [*HOST, "--seats", ",".join(["guest"] * GUESTS), "--port", "0", "--seed", str(seed)]
    environment = os.environ | {"RULESDSL_HOME": home}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=environment
    ) as host:
        try:
            assert host.stdout
            invitations: list[str] = []
            while len(invitations) < GUESTS and (line := host.stdout.readline()):
                invitations += re.findall(r"ws://\S+", line)
            return asyncio.run(play(invitations, seed))
        finally:
            host.terminate()


async def relay(save: Path, view_bytes: int) -> None:
    saved = save.read_bytes()

    async def pass_on(socket: ServerConnection) -> None:
        async for _ in socket:
            with save.with_suffix(".part").open("wb") as file:
                file.write(saved)
                file.flush()
                os.fsync(file.fileno())
            save.with_suffix(".part").replace(save)
            broadcast(server.connections, "x" * view_bytes)

    async with serve(pass_on, "127.0.0.1", 0, compression=None) as server:
        print(next(iter(server.sockets)).getsockname()[1], flush=True)
        await server.serve_forever()


async def bare_times(port: int, moves: int) -> list[float]:
    sockets = [await connect(f"ws://127.0.0.1:{port}", compression=None, proxy=None) for _ in range(GUESTS)]
    times = []
    for _ in range(moves):
        sent = time.perf_counter()
        await sockets[0].send("move")
        for socket in sockets:
            await socket.recv()
        times.append(1000 * (time.perf_counter() - sent))
    for socket in sockets:
        await socket.close()
    return times


def summary(name: str, times: list[float]) -> float:
    slow = statistics.quantiles(times, n=100)[98]
    print(f"{name:12} median {statistics.median(times):5.1f}   99% {slow:5.1f}   worst {max(times):5.1f} ms")
    return slow


def main() -> None:
    parser = argparse.ArgumentParser(description="Times a move's way to ten guests.")
    parser.add_argument("--games", type=int, default=8)
    parser.add_argument("--relay", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.relay:
        asyncio.run(relay(Path(arguments.relay[0]), int(arguments.relay[1])))
        return

    gc.set_threshold(50_000)  # as in any `rulesdsl` command, `join` included
    # Beside this file, since the system's temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent) as home:
        games = [hosted_game(seed, home) for seed in range(arguments.games)]
        times = [each for game, _ in games for each in game]
        used = os.times()
        save = next(Path(home).glob("saves/*.json"))
        command = [sys.executable, __file__, "--relay", str(save), str(games[0][1])]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                bare = asyncio.run(bare_times(int(server.stdout.readline()), len(times)))
            finally:
                server.terminate()

    load = f", load average {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    print(f"{len(times)} moves, views of {games[0][1] / 1000:.0f} kB, {os.cpu_count()} cores{load}")
    slow, bare_slow = summary("rulesdsl", times), summary("bare relay", bare)
    host, guests = (
        1000 * seconds / len(times)
        for seconds in (used.children_user + used.children_system, used.user + used.system)
    )
    print(f"CPU time for a move, start-up included: host {host:.0f} ms, all ten guests {guests:.0f} ms")
    print(f"99th percentile: {slow / bare_slow:.1f} times the relay's")


if __name__ == "__main__":
    main()
