"""Writing and reading the addresses in invitations."""

from __future__ import annotations

import ipaddress
import re
import socket
from urllib.parse import urlsplit

import ifaddr

from interpreter.contracts.table import Misused

LOOPBACK = "127.0.0.1"
_SOCKET_SCHEMES = {"ws": "ws", "http": "ws", "wss": "wss", "https": "wss"}
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun")


def is_loopback(bind: str) -> bool:
    try:
        return ipaddress.ip_address(bind).is_loopback
    except ValueError:
        return bind == "localhost"


def reachable_name(bind: str) -> str:
    """What a guest should connect to, for a server that is bound to this."""
    if bind not in ("0.0.0.0", "::"):
        return bind
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            address = ipaddress.ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
            if (address.version == 6) == (bind == "::") and not (
                address.is_loopback or address.is_link_local
            ):
                found.append(
                    (adapter.nice_name.startswith(_VIRTUAL_ADAPTERS), not address.is_private, address)
                )
    return str(min(found)[2]) if found else socket.gethostname()


def host_name(typed: str) -> str:
    """A name or an IP address, for an invitation."""
    try:
        return str(ipaddress.ip_address(typed.strip("[]")))
    except ValueError:
        if re.fullmatch(r"[\w.-]+", typed):
            return typed
    raise Misused("--address takes only a name or an IP address, such as games.example.org.")


def url(scheme: str, secure: bool, host: str, port: int, path: str = "") -> str:
    return f"{scheme}{'s' * secure}://{f'[{host}]' if ':' in host else host}:{port}/{path}"


def socket_address(invitation: str) -> str:
    """Either form of an invitation, as pasted, as the address of the host's socket."""
    try:
        parts = urlsplit(invitation.strip().strip("<>\"'"))
        if parts.scheme in _SOCKET_SCHEMES and parts.hostname and parts.port != 0 and parts.path.strip("/"):
            return f"{_SOCKET_SCHEMES[parts.scheme]}://{parts.netloc}{parts.path.rstrip('/')}"
    except ValueError:
        pass
    raise Misused("That is not an invitation. One looks like ws://HOST:PORT/TOKEN; ask the host for yours.")
