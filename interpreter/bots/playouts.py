"""Finishing a game at random, and what the outcome is worth to each seat, from 0 to 1."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from interpreter.bots.budget import Budget, cost_of_move
from interpreter.bots.survey import Survey, spread
from interpreter.moves import Result
from interpreter.runtime.faults import Fault
from interpreter.runtime.position import Position

Rewards = tuple[float, ...]
LONG_GAME = 250
_CUT_OFF = 60
_BLIND_CUT_OFF = 600


def squash(value: float) -> float:
    """An S-curve from 0 to 1, in arithmetic that is exact on every machine."""
    return 0.5 + 0.5 * value / (1 + abs(value))


def leads(values: Sequence[int]) -> list[float]:
    """How far each seat is ahead of the others' mean."""
    total, others = sum(values), len(values) - 1
    return [value - (total - value) / others if others else value for value in values]


class Playouts:
    def __init__(self, survey: Survey, budget: Budget) -> None:
        self.survey, self.budget = survey, budget
        program = survey.program
        self.players = players = program.layout.players
        self.neutral = (0.5,) * players
        self.move_cost = survey.move_cost
        self._direction = survey.score_direction()
        self._known: dict[Result, Rewards] = {}
        self.limit = _BLIND_CUT_OFF
        if survey.length > LONG_GAME and survey.early_steps:
            # Far enough for progress to show.
            self.limit = min(max(_CUT_OFF, 2 * survey.moves // survey.early_steps), _BLIND_CUT_OFF)
        self.limit = max(1, min(self.limit, int(20_000 / max(self.move_cost, 1))))
        margins = [lead for result in survey.results for lead in leads(result.scores)] or [0.0]
        self._centre = sorted(margins)[len(margins) // 2] if players == 1 else 0.0
        self._spread = 2 * (spread(margins) or survey.step)
        # Where the highest score wins, the score is the aim, as with stakes. Elsewhere it steadies the search.
        scoring = program.layout.model.scoring
        self._score_share = 0.0 if not scoring.score else 0.3 if scoring.wins else 0.8
        if all(score in (0, 1) for result in survey.results for score in result.scores) and survey.results:
            self._score_share = min(self._score_share, 0.1)
        self._start: list[float] = [0.0] * players

    def start_from(self, position: Position) -> None:
        """Unfinished games are judged by the progress made since this position."""
        self._start = self._leads(position) or self._start

    def finish(self, position: Position, random: Callable[[], float]) -> Rewards:
        """Raises `Fault`."""
        self.budget.spent += position.play_out(random, self.limit) * self.move_cost
        return self.judge(position)

    def failed(self, position: Position) -> Rewards:
        """A rule failed. The game itself reports that, if it ever gets there."""
        self.budget.spent += cost_of_move(position) + self.move_cost * min(self.limit, self.survey.length)
        return self.neutral

    def judge(self, position: Position) -> Rewards:
        if result := position.result:
            return self._known.get(result) or self._known.setdefault(result, self._worth(result))
        now, scale = self._leads(position), 3 * self.survey.step
        if now is None:
            return self.neutral
        return tuple(
            0.1 + 0.8 * squash((new - old) / scale) for old, new in zip(self._start, now, strict=True)
        )

    def _leads(self, position: Position) -> list[float] | None:
        progress = self.survey.progress(position)
        if progress is None:
            return None
        sign = 1 if self.survey.program.estimates else self._direction
        return [sign * lead for lead in (leads(progress) if self.survey.has_rivals else progress)]

    def _worth(self, result: Result) -> Rewards:
        # With two players a draw is nearly half a win. With many, it matters little who else wins.
        others = self.players - 1
        envy = 0.75 / others**2 if others else 0.0
        rewards = []
        for seat, lead in enumerate(leads(result.scores)):
            won = seat in result.winners
            beaten = 1 - (len(result.winners) - won) / max(others, 1)
            outcome = (won + envy * beaten) / (1 + envy)
            margin = squash(self._direction * (lead - self._centre) / self._spread)
            rewards.append(outcome + self._score_share * (margin - outcome))
        return tuple(rewards)

    def play_fails(self, position: Position, index: int) -> bool:
        self.budget.spent += self.move_cost
        try:
            position.play(position.legal[index])
        except Fault:
            self.budget.spent += cost_of_move(position)
            return True
        return False
