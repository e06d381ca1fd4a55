"""Games and their states, as programs see them."""

from __future__ import annotations

import json
import operator
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from interpreter.backends.interface import Position
from interpreter.backends.reference.chance import fresh_seed
from interpreter.contracts.moves import IllegalMove, Move, Result
from interpreter.contracts.view import ViewData
from interpreter.knowledge.compiled import CompiledGame
from interpreter.knowledge.watched import Watched
from rulesdsl import Rules, RulesError
from rulesdsl.faults import Fault
from rulesdsl.limits import PLAYERS
from rulesdsl.loading import load_bundle

_SEATS = (None, *range(PLAYERS))
# The trail so far, and then the latest move.
Trail = tuple[Any, Move] | None


class Game(CompiledGame):
    """`rules`, `players` and `start` are for programs; the rest may change."""

    def __init__(self, rules: Rules, players: int | None = None) -> None:
        if not isinstance(rules, Rules):
            raise TypeError(
                f"a game is made from what `rulesdsl.load` gives, not from {type(rules).__name__}"
            )
        model = rules.model
        players = model.default_players if players is None else operator.index(players)
        if not model.min_players <= players <= model.max_players:
            counts = (
                f"{model.min_players} to {model.max_players}"
                if model.min_players < model.max_players
                else model.min_players
            )
            message = f"{rules.title} is for {counts} player{'s' * (model.max_players > 1)}, not {players}"
            advice = "choose another number, or change `players` in a house rule"
            raise RulesError.at(rules.document.root["players"].key.span, "bad-players", message, advice)
        super().__init__(rules, players)

    def start(self, seed: int | None = None) -> State:
        seed = fresh_seed() if seed is None else operator.index(seed)
        try:
            return State(self, self.backend.start(seed), seed)
        except Fault as fault:
            raise self.error_for(fault, seed, 0) from None

    def __reduce__(self) -> tuple[Any, ...]:
        return _compile, (json.dumps([self.rules.document.bundle, dict(self.rules.options), self.players]),)


@lru_cache(maxsize=8)
def _compile(sources: str) -> Game:
    """A worker is sent the same game again and again."""
    bundle, options, players = json.loads(sources)
    return Game(load_bundle(bundle, options), players)


class View:
    """What one seat knew at one moment."""

    def __init__(self, data: ViewData) -> None:
        self._data = data

    def to_dict(self) -> ViewData:
        return json.loads(json.dumps(self._data))  # type: ignore[no-any-return]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._data == other._data


class State:
    """Moves run as machine code and leave a trail, which is played again, watched, if a view is wanted."""

    __slots__ = ("_before", "_position", "_trail", "game", "player", "result")
    game: Game
    player: int | None
    result: Result | None

    def __init__(self, game: Game, position: Position, before: Watched | int, trail: Trail = None) -> None:
        self.game = game
        self.player = _SEATS[position.asked]
        self.result = position.result
        self._position = position
        # The game as it was before the trail, or its seed. Copies share it, so it is never changed.
        self._before = before
        self._trail = trail

    @classmethod
    def from_watched(cls, watched: Watched) -> State:
        """Keeps `watched`, which must not be changed afterwards."""
        assert isinstance(watched.game, Game)
        return cls(watched.game, watched.game.backend.adopt(watched.position), watched)

    def legal_moves(self) -> Sequence[Move]:
        return self._position.legal

    def apply(self, move: Move | str) -> None:
        position = self._position
        legal = position.legal
        try:
            index = legal.index(move)
        except ValueError:
            index = self._resolve(move)
        try:
            position.play(index)
        except Fault as fault:
            watched = self.watched()
            raise self.game.error_for(fault, watched.position.seed, watched.moves_made + 1) from None
        self._trail = (self._trail, legal[index])
        self.player = _SEATS[position.asked]
        self.result = position.result

    def _resolve(self, text: str) -> int:
        try:
            return self._position.legal.index(self.watched().resolve(text))
        except IllegalMove as refusal:
            raise refusal from None

    def copy(self) -> State:
        return State(self.game, self._position.copy(), self._before, self._trail)

    def view(self, seat: int | None) -> View:
        return View(self.watched().view(seat))

    def resample(self, seat: int | None, seed: int | None = None) -> State:
        from interpreter.knowledge.memory import resampled

        seed = fresh_seed() if seed is None else operator.index(seed)
        return State.from_watched(resampled(self.watched(), seat, seed))

    def watched(self) -> Watched:
        """This game with its knowledge and log, which must not be changed. Not a stable interface."""
        before = self._before
        if isinstance(before, Watched) and not self._trail:
            return before
        watched = before.copy() if isinstance(before, Watched) else Watched(self.game, before)
        for move in self._moves():
            watched.apply(move)
        self._before, self._trail = watched, None
        return watched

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
