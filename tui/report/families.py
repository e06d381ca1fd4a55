"""The figures that every run has, with a table for each family of them."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from statistics import fmean

from interpreter.playtest.estimates import Estimate
from interpreter.playtest.figures import Figure, Path
from interpreter.playtest.summary import Summary, headline_paths, length_bins
from interpreter.playtest.wording import Digits, spaced
from tui.report.axis import Axis
from tui.report.sheet import Cell, Histogram, Table
from tui.report.tables import Line, Runs, table_of

KINDS = ("bots", "seats", "groups", "games", "actions")
STANDINGS = KINDS[:3]
_HEADINGS = {"wins": "wins", "score": "score", "uses": "a game"}
_LAST_HEADINGS = {"actions": ["in games"], "groups": ["players"]}


def families_of(summaries: Sequence[Summary]) -> dict[Path, list[Figure]]:
    """Any one run's figure stands for the same figure of the others."""
    figures = {path: figure for summary in summaries for path, figure in summary.figures.items()}
    families: dict[Path, list[Figure]] = {}
    for path in headline_paths(summaries):
        families.setdefault(figures[path].family, []).append(figures[path])
    return dict(sorted(families.items(), key=lambda family: KINDS.index(_kind(family[0]))))


def title_of(family: Path) -> str:
    if _kind(family) not in STANDINGS:
        return "Uses of actions" if family else "Games"
    by = spaced(family[1]) if family[0] == "groups" else family[0].removesuffix("s")
    return f"{'Wins' if family[-1] == 'wins' else 'Score'} by {by}"


def family_tables(
    summaries: Sequence[Summary],
    runs: Runs,
    kinds: Collection[str] = KINDS,
    at_random: Sequence[Summary] = (),
) -> Iterator[Table]:
    for family, figures in families_of(summaries).items():
        kind = _kind(family)
        if kind not in kinds:
            continue
        more = _LAST_HEADINGS.get(kind, []) if len(summaries) == 1 and not at_random else []
        lines = [
            Line(
                figure.label,
                estimates_of(summaries, figure.path),
                figure.is_share,
                estimates_of(at_random, figure.path),
                [Cell(_last(summaries[0], figure))] if more else [],
            )
            for figure in figures
        ]
        even = _average_player(summaries[-1], family) if kind in STANDINGS and not runs.swept else None
        heading = _HEADINGS[family[-1]] if family else "average"
        yield from table_of(title_of(family), heading, lines, runs, more=more, even=even, is_mixed=not family)


def estimates_of(summaries: Sequence[Summary], path: Path) -> list[Estimate]:
    return [each.figures[path].estimate if path in each.figures else Estimate() for each in summaries]


def _kind(family: Path) -> str:
    return str(family[0]) if family else "games"


def _last(summary: Summary, figure: Figure) -> str:
    if _kind(figure.family) == "groups":
        return f"{figure.sums.size:,}"
    if figure.path[1] not in summary.legal_actions:
        return "not legal"
    return Digits([], is_share=True).amount(summary.figures[*figure.path[:2], "games"].mean)


def _average_player(summary: Summary, family: Path) -> tuple[float, str] | None:
    seats = summary.family("seats", family[-1])
    if len(seats) == 1 or not summary.tally.finished:
        return None
    average = fmean(seat.mean for seat in seats)
    amount = Digits([seat.estimate for seat in seats], seats[0].is_share).amount(average)
    return average, f"the average player {summary.plan.label}".strip() + f", {amount}"


def lengths(summaries: Sequence[Summary], labels: Sequence[str]) -> Iterator[Histogram]:
    runs = [(label, each) for label, each in zip(labels, summaries, strict=True) if each.tally.finished]
    bins = length_bins(summaries)
    if len(bins) < 2:
        return
    series = [
        (label, [games / each.tally.finished for games in each.histogram(bins)]) for label, each in runs
    ]
    axis = Axis([Estimate(max(shares)) for _, shares in series], is_share=True)
    note, tally = "", summaries[0].tally
    if not summaries[0].plan.label and tally.shortest and tally.longest:
        note = "Shortest {:,} (game {}), median {:,}, longest {:,} (game {}).".format(
            *tally.shortest, summaries[0].median_moves, *tally.longest
        )
    yield Histogram(
        title="Length in moves",
        bins=[f"{each[0]:,}" if len(each) == 1 else f"{each[0]:,} to {each[-1]:,}" for each in bins],
        ends=(f"{bins[0][0]:,}", f"{bins[-1][-1]:,}"),
        series=series,
        scale=axis.scale(),
        top=1 / axis.at(1),
        note=note,
    )
