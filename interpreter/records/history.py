"""A game's moves, with a way to any of the positions between them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from interpreter import Game, IllegalMove
from interpreter.knowledge.watched import Watched
from interpreter.records.format import Player, Record, Step, damaged
from interpreter.records.sightings import Sightings
from rulesdsl import RulesError
from rulesdsl.loading import load_bundle

# A position can be large, so few are kept for good. Undo and a replay step about, so more are kept nearby.
_MOVES_BETWEEN_CHECKPOINTS = 256
_MOVES_BETWEEN_NEARBY, _MOST_NEARBY = 16, 16


class History:
    def __init__(
        self, game: Game, seed: int, example: str | None = None, opening: Sequence[str] = ()
    ) -> None:
        self.game = game
        self.seed = seed
        self.example = example
        self.now = _first_position(game, seed, example, opening)
        self.steps: list[Step] = []
        self.made: Counter[int] = Counter()  # how many of the steps are each seat's
        self._opening = () if example is not None else tuple(self.now.outcomes)
        self._opening_digest = self.now.digest()
        # Both by the number of moves made.
        self._checkpoints = {0: self.now.copy()}
        self._nearby: dict[int, Watched] = {}
        self._waiting = [len(self.now.waiting)]
        self._lines = [len(self.now.events)]
        # Steps found to show nothing. An open question is reviewed after every move.
        self._quiet = range(0)

    @classmethod
    def of(cls, record: Record, name: str) -> History:
        """Plays a record through, checking each position, or raises `SaveError`."""
        try:
            game = Game(load_bundle(record.bundle, record.options), record.players)
            history = cls(game, record.seed, record.example, record.opening)
        except (RulesError, IllegalMove, ValueError, LookupError) as error:
            raise damaged(name, f"its rules do not start a game:\n{error}\n") from None
        if history._opening_digest != record.opening_digest:
            raise damaged(name, "the game does not start in the position that was saved")
        for number, step in enumerate(record.steps, 1):
            try:
                history.append(step)
            except (RulesError, IllegalMove, ValueError) as error:
                raise damaged(name, f"move {number}, `{step.move}`, cannot be made: {error}") from None
            made = history.steps[-1]
            if (made.seat, made.digest) != (step.seat, step.digest):
                raise damaged(name, f"move {number} does not lead to the position that was saved")
        return history

    def append(self, step: Step) -> None:
        """Makes a move, forcing any outcomes that the step names. If that raises, nothing has changed."""
        seat = self.now.player
        try:
            move = self.now.apply(step.move, step.outcomes)
        except Exception:
            self.now = self.position(len(self.steps))
            raise
        assert seat is not None
        self.steps.append(Step(seat, str(move), step.person, tuple(self.now.outcomes), self.now.digest()))
        self.made[seat] += 1
        self._waiting.append(len(self.now.waiting))
        self._lines.append(len(self.now.events))
        if len(self.steps) % _MOVES_BETWEEN_CHECKPOINTS == 0:
            self._checkpoints[len(self.steps)] = self.now.copy()

    def position(self, moves: int) -> Watched:
        """A copy of the position after that many moves."""
        start = max([moves - moves % _MOVES_BETWEEN_CHECKPOINTS, *(at for at in self._nearby if at <= moves)])
        position = (self._nearby.get(start) or self._checkpoints[start]).copy()
        for made, step in enumerate(self.steps[start:moves], start + 1):
            position.apply(step.move, step.outcomes)
            if made % _MOVES_BETWEEN_NEARBY == 0:
                self._nearby[made] = position.copy()
                if len(self._nearby) > _MOST_NEARBY:
                    del self._nearby[next(iter(self._nearby))]
        return position

    def truncate(self, moves: int) -> None:
        self.now = self.position(moves)
        self.made.subtract(step.seat for step in self.steps[moves:])
        del self.steps[moves:], self._waiting[moves + 1 :], self._lines[moves + 1 :]
        self._quiet = range(0)
        for kept in (self._checkpoints, self._nearby):
            for at in [at for at in kept if at > moves]:
                del kept[at]

    def lines_after(self, moves: int) -> int:
        """How long the log was after that many moves."""
        return self._lines[moves]

    def choice_start(self, index: int) -> int:
        """The first step of the simultaneous choice that this step is in, or else the step itself."""
        while index > 0 and self._waiting[index - 1] > 1:
            index -= 1
        return index

    def shows_something_after(self, moves: int) -> bool:
        """Whether a spectator can tell that later moves showed a card, a roll or a simultaneous answer."""
        if max(self._waiting[moves:-1], default=0) > 1:
            return True
        start = self._quiet.stop if moves in self._quiet else moves
        position = self.position(start)
        try:
            before = position.view(None, moves=False)
            for index, step in enumerate(self.steps[start:], start):
                position.apply(step.move, step.outcomes)
                after = position.view(None, moves=False)
                if self._sightings.between(before, after):
                    return True
                before, self._quiet = after, range(moves, index + 1)
        except RulesError:  # a view that fails must not stop the undo that would escape it
            return True
        return False

    @cached_property
    def _sightings(self) -> Sightings:
        return Sightings(self.game.program)

    def record(self, seats: Sequence[Player], **rest: Any) -> Record:
        rules = self.game.rules
        return Record(
            title=rules.title,
            house_rules=tuple(file.title for file in rules.document.house_rules),
            seats=tuple(seats),
            options=dict(rules.options),
            seed=self.seed,
            example=self.example,
            opening=self._opening,
            opening_digest=self._opening_digest,
            steps=tuple(self.steps),
            finished=self.now.result is not None,
            bundle=rules.document.bundle,
            **rest,
        )

    def updated(self, record: Record) -> Record:
        return replace(record, steps=tuple(self.steps), finished=self.now.result is not None)


def record_of(game: Game, seed: int, moves: Iterable[object], seats: Sequence[str] = ()) -> Record:
    """The saved game that these moves make, up to the first at which a rule fails. `seats` names bots."""
    history = History(game, seed)
    for move in moves:
        try:
            history.append(Step(0, str(move)))
        except RulesError:
            break
    kinds = seats or ["you"] * game.players
    return history.record([Player(f"Player {seat}", kind) for seat, kind in enumerate(kinds, 1)])


def _first_position(game: Game, seed: int, example: str | None, opening: Sequence[str]) -> Watched:
    if example is None:
        return Watched(game, seed, opening)
    from interpreter.examples import example_position

    return example_position(game, example, seed)
