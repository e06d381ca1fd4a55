"""A game that is being watched: it tracks knowledge, keeps a log and names its chance outcomes."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from interpreter.contracts.moves import Move, Result
from interpreter.contracts.view import LogEntry, ViewData
from interpreter.knowledge.compiled import CompiledGame
from interpreter.knowledge.forcing import NamedChance, Outcomes
from interpreter.knowledge.glimpses import GlimpsedPosition
from interpreter.knowledge.refusals import Referee
from interpreter.knowledge.tape import Tape
from interpreter.knowledge.views import log
from interpreter.knowledge.views.building import ViewBuilder
from interpreter.knowledge.views.phrases import Phrasebook
from rulesdsl.faults import Fault
from rulesdsl.model.declarations import HISTORY
from rulesdsl.model.steps import Steps
from rulesdsl.model.types import CARD, Type


class WatchedPosition(log.LoggedPosition, GlimpsedPosition, NamedChance):
    pass


@dataclass(eq=False)
class Stage:
    """How a game came to one of its views: by the set-up, by a move, or by being laid out."""

    lines: int  # how long the log then was
    chance: Outcomes | None = None  # what was forced beforehand
    move: tuple[str, int, tuple[Any, ...]] | None = None  # its text, action and values
    table: dict[str, Any] | None = None  # the position, as it was laid out
    # By observer, for `memory`: what it has worked out up to here, and what the game was begun with.
    recalled: dict[int, Any] = field(default_factory=dict)
    inherited: dict[int, Any] = field(default_factory=dict)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "recalled": {}}


class Watched:
    """Plays exactly as a `State` with the same seed does, but far more slowly. Seats count from 0."""

    def __init__(self, game: CompiledGame, seed: int, outcomes: Iterable[str] = ()) -> None:
        self.game = game
        self.position = WatchedPosition(game.reference, seed)
        self.position.chance = Outcomes()
        self.events: Tape[log.Event | log.Retold] = Tape()
        self.stages: Tape[Stage] = Tape()
        self.moves_made = 0
        with self._stepping(outcomes) as forced:
            self.position.run(0)
        self._reach(Stage(len(self.events), forced))

    @classmethod
    def laid_out(
        cls, game: CompiledGame, position: WatchedPosition, events: Tape[Any], moves_made: int
    ) -> Watched:
        """A game that begins in the middle."""
        watched = object.__new__(cls)
        watched.game, watched.position, watched.events, watched.moves_made = (
            game,
            position,
            events,
            moves_made,
        )
        position.chance, watched.stages = Outcomes(), Tape()
        watched._reach(Stage(len(events), table=position.copy().as_data()))
        return watched

    @property
    def player(self) -> int | None:
        return self.position.asked - 1 if self.position.asked else None

    @property
    def waiting(self) -> tuple[int, ...]:
        return tuple(player - 1 for player in self.position.waiting or (self.position.asked,) if player)

    @property
    def prompt(self) -> str | None:
        return self.position.menu.prompt.name if self.position.asked else None

    @property
    def result(self) -> Result | None:
        return self.position.result

    @property
    def outcomes(self) -> list[str]:
        """What chance gave at the start, or in the latest move."""
        return self.position.chance.made

    def legal_moves(self, seat: int | None = None) -> tuple[Move, ...]:
        if seat is None or seat == self.player:
            return self.position.legal
        with self.reporting_faults():
            return self.position.moves_of(seat + 1) if seat in self.waiting else ()

    def resolve(self, move: str, seat: int | None = None) -> Move:
        """The legal move that was meant. Raises `IllegalMove`."""
        player = self.position.asked if seat is None else seat + 1
        with self.reporting_faults():
            return Referee(self.position, self.game.phrasebook, player).resolve(move)

    def apply(self, move: str, outcomes: Iterable[str] = ()) -> Move:
        """`outcomes` are forced in place of what chance would give, as soon as each fits."""
        found, position = self.resolve(move), self.position
        self.note_edits()
        self.moves_made += 1
        with self._stepping(outcomes) as forced:
            position.make(found)
        self._reach(Stage(len(self.events), forced, (str(found), found._index, found._values)))
        return found

    def run(self, steps: Steps) -> None:
        """Runs checked steps that ask nobody, out of turn, as an example's `do` does."""
        reference = self.game.reference
        with self._stepping(()):
            self.position.run(reference.compiler.steps(reference.pipeline.steps(steps)))
            self.position.relist_moves()
        self._settled = ()

    @contextmanager
    def _stepping(self, outcomes: Iterable[str]) -> Iterator[Outcomes | None]:
        position = self.position
        position.chance.force(outcomes)
        position.chance.made = []
        position.begin_move()
        try:
            with self.reporting_faults():
                yield position.chance.copy() if position.chance.forced else None
        finally:
            self.events = self.events.extended(position.events)

    def _reach(self, stage: Stage) -> None:
        self.stages = self.stages.extended([stage])
        self._settled = self._arrangement()

    def _arrangement(self) -> tuple[Any, ...]:
        position = self.position
        return position.piles[:], position.faces[:], position.face_up[:], position.slots[:]

    def note_edits(self) -> None:
        """An example lays out the table between moves."""
        if self._arrangement() != self._settled:
            self._reach(Stage(len(self.events), table=self.position.copy().as_data()))

    @contextmanager
    def reporting_faults(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            raise self.game.error_for(fault, self.position.seed, self.moves_made) from None

    def copy(self) -> Watched:
        twin = object.__new__(Watched)
        twin.__dict__ = {**self.__dict__, "position": self.position.copy()}
        twin.position.chance = self.position.chance.copy()
        return twin

    def view(self, seat: int | None, moves: bool = True) -> ViewData:
        """Views share their parts, so this one must not be changed."""
        seat = self.game.require_seat(seat)
        with self.reporting_faults(), self.position.one_budget():
            builder = ViewBuilder(self.game.phrasebook, self.position, seat)
            return builder.build(self._read_log, self.game.rules.title, self.game.secrets, moves)

    def _read_log(self, phrasebook: Phrasebook, observer: int) -> list[LogEntry]:
        return self.events.mapped(observer, lambda event: event.entry(phrasebook, observer))

    def digest(self) -> str:
        """Identifies the position by the names in the rules, so that it outlasts changes to the compiler."""
        position, layout = self.position, self.game.program.layout

        def written(type: Type, value: Any) -> Any:
            if type.is_list:
                return [written(type.element, item) for item in value]
            return layout.written(type, position.faces[value] if type == CARD else value)

        places = {
            place.name: [
                [written(CARD, card), layout.faces[position.faces[card]].side, position.face_up[card]]
                for card in pile
            ]
            for place, pile in zip(layout.places, position.piles, strict=True)
            if pile
        }
        is_vast = self.game.reference.pipeline.words.is_too_much_to_write(position.slots)
        variables = {
            name: [written(layout.slots[slot].type, position.slots[slot]) for slot in slots.values()]
            for name, slots in layout.var_slots.items()
            if not is_vast and not name.startswith(HISTORY)
        }
        text = json.dumps([places, variables, self.prompt, self.waiting, position.result], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "position": (self.position.as_data(), self.position.chance)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        data, chance = state["position"]
        self.__dict__ = {**state, "position": WatchedPosition.from_data(state["game"].reference, data)}
        self.position.chance = chance
        self.position.relist_moves()
