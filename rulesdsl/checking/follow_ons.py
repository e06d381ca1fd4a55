"""One mistake gives one message: leaves out the errors that only repeat another, or may stem from one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rulesdsl.diagnostics import Diagnostic

# These sections declare nothing, so the rest can be checked whatever they have lost.
_SELF_CONTAINED = frozenset(
    ["title", "about", "credit", "result", "playtest", "table", "require", "examples"]
)
_ABOUT_A_NAME = ("unknown-name", "needs-owner", "bad-picture", "bad-option", "no-grid")
_MOST_LINES_LISTED = 8
LOOKS_LIKE_A_PICTURE = re.compile(r"""^[^"']*(\./|/\.)""")


def subject(found: Diagnostic) -> str:
    """What the carets are under."""
    return found.excerpt[found.column - 1 : found.column - 1 + found.length]


def _cause(found: Diagnostic) -> object:
    """Equal for errors that one edit would probably mend."""
    is_missing = found.code == "wrong-type" and "which has no" in found.message
    if found.code in _ABOUT_A_NAME or is_missing:
        return subject(found).rpartition(".")[2] or found
    return (found.file, found.line, found.cell) if found.code == "wrong-type" else found


def without_repeats(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Keeps the first error about each name, and lists the other lines in its help."""
    groups: dict[object, list[Diagnostic]] = {}
    for found in diagnostics:
        groups.setdefault(_cause(found) if found.severity == "error" else found, []).append(found)
    return [_with_others(first, others) for first, *others in groups.values()]


def _with_others(first: Diagnostic, others: list[Diagnostic]) -> Diagnostic:
    lines = dict.fromkeys((each.file, each.line) for each in others)
    lines.pop((first.file, first.line), None)
    if not lines:
        return first
    places = [
        f"{'row' if first.cell else 'line'} {line}" if file == first.file else f"{file}:{line}"
        for file, line in lines
    ]
    more = ", …" if len(places) > _MOST_LINES_LISTED else ""
    note = f"`{subject(first)}` is also at {', '.join(places[:_MOST_LINES_LISTED])}{more}"
    return replace(
        first,
        help=f"{first.help}{' ' if first.help.endswith(('?', '.')) else '. '}{note}" if first.help else note,
    )


def is_certain(found: Diagnostic, damaged: set[str], texts: Sequence[str]) -> bool:
    """Whether it would be a problem whatever had to be dropped from the `damaged` sections."""
    if not damaged or found.code in ("limit", "unknown-command", "unmatched-brace"):
        return True
    if found.code == "syntax":
        # A picture is no expression, if the line that declares it has been lost.
        return not LOOKS_LIKE_A_PICTURE.search(found.excerpt)
    if damaged <= _SELF_CONTAINED:
        return found.severity == "error"
    if found.code != "unknown-name" or not found.help.startswith("did you mean"):
        return False
    # A name typed only once cannot have been declared in what was dropped, unless it is a numbered place.
    name = subject(found)
    word = re.compile(rf"\b{re.escape(name)}\b")
    return not name[-1:].isdigit() and sum(len(word.findall(text)) for text in texts) == 1
