"""Hands out a study's trainings, and keeps what comes back."""

from __future__ import annotations

import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextlib import closing

from interpreter.playtest.plan import PlaytestError
from interpreter.playtest.rows import columns_of
from interpreter.playtest.running import Pool
from interpreter.playtest.skilled.effort import Effort
from interpreter.playtest.skilled.trial import Training, Trial
from interpreter.playtest.study import Study

_TRIES = 3


class Trainings:
    """Each side keeps trainings 1 to n, so that a study cut short does not favour the quick ones."""

    def __init__(self, study: Study, effort: Effort, rows: Sequence[Callable[[str], object]] = ()) -> None:
        self.effort = effort
        self.trials: list[list[Trial]] = [[] for _ in study.plans]
        columns, swept = columns_of(study.plans) if rows else (), study.sweep.name if study.sweep else ""
        # The sides advance together, so that an interrupted comparison has them all.
        self._waiting = deque(
            Training(side, number, effort, swept, columns)
            for number in range(1, effort.trainings + 1)
            for side in range(len(study.plans))
        )
        self._rows, self._wanted = rows, len(self._waiting)
        self._started: dict[Training, float] = {}
        self._early: dict[tuple[int, int], Trial] = {}
        self._losses = Counter[Training]()

    @property
    def finished(self) -> int:
        return sum(map(len, self.trials))

    @property
    def is_over(self) -> bool:
        return self.finished == self._wanted

    @property
    def progress(self) -> tuple[float, str]:
        """The share that is done, with a guess at those under way, and the same in words."""
        seconds = [trial.seconds for side in self.trials for trial in side] or [2 * self.effort.seconds]
        usual, now = sum(seconds) / len(seconds), time.monotonic()
        begun = sum(min((now - started) / usual, 0.95) for started in list(self._started.values()))
        done = self.finished + len(self._early)
        return (done + begun) / self._wanted, f"{done} of {self._wanted} trainings"

    def play(self, pool: Pool, go_on: Callable[[], bool]) -> None:
        with closing(pool):
            while not self.is_over and go_on():
                while self._waiting and pool.has_room(is_slow=True):
                    self._started[job := self._waiting.popleft()] = time.monotonic()
                    pool.submit(job)
                # Each is called at most a second's work, so that no more workers start than there are jobs.
                left = min(2 * self.effort.seconds, 1) * (len(self._waiting) + len(self._started))
                for job, trial in pool.collect(left):
                    self._receive(job, trial)

    def _receive(self, job: Training, trial: Trial | None) -> None:
        del self._started[job]
        if trial is None:
            self._losses[job] += 1
            if self._losses[job] >= _TRIES:
                raise PlaytestError(
                    f"{_TRIES} workers in turn died in training. Check that they have enough memory."
                )
            self._waiting.appendleft(job)
            return
        self._early[job.plan, job.number] = trial
        kept = self.trials[job.plan]
        while trial := self._early.pop((job.plan, len(kept) + 1), None):
            if self._rows:
                self._rows[job.plan]("".join(trial.rows))
            trial.rows.clear()
            kept.append(trial)
