"""From a study's trainings to its answers, in plain words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from interpreter.playtest.changes import changes_in
from interpreter.playtest.comparison import compare
from interpreter.playtest.estimates import ALPHA, Estimate, estimate
from interpreter.playtest.findings import Finding, findings_of
from interpreter.playtest.merging import across_runs, across_values, fairness
from interpreter.playtest.skilled.cards import Evidence, card_findings, is_judged_by_score
from interpreter.playtest.skilled.curve import curve_finding, curve_of
from interpreter.playtest.skilled.players import (
    lead_over_random,
    matchup,
    player_findings,
    strategy_findings,
)
from interpreter.playtest.skilled.results import QUESTIONS, Answer, Side, Skilled, Topic
from interpreter.playtest.skilled.schedule import Trainings
from interpreter.playtest.skilled.sides import habits_of, matchups_of, quality_of, summary_of
from interpreter.playtest.skilled.trial import RANDOM, SEARCHING, TRAINED, Trial, sides_of
from interpreter.playtest.study import Study
from interpreter.playtest.summary import Summary
from interpreter.playtest.sums import Pooled
from interpreter.playtest.wording import Digits, counted, listed, percent

# The searching bot leads the report only if it played this many games, which tell a share to 7 points.
_GAMES_TO_LEAD = 200
# Games drag if they are this many times as long as against random play, and this many moves.
_DRAGGING, _LONG = 4, 200
_EARLY, _MOSTLY, _FEW = 0.25, 0.8, 0.05
# A sweep keeps only the headlines of calm findings, and these then say nothing.
_ONLY_FIGURES = ("length", "lead-changes", "choices", "endings", "habits", "against-search")
_OF_STALLS = ("failed", "unfinished")


class _Played(NamedTuple):
    side: Side
    trained: Summary
    searched: Summary
    at_random: Summary
    moves_against_random: float  # in a game, on average


def skilled_report(study: Study, trainings: Trainings, beside: Sequence[Summary]) -> Skilled | None:
    """None until each side has two trainings. `beside` has each side's games with other bots."""
    if (finished := min(map(len, trainings.trials))) < 2:
        return None
    runs = [
        _played(summary, trials[:finished], ALPHA / len(beside))
        for summary, trials in zip(beside, trainings.trials, strict=True)
    ]
    # Every side must have the same players, or a comparison would be of them.
    if all(map(_is_led_by_search, runs)):
        runs = [run._replace(side=replace(run.side, summary=run.searched)) for run in runs]
    sides, summaries = [run.side for run in runs], [run.side.summary for run in runs]
    comparisons = compare([(summaries[before], summaries[after]) for before, after in study.pairs])
    curve = curve_of(study.sweep, sides[1::2] if study.is_of_a_change else sides) if study.sweep else None

    def of_each(find: Callable[[_Played], Iterable[Finding]]) -> list[Finding]:
        left_out = _ONLY_FIGURES if study.sweep else ()
        return across_runs(study, [[each for each in find(run) if each.code not in left_out] for run in runs])

    changes = [[each for each in changes_in(one) if each.code not in _OF_STALLS] for one in comparisons]
    again = f"--seed {study.plans[0].seed} {trainings.effort.flags}"
    found: dict[Topic, list[Finding]] = {
        "players": of_each(lambda run: player_findings(run.side, run.trained, run.searched, run.at_random)),
        "change": across_values(study, changes) if changes else [],
        "fair": fairness(study, summaries),
        "cards": of_each(
            lambda run: card_findings(run.side, run.trained, trainings.effort.denies_every_card)
        ),
        "cost": [curve_finding(study.sweep, curve)] if study.sweep and curve else [],
        "strategy": of_each(lambda run: strategy_findings(run.side)),
        "quality": of_each(_quality),
        "stall": of_each(lambda run: _stalls(run, again)),
    }
    answers = [Answer(topic, found[topic]) for topic in QUESTIONS if found[topic]]
    return Skilled(
        summaries[0].plan.bots[0], finished, trainings.effort.amount, sides, comparisons, answers, curve
    )


