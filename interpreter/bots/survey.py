"""What random play shows about a game. It never looks at the game in progress, so it holds no secrets."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import fsum, sqrt
from random import Random
from typing import TYPE_CHECKING

from interpreter.bots.budget import cost_of_move
from interpreter.moves import Result
from interpreter.runtime.faults import Fault
from interpreter.runtime.position import Position

if TYPE_CHECKING:
    from interpreter.compiler.program import Program

_GAMES = 40
_WORK = 60_000
_LONGEST_GAME = 1_000


@dataclass
class Survey:
    program: Program
    results: list[Result] = field(default_factory=list)
    games: int = 0
    moves: int = 0
    work: float = 0.0
    has_chance: bool = False  # after the set-up
    # The sizes of the changes that single moves made to a seat's progress, and how many were before the end.
    steps: list[int] = field(default_factory=list)
    early_steps: int = 0
    has_rivals: bool = False  # whether progress ever differed between seats

    @property
    def length(self) -> float:
        return self.moves / self.games

    @property
    def move_cost(self) -> float:
        return self.work / max(self.moves, 1)

    @property
    def step(self) -> float:
        """A typical change of progress."""
        return sum(self.steps) / len(self.steps) if self.steps else 1.0

    def score_direction(self) -> int:
        """-1 if winners tend to have the lower scores."""
        gaps = [
            len(result.scores) * result.scores[seat] - sum(result.scores)
            for result in self.results
            for seat in result.winners
        ]
        if self.program.layout.players == 1:
            total = sum(result.scores[0] for result in self.results)
            gaps = [len(self.results) * each.scores[0] - total for each in self.results if each.winners]
        return -1 if sum(gaps) < 0 else 1

    def progress(self, position: Position) -> tuple[int, ...] | None:
        """Each seat's `estimate`, or failing that its `score` so far."""
        reader = self.program.estimates or self.program.scores
        try:
            return reader(position) if reader else None
        except Fault:
            return None

    def play(self, seed: int, random: Random) -> None:
        self.games += 1
        try:
            position = self.program.start(seed)
        except Fault:
            return
        before, chance = self.progress(position), (position.draws, position.pool)
        for _ in range(_LONGEST_GAME):
            if not position.legal or self.work > 2 * _WORK:
                break
            try:
                position.play(position.legal[int(random.random() * len(position.legal))])
            except Fault:
                break
            finally:
                self.moves += 1
                self.work += cost_of_move(position)
            after = self.progress(position)
            if before and after and before != after:
                self.steps.append(max(abs(old - new) for old, new in zip(before, after, strict=True)))
                self.early_steps += bool(position.legal)
                self.has_rivals |= len(set(after)) > 1
            before = after
        self.has_chance |= chance != (position.draws, position.pool)
        if position.result:
            self.results.append(position.result)


def survey(program: Program) -> Survey:
    # It is kept on the program so that the two are freed together.
    found: Survey | None = vars(program).get("_survey")
    if found is None:
        found, random = Survey(program), Random(0)
        while found.games < _GAMES and found.work < _WORK:
            found.play(found.games, random)
        vars(program)["_survey"] = found
    return found


def spread(values: list[float]) -> float:
    """The standard deviation. `fsum`, unlike `sum`, rounds alike in every Python."""
    mean = fsum(values) / len(values)
    return sqrt(fsum((value - mean) * (value - mean) for value in values) / len(values))
