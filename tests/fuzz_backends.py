"""Plays more random rules on every back end than CI does: python -m tests.fuzz_backends [FIRST LAST]"""

import sys
import traceback

from tests.support.oracle import play_every_way, simulate_both_ways
from tests.support.random_rules import Author
from tests.support.tiny import tiny


def main(first=1_000, last=6_000):
    moves = failures = 0
    for seed in range(first, last):
        try:
            game = tiny.__wrapped__(Author(seed).game(), head="")
            moves += sum(play_every_way(game, each, moves=40) for each in range(3))
            simulate_both_ways(game, seed, range(1, 9), move_limit=40)
        except Exception:
            failures += 1
            print(f"rules {seed}:", *traceback.format_exc().splitlines()[-5:], sep="\n", flush=True)
    print(f"{last - first:,} rule files, {moves:,} moves, {failures} failures")
    return failures > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
