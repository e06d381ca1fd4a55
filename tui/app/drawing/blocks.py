"""Rectangles of styled text that nest, and the painting of them into lines for the screen."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from tui.app.pointing import Target

Span = tuple[str, Style]
Spot = tuple[Region, Target]

# Corners clockwise from the top left, then the level and the upright.
ROUND, HEAVY, DOUBLE, DASHED = "╭╮╯╰─│", "┏┓┛┗━┃", "╔╗╝╚═║", "╭╮╯╰╌╎"
_EMOJI_EXTRAS = re.compile("[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d[\u2190-\u2bff\U0001f000-\U0001faff]")


@dataclass(slots=True)
class Block:
    """Later contents cover earlier ones. A block's `target` is what pointing at it means."""

    width: int = 0
    height: int = 0
    target: Target | None = None
    contents: list[tuple[int, int, Block | Span]] = field(default_factory=list)

    def write(self, x: int, y: int, text: str, style: Style) -> None:
        self.contents.append((x, y, (text, style)))

    def centre(self, y: int, text: str, style: Style, margin: int = 0) -> None:
        text = clip(text, self.width - 2 * margin)
        self.write((self.width - cell_len(text)) // 2, y, text, style)

    def put(self, x: int, y: int, block: Block) -> None:
        """Lays a block on this one, which grows to hold it."""
        self.contents.append((x, y, block))
        self.width, self.height = max(self.width, x + block.width), max(self.height, y + block.height)

    def reserve(self, width: int = 0, height: int = 0) -> Block:
        self.width, self.height = max(self.width, width), max(self.height, height)
        return self


def clip(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


def line(*spans: Span) -> Block:
    block = Block(height=1)
    for text, style in spans:
        block.write(block.width, 0, text, style)
        block.width += cell_len(text)
    return block


def filled(width: int, height: int, style: Style, fill: str = " ") -> Block:
    return Block(width, height, None, [(0, y, (fill * width, style)) for y in range(height)])


def box(width: int, height: int, lines: str, style: Style, fill: str = " ") -> Block:
    top_left, top_right, bottom_right, bottom_left, level, upright = list(lines)
    inner = width - 2
    rows = [top_left + level * inner + top_right]
    rows += [upright + fill * inner + upright] * (height - 2)
    rows += [bottom_left + level * inner + bottom_right]
    return Block(width, height, None, [(0, y, (row, style)) for y, row in enumerate(rows)])


def beside(blocks: Iterable[Block], gap: int = 1, centred: bool = False) -> Block:
    shown = [block for block in blocks if block.width]
    row = Block(height=max((block.height for block in shown), default=0))
    for block in shown:
        row.put(
            row.width + gap if row.width else 0, (row.height - block.height) // 2 if centred else 0, block
        )
    return row


def above(blocks: Iterable[Block], gap: int = 0, centred: bool = False) -> Block:
    shown = [block for block in blocks if block.height]
    stack = Block(width=max((block.width for block in shown), default=0))
    for block in shown:
        x = (stack.width - block.width) // 2 if centred else 0
        stack.put(x, stack.height + gap if stack.height else 0, block)
    return stack


def wrap(blocks: Sequence[Block], width: int, gap: int = 1) -> list[list[Block]]:
    rows: list[list[Block]] = []
    used = 0
    for block in blocks:
        if not block.width:
            continue
        if not rows or used + gap + block.width > width:
            rows.append([])
            used = -gap
        rows[-1].append(block)
        used += gap + block.width
    return rows


def flow(blocks: Sequence[Block], width: int, gap: int = 1, row_gap: int = 0, centred: bool = False) -> Block:
    """Sets blocks out like words in a paragraph."""
    return above((beside(row, gap) for row in wrap(blocks, width, gap)), row_gap, centred)


def spots(block: Block, x: int = 0, y: int = 0) -> list[Spot]:
    """Everything that can be pointed at, with what lies on top last."""
    found = [(Region(x, y, block.width, block.height), block.target)] if block.target else []
    for dx, dy, content in block.contents:
        if isinstance(content, Block):
            found += spots(content, x + dx, y + dy)
    return found


def paint(block: Block, background: Style) -> list[Strip]:
    characters = [[" "] * block.width for _ in range(block.height)]
    styles = [[background] * block.width for _ in range(block.height)]

    def draw(block: Block, left: int, top: int) -> None:
        for dx, dy, content in block.contents:
            x, y = left + dx, top + dy
            if isinstance(content, Block):
                draw(content, x, y)
            elif 0 <= y < len(characters) and x >= 0:
                _overwrite(characters[y], styles[y], x, content)

    draw(block, 0, 0)
    return [_strip(*row) for row in zip(characters, styles, strict=True)]


def _overwrite(characters: list[str], styles: list[Style], x: int, span: Span) -> None:
    cells = _cells(span[0])[: max(0, len(characters) - x)]
    if not cells:
        return
    end = x + len(cells)
    # Half of a wide character cannot be shown, so one that is partly covered gives way to a space.
    if not characters[x]:
        characters[x - 1] = " "
    if end < len(characters) and not characters[end]:
        characters[end] = " "
    if cell_len(cells[-1]) > 1:
        cells[-1] = " "
    characters[x:end] = cells
    styles[x:end] = [span[1]] * len(cells)


def _cells(text: str) -> list[str]:
    """One string for each cell: a wide character is followed by an empty one."""
    if cell_len(text) == len(text) and max(text, default="") < "\u2e80":
        return list(text)
    cells: list[str] = []
    # Terminals disagree on the width of joined emoji, so only the first of them is drawn.
    for character in _EMOJI_EXTRAS.sub("", text):
        if width := cell_len(character):
            cells += [character] + [""] * (width - 1)
        elif cells:
            cells[-1 if cells[-1] else -2] += character
    return cells


def _strip(characters: list[str], styles: list[Style]) -> Strip:
    segments, start = [], 0
    for _, run in groupby(styles, id):
        end = start + len(list(run))
        segments.append(Segment("".join(characters[start:end]), styles[start]))
        start = end
    return Strip(segments, len(characters))
