"""A seat's views, one at a time. They are all that resampling is told of a game."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from interpreter.contracts.moves import Move
from interpreter.contracts.view import Line, LogEntry, PlaceView, ViewData
from interpreter.ir.evaluator import Locals
from interpreter.knowledge.compiled import CompiledGame
from interpreter.knowledge.observed import ObservedPosition
from interpreter.knowledge.views.building import ViewBuilder
from interpreter.knowledge.views.phrases import plain_text
from rulesdsl.builtins import FUEL_FOR_A_MOVE
from rulesdsl.faults import Fault
from rulesdsl.model.expressions import Expr

# A game that asks the wrong question is the hardest to put right.
_ANOTHER_QUESTION = 1_000


class Glance(NamedTuple):
    table: ViewData  # without its moves and its log
    lines: list[LogEntry]  # those that are new
    moves: tuple[str, ...]  # the seat's own, if it is asked
    answer: str = ""  # the move that led here, if it was the seat's own
    is_laid_out: bool = False  # rather than reached by play


class Onlooking(ObservedPosition):
    """A position that is only played in order to be glanced at."""

    fuel_for_view = 0  # what the latest took

    def list_moves(self) -> None:
        """They are seldom needed."""

    def evaluate(self, expr: Expr, names: Locals | None = None) -> Any:
        """Wording that fails in a view that nobody asked for must not stop a bot."""
        try:
            return super().evaluate(expr, names)
        except Fault:
            return expr.type.nothing

    def answer_with(self, move: tuple[int, tuple[Any, ...]] | None) -> None:
        """Makes a move from its action and values, unchecked. With none, it sets the game up."""
        if move:
            self.make(Move("", _index=move[0], _values=move[1]))
        else:
            self.run(0)

    def table_for(self, game: CompiledGame, observer: int) -> ViewData:
        builder = ViewBuilder(game.phrasebook, self, observer - 1 if observer else None)
        with self.one_budget():
            table = builder.build(lambda phrasebook, observer: [], moves=False)
            self.fuel_for_view = FUEL_FOR_A_MOVE - (self._shared_fuel or 0)
        return table

    def moves_for(self, game: CompiledGame, observer: int) -> tuple[str, ...]:
        return tuple(map(str, game.backend.adopt(self).legal)) if observer and observer == self.asked else ()


def changed_places(before: ViewData | None, after: ViewData) -> list[tuple[PlaceView, PlaceView]]:
    """Each as it is now, and as it was."""
    pairs = zip(after["places"], before["places"], strict=True) if before else ()
    return [(now, was) for now, was in pairs if now != was]


def differences(one: Glance, other: Glance) -> int:
    """0 if they show the same, and otherwise roughly in how many details they do not."""
    first, second = one.table, other.table
    count = int(one.moves != other.moves)
    if one.lines != other.lines:
        lines = ([entry["text"] for entry in each.lines] for each in (one, other))
        count += 1 + sum(_unlike(*map(_words, pair)) for pair in zip_longest(*lines, fillvalue=[]))
    if first != second:
        turns = [turn and (turn["seat"], turn["prompt"]) for turn in (first["turn"], second["turn"])]
        count += 1 + _ANOTHER_QUESTION * (turns[0] != turns[1])
        count += _unlike(
            *([word for var in each["vars"] for word in _words(var["text"])] for each in (first, second))
        )
        count += _unlike(*(each["result"]["scores"] if each["result"] else [] for each in (first, second)))
        for team, other_team in zip(first.get("teams", ()), second.get("teams", ()), strict=True):
            count += len({*team["members"]} ^ {*other_team["members"]})
        for place, twin in zip(first["places"], second["places"], strict=True):
            count += (place != twin) + 2 * (len(place["cards"]) != len(twin["cards"]))
    return count


def _words(line: Line) -> list[str]:
    return plain_text(line).split()


def _unlike(ones: Sequence[object], others: Sequence[object]) -> int:
    return sum(one != other for one, other in zip_longest(ones, others))
