"""Hosting with a way in for browsers: each such guest gets `rulesdsl join`, run on the host's machine."""

from __future__ import annotations

from typing import Any

from interpreter.contracts.table import Refused
from interpreter.hosting.addresses import LOOPBACK, url
from interpreter.hosting.host import Host
from interpreter.hosting.listening import Settings
from interpreter.hosting.messages import SPECTATORS
from interpreter.match import Match


async def hosted(match: Match, **settings: Any) -> Host:
    """A host that is listening, or else `Refused`. The keywords are the fields of `Settings`."""
    from tui.web.server import Page, WebServer  # slow to import, and a tab's own process needs none of it

    host = await Host.open(match, Settings(**settings))
    listening = host.listening
    try:
        # These guests are on this machine, where the certificate's name may not be the host's.
        inner_port = await listening.door.listen(LOOPBACK, [0])
    except Refused:
        await host.close()
        raise
    pages = {
        token: Page(
            ["join"],
            {"RULESDSL_INVITATION": url("ws", False, LOOPBACK, inner_port, token)},
            takes_name=seat is not None,
            most_tabs=SPECTATORS if seat is None else None,
        )
        for token, seat in listening.seats_by_token.items()
    }
    server = WebServer(pages, match.record.title)
    host.on_closing.push_async_callback(server.close)
    listening.door.porch.pages = await server.connections()
    return host
