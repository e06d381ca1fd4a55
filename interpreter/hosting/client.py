"""The host's end of one connection: what it has been sent, and how much it may send."""

from __future__ import annotations

import time

from websockets.asyncio.server import ServerConnection, broadcast

from interpreter.contracts.rulebook import Rulebook
from interpreter.contracts.table import Seat
from interpreter.contracts.view import LogEntry, ViewData
from interpreter.hosting import messages as wire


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


class Client:
    def __init__(self, socket: ServerConnection, seat: int | None) -> None:
        self.socket = socket
        self.seat = seat
        self.allowance = Allowance()
        self._rulebook: Rulebook | None = None
        self._shown: object = None
        self._log: list[LogEntry] = []
        self._largest_sent = 0

    def send(self, message: wire.Message) -> None:
        """Never waits. A client that has fallen far behind is cut off, and catches up by reconnecting."""
        if self.socket.transport.get_write_buffer_size() > wire.BACKLOG_BYTES + self._largest_sent:
            self.socket.transport.abort()
        elif not self.socket.transport.is_closing():
            text = wire.encode(message)
            self._largest_sent = max(self._largest_sent, len(text))
            broadcast([self.socket], text)

    def refuse(self, number: int | None, code: wire.Code, reason: str) -> None:
        self.send(wire.Refusal(number, code, reason))

    async def turn_away(self, code: wire.Code, reason: str) -> None:
        self.refuse(None, code, reason)
        await self.socket.close(1008, code)

    def show(
        self,
        rulebook: Rulebook,
        view: ViewData,
        ask: str | None,
        seats: list[Seat],
        seconds_left: float | None,
        clock_changed: bool = False,
    ) -> None:
        """Sends only news, since even an empty message would tell the seat that something had happened."""
        if rulebook is not self._rulebook:
            self._rulebook, self._shown = rulebook, None
            self.send(wire.Rules(rulebook))
        if (ask, seats, view) == self._shown and not clock_changed:
            return
        log = view["log"]
        kept = _shared_start(self._log, log)
        self._shown, self._log = (ask, seats, view), log
        self.send(wire.State(ask, seats, seconds_left, kept, {**view, "log": log[kept:]}))


def _shared_start(old: list[LogEntry], new: list[LogEntry]) -> int:
    shortest = min(len(old), len(new))
    if old[:shortest] == new[:shortest]:
        return shortest
    return next(index for index in range(shortest) if old[index] != new[index])
