"""How often skilled play finds a real change between a game and an unchanged copy.

It trains many bots on one game, and then compares two random handfuls of them, over and over.

    uv run python benchmarks/false_alarms.py four-kingdoms --trainings 120 --effort 0.05
"""

from __future__ import annotations

import argparse
from dataclasses import replace
from random import Random

import rulesdsl
from interpreter.engine.game import Game
from interpreter.playtest.comparison import compare, tests_in
from interpreter.playtest.estimates import ALPHA
from interpreter.playtest.plan import Plan
from interpreter.playtest.skilled.effort import Effort
from interpreter.playtest.skilled.sides import summary_of
from interpreter.playtest.skilled.trial import TRAINED, Training
from interpreter.playtest.summary import Summary


def is_an_alarm(before: Summary, after: Summary) -> bool:
    return any(test.verdict == "real" for test in tests_in(compare([(before, after)])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game")
    parser.add_argument("--trainings", type=int, default=120)
    parser.add_argument("--effort", type=float, default=0.05, help="as for `simulate`")
    parser.add_argument("--comparisons", type=int, default=500)
    flags = parser.parse_args()
    plan, luck, each = Plan(Game(rulesdsl.load(flags.game)), 1), Random(1), Effort().trainings
    trials = [Training(0, number + 1, Effort(flags.effort)).play(plan) for number in range(flags.trainings)]
    alarms = careless = 0
    for _ in range(flags.comparisons):
        drawn = luck.sample(trials, 2 * each)
        sides = [summary_of(plan, half, TRAINED, ALPHA) for half in (drawn[:each], drawn[each:])]
        alarms += is_an_alarm(*sides)
        careless += is_an_alarm(*(replace(side, trainings=()) for side in sides))
    print(f"false alarms in {flags.comparisons:,} comparisons: {alarms / flags.comparisons:.1%}")
    print(f"if the trainings were ignored: {careless / flags.comparisons:.1%}")


if __name__ == "__main__":
    main()
