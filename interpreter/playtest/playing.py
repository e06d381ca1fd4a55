"""Plays numbered games, in this process, and notes how each ended."""

from __future__ import annotations

import random
from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import NamedTuple

from interpreter.backends.interface import Position
from interpreter.backends.native.codec import Declined
from interpreter.backends.runs import RandomRun
from interpreter.bots import BotError
from interpreter.bots.plug_ins import is_plug_in
from interpreter.contracts.moves import Move
from interpreter.playtest import draws
from interpreter.playtest.lineup import bot_of
from interpreter.playtest.plan import MOST_FAILURES, Plan, PlaytestError
from interpreter.playtest.seats import Seats
from interpreter.playtest.watching import Watcher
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
    watcher: Watcher | None = None

    @property
    def finished(self) -> Sequence[int]:
        left_out = {each.number for each in self.abandoned}
        return [number for number in self.numbers if number not in left_out] if left_out else self.numbers

    def abandon(self, number: int, used: list[int], error: RulesError | None = None) -> None:
        self.abandoned.append(Abandoned(number, sum(used), error.diagnostics[0] if error else None))
        self.seen.update(action for action, times in enumerate(used) if times)
        self.failures += error is not None
        self.played += 1

    def finish(self, number: int, used: list[int], position: Position, denials: Sequence[int] = ()) -> None:
        """Raises `Fault`."""
        if not (result := position.result):
            self.abandon(number, used)
            return
        winners, figures = sum(1 << seat for seat in result.winners), position.read("figures")
        self.rows.extend([sum(used), *used, winners, *result.scores, *figures, *denials])
        self.played += 1
        if self.watcher:
            self.watcher.finish(result)


def _is_by_draws(plan: Plan) -> bool:
    return plan.is_random and not (plan.denied or plan.is_watched)


def surveyed(plan: Plan, games: int) -> int:
    """In how many of the first `games` an action cannot have been legal without being seen."""
    if games <= _ALL_SURVEYED or not _is_by_draws(plan):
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
    outcomes = Outcomes(numbers, seen=set(seen), watcher=Watcher(plan) if plan.is_watched else None)
    play_one, run = _ways_to_play(plan)
    while (left := numbers[outcomes.played :]) and outcomes.failures < most_failures:
        if not (run and _play_natively(plan, run, left, outcomes, stop)):
            play_one(plan, left[0], outcomes, stop)
    outcomes.numbers = numbers[: outcomes.played]
    return outcomes


def moves_of(plan: Plan, number: int) -> list[Move]:
    """Plays one game again. If a rule fails, the last move is the one at which it does."""
    return _ways_to_play(plan)[0](plan, number, Outcomes(range(number, number + 1)), bool)


def _ways_to_play(plan: Plan) -> tuple[Callable[[Plan, int, Outcomes, Stop], list[Move]], RandomRun | None]:
    """How to play one game move by move, and if native code can play the same games whole, its run."""
    run = RandomRun(plan.seed, plan.seed_of(0), plan.move_limit, plan.columns.width)
    if _is_by_draws(plan):
        return _play_by_draws, run
    if not plan.is_quick:
        if plan.denied:
            raise PlaytestError("a card can be denied only to bots that do not search")
        return _play_with_bots, None
    seats = Seats(plan)
    with suppress(Declined):
        return partial(_play_seated, seats), None if plan.is_watched else run._replace(
            seating=seats.seating()
        )
    return partial(_play_seated, seats), None


def _play_natively(plan: Plan, run: RandomRun, numbers: range, outcomes: Outcomes, stop: Stop) -> bool:
    """Says whether it got through any."""
    is_surveying = len(outcomes.seen) < len(plan.game.program.actions)
    rows, seen, unfinished = plan.game.backend.play_many(run, numbers, is_surveying, stop)
    if stop():
        raise Stopped
    outcomes.rows += rows
    outcomes.played += len(rows) // run.width
    outcomes.seen |= seen
    if unfinished is not None:
        outcomes.abandon(outcomes.numbers[outcomes.played], unfinished)
    return bool(rows) or unfinished is not None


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


def _play_seated(seats: Seats, plan: Plan, number: int, outcomes: Outcomes, stop: Stop) -> list[Move]:
    seed, moves, refused, forced, watcher = plan.seed_of(number), list[Move](), 0, 0, outcomes.watcher
    if watcher:
        watcher.start()
    try:
        position = plan.game.backend.start(seed)
        while (legal := position.legal) and len(moves) < plan.move_limit:
            if stop():
                raise Stopped
            outcomes.seen.update(move._index for move in legal)
            choice, before = seats.choose(position, number, len(moves)), position.copy()
            refused, forced = refused + choice.was_refused, forced + choice.was_forced
            moves.append(legal[choice.at])
            position.play(choice.at)
            if watcher:
                watcher.see(before, choice.at, position)
        outcomes.finish(number, _count_uses(plan, moves), position, (refused, forced) if plan.denied else ())
    except Fault as fault:
        outcomes.abandon(number, _count_uses(plan, moves), plan.game.error_for(fault, seed, len(moves)))
    return moves


def _play_with_bots(plan: Plan, number: int, outcomes: Outcomes, stop: Stop) -> list[Move]:
    names, seed = plan.bots_of(number), plan.seed_of(number)
    if any(map(is_plug_in, names)):
        # A user's bot may well draw from the shared generator, and its games must repeat too.
        random.seed(plan.bot_seed(number, len(names)))
    bots = [bot_of(plan, name, plan.bot_seed(number, seat)) for seat, name in enumerate(names)]
    moves: list[Move] = []
    if watcher := outcomes.watcher:
        watcher.start()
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
            before = state._position.copy()
            state.apply(moves[-1])
            if watcher:
                watcher.see(before, legal.index(moves[-1]), state._position)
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
