"""Asks a host who may connect, and by which of the machine's addresses."""

from __future__ import annotations

import asyncio

from textual.app import App

from interpreter.hosting.addresses import LOOPBACK, own_addresses
from interpreter.records.format import Hosting
from tui.app.screens.dialogs import Entry, Menu

_EVERY_ADAPTER = "0.0.0.0"
_ADVICE = "Who may connect? Each guest also needs their invitation. The connection is not encrypted."


async def ask_reach(app: App[None], before: Hosting | None) -> dict[str, str] | None:
    """The settings to host with, or None if the person thinks again."""
    ways: dict[str, dict[str, str]] = {"As before": {}} if before else {}
    ways["This computer"] = {"bind": LOOPBACK, "address": ""}
    for at, own in enumerate(await asyncio.to_thread(own_addresses)):
        # The likeliest is not kept in the save, since tomorrow it may be another.
        settings = {"bind": _EVERY_ADAPTER, "address": own.address if at else ""}
        ways[f"Local network, as {own.address} ({own.adapter})"] = settings
    menu = Menu("Host a game", [*ways, "Local network, by another name…"], _ADVICE)
    if (chosen := await app.push_screen_wait(menu)) is None:
        return None
    if chosen < len(ways):
        return list(ways.values())[chosen]
    entry = Entry("Host a game", "The name or address by which guests reach this computer:", "Host")
    address = await app.push_screen_wait(entry)
    return {"bind": _EVERY_ADAPTER, "address": address} if address else None
