"""A table whose game is on another machine."""

from __future__ import annotations

import asyncio
import itertools
import ssl
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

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
from interpreter.contracts.view import LogEntry, StepView, ViewData
from interpreter.hosting import messages as wire
from interpreter.hosting.addresses import socket_address
from interpreter.hosting.cleaning import check_step, read_from_host
from interpreter.knowledge.long_log import log_of
from interpreter.knowledge.tape import Tape
from rulesdsl.diagnostics import printable

_FINAL_CODES = ("protocol", "replaced")
_LONGEST_WAIT_TO_RECONNECT = 2.0
_Reply = wire.Ok | wire.Hints | wire.Options


class _Unreachable(Refused):
    """Trying again may help."""


async def join(invitation: str, name: str = "") -> Guest:
    """Takes the invitation's seat, or raises `Refused`."""
    guest = Guest(socket_address(invitation), name)
    await guest._connect()
    return guest


class Guest:
    """A `Table`. Its `run` raises `Refused` if the host turns it away for good."""

    invitations: Sequence[Invitation] = ()
    rulebook: Rulebook
    _view: ViewData

    def __init__(self, address: str, name: str) -> None:
        self.seats: Sequence[Seat] = ()
        self.own_seats: Sequence[int] = ()
        self._address = address
        self._name = printable(name)[:100]
        self._socket: ClientConnection | None = None
        self._ask: str | None = None
        self._log: Tape[LogEntry] = Tape()
        self._deadline: float | None = None
        self._ids = itertools.count(1)
        self._replies: dict[int, asyncio.Future[_Reply | wire.Refusal]] = {}
        self._questions: set[int] = set()
        self._events = Events()

    @property
    def seconds_left(self) -> float | None:
        return None if self._deadline is None else max(0.0, self._deadline - time.monotonic())

    def view(self, seat: int | None) -> ViewData:
        """A guest has only the one view."""
        return self._view

    def subscribe(self, listener: Callable[[Event], None]) -> None:
        self._events.subscribe(listener)

    async def run(self) -> None:
        try:
            while True:
                try:
                    while self._socket:
                        self._take(await self._next(self._socket))
                except _Unreachable:
                    self._drop()
                if self._view["result"]:
                    self._events.emit(Notice("The host has left."))
                else:
                    self._events.emit(Notice("The host is out of reach. Trying again…", "warning"))
                await self._reconnect()
                self._events.emit(Notice("You are back at the table."))
        finally:
            socket = self._socket
            self._socket = None
            self._fail_requests()
            if socket:
                await socket.close()

    async def play(self, seat: int, move: str) -> None:
        if len(move.encode(errors="replace")) > wire.GUEST_MESSAGE_BYTES // 4:
            raise Refused("That is too long to be a move.")
        await self._request(wire.Move(next(self._ids), self._ask, printable(" ".join(move.split()))))

    async def step(self, seat: int, words: Sequence[str]) -> StepView:
        """Only a host that sends `wide` actions knows this request."""
        request, view = wire.Step(next(self._ids), self._ask, list(map(printable, words))), self._view
        if len(wire.encode(request).encode()) > wire.GUEST_MESSAGE_BYTES:
            raise Refused("That is too long to be a move.")
        reply = await self._request(request)
        try:
            if not isinstance(reply, wire.Options):
                raise ValueError("it is not a step")
            check_step(reply.step, view)
        except ValueError as error:
            raise Refused(f"The host sent a message that makes no sense: {error}") from None
        return reply.step

    async def undo(self, seat: int) -> None:
        await self._request(wire.Undo(next(self._ids)))

    async def redo(self, seat: int) -> None:
        await self._request(wire.Redo(next(self._ids)))

    async def hints(self, seat: int) -> Sequence[Hint]:
        reply = await self._request(wire.Advise(next(self._ids)))
        return reply.hints if isinstance(reply, wire.Hints) else []

    async def answer(self, question: Question, yes: bool) -> None:
        self._questions.discard(question.number)
        await self._request(wire.Answer(next(self._ids), question.number, yes))

    async def hand_to_bot(self, seat: int, bot: str = "normal") -> None:
        raise Refused("Only the host can hand a seat to a bot.")

    async def limit_turns(self, seconds: float | None) -> None:
        raise Refused("Only the host can set a time limit.")

    async def _request(self, request: wire.Request) -> _Reply:
        if self._socket is None:
            raise Refused("The host is out of reach. Try again when the table is back.")
        self._replies[request.id] = asyncio.get_running_loop().create_future()
        try:
            await self._socket.send(wire.encode(request))
            reply = await self._replies[request.id]
        except ConnectionClosed:
            await asyncio.sleep(0)  # or a caller that retries would never let `run` see the loss
            reply = _LOST
        finally:
            del self._replies[request.id]
        if isinstance(reply, wire.Refusal):
            raise Refused(reply.reason)
        return reply

    async def _connect(self) -> None:
        socket = await _open(self._address)
        try:
            await socket.send(wire.encode(wire.Hello(wire.PROTOCOL, self._name, steps=True)))
            async with asyncio.timeout(3 * wire.HELLO_SECONDS):
                for expected in (wire.Welcome, wire.Rules, wire.State):
                    message = await self._next(socket)
                    if isinstance(message, wire.Refusal):
                        raise _Unreachable(message.reason)
                    if not isinstance(message, expected):
                        raise Refused("The host does not follow the protocol.")
                    self._take(message)
        except BaseException as error:
            socket.transport.abort()
            if isinstance(error, TimeoutError | ConnectionClosed):
                raise _Unreachable("The host did not answer.") from None
            raise
        self._socket = socket
        self._name = ""  # it is the host's to keep from now on

    async def _reconnect(self) -> None:
        wait = 0.1
        while self._socket is None:
            await asyncio.sleep(wait)
            try:
                await self._connect()
            except _Unreachable:
                wait = min(2 * wait, _LONGEST_WAIT_TO_RECONNECT)

    async def _next(self, socket: ClientConnection) -> wire.FromHost:
        message = None
        try:
            while message is None:
                message = read_from_host(await socket.recv(), self._view if self.seats else None)
        except ConnectionClosed as closed:
            if closed.sent and closed.sent.code == 1009 and not closed.rcvd_then_sent:
                raise Refused("The host sent a message that is over the size limit.") from None
            raise _Unreachable("The host closed the connection.") from None
        except ValueError as error:
            raise Refused(f"The host sent a message that makes no sense: {error}") from None
        if isinstance(message, wire.Refusal) and message.code in _FINAL_CODES:
            raise Refused(message.reason)
        return message

    def _take(self, message: wire.FromHost) -> None:
        match message:
            case wire.Welcome(protocol, seat):
                if protocol != wire.PROTOCOL:
                    raise Refused(f"The host speaks protocol {protocol}, and this rulesdsl {wire.PROTOCOL}.")
                self.own_seats = () if seat is None else (seat,)
            case wire.Rules(rulebook):
                self.rulebook = rulebook
            case wire.State():
                self._take_state(message)
            case wire.Refusal(None, _, reason):
                self._events.emit(Notice(reason, "error"))
            case wire.Ok(number) | wire.Hints(number) | wire.Options(number) | wire.Refusal(int(number)):
                if (waiting := self._replies.get(number)) and not waiting.done():
                    waiting.set_result(message)
            case wire.Told(text, severity):
                self._events.emit(Notice(text, severity))
            case wire.Asked(number, text):
                self._questions.add(number)
                self._events.emit(Question(number, text))
            case wire.Unasked(number):
                self._questions.discard(number)
                self._events.emit(Withdrawn(number))

    def _take_state(self, state: wire.State) -> None:
        view = state.view
        if view["seat"] != (self.own_seats[0] if self.own_seats else None):
            raise Refused("The host sent the view of another seat.")
        kept = self._log if state.log_from >= len(self._log) else Tape(self._log[: state.log_from])
        self._log = kept.extended(view["log"])
        view["log"] = log_of(self._log, lambda entry: entry)
        self._view, self._ask = view, state.ask
        self.seats = [replace(seat, name=" ".join(seat.name.split())[:100]) for seat in state.seats]
        self._deadline = None if state.seconds_left is None else time.monotonic() + state.seconds_left
        self._events.emit(Changed())

    def _drop(self) -> None:
        self._socket = self._deadline = None
        self._fail_requests()
        while self._questions:  # the host asks again if they still stand
            self._events.emit(Withdrawn(self._questions.pop()))
        self.seats = [
            replace(seat, away=True) if number in self.own_seats else seat
            for number, seat in enumerate(self.seats)
        ]
        self._events.emit(Changed())

    def _fail_requests(self) -> None:
        for waiting in self._replies.values():
            if not waiting.done():
                waiting.set_result(_LOST)


