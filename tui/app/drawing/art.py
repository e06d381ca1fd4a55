"""Large pictures of common Unicode symbols, in half blocks. `art.txt` holds them, two dots to a line."""

from __future__ import annotations

from collections import defaultdict
from functools import cache
from pathlib import Path

from rich.style import Style

from tui.app.drawing.blocks import Block

Dots = tuple[str, ...]

_SOLID = dict(zip("♔♕♖♗♘♙♤♧♢♡☆○", "♚♛♜♝♞♟♠♣♦♥★●", strict=True))
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def draw_art(symbol: str, width: int, dots: int, style: Style) -> Block | None:
    """The largest picture of a symbol that is at most `width` by `dots`, if there is one."""
    lines = _lines(symbol, width, dots)
    if not lines:
        return None
    return Block(len(lines[0]), len(lines), None, [(0, y, (text, style)) for y, text in enumerate(lines)])


@cache
def _lines(symbol: str, width: int, dots: int) -> Dots:
    fitting = [
        picture
        for picture in _pictures().get(_SOLID.get(symbol, symbol), [])
        if len(picture[0]) <= width and len(picture) <= dots
    ]
    if not fitting:
        return ()
    picture = max(fitting, key=len)
    picture = _hollow(picture) if symbol in _SOLID else picture
    spare, blank = dots + dots % 2 - len(picture), "." * len(picture[0])
    rows = [blank] * (spare - spare // 2) + list(picture) + [blank] * (spare // 2)
    return tuple(
        "".join(_HALVES[upper + lower] for upper, lower in zip(*rows[at : at + 2], strict=True))
        for at in range(0, len(rows), 2)
    )


def _hollow(picture: Dots) -> Dots:
    """Clears the dots that lie well inside, and leaves a rim."""
    solid = {(x, y) for y, row in enumerate(picture) for x, dot in enumerate(row) if dot == "#"}
    rim = max(1, len(picture) // 3)
    around = [(dx, dy) for dx in range(-rim, rim + 1) for dy in range(abs(dx) - rim, rim - abs(dx) + 1)]
    inside = {(x, y) for x, y in solid if all((x + dx, y + dy) in solid for dx, dy in around)}
    return tuple(
        "".join("." if (x, y) in inside else dot for x, dot in enumerate(row))
        for y, row in enumerate(picture)
    )


@cache
def _pictures() -> dict[str, list[Dots]]:
    pictures = defaultdict(list)
    for paragraph in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").split("\n\n"):
        for symbol, *rows in zip(*map(str.split, paragraph.splitlines()), strict=True):
            pictures[symbol].append(tuple(rows))
    return pictures
