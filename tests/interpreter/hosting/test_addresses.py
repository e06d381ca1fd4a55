"""Which address goes in an invitation, on made-up machines."""

import asyncio
import struct

import pytest

from interpreter.contracts.table import Refused
from interpreter.hosting import routes
from interpreter.hosting.addresses import reachable_name
from interpreter.hosting.ports import on_free_port
from tests.interpreter.hosting.support import pretend_adapters

WINDOWS = {
    "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
    "Some Adapter": "10.8.0.2",
    "Intel(R) Wi-Fi 6": "192.168.1.20",
}
LINUX = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": "169.254.3.3", "wlan0": "192.168.1.20"}


@pytest.mark.parametrize(
    ("adapters", "default"),
    [
        (WINDOWS, 2),
        (LINUX, None),
        (LINUX | {"eth0": "10.0.0.5"}, "wlan0"),
        (LINUX | {"tun0": "10.8.0.2"}, "tun0"),
        ({"eth0": "10.0.0.5", "Hyper-V Virtual Ethernet Adapter": "192.168.1.20"}, 1),
    ],
)
def test_an_invitation_names_the_default_routes_adapter_unless_it_is_a_tunnel(monkeypatch, adapters, default):
    pretend_adapters(monkeypatch, adapters, default)
    assert reachable_name("0.0.0.0") == "192.168.1.20"


def test_the_default_route_is_read_from_each_systems_table():
    linux = (
        "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT\n"
        "tun0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0\n"
        "eth0\t00000000\t0100000A\t0003\t0\t0\t1000\t00000000\t0\t0\t0\n"
        "wlan0\t00000000\t0101A8C0\t0003\t0\t0\t600\t00000000\t0\t0\t0\n"
    )
    assert routes.in_linux_table(linux) == "wlan0"
    assert routes.in_linux_table(linux.split("\n")[0]) is None
    rows = [(0, 128, 3, 1), (0, 0, 7, 50), (0, 0, 12, 35)]
    windows = struct.pack("<I", 3) + b"".join(
        struct.pack("<II8xI16xI16x", to, mask, index, metric) for to, mask, index, metric in rows
    )
    assert routes.in_windows_table(windows + bytes(100)) == 12
    assert routes.in_bsd_answer("   route to: default\n    gateway: 10.0.0.1\n  interface: en0\n") == "en0"
    assert routes.in_bsd_answer("") is None


@pytest.mark.parametrize(("number", "words"), [(10048, "already in use"), (10013, "permission denied")])
def test_windows_numbers_for_a_busy_port_are_put_in_words(number, words):
    async def listen(port):
        raise OSError(number, "")

    with pytest.raises(Refused, match=f"port 8765: .*{words}. Try another --port"):
        asyncio.run(on_free_port("127.0.0.1", [8765], listen))
