"""What a position is worth by the rules' `estimate`, in the estimate's own units."""

from __future__ import annotations

from random import Random

from interpreter.backends.interface import Position
from interpreter.bots.budget import price_of_move
from interpreter.bots.playouts import Playouts
from interpreter.bots.samples import Samples
from interpreter.bots.searches import mean, squash
from interpreter.bots.sides import Sides, leads_of_sides, sides_in
from interpreter.bots.survey import Progress, progress
from interpreter.contracts.moves import Result
from rulesdsl.faults import Fault

# Each seat's value, and then the chance that the thinking seat wins.
Values = tuple[float, ...]

# What a win is worth beyond a good position, in swings of the estimate.
_STAKE = 2.0
_PLAYOUTS_FOR_PAR = 8
_SHARE_OF_BUDGET_FOR_PAR = 0.05


class Outlook:
    def __init__(self, start: Position, samples: Samples, playouts: Playouts, random: Random) -> None:
        self.survey, self.budget, self._players = playouts.survey, playouts.budget, playouts.players
        self.program, self._seat = playouts.program, start.asked - 1
        self._sides_at_start = sides_in(start, self.program.layout)
        self._reading_at_start = progress(start) or (0,) * self._players
        self._greatest_lead = max(map(abs, self._standing(self._reading_at_start, self._sides_at_start)))
        self._values: dict[tuple[Progress, Result | None, Sides], Values] = {}
        # A lone player's result may be settled already. Counting it again at the end of the game would
        # make the bot rush there, or shy away, so only the difference from the likely result counts.
        self._par = self._share_won(samples, playouts, random) if self._players == 1 else 0.5

    def of(self, position: Position) -> Values:
        self.budget.work += self.survey.reading_price
        sides = sides_in(position, self.program.layout)
        return self._values_for(progress(position) or self._reading_at_start, position.result, sides)

    def of_failure(self, position: Position) -> Values:
        """A rule failed, which is as good as no change."""
        self.budget.work += price_of_move(position)
        return self._values_for(self._reading_at_start, None, self._sides_at_start)

    def _values_for(self, reading: Progress, result: Result | None, sides: Sides) -> Values:
        values = self._values.get((reading, result, sides))
        if values is None:
            values = self._values[reading, result, sides] = self._work_out(reading, result, sides)
        return values

    def _standing(self, reading: Progress, sides: Sides) -> Values:
        """Players whose estimates are always the same are a team."""
        return leads_of_sides(reading, sides) if self.survey.has_rivals else reading

    def _work_out(self, reading: Progress, result: Result | None, sides: Sides) -> Values:
        survey = self.survey
        standing = self._standing(reading, sides)
        if result is None:
            against_one = squash(standing[self._seat] / survey.swing)
            rivals = max((len(set(sides)) or self._players) - 1, 1) if survey.has_rivals else 1
            return (*standing, against_one / (against_one + rivals * (1 - against_one)))
        values = [self._at_the_end(lead, seat, result) for seat, lead in enumerate(standing)]
        return (*values, float(self._seat in result.winners))

    def _at_the_end(self, lead: float, seat: int, result: Result) -> float:
        stake, has_won = _STAKE * self.survey.swing, seat in result.winners
        if self._players == 1:
            return lead + stake * (has_won - self._par)
        if self.survey.has_rivals and not result.winners:
            return 0.0
        # A win beats any lead that is in sight, even one that the estimate overlooks, and so with a loss.
        return self._greatest_lead + stake if has_won else -self._greatest_lead - stake

    def _share_won(self, samples: Samples, playouts: Playouts, random: Random) -> float:
        """In a few random playouts."""
        wins: list[float] = []
        enough = self.budget.used + _SHARE_OF_BUDGET_FOR_PAR
        while len(wins) < _PLAYOUTS_FOR_PAR and self.budget.used < enough and not self.budget.is_over():
            position = samples.fresh()
            try:
                playouts.finish(position, random.getrandbits(63))
            except Fault:
                playouts.judge_failure(position)
            wins.append(bool(position.result.winners) if position.result else 0.5)
        return mean(wins)
