"""A stretch of one plan's games: the unit of work, wherever it is done."""

from __future__ import annotations

import time
from dataclasses import dataclass
from typing import Any, Protocol

from interpreter.playtest.plan import MOST_FAILURES, Plan
from interpreter.playtest.playing import Stop, play_games
from interpreter.playtest.rows import rows_of
from interpreter.playtest.tally import Tally, tally_of


class Job(Protocol):
    """Work for a pool. It and its result must pickle."""

    @property
    def plan(self) -> int:
        """Its position among the pool's plans."""

    def play(self, plan: Plan, stop: Stop) -> Any:
        """Never gives None, a `str` or an exception."""


@dataclass(frozen=True)
class Batch:
    numbers: range
    plan: int = 0  # its position among the run's plans
    seen: frozenset[int] = frozenset()  # actions that need not be looked for
    most_failures: int = MOST_FAILURES
    columns: tuple[str, ...] = ()  # of the CSV, if there is one

    def play(self, plan: Plan, stop: Stop) -> Played:
        return play_batch(plan, self, stop)


@dataclass(frozen=True)
class Played:
    tally: Tally
    rows: str
    seconds: float


def play_batch(plan: Plan, batch: Batch, stop: Stop = bool) -> Played:
    started = time.perf_counter()
    outcomes = play_games(plan, batch.numbers, batch.seen, batch.most_failures, stop)
    rows = rows_of(plan, outcomes, batch.columns) if batch.columns else ""
    return Played(tally_of(plan, outcomes), rows, time.perf_counter() - started)
