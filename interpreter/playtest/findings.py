"""What stands out in one run, in plain words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import inf
from typing import Literal, NamedTuple

from interpreter.playtest.estimates import chance_if_zero, estimate, holm
from interpreter.playtest.figures import Figure, amounts, digits_for
from interpreter.playtest.playing import surveyed
from interpreter.playtest.summary import Summary
from interpreter.playtest.wording import counted, listed, members, spaced

# A group almost never wins if it surely wins less than this part of what the average player does.
_ALMOST_NEVER = 0.25
_ALMOST_ALWAYS = 0.9
_OFTEN = 0.2


class Finding(NamedTuple):
    """The headline holds no measurement, so that the runs of a sweep can share it."""

    code: str
    level: Literal["problem", "notable", "calm"]
    headline: str
    detail: str

    def __str__(self) -> str:
        return f"{self.headline}: {self.detail}."


def findings_of(summary: Summary) -> list[Finding]:
    found = [*_abandoned_games(summary), *_idle_actions(summary)]
    if summary.tally.finished:
        found += [*_skill(summary), *_seats(summary), *_groups(summary), *_endings(summary)]
    return by_level(found)


def by_level(findings: Sequence[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: ["problem", "notable", "calm"].index(finding.level))


def _abandoned_games(summary: Summary) -> Iterator[Finding]:
    tally = summary.tally
    games = counted(tally.games, "game")
    if tally.failures:
        number, _, error = tally.failures[0]
        assert error
        detail = f"in {len(tally.failures)} of {games}, first in game {number} at {error.file}:{error.line}"
        yield Finding("failed", "problem", "A rule fails in play", detail)
    if tally.unfinished:
        headline = "Some games do not end" if tally.finished else "Games do not end"
        limit = counted(summary.plan.move_limit, "move")
        detail = f"{tally.unfinished:,} of {games} hit the limit of {limit}, and count in no other figure"
        yield Finding("unfinished", "problem", headline, detail)


def _idle_actions(summary: Summary) -> Iterator[Finding]:
    if not summary.tally.finished + summary.tally.unfinished:
        return
    unused = [figure.path[1] for figure in summary.family("actions", "uses") if not figure.mean]
    if never := [name for name in unused if name not in summary.legal_actions]:
        games = counted(surveyed(summary.plan, summary.tally.games), "game")
        yield Finding("never-legal", "notable", f"{_actions_are(never)} never legal", f"not once in {games}")
    # The moves of other games are not counted, and may have included these.
    is_all_counted = summary.tally.finished == summary.tally.games
    if is_all_counted and (shunned := [name for name in unused if name not in never]):
        games = counted(summary.tally.games, "game")
        headline = f"{_actions_are(shunned)} legal but never chosen"
        yield Finding("never-chosen", "notable", headline, f"not once in {games}")


def _actions_are(names: Sequence[str]) -> str:
    quoted = listed([f"`{name}`" for name in names])
    return f"The action {quoted} is" if len(names) == 1 else f"The actions {quoted} are"


def _seats(summary: Summary) -> Iterator[Finding]:
    """Tests each seat's lead over the table's average, game by game."""
    players = summary.plan.game.players
    if players == 1:
        return
    parts = ["wins", "score"] if summary.has_scores else ["wins"]
    # One of two seats leads by exactly what the other trails, so that is a single test.
    tested = [(part, seat) for part in parts for seat in range(players if players > 2 else 1)]
    leads = [summary.tally.figures["lead", seat, part] for part, seat in tested]
    chances = holm([chance_if_zero(lead) for lead in leads])
    for part in parts:
        seats = summary.family("seats", part)
        real = [
            (seat, lead.total)
            for (kind, seat), lead, chance in zip(tested, leads, chances, strict=True)
            if kind == part and chance < summary.alpha
        ]
        if players == 2:
            real += [(1, -lead) for _, lead in real]
        if ahead := [seat for seat, lead in real if lead > 0]:
            yield _seat_finding(seats, ahead, "an advantage")
            return
        if real:
            yield _seat_finding(seats, [seat for seat, _ in real], "a disadvantage")
            return
    wins = summary.family("seats", "wins")
    if any(seat.mean for seat in wins):
        yield Finding("even-seats", "calm", "No seat stands out", f"each wins {_span(wins)} of its games")


def _seat_finding(seats: Sequence[Figure], chosen: Sequence[int], what: str) -> Finding:
    numbers, is_one = listed([str(seat + 1) for seat in chosen]), len(chosen) == 1
    others = [figure for seat, figure in enumerate(seats) if seat not in chosen]
    verb = "win" if seats[0].is_share else "score"
    detail = (
        f"{f'it {verb}s' if is_one else f'they {verb}'} {_span([seats[seat] for seat in chosen])}, "
        f"against {_span(others)} for {others[0].label.lower() if len(others) == 1 else 'the others'}"
    )
    headline = f"Seat {numbers} has {what}" if is_one else f"Seats {numbers} have {what}"
    return Finding("seat-advantage", "notable", headline, detail)


def _span(figures: Sequence[Figure]) -> str:
    least, most = amounts(*(pick(figures, key=lambda figure: figure.mean) for pick in (min, max)))
    return least if least == most else f"{least} to {most}"


def _groups(summary: Summary) -> Iterator[Finding]:
    seats = summary.family("seats", "wins")
    average = sum(seat.mean for seat in seats) / len(seats)
    for group in summary.tally.groups:
        values = summary.family("groups", group, "wins")
        bounds = dict(
            zip([value.path for value in values], _joint_bounds(values, summary.alpha), strict=True)
        )
        weak = [value for value in values if bounds[value.path][1] < _ALMOST_NEVER * average]
        strong = [value for value in values if bounds[value.path][0] > _ALMOST_ALWAYS > average]
        for word, extreme in (("never", weak), ("always", strong)):
            if extreme:
                verb = "wins" if len(extreme) == 1 else "win"
                headline = f"{members(group, [value.label for value in extreme])} almost {word} {verb}"
                usual = digits_for(seats).amount(average)
                detail = f"{_span(extreme)}, against {usual} for the average player"
                yield Finding(f"almost-{word}-wins", "notable", headline, detail)
        if apart := _surely_apart(values, summary.alpha):
            best, worst = apart
            detail = f"{best.label} wins {best} of the time, and {worst.label} only {worst}"
            yield Finding("uneven-group", "notable", f"Wins are uneven by {spaced(group)}", detail)
        elif len(values) > 1 and average:
            yield Finding(
                "even-group", "calm", f"No {spaced(group)} stands out", f"each wins {_span(values)}"
            )


def _skill(summary: Summary) -> Iterator[Finding]:
    bots = [bot for bot in summary.family("bots", "wins") if bot.sums.games]
    if len(bots) < 2:
        return
    scores = [bot for bot in summary.family("bots", "score") if bot.sums.games]
    if apart := _surely_apart(bots, summary.alpha):
        best, worst = apart
        detail = f"`{best.label}` wins {best} of its games, and `{worst.label}` {worst}"
        if worst.mean:
            detail += f" ({best.mean / worst.mean:,.1f} times as often)"
        yield Finding("skill", "notable", "Skill counts", detail)
    elif summary.has_scores and (apart := _surely_apart(scores, summary.alpha)):
        best, worst = apart
        detail = f"`{best.label}` scores {best} a game, and `{worst.label}` {worst}"
        yield Finding("skill", "notable", "Skill counts", detail)
    else:
        detail = f"the bots win {_span(bots)} of their games, which could be luck"
        yield Finding("no-skill", "calm", "Skill does not show", detail)


def _surely_apart(figures: Sequence[Figure], alpha: float) -> tuple[Figure, Figure] | None:
    """The surest best and the surest worst, if the first is above the second beyond doubt."""
    bounded = list(zip(figures, _joint_bounds(figures, alpha), strict=True))
    best, (floor, _) = max(bounded, key=lambda each: each[1][0])
    worst, (_, ceiling) = min(bounded, key=lambda each: each[1][1])
    return (best, worst) if floor > ceiling else None


def _joint_bounds(figures: Sequence[Figure], alpha: float) -> list[tuple[float, float]]:
    """Intervals so wide that the chance of any missing is `alpha`."""
    estimates = [estimate(figure.sums, alpha / len(figures)) for figure in figures]
    return [(-inf, inf) if low is None or high is None else (low, high) for _, low, high in estimates]


def _endings(summary: Summary) -> Iterator[Finding]:
    nobody, several = summary.figures["no_winner",], summary.figures["shared_win",]
    if summary.plan.game.players == 1:
        wins = summary.figures["seats", 0, "wins"]
        if (nobody.estimate.low or 0) > _ALMOST_ALWAYS:
            yield Finding("almost-never-wins", "notable", "The player almost never wins", f"{wins} of games")
        elif (wins.estimate.low or 0) > _ALMOST_ALWAYS:
            yield Finding(
                "almost-always-wins", "notable", "The player almost always wins", f"{wins} of games"
            )
        else:
            yield Finding("solo-wins", "calm", "The player wins", f"{wins} of games")
        return
    if (nobody.estimate.low or 0) > _OFTEN:
        yield Finding("no-winner", "notable", "Often nobody wins", f"{nobody} of games")
    if (several.estimate.low or 0) > _OFTEN:
        who = "Rival teams" if summary.plan.game.rules.model.teams else "Several players"
        yield Finding("shared-win", "notable", f"{who} often win together", f"{several} of games")
