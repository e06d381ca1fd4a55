"""The numbers in `runtime/abi.h`, by name."""

from __future__ import annotations

import re
from pathlib import Path
from types import SimpleNamespace

RUNTIME = Path(__file__).parent / "runtime"
_DEFINED = re.findall(r"(?m)^#define (\w+) +(\w+)", (RUNTIME / "abi.h").read_text(encoding="utf-8"))
ABI = SimpleNamespace(**{name: int(number, 0) for name, number in _DEFINED})
