"""A saved game, stepped through from any seat's view. It never writes to the file."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from interpreter.contracts.events import Events
from interpreter.contracts.rulebook import Rulebook
from interpreter.contracts.table import Changed, Event, Hint, Invitation, Question, Refused, Seat
from interpreter.contracts.view import StepView, ViewData
from interpreter.knowledge.wide import table_view
from interpreter.match.setup import USUAL_BOT, seat_name
from interpreter.records.files import read
from interpreter.records.format import Record
from interpreter.records.history import History
from rulesdsl.diagnostics import printable

_ONLY_A_REPLAY = "This is a replay. Use `rulesdsl resume` to play on."


class Replay:
    """A `Table` at which nobody sits."""

    own_seats: Sequence[int] = ()
    invitations: Sequence[Invitation] = ()
    seconds_left: float | None = None

    def __init__(self, history: History, record: Record) -> None:
        self.seats: Sequence[Seat] = [
            Seat(seat_name(player.name, seat), printable(player.kind))
            for seat, player in enumerate(record.seats)
        ]
        self.length = len(history.steps)
        self.position = 0
        self._history = history
        self._shown = history.position(0)
        self._events = Events()

    @classmethod
    def open(cls, path: Path | str) -> Replay:
        record = read(path)
        return cls(History.of(record, str(path)), record)

    @cached_property
    def rulebook(self) -> Rulebook:
        from interpreter.rulebook import rulebook

        return rulebook(self._history.game)

    def go(self, position: int) -> None:
        self.position = max(0, min(position, self.length))
        self._shown = self._history.position(self.position)
        self._events.emit(Changed())

    def view(self, seat: int | None) -> ViewData:
        return table_view(self._shown, seat, moves=False)

    def subscribe(self, listener: Callable[[Event], None]) -> None:
        self._events.subscribe(listener)

    async def run(self) -> None:
        await asyncio.Future()

    async def play(self, seat: int, move: str) -> None:
        raise Refused(_ONLY_A_REPLAY)

    async def step(self, seat: int, words: Sequence[str]) -> StepView:
        raise Refused(_ONLY_A_REPLAY)

    async def undo(self, seat: int) -> None:
        raise Refused(_ONLY_A_REPLAY)

    async def redo(self, seat: int) -> None:
        raise Refused(_ONLY_A_REPLAY)

    async def hints(self, seat: int) -> Sequence[Hint]:
        raise Refused(_ONLY_A_REPLAY)

    async def answer(self, question: Question, yes: bool) -> None:
        raise Refused(_ONLY_A_REPLAY)

    async def hand_to_bot(self, seat: int, bot: str = USUAL_BOT) -> None:
        raise Refused(_ONLY_A_REPLAY)

    async def limit_turns(self, seconds: float | None) -> None:
        raise Refused(_ONLY_A_REPLAY)
