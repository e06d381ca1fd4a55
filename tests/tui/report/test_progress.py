import io
import sys

import pytest

from interpreter.playtest.running import Run
from interpreter.playtest.study import design
from tests.interpreter.playtest.support import race
from tui.report import progress


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_long_run_shows_its_progress(monkeypatch, is_terminal):
    stderr, run = io.StringIO(), Run(design(race(), 1).plans[0], 4000)
    stderr.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", stderr)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "80")

    def at(seconds):
        monkeypatch.setattr(progress, "monotonic", lambda: seconds)

    at(0)
    with progress.Progress([run]) as shown:
        at(0.5)
        shown.update(workers=1)
        assert stderr.getvalue() == ""
        at(40)
        shown.update(workers=1)
        assert "--move-limit" in stderr.getvalue()
        at(60)
        run.tally.games = 1000
        shown.update(workers=1)
        assert "1,000 of 4,000 games, 3 min left" in stderr.getvalue()
    assert ("━" in stderr.getvalue()) == is_terminal
