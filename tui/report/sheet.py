"""A report with its words and numbers settled, ready for any medium. Its text may come from a rule file."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from interpreter.playtest.findings import Finding

Tone = Literal["plain", "strong", "faint"]


class Mark(NamedTuple):
    """An estimate and its interval, each as a share of the chart's width."""

    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Row:
    label: str
    cells: Sequence[str]
    mark: Mark | None = None
    tone: Tone = "plain"


@dataclass(frozen=True)
class Trend:
    """Lines across the values of a sweep, with a mark's shares measured upwards."""

    steps: Sequence[str]
    lines: Sequence[tuple[str, Sequence[Mark | None]]]
    ticks: Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Row]
    # Where 0 lies, if marks can be on both sides of it. They are then points, and otherwise bars.
    zero: float | None = None
    trend: Trend | None = None
    note: str = ""


@dataclass(frozen=True)
class Histogram:
    title: str
    bins: Sequence[str]
    ends: tuple[str, str]
    series: Sequence[tuple[str, Sequence[float]]]  # with the share of games in each bin
    note: str = ""

    @property
    def tallest(self) -> float:
        return max(share for _, shares in self.series for share in shares)


@dataclass(frozen=True)
class Sheet:
    title: str
    facts: Sequence[str]
    findings: Sequence[Finding]
    parts: Sequence[Table | Histogram]
    notes: Sequence[str]
