"""Charts that are one line of characters."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil

from rich.text import Text

from tui.report.sheet import Mark, Scale

_HEIGHTS = " ▁▂▃▄▅▆▇█"
_WIDEST_STEP = 3


def bar(mark: Mark, scale: Scale, width: int, color: str) -> Text:
    """A bar that fades across its interval, or a point on its interval beside a line at 0."""
    last = _last_cell(width)
    mean, low, high = (round(at * last) for at in mark[:3])
    cells = [(" ", "")] * (last + 1)
    if scale.zero is None:
        cells[: high + 1] = [("▇", color)] * low + [("░" if high > low else "▇", color)] * (high + 1 - low)
        if not high:
            cells[0] = "▏" if mark.mean else " ", color
    else:
        cells[low : high + 1] = [("─", color)] * (high + 1 - low)
        cells[round(scale.zero * last)] = "│", "dim"
    if scale.even:
        cells[round(scale.even[0] * last)] = "┆", ""
    if scale.zero is not None:
        cells[mean] = "●", color
    return Text.assemble(*cells)


def ticks(scale: Scale, width: int, side: str) -> Text:
    """The ends of the scale, and between them the side that is charted, or else its 0."""
    first, last = scale.ticks[0][1], scale.ticks[-1][1]
    between = max(_last_cell(width) + 1 - len(first) - len(last), 1)
    cells = list(f"{first}{side if len(side) < between else '':^{between}}{last}")
    if scale.zero is not None and not side:
        at = round(scale.zero * _last_cell(width))
        if cells[at - 1 : at + 2] == [" "] * 3:
            cells[at] = "0"
    return Text.assemble(("".join(cells)[:width], "dim"))


def sparkline(heights: Sequence[float | None], room: int) -> Text:
    """If there are too many heights, each cell has the average of several."""
    each, cells = ceil(len(heights) / room), ""
    for start in range(0, len(heights), each):
        known = [height for height in heights[start : start + each] if height is not None]
        level = ceil(8 * sum(known) / len(known) - 1e-9) if known else 0
        cells += _HEIGHTS[level] * max(1, min(room // len(heights), _WIDEST_STEP))
    return Text.assemble((cells, "cyan"))


def _last_cell(width: int) -> int:
    """An even number, so that there is a middle cell."""
    return width - 2 + width % 2
