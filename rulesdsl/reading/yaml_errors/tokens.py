"""What YAML had made of a file by the time that it gave up."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass
from typing import Any

import yaml

from rulesdsl import limits
from rulesdsl.reading.scanner import Loader
from rulesdsl.reading.validation import Schema, schema_at

CLOSERS = {"[": "]", "{": "}"}
_BLOCKS = (yaml.BlockMappingStartToken, yaml.BlockSequenceStartToken)


@dataclass(frozen=True)
class Progress:
    """`brackets` has, for each one that is open, where it is and the keys that it lies under."""

    brackets: list[tuple[int, list[str]]]
    keys: list[str]
    last: Any

    @property
    def schema(self) -> Schema:
        return schema_at(self.keys)


def progress_before(text: str, at: int) -> Progress:
    scanner: Any = Loader(text)
    with contextlib.suppress(yaml.YAMLError, ValueError, OverflowError):
        while not scanner.done and scanner.index <= at:
            scanner.fetch_more_tokens()
    levels: list[tuple[int | None, str]] = []  # A level's bracket, if it has one, and its latest key.
    last, after_key = None, False
    for token in scanner.tokens:
        start, is_typed = token.start_mark.index, token.start_mark.index < token.end_mark.index
        if start > at or (start == at and is_typed):
            break
        if token.id in CLOSERS or isinstance(token, _BLOCKS):
            levels.append((start if is_typed else None, ""))
        elif levels and (token.id in CLOSERS.values() or isinstance(token, yaml.BlockEndToken)):
            levels.pop()
        elif levels and after_key and isinstance(token, yaml.ScalarToken):
            levels[-1] = (levels[-1][0], token.value)
        after_key = isinstance(token, yaml.KeyToken)
        last = token if is_typed else last
    levels = levels[: limits.YAML_DEPTH]
    keys = [key for _, key in levels]
    brackets = [
        (opened, [key for key in keys[:depth] if key])
        for depth, (opened, _) in enumerate(levels)
        if opened is not None
    ]
    return Progress(brackets, [key for key in keys if key], last)
