"""Plays numbered games, in this process, and notes how each ended."""

from __future__ import annotations

import random
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from interpreter.backends.interface import Position
from interpreter.backends.runs import RandomRun
from interpreter.bots import BotError
from interpreter.contracts.moves import Move
from interpreter.playtest import draws
from interpreter.playtest.lineup import is_plug_in, make_bot
from interpreter.playtest.plan import MOST_FAILURES, Plan, PlaytestError
from rulesdsl.diagnostics import Diagnostic, RulesError
from rulesdsl.faults import Fault

Stop = Callable[[], bool]
# Looking through every legal move slows random play, so a long run looks for unseen actions in a sample.
# The native runtime takes the same one.
_ALL_SURVEYED, _THEN_EVERY = 1000, 20


class Stopped(Exception):
    """Nobody wants these games any more."""


class Abandoned(NamedTuple):
    """A game that hit the move limit or, with an `error`, in which a rule failed."""

    number: int
    moves: int
    error: Diagnostic | None = None


@dataclass
class Outcomes:
    numbers: range
    # A row for each finished game, in order, as `Plan.columns` lays it out.
    rows: array[int] = field(default_factory=lambda: array("q"))
    played: int = 0
    abandoned: list[Abandoned] = field(default_factory=list)
    seen: set[int] = field(default_factory=set)  # actions that are known to have been legal
    failures: int = 0

    @property
    def finished(self) -> Sequence[int]:
        left_out = {each.number for each in self.abandoned}
        return [number for number in self.numbers if number not in left_out] if left_out else self.numbers

    def abandon(self, number: int, used: list[int], error: RulesError | None = None) -> None:
        self.abandoned.append(Abandoned(number, sum(used), error.diagnostics[0] if error else None))
        self.seen.update(action for action, times in enumerate(used) if times)
        self.failures += error is not None
        self.played += 1

    def finish(self, number: int, used: list[int], position: Position) -> None:
        """Raises `Fault`."""
        if not (result := position.result):
            self.abandon(number, used)
            return
        winners, figures = sum(1 << seat for seat in result.winners), position.read("figures")
        self.rows.extend([sum(used), *used, winners, *result.scores, *figures])
        self.played += 1


def surveyed(plan: Plan, games: int) -> int:
    """In how many of the first `games` an action cannot have been legal without being seen."""
    if games <= _ALL_SURVEYED or not plan.is_random:
        return games
    return _ALL_SURVEYED + (games - _ALL_SURVEYED) // _THEN_EVERY


def play_games(
    plan: Plan,
    numbers: range,
    seen: frozenset[int] = frozenset(),
    most_failures: int = MOST_FAILURES,
    stop: Stop = bool,
) -> Outcomes:
    """Ends early, with fewer `numbers`, at `most_failures`."""
    outcomes = Outcomes(numbers, seen=set(seen))
    if plan.is_random:
        _play_at_random(plan, outcomes, most_failures, stop)
    else:
        for number in numbers:
            _play_with_bots(plan, number, outcomes, stop)
            if outcomes.failures >= most_failures:
                break
    outcomes.numbers = numbers[: outcomes.played]
    return outcomes


def moves_of(plan: Plan, number: int) -> list[Move]:
    """Plays one game again. If a rule fails, the last move is the one at which it does."""
    outcomes = Outcomes(range(number, number + 1))
    return (_play_by_draws if plan.is_random else _play_with_bots)(plan, number, outcomes, bool)


def _play_at_random(plan: Plan, outcomes: Outcomes, most_failures: int, stop: Stop) -> None:
    run, actions = (
        RandomRun(plan.seed, plan.seed_of(0), plan.move_limit, plan.columns.width),
        plan.game.program.actions,
    )
    while (left := outcomes.numbers[outcomes.played :]) and outcomes.failures < most_failures:
        rows, seen, unfinished = plan.game.backend.play_many(
            run, left, len(outcomes.seen) < len(actions), stop
        )
        if stop():
            raise Stopped
        outcomes.rows += rows
        outcomes.played += len(rows) // run.width
        outcomes.seen |= seen
        if unfinished is not None:
            outcomes.abandon(outcomes.numbers[outcomes.played], unfinished)
        elif not rows:
            _play_by_draws(plan, left[0], outcomes, stop)


def _play_by_draws(plan: Plan, number: int, outcomes: Outcomes, stop: Stop) -> list[Move]:
    """The game that `play_many` would play, one move at a time. This is how its faults are found."""
    seed, moves = plan.seed_of(number), list[Move]()
    is_surveyed = number <= _ALL_SURVEYED or number % _THEN_EVERY == 0
    try:
        position = plan.game.backend.start(seed)
        for draw in islice(draws.of_game(plan.seed, number, seed), plan.move_limit):
            if not (legal := position.legal):
                break
            if stop():
                raise Stopped
            outcomes.seen.update(move._index for move in legal if is_surveyed)
            moves.append(legal[draw % len(legal)])
            position.play(draw % len(legal))
        outcomes.finish(number, _count_uses(plan, moves), position)
    except Fault as fault:
        outcomes.abandon(number, _count_uses(plan, moves), plan.game.error_for(fault, seed, len(moves)))
    return moves


def _play_with_bots(plan: Plan, number: int, outcomes: Outcomes, stop: Stop) -> list[Move]:
    names, seed = plan.bots_of(number), plan.seed_of(number)
    if any(map(is_plug_in, names)):
        # A user's bot may well draw from the shared generator, and its games must repeat too.
        random.seed(plan.bot_seed(number, len(names)))
    bots = [make_bot(name, plan.bot_seed(number, seat)) for seat, name in enumerate(names)]
    moves: list[Move] = []
    try:
        state = plan.game.start(seed)
        while state.player is not None and len(moves) < plan.move_limit:
            legal, seat = state.legal_moves(), state.player
            outcomes.seen.update(move._index for move in legal)
            try:
                moves.append(legal[legal.index(bots[seat].choose(state, stop))])
            except BotError as error:
                raise PlaytestError(f"in game {number} of seed {plan.seed}, {error}") from None
            if stop():
                raise Stopped
            state.apply(moves[-1])
        outcomes.finish(number, _count_uses(plan, moves), state._position)
    except Fault as fault:
        outcomes.abandon(number, _count_uses(plan, moves), plan.game.error_for(fault, seed, len(moves)))
    except RulesError as error:
        outcomes.abandon(number, _count_uses(plan, moves), error)
    return moves


def _count_uses(plan: Plan, moves: list[Move]) -> list[int]:
    used = [0] * len(plan.game.program.actions)
    for move in moves:
        used[move._index] += 1
    return used
