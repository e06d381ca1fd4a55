"""A place that is a line: an edge between two squares or hexagons, or a link on a map."""

from __future__ import annotations

from interpreter.contracts.view import PlaceView
from tui.app.drawing.blocks import Block, beside, clip, line
from tui.app.drawing.boards.board import Board
from tui.app.drawing.boards.contents import area_of, figures, piece_on, signs, tokens
from tui.app.drawing.boards.mosaic import LINE, Mosaic, Point
from tui.app.drawing.scene import Glow
from tui.app.themes import readable_on

_WIDEST_BADGE = 7


def draw_link(
    board: Board, place: PlaceView, ends: tuple[Point, Point], mosaic: Mosaic, top: Block, usual: str
) -> None:
    """It takes the colour of the piece on it, and a click anywhere along it counts. `top` gets its badge."""
    palette, glow, face = board.palette, board.mark(place).glow, piece_on(place)
    color = palette.painted(place["color"]) if "color" in place else usual
    color = palette.painted(face.get("color")) if face else color
    if glow in (Glow.CURSOR, Glow.PICKED) or (glow is Glow.LIT and not face):
        color = {Glow.LIT: palette.lit_edge, Glow.CURSOR: palette.cursor, Glow.PICKED: palette.picked}[glow]
    is_bold = bool(face) or glow is Glow.CURSOR
    cells = mosaic.stroke(*ends, color, is_bold)
    (x, y), (far_x, far_y) = ends
    badge = badge_of(board, place, color)
    area = area_of(place, max(badge.width, 1), 1)
    area.put(0, 0, badge)
    # The badge comes first, since that is where the arrow keys take the place to be.
    top.put(int((x + far_x) / 2) - (area.width - 1) // 2, int((y + far_y) / 2 // LINE), area)
    for column, row in cells:
        top.put(column, row, area_of(place, 1, 1))


def badge_of(board: Board, place: PlaceView, color: str) -> Block:
    """Whatever a link's colour does not say."""
    palette, mark, cards = board.palette, board.scene.mark(place), place["cards"]
    is_on_map = board.plan["shape"] == "map"
    style = palette.style(readable_on(color), color, True, mark.glow is Glow.CURSOR)
    badge = line((clip(" ".join(figures(board.scene, place)), _WIDEST_BADGE), style))
    if cards and (is_on_map or palette.colorless or len(cards) > 1 or not piece_on(place)):
        badge.put(badge.width, 0, tokens(board, cards, 3 if is_on_map else 2, color))
    left, right = signs(board, place, color)
    if mark.key:
        # A bare digit would read as one of the link's figures, or as part of one.
        key = mark.key + ")" * (is_on_map or badge.width > 0) + " " * (badge.width > 0)
        return beside([line((key, left[1])), badge], 0)
    if not badge.width and mark.glow in (Glow.LIT, Glow.CURSOR):
        return line((board.scene.wording.sign("◉") if mark.glow is Glow.CURSOR else "·", style))
    return beside([line(left), badge, line(right)], 0)
