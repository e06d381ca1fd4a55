"""Random playouts in players' moves a second, on one core, beside OpenSpiel in the same run.

Run: uv run --extra peer python benchmarks/playouts.py [GAME…]
"""

from __future__ import annotations

import argparse
import random
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass

import open_spiel.python.games  # noqa: F401  (registers the games written in Python)
import pyspiel

import rulesdsl
from interpreter import Game
from interpreter.playtest.plan import Plan
from interpreter.playtest.playing import play_games

# Plays this many games, and gives the number of moves that players made.
Player = Callable[[int], int]


@dataclass(frozen=True)
class Pairing:
    game: str
    peer: str
    players: int | None = None
    target: float | None = None


PAIRINGS = [
    Pairing("tic-tac-toe", "python_tic_tac_toe", target=4),
    Pairing("kuhn-poker", "python_kuhn_poker", target=2),
    Pairing("four-kingdoms", "hearts", players=4, target=0.55),
    Pairing("throne-room", "hearts", players=2, target=0.35),
    Pairing("tic-tac-toe", "tic_tac_toe"),
    Pairing("connect-four", "connect_four"),
    Pairing("breakthrough", "breakthrough"),
    Pairing("pig", "pig(winscore=100)"),
    Pairing("kuhn-poker", "kuhn_poker"),
    Pairing("leduc-poker", "leduc_poker"),
    Pairing("liars-dice", "liars_dice"),
    Pairing("goofspiel", "turn_based_simultaneous_game(game=goofspiel())"),
    Pairing("hearts", "hearts"),
    Pairing("crazy-eights", "crazy_eights"),
    Pairing("klondike", "solitaire"),
]


def through_the_interface(game: Game) -> Player:
    rng = random.Random(0)

    def play(games: int) -> int:
        choice, moves, first = rng.choice, 0, rng.getrandbits(32)
        for seed in range(first, first + games):
            state = game.start(seed)
            while state.result is None:
                state.apply(choice(state.legal_moves()))
                moves += 1
        return moves

    return play


def in_simulate(game: Game) -> Player:
    # Start beyond the games in which a run looks at every legal move, as most of a long run is.
    plan, first, seen = Plan(game, seed=1), 10_000, frozenset[int]()

    def play(games: int) -> int:
        nonlocal first, seen
        first += games
        outcomes = play_games(plan, range(first - games, first), seen)
        seen = frozenset(outcomes.seen)
        return sum(map(sum, outcomes.uses))

    return play


def in_the_peer(name: str) -> Player:
    game, rng = pyspiel.load_game(name), random.Random(0)

    def play(games: int) -> int:
        choice, moves = rng.choice, 0
        for _ in range(games):
            state = game.new_initial_state()
            # Every chance node of these games is uniform, so the peer is spared weighing outcomes.
            while (player := state.current_player()) != -4:
                state.apply_action(choice(state.legal_actions()))
                moves += player >= 0
        return moves

    return play


def rate(play: Player, games: int) -> float:
    start = time.process_time()
    moves = play(games)
    return moves / (time.process_time() - start)


def games_in(seconds: float, play: Player) -> int:
    games = 1
    while True:
        start = time.process_time()
        play(games)
        if (spent := time.process_time() - start) > seconds / 3:
            return max(1, round(games * seconds / spent))
        games *= 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--seconds", type=float, default=0.15, help="for each engine in each round")
    arguments = parser.parse_args()
    print("| game | OpenSpiel's | ours, moves/s | theirs | ratio | target | `simulate` ÷ interface |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for pairing in PAIRINGS:
        if arguments.games and pairing.game not in arguments.games:
            continue
        game = Game(rulesdsl.load(pairing.game), pairing.players)
        engines = [through_the_interface(game), in_the_peer(pairing.peer), in_simulate(game)]
        sizes = [games_in(arguments.seconds, engine) for engine in engines]
        # Taking turns lets a change in the machine's speed touch all three alike.
        rounds = [list(map(rate, engines, sizes)) for _ in range(arguments.rounds)]
        ours, theirs, _ = (statistics.median(column) for column in zip(*rounds, strict=True))
        ratio = statistics.median(each[0] / each[1] for each in rounds)
        own_loop = statistics.median(each[2] / each[0] for each in rounds)
        peer = "goofspiel" if "goofspiel" in pairing.peer else pairing.peer.partition("(")[0]
        print(
            f"| {pairing.game}, {game.players}p | `{peer}` | {round(ours, -3):,.0f} "
            f"| {round(theirs, -3):,.0f} | {ratio:.2f} | {pairing.target or ''} | {own_loop:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
