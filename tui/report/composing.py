"""Chooses what a report shows, and in what order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from interpreter.playtest.comparison import tests_in
from interpreter.playtest.plan import MOST_FAILURES
from interpreter.playtest.report import Report
from interpreter.playtest.study import PLAYERS, as_typed
from interpreter.playtest.summary import Summary, length_bins
from interpreter.playtest.tally import MOST_GROUP_VALUES
from interpreter.playtest.wording import counted, listed, spaced
from rulesdsl import Rules
from tui.report import tables
from tui.report.sheet import Histogram, Sheet, Table


def compose(report: Report, has_flags: bool = True) -> Sheet:
    """Without `has_flags`, the notes suggest none, as the reader is not at a command line."""
    notes = [*_notes(report), *(_suggestions(report) if has_flags else ())]
    return Sheet(_title(report), list(_facts(report)), report.findings, list(_parts(report)), notes)


def _parts(report: Report) -> Iterator[Table | Histogram]:
    sweep, summaries = report.study.sweep, report.summaries
    if not any(summary.tally.finished for summary in summaries):
        return
    if sweep:
        steps = [as_typed(value) + "p" * (sweep.name == PLAYERS) for value in sweep.values]
        if report.comparisons:
            yield from tables.swept_difference_tables(report.comparisons, steps[-len(report.comparisons) :])
        else:
            yield from tables.sweep_tables(summaries, steps)
        return
    if report.comparisons:
        yield from tables.difference_tables(report.comparisons[0])
    else:
        yield from tables.run_tables(summaries[0])
    yield from _lengths([summary for summary in summaries if summary.tally.finished])


def _lengths(summaries: Sequence[Summary]) -> Iterator[Histogram]:
    bins = length_bins(summaries)
    if len(bins) < 2:
        return
    names = [f"{each[0]:,}" if len(each) == 1 else f"{each[0]:,} to {each[-1]:,}" for each in bins]
    series = [
        (each.plan.label, [games / each.tally.finished for games in each.histogram(bins)])
        for each in summaries
    ]
    note, tally = "", summaries[0].tally
    if len(summaries) == 1 and tally.shortest and tally.longest:
        note = "Shortest {:,} (game {}), median {:,}, longest {:,} (game {}).".format(
            *tally.shortest, summaries[0].median_moves, *tally.longest
        )
    yield Histogram("Length in moves", names, (f"{bins[0][0]:,}", f"{bins[-1][-1]:,}"), series, note)


def _title(report: Report) -> str:
    study = report.study
    rules, swept = study.plans[0].game.rules, study.sweep.name if study.sweep else ""
    title = rules.title + (f" with {listed(extras)}" if (extras := _additions(rules, None, swept)) else "")
    if study.is_of_a_change:
        additions = _additions(study.plans[1].game.rules, rules, swept)
        title += f": before and after {listed(additions) or 'no change'}"
    if study.sweep:
        title += f", by {'number of players' if swept == PLAYERS else spaced(swept)}"
    return title


def _additions(rules: Rules, base: Rules | None, swept: str) -> list[str]:
    """The house rules and options that set `rules` apart from `base`, or from the plain game."""
    had = [file.source for file in base.document.house_rules] if base else []
    titles = [file.title or file.name for file in rules.document.house_rules if file.source not in had]
    usual = {name: option.default for name, option in rules.model.options.items()}
    usual |= base.options if base else {}
    changed = {name: value for name, value in rules.options.items() if value != usual.get(name)}
    return titles + [f"{name}={as_typed(value)}" for name, value in changed.items() if name != swept]


def _facts(report: Report) -> Iterator[str]:
    plans, sweep = report.study.plans, report.study.sweep
    if not sweep or sweep.name != PLAYERS:
        yield " then ".join(dict.fromkeys(counted(plan.game.players, "player") for plan in plans))
    bots = plans[0].bots
    yield f"bots: {', '.join(bots)}" if plans[0].is_mixed else f"{bots[0]} bots"
    played = [summary.tally.games for summary in report.summaries]
    games = counted(max(played), "game") + " each" * (len(plans) > 1)
    yield games if min(played) == max(played) else f"{min(played):,} to {games}"
    if report.is_cut_short:
        yield f"stopped short of {report.summaries[0].wanted:,}"
    yield f"seed {plans[0].seed}"


def _notes(report: Report) -> Iterator[str]:
    summaries, sweep = report.summaries, report.study.sweep
    if any(len(summary.tally.failures) >= MOST_FAILURES for summary in summaries):
        yield f"A run stops once {MOST_FAILURES} games have failed. They count in no other figure."
    for group in sorted({group for summary in summaries for group in summary.tally.crowded}):
        yield f"`{group}` has too many values, so only its lowest {MOST_GROUP_VALUES} are counted."
    if sweep and report.comparisons:
        since = (
            "the change" if report.study.is_of_a_change else f"the change from {sweep.at(sweep.values[:1])}"
        )
        yield f"Each cell is {since}, ± its 95% interval, with * if it is real."
    elif sweep:
        yield "± gives the 95% interval."
    if tests := len(tests_in(report.comparisons)):
        yield (
            f"Real: too large for luck, allowing for {counted(tests, 'test')}. Noise: luck could do it, "
            "though the true change may be anywhere in its interval. Percentages change by points."
        )


def _suggestions(report: Report) -> Iterator[str]:
    plan, tally = report.study.plans[0], report.summaries[0].tally
    if len(report.summaries) == 1 and tally.games:
        which = "failed" if tally.failures else "unfinished" if tally.unfinished else "longest"
        game = "the longest game" if which == "longest" else f"the first {which} game"
        yield f"To watch {game}, add `--seed {plan.seed} --save {which}`."
    if plan.is_random and tally.finished:
        yield "Random bots do not try to win. For more lifelike games, add `--bots easy`."
