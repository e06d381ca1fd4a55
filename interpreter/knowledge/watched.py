"""A game that is being watched: it tracks knowledge, keeps a log and names its chance outcomes."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from interpreter.contracts.moves import Move, Result
from interpreter.contracts.view import LogEntry, ViewData
from interpreter.ir.layout import holds_cards
from interpreter.knowledge import journal
from interpreter.knowledge.compiled import CompiledGame
from interpreter.knowledge.observed import ObservedPosition
from interpreter.knowledge.refusals import Referee
from interpreter.knowledge.tape import Tape
from interpreter.knowledge.views import log
from interpreter.knowledge.views.building import ViewBuilder
from interpreter.knowledge.views.phrases import Phrasebook
from rulesdsl.faults import Fault
from rulesdsl.model.steps import Say, Steps
from rulesdsl.model.types import CARD, Type


class LoggedPosition(ObservedPosition):
    events: list[log.Event | log.Retold]
    # What has been said since the latest pause.
    remarks: list[journal.Remark]

    def say(self, step: Say, values: list[Any]) -> None:
        self.events.append(log.said(self, step, values))
        self.remarks.append(journal.remark(step, values))

    def announce(self) -> None:
        self.events.append(log.moved(self, self.answer[0], self.answer[1:]))


class Watched:
    """Plays exactly as a `State` with the same seed does, but far more slowly. Seats count from 0."""

    def __init__(self, game: CompiledGame, seed: int, outcomes: Iterable[str] = ()) -> None:
        self.game = game
        self.position = LoggedPosition(game.reference, seed)
        self.events: Tape[log.Event | log.Retold] = Tape()
        self.moves_made = 0
        with self._stepping(outcomes):
            self.position.run(0)
        self._note_pause(0, "")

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
        mover = position.asked
        self.note_edits()
        self.moves_made += 1
        with self._stepping(outcomes):
            position.make(found)
        self._note_pause(mover, str(found))
        return found

    def run(self, steps: Steps) -> None:
        """Runs checked steps that ask nobody, out of turn, as an example's `do` does."""
        reference = self.game.reference
        with self._stepping(()):
            self.position.run(reference.compiler.steps(reference.pipeline.steps(steps)))
            self.position.relist_moves()

    @contextmanager
    def _stepping(self, outcomes: Iterable[str]) -> Iterator[None]:
        position = self.position
        position.chance.force(outcomes)
        position.chance.made, position.remarks, position.events = [], [], []
        try:
            with self.reporting_faults():
                yield
        finally:
            self.events = self.events.extended(position.events)
        position.followed = {}

    def _note_pause(self, mover: int, move: str) -> None:
        position, program = self.position, self.game.program
        with self.reporting_faults():
            shown = {
                slot: position.slots[slot]
                for var in program.layout.model.vars.values()
                if var.seen_by and not holds_cards(var.type)
                if var.shown is None or position.evaluate(var.shown)
                for slot in program.layout.var_slots[var.name].values()
                if not program.layout.slots[slot].card
            }
            marks = position.marks(program.layout.card_slots)
        position.journal.append(
            journal.Paused(
                mover, move, position.site, position.asked, position.piles[:], shown, position.remarks, marks
            )
        )
        self._settled = self._arrangement()

    def _arrangement(self) -> tuple[Any, ...]:
        position = self.position
        return len(position.journal), position.piles[:], position.faces[:], position.slots[:]

    def note_edits(self) -> None:
        """An example lays out the table between moves. No history leads there, so the journal restarts."""
        if self._arrangement() != self._settled:
            self.restart_journal(-1)

    def restart_journal(self, observers: int) -> None:
        position = self.position
        knowledge = [each.copy() for each in position.knowledge]
        position.journal.append(journal.Restarted(observers, position.unpacked().as_data(), knowledge))
        self._settled = self._arrangement()

    @contextmanager
    def reporting_faults(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            raise self.game.error_for(fault, self.position.seed, self.moves_made) from None

    def copy(self) -> Watched:
        twin = object.__new__(Watched)
        twin.__dict__ = {**self.__dict__, "position": self.position.copy()}
        return twin

    def redealt(self, position: LoggedPosition, events: list[log.Event | log.Retold]) -> Watched:
        """This game, as far on as it is, but with another position and log."""
        twin = object.__new__(Watched)
        twin.__dict__ = {**self.__dict__, "position": position, "events": Tape(events)}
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
        variables = {
            name: [written(layout.slots[slot].type, position.slots[slot]) for slot in slots.values()]
            for name, slots in layout.var_slots.items()
        }
        text = json.dumps([places, variables, self.prompt, self.waiting, position.result], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "position": self.position.as_data()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = {**state, "position": LoggedPosition(state["game"].reference, 0)}
        self.position.restore(state["position"])
        self.position.relist_moves()
