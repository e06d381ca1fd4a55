"""How `simulate` scales with cores and with games: whole commands, from start to exit, on a quiet machine.

Run: uv run python benchmarks/scaling.py
"""

from __future__ import annotations

import argparse
import os
import statistics
import subprocess
import sys
import time
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float  # with its workers'
    megabytes: float  # the peak of its largest process


def simulate(game: str, games: int, jobs: int, *flags: str) -> Cost:
    command = [sys.executable, "-m", "tui.cli", "simulate", game, "--json", "--seed=1", *flags]
    started = time.perf_counter()
    process = subprocess.Popen(
        [*command, f"--games={games}", f"--jobs={jobs}"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"this failed: {' '.join(command)}")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6)


def by_cores(game: str, games: int, rounds: int) -> None:
    # Taking turns lets a change in the machine's speed touch both alike.
    pairs = [(simulate(game, games, 1), simulate(game, games, 2)) for _ in range(rounds)]
    print(f"| {game}, {games:,} games | seconds | CPU seconds |\n|---|--:|--:|")
    for jobs, costs in enumerate(zip(*pairs, strict=True), 1):
        seconds, cpu_seconds, _ = map(statistics.median, zip(*costs, strict=True))
        print(f"| `--jobs {jobs}` | {seconds:.1f} | {cpu_seconds:.1f} |")
    speed_up = statistics.median(one.seconds / two.seconds for one, two in pairs)
    print(f"\nTwo jobs are {speed_up:.2f} times as fast as one.\n", flush=True)


def by_games(game: str, most: int) -> None:
    print(f"| {game}, `--jobs 2` | seconds | CPU seconds | peak MB | with `--csv` |\n|---|--:|--:|--:|--:|")
    costs = []
    for games in (1, most // 100, most // 10, most):
        costs.append(cost := simulate(game, games, 2))
        with_rows = simulate(game, games, 2, "--csv", os.devnull).megabytes
        cells = f"{cost.seconds:.1f} | {cost.cpu_seconds:.1f} | {cost.megabytes:.0f} | {with_rows:.0f}"
        print(f"| {games:,} game{'s' * (games > 1)} | {cells} |", flush=True)
    start, _, tenth, whole = costs
    net = (whole.seconds - start.seconds) / (tenth.seconds - start.seconds)
    print(
        f"\nTen times the games take {whole.seconds / tenth.seconds:.1f} times as long "
        f"({net:.1f} without the start-up), and {whole.megabytes / tenth.megabytes:.2f} times the memory."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2_400_000, help="for the test of cores")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--most-games", type=int, default=10_000_000, help="for the test of size")
    arguments = parser.parse_args()
    by_cores("four-kingdoms", arguments.games, arguments.rounds)
    by_games("tic-tac-toe", arguments.most_games)


if __name__ == "__main__":
    main()
