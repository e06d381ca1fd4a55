"""Runs the `rulesdsl` command in this process."""

import contextlib
import io
from typing import NamedTuple

from tui.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def rulesdsl(*arguments):
    out, err, status = io.StringIO(), io.StringIO(), 0
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            main([str(each) for each in arguments])
        except SystemExit as stop:
            status = stop.code or 0
    return Outcome(status, out.getvalue(), err.getvalue())
