"""Puts together what the trainings of one side showed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from interpreter.playtest.estimates import ALPHA, Estimate, estimate
from interpreter.playtest.figures import Figure
from interpreter.playtest.findings import surely_apart
from interpreter.playtest.plan import Plan
from interpreter.playtest.skilled.results import Course, Habit, Matchup, Quality
from interpreter.playtest.skilled.trial import RANDOM, SEARCHING, TRAINED, Trial, plan_for
from interpreter.playtest.summary import Summary
from interpreter.playtest.sums import Pooled, Sums
from interpreter.playtest.tally import Key, Standing, Tally
from interpreter.playtest.wording import capitalised

_MOST_STEPS = 40


def summary_of(plan: Plan, trials: Sequence[Trial], bot: str, alpha: float) -> Summary:
    """Other bots are the same whatever the training, so their games are simply added up."""
    parts = [
        {TRAINED: trial.self_play, SEARCHING: trial.searched, RANDOM: trial.watched_at_random}[bot]
        for trial in trials
    ]
    whole = Tally()
    for part in parts:
        whole.merge(part)
    return Summary(plan_for(plan, bot), whole, whole.games, alpha, parts * (bot == TRAINED))


def matchups_of(trials: Sequence[Trial], has_two_sides: bool) -> list[Matchup]:
    pairs = dict.fromkeys(pair for trial in trials for pair in trial.matches)
    found = {}
    for bot, rival in pairs:
        tallies = [trial.matches[bot, rival] for trial in trials if (bot, rival) in trial.matches]
        for pair in [(bot, rival), (rival, bot)][: 1 + has_two_sides]:
            found[pair] = _matchup(*pair, tallies)
    return list(found.values())


def _matchup(bot: str, rival: str, tallies: Sequence[Tally]) -> Matchup:
    def figure(name: str, part: str) -> Figure:
        sums = Pooled.over(getattr(tally.bots.get(name, Standing()), part) for tally in tallies)
        return Figure(("bots", name, part), name, sums, part == "wins")

    wins, scores = ([figure(name, part) for name in (bot, rival)] for part in ("wins", "score"))
    by_wins = surely_apart(wins, ALPHA)
    apart = by_wins or surely_apart(scores, ALPHA)
    return Matchup(
        bot,
        rival,
        wins[0].estimate,
        wins[1].estimate,
        scores[0].estimate,
        scores[1].estimate,
        sum(tally.finished for tally in tallies),
        "unclear" if not apart else "better" if apart[0].label == bot else "worse",
        apart is not by_wins,
    )


def watched(tallies: Iterable[Tally], *key: object) -> Pooled:
    return Pooled.over(tally.watch.get(key) or Sums() for tally in tallies)


def total(tally: Tally, *key: object) -> int:
    return (tally.watch.get(key) or Sums()).total


def share_of(parts: Iterable[tuple[int, int]]) -> Pooled:
    """From each training's count of something, and of the chances for it."""
    return Pooled.over(Sums.share(min(part, whole), whole) for part, whole in parts)


def habits_of(plan: Plan, trials: Sequence[Trial]) -> Iterator[Habit]:
    def chosen(tallies: Iterable[Tally], action: str) -> Estimate:
        uses = ("action", action, "uses")
        return estimate(
            share_of((each.figures[uses].total, total(each, "offered", action)) for each in tallies)
        )

    for action in plan.game.program.actions:
        skilled = chosen((trial.watched for trial in trials), action.name)
        at_random = chosen((trial.watched_at_random for trial in trials), action.name)
        # An action that never has a rival says nothing of the player.
        if skilled.mean is not None and not skilled.mean == at_random.mean == 1:
            yield Habit(action.name, action.title or capitalised(action.name), skilled, at_random.mean)


def quality_of(summary: Summary, trials: Sequence[Trial]) -> Quality:
    tallies, game = [trial.watched for trial in trials], summary.plan.game

    def mean(*key: object) -> Estimate:
        return estimate(watched(tallies, *key))

    finished = [tally.finished for tally in tallies]
    endings = [
        (each.title or capitalised(each.name), estimate(share_of(zip(lasts, finished, strict=True))))
        for each in game.program.actions
        if any(lasts := [total(tally, "last", each.name) for tally in tallies])
    ]
    leaders = [mean("leader", tenth) for tenth in range(10)]
    has_leaders = game.players > 1 and any(each.mean is not None for each in leaders)
    return Quality(
        mean("turns"),
        mean("lead_changes"),
        Estimate(*(value and min(value / 1000, 1.0) for value in mean("decided"))),
        mean("forced"),
        mean("obvious"),
        sorted(endings, key=lambda each: -(each[1].mean or 0)),
        Course("The leader goes on to win", range(0, 100, 10), leaders, True) if has_leaders else None,
        list(_courses(summary, tallies)),
    )


def _courses(summary: Summary, tallies: Sequence[Tally]) -> Iterator[Course]:
    """Up to the turn by which half of the games have ended, since the rest are not typical."""
    game, games = summary.plan.game, sum(tally.finished for tally in tallies)
    lines: list[tuple[Key, str, bool]] = [
        (("measure", name), (figure := summary.figures["measures", name]).label, figure.is_share)
        for name in game.rules.model.scoring.measure
    ]
    lines += [(("score", seat), f"Seat {seat + 1}", False) for seat in range(game.players)]
    for key, label, is_share in lines:
        found: list[Pooled] = []
        while games and 2 * (sums := watched(tallies, "turn", len(found), *key)).games >= games:
            found.append(sums)
        steps = range(0, len(found), len(found) // _MOST_STEPS + 1)
        estimates = [estimate(found[turn]) for turn in steps]
        if len({each.mean for each in estimates}) > 1:
            yield Course(
                label, [turn + 1 for turn in steps], estimates, is_share, "Score" * (key[0] == "score")
            )
