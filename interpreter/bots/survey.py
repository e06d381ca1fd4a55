"""What random play shows about a game. It never looks at the game in progress, so it holds no secrets."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import fsum, sqrt
from random import Random
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from interpreter.backends.interface import Position
from interpreter.bots.budget import MILLISECOND
from interpreter.contracts.moves import Move, Result
from rulesdsl.faults import Fault
from rulesdsl.model.declarations import Scoring

if TYPE_CHECKING:
    from interpreter.engine.game import Game

_GAMES = 40
_WORK = 60 * MILLISECOND
_LONGEST_GAME = 1_000
# A move is slow to make into text, the first time that it is listed.
_MOST_MOVES_MET = 40_000
# Of a move made from Python, of each that is then listed, and of a unit of fuel.
_PRICE_OF_CALL, _PRICE_OF_LISTED, _PRICE_OF_FUEL = 2_000, 140, 0.5
# Of a move that is made from Python, the share that it costs in native code.
_NATIVE_SHARE = 0.12

# A game longer than this is cut off after a few steps of progress, or `_SHORTEST_PLAYOUT` moves.
_LONG_GAME = 250
_STEPS_IN_A_PLAYOUT = 3
_SHORTEST_PLAYOUT, _LONGEST_PLAYOUT = 20, 600
_DEAREST_PLAYOUT = 2 * MILLISECOND
# How much of a reward comes from the score. Scores that add up to zero are stakes, and winning a small
# pot is not worth risking a large one. Otherwise the score is the aim if the highest wins, and if `wins`
# decides, it only guides the search where wins are rare or certain.
_SCORE_AS_STAKES, _SCORE_AS_AIM, _SCORE_AS_GUIDE = 1.0, 0.8, 0.3

Progress = tuple[int, ...]


@dataclass(frozen=True)
class Survey:
    playout_limit: int  # in moves
    price_of_playout: int
    has_chance: bool  # after the set-up
    is_cooperative: bool  # whether all players always get the same result, though not in every game
    teams: tuple[int, ...]  # by seat, if they are the same in every game
    score_sign: int  # -1 if winners tend to have the lower scores
    score_share: float  # of a reward
    usual_margin: float  # by which a side outscores its rivals
    wide_margin: float
    # The rest describe `progress`.
    step: float  # its usual change, when a move changes it
    swing: float  # the spread of a seat's lead
    has_rivals: bool  # whether it ever differs between seats


_surveys: WeakKeyDictionary[Game, Survey] = WeakKeyDictionary()


def survey_of(game: Game) -> Survey:
    if game not in _surveys:
        _surveys[game] = _Surveyor(game).survey()
    return _surveys[game]


def progress(position: Position) -> Progress | None:
    """Each seat's `estimate`, or failing that its `score` so far. None if the rules cannot say."""
    try:
        return position.read("progress") or None
    except Fault:
        return None


def price_of_move(position: Position) -> float:
    """The work of the move that has just led here, made from Python."""
    return _PRICE_OF_CALL + _PRICE_OF_LISTED * len(position.legal) + _PRICE_OF_FUEL * position.work


def sides_of(players: int, teams: Sequence[int]) -> list[int]:
    """By seat, a number that only its partners share."""
    return [team or -1 - seat for seat, team in enumerate(teams or [0] * players)]


def leads(values: Sequence[int], teams: Sequence[int] = ()) -> list[float]:
    """How far the mean of each seat's side is ahead of its rivals'. With no rivals, it is the mean itself."""
    sides = sides_of(len(values), teams)
    totals = dict.fromkeys(sides, 0)
    for side, value in zip(sides, values, strict=True):
        totals[side] += value
    total, sizes = sum(values), [sides.count(side) for side in sides]
    return [
        totals[side] / size - (total - totals[side]) / (len(values) - size or 1)
        for side, size in zip(sides, sizes, strict=True)
    ]


def mean(values: Sequence[float]) -> float:
    """0 for no values. `fsum`, unlike `sum`, rounds alike in every Python."""
    return fsum(values) / len(values) if values else 0.0


def spread(values: Sequence[float]) -> float:
    centre = mean(values)
    return sqrt(mean([(value - centre) * (value - centre) for value in values]))


