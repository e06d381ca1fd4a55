"""Finishing a game at random, and what the outcome is worth to each seat, from 0 to 1."""

from __future__ import annotations

from interpreter.backends.interface import Position
from interpreter.bots.budget import SHARE_IN_A_PLAYOUT, Budget, price_of_move
from interpreter.bots.searches import Rewards, mean, spread, squash
from interpreter.bots.sides import Sides, leads_of_sides, sides_in
from interpreter.bots.survey import Survey, progress
from interpreter.contracts.moves import Result
from interpreter.ir.program import Program
from rulesdsl.model.declarations import Scoring

# A game longer than this is cut off after a few steps of progress, or `_SHORTEST_PLAYOUT` moves.
_LONG_GAME = 250
_STEPS_IN_A_PLAYOUT = 3
_SHORTEST_PLAYOUT = 20
_LONGEST_PLAYOUT = 600
# No playout may cost more work than this, so that a search can always be stopped soon.
_DEAREST_PLAYOUT = 20_000
# An unfinished game is worth at least this, and at most this short of a win.
_DOUBT = 0.1
# How much of a reward comes from the score. Scores that add up to zero are stakes, and winning a small
# pot is not worth risking a large one. Otherwise the score is the aim if the highest wins, and if `wins`
# decides, it only guides the search where wins are rare or certain.
_SCORE_AS_STAKES = 1.0
_SCORE_AS_AIM = 0.8
_SCORE_AS_GUIDE = 0.3
# What a rival's defeat is worth beside one's own win, with two players. It makes a draw better than a loss.
_RIVALRY = 0.75


class Playouts:
    def __init__(self, program: Program, start: Position, survey: Survey, budget: Budget) -> None:
        """Unfinished games are judged by the progress made since `start`."""
        self.survey, self.budget = survey, budget
        self.program = program
        self.players = program.layout.players
        self.neutral: Rewards = (0.5,) * self.players
        self.move_price = SHARE_IN_A_PLAYOUT * survey.move_price
        self.limit = _playout_limit(survey)
        self._progress_sign = 1 if program.layout.model.scoring.estimate else survey.score_sign
        self._standing_at_start = self._standing(start) or (0.0,) * self.players
        self._rewards: dict[tuple[Result, Sides], Rewards] = {}

        # The survey's games had teams of their own, unless those are fixed.
        sides = sides_in(start, program.layout) if program.layout.fixed_teams else ()
        margins = [lead for result in survey.results for lead in leads_of_sides(result.scores, sides)]
        self._usual_margin = mean(margins)
        self._wide_margin = 2 * (spread(margins) or survey.step)
        self._score_share = _score_share(program.layout.model.scoring, survey)

    def finish(self, position: Position, seed: int) -> Rewards:
        """Raises `Fault`."""
        self.budget.work += position.play_out(seed, self.limit) * self.move_price + self.survey.move_price
        return self.judge(position)

    def judge_failure(self, position: Position) -> Rewards:
        """A rule failed. Bots neither seek nor shun that; the game reports it, if it ever gets there."""
        moves_before = min(self.limit, self.survey.length)
        self.budget.work += price_of_move(position) + moves_before * self.survey.move_price
        return self.neutral

    def judge(self, position: Position) -> Rewards:
        if result := position.result:
            ending = result, sides_in(position, self.program.layout)
            if ending not in self._rewards:
                self._rewards[ending] = self._rewards_for(*ending)
            return self._rewards[ending]
        self.budget.work += self.survey.reading_price
        standing = self._standing(position)
        if standing is None:
            return self.neutral
        good_gain = _STEPS_IN_A_PLAYOUT * self.survey.step
        return tuple(
            _DOUBT + (1 - 2 * _DOUBT) * squash((new - old) / good_gain)
            for old, new in zip(self._standing_at_start, standing, strict=True)
        )

    def _standing(self, position: Position) -> Rewards | None:
        reading = progress(position)
        if reading is None:
            return None
        # Players whose progress is always the same are a team.
        sides = sides_in(position, self.program.layout)
        values = leads_of_sides(reading, sides) if self.survey.has_rivals else reading
        return tuple(self._progress_sign * value for value in values)

    def _rewards_for(self, result: Result, sides: Sides) -> Rewards:
        others = (len(set(sides)) or self.players) - 1
        winning = {sides[seat] if sides else seat for seat in result.winners}
        # Among many sides it matters little who else wins.
        rivalry = _RIVALRY / others**2 if others else 0.0
        rewards = []
        for seat, lead in enumerate(leads_of_sides(result.scores, sides)):
            has_won = seat in result.winners
            rivals_beaten = 1 - (len(winning) - has_won) / max(others, 1)
            outcome = (has_won + rivalry * rivals_beaten) / (1 + rivalry)
            margin = squash(self.survey.score_sign * (lead - self._usual_margin) / self._wide_margin)
            rewards.append(outcome + self._score_share * (margin - outcome))
        return tuple(rewards)


def _score_share(scoring: Scoring, survey: Survey) -> float:
    if not scoring.score:
        return 0.0
    sizes = {abs(score) for result in survey.results for score in result.scores} - {0}
    if len(sizes) < 2:
        return _SCORE_AS_GUIDE
    if not any(sum(result.scores) for result in survey.results):
        return _SCORE_AS_STAKES
    return _SCORE_AS_GUIDE if scoring.wins else _SCORE_AS_AIM


def _playout_limit(survey: Survey) -> int:
    limit: float = _LONGEST_PLAYOUT
    if survey.length > _LONG_GAME and survey.moves_between_steps:
        limit = min(limit, max(_SHORTEST_PLAYOUT, _STEPS_IN_A_PLAYOUT * survey.moves_between_steps))
    return max(1, int(min(limit, _DEAREST_PLAYOUT / max(survey.move_price, 1))))
