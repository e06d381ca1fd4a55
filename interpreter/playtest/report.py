"""All that a study found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from interpreter.playtest.changes import changes_in
from interpreter.playtest.comparison import Comparison, compare
from interpreter.playtest.estimates import ALPHA
from interpreter.playtest.findings import Finding, by_level, findings_of
from interpreter.playtest.running import Run
from interpreter.playtest.skilled.results import Skilled
from interpreter.playtest.study import Study, Sweep
from interpreter.playtest.summary import Summary
from rulesdsl.model.declarations import OptionValue


@dataclass(frozen=True)
class Report:
    study: Study
    summaries: list[Summary]
    comparisons: list[Comparison]
    findings: list[Finding]
    is_cut_short: bool
    skilled: Skilled | None = None


def report_on(study: Study, runs: Sequence[Run]) -> Report:
    summaries = [Summary(run.plan, run.tally, run.wanted, ALPHA / len(runs)) for run in runs]
    comparisons = compare([(summaries[before], summaries[after]) for before, after in study.pairs])
    found = list(map(changes_in, comparisons)) or list(map(findings_of, summaries))
    findings = _across(study.sweep, found) if study.sweep else found[0]
    return Report(study, summaries, comparisons, findings, not all(run.is_over for run in runs))


def _across(sweep: Sweep, found: Sequence[list[Finding]]) -> list[Finding]:
    """Says each thing once, with the values at which it holds."""
    # When each value is compared with the first, the first has no findings of its own.
    values = sweep.values[-len(found) :]
    alike: dict[str, dict[OptionValue, Finding]] = {}
    for value, findings in zip(values, found, strict=True):
        for finding in findings:
            alike.setdefault(finding.headline, {})[value] = finding
    merged = []
    for cases in alike.values():
        value, first = next(iter(cases.items()))
        detail = f"with {sweep.at(list(cases))}"
        if len(cases) == 1:
            detail += f", {first.detail}"
        elif first.level != "calm":
            detail += f". With {sweep.at([value])}, {first.detail}"
        merged.append(first._replace(detail=detail))
    return by_level(merged)
