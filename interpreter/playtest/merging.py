"""The findings of several runs as one list, which says each thing once, and where it holds."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.playtest.findings import Finding, by_level, findings_of
from interpreter.playtest.study import Study
from interpreter.playtest.summary import Summary
from rulesdsl.model.declarations import OptionValue

_OF_FAIRNESS = (
    *("seat-advantage", "even-seats", "uneven-group", "even-group"),
    *("almost-never-wins", "almost-always-wins", "solo-wins"),
)
_OF_BOTH_SIDES = (*_OF_FAIRNESS, "players")


def fairness(study: Study, summaries: Sequence[Summary]) -> list[Finding]:
    found = [[each for each in findings_of(summary) if each.code in _OF_FAIRNESS] for summary in summaries]
    return across_runs(study, found)


def across_runs(study: Study, found: Sequence[Sequence[Finding]]) -> list[Finding]:
    """From a list for each of the study's plans."""
    if not study.is_of_a_change:
        return across_values(study, found)
    before, after = (
        {each.headline: each for each in across_values(study, found[side::2])} for side in (0, 1)
    )
    merged = []
    for headline, finding in after.items():
        # What is calm on both sides is told of one, as the tables have the other.
        if (old := before.pop(headline, None)) and (old.level != "calm" or old.code in _OF_BOTH_SIDES):
            merged.append(finding._replace(detail=_both(old.detail, finding.detail)).under("On both sides"))
        else:
            merged.append(finding.under("After the change"))
    return by_level([*merged, *(finding.under("Before the change") for finding in before.values())])


def _both(before: str, after: str) -> str:
    """Advice that both end with is given once."""
    own = [sentence for sentence in before.split(". ") if sentence not in after.split(". ")]
    return f"before, {'. '.join(own)}. After, {after}" if own else after


def across_values(study: Study, found: Sequence[Sequence[Finding]]) -> list[Finding]:
    """From a list for each value of the sweep, or just one if there is none."""
    if not (sweep := study.sweep):
        return by_level(found[0])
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
