"""Plays by a strategy in the rules."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Protocol
from weakref import WeakKeyDictionary

from interpreter.backends.seats import Blindfold, Wish
from interpreter.contracts.moves import Move
from interpreter.engine.blindfolds import blindfold_for, suspects
from interpreter.engine.game import State
from interpreter.knowledge.compiled import CompiledGame
from rulesdsl.faults import Fault

_wishes: WeakKeyDictionary[CompiledGame, dict[str, Wish]] = WeakKeyDictionary()
_blindfolds: WeakKeyDictionary[CompiledGame, Blindfold] = WeakKeyDictionary()


def wish_of(game: CompiledGame, name: str) -> Wish:
    """Raises `RulesError` if the strategy does not fit this game's options."""
    wishes, program = _wishes.setdefault(game, {}), game.program
    if name not in wishes:
        if isinstance(likings := program.strategies[name], Fault):
            raise likings.as_error()
        is_suspect = any(suspects((program.likings[each].preference for each in likings), program.layout))
        if is_suspect and game not in _blindfolds:
            _blindfolds[game] = blindfold_for(game)
        wishes[name] = Wish(likings, _blindfolds[game] if is_suspect else None)
    return wishes[name]


class _Bot(Protocol):
    def choose(self, state: State, stop: Callable[[], bool] | None = None) -> Move: ...


class StrategyBot:
    def __init__(self, name: str, seed: int | None, otherwise: _Bot) -> None:
        self._name, self._random, self._otherwise = name, Random(seed), otherwise

    def choose(self, state: State, stop: Callable[[], bool] | None = None) -> Move:
        moves, game = state.legal_moves(), state.game
        if self._name not in game.program.strategies:
            raise ValueError(f"{game.rules.title} has no strategy named `{self._name}`")
        if len(moves) > 1:
            try:
                best = game.backend.preferred(state._position, wish_of(game, self._name))
            except Fault as fault:
                raise fault.as_error(f"in the strategy `{self._name}`") from None
            if best:
                # The order of the moves can hang on which copy of a card is where, which no seat knows.
                return self._random.choice(sorted(moves[index] for index in best))
        return self._otherwise.choose(state, stop)
