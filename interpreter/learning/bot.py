"""The level `trained`."""

from __future__ import annotations

import re
from random import Random
from typing import TYPE_CHECKING, Protocol

from interpreter.contracts.moves import Move
from interpreter.learning import library
from interpreter.learning.policy import Policy
from interpreter.learning.training import Stop

if TYPE_CHECKING:
    from interpreter.engine.game import State


class _Bot(Protocol):
    def choose(self, state: State, stop: Stop | None = None) -> Move: ...


def effort_named(name: str) -> float | None:
    """That of `trained` or `trained:N`, and None for any other bot. Raises `ValueError`."""
    family, colon, effort = name.partition(":")
    if family != "trained":
        return None
    if not colon:
        return library.EFFORT
    if not re.fullmatch("[0-9]{1,4}", effort) or not 1 <= int(effort) <= library.MOST_EFFORT:
        raise ValueError(
            f"`{name}` needs the seconds to train for, from 1 to {library.MOST_EFFORT}, as in `trained:60`"
        )
    return int(effort)


class TrainedBot:
    def __init__(
        self,
        seed: int | None,
        effort: float = library.EFFORT,
        meanwhile: _Bot | None = None,
        policy: Policy | None = None,
    ) -> None:
        """`meanwhile` plays for as long as there is no policy."""
        self._seeds, self._effort, self._meanwhile, self._policy = Random(seed), effort, meanwhile, policy
        self.is_trained = True  # as of its latest choice

    def choose(self, state: State, stop: Stop | None = None) -> Move:
        if not (moves := state.legal_moves()):
            raise ValueError("the game is over, so there is no move to choose")
        if len(moves) == 1:
            return moves[0]
        random = Random(self._seeds.getrandbits(64))
        policy = self._policy or library.at_hand(state.game, self._effort, stop)
        self.is_trained = bool(policy)
        if not policy:
            return self._meanwhile.choose(state, stop) if self._meanwhile else random.choice(moves)
        # The order of the moves can hang on which of two copies of a card is where, which no seat knows.
        ordered, chances = zip(
            *sorted(zip(moves, policy.chances(state.game, state._position), strict=True)), strict=True
        )
        return random.choices(ordered, chances)[0]  # type: ignore[no-any-return]
