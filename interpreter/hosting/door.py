"""The listening sockets: who is let in, and as which seat."""

from __future__ import annotations

import secrets
import ssl
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from http import HTTPStatus
from typing import Any

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response

from interpreter.hosting import messages as wire
from interpreter.hosting.client import Allowance, Client
from interpreter.hosting.porch import Porch, PorchConnection
from interpreter.hosting.ports import QUIET, on_free_port


def new_token() -> str:
    # Hexadecimal, so that a double click selects all of it, and a chat program never takes it for markup.
    return secrets.token_hex(16)


def matching_token(offered: str, tokens: Iterable[str]) -> str | None:
    """Takes as long for a near miss as for a wild one."""
    typed = offered.encode(errors="replace")
    return next((token for token in tokens if secrets.compare_digest(token.encode(), typed)), None)


class Door:
    def __init__(self, seats: dict[str, int | None], receive: Callable[[Client], Awaitable[None]]) -> None:
        self.porch = Porch(wire.HELLO_SECONDS)
        self._seats = seats
        self._receive = receive
        self._servers: list[Server] = []
        self._arrivals = {token: Allowance(2 * wire.BURST) for token in seats}

    async def listen(self, bind: str, ports: Sequence[int], tls: ssl.SSLContext | None = None) -> int:
        """Listens on the first of these ports that is free, and returns it."""
        connection: Any = partial(PorchConnection, self.porch)
        listen = partial(
            serve,
            self._connected,
            bind,
            ssl=tls,
            create_connection=connection,
            process_request=self._screen,
            compression=None,
            max_size=wire.GUEST_MESSAGE_BYTES,
            ping_interval=wire.SECONDS_BETWEEN_PINGS,
            ping_timeout=wire.PING_SECONDS,
            open_timeout=wire.HELLO_SECONDS,
            close_timeout=1,
            server_header=None,
            logger=QUIET,
        )
        server = await on_free_port(bind, ports, listen)
        self._servers.append(server)
        return int(next(iter(server.sockets)).getsockname()[1])

    async def close(self) -> None:
        self.porch.close()
        for server in self._servers:
            server.close()
            for socket in server.connections:
                if socket.transport.get_write_buffer_size():  # it would never get as far as the goodbye
                    socket.transport.abort()
        self._servers.clear()

    def _token(self, request: Request) -> str | None:
        return matching_token(request.path.partition("?")[0].strip("/"), self._seats)

    def _screen(self, socket: ServerConnection, request: Request) -> Response | None:
        token = self._token(request)
        if token is None:
            return socket.respond(HTTPStatus.FORBIDDEN, f"{wire.WRONG_TOKEN}\n")
        if not self._arrivals[token].spend():
            return socket.respond(HTTPStatus.TOO_MANY_REQUESTS, "Too many connections. Wait a moment.\n")
        return None

    async def _connected(self, socket: ServerConnection) -> None:
        assert socket.request is not None
        token = self._token(socket.request)
        assert token is not None
        await self._receive(Client(socket, self._seats[token]))
