"""Follows games move by move, and counts what their endings do not show.

A *turn* is a run of moves by one seat, which answers to cards' questions do not break. Alone, it is a move.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from interpreter.backends.interface import Position
from interpreter.contracts.moves import Result
from interpreter.playtest.designs import Uses, designs_of
from interpreter.playtest.plan import Plan
from interpreter.playtest.sums import Sums
from rulesdsl.faults import Fault

Key = tuple[Any, ...]
MOST_TURNS = 200
# A policy's chance of a move that is the only sensible one.
_OBVIOUS = 0.9
# In thousandths of a win: how far ahead of the leader a seat must get, to take the lead.
_CLEAR_LEAD = 200


@dataclass
class Course:
    """One game so far."""

    actions: list[int] = field(default_factory=list)
    counts: Counter[Key] = field(default_factory=Counter)
    takers: set[tuple[str, int]] = field(default_factory=set)
    figures: list[tuple[Key, int]] = field(default_factory=list)
    leads: list[list[int]] = field(default_factory=list)  # at each turn, by seat
    turns: int = 0
    mover: int = 0


class Watcher:
    def __init__(self, plan: Plan) -> None:
        game, program = plan.game, plan.game.program
        self._game, self._uses, self._designs = game, Uses(game), designs_of(game)
        self._judge = plan.policies[0][1] if plan.policies else None
        self._designs_of: defaultdict[int, list[str]] = defaultdict(list)
        for design in self._designs.values():
            for card in design.cards:
                self._designs_of[card].append(design.name)
        own = game.rules.document.root.section("actions")
        self._is_main = [any(each.name in own for each in site.menu.prompt.actions) for site in program.sites]
        self._sides = [team or -1 - seat for seat, team in enumerate(program.layout.fixed_teams)]
        self._sides = self._sides or list(range(game.players))
        # How many finished games added each total and size to each figure.
        self._games = Counter[tuple[Key, int, int]]()
        self._course = Course()

    @property
    def sums(self) -> dict[Key, Sums]:
        sums = defaultdict[Key, Sums](Sums)
        for (key, total, size), games in self._games.items():
            sums[key].add(total, size, games)
        return dict(sums)

    @property
    def turns(self) -> Counter[int]:
        return Counter({total: games for (key, total, _), games in self._games.items() if key == ("turns",)})

    def start(self) -> None:
        self._course = Course()

    def see(self, before: Position, index: int, after: Position) -> None:
        course, legal, player = self._course, before.legal, before.asked
        if self._is_main[before.site] and (player != course.mover or self._game.players == 1):
            self._see_turn(before)
            course.mover, course.turns = player, course.turns + 1
        course.actions.append(legal[index]._index)
        counts = course.counts
        counts.update({("offered", move.action) for move in legal})
        counts["forced",] += len(legal) == 1
        if self._judge:
            counts["obvious",] += len(legal) == 1 or max(self._judge.chances(self._game, before)) >= _OBVIOUS
        if self._designs:
            taken, played = self._uses.of(player, legal[index], before.whereabouts(), after.whereabouts())
            for name in (name for card in taken for name in self._designs_of[card]):
                counts["design", name, "taken"] += 1
                course.takers.add((name, player))
            counts.update({("design", name, "played") for card in played for name in self._designs_of[card]})

    def _see_turn(self, position: Position) -> None:
        course, scoring = self._course, self._game.rules.model.scoring
        if self._judge:
            course.leads.append([round(1000 * each) for each in self._judge.values(self._game, position)])
        if (turn := course.turns) >= MOST_TURNS:
            return
        # They were written for the end, and may make no sense before it.
        with suppress(Fault):
            measures = zip(scoring.measure, position.read("figures") if scoring.measure else (), strict=False)
            course.figures += [(("turn", turn, "measure", name), value) for name, value in measures]
        with suppress(Fault):
            scores = () if scoring.estimate else position.read("progress")
            course.figures += [(("turn", turn, "score", seat), value) for seat, value in enumerate(scores)]

    def finish(self, result: Result) -> None:
        course, actions, players = self._course, self._game.program.actions, self._game.players
        counts, moves = course.counts, len(course.actions)
        counts.update(
            ("third", 3 * at // moves, actions[each].name) for at, each in enumerate(course.actions)
        )
        counts.update(("last", actions[each].name) for each in course.actions[-1:])
        counts.update(("design", name, "takers") for name, _ in course.takers)
        kinds: list[Key] = [("offered",), ("last",), *(("third", third) for third in range(3))]
        sizes = {(*kind, action.name): 1 for kind in kinds for action in actions}
        sizes |= {
            ("design", name, use): players for name in self._designs for use in ("taken", "played", "takers")
        }
        sizes |= {(name,): moves for name in ("forced", "obvious")[: 1 + bool(self._judge)]}
        self._games.update((key, counts[key], size) for key, size in sizes.items())
        figures = [(("turns",), course.turns), *course.figures, *self._race(course.leads, result.winners)]
        self._games.update((key, value, 1) for key, value in figures)

    def _race(self, leads: list[list[int]], winners: tuple[int, ...]) -> list[tuple[Key, int]]:
        figures: list[tuple[Key, int]] = []
        for turn, values in enumerate(leads[:MOST_TURNS]):
            figures += [(("turn", turn, "lead", seat), value) for seat, value in enumerate(values)]
            figures += [(("turn", turn, "winner"), values[seat]) for seat in winners[:1]]
        if not leads or len(set(self._sides)) < 2:
            return figures
        leaders, leader = list[int | None](), None
        for values in leads:
            best = max(range(len(values)), key=values.__getitem__)
            rivals = [
                value for value, side in zip(values, self._sides, strict=True) if side != self._sides[best]
            ]
            if values[best] - (max(rivals) if leader is None else values[leader]) >= _CLEAR_LEAD:
                leader = best
            leaders.append(leader)
        sides = [self._sides[each] for each in leaders if each is not None]
        figures.append((("lead_changes",), sum(one != other for one, other in pairwise(sides))))
        if winners:
            in_doubt = max((turn + 1 for turn, each in enumerate(leaders) if each not in winners), default=0)
            figures.append((("decided",), 1000 * in_doubt // len(leads)))
            tenths = enumerate(leaders[tenth * len(leads) // 10] for tenth in range(10))
            figures += [(("leader", tenth), each in winners) for tenth, each in tenths if each is not None]
        return figures
