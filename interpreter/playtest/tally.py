"""All that a report needs from any number of games, in a bounded space."""

from __future__ import annotations

import operator
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

from interpreter.playtest.plan import Plan
from interpreter.playtest.playing import Abandoned, Outcomes
from interpreter.playtest.sums import Sums
from rulesdsl.model.types import TEAM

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
    # Games by their winners, as bits: the lowest of those.
    winners: Counter[int] = field(default_factory=Counter)
    # If the games were watched: `watching.py`'s figures, and the games by their number of turns.
    watch: dict[Key, Sums] = field(default_factory=dict)
    turns: Counter[int] = field(default_factory=Counter)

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
        for key, sums in later.watch.items():
            self.watch.setdefault(key, Sums()).merge(sums)
        self.turns.update(later.turns)
        self.winners = _lowest(self.winners + later.winners)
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
    if not outcomes.rows:
        return tally
    if outcomes.watcher:
        tally.watch, tally.turns = outcomes.watcher.sums, outcomes.watcher.turns
    scoring, columns, rows = plan.game.rules.model.scoring, plan.columns, outcomes.rows
    sums, players = _sums_to_count(plan), plan.game.players
    keys = [[{column: 1} for column in (*seats, *columns.result)] for seats in columns.groups]
    counted = plan.game.backend.count(rows, columns.width, [*keys, *([each] for each in sums.values())])
    counts = {
        name: Counter({value: games for (value,), games in each.items()})
        for name, each in zip(sums, counted[len(keys) :], strict=True)
    }
    endings = counts.pop(("winners",))
    tally.winners = _lowest(endings)
    _count_wins(tally, endings, players)
    by_team = (
        dict(zip(scoring.group_by, counted, strict=False))[TEAM.kind] if plan.game.rules.model.teams else None
    )
    _count_shared_wins(
        tally, by_team or Counter({(*[0] * players, bits): n for bits, n in endings.items()}), players
    )
    tally.figures.update({name: Sums.of(each) for name, each in counts.items()})
    _count_moves(tally, plan, outcomes, counts)
    for (name, group), each in zip(scoring.group_by.items(), counted, strict=False):
        standings = _standings(each, players)
        tally.groups[name] = {plan.group_value(group, value): standings[value] for value in standings}
        tally.trim(name)
        _count_wins_as_one(tally.figures["as_one", name], each, players)
    if plan.denied:
        _count_denials(tally, plan, outcomes)
    if plan.is_mixed:
        results = zip(*(rows[column :: columns.width] for column in columns.result), strict=True)
        lineups = map(plan.bots_of, outcomes.finished)
        tally.bots = _standings(Counter(map(operator.add, lineups, results)), players)
    return tally


def _sums_to_count(plan: Plan) -> dict[Key, dict[int, int]]:
    """The figures that are a weighted sum of a game's columns."""
    columns, actions = plan.columns, plan.game.program.actions
    winners, *scores = columns.result
    sums: dict[Key, dict[int, int]] = {("winners",): {winners: 1}, ("moves",): {0: 1}}
    sums |= {("action", each.name, "uses"): {at: 1} for each, at in zip(actions, columns.uses, strict=True)}
    measures = zip(plan.game.rules.model.scoring.measure, columns.measures, strict=True)
    sums |= {("measure", name): {at: 1} for name, at in measures}
    for seat, column in enumerate(scores):
        sums["seat", seat, "score"] = {column: 1}
        # A seat's lead over the table's average, times the number of players to keep it whole.
        sums["lead", seat, "score"] = dict.fromkeys(scores, -1) | {column: len(scores) - 1}
    return sums


def _count_moves(tally: Tally, plan: Plan, outcomes: Outcomes, counts: dict[Key, Counter[int]]) -> None:
    lengths, numbers = outcomes.rows[:: plan.columns.width], outcomes.finished
    tally.lengths = counts["moves",]
    least, most = min(tally.lengths), max(tally.lengths)
    tally.shortest = least, numbers[lengths.index(least)]
    tally.longest = most, numbers[lengths.index(most)]
    for index, action in enumerate(plan.game.program.actions):
        used = len(lengths) - counts["action", action.name, "uses"][0]
        tally.figures["action", action.name, "games"] = Sums.share(used, len(lengths))
        if used:
            tally.seen.add(index)


def _count_wins(tally: Tally, endings: Counter[int], players: int) -> None:
    """`endings` has how many games had each set of winners, as bits."""
    figures = tally.figures
    for winners, games in endings.items():
        figures["no_winner",].add(not winners, 1, games)
        for seat in range(players):
            figures["seat", seat, "wins"].add(winners >> seat & 1, 1, games)
            figures["lead", seat, "wins"].add(players * (winners >> seat & 1) - winners.bit_count(), 1, games)


def _count_shared_wins(tally: Tally, counts: Counter[tuple[Any, ...]], players: int) -> None:
    """`counts` is by each seat's team, or 0, and then the winners. Partners do not share a win."""
    for key, games in counts.items():
        sides = {team or -1 - seat for seat, team in enumerate(key[:players]) if key[players] >> seat & 1}
        tally.figures["shared_win",].add(len(sides) > 1, 1, games)


def _count_wins_as_one(sums: Sums, counts: Counter[tuple[Any, ...]], players: int) -> None:
    """Games won by several players who are just the holders of one value, as a team in all but name is."""
    for key, games in counts.items():
        won = [key[seat] for seat in range(players) if key[players] >> seat & 1]
        sums.add(
            1 < len(won) < players and won.count(won[0]) == len(won) == key[:players].count(won[0]), 1, games
        )


def _count_denials(tally: Tally, plan: Plan, outcomes: Outcomes) -> None:
    columns, players = plan.columns, plan.game.players
    parts = (outcomes.rows[column :: columns.width] for column in (*columns.denials, *columns.result))
    counts = Counter(zip(map(plan.denied_seat, outcomes.finished), *parts, strict=True))
    for (seat, refused, forced, winners, *scores), games in counts.items():
        values = {
            ("refused",): refused,
            ("forced",): forced,
            ("wins",): winners >> seat & 1,
            ("score",): scores[seat],
        }
        leads = {
            "wins": players * values["wins",] - winners.bit_count(),
            "score": players * scores[seat] - sum(scores),
        }
        for key, value in (*values.items(), *((("lead", name), lead) for name, lead in leads.items())):
            tally.figures["denied", *key].add(value, 1, games)


def _lowest(counts: Counter[int]) -> Counter[int]:
    return Counter({key: counts[key] for key in sorted(counts)[:MOST_GROUP_VALUES]})


def _standings(counts: Counter[tuple[Any, ...]], players: int) -> dict[Any, Standing]:
    """`counts` has how many games gave each value for each seat, followed by each result."""
    clusters: dict[tuple[Any, int, int, int], int] = defaultdict(int)
    for key, games in counts.items():
        seats, winners, scores = key[:players], key[players], key[players + 1 :]
        wins, totals = dict.fromkeys(seats, 0), dict.fromkeys(seats, 0)
        for seat, value in enumerate(seats):
            wins[value] += winners >> seat & 1
            totals[value] += scores[seat]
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
