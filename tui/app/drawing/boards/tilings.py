"""Hexagons, and any board that has places on its corners or edges."""

from __future__ import annotations

from math import ceil, floor
from string import ascii_lowercase

from interpreter.contracts.view import PlaceView
from rulesdsl.diagnostics import printable
from tui.app.drawing.blocks import Block
from tui.app.drawing.boards.board import Board, blend
from tui.app.drawing.boards.contents import (
    area_of,
    color_of,
    lettering,
    lone_piece,
    signs,
    tokens,
    write_contents,
    write_signs,
)
from tui.app.drawing.boards.links import draw_link
from tui.app.drawing.boards.mosaic import HALF, LINE, Mosaic, Point
from tui.app.drawing.cards import Size
from tui.app.drawing.scene import Glow
from tui.app.themes import readable_on

# From one place to the next: in columns along a row, and in eighths of a line from row to row.
_HEXAGONS: list[Size] = [(16, 56), (12, 40), (10, 32), (8, 24), (6, 16), (4, 14), (4, 11), (2, 8)]
_PARTED_HEXAGONS: list[Size] = [(20, 72), (16, 48), (14, 48), (12, 32), (12, 24), (10, 24), (8, 24), (8, 16)]
_PARTED_SQUARES: list[Size] = [(16, 64), (12, 48), (12, 48), (8, 32), (8, 32), (8, 24), (6, 16), (4, 16)]
# From a centre to each corner, clockwise, in the view's units.
_HEXAGON = ((0, -4), (2, -2), (2, 2), (0, 4), (-2, 2), (-2, -2))
_SQUARE = ((1, -1), (1, 1), (-1, 1), (-1, -1))
_SEAM = "#1c2128"


def draw_tiling(board: Board, step: int) -> Block:
    return _Tiling(board, step).draw()


