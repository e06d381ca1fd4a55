"""What a tap means where things to pick lie closer together than a fingertip is wide."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product

from textual.events import MouseEvent
from textual.geometry import Offset, Size

from tui.app.pointing import Target

FINGERTIP = Size(5, 2)  # in cells, which the page makes 45 by 40 px
LitAt = Callable[[Offset], Target | None]


def nearest_line(tap: MouseEvent) -> Offset:
    """Rows of small squares share the line between them, so the page says which half of a line was tapped."""
    return tap.screen_offset + Offset(0, tap.ctrl - tap.meta)


def is_unmistakable(tap: Offset, lit_at: LitAt) -> bool:
    """Whether it is on something that has a fingertip's room to itself."""
    if (hit := lit_at(tap)) is None:
        return False
    cells = [Offset(*each) for each in product(range(FINGERTIP.width), range(FINGERTIP.height))]
    return any(all(lit_at(tap - shift + cell) in (hit, None) for cell in cells) for shift in cells)


def within_reach(tap: Offset, lit_at: LitAt) -> list[list[Target]]:
    """All that the finger may have meant, in rows as they lie."""
    across, down = FINGERTIP.width // 2, FINGERTIP.height // 2
    rows: dict[Target, int] = {}
    for y, x in product(range(-down, down + 1), range(-across, across + 1)):
        if target := lit_at(tap + Offset(x, y)):
            rows.setdefault(target, y)
    return [[target for target in rows if rows[target] == y] for y in sorted({*rows.values()})]
