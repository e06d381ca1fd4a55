"""Commands that we print for the user to type, quoted for the system's shells."""

from __future__ import annotations

import os
import re
import shlex
from pathlib import Path

from rulesdsl.diagnostics import printable


def typed(*words: str | Path, windows: bool = os.name == "nt") -> str:
    return " ".join((_for_windows if windows else _for_posix)(str(word)) for word in words)


def _for_posix(word: str) -> str:
    """Can be typed even if it has bytes that cannot be shown."""
    if printable(word) == word:
        return shlex.quote(word)
    plain = (each for each in range(32, 127) if chr(each) not in "'\\!")
    shown = {byte: chr(byte) for byte in plain}
    return "$'" + "".join(shown.get(byte, f"\\{byte:03o}") for byte in os.fsencode(word)) + "'"


def _for_windows(word: str) -> str:
    """Double quotes are all that cmd and PowerShell share, and a quoted command's name is only text."""
    if re.fullmatch(r"[\w.:/\\-]+", word):
        return word
    # Backslashes are plain, except before a quote.
    escaped = re.sub(r'(\\*)("|\Z)', lambda found: found[1] * 2 + found[2] * 2, printable(word))
    return f'"{escaped}"'
