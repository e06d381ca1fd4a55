"""textual-serve's terminal, behind a page, routes and checks of our own.

Its stock server links to a font host, lets any site's page connect, and starts the app through a shell.
"""

from __future__ import annotations

import asyncio
import json
import ssl
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import jinja2
from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler
from textual_serve.server import Server, to_int

from interpreter.hosting.addresses import is_loopback
from interpreter.hosting.door import matching_token
from interpreter.hosting.messages import WRONG_TOKEN
from interpreter.hosting.ports import QUIET, on_free_port
from interpreter.match.setup import NAME_CHARACTERS
from rulesdsl.diagnostics import printable
from tui.web.terminal import Terminal

TABS_FOR_A_PAGE = 10
_MESSAGE_BYTES = 64 * 1024
_HERE = Path(__file__).parent
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Page:
    """What to run for each tab: `rulesdsl` with these arguments."""

    arguments: Sequence[str] = ()
    environment: Mapping[str, str] = field(default_factory=dict)
    takes_name: bool = False  # whether the page asks for a name, to pass on as `--name`
    most_tabs: int | None = None  # if not the usual number


class WebServer:
    """Serves each page at `/TOKEN`. A page whose token is empty is at `/`, for this machine alone."""

    def __init__(self, pages: Mapping[str, Page], title: str) -> None:
        self._pages = pages
        self._title = title
        self._template = jinja2.Template((_HERE / "page.html").read_text("utf-8"), autoescape=True)
        self._tabs: Counter[str] = Counter()
        self._sockets: set[web.WebSocketResponse] = set()
        app = web.Application(middlewares=[self._guard])
        app.add_routes(
            [
                web.static("/static/own", _HERE / "static"),
                web.static("/static/stock", Server("").statics_path),
                web.get("/", self._page),
                web.get("/ws", self._socket),
                web.get("/{token}", self._page),
                web.get("/{token}/", self._page),
                web.get("/{token}/ws", self._socket),
            ]
        )
        app.on_shutdown.append(self._say_goodbye)
        self._runner = web.AppRunner(app, access_log=None, logger=QUIET, shutdown_timeout=5)

    async def connections(self) -> Callable[[], asyncio.Protocol]:
        """Gives what takes over a connection that came in at another server's port."""
        await self._runner.setup()
        assert self._runner.server is not None
        return self._runner.server

    async def listen(self, bind: str, ports: Sequence[int], tls: ssl.SSLContext | None = None) -> int:
        """Listens on the first of these ports that is free, and returns it."""
        await self._runner.setup()
        await on_free_port(
            bind, ports, lambda port: web.TCPSite(self._runner, bind, port, ssl_context=tls).start()
        )
        return int(self._runner.addresses[0][1])

    async def close(self) -> None:
        await self._runner.cleanup()

    async def _say_goodbye(self, app: web.Application) -> None:
        await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in self._sockets))

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Also ends each connection after one request, since a proxy's next may be for the game."""
        try:
            self._check_site(request)
            response = await handler(request)
        except web.HTTPException as refusal:
            refusal.force_close()
            raise
        if request.path.endswith(".js"):  # Windows may say that it is plain text, which no module can be
            response.content_type = "text/javascript"
        response.force_close()
        return response

    def _check_site(self, request: web.Request) -> None:
        origin = request.headers.get("Origin")
        if origin is not None and origin.partition("://")[2] != request.host:
            raise web.HTTPForbidden(text="Pages from other sites may not connect.")
        # Another site can point a name of its own at this machine, and then has our origin.
        if "" in self._pages and not is_loopback(request.url.host or ""):
            raise web.HTTPForbidden(text="Open this page as localhost or 127.0.0.1.")

    def _token_with_room(self, request: web.Request) -> str:
        token = matching_token(request.match_info.get("token", ""), self._pages)
        if token is None:
            raise web.HTTPForbidden(text=WRONG_TOKEN)
        if self._tabs[token] >= (most := self._pages[token].most_tabs or TABS_FOR_A_PAGE):
            raise web.HTTPTooManyRequests(text=f"This address is open in {most} tabs. Close one.")
        return token

    async def _page(self, request: web.Request) -> web.Response:
        page = self._pages[self._token_with_room(request)]
        asks_name = page.takes_name and "name" not in request.query
        text = self._template.render(title=self._title, asks_name=asks_name, name_length=NAME_CHARACTERS)
        return web.Response(text=text, content_type="text/html", headers=_HEADERS)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        token, query = self._token_with_room(request), request.query
        page = self._pages[token]
        naming = [f"--name={printable(query.get('name', '')[:NAME_CHARACTERS])}"] if page.takes_name else []
        socket = web.WebSocketResponse(heartbeat=10, max_msg_size=_MESSAGE_BYTES, timeout=1)
        self._tabs[token] += 1
        try:
            await socket.prepare(request)
            self._sockets.add(socket)
            terminal = Terminal(socket, [*page.arguments, *naming], {**page.environment, **_told(query)})
            await terminal.serve(to_int(query.get("width", ""), 80), to_int(query.get("height", ""), 24))
        finally:
            self._tabs[token] -= 1
            self._sockets.discard(socket)
        return socket


def _told(query: Mapping[str, str]) -> dict[str, str]:
    """What the page says of its screen and its stored looks, as `tui.app.browser` reads it."""
    settings: dict[str, object] = {flag: query.get(flag) == "true" for flag in ("touch", "letters")}
    settings["theme"] = "light" if query.get("theme") == "light" else "dark"
    return {"RULESDSL_PAGE": json.dumps(settings)}
