"""Writing and reading the addresses in invitations."""

from __future__ import annotations

import ipaddress
import re
import socket
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from interpreter.contracts.table import Misused
from interpreter.hosting import routes

LOOPBACK = "127.0.0.1"
_SOCKET_SCHEMES = {"ws": "ws", "http": "ws", "wss": "wss", "https": "wss"}
_VIRTUAL_ADAPTER = re.compile(r"^(docker|br-|bridge|veth|virbr|vmnet|vboxnet)|virtual", re.IGNORECASE)
_TUNNEL = re.compile(r"^(u?tun|tap|wg)|vpn|tunnel|wireguard|tailscale", re.IGNORECASE)


def is_loopback(bind: str) -> bool:
    try:
        return ipaddress.ip_address(bind).is_loopback
    except ValueError:
        return bind == "localhost"


class OwnAddress(NamedTuple):
    address: str
    adapter: str


def own_addresses(version: int = 4) -> list[OwnAddress]:
    """Those that another machine might reach, the likeliest first."""
    default, found = routes.default_adapter(), []
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(_VIRTUAL_ADAPTER.search(adapter.nice_name))
        is_default = default is not None and default in (adapter.name, adapter.index)
        # A VPN may take the default route, and guests in the room are not on it.
        is_tunnel = bool(_TUNNEL.search(adapter.nice_name))
        for ip in adapter.ips:
            address = ipaddress.ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
            if address.version == version and not (address.is_loopback or address.is_link_local):
                rank = is_tunnel, not is_default, is_virtual, not address.is_private, int(address)
                found.append((rank, OwnAddress(str(address), adapter.nice_name)))
    return [own for _, own in sorted(found)]


def reachable_name(bind: str) -> str:
    """What a guest should connect to, for a server that is bound to this."""
    if bind not in ("0.0.0.0", "::"):
        return bind
    found = own_addresses(6 if bind == "::" else 4)
    return found[0].address if found else socket.gethostname()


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
