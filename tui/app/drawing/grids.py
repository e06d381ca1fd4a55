"""Boards with coordinates, and the pictures that a board is to be matched with."""

from __future__ import annotations

from itertools import product
from string import ascii_lowercase

from rich.cells import cell_len
from textual.color import Color

from interpreter.view_format import CardView, PictureView, PlaceView, ZoneView
from rulesdsl.diagnostics import printable
from tui.app.drawing.blocks import Block, above, box, clip, filled, line
from tui.app.drawing.cards import Size, add_signs, brackets, draw_card, draw_piece, paper_for
from tui.app.drawing.scene import Glow, Mark, Scale, Scene
from tui.app.pointing import Target
from tui.app.themes import readable_on

# From the largest down. A square two lines high has one line of its own, and shares the lines between rows.
_SQUARES: list[Size] = [(19, 9), (15, 7), (11, 5), (7, 3), (5, 2), (5, 2), (3, 1)]
_CARDS: list[Size] = [(17, 9), (15, 7), (11, 5), (9, 4), (7, 3), (5, 3), (5, 1)]
_PIECES = {3: (5, 3), 5: (7, 3), 7: (11, 5), 9: (11, 5)}  # by the height of a square
BOARD_SIZES = len(_SQUARES)
_WITHOUT_MARGINS = 5
_PICTURE_CELLS: list[Size] = [(3, 1), (3, 1), (5, 2), (7, 3)]


