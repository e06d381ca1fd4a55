"""What a server prints when it has no screen. Addresses go to standard output, and the rest to errors."""

from __future__ import annotations

import asyncio
import signal
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from interpreter.contracts.events import together
from interpreter.contracts.table import Event, Notice
from interpreter.hosting.addresses import is_loopback
from interpreter.hosting.clock import Timer
from rulesdsl.diagnostics import printable
from rulesdsl.shell import typed

if TYPE_CHECKING:
    from interpreter.hosting.host import Host

_SECONDS_FOR_LATECOMERS = 30


def say(text: str) -> None:
    with suppress(OSError):  # the game goes on if nobody is reading
        print("\n".join(map(printable, text.split("\n"))), file=sys.stderr, flush=True)


def interruption() -> asyncio.Event:
    """Is set by Ctrl+C or a polite kill."""
    event = asyncio.Event()
    with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels the main task instead
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, event.set)
    return event


def print_invitations(host: Host) -> None:
    from rich.console import Console

    from tui.qr import qr_code

    names = ["Spectators" if each.seat is None else host.seats[each.seat].name for each in host.invitations]
    say(f"{host.match.record.title} is ready. Send each guest their own invitation:\n")
    for name, invitation in zip(names, host.invitations, strict=True):
        print(f"  {name:{max(map(len, names))}}  {printable(invitation.address)}", flush=True)
    say("\nA guest runs `rulesdsl join INVITATION`, or opens the same one in a browser:\n")
    screen = Console(stderr=True)
    for name, invitation in zip(names, host.invitations, strict=True):
        print(f"  {name:{max(map(len, names))}}  {printable(invitation.browser)}", flush=True)
        # A host with a seat sees them at the table.
        if screen.is_terminal and not host.own_seats:
            screen.print(
                qr_code(invitation.browser, screen.width, screen.width, screen.no_color) or "", end="\n\n"
            )
    say("")
    if is_loopback(host.listening.saved.bind):
        say("Only this machine can connect. To open the game to your local network, use --bind 0.0.0.0.")
    elif not host.listening.tls:
        say("Other machines can connect, without encryption. Use --cert on a network that you do not trust.")
    say(f"If this stops, carry on with: rulesdsl resume {typed(host.match.path)}")


async def run_unseated(host: Host) -> None:
    """Tells who comes and goes, until interrupted, or until the game is over and the guests have left."""
    stop = interruption()
    closing = Timer(stop.set)
    seats, over = host.seats, False

    def narrate(event: Event | None) -> None:
        nonlocal seats, over
        if isinstance(event, Notice):
            say(event.text)
        for was, now in zip(seats, host.seats, strict=True):
            if was.away != now.away:
                say(f"{now.name} is away." if now.away else f"{now.name} has joined.")
        seats = host.seats
        result = host.view(None)["result"] if host.match.record.finished else None
        if result and not over:
            winners = ", ".join(seats[seat].name for seat in result["winners"])
            say(f"The game is over. {winners or 'Nobody'} won.")
        over = result is not None
        deserted = over and all(seat.away for seat in seats if seat.kind == "guest")
        closing.time(deserted or None, _SECONDS_FOR_LATECOMERS)

    host.subscribe(narrate)
    narrate(None)
    await together(host.run(), stop.wait())
