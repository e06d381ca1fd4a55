"""A report as JSON data. `docs/playtest.md` describes each key, and none may change its meaning."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from interpreter.playtest.comparison import Comparison, Difference, tests_in
from interpreter.playtest.findings import Finding, findings_of
from interpreter.playtest.report import Report
from interpreter.playtest.skilled.data import curve_data, side_data
from interpreter.playtest.skilled.results import Skilled
from interpreter.playtest.study import Study
from interpreter.playtest.summary import Summary

FORMAT = 1
Data = dict[str, Any]


def as_data(report: Report) -> Data:
    data = {"format": FORMAT, "interrupted": report.is_cut_short} | _runs(report)
    return data | {"skilled": _skilled(report.study, report.skilled)} if report.skilled else data


def _skilled(study: Study, skilled: Skilled) -> Data:
    return {
        "bot": skilled.bot,
        "effort": skilled.effort,
        "trainings": skilled.trainings,
        "findings": [
            each | {"topic": topic} for topic, findings in skilled.answers for each in _findings(findings)
        ],
        "runs": [_labelled(side.summary) | side_data(side) for side in skilled.sides],
        "curve": skilled.curve and curve_data(skilled.curve),
        **_comparisons(study, skilled.comparisons),
    }


def _runs(report: Report) -> Data:
    study = report.study
    if len(study.plans) == 1:
        return _run(report.summaries[0])
    return {
        "seed": study.plans[0].seed,
        "sweep": study.sweep and {"name": study.sweep.name, "values": list(study.sweep.values)},
        "findings": _findings(report.findings),
        "runs": list(map(_labelled, report.summaries)),
        **_comparisons(study, report.comparisons),
    }


def _comparisons(study: Study, comparisons: Sequence[Comparison]) -> Data:
    pairs = [
        {"before": before, "after": after, "differences": [*map(_difference, each.differences.values())]}
        for (before, after), each in zip(study.pairs, comparisons, strict=True)
    ]
    return {"tests": len(tests_in(comparisons)), "comparisons": pairs} if pairs else {}


def _labelled(summary: Summary) -> Data:
    return {"label": summary.plan.label} | _run(summary)


def _run(summary: Summary) -> Data:
    plan, tally, rules = summary.plan, summary.tally, summary.plan.game.rules
    data: Data = {
        "game": rules.name,
        "house_rules": [file.name for file in rules.document.house_rules],
        "options": dict(rules.options),
        "players": plan.game.players,
        "lineup": list(plan.bots),
        "seed": plan.seed,
        "move_limit": plan.move_limit,
        "games": tally.games,
        "unfinished": tally.unfinished,
        "failed": len(tally.failures),
        "findings": _findings(findings_of(summary)),
        **_figures(summary),
        "median_moves": summary.median_moves,
    }
    for name, game in (("shortest", tally.shortest), ("longest", tally.longest)):
        data[name] = game and {"game": game[1], "moves": game[0]}
    data["first_unfinished"] = tally.first_unfinished
    data["failures"] = [
        {"game": number, "seed": plan.seed_of(number), "moves": moves}
        | {key: getattr(error, key) for key in ("file", "line", "column", "code", "message")}
        for number, moves, error in tally.failures
    ]
    return data


def _figures(summary: Summary) -> Data:
    groups: Data = {name: {} for name in summary.plan.game.rules.model.scoring.group_by}
    data: Data = {"seats": {}, "groups": groups, "bots": {}, "measures": {}, "actions": {}}
    for (*keys, last), figure in summary.figures.items():
        holder = data
        for key in keys:
            holder = holder.setdefault(key, {})
        holder[last] = figure.estimate._asdict()
        if keys[:1] in (["groups"], ["bots"]):
            holder["players"] = figure.sums.size
    for name, action in data["actions"].items():
        action["legal"] = name in summary.legal_actions
    data["seats"] = list(data["seats"].values())
    # The figures of whole games read best first.
    return {key: data.pop(key) for key in ("moves", "no_winner", "shared_win", "unfinished_share")} | data


def _difference(each: Difference) -> Data:
    return {
        "figure": list(each.figure.path),
        "before": each.before and each.before.estimate._asdict(),
        "after": each.after and each.after.estimate._asdict(),
        "change": each.change._asdict(),
        "p": each.chance,
        "verdict": each.verdict,
    }


def _findings(findings: Sequence[Finding]) -> list[Data]:
    return [{"code": each.code, "level": each.level, "text": str(each)} for each in findings]
