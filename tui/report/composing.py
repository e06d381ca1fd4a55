"""Chooses what a report shows, and in what order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from interpreter.playtest.comparison import tests_in
from interpreter.playtest.merging import fairness
from interpreter.playtest.plan import MOST_FAILURES
from interpreter.playtest.report import Report
from interpreter.playtest.skilled.results import QUESTIONS, Skilled
from interpreter.playtest.study import PLAYERS, Study, as_typed
from interpreter.playtest.summary import Summary
from interpreter.playtest.tally import MOST_GROUP_VALUES
from interpreter.playtest.wording import counted, listed, spaced
from rulesdsl import Rules
from tui.report.answers import Charts, change_tables, standings
from tui.report.families import family_tables, lengths
from tui.report.sheet import Part, Section, Sheet
from tui.report.tables import Runs


def compose(report: Report, has_flags: bool = True) -> Sheet:
    """Without `has_flags`, the notes suggest none, as the reader is not at a command line."""
    runs = _runs(report.study)
    sections = _skilled_sections(report, report.skilled, runs) if report.skilled else _sections(report, runs)
    notes = [*_notes(report), *(_suggestions(report) if has_flags else ())]
    return Sheet(
        _title(report),
        list(_facts(report)),
        [each for each in sections if each.findings or each.parts],
        notes,
    )


def _runs(study: Study) -> Runs:
    if sweep := study.sweep:
        return Runs([as_typed(value) + "p" * (sweep.name == PLAYERS) for value in sweep.values], sweep.name)
    return Runs([plan.label for plan in study.plans])


def _sections(report: Report, runs: Runs) -> Iterator[Section]:
    if not report.comparisons:
        yield Section("What stands out", report.findings, list(_parts(report, runs)))
        return
    yield Section(QUESTIONS["change"], report.findings, list(_parts(report, runs)))
    yield Section(
        QUESTIONS["fair"], fairness(report.study, report.summaries), list(standings(report.summaries, runs))
    )


def _skilled_sections(report: Report, skilled: Skilled, runs: Runs) -> Iterator[Section]:
    charts, findings = Charts(report, skilled, runs), dict(skilled.answers)
    for topic in dict.fromkeys([*findings, *QUESTIONS]):
        yield Section(QUESTIONS[topic], findings.get(topic, []), charts.of(topic))
    plan, parts = report.study.plans[0], list(_parts(report, runs))
    if plan.is_random:  # the tables above have its figures beside their own, but not its changes or sweeps
        parts = [replace(part, is_detail=True) for part in parts if len(report.summaries) > 1]
    yield Section(
        f"With {listed(list(dict.fromkeys(plan.bots)))} bots", report.findings, parts, is_aside=True
    )


def _parts(report: Report, runs: Runs) -> Iterator[Part]:
    summaries = report.summaries
    if not any(summary.tally.finished for summary in summaries):
        return
    yield from (
        change_tables(report.comparisons, runs) if report.comparisons else family_tables(summaries, runs)
    )
    if not runs.swept:
        yield from lengths(summaries, runs.labels)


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
    lineup = f"bots: {', '.join(bots)}" if plans[0].is_mixed else f"{bots[0]} bots"
    if skilled := report.skilled:
        yield f"{skilled.bot} bots, {counted(skilled.trainings, 'training')}, {_games(skilled.summaries)}"
        yield f"{lineup}, {_games(report.summaries)}"
    else:
        yield from (lineup, _games(report.summaries))
    if report.is_cut_short:
        wanted = report.summaries[0].wanted
        is_short = any(summary.tally.games < wanted for summary in report.summaries)
        yield f"stopped short of {wanted:,}" if is_short else "stopped early"
    yield f"seed {plans[0].seed}"


def _games(summaries: Sequence[Summary]) -> str:
    played = [summary.tally.games for summary in summaries]
    games = counted(max(played), "game") + " each" * (len(summaries) > 1)
    return games if min(played) == max(played) else f"{min(played):,} to {games}"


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
    elif sweep or report.comparisons or report.skilled:
        yield "± gives the 95% interval."
    if tests := len(tests_in((report.skilled or report).comparisons)):
        yield (
            f"Real: too large for luck, allowing for {counted(tests, 'test')}. Noise: luck could do it, "
            "though the true change may be anywhere in its interval. Both are about the change, and neither "
            "says that the game is fair. Percentages change by points."
        )


def _suggestions(report: Report) -> Iterator[str]:
    plan, skilled = report.study.plans[0], report.skilled
    tally = (skilled or report).summaries[0].tally
    # In skilled play, the findings say how to watch a game that went wrong.
    if len(report.summaries) == 1 and tally.games and not (skilled and tally.finished < tally.games):
        which = "failed" if tally.failures else "unfinished" if tally.unfinished else "longest"
        game = "the longest game" if which == "longest" else f"the first {which} game"
        effort = f" --effort {skilled.effort:g}" if skilled else ""
        yield f"To watch {game}, add `--seed {plan.seed}{effort} --save {which}`."
    if plan.is_random and tally.finished and not skilled:
        yield "Random bots do not try to win. For players who do, add `--effort 1`."
