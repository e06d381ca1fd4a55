"""What changed, as tables: between two runs, or at each value of a sweep."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import log10

from interpreter.playtest.comparison import Comparison, Difference
from interpreter.playtest.estimates import Estimate
from interpreter.playtest.figures import Figure
from interpreter.playtest.summary import Summary
from interpreter.playtest.wording import Digits
from tui.report.axis import Axis
from tui.report.families import estimates_of, families_of, title_of
from tui.report.sheet import Cell, Row, Table, Tone
from tui.report.tables import INTERVAL, Line, Runs, left_out, margin, shown, trend_of

_TONES: dict[str, Tone] = {"real": "strong", "noise": "faint", "same": "faint"}
_MOST_EXTRA_PLACES = 8  # enough for one game in the most that a run can have


def difference_tables(comparison: Comparison) -> Iterator[Table]:
    summaries = [comparison.before, comparison.after]
    for family, figures in families_of(summaries).items():
        differences = [found for each in figures if (found := comparison.differences.get(each.path))]
        if not differences:
            continue
        changes = [each.change if family else _in_proportion(each) for each in differences]
        axis, rows = Axis(changes, not family or figures[0].is_share, is_centred=True), []
        for each, change in zip(differences, changes, strict=True):
            cells = change_cells(each, _digits(summaries, each.figure, figures))
            marks = [axis.mark(change)] if each.verdict != "same" else []
            rows.append(Row(each.figure.label, cells, marks, _TONES.get(each.verdict, "plain")))
        yield Table(
            title=title_of(family),
            headings=["before", "after", "change", INTERVAL, "verdict"],
            rows=shown(rows),
            aside=3,
            scale=axis.scale(unit="" if family else "%"),
            note=left_out(rows)
            or ("" if family else "The chart has each change as a part of its figure's size."),
        )


def change_cells(each: Difference, digits: Digits) -> list[Cell]:
    """The change is that between the numbers as they are written, so that a row adds up."""
    (change, low, high), verdict = each.change, Cell(each.verdict, tone=_TONES.get(each.verdict, "plain"))
    if not each.before or not each.after or change is None or each.verdict == "same":
        sides = [digits.amount(side.estimate.mean) if side else "" for side in (each.before, each.after)]
        return [*map(Cell, sides), Cell(), Cell(), verdict]
    times = 100 if digits.unit else 1
    means = [side.mean * times for side in (each.before, each.after)]
    ends = [] if low is None or high is None else [low * times, high * times]
    usual = round(-log10(digits.least * times))
    for places in range(usual, usual + _MOST_EXTRA_PLACES + 1):
        before, after, *bounds = (round(value, places) for value in (*means, *ends))
        written = round(after - before, places)
        # Rounding must not make "seldom" into "never", or a real change into none.
        extremes = {0, 100} if digits.unit else {0}
        if (
            all(mean in extremes or round(mean, places) not in extremes for mean in means)
            and (not bounds or bounds[0] <= written <= bounds[1])
            and (each.verdict != "real" or all((written, *bounds)))
        ):
            break

    def signed(value: float) -> str:
        return f"{value:+,.{places}f}" if value else f"{0:.{places}f}"

    span = "unknown" if not ends else "always" if low == high else " to ".join(map(signed, bounds))
    sides = [f"{value or 0:,.{places}f}{digits.unit}" for value in (before, after)]
    return [*map(Cell, sides), Cell(signed(written)), Cell(span, tone="faint"), verdict]


def _in_proportion(each: Difference) -> Estimate:
    """The change as a part of the figure itself, so that figures in different units can share a chart."""
    bounds = [abs(bound or 0) for side in (each.before, each.after) if side for bound in side.estimate]
    return Estimate(*(None if value is None else value / (max(bounds) or 1) for value in each.change))


def swept_difference_tables(comparisons: Sequence[Comparison], runs: Runs) -> Iterator[Table]:
    summaries = [side for comparison in comparisons for side in (comparison.before, comparison.after)]
    runs = runs._replace(labels=runs.labels[-len(comparisons) :])
    for family, figures in families_of(summaries).items():
        lines, rows = [], []
        for figure in figures:
            found = [comparison.differences.get(figure.path) for comparison in comparisons]
            digits = _digits(summaries, figure, figures)
            rows.append(
                Row(figure.label, [_swept_change(each, digits) if each else Cell() for each in found])
            )
            if _is_charted(figure):
                changes = [each.change if each else Estimate() for each in found]
                lines.append(Line(figure.label, changes, figure.is_share))
        is_share = all(line.is_share for line in lines)
        axis = Axis((each for line in lines for each in line.estimates), is_share, is_centred=True)
        yield Table(
            title=title_of(family),
            headings=runs.labels,
            rows=shown(rows),
            trend=trend_of(lines, runs, axis, axis.scale(unit="")),
            note=left_out(rows),
        )


def _swept_change(each: Difference, digits: Digits) -> Cell:
    if each.verdict == "new":
        return Cell(f"new {digits.amount(each.figure.estimate.mean)}", margin(each.figure.estimate, digits))
    if each.verdict == "same" or each.change.mean is None:
        return Cell(each.verdict, tone="faint")
    is_real = each.verdict == "real"
    change = digits.number(each.change.mean, signed=True) + "*" * is_real
    return Cell(change, margin(each.change, digits), "strong" if is_real else "plain")


def _digits(summaries: Sequence[Summary], figure: Figure, family: Sequence[Figure]) -> Digits:
    alike = filter(_is_charted, family) if _is_charted(figure) else [figure]
    return Digits([at for each in alike for at in estimates_of(summaries, each.path)], figure.is_share)


def _is_charted(figure: Figure) -> bool:
    """The figures of whole games are in different units, so only their shares can be on one chart."""
    return bool(figure.family) or figure.is_share