_LOST = wire.Refusal(
    None, "unable", "The host was lost before it answered. The table will show if that counted."
)


async def _open(address: str) -> ClientConnection:
    try:
        return await connect(
            address,
            proxy=None,
            compression=None,
            max_size=wire.HOST_MESSAGE_BYTES,
            ping_interval=wire.SECONDS_BETWEEN_PINGS,
            ping_timeout=wire.PING_SECONDS,
            close_timeout=1,
        )
    except InvalidStatus as error:
        status = error.response.status_code
        if status == 403:
            raise Refused(wire.WRONG_TOKEN) from None
        raise _Unreachable(f"The host turned the connection away, with status {status}.") from None
    except ssl.SSLCertVerificationError as error:
        raise Refused(
            f"The host's certificate is not trusted: {printable(error.verify_message or '')}. "
            "If the host made it, get a copy and name that file in SSL_CERT_FILE."
        ) from None
    except (OSError, EOFError, ValueError, WebSocketException) as error:
        cause = "nothing is listening there" if isinstance(error, ConnectionRefusedError) else str(error)
        raise _Unreachable(
            f"Cannot reach the host: {printable(cause) or 'no answer'}. Check that it is running, "
            "and that it was started with `--bind 0.0.0.0` if it is on another machine."
        ) from None
