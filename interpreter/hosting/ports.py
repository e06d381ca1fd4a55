"""What a server needs in order to listen: a free port, a certificate, and a log that stays quiet."""

from __future__ import annotations

import errno
import logging
import os
import ssl
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import TypeVar

from interpreter.contracts.table import Misused, Refused

Listener = TypeVar("Listener")

# Windows gives Winsock's numbers, for which `os.strerror` has no words.
_REASONS: dict[int | None, str] = {
    **dict.fromkeys((errno.EADDRINUSE, 10048), "address already in use"),
    **dict.fromkeys((errno.EACCES, 10013), "permission denied"),
}

# A stranger's broken request must not print over the host's screen.
QUIET = logging.getLogger(__name__)
QUIET.addHandler(logging.NullHandler())
QUIET.propagate = False


async def on_free_port(
    bind: str, ports: Sequence[int], listen: Callable[[int], Awaitable[Listener]]
) -> Listener:
    """Listens on the first of these ports that is free."""
    for port in ports:
        try:
            return await listen(port)
        except (OSError, OverflowError, ValueError) as error:
            number = getattr(error, "errno", None)
    if number in _REASONS:
        raise Refused(f"Cannot listen on port {ports[0]}: {_REASONS[number]}. Try another --port.")
    raise Misused(
        f"Cannot listen on {bind}, port {ports[0]}. --bind takes one of this machine's own addresses, "
        "or 0.0.0.0 for all of them."
    )


def tls_context(certificate: Path | str | None, key: Path | str | None) -> ssl.SSLContext | None:
    if certificate is None:
        if key is not None:
            raise Misused("--key goes with --cert.")
        return None
    for path in (certificate, key):
        if path is not None and not os.access(path, os.R_OK):
            raise Refused(f"Cannot read {path}. Check the names after --cert and --key.")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, password="")
    except OSError:
        raise Refused(
            f"Cannot use the certificate {certificate}. "
            "--cert and --key take PEM files that belong together and have no password."
        ) from None
    return context
