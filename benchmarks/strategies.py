"""What it costs to play by a strategy: `python -m benchmarks.strategies`.

The peer is random play of the same game. A strategy's moves are not the random ones, and may be dearer to
make. So `idle` has `money`'s lines, with a condition that never holds: it reads its whole list, and then
plays at random.
"""

from __future__ import annotations

import tempfile
import time
from pathlib import Path

import rulesdsl
from interpreter import Game
from interpreter.playtest.plan import Plan
from interpreter.playtest.playing import play_games

GAMES, RUNS = 3_000, 5
LINES = (
    "buy shire",
    "buy manor",
    "buy cottage",
    "buy crown",
    "buy shilling",
    "end_turn",
    "decline",
    "pickpocket",
)
IDLE = "format: 1\nextends: market-town\nstrategies:\n  idle:\n" + "".join(
    f"    - {{move: {line}, when: count(shire.supply) > day + 20}}\n" for line in LINES
)


def pace(game: Game, bot: str, games: int) -> tuple[float, float]:
    """Processor seconds for a game, and for a move, in the quickest of the runs."""
    plan, times = Plan(game, 1, (bot,)), []
    for _ in range(RUNS):
        started = time.process_time()
        rows = play_games(plan, range(1, games + 1)).rows
        times.append(time.process_time() - started)
    return min(times) / games, min(times) / sum(rows[:: plan.columns.width])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "idle.yaml").write_text(IDLE, encoding="utf-8")
        cases = [(Game(rulesdsl.load(path), 2), GAMES), (Game(rulesdsl.load("throne-room"), 1), GAMES)]
    print("| game | bot | games a second | time for a move, against random |\n|---|---|--:|--:|")
    for game, games in cases:
        paces = {bot: pace(game, bot, games) for bot in ("random", *game.rules.model.strategies)}
        for bot, (a_game, a_move) in paces.items():
            print(f"| {game.rules.title} | `{bot}` | {1 / a_game:,.0f} | {a_move / paces['random'][1]:.1f} |")


if __name__ == "__main__":
    main()
