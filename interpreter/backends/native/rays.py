"""Each square's rays, for the patterns that are known before play.

A square has one list. Its first word has a bit set for each place on any ray, by the place's number modulo
64. Then come the rays, end to end. Each word holds a place, and above it the bytes to the next ray.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import Any

from interpreter.ir.layout import Layout
from rulesdsl import builtins
from rulesdsl.model.expressions import Const, Expr, Let, Once, Scope, is_apply
from rulesdsl.model.geometry import Pattern

# Compiling must stay quick, so a game's tables stop growing here.
_MOST_TABULATED = 60_000
_BITS = 64


class RayTables:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._room = layout, _MOST_TABULATED
        self._tables: dict[Pattern, tuple[tuple[int, ...], ...]] = {}
        self._found: dict[Const, Const | None] = {}

    @cached_property
    def first_bit(self) -> int | None:
        """The first place on any board, if one word has a bit for each of them."""
        places = self._layout.geometry.spots
        return min(places) if places and max(places) - min(places) < _BITS else None

    def of(self, pattern: Expr, depth: int = 0) -> Expr | None:
        """The pattern's table, by square. It has one if it is a constant, or is looked up in one."""
        if isinstance(pattern, Once):
            return self.of(pattern.args[0], depth)
        if is_apply(pattern, builtins.LOOKUP):
            tables = self.of(pattern.args[0], depth + 1)
            return tables and pattern.with_args(tables, pattern.args[1])
        if not isinstance(pattern, Const):
            return None
        if pattern not in self._found:
            tables = self._mapped(pattern.value, depth)
            self._found[pattern] = replace(pattern, value=tables) if self._room > 0 else None
        return self._found[pattern]

    def _mapped(self, value: Any, depth: int) -> Any:
        if depth:
            return tuple(self._mapped(each, depth - 1) for each in value if self._room > 0)
        if value not in self._tables and self._room > 0:
            squares = range(len(self._layout.places))
            self._tables[value] = tuple(self._rays(each, value) for each in squares if self._room > 0)
        return self._tables.get(value, ())

    def _rays(self, square: int, pattern: Pattern) -> tuple[int, ...]:
        paths = self._layout.geometry.paths(square, pattern)
        words = tuple(8 * (len(path) - at) << 32 | place for path in paths for at, place in enumerate(path))
        self._room -= 1 + len(words) + len(pattern)
        bits = sum({1 << place % _BITS for path in paths for place in path})
        return bits - (bits >> _BITS - 1 << _BITS), *words


def is_slide(items: Expr) -> bool:
    """Perhaps after some bindings."""
    return is_slide(items.args[-1]) if isinstance(items, Let | Scope) else is_apply(items, builtins.SLIDE)
