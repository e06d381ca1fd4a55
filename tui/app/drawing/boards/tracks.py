"""A track: numbered squares, or for `look: column`, points with their pieces stacked along them."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.contracts.view import CardView, PlaceView
from rulesdsl.diagnostics import printable
from tui.app.drawing.blocks import Block, clip, filled, line
from tui.app.drawing.boards.board import Board, blend
from tui.app.drawing.boards.contents import (
    area_of,
    color_of,
    figures,
    lettering,
    signs,
    tokens,
    write_contents,
    write_signs,
)
from tui.app.drawing.boards.mosaic import LINE, Mosaic
from tui.app.drawing.cards import Size
from tui.app.drawing.scene import Glow
from tui.app.themes import readable_on

_SQUARES: list[Size] = [(13, 6), (9, 4), (8, 3), (7, 2), (5, 2), (4, 2), (5, 1), (3, 2)]
# The width and the length of a point, and the lines that each piece on it takes.
_POINTS = [(9, 16, 3), (7, 16, 3), (6, 11, 2), (5, 11, 2), (5, 7, 1), (4, 7, 1), (4, 6, 1), (3, 6, 1)]
_BAIZE, _POINT_COLORS = "#35684d", ("#74392c", "#b59b6b")
_FROM_LEFT = " ▏▎▍▌▋▊▉█"


def draw_track(board: Board, step: int) -> Block:
    has_points = board.zone["look"] == "column" and board.plan["height"] <= 4
    return _points(board, step) if has_points else _squares(board, step)


def _number(place: PlaceView) -> str:
    return printable(place["name"].rpartition(place["zone"])[2])


def _squares(board: Board, step: int) -> Block:
    (width, height), block = _SQUARES[step], Block()
    width = max(width, len(_number(board.places[-1])) + (height == 1) * 3)
    heading = ""
    for place, after in zip(board.places, [*board.places[1:], board.places[-1]], strict=True):
        (x, y), (next_x, next_y) = place["at"], after["at"]
        way = "↑" if next_y < y else "↓" if next_y > y else "←" if next_x < x else "→" * (next_x > x)
        # An arrow shows the way from the first place, and at each turn.
        arrow, heading = way * (way != heading and width > 3), way
        block.put(x // 2 * width, y // 2 * height, _square(board, place, (width, height), arrow))
    return block


def _square(board: Board, place: PlaceView, size: Size, arrow: str) -> Block:
    palette, (width, height), (x, y) = board.palette, size, place["at"]
    ground = board.tinted(place, board.shade((x + y) // 2 % 2, color_of(place)))
    faint = palette.style(blend(ground, readable_on(ground), 0.7), ground)
    square, number = area_of(place, *size), _number(place)
    square.put(0, 0, filled(width, height, faint))
    for row in range(height if palette.colorless and width > 3 else 0):
        square.write(width - 1, row, "│", faint)
    square.write(0, 0, clip(number + arrow * (height > 1), width), faint)
    if height == 1:  # where a figure would run into the number
        inside = tokens(board, place["cards"], width - len(number) - 1, ground)
    else:
        inside = Block(width, height - 1)
        write_contents(board, place, inside, ground, printable(place.get("title", "")))
    (left, style), _ = signs(board, place, ground)
    if height > 2:
        write_signs(board, place, inside, ground)
    square.put(len(number) * (height == 1), height - inside.height, inside)
    if height <= 2 and left:
        square.write(
            width - 1 - (width > 5),
            0,
            board.scene.wording.sign({"[": "•", "▶": "◀", ">": "<"}.get(left, left)),
            style,
        )
    return square


def _points(board: Board, step: int) -> Block:
    """The two rows face each other, with a bar across the middle of an even number of points."""
    palette, (width, length, each) = board.palette, _POINTS[step]
    columns, rows = board.plan["width"] // 2, board.plan["height"] // 2
    edge = 1 + (width > 4)
    bar = edge if columns % 2 == 0 and columns > 6 and rows == 2 else 0
    wood = palette.style(palette.wood_ink, palette.wood)
    block = filled(columns * width + bar + 2 * edge, rows * (length + 2) - 1, wood)
    table = board.shade(0) if "color" in board.plan else _BAIZE
    for y in range(1, block.height - 1) if palette.colorless and bar else ():
        block.write(edge + columns // 2 * width, y, "║" * bar, wood)
    for place in board.places:
        column, hangs = place["at"][0] // 2, rows == 2 and place["at"][1] < 2
        x = edge + column * width + bar * (column >= columns // 2)
        point = _point(board, place, (width, length, each), hangs, table, (column + hangs) % 2)
        block.put(x, 0 if hangs else block.height - point.height, point)
        if hangs:
            block.write(x, length + 1, " " * width, palette.style(None, table))
    return block


def _point(
    board: Board, place: PlaceView, size: tuple[int, int, int], hangs: bool, table: str, shade: int
) -> Block:
    palette, (width, length, each), mark = board.palette, size, board.mark(place)
    area = area_of(place, width, length + 1)
    color = board.shade(2, place["color"]) if "color" in place else _POINT_COLORS[shade]
    ground = {Glow.LIT: blend(table, palette.lit, 0.25), Glow.MOVED: table}.get(mark.glow) or board.tinted(
        place, table
    )

    def line_at(depth: int) -> int:
        """Depth 0 has the number, and the point goes inwards from 1."""
        return depth if hangs else length - depth

    for depth in range(1, length + 1):
        area.put(0, line_at(depth), _slice(board, width, 1 - (depth - 0.5) / length, color, ground))
    most = (length - 1) // each
    stack = _stack(board, place["cards"], (width, each), most, hangs, ground)
    area.put(0, 1 if hangs else length - stack.height, stack)
    (left, style), _ = signs(board, place, ground)
    tip = " ".join(figures(board.scene, place)) or (
        left if mark.key or mark.glow in (Glow.MOVED, Glow.PICKED) else ""
    )
    if mark.glow in (Glow.LIT, Glow.CURSOR):
        tip = f"[{tip}]" if mark.glow is Glow.LIT else board.scene.wording.sign(f"▶{tip}◀")
    if tip:
        area.centre(line_at(length), tip, style)
    area.centre(
        line_at(0), _number(place), palette.style(palette.wood_ink, palette.wood, mark.glow is Glow.CURSOR)
    )
    return area


def _slice(board: Board, width: int, share: float, color: str, ground: str) -> Block:
    """One line of a triangle, which covers this share of the width."""
    palette = board.palette
    if palette.colorless:
        return line((":".center(width), palette.on_felt()))
    whole, part = divmod(round(width * (1 - share) * 4), 8)
    inner = width - 2 * whole - 2
    if inner < 0:
        return line(("│".center(width), palette.style(color, ground)))
    bare, painted = palette.style(color, ground), palette.style(ground, color)
    return line(
        (" " * whole, bare),
        (_FROM_LEFT[part] + " " * inner, painted),
        (_FROM_LEFT[8 - part] + " " * whole, bare),
    )


def _stack(board: Board, cards: Sequence[CardView], size: Size, most: int, hangs: bool, ground: str) -> Block:
    """The last piece of a stack that is too high has the count."""
    palette, (width, lines), shown = board.palette, size, cards[-most:]
    stack = Block(width, len(shown) * lines)
    for at, card in enumerate(shown):
        y, face = at * lines if hangs else stack.height - (at + 1) * lines, card["face"]
        count = str(len(cards)) if at == most - 1 and len(cards) > most else ""
        if not face or card["look"] != "piece" or not card["visible"] or palette.colorless:
            token = (
                line((count, palette.on_felt(bold=True))) if count else tokens(board, [card], width, ground)
            )
            stack.put((width - token.width) // 2, y, token)
            continue
        body, text = palette.painted(face.get("color")), count or lettering(board.scene, face)
        piece, ink = Block(width, lines), palette.style(readable_on(body), body, bold=True)
        if lines > 1:
            disc = Mosaic(palette, width, lines, ground)
            disc.disc((width / 2, lines * LINE / 2), width - 2 * (width % 2 == 0), lines * LINE - 1, body)
            piece.put(0, 0, disc.block())
        else:
            piece.centre(0, "▆" * (width - 2) if width > 3 else "▗▄▖", palette.style(body, ground))
        if text:
            piece.centre(lines // 2, text.center(max(3, width - 2)) if lines == 1 else text, ink)
        stack.put(0, y, piece)
    return stack
