"""The host's side of a conversation with one client, from its hello to its going."""

from __future__ import annotations

import asyncio
import time
from contextlib import suppress
from typing import Any, Protocol

import msgspec
from websockets.exceptions import ConnectionClosed

from interpreter.contracts.table import Event, Notice, Refused
from interpreter.hosting import messages as wire
from interpreter.hosting.client import Client
from interpreter.hosting.consent import Consent, Screen
from interpreter.match.match import Fault, Match, Unsaved
from rulesdsl.diagnostics import printable

# Unless its request moved the game on, a client then waits this many times as long as the host worked.
_REST = 3


class Host(Protocol):
    """What a session needs of the host that started it."""

    match: Match
    consent: Consent

    async def admit(self, client: Client, name: str) -> bool: ...
    def is_admitted(self, client: Client) -> bool: ...
    def dismiss(self, client: Client) -> None: ...
    def tell(self, screen: Screen, event: Event) -> None: ...


class Session:
    def __init__(self, host: Host, client: Client) -> None:
        self._host = host
        self._client = client
        self._hinting: asyncio.Task[None] | None = None

    async def run(self) -> None:
        try:
            with suppress(ConnectionClosed):
                if hello := await self._hello():
                    self._client.takes_steps = hello.steps
                    if await self._host.admit(self._client, hello.name):
                        await self._serve()
        finally:
            self._client.stop_sending()
            if self._hinting:
                self._hinting.cancel()
            self._host.dismiss(self._client)

    async def _hello(self) -> wire.Hello | None:
        try:
            async with asyncio.timeout(wire.HELLO_SECONDS):
                data = _parsed(await self._client.socket.recv())
            # The version comes first, since another version's hello may have any shape.
            version = data.get("protocol")
            if type(version) is int and version != wire.PROTOCOL:
                reason = f"The host speaks protocol {wire.PROTOCOL}. Use the same rulesdsl as the host."
                await self._client.turn_away("protocol", reason)
                return None
            return msgspec.convert(data, wire.Hello)
        except (TimeoutError, ValueError, msgspec.MsgspecError):
            example = f'{{"type": "hello", "protocol": {wire.PROTOCOL}}}'
            await self._client.turn_away("malformed", f"Begin with {example}, within {wire.HELLO_SECONDS} s.")
            return None

    async def _serve(self) -> None:
        client = self._client
        async for text in client.socket:
            if not self._host.is_admitted(client):
                return
            if not client.allowance.spend():
                reason = (
                    f"Too many messages. The limit is {wire.PER_SECOND} a second, or {wire.BURST} at once."
                )
                await client.turn_away("flood", reason)
                return
            began, moment = time.thread_time(), self._host.match.saved.moment
            if request := self._read(text):
                await self._handle(request)
            # Even with no time to wait, this lets the others in before the next of this client's backlog.
            has_moved = isinstance(request, wire.Move) and moment != self._host.match.saved.moment
            await asyncio.sleep(0 if has_moved else _REST * (time.thread_time() - began))

    def _read(self, text: str | bytes) -> wire.Request | None:
        number = None
        try:
            data = _parsed(text)
            with suppress(msgspec.ValidationError):
                number = msgspec.convert(data.get("id"), wire.Id)
            request: wire.Request = msgspec.convert(data, wire.Request)
        except (ValueError, msgspec.MsgspecError) as error:
            self._client.refuse(
                number, "malformed", f"That message is malformed: {printable(str(error))[:200]}"
            )
            return None
        return request

    async def _handle(self, request: wire.Request) -> None:
        client, seat, consent = self._client, self._client.seat, self._host.consent
        if seat is None:
            client.refuse(request.id, "spectator", "A spectator can only watch.")
            return
        try:
            match request:
                case wire.Move() | wire.Step():
                    await self._decide(seat, request)
                    return
                case wire.Advise():
                    if self._hinting and not self._hinting.done():
                        raise Refused("A hint is already on its way.")
                    self._hinting = asyncio.create_task(self._hint(seat, request.id))
                    return
                case wire.Undo():
                    await consent.request(seat, "undo")
                case wire.Redo():
                    await consent.request(seat, "redo")
                case wire.Answer():
                    await consent.answer(seat, request.question, request.yes)
        except Unsaved as error:
            self._host.tell(None, Notice(str(error), "error"))
            client.refuse(request.id, "unable", "The host could not save the game, so nothing was changed.")
        except Refused as error:
            illegal = isinstance(request, wire.Move | wire.Step) and not isinstance(error, Fault)
            client.refuse(request.id, "illegal" if illegal else "unable", str(error))
        else:
            client.send(wire.Ok(request.id))

    async def _decide(self, seat: int, request: wire.Move | wire.Step) -> None:
        client, match = self._client, self._host.match
        if isinstance(request, wire.Step):
            client.allowance.refund()  # a screen asks at each pick, and only the rest after each slows that
        ask = match.saved.ask(seat)
        if ask is None:
            client.refuse(request.id, "turn", match.saved.why_not_asked(seat))
        elif request.ask != ask:
            client.refuse(request.id, "stale", "That move was already made, or the table has changed since.")
        elif isinstance(request, wire.Step):
            client.send(wire.Options(request.id, await match.step(seat, request.words)))
        else:
            await match.play(seat, printable(request.move))
            client.allowance.refund()  # a bot may play as fast as it likes
            client.send(wire.Ok(request.id))

    async def _hint(self, seat: int, number: int) -> None:
        try:
            self._client.send(wire.Hints(number, list(await self._host.match.hints(seat))))
        except Refused as error:
            self._client.refuse(number, "unable", str(error))


def _parsed(text: str | bytes) -> dict[str, Any]:
    try:
        data = msgspec.json.decode(text)
    except (ValueError, RecursionError, msgspec.DecodeError):
        raise ValueError("it is not JSON") from None
    if not isinstance(data, dict):
        raise ValueError("it is not a JSON object")
    return data
