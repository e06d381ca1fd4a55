import io
import sys

import pytest

from tui.report import progress


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_long_run_shows_its_progress(monkeypatch, is_terminal):
    stderr = io.StringIO()
    stderr.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", stderr)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "80")

    def at(seconds):
        monkeypatch.setattr(progress, "monotonic", lambda: seconds)

    at(0)
    with progress.Progress() as shown:
        at(0.5)
        shown.update(1, 0, "0 of 4,000 games")
        assert stderr.getvalue() == ""
        at(40)
        shown.update(1, 0, "0 of 4,000 games")
        assert "--move-limit" in stderr.getvalue()
        at(60)
        shown.update(1, 0.25, "1,000 of 4,000 games")
        assert "1,000 of 4,000 games, 3 min left" in stderr.getvalue()
    assert ("━" in stderr.getvalue()) == is_terminal
