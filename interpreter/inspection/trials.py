"""Quick random games, which find the faults that only show in play.

Their work is counted, never timed, so they are the same games on every run. A unit of work is about a
nanosecond on a quiet machine.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from interpreter.backends.interface import Position
from interpreter.backends.native.codec import Declined
from interpreter.backends.runs import Coverage, trial_draw
from interpreter.contracts.moves import Move
from interpreter.engine.game import Game
from interpreter.knowledge.watched import Watched
from interpreter.knowledge.wide import table_view
from rulesdsl import Diagnostic, RulesError
from rulesdsl.faults import Fault

if TYPE_CHECKING:
    from interpreter.backends.native.trying import NativeTrial

MOST_GAMES = 3_000
MOVES_IN_A_GAME = 100_000
_MOVES_LISTED = 6
_WORK_FOR_A_FIRST_GAME = 1_000_000_000
_MOST_UNFINISHED = 10
_MOST_FAILURES = 30
_MOVES_WATCHED = 8
_MOST_LABELLED = 500
_WORK_FOR_WATCHING = 300_000_000
# The leak finder watches hundreds of moves, whatever their rules cost, and labels every legal one.
_QUICK_MOVE, _WIDEST_WATCHED = 10_000_000, 5_000
# What Python takes: for a unit of fuel, for any move, and to set up or show a card, a place or a move.
_FUEL, _MOVE, _ITEM = 100, 30_000, 10_000


class Unfinished(NamedTuple):
    """A game that was cut off."""

    seed: int
    moves: int
    position: Position


def last_moves(moves: Sequence[Move], made: int) -> str:
    listed = list(moves)[-_MOVES_LISTED:]
    return f"The {'last ' * (made > len(listed))}moves were: {'; '.join(listed)}"


class Trial:
    """Plays the seeds from 1. Whatever native code declines, and so each fault, is left to the reference."""

    def __init__(self, game: Game) -> None:
        self.game, self.coverage = game, Coverage()
        self.unfinished: list[Unfinished] = []
        self.passed_a_limit = False
        self.is_quick_to_watch = False
        self._faults: dict[object, Diagnostic] = {}
        self._failures = self._work_in_python = 0
        self._native: NativeTrial | None = None
        with suppress(Declined, ImportError, OSError, RuntimeError):
            from interpreter.backends.native import trying

            self._native = trying.NativeTrial(game.reference)
        layout = game.program.layout
        self._items = len(layout.cards) + len(layout.faces) + len(layout.places) + len(layout.slots)
        self.work_to_prepare = _ITEM * self._items + _FUEL * game.reference.pipeline.fuel_spent
        self.work_to_prepare += self._native.compiling if self._native else 0

    @property
    def work_in_play(self) -> int:
        return self._work_in_python + (self._native.work if self._native else 0)

    @property
    def moves(self) -> int:
        return self.coverage.moves + sum(each.moves for each in self.unfinished)

    @property
    def work_for_a_move(self) -> int:
        return self.work_in_play // max(self.moves, 1)

    def run(self, work: int) -> list[Diagnostic]:
        """The first game may take more than `work`, so that a slow game is still seen to its end."""
        seed = self._play(range(1, 2), max(work, _WORK_FOR_A_FIRST_GAME))
        while seed <= MOST_GAMES and self.work_in_play < work and not self._has_seen_enough():
            seed = self._play(range(seed, MOST_GAMES + 1), work - self.work_in_play)
        if not self._faults:
            self._watch()
        return list(self._faults.values())

    def _has_seen_enough(self) -> bool:
        is_never_over = len(self.unfinished) >= _MOST_UNFINISHED and not self.coverage.games
        return is_never_over or self.passed_a_limit or self._failures >= _MOST_FAILURES

    def _play(self, seeds: range, work: int) -> int:
        """Plays one or more of them, and gives the next seed."""
        deadline, native = self.work_in_play + work, self._native
        if not native:
            self._play_in_python(seeds.start, 0, deadline)
            return seeds.start + 1
        if native.play(seeds, MOVES_IN_A_GAME, work, self.coverage):
            seed = native.seed
            self._play_in_python(seed, native.made, deadline)
            return seed + 1
        if native.made >= 0:
            self.unfinished.append(Unfinished(native.seed, native.made, native.position()))
        return native.seed + (native.made >= 0)

    def _play_in_python(self, seed: int, declined: int, deadline: int) -> None:
        """Takes a game up shortly before the move that was declined, so as to know what led to it."""
        made, moves = max(declined - _MOVES_LISTED, 0), deque[Move](maxlen=_MOVES_LISTED)
        coverage = self.coverage
        try:
            if made and self._native:
                self._native.play(range(seed, seed + 1), made, _WORK_FOR_A_FIRST_GAME << 8, Coverage())
                position = self._native.position()
                position.relist_moves()
            else:
                position = self.game.reference.start(seed)
            self._count(position)
            while legal := position.legal:
                if made > declined and (made >= MOVES_IN_A_GAME or self.work_in_play >= deadline):
                    self.unfinished.append(Unfinished(seed, made, position))
                    return
                coverage.sites.add(position.site)
                coverage.actions.update(move._index for move in legal)
                coverage.widest = max(coverage.widest, len(legal))
                moves.append(legal[trial_draw(seed, made, len(legal))])
                made += 1
                position.make(moves[-1])
                self._count(position)
            for reading in self.game.program.readings:
                position.read(reading)
                self._count(position)
            coverage.note_games(1, made, made)
        except Fault as fault:
            if moves:
                fault.help = f"{fault.help}. " * bool(fault.help) + last_moves(moves, made)
            self._note(self.game.error_for(fault, seed, made))

    def _count(self, position: Position) -> None:
        self._work_in_python += _MOVE + position.work + _FUEL * self.game.program.unpaid

    def _note(self, error: RulesError) -> None:
        found = error.diagnostics[0]
        self._faults.setdefault((found.file, found.line, found.column, found.code), found)
        self._failures += 1
        # Each game that runs into a limit takes as long as the limit allows.
        self.passed_a_limit |= found.code in ("limit", "endless")

    def _watch(self) -> None:
        """Labels, prompts and the log are only worked out for someone who looks."""
        pipeline, deadline = self.game.reference.pipeline, self.work_in_play + _WORK_FOR_WATCHING
        heaviest = 0
        try:
            watched = Watched(self.game, 1)
            for made in range(_MOVES_WATCHED + 1):
                spent, work, legal = pipeline.fuel_spent, watched.position.work, watched.legal_moves()
                (Watched.view if len(legal) <= _MOST_LABELLED else table_view)(watched, watched.player)
                work += _FUEL * (pipeline.fuel_spent - spent)
                heaviest = max(heaviest, work - _ITEM * len(legal))
                self._work_in_python += _MOVE + work + _ITEM * (self._items + len(legal))
                if not legal or made == _MOVES_WATCHED or self.work_in_play >= deadline:
                    break
                watched.apply(legal[trial_draw(1, made, len(legal))])
            self.is_quick_to_watch = heaviest <= _QUICK_MOVE and self.coverage.widest <= _WIDEST_WATCHED
        except RulesError as error:
            self._note(error)