class _Tiling:
    def __init__(self, board: Board, step: int) -> None:
        self.board, self.palette = board, board.palette
        self.is_hexes = board.plan["shape"] == "hexes"
        sizes = _PARTED_SQUARES if not self.is_hexes else _PARTED_HEXAGONS if board.layers else _HEXAGONS
        self.across, self.down = sizes[step]
        # Hexagons that are told apart by their shades alone need outlines where there is no colour.
        if self.palette.colorless and not board.layers and self.down < 3 * LINE:
            self.across, self.down = min(self.across, 4), LINE
        self.is_parted = bool(board.layers) or (self.palette.colorless and self.down > LINE)
        self.is_glyphs = self.down == LINE
        self.corners = _HEXAGON if self.is_hexes else _SQUARE
        self.unit = (self.across / 4, self.down / 6) if self.is_hexes else (self.across / 2, self.down / 2)
        self.tall = self.down * 4 / 3 if self.is_hexes else self.down
        self.rows: dict[int, list[PlaceView]] = {}
        for place in board.places:
            self.rows.setdefault(place.get("row", 1), []).append(place)
        self.rim = {side: self.palette.inked(color) for side, color in board.plan.get("rim", {}).items()}
        # The room for a row's number. A phone has none to spare beside hexagons with corners.
        is_cramped = self.is_hexes and board.layers and self.across <= 8
        self.margin = 0 if is_cramped else len(str(max(self.rows))) + 1
        # A seam takes a whole column, so it runs down the middle of one.
        self.origin = self.margin + 1.5 * self.is_parted, self._headroom()
        self.size = self._extent()
        self.mosaic = Mosaic(self.palette, *self.size, self.palette.felt)
        self.top = Block()  # what is written over the mosaic, and what can be pointed at

    def _headroom(self) -> float:
        """So much that each centre is in the middle of a line, if rows are whole lines apart."""
        if not self.is_hexes:
            return HALF
        if self.down % LINE:
            return HALF / 2
        return (HALF - self.tall / 2) % LINE - LINE * (self.is_glyphs and "top" not in self.rim)

    def _extent(self) -> Size:
        """The letters go between the lowest tips if those leave room, or else on a line of their own."""
        right = ceil(self.point(self.board.plan["width"], 0)[0]) + (self.margin + 1 if self.is_parted else 2)
        lowest = self.centre(self.rows[min(self.rows)][0])[1] + self.tall / 2
        if self.is_hexes and (self.is_parted or self.is_glyphs):
            return right, floor(lowest / LINE) + 1
        return right, ceil((lowest - HALF + 1) / LINE) + 1

    def point(self, x: float, y: float) -> Point:
        return self.origin[0] + x * self.unit[0], self.origin[1] + y * self.unit[1]

    def centre(self, place: PlaceView, right: float = 0, down: float = 0) -> Point:
        return self.point(place["at"][0] + right, place["at"][1] + down)

    def cell(self, place: PlaceView, right: float = 0, down: float = 0) -> Size:
        x, y = self.centre(place, right, down)
        return floor(x - 0.01), floor(y / LINE + 0.001)

    def draw(self) -> Block:
        if self.rim and not self.palette.colorless:
            self._paint_rim()
        self._write_coordinates()
        for place in self.board.places:
            self._tile(place)
        sides = {}
        for place in self.board.places if self.is_parted else ():
            (x, y), corners = place["at"], self.corners
            for one, other in zip(corners, corners[1:] + corners[:1], strict=True):
                middle = x + (one[0] + other[0]) // 2, y + (one[1] + other[1]) // 2
                sides[middle] = self.centre(place, *one), self.centre(place, *other)
        for ends in sides.values():
            self.mosaic.stroke(*ends, _SEAM)
        edges = [each for each in self.board.layers if (each["at"][0], each["at"][1]) in sides]
        for place in sorted(edges, key=lambda each: bool(each["cards"])):
            draw_link(self.board, place, sides[place["at"][0], place["at"][1]], self.mosaic, self.top, _SEAM)
        for place in self.board.layers:
            if (place["at"][0], place["at"][1]) not in sides:
                self._corner(place)
        block = self.mosaic.block()
        block.contents.append((0, 0, self.top))
        return block

    def _paint_rim(self) -> None:
        width, height = self.size[0], self.size[1] * LINE
        for side, row, edge in (("top", max(self.rows), 0), ("bottom", min(self.rows), height)):
            (left, y), (right, _) = self.centre(self.rows[row][0]), self.centre(self.rows[row][-1])
            y += (HALF if edge else -HALF) * self.is_glyphs
            start = left - self.across / 2 - (edge > 0)
            for column in range(floor(start), ceil(right + self.across / 2)) if side in self.rim else ():
                self.mosaic.fill(column, min(y, edge), max(y, edge), self.rim[side])
        for places in self.rows.values():
            for side, place, way in (("left", places[0], -1), ("right", places[-1], 1)):
                x, y = self.centre(place)
                if side in self.rim:
                    reach = self.across / 2 + self.margin
                    inner = self.across / 2 * self.is_glyphs
                    centre = min(width, x + way * (reach + inner) / 2), y
                    self.mosaic.polygon(centre, reach - inner, self.down, self.down, self.rim[side])

    def _write_coordinates(self) -> None:
        """Each letter is where its column would go on downwards. Numbers go on a side without letters."""
        if not self.margin:
            return
        rows, lowest = self.rows, dict[int, PlaceView]()
        for place in self.board.places:
            lowest.setdefault(place.get("column", 1), place)
        at = {(each.get("column", 1), each.get("row", 1)): each["at"][0] for each in self.board.places}
        leans = self.is_hexes and all(
            at[column, row + 1] > x for (column, row), x in at.items() if (column, row + 1) in at
        )
        on_right = leans and any(place.get("row") != min(rows) for place in lowest.values())
        for column, place in lowest.items():
            x, y = self.cell(place, -2 * leans, 6)
            is_last = place.get("row") == min(rows)
            if is_last or leans or not self.is_hexes:
                is_last |= not leans
                x += self.across // 4 * (not is_last)
                self._label(
                    x, self.size[1] - 1 if is_last else y, ascii_lowercase[(column - 1) % 26], "bottom"
                )
        for row, places in rows.items():
            x, y = self.cell(places[-1], 2) if on_right else self.cell(places[0], -2)
            x += 2 + self.is_parted if on_right else -len(str(row)) - self.is_parted * (not self.is_hexes)
            self._label(x, y, str(row), "right" if on_right else "left")

    def _label(self, x: int, y: int, text: str, side: str) -> None:
        palette, rim = self.palette, self.rim.get(side)
        style = palette.style(readable_on(rim), rim) if rim else palette.on_felt(palette.faint)
        self.top.write(x, y, text, style)

    def _tile(self, place: PlaceView) -> None:
        board, palette, x = self.board, self.palette, place["at"][0]
        # No two hexagons that touch have the same shade.
        shade = 1 if self.is_parted else (x // 2) % 3
        ground = board.tinted(place, board.shade(shade, color_of(place)))
        if self.is_glyphs:
            self._glyph(place, ground)
            return
        face, glow, inner = lone_piece(board, place), board.mark(place).glow, None
        is_filled = self.down < 3 * LINE and not self.is_parted
        if face:
            inner = palette.painted(face.get("color"))
            if is_filled and glow in (Glow.NONE, Glow.MOVED, Glow.LIT):
                ground = inner = blend(inner, "#808080", 0.13 * shade)
        if not palette.colorless:
            side = self.down * 2 / 3 if self.is_hexes else self.down
            self.mosaic.polygon(self.centre(place), self.across, side, self.tall, ground)
        if inner and not is_filled:
            width = self.across - 2 - self.is_parted
            self.mosaic.disc(self.centre(place), width, min(width * HALF, self.down - HALF), inner)
        self._add_area(place, ground, inner)

    def _add_area(self, place: PlaceView, ground: str, body: str | None) -> None:
        """Words go where the place is at its full width, and a click counts on the rest of it too."""
        board, (x, y) = self.board, self.cell(place)
        width, lines = self.across - self.is_parted, self.down // LINE
        left = x - (width - 1) // 2
        height = lines - 1 if not self.is_hexes else (1, 1, 1, 1, 3, 3, 3, 5, 5, 5)[lines]
        height = 3 if self.is_hexes and lines == 3 and not self.is_parted else height
        area = area_of(place, width, height)
        if body and (face := lone_piece(board, place)):
            style = self.palette.style(readable_on(body), body, bold=True)
            if text := lettering(board.scene, face):
                area.centre(height // 2, text, style)
        else:
            write_contents(board, place, area, ground, printable(place.get("title", "")))
        write_signs(board, place, area, ground)
        self.top.put(left, y - height // 2, area)
        middle = self.centre(place)[1]
        first, last = (floor((middle + way * self.down / 2) / LINE + 0.5) for way in (-1, 1))
        self.top.contents.insert(0, (left, first, area_of(place, width, last - first)))

    def _glyph(self, place: PlaceView, ground: str) -> None:
        """The smallest size has a character for each hexagon."""
        board, palette, (x, y) = self.board, self.palette, self.cell(place)
        mark, area, face = board.mark(place), area_of(place, self.across, 1), lone_piece(board, place)
        is_marked = mark.glow is not Glow.NONE
        felt = ground if is_marked or color_of(place) else palette.felt
        solid, hollow = "#." if board.scene.wording.letters else "⬢⬡"
        at = (self.across - 1) // 2
        area.write(0, 0, " " * self.across, palette.style(None, felt))
        if face:
            text = lettering(board.scene, face)[:1] or solid
            area.write(at, 0, text, palette.style(palette.painted(face.get("color")), felt, bold=True))
        elif place["cards"]:
            area.put(at, 0, tokens(board, place["cards"], self.across - at, felt))
        else:
            ink = readable_on(felt) if is_marked else palette.faint
            area.write(at, 0, "·" if palette.colorless else hollow, palette.style(ink, felt))
        (left, style), (right, _) = signs(board, place, felt)
        if is_marked and (palette.colorless or mark.key):
            area.write(self.across - 1 - at, 0, right if mark.glow is Glow.CURSOR else left, style)
        self.top.put(x - at, y, area)

    def _corner(self, place: PlaceView) -> None:
        board, palette, (x, y) = self.board, self.palette, self.cell(place)
        mark, area = board.scene.mark(place), area_of(place, 3 if self.across > 4 else 1, 1)
        ground = board.tinted(place, _SEAM)
        if place["cards"]:
            token = tokens(board, place["cards"], area.width, ground)
            area.put((area.width - token.width) // 2, 0, token)
        elif mark.glow in (Glow.LIT, Glow.CURSOR) or palette.colorless or not self.is_hexes:
            is_lit = mark.glow in (Glow.LIT, Glow.CURSOR)
            text = (mark.key or "o") if is_lit else "•"
            style = palette.style(
                palette.cursor if is_lit else palette.edge, ground, True, mark.glow is Glow.CURSOR
            )
            area.write(area.width // 2, 0, text, style)
        if area.width > 1 and (mark.glow is Glow.CURSOR or place["cards"]):
            for at, sign in zip((0, 2), signs(board, place, ground), strict=True):
                area.write(at, 0, *sign)
        self.top.put(x - area.width // 2, y, area)
