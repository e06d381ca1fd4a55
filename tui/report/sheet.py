"""A report with its words and numbers settled, ready for any medium. Its text may come from a rule file."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from interpreter.playtest.findings import Finding, by_level

Tone = Literal["plain", "strong", "faint", "better", "worse"]
_MOST_IN_SHORT, _MOST_KEY_ROWS = 3, 14


class Mark(NamedTuple):
    """An estimate and its interval, each as a share of the chart's length."""

    mean: float
    low: float
    high: float
    at_random: float | None = None


class Scale(NamedTuple):
    ticks: Sequence[tuple[float, str]]
    # Where 0 lies, if marks can be on both sides of it. They are then points, and otherwise bars.
    zero: float | None = None
    # A line to judge the marks by, such as the average player's wins, and what it is.
    even: tuple[float, str] | None = None


class Cell(NamedTuple):
    text: str = ""
    margin: str = ""
    tone: Tone = "plain"

    def __str__(self) -> str:
        return f"{self.text} {self.margin}".rstrip()


@dataclass(frozen=True)
class Row:
    label: str
    cells: Sequence[Cell]
    marks: Sequence[Mark | None] = ()  # one, or one for each of the table's first headings
    tone: Tone = "plain"


@dataclass(frozen=True)
class Trend:
    """Lines across the values of a sweep or the turns of a game, with a mark's shares measured upwards."""

    steps: Sequence[str]
    across: str  # what the steps are
    lines: Sequence[tuple[str, Sequence[Mark | None]]]
    scale: Scale
    chosen: int | None = None  # a step to point out


@dataclass(frozen=True, kw_only=True)
class Part:
    title: str
    note: str = ""
    is_detail: bool = False  # the page folds it away, and a command does not print it


@dataclass(frozen=True, kw_only=True)
class Table(Part):
    headings: Sequence[str]
    rows: Sequence[Row]
    scale: Scale | None = None  # of the rows' marks
    is_key: bool = False  # the page has a small copy of its chart beside the answers
    aside: int | None = None  # a column that can go on a row's second line, where there is no room
    trend: Trend | None = None  # which the page draws in place of the marks

    @property
    def marks(self) -> list[Mark]:
        return [mark for row in self.rows for mark in row.marks if mark]

    @property
    def lengths(self) -> list[int]:
        """Of each column's longest text."""
        columns = zip(self.headings, *(row.cells for row in self.rows), strict=True)
        return [max(len(str(each)) for each in column) for column in columns]

    @property
    def sides(self) -> Sequence[str]:
        """What each of a row's marks is of, if it has several."""
        count = max(len(row.marks) for row in self.rows)
        return self.headings[:count] if count > 1 else ()


@dataclass(frozen=True, kw_only=True)
class Timeline(Part):
    trend: Trend
    ends: Sequence[tuple[str, str]]  # each line's first and last value


@dataclass(frozen=True, kw_only=True)
class Histogram(Part):
    bins: Sequence[str]
    ends: tuple[str, str]
    series: Sequence[tuple[str, Sequence[float]]]  # with the share of games in each bin
    scale: Scale
    top: float  # of the scale


@dataclass(frozen=True)
class Section:
    title: str
    findings: Sequence[Finding]
    parts: Sequence[Part] = ()
    is_aside: bool = False  # it is not one of the answers

    @property
    def in_short(self) -> list[Finding]:
        findings = by_level(self.findings)
        return [each for each in findings[:_MOST_IN_SHORT] if each.level != "calm"] or findings[:2]


@dataclass(frozen=True)
class Sheet:
    title: str
    facts: Sequence[str]
    sections: Sequence[Section]
    notes: Sequence[str]

    @property
    def key_tables(self) -> list[Table]:
        """Of a long table, only the rows that stand out."""
        parts = [part for section in self.sections for part in section.parts]
        tables, room = [], _MOST_KEY_ROWS
        for table in (part for part in parts if isinstance(part, Table) and part.is_key):
            rows = (
                table.rows if len(table.rows) <= room else [row for row in table.rows if row.tone == "strong"]
            )
            if table.trend or 0 < len(rows) <= room:
                tables.append(table if table.trend else replace(table, rows=rows))
                room -= len(rows)
        return tables

    @property
    def answers(self) -> list[Section]:
        return [section for section in self.sections if section.findings and not section.is_aside]
