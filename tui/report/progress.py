"""How far a long run has got, on standard error: a bar in a terminal, and otherwise a line now and then."""

from __future__ import annotations

import sys
from time import monotonic
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    import rich.progress

_SECONDS_BEFORE_A_BAR, _SECONDS_BETWEEN_BARS = 1.0, 0.25
_SECONDS_BETWEEN_LINES = 10.0
_SECONDS_BEFORE_A_HINT = 30.0


class Progress:
    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._started = monotonic()
        self._due = self._started + (_SECONDS_BEFORE_A_BAR if self._is_terminal else _SECONDS_BETWEEN_LINES)
        self._bar: rich.progress.Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def update(self, workers: int, done: float, text: str) -> None:
        """`done` is the share of the work, from 0 to 1."""
        now = monotonic()
        if now < self._due:
            return
        self._due = now + (_SECONDS_BETWEEN_BARS if self._is_terminal else _SECONDS_BETWEEN_LINES)
        if not workers:
            text += ", waiting for a worker"
        elif done:
            text += f", {_duration((now - self._started) * (1 - done) / done)} left"
        elif now - self._started > _SECONDS_BEFORE_A_HINT:
            text += "; if they never end, lower --move-limit"
        if self._is_terminal:
            self._bar = self._bar or self._start_bar()
            self._bar.update(self._bar.task_ids[0], completed=done, description=text, refresh=True)
        else:
            print(text, file=sys.stderr, flush=True)

    def _start_bar(self) -> rich.progress.Progress:
        from rich.console import Console
        from rich.progress import BarColumn, Progress

        columns = BarColumn(16, complete_style="cyan"), "{task.description}", "[dim]Ctrl-C stops"
        bar = Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False)
        bar.add_task("", total=1)
        bar.start()
        return bar


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:,.1f} h"
