"""Figures as tables: of one run, of the differences between two, and across a sweep."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from interpreter.playtest.comparison import Comparison, Difference
from interpreter.playtest.estimates import Estimate
from interpreter.playtest.figures import Figure, Path, digits_for
from interpreter.playtest.summary import Summary, headline_paths
from interpreter.playtest.wording import Digits, spaced
from tui.report.axis import Axis
from tui.report.sheet import Row, Table, Tone, Trend

_INTERVAL = "95% interval"
_MOST_ROWS = 60
_MOST_LINES = 10
_TONES: dict[str, Tone] = {"real": "strong", "noise": "faint", "same": "faint"}
_LAST_HEADINGS = {"actions": ["in games"], "groups": ["players"]}
# A figure, and its estimate at each step of a sweep.
_Lines = Sequence[tuple[Figure, list[Estimate]]]


def run_tables(summary: Summary) -> Iterator[Table]:
    for family, figures in _families([summary]).items():
        known = [figure for figure in figures if figure.sums.games]
        axis = Axis(figure.estimate for figure in known) if family else Axis([Estimate(1.0)])
        rows = []
        for figure in known:
            digits = digits_for(_in_same_unit(figure, known))
            cells = [digits.amount(figure.mean), _interval(figure.estimate, digits), *_last(summary, figure)]
            rows.append(Row(figure.label, cells, axis.mark(figure.estimate) if _is_charted(figure) else None))
        first = {"wins": "wins", "score": "score", "uses": "a game"}[family[-1]] if family else "average"
        if rows:
            headings = [first, _INTERVAL, *_LAST_HEADINGS.get(_kind(family), [])]
            yield _table(family, headings, rows, zero=axis.zero or None)


def _last(summary: Summary, figure: Figure) -> list[str]:
    if _kind(figure.family) == "groups":
        return [f"{figure.sums.size:,}"]
    if _kind(figure.family) != "actions":
        return []
    if figure.path[1] not in summary.legal_actions:
        return ["not legal"]
    return [Digits([], is_share=True).amount(summary.figures[*figure.path[:2], "games"].mean)]


def difference_tables(comparison: Comparison) -> Iterator[Table]:
    for family, figures in _families([comparison.before, comparison.after]).items():
        differences = [found for each in figures if (found := comparison.differences.get(each.path))]
        changes = [each.change if family else _in_proportion(each) for each in differences]
        axis, rows = Axis(changes, is_centred=True), []
        for each, change in zip(differences, changes, strict=True):
            cells = _change_cells(each, digits_for(_in_same_unit(each.figure, figures)))
            mark = axis.mark(change) if each.verdict != "same" else None
            rows.append(Row(each.figure.label, cells, mark, _TONES.get(each.verdict, "plain")))
        if rows:
            yield _table(family, ["before", "after", "change", _INTERVAL, "verdict"], rows, zero=axis.zero)


def _change_cells(each: Difference, digits: Digits) -> list[str]:
    sides = [digits.amount(side.estimate.mean) if side else "" for side in (each.before, each.after)]
    if each.change.mean is None or each.verdict == "same":
        return [*sides, "", "", each.verdict]
    change = digits.number(each.change.mean, signed=True)
    return [*sides, change, _interval(each.change, digits, signed=True), each.verdict]


def _in_proportion(each: Difference) -> Estimate:
    """The change as a part of the figure itself, so that figures in different units can share a chart."""
    bounds = [abs(bound or 0) for side in (each.before, each.after) if side for bound in side.estimate]
    return Estimate(*(None if value is None else value / (max(bounds) or 1) for value in each.change))


def sweep_tables(summaries: Sequence[Summary], steps: Sequence[str]) -> Iterator[Table]:
    for family, figures in _families(summaries).items():
        lines, rows = [], []
        for figure in figures:
            found = [summary.figures.get(figure.path) for summary in summaries]
            line = [each.estimate if each else Estimate() for each in found]
            digits = _digits_across(summaries, figure, figures)
            cells = ["" if at.mean is None else digits.amount(at.mean) + _margin(at, digits) for at in line]
            lines.append((figure, line))
            rows.append(Row(figure.label, cells))
        yield _table(family, steps, rows, trend=_trend(steps, lines, "%"))


def swept_difference_tables(comparisons: Sequence[Comparison], steps: Sequence[str]) -> Iterator[Table]:
    summaries = [side for comparison in comparisons for side in (comparison.before, comparison.after)]
    for family, figures in _families(summaries).items():
        lines, rows = [], []
        for figure in figures:
            found = [comparison.differences.get(figure.path) for comparison in comparisons]
            digits = _digits_across(summaries, figure, figures)
            lines.append((figure, [each.change if each else Estimate() for each in found]))
            rows.append(Row(figure.label, [_swept_change(each, digits) if each else "" for each in found]))
        yield _table(family, steps, rows, trend=_trend(steps, lines, ""))


def _swept_change(each: Difference, digits: Digits) -> str:
    if each.verdict == "new":
        return f"new {digits.amount(each.figure.estimate.mean)}"
    if each.verdict == "same" or each.change.mean is None:
        return each.verdict
    star = "*" * (each.verdict == "real")
    return digits.number(each.change.mean, signed=True) + _margin(each.change, digits) + star


def _digits_across(summaries: Sequence[Summary], figure: Figure, family: Sequence[Figure]) -> Digits:
    paths = [each.path for each in _in_same_unit(figure, family)]
    return digits_for([each.figures[path] for each in summaries for path in paths if path in each.figures])


def _trend(steps: Sequence[str], lines: _Lines, unit: str) -> Trend | None:
    lines = [each for each in lines if _is_charted(each[0]) and any(at.mean is not None for at in each[1])]
    if not 0 < len(lines) <= _MOST_LINES:
        return None
    axis, is_share = Axis(each for _, line in lines for each in line), lines[0][0].is_share
    values = axis.round_out()
    ticks = [(axis.at(value), f"{value * 100:g}{unit}" if is_share else f"{value:,g}") for value in values]
    return Trend(steps, [(figure.label, list(map(axis.mark, line))) for figure, line in lines], ticks)


def _is_charted(figure: Figure) -> bool:
    """The figures of whole games are in different units, so only their shares can be on one chart."""
    return bool(figure.family) or figure.is_share


def _in_same_unit(figure: Figure, family: Sequence[Figure]) -> list[Figure]:
    return list(filter(_is_charted, family)) if _is_charted(figure) else [figure]


def _families(summaries: Sequence[Summary]) -> dict[Path, list[Figure]]:
    """Any one run's figure stands for the same figure of the others."""
    figures = {path: figure for summary in summaries for path, figure in summary.figures.items()}
    families: dict[Path, list[Figure]] = {}
    for path in headline_paths(summaries):
        families.setdefault(figures[path].family, []).append(figures[path])
    order = ["bots", "seats", "groups", "", "actions"]
    return dict(sorted(families.items(), key=lambda family: order.index(_kind(family[0]))))


