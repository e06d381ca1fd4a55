"""The host's end of one connection: what it has been sent, and how much it may send."""

from __future__ import annotations

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from interpreter.contracts.rulebook import Rulebook
from interpreter.contracts.view import LogEntry, MoveView
from interpreter.hosting import messages as wire
from interpreter.knowledge.long_log import shared_start

# The others are served each time that this many moves of a listing have been written.
_MOVES_AT_ONCE = 20
# Client libraries refuse a message that comes in thousands of fragments.
_FRAGMENT_BYTES = 500_000
# What a listing that waits its turn counts as, in a client's backlog.
_BYTES_FOR_A_LISTING = 100_000


class Allowance:
    """A token bucket."""

    def __init__(self, burst: int = wire.BURST) -> None:
        self._burst = burst
        self._left = float(burst)
        self._counted_at = time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted_at) * wire.PER_SECOND)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def refund(self) -> None:
        self._left += 1


class Listing(NamedTuple):
    """A state for a client that needs every move of a wide choice. It may take seconds to write."""

    state: wire.State
    moves: Iterator[MoveView]

    async def fragments(self, is_wanted: Callable[[], bool] = lambda: True) -> AsyncIterator[bytes]:
        view = self.state.view.copy()
        del view["wide"]
        view["moves"] = []
        head, key, tail = msgspec.json.encode(replace(self.state, view=view)).partition(b'"moves":[')
        fragment, comma = bytearray(head + key), b""
        while is_wanted() and (moves := list(islice(self.moves, _MOVES_AT_ONCE))):
            fragment += comma + msgspec.json.encode(moves)[1:-1]
            comma = b","
            if len(fragment) >= _FRAGMENT_BYTES:
                yield bytes(fragment)
                fragment.clear()
            await asyncio.sleep(0)
        yield bytes(fragment + tail)


class Client:
    def __init__(self, socket: ServerConnection, seat: int | None) -> None:
        self.socket = socket
        self.seat = seat
        self.takes_steps = False
        self.allowance = Allowance()
        self._rulebook: Rulebook | None = None
        self._shown: object = None
        self._log: Sequence[LogEntry] = []
        self._largest_sent = 0
        # Empty, unless a listing is being sent: then all that follows it waits here.
        self._outbox: deque[str | Listing] = deque()
        self._waiting_bytes = 0
        self._is_staying = True
        self._sending: asyncio.Task[None] | None = None

    def send(self, message: wire.Message) -> None:
        """Never waits. A client that has fallen far behind is cut off, and catches up by reconnecting."""
        text = wire.encode(message)
        self._post(text)
        self._largest_sent = max(self._largest_sent, len(text))

    def refuse(self, number: int | None, code: wire.Code, reason: str) -> None:
        self.send(wire.Refusal(number, code, reason))

    async def turn_away(self, code: wire.Code, reason: str) -> None:
        """A listing is cut short, so that the reason can follow it at once."""
        self._outbox.clear()
        self._waiting_bytes, self._is_staying = 0, False
        self.refuse(None, code, reason)
        if self._sending:
            await asyncio.wait([self._sending], timeout=wire.PING_SECONDS)
        await self.socket.close(1008, code)

    def stop_sending(self) -> None:
        if self._sending:
            self._sending.cancel()

    def show(
        self,
        rulebook: Rulebook,
        state: wire.State,
        every_move: Callable[[int], Iterator[MoveView]],
        clock_changed: bool = False,
    ) -> None:
        """Sends only news, since even an empty message would tell the seat that something had happened."""
        if rulebook is not self._rulebook:
            self._rulebook, self._shown = rulebook, None
            self.send(wire.Rules(rulebook))
        view, log = state.view, state.view["log"]
        if (state.ask, state.seats, view) == self._shown and not clock_changed:
            return
        kept = shared_start(self._log, log)
        self._shown, self._log = (state.ask, state.seats, view), log
        is_listed = "wide" in view and not self.takes_steps
        if is_listed and self._outbox and isinstance(unsent := self._outbox[-1], Listing):
            # This one makes that one out of date.
            kept = min(kept, unsent.state.log_from)
            self._waiting_bytes -= _size(self._outbox.pop())
        state = replace(state, log_from=kept, view={**view, "log": log[kept:]})
        if is_listed and self.seat is not None:
            self._largest_sent = max(self._largest_sent, 2 * _FRAGMENT_BYTES)
            self._post(Listing(state, every_move(self.seat)))
        else:
            self.send(state)

    def _post(self, message: str | Listing) -> None:
        transport = self.socket.transport
        if transport.get_write_buffer_size() + self._waiting_bytes > wire.BACKLOG_BYTES + self._largest_sent:
            transport.abort()
        elif transport.is_closing():
            return
        elif isinstance(message, str) and not self._sending:
            broadcast([self.socket], message)
        else:
            self._outbox.append(message)
            self._waiting_bytes += _size(message)
            self._sending = self._sending or asyncio.create_task(self._empty_outbox())

    async def _empty_outbox(self) -> None:
        with suppress(ConnectionClosed):
            while self._outbox:
                message = self._outbox.popleft()
                self._waiting_bytes -= _size(message)
                await self.socket.send(
                    message if isinstance(message, str) else message.fragments(lambda: self._is_staying),
                    text=True,
                )
        self._sending = None


def _size(message: str | Listing) -> int:
    return len(message) if isinstance(message, str) else _BYTES_FOR_A_LISTING
