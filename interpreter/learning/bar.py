"""Shows how far a training has got, if somebody is watching standard error."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from time import monotonic
from typing import TYPE_CHECKING

from interpreter.learning.training import Progress
from rulesdsl.diagnostics import printable

if TYPE_CHECKING:
    import rich.progress

_LEAST_EFFORT_SHOWN = 1
_SECONDS_BETWEEN_BARS = 0.25


def _is_watched() -> bool:
    """Workers share their parent's terminal, and a screen's threads must not draw on it."""
    from multiprocessing import parent_process

    is_main = threading.current_thread() is threading.main_thread() and not parent_process()
    return is_main and sys.stderr is not None and sys.stderr.isatty()


@contextmanager
def training_bar(title: str, effort: float) -> Iterator[Progress]:
    """Nothing is drawn until progress is first reported."""
    due = 0.0
    with ExitStack() as stack:

        @cache
        def started() -> rich.progress.Progress:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TextColumn

            words = TextColumn("A bot is teaching itself {task.description}, this once", markup=False)
            columns = BarColumn(16, complete_style="cyan"), words, "[dim]Ctrl-C stops"
            bar = Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False)
            bar.add_task(printable(title), total=1)
            return stack.enter_context(bar)

        def show(done: float) -> None:
            nonlocal due
            if effort >= _LEAST_EFFORT_SHOWN and monotonic() >= due and _is_watched():
                due, bar = monotonic() + _SECONDS_BETWEEN_BARS, started()
                bar.update(bar.task_ids[0], completed=done, refresh=True)

        yield show
