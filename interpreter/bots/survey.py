"""What random play shows about a game. It never looks at the game in progress, so it holds no secrets."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from interpreter.backends.interface import Position
from interpreter.bots.budget import price_of_move, price_of_reading
from interpreter.bots.searches import leads, mean, spread
from interpreter.contracts.moves import Result
from rulesdsl.faults import Fault

if TYPE_CHECKING:
    from interpreter.engine.game import Game

_GAMES = 40
_WORK = 60_000
_LONGEST_GAME = 1_000

Progress = tuple[int, ...]


@dataclass(frozen=True)
class Survey:
    length: float  # in moves, where a game that is cut short counts as far as it went
    move_price: float
    reading_price: float
    has_chance: bool  # after the set-up
    results: tuple[Result, ...]
    score_sign: int  # -1 if winners tend to have the lower scores
    # The rest describe `progress`.
    step: float  # its usual change, when a move changes it
    moves_between_steps: float | None  # None if it changes only as the game ends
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


class _Surveyor:
    def __init__(self, game: Game) -> None:
        self._game, self._random = game, Random(0).random
        self._moves, self._move_work, self._reading_work = 0, 0.0, 0.0
        self._has_chance = False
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
        readings = [reading for course in self._courses for reading in course]
        step, moves = mean(steps) or 1.0, max(self._moves, 1)
        return Survey(
            length=moves / len(self._courses),
            move_price=self._move_work / moves,
            reading_price=self._reading_work / moves,
            has_chance=self._has_chance,
            results=tuple(self._results),
            score_sign=self._score_sign(),
            step=step,
            moves_between_steps=moves / len(steps) if steps else None,
            swing=max(step, spread([lead for reading in readings for lead in leads(reading)])),
            has_rivals=any(len(set(reading)) > 1 for reading in readings),
        )

    def _can_go_on(self) -> bool:
        return self._move_work + self._reading_work < _WORK

    def _play(self, position: Position) -> None:
        """Raises `Fault`."""
        chance_at_start = position.luck
        for _ in range(_LONGEST_GAME):
            if not position.legal or not self._can_go_on():
                break
            if reading := progress(position):
                self._courses[-1].append(reading)
                self._reading_work += price_of_reading(position)
            self._moves += 1
            position.play(int(self._random() * len(position.legal)))
            self._move_work += price_of_move(position)
            self._has_chance |= chance_at_start != position.luck
        if position.result:
            self._results.append(position.result)

    def _score_sign(self) -> int:
        if self._game.players == 1:
            usual = mean([result.scores[0] for result in self._results])
            margins = [result.scores[0] - usual for result in self._results if result.winners]
        else:
            margins = [leads(result.scores)[seat] for result in self._results for seat in result.winners]
        return -1 if mean(margins) < -1e-9 else 1