def _score_share(scoring: Scoring, results: Sequence[Result]) -> float:
    if not scoring.score:
        return 0.0
    if len({abs(score) for result in results for score in result.scores} - {0}) < 2:
        return _SCORE_AS_GUIDE
    if not any(sum(result.scores) for result in results):
        return _SCORE_AS_STAKES
    return _SCORE_AS_GUIDE if scoring.wins else _SCORE_AS_AIM


class _Surveyor:
    def __init__(self, game: Game) -> None:
        self._game, self._random = game, Random(0).random
        self._moves, self._move_work, self._reading_work = 0, 0.0, 0.0
        self._has_chance = False
        self._moves_met = set[Move]()
        self._results: list[Result] = []
        # For each game, its progress after each move that did not end it.
        self._courses: list[list[Progress]] = []

    def survey(self) -> Survey:
        while len(self._courses) < _GAMES and self._can_go_on():
            self._courses.append([])
            try:
                self._play(self._game.backend.start(len(self._courses)))
            except Fault as fault:
                self._move_work += _WORK / (3 if fault.code in ("endless", "limit") else 10)
        steps = [
            max(abs(old - new) for old, new in zip(before, after, strict=True))
            for course in self._courses
            for before, after in pairwise(course)
            if before != after
        ]
        readings = {reading for course in self._courses for reading in course}
        step, moves, layout = mean(steps) or 1.0, max(self._moves, 1), self._game.program.layout
        length, move_price = moves / len(self._courses), _NATIVE_SHARE * max(self._move_work / moves, 1)
        limit: float = _LONGEST_PLAYOUT
        if length > _LONG_GAME and steps:
            limit = min(limit, max(_SHORTEST_PLAYOUT, _STEPS_IN_A_PLAYOUT * moves / len(steps)))
        limit = max(1, int(min(limit, _DEAREST_PLAYOUT / move_price)))
        results = self._results
        is_cooperative = len(set(results)) > 1 and all(
            len(set(each.scores)) == 1 and len(each.winners) in (0, layout.players) for each in results
        )
        teams = (1,) * layout.players if is_cooperative else layout.fixed_teams
        margins = [lead for result in results for lead in leads(result.scores, teams)]
        ahead = {reading: leads(reading) for reading in readings}
        swings = [lead for course in self._courses for reading in course for lead in ahead[reading]]
        return Survey(
            playout_limit=limit,
            price_of_playout=1 + int(move_price * (2 + min(length / 2, limit))),
            has_chance=self._has_chance,
            is_cooperative=is_cooperative,
            teams=teams,
            score_sign=self._score_sign(is_cooperative),
            score_share=_score_share(layout.model.scoring, self._results),
            usual_margin=mean(margins),
            wide_margin=2 * (spread(margins) or step),
            step=step,
            swing=max(step, spread(swings)),
            has_rivals=any(len(set(reading)) > 1 for reading in readings),
        )

    def _can_go_on(self) -> bool:
        return self._move_work + self._reading_work < _WORK and len(self._moves_met) < _MOST_MOVES_MET

    def _play(self, position: Position) -> None:
        """Raises `Fault`."""
        chance_at_start = position.luck
        for _ in range(_LONGEST_GAME):
            if not position.legal or not self._can_go_on():
                break
            self._moves_met.update(position.legal)
            if reading := progress(position):
                self._courses[-1].append(reading)
                self._reading_work += _PRICE_OF_CALL + _PRICE_OF_FUEL * position.work
            self._moves += 1
            position.play(int(self._random() * len(position.legal)))
            self._move_work += price_of_move(position)
            self._has_chance |= chance_at_start != position.luck
        if position.result:
            self._results.append(position.result)

    def _score_sign(self, is_cooperative: bool) -> int:
        if is_cooperative or self._game.players == 1:
            usual = mean([result.scores[0] for result in self._results])
            margins = [result.scores[0] - usual for result in self._results if result.winners]
        else:
            margins = [leads(result.scores)[seat] for result in self._results for seat in result.winners]
        return -1 if mean(margins) < -1e-9 else 1
