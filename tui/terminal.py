"""Screens need a terminal."""

from __future__ import annotations

import os
import sys


def require_terminal() -> None:
    """Exits with a message unless there is a terminal, or a browser stands in for one.

    Otherwise a screen would wait for keys that can never come.
    """
    if os.environ.get("TEXTUAL_DRIVER"):
        return
    # Textual draws on standard error.
    if all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        return
    print(
        "error: the table needs a terminal, and this is a pipe or a file.\n"
        "  help: run it in a terminal, play in a browser with `rulesdsl web`, "
        "or let bots play with `rulesdsl simulate`.",
        file=sys.stderr,
    )
    raise SystemExit(1)
