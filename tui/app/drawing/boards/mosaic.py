"""Slopes and curves, drawn with the block characters that fill a cell from below in eighths."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import groupby
from math import ceil, floor, sqrt

from rich.style import Style

from tui.app.drawing.blocks import Block
from tui.app.themes import Palette

LINE = 8  # eighths
HALF = LINE // 2
Point = tuple[float, float]  # columns to the right, and eighths down

_FROM_BELOW = " ▁▂▃▄▅▆▇█"


class Mosaic:
    """Later paint covers earlier. Without colour, all paint is ink."""

    def __init__(self, palette: Palette, width: int, height: int, ground: str) -> None:
        self._palette, self._ground, self._height = palette, ground, height
        self._columns = [[ground] * (height * LINE) for _ in range(width)]
        self._thin: dict[tuple[int, int], str] = {}  # lines that are drawn in characters, for want of colour

    def fill(self, x: int, top: float, bottom: float, color: str) -> None:
        start, end = max(0, floor(top + 0.501)), min(self._height * LINE, floor(bottom + 0.501))
        if 0 <= x < len(self._columns) and start < end:
            self._columns[x][start:end] = [color] * (end - start)

    def polygon(self, centre: Point, width: float, side: float, height: float, color: str) -> None:
        """A hexagon with a point at the top, or a rectangle if its upright `side` is all its `height`."""
        x, y = centre
        for column in range(ceil(x - width / 2 - 0.5), ceil(x + width / 2 - 0.5)):
            reach = height / 2 - (height - side) * abs(column + 0.5 - x) / width
            self.fill(column, y - reach, y + reach, color)

    def disc(self, centre: Point, width: float, height: float, color: str) -> None:
        x, y = centre
        for column in range(ceil(x - width / 2 - 0.5), ceil(x + width / 2 - 0.5)):
            # Each column is as high as the circle is a little inside its middle, or a small disc is a cross.
            reach = height / 2 * sqrt(max(0, 1 - (2 * (column + 0.5 - x) / (width + 0.6)) ** 2))
            self.fill(column, y - reach, y + reach, color)

    def stroke(self, start: Point, end: Point, color: str, bold: bool = False) -> list[tuple[int, int]]:
        """Draws a straight line, and returns the cells that it crosses."""
        (x, y), (right, down) = start, (end[0] - start[0], end[1] - start[1])
        steps, cells = max(1, round(abs(right)), round(abs(down) / HALF)), []
        for step in range(steps + 1):
            column, middle = floor(x + right * step / steps), y + down * step / steps
            cells.append((column, int(middle // LINE)))
            if self._palette.colorless and not bold:
                self._thin[cells[-1]] = "·" if right and down else "─" if right else "│"
            elif bold and down and not self._palette.colorless:
                self.fill(column, middle - HALF, middle + HALF, color)
            else:
                self.fill(column, top := middle // HALF * HALF, top + HALF, color)
        return list(dict.fromkeys(cells))

    def block(self) -> Block:
        """Cells with no paint on them let what lies below show."""
        block = Block(len(self._columns), self._height)
        for (x, y), character in self._thin.items():
            block.write(x, y, character, self._palette.on_felt())
        for y in range(self._height):
            cells, x = (tuple(column[y * LINE : (y + 1) * LINE]) for column in self._columns), 0
            for eighths, run in groupby(cells):
                count = len(list(run))
                if eighths.count(self._ground) < LINE:
                    character, style = self._look(eighths)
                    block.write(x, y, character * count, style)
                x += count
        return block

    def _look(self, eighths: tuple[str, ...]) -> tuple[str, Style]:
        if self._palette.colorless:
            upper, lower = eighths[HALF // 2] != self._ground, eighths[-HALF // 2] != self._ground
            return " ▀▄█"[upper + 2 * lower], self._palette.on_felt()
        upper_color, lower_color, height = _split(eighths)
        return _FROM_BELOW[height], self._palette.style(lower_color, upper_color)


@lru_cache(4096)
def _split(eighths: tuple[str, ...]) -> tuple[str, str, int]:
    """A cell has only two colours: the upper, the lower and its height, as near as they can come."""
    best = eighths[0], eighths[0], 0
    most = eighths.count(eighths[0])
    for height in range(1, LINE):
        ((upper, above),) = Counter(eighths[:-height]).most_common(1)
        ((lower, below),) = Counter(eighths[-height:]).most_common(1)
        if above + below > most:
            best, most = (upper, lower, height * (upper != lower)), above + below
    return best
