"""Plays numbered games, in this process, and notes how each ended."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from interpreter.bots import BotError
from interpreter.moves import Move, Result
from interpreter.playtest import draws
from interpreter.playtest.lineup import is_plug_in, make_bot
from interpreter.playtest.plan import MOST_FAILURES, Plan, PlaytestError
from interpreter.runtime.faults import Fault
from rulesdsl.diagnostics import Diagnostic, RulesError
from rulesdsl.limits import STEPS_IN_A_MOVE
from rulesdsl.model.types import CARD

if TYPE_CHECKING:
    from interpreter.compiler.generator import Reader
    from interpreter.runtime.position import Position

Stop = Callable[[], bool]
# Looking through every legal move slows random play, so a long run looks for unseen actions in a sample.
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
    """The first four lists have an item for each finished game, in order."""

    numbers: range
    results: list[Result] = field(default_factory=list)
    uses: list[list[int]] = field(default_factory=list)  # of each action
    groups: list[tuple[Any, ...]] = field(default_factory=list)  # empty if the rules have none
    measures: list[tuple[Any, ...]] = field(default_factory=list)  # likewise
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
    outcomes.numbers = numbers[: len(outcomes.results) + len(outcomes.abandoned)]
    return outcomes


def moves_of(plan: Plan, number: int) -> list[Move]:
    """Plays one game again. If a rule fails, the last move is the one at which it does."""
    outcomes = Outcomes(range(number, number + 1))
    if not plan.is_random:
        return _play_with_bots(plan, number, outcomes, bool)
    offers: list[Sequence[Move]] = []
    _play_at_random(plan, outcomes, 1, bool, offers.append)
    chosen = draws.endless(next(draws.openings(plan.seed, outcomes.numbers)), plan.seed_of(number))
    return [legal[draw % len(legal)] for legal, draw in zip(offers, chosen, strict=False)]


def _play_at_random(
    plan: Plan,
    outcomes: Outcomes,
    most_failures: int,
    stop: Stop,
    look: Callable[[Sequence[Move]], None] | None = None,
) -> None:
    """Nearly all of a run's time is spent here, so `Position.play` and `_finish` are written out."""
    program, limit, first_seed = plan.game.program, plan.move_limit, plan.seed_of(0)
    start, unused, fuel = program.start, [0] * len(program.actions), STEPS_IN_A_MOVE
    read_groups, read_measures = _readers(plan)
    note_result, note_uses, note_groups = (
        outcomes.results.append,
        outcomes.uses.append,
        outcomes.groups.append,
    )
    openings = draws.openings(plan.seed, outcomes.numbers)
    if limit < draws.OPENING:
        openings = (opening[:limit] for opening in openings)
    offered: set[Move] = set()
    is_surveying = look is None

    for number, chunk in zip(outcomes.numbers, openings, strict=True):
        if is_surveying:
            outcomes.seen.update(move._index for move in offered)
            offered.clear()
            is_surveying = len(outcomes.seen) < len(unused)
            is_sampled = number <= _ALL_SURVEYED or number % _THEN_EVERY == 0
            look = offered.update if is_surveying and is_sampled else None
        used = unused.copy()
        try:
            position = start(first_seed + number)
            legal, made = position.legal, 0
            while legal and chunk:
                for draw in chunk:
                    if look:
                        look(legal)
                    move = legal[draw % len(legal)]
                    used[move._index] += 1
                    position.fuel = fuel
                    block = (
                        position.answer(move)
                        if position.waiting
                        else move._run(position, position.asked, move._values)
                    )
                    while block:
                        block = block(position)
                    legal = position.legal
                    if not legal:
                        break
                else:
                    if stop():
                        raise Stopped
                    made += len(chunk)
                    chunk = draws.later(first_seed + number, made)[: limit - made]
            if legal:
                outcomes.abandon(number, used)
                continue
            measures = read_measures and read_measures(position)
            if read_groups:
                note_groups(read_groups(position))
        except Fault as fault:
            outcomes.abandon(number, used, plan.game.error_for(fault, first_seed + number, sum(used)))
            if outcomes.failures >= most_failures:
                break
            continue
        if measures:
            outcomes.measures.append(measures)
        note_result(position.result)  # type: ignore[arg-type]
        note_uses(used)
    outcomes.seen.update(move._index for move in offered)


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
        _finish(plan, number, state._position, moves, outcomes)
    except Fault as fault:
        outcomes.abandon(number, _count_uses(plan, moves), plan.game.error_for(fault, seed, len(moves)))
    except RulesError as error:
        outcomes.abandon(number, _count_uses(plan, moves), error)
    return moves


def _finish(plan: Plan, number: int, position: Position, moves: list[Move], outcomes: Outcomes) -> None:
    if position.result is None:
        outcomes.abandon(number, _count_uses(plan, moves))
        return
    groups, measures = (read and read(position) for read in _readers(plan))
    if groups:
        outcomes.groups.append(groups)
    if measures:
        outcomes.measures.append(measures)
    outcomes.results.append(position.result)
    outcomes.uses.append(_count_uses(plan, moves))


def _readers(plan: Plan) -> tuple[Reader | None, Reader | None]:
    """Of the groups and of the measures, if there are any."""
    program, scoring = plan.game.program, plan.game.rules.model.scoring
    are_cards = [expr.type == CARD for expr in scoring.group_by.values()]

    def with_faces(position: Position) -> tuple[Any, ...]:
        return tuple(
            tuple([plan.namesakes[position.faces[card]] for card in values]) if is_card else values
            for is_card, values in zip(are_cards, program.groups(position), strict=True)
        )

    groups = with_faces if any(are_cards) else program.groups if are_cards else None
    return groups, program.measures if scoring.measure else None


def _count_uses(plan: Plan, moves: list[Move]) -> list[int]:
    used = [0] * len(plan.game.program.actions)
    for move in moves:
        used[move._index] += 1
    return used
