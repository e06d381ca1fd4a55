"""Reads and checks rule files. `interpreter` plays them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from rulesdsl.diagnostics import Diagnostic, RulesError

if TYPE_CHECKING:
    from rulesdsl.loading import Rules, load

__all__ = ["Diagnostic", "Rules", "RulesError", "load"]


def __getattr__(name: str) -> Any:
    # The parsers take a quarter of a second to import, which `--help` and a network guest need not pay.
    if name in ("Rules", "load"):
        from rulesdsl import loading

        return getattr(loading, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
