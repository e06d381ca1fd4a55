"""All that a report needs from any number of games, in a bounded space."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

from interpreter.moves import Result
from interpreter.playtest.plan import Plan
from interpreter.playtest.playing import Abandoned, Outcomes
from interpreter.playtest.sums import Sums

MOST_GROUP_VALUES = 200
# A figure's name, such as ("seat", 0, "wins") or ("action", "pass", "uses").
Key = tuple[Any, ...]


@dataclass
class Standing:
    """How the players of one seat, one bot or one value of a group did."""

    wins: Sums = field(default_factory=Sums)
    score: Sums = field(default_factory=Sums)

    def merge(self, other: Standing) -> None:
        self.wins.merge(other.wins)
        self.score.merge(other.score)


@dataclass
class Tally:
    games: int = 0
    unfinished: int = 0
    first_unfinished: int | None = None
    failures: list[Abandoned] = field(default_factory=list)
    lengths: Counter[int] = field(default_factory=Counter)
    # The moves and the number of the first such game.
    shortest: tuple[int, int] | None = None
    longest: tuple[int, int] | None = None
    seen: set[int] = field(default_factory=set)
    figures: defaultdict[Key, Sums] = field(default_factory=lambda: defaultdict(Sums))
    bots: dict[str, Standing] = field(default_factory=dict)
    groups: dict[str, dict[Any, Standing]] = field(default_factory=dict)
    # The groups that had more values than are kept.
    crowded: set[str] = field(default_factory=set)

    @property
    def finished(self) -> int:
        return self.games - self.unfinished - len(self.failures)

    def merge(self, later: Tally) -> None:
        self.games += later.games
        self.unfinished += later.unfinished
        self.first_unfinished = self.first_unfinished or later.first_unfinished
        self.failures += later.failures
        self.lengths.update(later.lengths)
        self.shortest = min(filter(None, (self.shortest, later.shortest)), key=itemgetter(0), default=None)
        self.longest = max(filter(None, (self.longest, later.longest)), key=itemgetter(0), default=None)
        self.seen |= later.seen
        self.crowded |= later.crowded
        for key, sums in later.figures.items():
            self.figures[key].merge(sums)
        _merge_standings(self.bots, later.bots)
        for name, standings in later.groups.items():
            _merge_standings(self.groups.setdefault(name, {}), standings)
            self.trim(name)

    def trim(self, group: str) -> None:
        """Keeps the lowest values, since those are the same whichever games are counted first."""
        standings = self.groups[group]
        for value in sorted(standings)[MOST_GROUP_VALUES:]:
            del standings[value]
            self.crowded.add(group)


def tally_of(plan: Plan, outcomes: Outcomes) -> Tally:
    unfinished = [each.number for each in outcomes.abandoned if not each.error]
    tally = Tally(
        len(outcomes.numbers),
        len(unfinished),
        min(unfinished, default=None),
        [each for each in outcomes.abandoned if each.error],
        seen=set(outcomes.seen),
    )
    if not outcomes.results:
        return tally
    scoring, numbers = plan.game.rules.model.scoring, outcomes.finished
    _count_moves(tally, plan, outcomes.uses, numbers)
    _count_seats(tally, Counter(outcomes.results))
    for index, name in enumerate(scoring.measure):
        tally.figures["measure", name] = Sums.of(map(itemgetter(index), outcomes.measures))
    for index, name in enumerate(scoring.group_by):
        tally.groups[name] = _standings(map(itemgetter(index), outcomes.groups), outcomes.results)
        tally.trim(name)
    if plan.is_mixed:
        tally.bots = _standings(map(plan.bots_of, numbers), outcomes.results)
    return tally


def _count_moves(tally: Tally, plan: Plan, uses: list[list[int]], numbers: Sequence[int]) -> None:
    lengths = list(map(sum, uses))
    tally.lengths = Counter(lengths)
    least, most = min(tally.lengths), max(tally.lengths)
    tally.shortest = least, numbers[lengths.index(least)]
    tally.longest = most, numbers[lengths.index(most)]
    for length, games in tally.lengths.items():
        tally.figures["moves",].add(length, 1, games)
    for index, action in enumerate(plan.game.program.actions):
        counts = Counter(map(itemgetter(index), uses))
        sums = tally.figures["action", action.name, "uses"]
        for times, games in counts.items():
            sums.add(times, 1, games)
        tally.figures["action", action.name, "games"] = Sums.share(len(uses) - counts[0], len(uses))
        if sums.total:
            tally.seen.add(index)


def _count_seats(tally: Tally, results: Counter[Result]) -> None:
    figures = tally.figures
    endings: Counter[tuple[int, ...]] = Counter()
    # A seat's score, with the total of all seats.
    scorings: Counter[tuple[int, int, int]] = Counter()
    for (winners, scores), games in results.items():
        endings[winners] += games
        players, total = len(scores), sum(scores)
        for seat, score in enumerate(scores):
            scorings[seat, score, total] += games
    # A seat's lead over the table's average, times the number of players to keep it whole.
    for (seat, score, total), games in scorings.items():
        figures["seat", seat, "score"].add(score, 1, games)
        figures["lead", seat, "score"].add(players * score - total, 1, games)
    for winners, games in endings.items():
        figures["no_winner",].add(not winners, 1, games)
        figures["shared_win",].add(len(winners) > 1, 1, games)
        for seat in range(players):
            figures["seat", seat, "wins"].add(seat in winners, 1, games)
            figures["lead", seat, "wins"].add(players * (seat in winners) - len(winners), 1, games)


def _standings(values: Iterable[tuple[Any, ...]], results: list[Result]) -> dict[Any, Standing]:
    """`values` has, for each game, a value for each seat."""
    clusters: dict[tuple[Any, int, int, int], int] = defaultdict(int)
    for (seats, (winners, scores)), games in Counter(zip(values, results, strict=True)).items():
        wins, totals = dict.fromkeys(seats, 0), dict.fromkeys(seats, 0)
        for seat in winners:
            wins[seats[seat]] += 1
        for value, score in zip(seats, scores, strict=True):
            totals[value] += score
        for value, won in wins.items():
            clusters[value, seats.count(value), won, totals[value]] += games
    standings: dict[Any, Standing] = defaultdict(Standing)
    for (value, size, won, total), games in clusters.items():
        standings[value].wins.add(won, size, games)
        standings[value].score.add(total, size, games)
    return dict(standings)


def _merge_standings(standings: dict[Any, Standing], more: dict[Any, Standing]) -> None:
    for value, standing in more.items():
        standings.setdefault(value, Standing()).merge(standing)
