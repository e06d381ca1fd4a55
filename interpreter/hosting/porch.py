"""Where a new connection waits until its request shows whether it is for the game or for a page.

This is what lets one port, and so one invitation, serve both.
"""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable
from typing import Any, cast

from websockets.asyncio.server import ServerConnection

from interpreter.hosting import messages as wire

_LONGEST_HEAD = 16 * 1024
# A page's own socket has a second part to its path.
_FOR_THE_GAME = re.compile(rb"GET /[^/ ]*/? .*\r\nupgrade: *websocket", re.IGNORECASE | re.DOTALL)


class Porch:
    def __init__(self, patience: float) -> None:
        self.patience = patience  # the seconds that a connection has for its request
        self.pages: Callable[[], asyncio.Protocol] | None = None
        self.waiting: dict[_Arrival, asyncio.Transport] = {}  # the oldest first

    def close(self) -> None:
        for transport in self.waiting.values():
            transport.abort()


class PorchConnection(ServerConnection):
    """A WebSocket that does not start until the porch lets it."""

    def __init__(self, porch: Porch, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._porch = porch
        self._has_waited = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        if self._has_waited:
            super().connection_made(transport)
        else:
            self._has_waited = True
            _hand_over(transport, _Arrival(self._porch, self))


class _Arrival(asyncio.Protocol):
    def __init__(self, porch: Porch, game: asyncio.Protocol) -> None:
        self._porch, self._game = porch, game
        self._head = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        waiting = self._porch.waiting
        # Silent connections must not use up the files that the host needs for saving.
        if len(waiting) >= wire.SILENT_CONNECTIONS:
            waiting.pop(next(iter(waiting))).abort()
        waiting[self] = self._transport = cast(asyncio.Transport, transport)
        self._timer = asyncio.get_running_loop().call_later(self._porch.patience, self._transport.abort)

    def data_received(self, data: bytes) -> None:
        self._head += data
        if b"\r\n\r\n" not in self._head and len(self._head) < _LONGEST_HEAD:
            return
        self._stop_waiting()
        pages = self._porch.pages
        taker = pages() if pages and not _FOR_THE_GAME.match(self._head) else self._game
        _hand_over(self._transport, taker)
        taker.data_received(self._head)

    def connection_lost(self, error: Exception | None) -> None:
        self._stop_waiting()

    def _stop_waiting(self) -> None:
        self._timer.cancel()
        self._porch.waiting.pop(self, None)


def _hand_over(transport: asyncio.BaseTransport, protocol: asyncio.Protocol) -> None:
    transport.set_protocol(protocol)
    protocol.connection_made(transport)
