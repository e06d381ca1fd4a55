"""What stands out in one run, in plain words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil, comb
from typing import Literal, NamedTuple

from interpreter.playtest.estimates import among_games, chance_if_zero, estimate, holm, paired_difference
from interpreter.playtest.figures import Figure, amounts, digits_for, holders
from interpreter.playtest.idle import at_any_table
from interpreter.playtest.playing import surveyed
from interpreter.playtest.summary import Summary
from interpreter.playtest.sums import Pooled
from interpreter.playtest.wording import counted, listed, spaced

# A group almost never wins if it surely wins less than this part of what the average player does.
_ALMOST_NEVER = 0.25
_ALMOST_ALWAYS = 0.9
_OFTEN = 0.2
_BEGIN_WITH_A_NAME = ("strong-card",)


class Finding(NamedTuple):
    """The headline holds no measurement, so that the runs of a sweep can share it."""

    code: str
    level: Literal["problem", "notable", "calm"]
    headline: str
    detail: str

    def __str__(self) -> str:
        return f"{self.headline}: {self.detail}."

    def under(self, condition: str) -> Finding:
        first, _, rest = self.headline.partition(" ")
        first = first if self.code in _BEGIN_WITH_A_NAME else first.lower()
        return self._replace(headline=f"{condition}, {first} {rest}")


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
    if never := at_any_table(
        summary.plan.game, [name for name in unused if name not in summary.legal_actions]
    ):
        games = counted(surveyed(summary.plan, summary.tally.games), "game")
        yield Finding("never-legal", "notable", f"{_actions_are(never)} never legal", f"not once in {games}")
    # The moves of other games are not counted, and may have included these.
    is_all_counted = summary.tally.finished == summary.tally.games
    if is_all_counted and (shunned := [name for name in unused if name in summary.legal_actions]):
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
    leads = [summary.lead(seat, part) for part, seat in tested]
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
        yield Finding(
            "even-seats", "calm", "No seat stands out", f"each wins {_span(wins)} of its games{_doubt(wins)}"
        )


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


def _doubt(wins: Sequence[Figure]) -> str:
    """That no difference was proved is not proof that there is none."""
    known = [figure.estimate for figure in wins if figure.sums.games]
    gap = max(1 if high is None else high for _, _, high in known) - min(low or 0 for _, low, _ in known)
    return f", though a gap of up to {counted(ceil(100 * gap), 'point')} is not ruled out"


def _groups(summary: Summary) -> Iterator[Finding]:
    seats = summary.family("seats", "wins")
    average = sum(seat.mean for seat in seats) / len(seats)
    for group in summary.tally.groups:
        values = summary.family("groups", group, "wins")
        # So wide that the chance of any missing is `alpha`.
        bounds = {value.path: estimate(value.sums, summary.alpha / len(values)) for value in values}
        weak = [value for value in values if bounds[value.path].ceiling < _ALMOST_NEVER * average]
        strong = [value for value in values if bounds[value.path].floor > _ALMOST_ALWAYS > average]
        for word, extreme in (("never", weak), ("always", strong)):
            if extreme:
                who, is_one = holders(extreme)
                headline = f"{who} almost {word} win{'s' * is_one}"
                usual = digits_for(seats).amount(average)
                detail = f"{_span(extreme)}, against {usual} for the average player"
                yield Finding(f"almost-{word}-wins", "notable", headline, detail)
        if apart := surely_apart(values, summary.alpha):
            best, worst = apart
            yield _uneven(group, best, worst)
        elif weak or strong or len(values) < 2 or not average:
            continue
        elif values[0].is_a_name:
            detail = f"each wins {_span(values)}{_doubt(values)}"
            yield Finding("even-group", "calm", f"No {spaced(group)} stands out", detail)
        else:
            detail = f"players win {_span(values)} whatever it is{_doubt(values)}"
            yield Finding("even-group", "calm", f"Wins do not clearly depend on `{group}`", detail)


def _uneven(group: str, best: Figure, worst: Figure) -> Finding:
    most, least = amounts(best, worst)
    if best.is_a_name:
        detail = f"{best.label} wins {most} of the time, and {worst.label} only {least}"
        return Finding("uneven-group", "notable", f"Wins are uneven by {spaced(group)}", detail)
    detail = (
        f"players win {most} of the time when it ends as {best.label}, and {least} when as {worst.label}. "
        "It may be a result of winning, and not a cause"
    )
    return Finding("uneven-group", "notable", f"Wins go with `{group}`", detail)


def _skill(summary: Summary) -> Iterator[Finding]:
    bots = [bot for bot in summary.family("bots", "wins") if bot.sums.games]
    if len(bots) < 2:
        return
    scores = [bot for bot in summary.family("bots", "score") if bot.sums.games]
    if apart := surely_apart(bots, summary.alpha):
        best, worst = apart
        detail = f"`{best.label}` wins {best} of its games, and `{worst.label}` {worst}"
        if worst.mean:
            detail += f" ({best.mean / worst.mean:,.1f} times as often)"
        yield Finding("skill", "notable", "Skill counts", detail)
    elif summary.has_scores and (apart := surely_apart(scores, summary.alpha)):
        best, worst = apart
        detail = f"`{best.label}` scores {best} a game, and `{worst.label}` {worst}"
        yield Finding("skill", "notable", "Skill counts", detail)
    else:
        detail = f"the bots win {_span(bots)} of their games, which could be luck"
        yield Finding("no-skill", "calm", "Skill does not show", detail)


def surely_apart(figures: Sequence[Figure], alpha: float) -> tuple[Figure, Figure] | None:
    """The surest best and the surest worst, if the first is above the second beyond doubt."""
    bounds = {figure.path: among_games(figure.sums, alpha / len(figures)) for figure in figures}
    best = max(figures, key=lambda figure: bounds[figure.path].floor)
    worst = min(figures, key=lambda figure: bounds[figure.path].ceiling)
    is_sure = bounds[best.path].floor > bounds[worst.path].ceiling
    if is_sure and isinstance(best.sums, Pooled) and isinstance(worst.sums, Pooled):
        pairs = list(zip(worst.sums.parts, best.sums.parts, strict=True))
        is_sure = paired_difference(pairs, alpha / comb(len(figures), 2)).floor > 0
    return (best, worst) if is_sure else None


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
    if (several.estimate.low or 0) > _OFTEN and not summary.is_won_by_teams:
        who = "Rival teams" if summary.plan.game.rules.model.teams else "Several players"
        yield Finding("shared-win", "notable", f"{who} often win together", f"{several} of games")
