"""A file that YAML could not read, looked at line by line."""

from __future__ import annotations

import re
from dataclasses import dataclass

from rulesdsl.diagnostics import Diagnostic, Source, Span

KEY = re.compile(r"""(?:"[^"]*"|'[^']*'|[^\s"'\[{#](?:[^:#]|:(?! |$))*?) *:(?: +|$)""")
# A line may be as long as the file, and nobody needs help with the far end of one.
LONGEST_STUDIED = 2_000
BULLET = re.compile(r"([–—•◦▪·*+]|[0-9]{1,2}[.)]) +(?=\w)")
NOT_A_DASH = "a step starts with a plain dash and a space"
_COMMENT = re.compile(r" #(?: |$)")


@dataclass(frozen=True)
class Mistake:
    """`text` is a value that only lacks quotes, so that reading can go on as if it had them."""

    diagnostic: Diagnostic
    text: Span | None = None


@dataclass(frozen=True)
class Lines:
    source: Source
    text: str

    def mistake(self, at: int, message: str, help: str, length: int = 1, code: str = "yaml") -> Mistake:
        return Mistake(Diagnostic.at(Span(self.source, at, at + length), code, message, help))

    def start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def rest(self, at: int) -> str:
        """To the end of the line, without its comment."""
        line = self.text[at : at + LONGEST_STUDIED].partition("\n")[0]
        return _COMMENT.split(line, maxsplit=1)[0].rstrip()

    def above(self, at: int) -> list[tuple[int, str]]:
        """The nearest line above, and then each that it lies under, with their numbers."""
        found: list[tuple[int, str]] = []
        for number, line in reversed(list(enumerate(self.text[: self.start(at)].split("\n"), 1))):
            if line.lstrip()[:1] not in ("", "#") and (
                not found or indent_of(line) < indent_of(found[-1][1])
            ):
                found.append((number, line[:LONGEST_STUDIED]))
        return found


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def after_dashes(line: str) -> int:
    found = re.match(r" *(?:- +)*", line)
    return found.end() if found else 0
