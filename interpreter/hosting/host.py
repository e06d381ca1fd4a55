"""A match that guests join. Everything that reaches a guest is built here from that seat's view."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from interpreter.contracts.events import Events
from interpreter.contracts.rulebook import Rulebook
from interpreter.contracts.table import (
    Changed,
    Event,
    Hint,
    Invitation,
    Notice,
    Question,
    Refused,
    Seat,
    Withdrawn,
)
from interpreter.contracts.view import MoveView, StepView, ViewData
from interpreter.hosting import messages as wire
from interpreter.hosting.client import Client
from interpreter.hosting.clock import Timer
from interpreter.hosting.consent import Consent, Screen
from interpreter.hosting.listening import Listening, Settings, time_limit
from interpreter.hosting.session import Session
from interpreter.match import Match
from interpreter.match.setup import PEOPLE, USUAL_BOT, is_built_in, seat_name
from rulesdsl import RulesError


class Host:
    """A `Table`, for the host's own screen."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.listening = Listening(match, lambda client: Session(self, client).run())
        self.consent = Consent(match, self.tell)
        self.on_closing = AsyncExitStack()
        self._events = Events()
        self._guests: dict[int, Client] = {}
        self._spectators: list[Client] = []
        self._errands: set[asyncio.Task[None]] = set()
        self._closed = False
        self._turn_timer = Timer(self._out_of_time)
        self._away_timers = {
            number: Timer(partial(self._stayed_away, number))
            for number, seat in enumerate(match.seats)
            if seat.kind == "guest"
        }

    @classmethod
    async def open(cls, match: Match, settings: Settings) -> Host:
        """Listens, with the invitations saved, or raises `Refused`."""
        host = cls(match)
        await host.listening.open(settings)
        match.subscribe(host._overhear)
        match.announcements.subscribe(host._tell_guests)
        host._refresh()
        return host

    @property
    def seats(self) -> list[Seat]:
        return [
            replace(seat, away=True) if seat.kind == "guest" and number not in self._guests else seat
            for number, seat in enumerate(self.match.seats)
        ]

    @property
    def own_seats(self) -> Sequence[int]:
        return self.match.own_seats

    @property
    def rulebook(self) -> Rulebook:
        return self.match.rulebook

    @property
    def invitations(self) -> Sequence[Invitation]:
        return self.listening.invitations

    @property
    def seconds_left(self) -> float | None:
        return self._turn_timer.seconds_left

    def view(self, seat: int | None) -> ViewData:
        return self.match.view(None if seat is None else self._own(seat))

    def subscribe(self, listener: Callable[[Event], None]) -> None:
        self._events.subscribe(listener)

    async def run(self) -> None:
        try:
            await self.match.run()
        finally:
            await self.close()

    async def close(self) -> None:
        self._closed = True
        for timer in (self._turn_timer, *self._away_timers.values()):
            timer.stop()
        self.match.close()
        await self.listening.door.close()
        await self.on_closing.aclose()

    async def play(self, seat: int, move: str) -> None:
        await self.match.play(self._own(seat), move)

    async def step(self, seat: int, words: Sequence[str]) -> StepView:
        return await self.match.step(self._own(seat), words)

    async def undo(self, seat: int) -> None:
        await self.consent.request(self._own(seat), "undo")

    async def redo(self, seat: int) -> None:
        await self.consent.request(self._own(seat), "redo")

    async def hints(self, seat: int) -> Sequence[Hint]:
        return await self.match.hints(self._own(seat))

    async def answer(self, question: Question, yes: bool) -> None:
        if question.number < 0:
            await self.match.answer(question, yes)
        else:
            await self.consent.answer(None, question.number, yes)

    async def hand_to_bot(self, seat: int, bot: str = USUAL_BOT) -> None:
        if seat not in self._away_timers or seat in self._guests:
            raise Refused("Only the seat of a guest who is away can be handed to a bot.")
        if not is_built_in(bot, self.match.saved.history.game.rules):
            raise Refused(f"There is no bot named `{bot}`.")
        self._reseat(seat, stand_in=bot)
        self.match.announce(Notice(f"A bot plays for {self.seats[seat].name} until they are back."))
        await self.consent.settle()

    async def limit_turns(self, seconds: float | None) -> None:
        seconds = time_limit(seconds)
        hosting = replace(self.listening.saved, turn_seconds=seconds)
        with self.match.changing():
            self.match.saved.change(hosting=hosting)
        self._show_all(clock_changed=True)
        limit = "no time limit" if seconds is None else f"a limit of {seconds:g} seconds"
        self.match.announce(Notice(f"Turns now have {limit}."))

    async def admit(self, client: Client, name: str) -> bool:
        seat = client.seat
        if seat is None and len(self._spectators) >= wire.SPECTATORS:
            await client.turn_away("full", f"The table already has {wire.SPECTATORS} spectators.")
            return False
        client.send(wire.Welcome(wire.PROTOCOL, seat))
        if seat is None:
            self._spectators.append(client)
            self._show(client, self.seats)
            return True
        # The older connection may be a dead one that the guest is trying to replace.
        if older := self._guests.get(seat):
            self._start(older.turn_away("replaced", "This seat was opened on another screen."))
        self._guests[seat] = client
        old_name = self.seats[seat].name
        name = seat_name(name or old_name, seat)
        # A seat that has no name yet is called by its number.
        others = {each.name for each in self.seats} | {seat_name("", at) for at in range(len(self.seats))}
        taken = name in others - {old_name, seat_name("", seat)}
        with suppress(Refused):  # a full disk is no reason to keep a guest from looking
            self._reseat(seat, stand_in=None, **({} if taken else {"name": name}))
        self._refresh()
        if taken:
            text = f"The name {name} is taken, so you are {old_name}. To choose another, join again."
            self.tell(seat, Notice(text, "warning"))
        if question := self.consent.question_for(seat):
            self.tell(seat, question)
        return True

    def is_admitted(self, client: Client) -> bool:
        return not self._closed and (client.seat is None or self._guests.get(client.seat) is client)

    def dismiss(self, client: Client) -> None:
        if client in self._spectators:
            self._spectators.remove(client)
        elif client.seat is not None and self.is_admitted(client):
            del self._guests[client.seat]
            self._refresh()

    def tell(self, screen: Screen, event: Event) -> None:
        if screen is None:
            self._events.emit(event)
        elif screen in self._guests:
            _send(self._guests[screen], event)

    def _tell_guests(self, event: Event) -> None:
        for client in self._clients():
            _send(client, event.read_by(client.seat) if isinstance(event, Notice) else event)

    def _overhear(self, event: Event) -> None:
        """The match's own notices may hold the seed or a path, so they go to this screen alone."""
        if isinstance(event, Changed):
            self._refresh()
        else:
            self._events.emit(event)

    def _refresh(self) -> None:
        if not self._closed:
            self._wind_timers()
            self._show_all()
            self._events.emit(Changed())
            self.consent.review()

    def _show_all(self, clock_changed: bool = False) -> None:
        seats = self.seats
        for client in self._clients():
            self._show(client, seats, clock_changed)

    def _show(self, client: Client, seats: list[Seat], clock_changed: bool = False) -> None:
        ask = None if client.seat is None else self.match.saved.ask(client.seat)
        state = wire.State(ask, seats, self.seconds_left, 0, self.match.view(client.seat))
        client.show(self.rulebook, state, self._every_move, clock_changed)

    def _every_move(self, seat: int) -> Iterator[MoveView]:
        def until_a_fault(moves: Iterator[MoveView]) -> Iterator[MoveView]:
            try:
                yield from moves
            except RulesError as error:
                self.match.report_fault(error)

        return until_a_fault(self.match.saved.every_move(seat))

    def _clients(self) -> list[Client]:
        return [*self._guests.values(), *self._spectators]

    def _wind_timers(self) -> None:
        play, seats, hosting = self.match.saved, self.seats, self.listening.saved
        absent = [number for number, seat in enumerate(seats) if seat.away and not seat.stand_in]
        # The first turn waits for everyone, since the invitations take a while to reach them.
        begun = bool(play.record.steps) or not absent
        # With everyone away the fault is likelier the host's, and bots must not finish the game meanwhile.
        attended = bool(self.own_seats or self._guests)
        timed = begun and attended and self._people_waited_for()
        self._turn_timer.time(play.moment if timed else None, hosting.turn_seconds)
        for number, timer in self._away_timers.items():
            timer.time(
                number if attended and number in absent and play.waiting else None, hosting.away_seconds
            )

    def _people_waited_for(self) -> list[str]:
        seats = [self.match.record.seats[number] for number in self.match.saved.waiting]
        return [seat.name for seat in seats if seat.kind in PEOPLE and not seat.stand_in]

    def _out_of_time(self) -> None:
        names = ", ".join(self._people_waited_for())
        self.match.announce(Notice(f"Time is up, so a bot moves for {names}.", "warning"))
        self.match.hurry()

    def _stayed_away(self, seat: int) -> None:
        self._start(self.hand_to_bot(seat))

    def _start(self, errand: Coroutine[Any, Any, None]) -> None:
        async def run() -> None:
            try:
                await errand
            except Refused as error:
                self._events.emit(Notice(str(error), "error"))

        task = asyncio.create_task(run())
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)

    def _reseat(self, seat: int, **fields: Any) -> None:
        seats = list(self.match.record.seats)
        seats[seat] = replace(seats[seat], **fields)
        if tuple(seats) != self.match.record.seats:
            with self.match.changing():
                self.match.saved.change(seats=tuple(seats))

    def _own(self, seat: int) -> int:
        if seat not in self.own_seats:
            raise Refused("That seat is not played from this screen.")
        return seat


def _send(client: Client, event: Event) -> None:
    match event:
        case Notice(text, "information" | "warning" | "error" as severity):
            client.send(wire.Told(text, severity))
        case Question(number, text):
            client.send(wire.Asked(number, text))
        case Withdrawn(number):
            client.send(wire.Unasked(number))
