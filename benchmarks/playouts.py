"""Random play on one core, beside OpenSpiel and beside the first release, in the same run.

Run: uv run --extra peer python benchmarks/playouts.py [openspiel] [release] [first-game] [--games GAME…]
"""

from __future__ import annotations

import argparse
import io
import os
import random
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

RELEASE = "a0f7bb487b659534c6bada8226f3af5189a9c615"
CHECKOUT = Path(__file__).resolve().parents[1]
PEERS = {"tic-tac-toe": "tic_tac_toe", "connect-four": "connect_four", "breakthrough": "breakthrough"}
PEERS |= {"hex": "hex", "othello": "othello", "go": "go(board_size=9)"}
PEERS |= {"chess": "chess", "backgammon": "backgammon"}

# Plays this many games, and gives the number of moves that players made.
Player = Callable[[int], int]


def through_the_interface(name: str, players: int | None = None) -> Player:
    import rulesdsl
    from interpreter import Game

    game, rng = Game(rulesdsl.load(name), players), random.Random(0)

    def play(games: int) -> int:
        choice, moves, first = rng.choice, 0, rng.getrandbits(32)
        for seed in range(first, first + games):
            state = game.start(seed)
            while state.result is None:
                state.apply(choice(state.legal_moves()))
                moves += 1
        return moves

    return play


def in_simulate(name: str, players: int | None = None) -> Player:
    """A worker's whole job: playing a batch, and counting all that a report needs."""
    import rulesdsl
    from interpreter import Game
    from interpreter.playtest.batches import Batch, play_batch
    from interpreter.playtest.plan import Plan

    # Start beyond the games in which a run looks at every legal move, as most of a long run is.
    plan, first, seen = Plan(Game(rulesdsl.load(name), players), seed=123_456), 10_000, frozenset[int]()

    def play(games: int) -> int:
        nonlocal first, seen
        moves = 0
        for start in range(0, games, 20_000):
            size = min(20_000, games - start)
            tally = play_batch(plan, Batch(range(first, first + size), seen=seen)).tally
            first, seen, moves = first + size, frozenset(tally.seen), moves + tally.figures["moves",].total
        return moves

    return play


def in_openspiel(name: str) -> Player:
    """Whole games inside C++. It does not say how long they were, so this counts games."""
    import pyspiel

    game = pyspiel.load_game(name)

    def play(games: int) -> int:
        # The one simulation evaluates the first position, by that many random games.
        rollouts = pyspiel.RandomRolloutEvaluator(games, random.getrandbits(31))
        start = game.new_initial_state()
        while start.is_chance_node():  # A search cannot begin at one.
            start.apply_action(random.choice(start.legal_actions()))
        pyspiel.MCTSBot(game, rollouts, 2, 1, 100, False, 0, False).mcts_search(start)
        return games

    return play


def timer(play: Player, seconds: float) -> Callable[[], tuple[float, float]]:
    """Gives games and moves a second, over about that much processor time."""

    def rates(games: int) -> tuple[float, float]:
        start = time.process_time()
        moves = play(games)
        spent = max(time.process_time() - start, 1e-9)
        return games / spent, moves / spent

    play(1)
    games = 1
    while games / (rate := rates(games)[0]) < seconds / 3:
        games *= 2
    return lambda: rates(max(1, round(rate * seconds)))


def serve() -> None:
    """Times whichever engine is on the path, for each request on standard input."""
    timers = {}
    for request in sys.stdin:
        way, name, players, seconds = request.split()
        if request not in timers:
            timers[request] = timer(globals()[way](name, int(players) or None), float(seconds))
        print(*timers[request](), flush=True)


