"""A grid of squares."""

from __future__ import annotations

from itertools import product
from string import ascii_lowercase

from rich.cells import cell_len

from interpreter.contracts.view import FaceView, PlaceView
from rulesdsl.diagnostics import printable
from tui.app.drawing.art import draw_art
from tui.app.drawing.blocks import Block, clip, filled, line
from tui.app.drawing.boards.board import Board
from tui.app.drawing.boards.contents import lettering, lone_piece, piece_on, symbol_of
from tui.app.drawing.boards.mosaic import LINE, Mosaic
from tui.app.drawing.cards import (
    Size,
    add_signs,
    brackets,
    caption_of,
    counters_of,
    draw_card,
    draw_piece,
    paper_for,
    write_emblem,
)
from tui.app.drawing.scene import Glow, Scene
from tui.app.pointing import Target
from tui.app.themes import readable_on

# From the largest down. A square two lines high has one line of its own, and shares the lines between rows.
_SQUARES: list[Size] = [(19, 9), (15, 7), (11, 5), (9, 4), (7, 3), (5, 2), (5, 2), (3, 1)]
_CARDS: list[Size] = [(19, 9), (15, 7), (11, 5), (9, 4), (8, 3), (5, 3), (5, 3), (5, 1)]
_WITHOUT_MARGINS = 6  # the size step from which a board gives up the line above it
_MOST_OUTLINED = 25  # squares, past which an empty one for cards has no outline


def draw_grid(board: Board, step: int) -> Block:
    scene, zone = board.scene, board.zone
    rows, columns = zone.get("rows", 1), zone.get("columns", 1)
    of_cards = scene.memory.looks.get(zone["name"], "piece") != "piece"
    width, height = (_CARDS if of_cards else _SQUARES)[step]
    left, top = len(str(rows)) + 1 + (width > 5), int(step < _WITHOUT_MARGINS)
    shares_lines = height == 2 and not _has_discs(board)
    block = _frame(scene, (columns, rows), (width, height), (left, top), shares_lines)
    grounds = {}
    for place in board.places:
        column, row = place.get("column", 1) - 1, rows - place.get("row", 1)
        if of_cards and (place["cards"] or len(board.places) <= _MOST_OUTLINED):
            cell = _card_square(scene, place, (width, height))
        else:
            grounds[column, row] = board.ground(place, _shade(place))
            cell = _square(board, place, (width, 1 if shares_lines else height), grounds[column, row])
        _add_extras(scene, place, cell)
        block.put(left + column * width, top + row * height, cell)
    if shares_lines:
        join_rows(scene, block, grounds, (left, top), margins=bool(top))
    return block


def _has_discs(board: Board) -> bool:
    """A disc needs two whole lines to be round. Those off the board count, so that it keeps its size."""
    faces = filter(None, map(piece_on, board.scene.view["places"]))
    is_painted = "color" in board.plan and not board.palette.colorless
    return is_painted and any(not lettering(board.scene, face) for face in faces)


