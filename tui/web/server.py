"""textual-serve's terminal, behind a page, routes and checks of our own.

Its stock server links to a font host, lets any site's page connect, and starts the app through a shell.
"""

from __future__ import annotations

import asyncio
import logging
import secrets
import ssl
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import jinja2
from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler
from textual_serve.server import Server, to_int

from interpreter.hosting.addresses import is_loopback
from interpreter.table import Refused
from tui.web.terminal import Terminal

TABS_FOR_A_PAGE = 10
_MESSAGE_BYTES = 64 * 1024
_HERE = Path(__file__).parent
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

# A stranger's broken request must not print over the host's screen.
_QUIET = logging.getLogger(__name__)
_QUIET.addHandler(logging.NullHandler())
_QUIET.propagate = False


@dataclass(frozen=True)
class Page:
    """What to run for each tab: `rulesdsl` with these arguments."""

    arguments: Sequence[str] = ()
    environment: Mapping[str, str] = field(default_factory=dict)


class WebServer:
    """Serves each page at `/TOKEN/`. A page whose token is empty is at `/`, for this machine alone."""

    def __init__(self, pages: Mapping[str, Page], title: str) -> None:
        self._pages = pages
        self._title = title
        self._stock = Server("")
        self._template = jinja2.Template((_HERE / "page.html").read_text("utf-8"), autoescape=True)
        self._tabs: Counter[str] = Counter()
        self._sockets: set[web.WebSocketResponse] = set()
        app = web.Application(middlewares=[self._guard])
        app.add_routes(
            [
                web.static("/static/own", _HERE / "static"),
                web.static("/static/stock", self._stock.statics_path),
                web.get("/download/{key}", self._stock.handle_download),
                web.get("/", self._page),
                web.get("/ws", self._socket),
                web.get("/{token}/", self._page),
                web.get("/{token}/ws", self._socket),
            ]
        )
        app.on_shutdown.append(self._say_goodbye)
        self._runner = web.AppRunner(app, access_log=None, logger=_QUIET, shutdown_timeout=5)

    async def listen(self, bind: str, ports: Sequence[int], tls: ssl.SSLContext | None = None) -> int:
        """Listens on the first of these ports that is free, and returns it."""
        await self._runner.setup()
        for port in ports:
            try:
                await web.TCPSite(self._runner, bind, port, ssl_context=tls).start()
            except (OSError, OverflowError, ValueError) as error:
                problem = getattr(error, "strerror", None) or error
                continue
            return int(self._runner.addresses[0][1])
        raise Refused(f"Cannot listen on {bind}, port {ports[0]}: {problem}. Try another --port or --bind.")

    async def close(self) -> None:
        await self._runner.cleanup()

    async def _say_goodbye(self, app: web.Application) -> None:
        await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in self._sockets))

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        origin = request.headers.get("Origin")
        if origin is not None and origin.partition("://")[2] != request.host:
            raise web.HTTPForbidden(text="Pages from other sites may not connect.")
        # Another site can point a name of its own at this machine, and then has our origin.
        if "" in self._pages and not is_loopback(request.url.host or ""):
            raise web.HTTPForbidden(text="Open this page as localhost or 127.0.0.1.")
        return await handler(request)

    def _token(self, request: web.Request) -> str:
        offered = request.match_info.get("token", "").encode(errors="replace")
        for token in self._pages:
            if secrets.compare_digest(token.encode(), offered):
                return token
        raise web.HTTPForbidden(text="That invitation is not for this game.")

    def _check_room(self, token: str) -> None:
        if self._tabs[token] >= TABS_FOR_A_PAGE:
            raise web.HTTPTooManyRequests(text=f"This address is open in {TABS_FOR_A_PAGE} tabs. Close one.")

    async def _page(self, request: web.Request) -> web.Response:
        self._check_room(self._token(request))
        font_size = min(max(to_int(request.query.get("fontsize", ""), 16), 6), 48)
        text = self._template.render(title=self._title, font_size=font_size)
        return web.Response(text=text, content_type="text/html", headers=_HEADERS)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        token = self._token(request)
        self._check_room(token)
        page = self._pages[token]
        socket = web.WebSocketResponse(heartbeat=15, max_msg_size=_MESSAGE_BYTES, timeout=1)
        self._tabs[token] += 1
        try:
            await socket.prepare(request)
            self._sockets.add(socket)
            terminal = Terminal(socket, page.arguments, page.environment, self._stock.download_manager)
            size = to_int(request.query.get("width", ""), 80), to_int(request.query.get("height", ""), 24)
            await terminal.serve(*size)
        finally:
            self._tabs[token] -= 1
            self._sockets.discard(socket)
        return socket
