"""The things that a run measures, named for people and for programs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from interpreter.playtest.estimates import Estimate, estimate
from interpreter.playtest.plan import Plan
from interpreter.playtest.sums import Pooled, Sums
from interpreter.playtest.tally import Standing, Tally
from interpreter.playtest.wording import Digits, capitalised, listed, members
from rulesdsl.model.types import FLAG, NUMBER, Type

# The keys that lead to a figure in a run's JSON, such as ("seats", 0, "wins").
Path = tuple[Any, ...]


@dataclass(frozen=True)
class Figure:
    path: Path
    label: str
    sums: Sums
    is_share: bool = False
    is_a_name: bool = True  # whether the label is a name, and not a group's number or flag

    @cached_property
    def estimate(self) -> Estimate:
        return estimate(self.sums)

    @property
    def mean(self) -> float:
        return self.estimate.mean or 0.0

    @property
    def family(self) -> Path:
        """What it is listed with: its path without the seat, bot, value or action. Empty for whole games."""
        return (*self.path[:-2], self.path[-1]) if len(self.path) > 2 else ()

    def __str__(self) -> str:
        return digits_for([self]).amount(self.estimate.mean)


def digits_for(figures: Sequence[Figure]) -> Digits:
    return Digits([figure.estimate for figure in figures], figures[0].is_share)


def amounts(*figures: Figure) -> list[str]:
    """All to the same digits."""
    digits = digits_for(figures)
    return [digits.amount(figure.estimate.mean) for figure in figures]


def holders(values: Sequence[Figure]) -> tuple[str, bool]:
    """Some values of a group, to begin a sentence, and whether its verb is singular."""
    group, labels = values[0].path[1], [value.label for value in values]
    if values[0].is_a_name:
        return members(group, labels), len(values) == 1
    return f"Players whose `{group}` is {listed(labels, joint='or')}", False


def figures_of(plan: Plan, tally: Tally, trainings: Sequence[Tally] = ()) -> dict[Path, Figure]:
    figures = {figure.path: figure for figure in _figures(plan, tally)}
    if not trainings:
        return figures
    parts = [figures_of(plan, each) for each in trainings]
    return {
        path: replace(figure, sums=Pooled.over(part[path].sums if path in part else Sums() for part in parts))
        for path, figure in figures.items()
    }


def _figures(plan: Plan, tally: Tally) -> Iterator[Figure]:
    def sums(*key: Any) -> Sums:
        return tally.figures.get(key) or Sums()

    model, layout = plan.game.rules.model, plan.game.program.layout
    yield Figure(("moves",), "Moves a game", sums("moves"))
    yield Figure(("no_winner",), "Nobody wins", sums("no_winner"), True)
    yield Figure(("shared_win",), "Win is shared", sums("shared_win"), True)
    yield Figure(("unfinished_share",), "Does not end", Sums.share(tally.unfinished, tally.games), True)
    for name, expr in model.scoring.measure.items():
        yield Figure(("measures", name), capitalised(name), sums("measure", name), expr.type == FLAG)
    for seat in range(plan.game.players):
        standing = Standing(sums("seat", seat, "wins"), sums("seat", seat, "score"))
        yield from _standing(("seats", seat), f"Seat {seat + 1}", standing)
    for name in dict.fromkeys(plan.bots if plan.is_mixed else ()):
        yield from _standing(("bots", name), name, tally.bots.get(name, Standing()))
    for group, expr in model.scoring.group_by.items():
        for value, standing in sorted(tally.groups.get(group, {}).items()):
            name = layout.written(expr.type, value)
            label, is_a_name = _title(plan, expr.type, value) or name, expr.type not in (FLAG, NUMBER)
            yield from _standing(("groups", group, name), label, standing, is_a_name)
    never = Sums.share(0, tally.finished)
    for name, action in model.actions.items():
        uses, games = (tally.figures.get(("action", name, part), never) for part in ("uses", "games"))
        yield Figure(("actions", name, "uses"), action.title or capitalised(name), uses)
        yield Figure(("actions", name, "games"), action.title or capitalised(name), games, True)


def _standing(path: Path, label: str, standing: Standing, is_a_name: bool = True) -> Iterator[Figure]:
    yield Figure((*path, "wins"), label, standing.wins, True, is_a_name)
    yield Figure((*path, "score"), label, standing.score, False, is_a_name)


def _title(plan: Plan, type: Type, value: Any) -> str:
    if type == FLAG:
        return "yes" if value else "no"
    if type.base != "member" or not value:
        return ""
    member = plan.game.program.layout.member(type, value)
    return member.title or capitalised(member.name)
