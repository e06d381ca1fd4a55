"""Hands out a run's batches, and adds up what comes back in the order of the games."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from interpreter.playtest.batches import Batch, Job, Played
from interpreter.playtest.plan import MOST_FAILURES, Plan, PlaytestError
from interpreter.playtest.rows import columns_of
from interpreter.playtest.tally import Tally

# In numbers kept about its games, which bounds a worker's memory.
_LARGEST_BATCH = 500_000
_LARGEST_WITH_ROWS = 2_000
# Batches that may wait for an earlier one, for each that the pool can hold. This bounds memory.
_AHEAD = 16
_TRIES = 3


class Pool(Protocol):
    """Somewhere to play batches."""

    @property
    def batch_seconds(self) -> float:
        """How long a batch should take, for sending it to cost little."""

    @property
    def workers(self) -> int: ...

    def has_room(self, is_slow: bool) -> bool:
        """A slow batch should not queue behind another, as some other worker may be free first."""

    def submit(self, batch: Job) -> None: ...

    def collect(self, seconds_left: float) -> list[tuple[Any, Any]]:
        """Waits briefly, and gives jobs with their results, or with None if the worker died.

        `seconds_left` is the work left, for one core.
        """

    def close(self) -> None: ...


@dataclass
class Run:
    """One plan's games. The tally is always of games 1 to `tally.games`, so a run cut short has no bias."""

    plan: Plan
    wanted: int
    rows: Callable[[str], object] | None = None  # takes its lines of CSV
    tally: Tally = field(default_factory=Tally)

    @property
    def has_given_up(self) -> bool:
        return len(self.tally.failures) >= MOST_FAILURES

    @property
    def is_over(self) -> bool:
        return self.tally.games >= self.wanted or self.has_given_up


def play_runs(runs: Sequence[Run], pool: Pool, go_on: Callable[[], bool] = lambda: True) -> None:
    """Fills in the tallies, asking `go_on` several times a second. Closes the pool."""
    columns = columns_of([run.plan for run in runs]) if runs[0].rows else ()
    queues = [_Queue(run, index, columns) for index, run in enumerate(runs)]
    with closing(pool):
        while not all(run.is_over for run in runs) and go_on():
            # The runs advance together, so that an interrupted comparison has every side.
            while ready := [queue for queue in queues if queue.has_more(pool.workers)]:
                queue = min(ready, key=lambda queue: (not queue.again, queue.handed_out))
                if not pool.has_room(queue.is_slow(pool)):
                    break
                pool.submit(queue.next_batch(pool))
            for batch, played in pool.collect(sum(queue.seconds_left for queue in queues)):
                queues[batch.plan].receive(batch, played)


class _Queue:
    def __init__(self, run: Run, index: int, columns: tuple[str, ...]) -> None:
        self.handed_out = 0
        self.again: list[Batch] = []
        self._run, self._index, self._columns = run, index, columns
        self._early: dict[int, tuple[Batch, Played]] = {}
        self._losses: dict[int, int] = {}
        self._timed_games, self._timed_seconds = 0, 0.0

    @property
    def _seconds_a_game(self) -> float:
        return self._timed_seconds / self._timed_games if self._timed_games else 0

    @property
    def seconds_left(self) -> float:
        # The first few games are slow while the game is being compiled.
        is_known = self._timed_seconds > 0.1 or self._timed_games >= 200
        return (self._run.wanted - self.handed_out) * self._seconds_a_game if is_known else 0

    def is_slow(self, pool: Pool) -> bool:
        return self._seconds_a_game > pool.batch_seconds if self._timed_games else not self._run.plan.is_quick

    def has_more(self, workers: int) -> bool:
        has_new = self.handed_out < self._run.wanted and len(self._early) < _AHEAD * max(workers, 1)
        return not self._run.is_over and (bool(self.again) or has_new)

    def next_batch(self, pool: Pool) -> Batch:
        if self.again:
            return self.again.pop()
        left, pace = self._run.wanted - self.handed_out, self._seconds_a_game or 1e-9
        # Batches shrink towards the end, so that all workers finish together.
        seconds = min(pool.batch_seconds, max(left * pace / (4 * pool.workers or 1), pool.batch_seconds / 10))
        largest = _LARGEST_WITH_ROWS if self._columns else _LARGEST_BATCH // self._run.plan.columns.width
        size = max(1, min(int(seconds / pace), 8 * self._timed_games, largest, left))
        numbers = range(self.handed_out + 1, self.handed_out + size + 1)
        self.handed_out += size
        return Batch(numbers, self._index, frozenset(self._run.tally.seen), self._allowance, self._columns)

    @property
    def _allowance(self) -> int:
        return MOST_FAILURES - len(self._run.tally.failures)

    def receive(self, batch: Batch, played: Played | None) -> None:
        run, first = self._run, batch.numbers.start
        if played is None:
            self._losses[first] = self._losses.get(first, 0) + 1
            if self._losses[first] >= _TRIES:
                raise PlaytestError(
                    f"{_TRIES} workers in turn died on the games from number {first:,}. "
                    "Check that they have enough memory."
                )
            self.again.append(batch)
            return
        self._timed_games += played.tally.games
        self._timed_seconds += played.seconds
        self._early[first] = batch, played
        while not run.is_over and run.tally.games + 1 in self._early:
            batch, played = self._early.pop(run.tally.games + 1)
            if batch.most_failures > self._allowance <= len(played.tally.failures):
                # The run ends inside this batch, and must end at the same game however it was divided.
                self.again.append(replace(batch, most_failures=self._allowance))
                return
            if run.rows:
                run.rows(played.rows)  # first, so that if it fails the rows and the tally still agree
            run.tally.merge(played.tally)
