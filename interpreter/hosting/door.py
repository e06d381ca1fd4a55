"""The listening sockets: who is let in, and as which seat."""

from __future__ import annotations

import logging
import secrets
import ssl
from collections.abc import Awaitable, Callable, Sequence
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response

from interpreter.hosting import messages as wire
from interpreter.hosting.addresses import url
from interpreter.hosting.client import Allowance, Client
from interpreter.table import Refused

# A stranger's broken handshake must not print over the host's screen.
_QUIET = logging.getLogger(__name__)
_QUIET.addHandler(logging.NullHandler())
_QUIET.propagate = False


def new_tokens(players: int) -> tuple[str, ...]:
    # Hexadecimal, so that a double click selects all of it, and a chat program never takes it for markup.
    return tuple(secrets.token_hex(16) for _ in range(players + 1))


def tls_context(certificate: Path | str | None, key: Path | str | None) -> ssl.SSLContext | None:
    if certificate is None:
        if key is not None:
            raise Refused("--key goes with --cert.")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, password="")
    except OSError as error:
        raise Refused(
            f"Cannot use the certificate {certificate}: {error.strerror}. "
            "--cert and --key take PEM files that belong together and have no password."
        ) from None
    return context


class Door:
    def __init__(
        self, seats: dict[str, int | None], receive: Callable[[Client], Awaitable[None]], secure: bool
    ) -> None:
        self.browser_port: int | None = None
        self._seats = seats
        self._receive = receive
        self._secure = secure
        self._servers: list[Server] = []
        self._arrivals = {token: Allowance(2 * wire.BURST) for token in seats}

    async def listen(self, bind: str, ports: Sequence[int], tls: ssl.SSLContext | None = None) -> int:
        """Listens on the first of these ports that is free, and returns it."""
        for port in ports:
            try:
                server = await serve(
                    self._connected,
                    bind,
                    port,
                    ssl=tls,
                    process_request=self._screen,
                    compression=None,
                    max_size=wire.GUEST_MESSAGE_BYTES,
                    ping_interval=wire.PING_SECONDS,
                    ping_timeout=wire.PING_SECONDS,
                    open_timeout=wire.HELLO_SECONDS,
                    close_timeout=1,
                    server_header=None,
                    logger=_QUIET,
                )
            except (OSError, OverflowError, ValueError) as error:
                problem = getattr(error, "strerror", None) or error
                continue
            self._servers.append(server)
            return int(next(iter(server.sockets)).getsockname()[1])
        raise Refused(f"Cannot listen on {bind}, port {ports[0]}: {problem}. Try another --port or --bind.")

    async def close(self) -> None:
        for server in self._servers:
            server.close()
            for socket in server.connections:
                if socket.transport.get_write_buffer_size():  # it would never get as far as the goodbye
                    socket.transport.abort()
        self._servers.clear()

    def _token(self, request: Request) -> str | None:
        offered = request.path.partition("?")[0].strip("/").encode(errors="replace")
        return next((token for token in self._seats if secrets.compare_digest(token.encode(), offered)), None)

    def _screen(self, socket: ServerConnection, request: Request) -> Response | None:
        token = self._token(request)
        if token is None:
            return socket.respond(HTTPStatus.FORBIDDEN, "That invitation is not for this game.\n")
        if not self._arrivals[token].spend():
            return socket.respond(HTTPStatus.TOO_MANY_REQUESTS, "Too many connections. Wait a moment.\n")
        if "Upgrade" in request.headers or self.browser_port is None:
            return None
        host = urlsplit(f"//{request.headers.get('Host', '')}").hostname or "localhost"
        response = socket.respond(HTTPStatus.FOUND, "")
        response.headers["Location"] = url("http", self._secure, host, self.browser_port, f"{token}/")
        return response

    async def _connected(self, socket: ServerConnection) -> None:
        assert socket.request is not None
        token = self._token(socket.request)
        assert token is not None
        await self._receive(Client(socket, self._seats[token]))
