"""Estimates as a table with a chart: of one run, of the two sides of a change, or across a sweep."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from interpreter.playtest.estimates import Estimate
from interpreter.playtest.wording import Digits
from tui.report.axis import Axis
from tui.report.sheet import Cell, Row, Scale, Table, Tone, Trend

AT_RANDOM, INTERVAL = "at random", "95% interval"
_MOST_ROWS = 60
MOST_LINES = 10


class Runs(NamedTuple):
    """The columns of a table that has one for each run."""

    labels: Sequence[str] = ("",)
    swept: str = ""


class Line(NamedTuple):
    label: str
    estimates: Sequence[Estimate]  # for each run
    is_share: bool
    at_random: Sequence[Estimate] = ()
    more: Sequence[Cell] = ()  # for the table's last columns
    tone: Tone = "plain"
    name: str = ""  # what it is known by in each run, where two might have one label


def table_of(
    title: str,
    heading: str,
    lines: Iterable[Line],
    runs: Runs = Runs(),  # noqa: B008
    *,
    more: Sequence[str] = (),
    even: tuple[float, str] | None = None,
    is_mixed: bool = False,
    note: str = "",
) -> list[Table]:
    """No table, if nothing is known. With `is_mixed` the units differ, and only shares are charted."""
    lines = [line for line in lines if _known(line.estimates)]
    if not lines:
        return []
    charted = [line for line in lines[:_MOST_ROWS] if line.is_share or not is_mixed]
    has_random = not runs.swept and any(_known(line.at_random) for line in lines)
    estimates = [each for line in charted for each in line.estimates]
    others = [Estimate(each.mean) for line in charted for each in line.at_random if has_random]
    is_share = all(line.is_share for line in charted)
    whole = [Estimate(1.0)] * (is_mixed and not runs.swept)  # unlike shares are each a part of the whole
    axis = Axis([*estimates, *others, *whole, Estimate(even and even[0])], is_share)
    shared, rows = Digits(estimates, is_share), []
    for line in lines[:_MOST_ROWS]:
        digits = shared if line in charted else Digits(line.estimates, line.is_share)
        cells = [with_margin(each, digits) for each in line.estimates]
        if len(runs.labels) == 1:
            cells = [Cell(cells[0].text), Cell(interval(line.estimates[0], digits), tone="faint")]
        randoms = [each.mean for each in line.at_random] or [None] * len(line.estimates)
        if has_random:
            beside = " → ".join(digits.amount(mean) for mean in randoms if mean is not None)
            cells.append(Cell(beside, tone="faint"))
        marks = list(map(axis.mark, line.estimates, randoms)) if line in charted and not runs.swept else []
        rows.append(Row(line.label, [*cells, *line.more], marks, line.tone))
    headings = [*([heading, INTERVAL] if len(runs.labels) == 1 else runs.labels), *[AT_RANDOM] * has_random]
    scale = axis.scale(even)
    return [
        Table(
            title=title,
            headings=[*headings, *more],
            rows=rows,
            scale=scale if charted and not runs.swept else None,
            aside=1 if len(runs.labels) == 1 and len(more) > 1 else None,
            trend=trend_of(charted, runs, axis, scale) if runs.swept else None,
            note=f"{note} {left_out(lines)}".strip(),
        )
    ]


def trend_of(lines: Sequence[Line], runs: Runs, axis: Axis, scale: Scale) -> Trend | None:
    marks = [(line.label, list(map(axis.mark, line.estimates))) for line in lines if _known(line.estimates)]
    return Trend(runs.labels, runs.swept, marks, scale) if 0 < len(marks) <= MOST_LINES else None


def shown(rows: Sequence[Row]) -> Sequence[Row]:
    return rows[:_MOST_ROWS]


def left_out(rows: Sequence[object]) -> str:
    return f"{len(rows) - _MOST_ROWS:,} more are in --json." if len(rows) > _MOST_ROWS else ""


def with_margin(estimate: Estimate, digits: Digits) -> Cell:
    return Cell() if estimate.mean is None else Cell(digits.amount(estimate.mean), margin(estimate, digits))


def interval(estimate: Estimate, digits: Digits) -> str:
    if estimate.low is None or estimate.high is None:
        return "unknown"
    if estimate.low == estimate.high:
        return "always"
    # Never seen is not the same as impossible.
    high = max(estimate.high, digits.least) if estimate.low >= 0 else estimate.high
    return f"{digits.number(estimate.low)} to {digits.number(high)}{digits.unit}"


def margin(estimate: Estimate, digits: Digits) -> str:
    """The longer arm of the interval."""
    mean, low, high = estimate
    if mean is None or low is None or high is None or low == high:
        return ""
    return f"±{digits.number(max(mean - low, high - mean, digits.least))}"


def _known(estimates: Sequence[Estimate]) -> bool:
    return any(each.mean is not None for each in estimates)