def _played(beside: Summary, trials: Sequence[Trial], alpha: float) -> _Played:
    plan = beside.plan
    trained, searched, at_random = (
        summary_of(plan, trials, bot, alpha) for bot in (TRAINED, SEARCHING, RANDOM)
    )
    at_random = beside if plan.is_random and beside.tally.games > at_random.tally.games else at_random
    side = Side(
        trained,
        matchups_of(trials, sides_of(plan) == 2),
        Evidence(trained, at_random, trials).cards(),
        is_judged_by_score(trained),
        list(habits_of(plan, trials)),
        quality_of(trained, trials),
        (trained, searched),
    )
    matches = [trial.matches[TRAINED, RANDOM] for trial in trials if (TRAINED, RANDOM) in trial.matches]
    length = estimate(Pooled.over(each.figures["moves",] for each in matches)).mean or inf
    return _Played(side, trained, searched, at_random, length)


def _is_led_by_search(run: _Played) -> bool:
    duel = matchup(run.side, SEARCHING, TRAINED)
    return bool(duel and duel.verdict == "better" and run.searched.tally.finished >= _GAMES_TO_LEAD)


def _quality(run: _Played) -> Iterator[Finding]:
    quality, summary = run.side.quality, run.side.summary
    if not summary.tally.finished:
        return
    if lead := lead_over_random(run.side, run.trained, run.at_random):
        yield Finding("skill", "calm", "Skill counts", lead)
    elif summary.plan.bots == (TRAINED,):
        yield Finding(
            "no-skill", "notable", "Skill does not show", "it may be all luck, or the bots too weak"
        )
    if quality.turns.mean is not None:
        moves = summary.figures["moves",]
        detail = f"{_amount(quality.turns)} turns, in which the players make {moves} moves"
        yield Finding("length", "calm", "A game's usual length", detail)
    if quality.decided.mean is not None and quality.lead_changes.mean is not None:
        detail = (
            f"as the bots judge it, the lead changes {_amount(quality.lead_changes)} times a game, and the "
            f"winner has it for good {percent(quality.decided.mean)} of the way through"
        )
        if quality.decided.ceiling < _EARLY:
            yield Finding("decided-early", "notable", "The winner is known early", detail)
        else:
            yield Finding("lead-changes", "calm", "The race for the lead", detail)
    if quality.obvious.mean is not None:
        detail = (
            f"{percent(quality.obvious.mean)} of decisions have only one move that the bots would consider, "
            f"and {percent(quality.forced.mean)} only one that is legal"
        )
        if quality.obvious.floor > _MOSTLY:
            yield Finding("few-choices", "notable", "There is seldom a real choice", detail)
        else:
            yield Finding("choices", "calm", "How often there is a choice", detail)
    if len(endings := [each for each in quality.endings if (each[1].mean or 0) >= _FEW]) > 1:
        detail = (
            f"the last move is {listed([f'{label} in {percent(share.mean)}' for label, share in endings])}"
        )
        yield Finding("endings", "calm", "How games end", f"{detail} of them")
    for each in findings_of(summary):
        if each.code in ("no-winner", "shared-win"):
            yield each
        elif each.code == "never-chosen":
            yield each._replace(level="calm")  # a move that only a beginner would make is no fault


def _amount(of: Estimate) -> str:
    return Digits([of], is_share=False).amount(of.mean)


def _stalls(run: _Played, again: str) -> Iterator[Finding]:
    found = [each for each in findings_of(run.trained) if each.code in _OF_STALLS]
    searched, longest = run.searched, run.trained.tally.longest
    # The searching bot's games are cut short sooner, which says nothing if long games are normal.
    is_telling = bool(longest) and 3 * (run.trained.median_moves or 0) < searched.plan.move_limit
    for each in findings_of(searched):
        is_new = all(each.code != other.code for other in found)
        if is_new and (each.code == "failed" or (each.code == "unfinished" and is_telling)):
            found.append(each._replace(detail=f"between `{SEARCHING}` bots, {each.detail}"))
    for each in found:
        yield each._replace(detail=f"{each.detail}. To watch one, add `{again} --save {each.code}`")
    moves, against_random = run.trained.figures["moves",], run.moves_against_random
    if moves.estimate.floor > max(_DRAGGING * against_random, _LONG):
        detail = f"{moves} moves a game, against {against_random:,.0f} when one meets random players"
        detail += f". They may be blocking each other. To watch one, add `{again} --save longest`"
        yield Finding("long-games", "notable", "Games drag on between trained bots", detail)
    elif longest and not found:
        games = counted(run.trained.tally.games, "game")
        detail = f"all {games} ended, the longest after {counted(longest[0], 'move')}"
        yield Finding("no-stall", "calm", "No game stalled", detail)
