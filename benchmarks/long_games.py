"""What a saved game costs to open, play on and step through, as it gets longer.

python -m benchmarks.long_games [--players N] [--cards N] [MOVES...]

Each length is measured in a fresh process. Opening includes every seat's first view.
Times are processor time, so they leave out waiting for the disk.
"""

import argparse
import multiprocessing
import resource
import sys
import tempfile
import time
from pathlib import Path

from interpreter.match import Match, Replay
from tests.support.long_game import save_after

REPEATS = 100


def milliseconds_each(work, repeats=REPEATS):
    start = time.process_time()
    for _ in range(repeats):
        work()
    return 1000 * (time.process_time() - start) / repeats


def measure(path):
    start = time.process_time()
    match = Match.resume(path)
    for seat in range(match.game.players):
        match.view(seat)
    opening = time.process_time() - start
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024 ** (1 + (sys.platform == "darwin"))
    play = match.saved

    def move():
        seat = play.waiting[0]
        play.move(seat, play.view(seat)["moves"][0]["text"], person=True)

    def step(moves):
        replay.go(replay.position + moves)
        replay.view(0)

    moving, undoing = milliseconds_each(move), milliseconds_each(play.undo, 20)
    match.close()
    replay = Replay(play.history, play.record)
    step(replay.length)
    back, on = milliseconds_each(lambda: step(-1)), milliseconds_each(lambda: step(1))
    return opening, megabytes, moving, undoing, on, back


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("moves", nargs="*", type=int, default=[200, 2_000, 20_000])
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--cards", type=int, default=50)
    flags = parser.parse_args()
    print("| moves | open, s | peak MB | move and save, ms | undo, ms | replay on, ms | replay back, ms |")
    print("|--:" * 7 + "|")
    spawn = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as folder, spawn.Pool(1, maxtasksperchild=1) as pool:
        for moves in flags.moves:
            path = pool.apply(save_after, (moves, Path(folder), flags.players, flags.cards))
            opening, megabytes, *times = pool.apply(measure, (path,))
            cells = [f"{moves:,}", f"{opening:.1f}", f"{megabytes:.0f}", *(f"{each:.1f}" for each in times)]
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
