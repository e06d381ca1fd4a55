"""Which network adapter has the default route. It is read from the system's own table: nothing is sent."""

from __future__ import annotations

import ctypes
import re
import struct
import subprocess
import sys
from pathlib import Path

_WINDOWS_TABLE_BYTES = 256 * 1024


def default_adapter() -> str | int | None:
    """Its name, or on Windows its index. None if that cannot be told."""
    try:
        if sys.platform == "win32":
            table = ctypes.create_string_buffer(_WINDOWS_TABLE_BYTES)
            size = ctypes.c_ulong(len(table))
            failed = ctypes.windll.iphlpapi.GetIpForwardTable(table, ctypes.byref(size), False)
            return None if failed else in_windows_table(table.raw)
        if sys.platform == "linux":
            return in_linux_table(Path("/proc/net/route").read_text(errors="replace"))
        command = ["/sbin/route", "-n", "get", "default"]
        return in_bsd_answer(subprocess.run(command, capture_output=True, text=True, timeout=2).stdout)
    except (OSError, ValueError, subprocess.SubprocessError):
        return None


def in_linux_table(text: str) -> str | None:
    rows = (line.split()[:8] for line in text.splitlines()[1:])
    routes = [(int(metric), name) for name, to, _, _, _, _, metric, mask in rows if to == mask == "00000000"]
    return min(routes)[1] if routes else None


def in_windows_table(table: bytes) -> int | None:
    """A MIB_IPFORWARDTABLE is a count, and then 14 numbers for each route."""
    (count,) = struct.unpack_from("<I", table)
    rows = (struct.unpack_from("<14I", table, 4 + 56 * at) for at in range(count))
    routes = [(metric, index) for to, mask, _, _, index, _, _, _, _, metric, *_ in rows if to == mask == 0]
    return int(min(routes)[1]) if routes else None


def in_bsd_answer(text: str) -> str | None:
    found = re.search(r"^\s*interface: (\S+)", text, re.MULTILINE)
    return found[1] if found else None
