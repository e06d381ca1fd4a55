"""A grid whose pieces stand where its lines cross."""

from __future__ import annotations

from collections import defaultdict
from itertools import product
from string import ascii_lowercase

from interpreter.contracts.view import PlaceView
from tui.app.drawing.blocks import Block, filled
from tui.app.drawing.boards.board import Board, blend
from tui.app.drawing.boards.contents import area_of, lettering, lone_piece, signs, tokens
from tui.app.drawing.boards.mosaic import HALF, LINE, Mosaic
from tui.app.drawing.cards import Size
from tui.app.drawing.scene import Glow
from tui.app.themes import readable_on

# From one crossing to the next.
_PITCHES: list[Size] = [(11, 5), (11, 5), (7, 3), (7, 3), (4, 2), (4, 2), (3, 1), (2, 1)]
# By which ways its lines lead: 1 for up, 2 for down, 4 for left and 8 for right.
_CROSSINGS = "·│││─┘┐┤─└┌├─┴┬┼"
_WOOD, _MOVED = "#c9a05c", "#4f8de0"


def draw_crossings(board: Board, step: int) -> Block:
    palette, (across, down) = board.palette, _PITCHES[step]
    columns, rows = board.zone.get("columns", 1), board.zone.get("rows", 1)
    wood = board.shade(2) if "color" in board.plan else _WOOD
    ink = palette.style(blend(wood, readable_on(wood), 0.55), wood)
    # The smaller sizes have no line to spare, so the letters take the place of the lowest crossings.
    left, top, is_tight = len(str(rows)) + across // 2 + (across > 2), (down - 1) // 2, step in (5, 7)
    top += down == 2 and not is_tight
    bottom = top + (rows - 1) * down
    letters = bottom if is_tight else bottom + down // 2 + (down != 2)
    block = filled(left + (columns - 1) * across + across // 2 + 1, letters + 1, ink)
    stones, areas = Mosaic(palette, block.width, block.height, wood), Block()
    at = {(place.get("column", 1), place.get("row", 1)): place for place in board.places}
    # At four columns apart, stones share the column between them.
    flanks: dict[Size, list[str]] = defaultdict(lambda: [wood, wood])
    seams: dict[Size, tuple[str, str]] = {}  # and they share the line between them
    stars = _stars(columns, rows)
    for (column, row), place in at.items():
        x, y = left + (column - 1) * across, top + (rows - row) * down
        around = ((column, row + 1), (column, row - 1), (column - 1, row), (column + 1, row))
        ways = sum(1 << way for way, there in enumerate(around) if there in at)
        crossing = "╋" if (column, row) in stars and ways == 15 else _CROSSINGS[ways]
        block.write(x, y, crossing + "─" * (across - 1) * (ways >> 3), ink)
        for below in range(1, down if ways & 2 else 0):
            block.write(x, y + below, "│", ink)
        if down > 1 and (face := lone_piece(board, place)):
            size = (3, 15) if down == 2 else (across, down * LINE - 1)
            stones.disc((x + 0.5, y * LINE + HALF), *size, body := palette.painted(face.get("color")))
            if across == 4:
                flanks[x - 2, y][1] = flanks[x + 2, y][0] = body
                if around[1] in at and (lower := lone_piece(board, at[around[1]])):
                    seams[x - 1, y + 1] = body, palette.painted(lower.get("color"))
        areas.put(x - (across - 1) // 2, y - (down - 1) // 2, _crossing(board, place, (across, down), wood))
    label = palette.style(readable_on(wood), wood)
    for row in range(rows):
        block.write(0, top + row * down, str(rows - row).rjust(len(str(rows))), label)
    for column, letter in zip(range(columns), ascii_lowercase, strict=False):
        block.write(left + column * across, letters, letter, label)
    block.put(0, 0, stones.block())
    # A cell has only two colours, so only stones that are alike can have wood between them.
    for (x, y), (one, other) in flanks.items():
        is_seam = one == other != wood
        block.write(x, y, "┃" if is_seam else "▌", palette.style(wood if is_seam else one, other))
    for (x, y), (one, other) in seams.items():
        block.write(
            x, y, "━─━" if one == other else "▀▀▀", palette.style(wood if one == other else one, other)
        )
    block.contents.append((0, 0, areas))
    return block


def _stars(columns: int, rows: int) -> set[Size]:
    """The crossings that a large square board has dots on, for the eye to count from."""
    if columns != rows or rows < 9 or rows % 2 == 0:
        return set()
    near, middle = 3 if rows < 13 else 4, (rows + 1) // 2
    lines = [near, rows + 1 - near] + [middle] * (rows > 15)
    return {(middle, middle), *product(lines, lines)}


def _crossing(board: Board, place: PlaceView, size: Size, wood: str) -> Block:
    palette, mark, area = board.palette, board.mark(place), area_of(place, *size)
    x, y, face = (area.width - 1) // 2, (area.height - 1) // 2, lone_piece(board, place)
    ground = {Glow.CURSOR: palette.cursor, Glow.MOVED: _MOVED}.get(mark.glow) or board.tinted(place, wood)
    if face and area.height > 1:
        body = palette.painted(face.get("color"))
        text = board.scene.wording.sign("◆") if mark.glow is Glow.MOVED else ""
        area.write(
            x, y, lettering(board.scene, face)[:1] or text, palette.style(readable_on(body), body, True)
        )
    elif face:
        text = lettering(board.scene, face)[:1] or "●"
        area.write(x, y, text, palette.style(palette.painted(face.get("color")), ground, bold=True))
    elif place["cards"]:
        token = tokens(board, place["cards"], max(1, area.width - 2), ground)
        area.put(x - (token.width - 1) // 2, y, token)
    elif mark.glow not in (Glow.NONE, Glow.MOVED):
        text = mark.key or "+"
        area.write(x, y, text, palette.style(palette.ink, ground, True, mark.glow is Glow.CURSOR))
    if mark.glow is not Glow.NONE and (mark.glow is not Glow.MOVED or palette.colorless):
        (left, style), (right, _) = signs(board, place, ground)
        area.write(x - 1, y, left if place["cards"] or not mark.key else "", style)
        area.write(x + 1, y, right, style)
    return area
