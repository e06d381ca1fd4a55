"""Sizes of paper and cards, in millimetres."""

from __future__ import annotations

import re
from typing import NamedTuple


class Size(NamedTuple):
    width: float
    height: float

    @property
    def turned(self) -> Size:
        return Size(self.height, self.width)


PAPERS = {"a4": Size(210, 297), "letter": Size(215.9, 279.4)}
CARDS = {
    "poker": Size(63.5, 88.9),
    "bridge": Size(57.15, 88.9),
    "euro": Size(59, 92),
    "mini": Size(44, 63.5),
    "tarot": Size(70, 120),
    "square": Size(63.5, 63.5),
}
SHORTEST_SIDE, LONGEST_SIDE = 30, 190
# What home printers leave bare. Three poker cards down a Letter page leave a quarter of an inch.
MARGIN = Size(9, 6.3)
_MEASURES = re.compile(r"(\d+(?:[.,]\d+)?)\s*[x×]\s*(\d+(?:[.,]\d+)?)\s*(mm|in)?")


def card_size(typed: str) -> Size | None:
    """By name, or as WIDTHxHEIGHT."""
    typed = typed.strip().lower()
    if not (found := _MEASURES.fullmatch(typed)):
        return CARDS.get(typed)
    unit = 25.4 if found[3] == "in" else 1
    size = Size(*(float(each.replace(",", ".")) * unit for each in found.groups()[:2]))
    return size if min(size) >= SHORTEST_SIDE and max(size) <= LONGEST_SIDE else None


def printable_area(paper: Size) -> Size:
    return Size(paper.width - 2 * MARGIN.width, paper.height - 2 * MARGIN.height)
