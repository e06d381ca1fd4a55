"""A report with its words and numbers settled, ready for any medium. Its text may come from a rule file."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from interpreter.playtest.findings import Finding, by_level

Tone = Literal["plain", "strong", "faint", "better", "worse"]
_MOST_IN_SHORT = 3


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
    aside: int | None = None  # a column that can go on a row's second line, where there is no room
    trend: Trend | None = None  # which the page draws in place of the marks

    @property
    def marks(self) -> list[Mark]:
        return [mark for row in self.rows for mark in row.marks if mark]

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
        return by_level(self.findings)[:_MOST_IN_SHORT]


@dataclass(frozen=True)
class Sheet:
    title: str
    facts: Sequence[str]
    sections: Sequence[Section]
    notes: Sequence[str]

    @property
    def answers(self) -> list[Section]:
        return [section for section in self.sections if section.findings and not section.is_aside]