@contextmanager
def engine_at(folder: Path) -> Iterator[Callable[..., tuple[float, float]]]:
    command, paths = [sys.executable, __file__, "serve"], {**os.environ, "PYTHONPATH": str(folder)}
    with subprocess.Popen(
        command, env=paths, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:

        def ask(*request: object) -> tuple[float, float]:
            assert child.stdin and child.stdout
            print(*request, file=child.stdin, flush=True)
            games, moves = map(float, child.stdout.readline().split())
            return games, moves

        yield ask


def compared(one: Callable[[], float], other: Callable[[], float], rounds: int) -> tuple[float, float, float]:
    """The median of each rate and of their ratio. Taking turns lets the machine's drift touch both alike."""
    pairs = [(one(), other()) for _ in range(rounds)]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    return ours, theirs, statistics.median(first / second for first, second in pairs)


def against_openspiel(names: Sequence[str], rounds: int, seconds: float) -> None:
    print("| game | `simulate`, games/s | OpenSpiel in C++ | ratio |\n|---|--:|--:|--:|")
    for name in (each for each in names if each in PEERS):
        ours, theirs = timer(in_simulate(name), seconds), timer(in_openspiel(PEERS[name]), seconds)
        figures = compared(lambda: ours()[0], lambda: theirs()[0], rounds)  # noqa: B023
        print("| {} | {:,.0f} | {:,.0f} | {:.1f} |".format(name, *figures), flush=True)


def against_the_release(names: Sequence[str], rounds: int, seconds: float) -> None:
    archive = subprocess.run(
        ["git", "archive", RELEASE], cwd=CHECKOUT, capture_output=True, check=True
    ).stdout
    print("| game | moves a game | `simulate`, moves/s | ratio | `apply`, moves/s | ratio |")
    print("|---|--:|--:|--:|--:|--:|")
    ratios = []
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        with engine_at(CHECKOUT) as ours, engine_at(Path(folder)) as theirs:
            for name, players in [(each, 0) for each in names] + [("throne-room", 2)] * (
                "throne-room" in names
            ):
                requests = [(way, name, players, seconds) for way in ("in_simulate", "through_the_interface")]
                (bulk, _, ratio), (single, _, single_ratio) = (
                    compared(lambda: ours(*each)[1], lambda: theirs(*each)[1], rounds)  # noqa: B023
                    for each in requests
                )
                games, moves = ours(*requests[0])
                ratios += [ratio] * (moves / games >= 5)
                title = f"{name} for {players}" if players else name
                cells = (
                    f"{round(bulk, -4):,.0f} | {ratio:.1f} | {round(single, -3):,.0f} | {single_ratio:.2f}"
                )
                print(f"| {title} | {moves / games:.0f} | {cells} |", flush=True)
    if ratios:
        print(f"\nGeometric mean for games of five moves or more: {statistics.geometric_mean(ratios):.1f}.")


def to_the_first_game(rounds: int) -> None:
    """A new process each time, with the shared runtime compiled already, as after any earlier use."""
    text = (CHECKOUT / "games/four-kingdoms/four-kingdoms.yaml").read_text(encoding="utf-8")
    script = "import sys, rulesdsl, interpreter; interpreter.Game(rulesdsl.load(sys.argv[1])).start(1)"
    times = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "changed.yaml"
        for edit in range(rounds + 1):
            path.write_text(text.replace("rounds_won += 1", f"rounds_won += {edit + 1}"), encoding="utf-8")
            start = time.perf_counter()
            subprocess.run(
                [sys.executable, "-c", script, path], env={**os.environ, "RULESDSL_HOME": folder}, check=True
            )
            times.append(time.perf_counter() - start)
    print(f"From a changed 4 Kingdoms file to its first native game: {statistics.median(times[1:]):.2f} s,")
    print(f"or {times[0]:.2f} s with an empty cache. Both include starting Python.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["openspiel", "release", "first-game"])
    parser.add_argument("--games", nargs="+", default=sorted(each.parent.name for each in _main_files()))
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.2, help="for each engine in each round")
    arguments = parser.parse_args()
    parts = {
        "openspiel": lambda: against_openspiel(arguments.games, arguments.rounds, arguments.seconds),
        "release": lambda: against_the_release(arguments.games, arguments.rounds, arguments.seconds),
        "first-game": lambda: to_the_first_game(arguments.rounds),
        "serve": serve,
    }
    for part in arguments.parts:
        parts[part]()
        print(end="\n" * (part != "serve"))


def _main_files() -> list[Path]:
    return [each for each in (CHECKOUT / "games").glob("*/*.yaml") if each.stem == each.parent.name]


if __name__ == "__main__":
    main()
