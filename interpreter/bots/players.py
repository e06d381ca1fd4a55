"""What a bot is, the random and the searching kind, and hints."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Protocol

from interpreter.bots.budget import HINT_LEVEL, Budget, Level, Stop
from interpreter.bots.guidance import Guide, guide_for
from interpreter.bots.ratings import Rated
from interpreter.bots.thinking import rank
from interpreter.contracts.moves import Move
from interpreter.learning import TrainedBot

if TYPE_CHECKING:
    from interpreter.engine.game import State


class BotError(ValueError):
    """A user's own bot could not be loaded, failed, or chose an illegal move. The text says which."""


class Bot(Protocol):
    def choose(self, state: State, stop: Stop | None = None) -> Move:
        """A move for `state.player`. Once `stop()` is true, the best one found so far."""


class RandomBot:
    def __init__(self, seed: int | None) -> None:
        self._random = Random(seed).random

    def choose(self, state: State, stop: Stop | None = None) -> Move:
        moves = moves_to_choose_from(state)
        return moves[int(self._random() * len(moves))]


class SearchBot:
    def __init__(self, level: Level, seed: int | None, guide: Guide | None = None) -> None:
        """`guide` is what `guide_for` would give."""
        self._level, self._seeds, self._guide = level, Random(seed), guide
        self.work = 0  # over all its moves, in about nanoseconds

    def choose(self, state: State, stop: Stop | None = None) -> Move:
        moves = moves_to_choose_from(state)
        if len(moves) == 1:
            return moves[0]
        # A generator for each decision, so that interrupting one leaves the later ones as they were.
        random = Random(self._seeds.getrandbits(64))
        guide = (self._guide or guide_for(state.game, stop)) if self._level.learns else None
        policy, is_best_alone = guide or Guide()
        if is_best_alone:
            return TrainedBot(random.getrandbits(64), policy=policy).choose(state)
        best = rank(state, budget := Budget(self._level, stop), random, policy)[0]
        self.work += budget.work
        return best.move


def advise(state: State, seed: int | None, stop: Stop | None) -> list[Rated]:
    """The best few moves for `state.player`."""
    if not state.legal_moves():
        return []
    found, policy = list[Rated](), (guide_for(state.game, stop) or Guide()).policy
    for each in rank(state, Budget(HINT_LEVEL, stop), Random(seed), policy):
        # The order also weighs scores and wasted moves, and a list that contradicts itself is no help.
        found.append(Rated(each.move, found[-1].chance) if found and each.chance > found[-1].chance else each)
    return found


def moves_to_choose_from(state: State) -> Sequence[Move]:
    moves = state.legal_moves()
    if not moves:
        raise ValueError("the game is over, so there is no move to choose")
    return moves
