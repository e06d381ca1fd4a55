"""PyYAML reads YAML 1.1 and editors read 1.2. This adds what 1.2 allows and people type."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import yaml

ANCHOR_NAME = r"[\w\x80-\U0010ffff][^\s,\[\]{}*&:]*"
_WIDER_ANCHOR = re.compile(rf"[&*]({ANCHOR_NAME})(?=[\s,\]}}\0])")
_PYYAML_ANCHOR = re.compile(r"[&*][\w-]+[\s?:,\]}%@`\0]", re.ASCII)
_MASK = "\x01"  # No file that gets this far has one.


class TabError(yaml.YAMLError):
    def __init__(self, index: int) -> None:
        self.index = index


class Loader(yaml.SafeLoader):
    """`tabs` is where the text had tabs in its indents, in order. They are spaces by now."""

    def __init__(self, text: str, tabs: Sequence[int] = ()) -> None:
        super().__init__(text)
        self._masked = self.buffer.replace("?", _MASK)
        self._tabs = list(reversed(tabs))

    def fetch_more_tokens(self) -> None:
        """Allows tabs only where the indent means nothing: between brackets, and inside a text."""
        in_brackets, indent = self.flow_level > 0, self.indent
        try:
            super().fetch_more_tokens()
        except yaml.MarkedYAMLError:
            if self._tabs and self._tabs[-1] < self.index and not in_brackets:
                raise TabError(self._tabs[-1]) from None
            raise
        while self._tabs and self._tabs[-1] < self.index:
            tab, token = self._tabs.pop(), self.tokens[-1]
            in_text = getattr(token, "style", None) and token.start_mark.index < tab
            column = tab - self.buffer.rfind("\n", 0, tab) - 1
            if not (in_brackets or self.flow_level or (in_text and column > indent)):
                raise TabError(tab)

    def scan_plain(self) -> Any:
        """Lets `[say Who is next?]` keep its question mark."""
        typed, self.buffer = self.buffer, self._masked
        token = super().scan_plain()
        token.value, self.buffer = token.value.replace(_MASK, "?"), typed
        return token

    def scan_anchor(self, TokenClass: Any) -> Any:
        """Allows names in any script, and with dots."""
        found = _WIDER_ANCHOR.match(self.buffer, self.pointer)
        if not found or _PYYAML_ANCHOR.match(self.buffer, self.pointer):
            return super().scan_anchor(TokenClass)  # type: ignore[no-untyped-call]
        start = self.get_mark()
        self.forward(len(found[0]))
        return TokenClass(found[1], start, self.get_mark())
