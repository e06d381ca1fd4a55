"""Quick random games, which find the faults that only show in play. They are the same on every run."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from random import Random

from interpreter.backends.interface import Position
from interpreter.contracts.moves import Move
from interpreter.engine.game import Game
from interpreter.inspection.loops import loops_around
from interpreter.knowledge.watched import Watched
from rulesdsl import Diagnostic, RulesError
from rulesdsl.faults import Fault
from rulesdsl.model.declarations import Prompt

_MOST_GAMES = 100
_MOVES_IN_A_GAME = 10_000
_GAMES_TO_CALL_ENDLESS = 3
_MOVES_WATCHED = 8
_WIDEST_WATCHED = 500
_MOVES_LISTED = 6


class Trial:
    """Plays the seeds from 1, until its moves are spent or it has found a fault."""

    def __init__(self, game: Game, moves: int, seconds: float) -> None:
        """`seconds` is of processor time, and matters only to a game whose moves are very slow."""
        self.game, self._moves_to_spend = game, moves
        # Compiling is not play.
        _ = game.backend
        self._deadline, self._earliest = time.thread_time() + seconds, time.monotonic() + seconds
        self.finished = 0
        self.moves = 0
        self.never_legal = set(game.rules.model.actions)
        self.passed_a_limit = False
        self._sites: set[int] = set()
        self._widest = 0
        self._ran_late = False

    @property
    def prompts(self) -> set[Prompt]:
        return {self.game.program.sites[number].menu.prompt for number in self._sites}

    @property
    def is_complete(self) -> bool:
        return self.finished == _MOST_GAMES

    @property
    def is_quick_to_watch(self) -> bool:
        """A view costs far more than a move, and has a label for each legal one."""
        return self._widest <= _WIDEST_WATCHED and not self._ran_late

    def _is_late(self) -> bool:
        # The first clock is far cheaper to read.
        self._ran_late = time.monotonic() > self._earliest and time.thread_time() > self._deadline
        return self._ran_late

    def run(self) -> list[Diagnostic]:
        faults: dict[object, Diagnostic] = {}
        unfinished: list[_Playout] = []
        for seed in range(1, _MOST_GAMES + 1):
            playout = _Playout(self.game, seed)
            try:
                is_over = self._play(playout)
            except Fault as fault:
                faults.setdefault((fault.span, fault.code), playout.explain(fault))
                # Each game that runs into a limit takes as long as the limit allows.
                self.passed_a_limit = fault.code in ("limit", "endless")
            except RulesError as error:
                faults.setdefault("view", error.diagnostics[0])
            else:
                self.finished += is_over
                unfinished += [playout] * (not is_over)
            self.moves += len(playout.moves)
            seems_endless = not self.finished and 0 < len(unfinished) < _GAMES_TO_CALL_ENDLESS
            is_spent = self.moves >= self._moves_to_spend and not seems_endless
            if is_spent or self.passed_a_limit or self._is_late():
                break
        return [*faults.values(), *self._endless(unfinished)]

    def _play(self, playout: _Playout) -> bool:
        """Whether the game ended."""
        for position in playout.positions():
            self._sites.add(position.site)
            self._widest = max(self._widest, len(position.legal))
            if self.never_legal:
                self.never_legal.difference_update([move.action for move in position.legal])
            if len(playout.moves) >= _MOVES_IN_A_GAME or self._is_late():
                return False
        if playout.seed == 1 and self.is_quick_to_watch:
            playout.watch(self._is_late)
        return True

    def _endless(self, unfinished: Sequence[_Playout]) -> Iterator[Diagnostic]:
        if not unfinished:
            return
        first = unfinished[0]
        is_at_limit = len(first.moves) >= _MOVES_IN_A_GAME
        if self.finished and not is_at_limit:
            return
        loop, *others = loops_around(self.game, set(first.sites[len(first.sites) // 2 :]))
        is_certain = is_at_limit and not self.finished
        verdict = "this game seems endless" if is_certain else "this game may not end"
        if not is_at_limit:
            verdict = "this game is endless, or too slow to try to its end"
        message = (
            f"{verdict}: it was still going round here after {len(first.moves):,} random moves"
            f" (in a {self.game.players}-player game with seed {first.seed})"
        )
        advice = "let play change this condition or reach a `win` or an `end`, or add a turn limit"
        if others:
            advice += f". It is inside the loop at {', and '.join(map(str, others))}"
        yield Diagnostic.at(loop, "endless", message, advice, "error" if is_certain else "warning")


class _Playout:
    def __init__(self, game: Game, seed: int) -> None:
        self._game, self.seed = game, seed
        self.moves: list[Move] = []
        self.sites: list[int] = []

    def positions(self) -> Iterator[Position]:
        """The position before each move. Raises `Fault`."""
        position, random = self._game.backend.start(self.seed), Random(self.seed).random
        while position.legal:
            self.sites.append(position.site)
            yield position
            index = int(random() * len(position.legal))
            self.moves.append(position.legal[index])
            position.play(index)
        position.read("figures")
        position.read("progress")

    def watch(self, is_late: Callable[[], bool]) -> None:
        """Labels, prompts and the log are only worked out for someone who looks. Raises `RulesError`."""
        watched = Watched(self._game, self.seed)
        for move in self.moves[:_MOVES_WATCHED]:
            if is_late():
                return
            watched.view(watched.player)
            watched.apply(move)
        watched.view(watched.player)

    def explain(self, fault: Fault) -> Diagnostic:
        if self.moves:
            which = "The moves" if len(self.moves) <= _MOVES_LISTED else "The last moves"
            played = f"{which} were: {'; '.join(self.moves[-_MOVES_LISTED:])}"
            fault.help = f"{fault.help}. {played}" if fault.help else played
        return self._game.error_for(fault, self.seed, len(self.moves)).diagnostics[0]
