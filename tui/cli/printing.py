"""Indented, wrapped text on standard output. What a rule file says is shown as it was typed."""

from __future__ import annotations

import textwrap

from rulesdsl.diagnostics import printable

_WIDEST = 110


class Page:
    def __init__(self) -> None:
        from rich.console import Console

        self._console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
        self._width = min(self._console.width, _WIDEST) if self._console.is_terminal else _WIDEST

    def write(self, text: str, indent: int = 0, style: str = "", hanging: int = 0, wrap: bool = True) -> None:
        width = max(self._width - indent, 30)
        for paragraph in map(printable, text.splitlines()):
            lines = textwrap.wrap(paragraph, width, subsequent_indent=" " * hanging, break_on_hyphens=False)
            for line in lines if wrap else [paragraph]:
                self._console.print(" " * indent, end="")
                self._console.print(line, style=style or None)

    def gap(self) -> None:
        self._console.print()
