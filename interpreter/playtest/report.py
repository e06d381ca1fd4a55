"""All that a study found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from interpreter.playtest.changes import changes_in
from interpreter.playtest.comparison import Comparison, compare
from interpreter.playtest.estimates import ALPHA
from interpreter.playtest.findings import Finding, findings_of
from interpreter.playtest.merging import across_values
from interpreter.playtest.plan import Plan
from interpreter.playtest.running import Run
from interpreter.playtest.saving import number_of
from interpreter.playtest.skilled.answers import skilled_report
from interpreter.playtest.skilled.effort import Effort
from interpreter.playtest.skilled.results import Skilled
from interpreter.playtest.skilled.schedule import Trainings
from interpreter.playtest.skilled.trial import STRIDE, plan_of_game
from interpreter.playtest.study import Study
from interpreter.playtest.summary import Summary
from rulesdsl.diagnostics import Diagnostic


@dataclass(frozen=True)
class Report:
    study: Study
    summaries: list[Summary]
    comparisons: list[Comparison]
    findings: list[Finding]
    is_cut_short: bool
    skilled: Skilled | None = None

    @property
    def failures(self) -> list[Diagnostic]:
        """One for each place at which a rule failed."""
        sides = self.skilled.sides if self.skilled else ()
        summaries = [*self.summaries, *(each for side in sides for each in side.by_bot)]
        errors = [each.error for summary in summaries for each in summary.tally.failures if each.error]
        return list({(each.file, each.line, each.column): each for each in reversed(errors)}.values())

    def game(self, run: int, which: str) -> tuple[Plan, int] | None:
        """How to play again the game that `--save` names, which is a skilled one if it can be."""
        plain = self.summaries[run]
        if self.skilled:
            side, effort = self.skilled.sides[run], Effort(self.skilled.effort, len(self.summaries) > 1)
            for summary in (side.summary, *side.by_bot):
                if (number := number_of(which, summary.tally) or 0) > STRIDE:
                    return plan_of_game(plain.plan, number, effort), number
        return None if (found := number_of(which, plain.tally)) is None else (plain.plan, found)


def report_on(study: Study, runs: Sequence[Run], trainings: Trainings | None = None) -> Report:
    summaries = [Summary(run.plan, run.tally, run.wanted, ALPHA / len(runs)) for run in runs]
    comparisons = compare([(summaries[before], summaries[after]) for before, after in study.pairs])
    found = list(map(changes_in, comparisons)) or list(map(findings_of, summaries))
    findings = across_values(study, found)
    is_over = all(run.is_over for run in runs) and (not trainings or trainings.is_over)
    skilled = skilled_report(study, trainings, summaries) if trainings else None
    return Report(study, summaries, comparisons, findings, not is_over, skilled)
