"""Tells a game that cannot end from one that random play is only slow to end."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import cached_property

from interpreter.backends.interface import Position
from interpreter.backends.reference.position import Parts
from interpreter.backends.runs import trial_draw
from interpreter.contracts.moves import Move
from interpreter.inspection.loops import has_no_way_out, loops_around, steering_vars
from interpreter.inspection.trials import MOVES_IN_A_GAME, Trial, Unfinished, last_moves
from rulesdsl import Diagnostic
from rulesdsl.faults import Fault
from rulesdsl.model.steps import Ask, While

_WORK_FOR_A_SEARCH = 300_000_000
_WORK_FOR_A_STEP, _WORK_FOR_A_LEGAL_MOVE = 10_000, 200
_MOVES_TO_FIND_THE_LOOP = 1_000
# A game is out of the ordinary if it lasts this many times the longest of at least this many others.
_TIMES_LONGER, _ENOUGH_GAMES = 50, 20
_FULL_POOL = 1 << 255


class _Undecided(Exception):
    """There are too many positions to try them all."""


class Ending:
    """Looks into the first game that a trial cut off, if there is one."""

    def __init__(self, trial: Trial) -> None:
        self._trial, self._game, self.work = trial, trial.game, 0
        self._deadline = 0

    def verdict(self) -> Diagnostic | None:
        coverage = self._trial.coverage
        if not self._trial.unfinished:
            return None
        cut_off, games = self._trial.unfinished[0], coverage.games
        is_unusual = games >= _ENOUGH_GAMES and cut_off.moves >= _TIMES_LONGER * coverage.longest
        if games and not is_unusual and cut_off.moves < MOVES_IN_A_GAME:
            return None
        position, trap = self._game.backend.adopt(cut_off.position.unpacked()), set[Hashable]()
        with suppress(_Undecided, Fault):
            if not (trap := self._trap(position)):
                return None
        loops = self._loops_after(position.copy(), cut_off)
        sealed = [loop for loop in loops if has_no_way_out(self._game.rules.model, loop)]
        reason = f"it was still going round here after {cut_off.moves:,} random moves"
        if trap:
            reason = "it goes round here for ever, whatever the players choose"
        elif sealed:
            loops, reason = loops[loops.index(sealed[0]) :], "nothing in this loop ends it"
        elif is_unusual:
            reason += f", though {games:,} other games were over within {coverage.longest:,}"
        elif games:
            return None

        spans = [loop.span for loop in loops] or [self._game.program.sites[position.site].span]
        span, *others = dict.fromkeys(spans)
        made, moves = self._way_into(trap, cut_off) if trap else (0, [])
        which = f"{self._game.players}-player game with seed {cut_off.seed}"
        reason += f" (after move {made} of a {which})" if made else f" (in a {which})"
        advice = "let play change this condition or reach a `win` or an `end`, or add a turn limit"
        advice += f". It is inside the loop at {', and '.join(map(str, others))}" if others else ""
        advice += f". {last_moves(moves, made)}" if made else ""
        if games:
            return Diagnostic.at(span, "endless", f"this game may not end: {reason}", advice, "warning")
        if sealed or trap:
            return Diagnostic.at(span, "endless", f"this game seems endless: {reason}", advice)
        advice = f"random play may only be slow to end it. If people cannot end it either, {advice}"
        return Diagnostic.at(
            span, "unfinished", f"this game's end was not tried: {reason}", advice, "warning"
        )

    def _play(self, position: Position, index: int) -> None:
        if self.work >= self._deadline:
            raise _Undecided
        position.play(index)
        self.work += _WORK_FOR_A_STEP + _WORK_FOR_A_LEGAL_MOVE * len(position.legal)
        self.work += max(position.work, self._trial.work_for_a_move)

    def _random_moves(self, position: Position, seed: int, numbers: range) -> Iterator[Move]:
        """Makes each of them, for as long as the game and the work last."""
        self._deadline = self.work + _WORK_FOR_A_SEARCH // 3
        with suppress(_Undecided, Fault):
            for made in numbers:
                if not (legal := position.legal):
                    return
                self._play(position, index := trial_draw(seed, made, len(legal)))
                yield legal[index]

    def _loops_after(self, position: Position, cut_off: Unfinished) -> list[While | Ask]:
        """From the likeliest to be at fault."""
        numbers = range(cut_off.moves, cut_off.moves + _MOVES_TO_FIND_THE_LOOP)
        sites, asked = {position.site}, {position.asked}
        for _ in self._random_moves(position, cut_off.seed, numbers):
            if position.asked:
                sites.add(position.site)
                asked.add(position.asked)
        return loops_around(self._game, sites, is_one_turn=len(asked) == 1 < self._game.players)

    def _key(self, position: Position) -> Hashable:
        return position.site, position.asked, position.glimpse(self._parts)

    @cached_property
    def _parts(self) -> Parts:
        layout, steering = self._game.program.layout, steering_vars(self._game.rules.model)
        places = tuple(range(1, len(layout.places)))
        slots = (at for at, slot in enumerate(layout.slots) if not slot.var or slot.var.name in steering)
        return Parts(places, places, (), tuple(slots))

    def _trap(self, start: Position) -> set[Hashable]:
        """Every position that can follow, or none if one of them is an end."""
        self._deadline = self.work + _WORK_FOR_A_SEARCH
        seen, pending = {self._key(start)}, deque([start])
        while pending:
            position = pending.popleft()
            for index in range(len(position.legal)):
                for after in self._outcomes(position, index):
                    if not after.asked:
                        return set()
                    self.work += (
                        _WORK_FOR_A_LEGAL_MOVE * (len(self._parts.whole) + len(self._parts.slots)) // 10
                    )
                    if (key := self._key(after)) not in seen:
                        seen.add(key)
                        pending.append(after)
        return seen

    def _outcomes(self, position: Position, index: int) -> Iterator[Position]:
        """Dice and picks divide a pool of digits, so consecutive pools give each of their outcomes."""
        tried, outcomes = 0, 1
        while tried < outcomes:
            after = position.copy()
            after.reseed(None, _FULL_POOL + tried)
            self._play(after, index)
            hashes, pool = after.luck
            if hashes != position.luck[0]:  # a shuffle
                raise _Undecided
            tried, outcomes = tried + 1, max(outcomes, round(_FULL_POOL / pool))
            yield after

    def _way_into(self, trap: set[Hashable], cut_off: Unfinished) -> tuple[int, list[Move]]:
        """How many moves led there, and which, if that is quick to find."""
        position, moves = self._game.backend.start(cut_off.seed), list[Move]()
        replay = self._random_moves(position, cut_off.seed, range(cut_off.moves))
        while self._key(position) not in trap:
            if (move := next(replay, None)) is None:
                return 0, []
            moves.append(move)
        return len(moves), moves