def draw_board(scene: Scene, zone: ZoneView, step: int) -> Block:
    """`step` counts down the sizes, from 0."""
    places = scene.in_zone[zone["name"]]
    rows, columns = zone.get("rows", 1), zone.get("columns", 1)
    of_cards = scene.memory.looks.get(zone["name"], "piece") != "piece"
    width, height = (_CARDS if of_cards else _SQUARES)[step]
    pitch = width + of_cards
    top = int(height == 2 and step != _WITHOUT_MARGINS)
    left = len(str(rows)) + 1
    board, grounds = Block(), {}
    for place in places:
        column, row = place.get("column", 1) - 1, rows - place.get("row", 1)
        if of_cards:
            card = place["cards"][-1] if place["cards"] else None
            cell = draw_card(scene, card, (width, height), scene.mark(place), " ".join(place["status"]))
            _part_from_neighbours(scene, place, cell)
        else:
            grounds[column, row] = _ground(scene, place)
            cell = _square(scene, place, (width, 1 if height == 2 else height), grounds[column, row])
        _add_extras(scene, place, cell)
        board.put(left + column * pitch, top + row * height, cell)
    if height == 2:
        _join_rows(scene, board, grounds, left, top, (columns, rows))
    faint, bottom = scene.palette.on_felt(scene.palette.faint), board.height
    for row in range(rows):
        board.write(0, top + row * height + (height - 1) // 2, str(rows - row).rjust(left - 1), faint)
    for column, letter in zip(range(columns), ascii_lowercase, strict=False):
        board.put(left + column * pitch + width // 2, bottom, line((letter, faint)))
    return board


def _part_from_neighbours(scene: Scene, place: PlaceView, cell: Block) -> None:
    """Gives up half a line above and below a card. A lit one keeps its border, and so stands out."""
    mark, palette = scene.mark(place), scene.palette
    plain = place["cards"] and place["cards"][-1]["visible"] and not place["status"]
    if not plain or palette.colorless or cell.height < 3 or mark.glow not in (Glow.NONE, Glow.MOVED):
        return
    paper = paper_for(palette, mark, palette.paper)
    cell.write(0, 0, "▄" * cell.width, palette.on_felt(paper.color))
    cell.write(0, cell.height - 1, "▀" * cell.width, palette.on_felt(paper.color))
    for x in (0, cell.width - 1):
        cell.put(x, 1, filled(1, cell.height - 2, palette.style(None, paper.color)))
    if mark.glow is Glow.MOVED:
        cell.write(cell.width - 2, 1, scene.wording.sign("◆"), palette.style(paper.edge, paper.color))


def _ground(scene: Scene, place: PlaceView) -> str:
    palette, glow = scene.palette, scene.mark(place).glow
    usual = palette.squares[(place.get("column", 0) + place.get("row", 0)) % 2]
    if place["status"] and glow in (Glow.NONE, Glow.MOVED):
        return _blend(usual, palette.picked_edge, 0.8)
    tint, strength = {
        Glow.NONE: (usual, 0.0),
        Glow.MOVED: ("#4f9dff", 0.6),
        Glow.LIT: (palette.cursor, 0.35),
        Glow.CURSOR: ("#d99100", 1.0),
        Glow.PICKED: ("#2fa558", 0.9),
    }[glow]
    return _blend(usual, tint, strength) if strength else usual


def _blend(color: str, tint: str, strength: float) -> str:
    return Color.parse(color).blend(Color.parse(tint), strength).hex


def _square(scene: Scene, place: PlaceView, size: Size, ground: str) -> Block:
    palette, mark, (width, height) = scene.palette, scene.mark(place), size
    face = place["cards"][-1]["face"] if place["cards"] else None
    signs = palette.style("#fff6d6", ground, bold=True, reverse=mark.glow is Glow.CURSOR)
    square, middle = filled(width, height, palette.style(None, ground)), height // 2
    if face and height >= 3:
        piece = draw_piece(scene, face, _PIECES[height], mark, ground)
        square.put((width - piece.width) // 2, (height - piece.height) // 2, piece)
    elif face:
        body = palette.painted(face.get("color"))
        if width > 3:
            style = palette.style(readable_on(body), body, True, mark.glow is Glow.CURSOR)
            square.centre(middle, scene.wording.face(face).center(3), style)
        else:
            square.centre(
                middle, scene.wording.face(face), palette.style(body, ground, True, mark.glow is Glow.CURSOR)
            )
    elif place["cards"]:
        square.centre(middle, "░", signs)
    elif mark.glow in (Glow.LIT, Glow.CURSOR):
        square.centre(middle, mark.key or "·", signs)
    elif palette.colorless:
        square.centre(middle, "·", signs)
    left, right = brackets(scene, mark, "**" if place["status"] else "  ")
    if place["status"] and mark.glow is Glow.MOVED:
        right = "*"
    reach = width // 2 if face and height >= 3 else min(2, width // 2)
    square.write(width // 2 - reach, middle, mark.key if face and mark.key and height == 1 else left, signs)
    square.write(width // 2 + reach, middle, right, signs)
    if height >= 3 and face and mark.key:
        square.write(0, 0, mark.key, signs)
    if height >= 5 and place["status"]:
        square.centre(height - 1, printable(" ".join(place["status"])), signs)
    return square


def _join_rows(
    scene: Scene, board: Block, grounds: dict[Size, str], left: int, top: int, shape: Size
) -> None:
    """Fills the lines between rows with half of each neighbour's colour."""
    palette = scene.palette
    for column, row in product(range(shape[0]), range(-top, shape[1] - 1 + top)):
        upper, lower = grounds.get((column, row), palette.felt), grounds.get((column, row + 1), palette.felt)
        half = line(((" " if palette.colorless else "▄") * 5, palette.style(lower, upper)))
        board.put(left + column * 5, top + row * 2 + 1, half)


def _add_extras(scene: Scene, place: PlaceView, cell: Block) -> None:
    """A stack's height, what is attached and the square's variables go in its corner."""
    cell.target = Target("place", place["name"])
    counts = [len(place["cards"])] if len(place["cards"]) > 1 else []
    extras = [f"×{count}" for count in counts]
    extras += [f"+{len(each['cards'])}" for each in scene.attached[place["name"]] if each["cards"]]
    extras += [scene.wording.plain(var["text"]) for var in scene.place_vars[place["name"]] if var["value"]]
    if extras:
        text = clip(" ".join(extras), cell.width if cell.height > 1 else cell.width // 2)
        style = scene.palette.style(scene.palette.paper, scene.palette.ink)
        cell.write(cell.width - cell_len(text), cell.height - 1, text, style)


def draw_pictures(scene: Scene, card: CardView, scale: Scale, mark: Mark) -> Block:
    """A card's pictures as small boards, with a tick on each square that the big board already shows."""
    assert card["face"] is not None
    palette, pictures = scene.palette, card["face"]["pictures"].values()
    paper = paper_for(palette, mark, palette.paper)
    inner = above((_picture(scene, picture, _PICTURE_CELLS[scale]) for picture in pictures), 1, centred=True)
    block = box(inner.width + 2, inner.height + 2, paper.border, palette.style(paper.edge, paper.color))
    block.put(1, 1, inner)
    wanted = sum(cell is not None for picture in pictures for row in picture["rows"] for cell in row)
    score = f" {sum(len(matched_squares(scene, picture)) for picture in pictures)} of {wanted} "
    if cell_len(score) <= inner.width:
        block.centre(block.height - 1, score, palette.style(palette.ink, paper.color))
    add_signs(scene, block, mark)
    return block


def _picture(scene: Scene, picture: PictureView, size: Size) -> Block:
    palette, (width, height) = scene.palette, size
    matched, block, grounds = matched_squares(scene, picture), Block(), {}
    for row, cells in enumerate(picture["rows"]):
        for column, wanted in enumerate(cells):
            done = (column, row) in matched
            ground = "#8fdca0" if done else ("#e4dcc6", "#d3c9ae")[(column + row) % 2]
            grounds[column, row] = ground
            cell = filled(width, 1 if height == 2 else height, palette.style(None, ground))
            if wanted:
                ink = palette.style(palette.inked(wanted.get("color")), ground, bold=True, reverse=done)
                cell.centre(cell.height // 2, scene.wording.symbol(wanted), ink)
                if height >= 3 and cell_len(wanted["title"]) <= width:
                    cell.centre(2, printable(wanted["title"]), palette.style(palette.ink, ground))
            elif palette.colorless:
                cell.centre(cell.height // 2, "·", palette.style(None, ground))
            if done:
                cell.write(0, 0, scene.wording.sign("✓"), palette.style("#0d5222", ground, bold=True))
            block.put(column * width, row * height, cell)
    if height == 2:
        _join_rows(scene, block, grounds, 0, 0, (len(picture["rows"][0]), len(picture["rows"])))
    return block


def matched_squares(scene: Scene, picture: PictureView) -> set[Size]:
    """The picture's (column, row)s that a board shows, where the picture fits that board best."""
    wanted = {
        (column, row): cell["value"]
        for row, cells in enumerate(picture["rows"])
        for column, cell in enumerate(cells)
        if cell
    }
    height, width = len(picture["rows"]), max(map(len, picture["rows"]), default=0)
    best: set[Size] = set()
    for zone in scene.zones.values():
        if zone["look"] != "grid":
            continue
        rows, columns, shown = zone.get("rows", 0), zone.get("columns", 0), {}
        for place in scene.in_zone.get(zone["name"], []):
            face = place["cards"][-1]["face"] if place["cards"] else None
            if face and picture["field"] in face["fields"]:
                shown[place["column"] - 1, rows - place["row"]] = face["fields"][picture["field"]]["value"]
        for dx, dy in product(range(columns - width + 1), range(rows - height + 1)):
            found = {(x, y) for (x, y), value in wanted.items() if shown.get((x + dx, y + dy)) == value}
            best = max(best, found, key=len)
    return best
