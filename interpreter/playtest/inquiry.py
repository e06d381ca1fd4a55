"""A study under way: first its own bots' games, and then, if there is effort to spend, skilled play."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import Protocol

from interpreter.playtest.report import Report, report_on
from interpreter.playtest.running import Pool, Run, play_runs
from interpreter.playtest.skilled.effort import Effort
from interpreter.playtest.skilled.schedule import Trainings
from interpreter.playtest.study import Study
from interpreter.playtest.wording import counted


class Stage(Protocol):
    @property
    def progress(self) -> tuple[float, str]:
        """The share that is done, and the same in words."""

    def play(self, pool: Pool, go_on: Callable[[], bool]) -> None:
        """Asks `go_on` several times a second. Closes the pool."""


class _Games:
    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs = runs

    @property
    def progress(self) -> tuple[float, str]:
        played, wanted = sum(run.tally.games for run in self.runs), sum(run.wanted for run in self.runs)
        return played / wanted, f"{played:,} of {counted(wanted, 'game')}"

    def play(self, pool: Pool, go_on: Callable[[], bool]) -> None:
        play_runs(self.runs, pool, go_on)


class Inquiry:
    def __init__(
        self,
        study: Study,
        games: int,
        effort: float,
        denies_every_card: bool = False,
        rows: Sequence[Callable[[str], object]] = (),
    ) -> None:
        """`rows` take each plan's lines of CSV."""
        self._study = study
        self._games = _Games([Run(plan, games, add) for plan, add in zip_longest(study.plans, rows)])
        budget = Effort(effort, len(study.plans) > 1, denies_every_card)
        self._trainings = Trainings(study, budget, rows) if effort else None

    @property
    def stages(self) -> Iterator[Stage]:
        """Play each before asking for the next."""
        yield self._games
        if any(run.has_given_up for run in self._games.runs):
            self._trainings = None  # rules that keep failing must be mended before they are worth learning
        if self._trainings:
            yield self._trainings

    def report(self) -> Report:
        """Of all that is finished."""
        return report_on(self._study, self._games.runs, self._trainings)