def _kind(family: Path) -> str:
    return str(family[0]) if family else ""


def _table(
    family: Path,
    headings: Sequence[str],
    rows: list[Row],
    zero: float | None = None,
    trend: Trend | None = None,
) -> Table:
    if _kind(family) in ("", "actions"):
        title = "Uses of actions" if family else "Games"
    else:
        by = spaced(family[1]) if family[0] == "groups" else family[0].removesuffix("s")
        title = f"{'Wins' if family[-1] == 'wins' else 'Score'} by {by}"
    note = f"{len(rows) - _MOST_ROWS:,} more are in --json." if len(rows) > _MOST_ROWS else ""
    return Table(title, headings, rows[:_MOST_ROWS], zero, trend, note)


def _interval(estimate: Estimate, digits: Digits, signed: bool = False) -> str:
    if estimate.low is None or estimate.high is None:
        return "unknown"
    if estimate.low == estimate.high:
        return "always"
    if signed:
        return f"{digits.number(estimate.low, signed)} to {digits.number(estimate.high, signed)}"
    # Never seen is not the same as impossible.
    high = max(estimate.high, digits.least) if estimate.low >= 0 else estimate.high
    return f"{digits.number(estimate.low)} to {digits.number(high)}{digits.unit}"


def _margin(estimate: Estimate, digits: Digits) -> str:
    """The longer arm of the interval."""
    mean, low, high = estimate
    if mean is None or low is None or high is None or low == high:
        return ""
    return f" ±{digits.number(max(mean - low, high - mean, digits.least))}"
