"""What a choice among thousands of moves costs a host.

    python -m benchmarks.wide_choices

Times are processor time in one process, the median of several turns. A stall is the longest that the host
works without a pause while it sends every move to a client that does not pick step by step.
"""

import asyncio
import gc
import os
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from pathlib import Path

from interpreter.contracts.table import Refused
from interpreter.hosting import messages as wire
from interpreter.hosting.client import Listing
from interpreter.match import Match, Setup
from tests.support.wide import ANY_CARDS, BETTING

GAMES = {
    "any cards of 15": ANY_CARDS,
    "the same, from two packs": ANY_CARDS.replace("{n: 1..52}", "{n: 1..26}, copies: 2"),
    "the same, with a rule on their sum": ANY_CARDS.replace(
        "15}}", '15}}, unless: {Too little: "sum(c.n for c in picked) < 20"}'
    ),
    "a bet of 1 to 10,000": BETTING,
}
COLUMNS = ["move and state, ms", "state, kB", "step, ms", "refusal, ms", "every move, s", "its stall, ms"]


async def measure(path):
    match, figures = Match.start(Setup(str(path), seats=["guest", "guest"], seed=1)), defaultdict(list)

    @contextmanager
    def timing(column, unit=1000):
        start = time.process_time()
        yield
        figures[column].append(unit * (time.process_time() - start))

    def state(seat):
        return wire.State("", list(match.seats), None, 0, match.view(seat))

    for seat in (0, 1, 0, 1, 0):
        (step,) = match.view(seat)["wide"]
        words = [step["action"], str(max((int(option["name"]) for option in step["options"]), default=2))]
        with timing("step, ms"):
            wire.encode(wire.Options(0, await match.step(seat, words)))
        with timing("refusal, ms"), suppress(Refused):
            await match.play(seat, " ".join([*words, "99999"]))
        with timing("move and state, ms"):
            await match.play(seat, " ".join(words))
            sizes = [len(wire.encode(state(each))) for each in (0, 1)]
        figures["state, kB"].append(max(sizes) / 1000)

    async def watch_the_loop():
        while True:
            with timing("pauses"):
                await asyncio.sleep(0)

    watching = asyncio.create_task(watch_the_loop())
    with timing("every move, s", unit=1):
        async for _ in Listing(state(1), match.saved.every_move(1)).fragments():
            pass
    watching.cancel()
    match.close()
    figures["its stall, ms"] = [max(figures["pauses"])]
    return [statistics.median(figures[column]) for column in COLUMNS]


def main():
    gc.set_threshold(50_000)  # as in any `rulesdsl` command
    print("| choice |", " | ".join(COLUMNS), "|")
    print("|---" + "|--:" * len(COLUMNS) + "|")
    with tempfile.TemporaryDirectory() as home:
        os.environ["RULESDSL_HOME"] = home
        for name, rules in GAMES.items():
            (path := Path(home) / "game.yaml").write_text(rules)
            print(
                f"| {name} |",
                " | ".join(f"{each:.1f}" for each in asyncio.run(measure(path))),
                "|",
                flush=True,
            )


if __name__ == "__main__":
    main()