def _frame(scene: Scene, shape: Size, square: Size, corner: Size, shares_lines: bool) -> Block:
    palette, (columns, rows), (width, height), (left, top) = scene.palette, shape, square, corner
    bottom = top + rows * height - (shares_lines and not top)
    wood = palette.style(palette.wood_ink, palette.wood)
    frame = filled(left + columns * width + 1 + (width > 5), bottom + 1, wood)
    if top and not shares_lines and not palette.colorless:
        frame.write(0, 0, "▄" * frame.width, palette.on_felt(palette.wood))
    for row in range(rows):
        frame.write(
            0,
            top + row * height + (height - 1) // 2 + (height == 2 and not shares_lines),
            str(rows - row).rjust(left - 1),
            wood,
        )
    for column, letter in zip(range(columns), ascii_lowercase, strict=False):
        frame.write(left + column * width + width // 2, bottom, letter, wood)
    return frame


def _shade(place: PlaceView) -> int:
    return (place.get("column", 0) + place.get("row", 0)) % 2


def _card_square(scene: Scene, place: PlaceView, size: Size) -> Block:
    """A card that is one symbol fills its square. Any other is drawn as it is anywhere."""
    palette, mark, card = scene.palette, scene.mark(place), place["cards"][-1] if place["cards"] else None
    face = card["face"] if card and card["visible"] and card["look"] == "card" else None
    if not face or cell_len(face["text"]) > 1 or place["status"] or palette.colorless or size[1] < 3:
        return draw_card(scene, card, size, mark, " ".join(place["status"]), stretch=False)
    paper = paper_for(palette, mark, palette.tiles[_shade(place)])
    tile = filled(*size, palette.style(None, paper.color))
    caption = clip(caption_of(face), tile.width - 2)
    write_emblem(scene, tile, scene.wording.face(face), caption, face.get("color"), paper.color)
    if mark.glow not in (Glow.NONE, Glow.MOVED):
        _add_brackets(scene, tile, paper.border, paper.edge, paper.color)
    add_signs(scene, tile, mark)
    return tile


def _add_brackets(scene: Scene, tile: Block, border: str, color: str, ground: str) -> None:
    """A border with its top and bottom left out, which leaves those lines to the picture."""
    top_left, top_right, bottom_right, bottom_left, _, upright = list(border)
    style, sides = scene.palette.style(color, ground), upright * (tile.height - 2)
    for x, column in (
        (0, top_left + sides + bottom_left),
        (tile.width - 1, top_right + sides + bottom_right),
    ):
        for y, character in enumerate(column):
            tile.write(x, y, character, style)


def _square(board: Board, place: PlaceView, size: Size, ground: str) -> Block:
    scene, palette, mark, (width, height) = board.scene, board.palette, board.mark(place), size
    face = place["cards"][-1]["face"] if place["cards"] else None
    color = palette.cursor if mark.glow is Glow.LIT else "#ffffff"
    signs = palette.style(color, ground, bold=True, reverse=mark.glow is Glow.CURSOR)
    square, middle = filled(width, height, palette.style(None, ground)), height // 2
    if (
        face
        and "color" in board.plan
        and lone_piece(board, place)
        and cell_len(scene.wording.face(face)) == 1
    ):
        _add_bare_piece(board, square, face, ground)
    elif face:
        _add_piece(scene, place, square, face, ground)
    elif place["cards"]:
        square.centre(middle, "░", signs)
    elif mark.glow in (Glow.LIT, Glow.CURSOR):
        square.centre(middle, mark.key or "·", signs)
    elif "title" in place:
        square.centre(middle, printable(place["title"]), signs)
    elif palette.colorless:
        square.centre(middle, "·", signs)
    left, right = brackets(scene, mark, "**" if place["status"] else "  ")
    if place["status"] and mark.glow is Glow.MOVED:
        right = "*"
    reach = width // 2 if face else min(2 if width > 5 else 1, width // 2)
    left = mark.key if face and mark.key and height < 3 else left
    square.write(width // 2 - reach, middle, left.strip(), signs)
    square.write(width // 2 + reach, middle, right.strip(), signs)
    if height >= 3 and face and mark.key:
        square.write(0, 0, mark.key, signs)
    if height >= 7 and place["status"]:
        square.centre(height - 1, printable(" ".join(place["status"])), signs)
    return square


def _add_bare_piece(board: Board, square: Block, face: FaceView, ground: str) -> None:
    """A board's own colour is mild enough for a symbol to stand on without a counter under it."""
    palette, (width, height) = board.palette, (square.width, square.height)
    body = palette.painted(face.get("color"))
    text, style = lettering(board.scene, face), palette.style(body, ground, bold=True)
    if not text and height > 1:
        disc = Mosaic(palette, width, height, ground)
        disc.disc((width / 2, height * LINE / 2), width - 2, max(14, height * LINE - 4), body)
        square.put(0, 0, disc.block())
        if height == 2:  # Three columns are too few for a curve, so it takes half of the next on each side.
            for (x, y), quarter in zip(product((0, width - 1), (0, 1)), "▗▝▖▘", strict=True):
                square.write(x, y, quarter, style)
    elif art := draw_art(text, width - 2, 2 * height - 1, style):
        square.put((width - art.width) // 2, (height - art.height) // 2, art)
    else:
        square.centre(height // 2, text or ("▐█▌" if width > 3 else "●"), style)


def _add_piece(scene: Scene, place: PlaceView, square: Block, face: FaceView, ground: str) -> None:
    palette, mark, text = scene.palette, scene.mark(place), symbol_of(scene, face)
    body, under_cursor = palette.painted(face.get("color")), mark.glow is Glow.CURSOR
    if square.height >= 3:
        art = draw_art(text, square.width - 2, 2 * square.height - 1, palette.style(body, ground))
        size = (7, 3) if square.width > 9 else (5, 3)
        lettered: FaceView = {**face, "text": text, "plain": text}
        piece = art if art and not palette.colorless else draw_piece(scene, lettered, size, mark, ground)
        square.put((square.width - piece.width) // 2, (square.height - piece.height) // 2, piece)
    elif square.width > 3:
        square.centre(0, text.center(3), palette.style(readable_on(body), body, True, under_cursor))
    else:
        square.centre(0, text, palette.style(body, ground, True, under_cursor))


def join_rows(scene: Scene, board: Block, grounds: dict[Size, str], corner: Size, margins: bool) -> None:
    """Fills the lines between rows of squares five wide with half of each neighbour's colour."""
    palette, (left, top) = scene.palette, corner
    columns, rows = (1 + max(each) for each in zip(*grounds, strict=True))
    for column, row in product(range(columns), range(-margins, rows - 1 + margins)):
        upper, lower = grounds.get((column, row), palette.wood), grounds.get((column, row + 1), palette.wood)
        half = line(((" " if palette.colorless else "▄") * 5, palette.style(lower, upper)))
        board.put(left + column * 5, top + row * 2 + 1, half)


def _add_extras(scene: Scene, place: PlaceView, cell: Block) -> None:
    """A stack's height, what is attached, and the variables of the square and its top card go in a corner."""
    cell.target = Target("place", place["name"])
    counts = [len(place["cards"])] if len(place["cards"]) > 1 else []
    extras = [f"×{count}" for count in counts]
    extras += [scene.wording.symbol(field) for field in place.get("fields", {}).values()]
    extras += [f"+{len(each['cards'])}" for each in scene.attached[place["name"]] if each["cards"]]
    extras += [scene.wording.plain(var["text"]) for var in scene.place_vars[place["name"]] if var["value"]]
    extras += filter(None, (counters_of(scene, card) for card in place["cards"][-1:]))
    if extras:
        text = clip(" ".join(extras), cell.width if cell.height > 1 else cell.width // 2)
        style = scene.palette.style(scene.palette.paper, scene.palette.ink)
        cell.write(cell.width - cell_len(text), cell.height - 1, text, style)
