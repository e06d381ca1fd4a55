"""Where a host listens and whom it invites, kept in the saved game so that a restart changes neither."""

from __future__ import annotations

import ssl
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

from interpreter.contracts.table import Invitation, Misused, Refused
from interpreter.hosting.addresses import LOOPBACK, host_name, reachable_name, url
from interpreter.hosting.client import Client
from interpreter.hosting.door import Door, new_token
from interpreter.hosting.ports import tls_context
from interpreter.match import Match
from interpreter.records.format import Hosting

USUAL_PORT = 8765
_LONGEST_TIME_LIMIT = 1_000_000


@dataclass(frozen=True)
class Settings:
    """Each that is None stays as it was when this game was last hosted, or else takes its default."""

    bind: str | None = None
    port: int | None = None
    address: str | None = None  # the host's name in the invitations; if empty, it is worked out afresh
    certificate: Path | None = None
    key: Path | None = None
    turn_seconds: float | None = None
    away_seconds: float | None = None


class Listening:
    door: Door
    tls: ssl.SSLContext | None

    def __init__(self, match: Match, receive: Callable[[Client], Awaitable[None]]) -> None:
        self._match = match
        self._receive = receive

    @property
    def saved(self) -> Hosting:
        assert self._match.record.hosting is not None
        return self._match.record.hosting

    @property
    def invitations(self) -> list[Invitation]:
        port, secure, browser = self.saved.port, self.tls is not None, self.door.porch.pages is not None
        return [
            Invitation(
                seat,
                url("ws", secure, self._name, port, token),
                url("http", secure, self._name, port, token) if browser else "",
            )
            for token, seat in self.seats_by_token.items()
        ]

    async def open(self, settings: Settings) -> None:
        match = self._match
        tokens = tuple(new_token() for _ in range(match.record.players + 1))  # the last is for spectators
        old = match.record.hosting or Hosting(USUAL_PORT, tokens, LOOPBACK)
        turn_seconds = (
            old.turn_seconds if settings.turn_seconds is None else time_limit(settings.turn_seconds)
        )
        away_seconds = (
            old.away_seconds if settings.away_seconds is None else time_limit(settings.away_seconds)
        )
        certificate, key = old.certificate, old.key
        if settings.certificate or settings.key:
            certificate, key = (
                str(path.resolve()) if path else None for path in (settings.certificate, settings.key)
            )
        self.tls = tls_context(certificate, key)

        guests = [number for number, seat in enumerate(match.seats) if seat.kind == "guest"]
        self.seats_by_token: dict[str, int | None] = {old.tokens[seat]: seat for seat in guests}
        self.seats_by_token[old.tokens[-1]] = None
        self.door = Door(self.seats_by_token, self._receive)

        bind = settings.bind or old.bind
        address = old.address if settings.address is None else settings.address or None
        self._name = host_name(address) if address else reachable_name(bind)
        if settings.port is not None:
            ports = [settings.port]
        else:  # invitations that are already out name the old port, so no other will do
            ports = [old.port] if match.record.hosting else [USUAL_PORT, 0]
        port = await self.door.listen(bind, ports, self.tls)
        hosting = Hosting(port, old.tokens, bind, address, certificate, key, turn_seconds, away_seconds)
        try:
            with match.changing():
                match.saved.change(hosting=hosting)
        except Refused:
            await self.door.close()
            raise


def time_limit(seconds: float | None) -> float | None:
    if seconds is not None and not 0 <= seconds <= _LONGEST_TIME_LIMIT:
        raise Misused(f"A time limit is up to {_LONGEST_TIME_LIMIT:,} seconds, or 0 for none.")
    return seconds or None
