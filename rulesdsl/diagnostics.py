"""Problems in rule files, as data, and the one function that draws them."""

from __future__ import annotations

import difflib
import heapq
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from rulesdsl import limits

Severity = Literal["error", "warning"]
_WIDEST_EXCERPT = 160
_MOST_NAMES_LISTED = 24
# A line, and so a name or a value, may be as long as its file.
_LONGEST_KEPT = 1_200
_LONGEST_COMPARED = 60
_MOST_COMPARED = 100


@dataclass(frozen=True)
class Cell:
    """A place in a sheet. `tab` is empty if its file has only one."""

    tab: str
    row: int
    column: int
    heading: str

    def __str__(self) -> str:
        letters, number = "", self.column
        while number:
            number, last = divmod(number - 1, 26)
            letters = chr(ord("A") + last) + letters
        tab = f"sheet {self.tab}, " if self.tab else ""
        return f"{tab}row {self.row}, column {letters}" + (f" ({self.heading[:40]})" if self.heading else "")


@dataclass(frozen=True)
class Source:
    """A rule file's name, as people should see it, and its decoded text. Or a sheet's, and one cell's."""

    name: str
    text: str = field(repr=False)
    cell: Cell | None = None


@dataclass(frozen=True)
class Span:
    """A stretch of a source, in characters from its start."""

    source: Source
    start: int
    end: int

    @property
    def line(self) -> int:
        cell = self.source.cell
        return cell.row if cell else self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}"


@dataclass(frozen=True)
class Diagnostic:
    """One problem. `line` and `column` count from 1, and `code` is stable across releases.

    In a sheet, `cell` says in words which cell it is, `line` is its row, and `column` counts within the cell.
    """

    file: str
    line: int
    column: int
    message: str
    help: str = ""
    severity: Severity = "error"
    code: str = ""
    excerpt: str = ""
    length: int = 1
    cell: str = ""

    @classmethod
    def at(
        cls, span: Span, code: str, message: str, help: str = "", severity: Severity = "error"
    ) -> Diagnostic:
        text, column = span.source.text, span.column
        line_end = text.find("\n", span.start)
        line_end = len(text) if line_end < 0 else line_end
        line_start = span.start - column + 1
        excerpt = (
            text[line_start : min(line_end, span.start + _LONGEST_KEPT)] if column <= _LONGEST_KEPT else ""
        )
        message, help = _shortened(message), _shortened(help)
        length = max(1, min(span.end, line_end) - span.start)
        cell = str(span.source.cell or "")
        return cls(span.source.name, span.line, column, message, help, severity, code, excerpt, length, cell)

    def __str__(self) -> str:
        where = f"{self.file}, {self.cell}" if self.cell else f"{self.file}:{self.line}:{self.column}"
        lines = [f"{where}: {self.severity}: {self.message}"]
        if self.excerpt.strip():
            skipped = max(0, self.column - _WIDEST_EXCERPT // 2) if len(self.excerpt) > _WIDEST_EXCERPT else 0
            shown = self.excerpt[skipped : skipped + _WIDEST_EXCERPT].replace("\t", " ")
            start = self.column - 1 - skipped
            carets = "^" * max(1, cells(shown[start : start + self.length]))
            lines.append(f"  {self.line} | {shown}")
            lines.append(f"  {' ' * len(str(self.line))} | {' ' * cells(shown[:start])}{carets}")
        if self.help:
            lines.append(f"  help: {self.help}")
        return "\n".join(printable(line) for line in lines)


class RulesError(Exception):
    """The rules cannot be loaded, or failed in play."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    @classmethod
    def at(cls, span: Span, code: str, message: str, help: str = "") -> RulesError:
        return cls([Diagnostic.at(span, code, message, help)])

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class Report:
    """Collects problems, one to a position, so that a run can show them all.

    Past the limit, it ignores warnings, and raises `RulesError` at an error unless it is `patient`.
    """

    def __init__(self, patient: bool = False) -> None:
        self._found: dict[tuple[str, int, str, int, Severity], Diagnostic] = {}
        self._counts = {"error": 0, "warning": 0}
        self._patient = patient

    def add(self, diagnostic: Diagnostic) -> None:
        key = (diagnostic.file, diagnostic.line, diagnostic.cell, diagnostic.column, diagnostic.severity)
        if key in self._found or (diagnostic.severity == "warning" and not self.takes_warnings):
            return
        if diagnostic.severity == "error" and self._counts["error"] >= limits.PROBLEMS and not self._patient:
            message = f"checking stopped here, at the limit of {limits.PROBLEMS} problems"
            last = replace(diagnostic, message=message, help="mend those, and check again", code="limit")
            raise RulesError([*(found for found in self.diagnostics if found.severity == "error"), last])
        self._found[key] = diagnostic
        self._counts[diagnostic.severity] += 1

    @property
    def takes_warnings(self) -> bool:
        return self._counts["warning"] < limits.PROBLEMS

    def error(self, span: Span, code: str, message: str, help: str = "") -> None:
        self.add(Diagnostic.at(span, code, message, help))

    def warn(self, span: Span, code: str, message: str, help: str = "") -> None:
        self.add(Diagnostic.at(span, code, message, help, "warning"))

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return [self._found[key] for key in sorted(self._found)]

    @property
    def failed(self) -> bool:
        return self._counts["error"] > 0

    def raise_if_failed(self) -> None:
        if self.failed:
            raise RulesError(found for found in self.diagnostics if found.severity == "error")


def closest(name: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `name` is probably a slip for."""
    if len(name) > _LONGEST_COMPARED:
        return None
    folded = unicodedata.normalize("NFKC", name).casefold()  # A Japanese keyboard types `ｄｅｃｋ`.
    by_folded = {candidate.casefold(): candidate for candidate in candidates if candidate != name}
    letters = set(folded)
    likely = heapq.nsmallest(
        _MOST_COMPARED, by_folded, key=lambda each: len(letters.symmetric_difference(each))
    )
    near = difflib.get_close_matches(folded, likely, n=1, cutoff=0.7)
    # Two letters swapped in a short name are too much of it for the measure above.
    near = near or [each for each in _swaps(folded) if each in by_folded]
    return by_folded[near[0]] if near else None


def _swaps(name: str) -> list[str]:
    return [name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in range(len(name) - 1)]


def _shortened(text: str) -> str:
    half = _LONGEST_KEPT // 2
    return text if len(text) <= _LONGEST_KEPT else f"{text[:half]}…{text[-half:]}"


def suggest(name: str, candidates: Iterable[str], listing: str = "you can use") -> str:
    """Help for an unknown name: the near miss if there is one, and otherwise what there is."""
    names = list(dict.fromkeys(candidates))
    if near := closest(name, names):
        return f"did you mean `{near}`?" + (" Capitals matter." if near.casefold() == name.casefold() else "")
    more = ", …" if len(names) > _MOST_NAMES_LISTED else ""
    return f"{listing} {', '.join(f'`{each}`' for each in names[:_MOST_NAMES_LISTED])}{more}" if names else ""


def printable(text: str) -> str:
    """Replaces whatever could steer a terminal or reorder a line. Joiners stay, since scripts need them."""
    if text.isprintable():
        return text
    return "".join("\ufffd" if _is_control(character) else character for character in text)


def _is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp") and character not in "\u200c\u200d"
    )


def cells(text: str) -> int:
    return sum(
        0 if unicodedata.combining(character) else 2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
    )
