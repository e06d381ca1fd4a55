"""A game in progress, as programs see it."""

from __future__ import annotations

import json
import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from interpreter.moves import IllegalMove, Move, Result
from interpreter.runtime.chance import fresh_seed
from interpreter.runtime.faults import Fault
from interpreter.runtime.position import Position
from interpreter.view_format import ViewData
from interpreter.watched import Watched
from rulesdsl.limits import PLAYERS, STEPS_IN_A_MOVE

if TYPE_CHECKING:
    from interpreter.game import Game

_SEATS = (None, *range(PLAYERS))
# The latest move, and the trail before it.
Trail = tuple[Any, Move] | None


class View:
    """What one seat knew at one moment."""

    def __init__(self, data: ViewData) -> None:
        self._data = data

    def to_dict(self) -> ViewData:
        return json.loads(json.dumps(self._data))  # type: ignore[no-any-return]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._data == other._data


class State:
    """Moves run as compiled code and leave a trail, which is played again, watched, if a view is wanted."""

    __slots__ = ("_position", "_trail", "_watched", "game", "player", "result")
    game: Game
    player: int | None
    result: Result | None

    def __init__(
        self, game: Game, position: Position, watched: Watched | None = None, trail: Trail = None
    ) -> None:
        self.game = game
        self.player = _SEATS[position.asked]
        self.result = position.result
        self._position = position
        # The game as it was before the trail; None is the start. Copies share it, so it is never changed.
        self._watched = watched
        self._trail = trail

    @classmethod
    def from_watched(cls, watched: Watched) -> State:
        """Keeps `watched`, which must not be changed afterwards."""
        return cls(watched.game, watched.position.bare(), watched)

    def legal_moves(self) -> Sequence[Move]:
        return self._position.legal

    def apply(self, move: Move | str) -> None:
        position = self._position
        legal = position.legal
        try:
            move = legal[legal.index(move)]
        except ValueError:
            move = self._resolve(move)
        self._trail = (self._trail, move)
        # This is `Position.play`, written out because a call costs a twentieth of a move.
        position.fuel = STEPS_IN_A_MOVE
        try:
            block = (
                position.answer(move)
                if position.waiting
                else move._run(position, position.asked, move._values)
            )
            while block:
                block = block(position)
        except Fault as fault:
            raise self._undo_for(fault) from None
        self.player = _SEATS[position.asked]
        self.result = position.result

    def _resolve(self, text: str) -> Move:
        legal = self._position.legal
        try:
            return legal[legal.index(self.watched().resolve(text))]
        except IllegalMove as refusal:
            raise refusal from None

    def _undo_for(self, fault: Fault) -> Exception:
        """Goes back to before the move that failed."""
        assert self._trail
        self._trail = self._trail[0]
        watched = self.watched()
        watched.position.copy_into(self._position)
        return self.game.error_for(fault, watched.position.seed, watched.moves_made + 1)

    def copy(self) -> State:
        return State(self.game, self._position.copy(), self._watched, self._trail)

    def view(self, seat: int | None) -> View:
        return View(self.watched().view(seat))

    def resample(self, seat: int | None, seed: int | None = None) -> State:
        from interpreter.resampling import Sampler

        return Sampler(self, seat).state(fresh_seed() if seed is None else operator.index(seed))

    def watched(self) -> Watched:
        """This game with its knowledge and log, which must not be changed. Not a stable interface."""
        if self._watched is None or self._trail:
            watched = self._watched.copy() if self._watched else Watched(self.game, self._position.seed)
            for move in self._moves():
                watched.apply(move)
            self._watched, self._trail = watched, None
        return self._watched

    def _moves(self) -> list[Move]:
        moves, trail = [], self._trail
        while trail:
            trail, move = trail
            moves.append(move)
        return moves[::-1]

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return State.from_watched, (self.watched(),)
