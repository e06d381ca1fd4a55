"""What depends on the user's terminal and shell."""

from __future__ import annotations

import os
import shlex
import sys
from pathlib import Path

from rulesdsl.diagnostics import printable


def as_argument(path: Path) -> str:
    """The path as it is typed in a command, even if its name has bytes that cannot be shown."""
    text = str(path)
    if os.name == "nt":
        return printable(f'"{text}"')
    if printable(text) == text:
        return shlex.quote(text)
    plain = (each for each in range(32, 127) if chr(each) not in "'\\!")
    shown = {byte: chr(byte) for byte in plain}
    return "$'" + "".join(shown.get(byte, f"\\{byte:03o}") for byte in os.fsencode(text)) + "'"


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
