"""The pictures on a card, as small boards that tick what the big board already shows."""

from __future__ import annotations

from itertools import product

from rich.cells import cell_len

from interpreter.contracts.view import CardView, FieldView, PictureView
from rulesdsl.diagnostics import printable
from tui.app.drawing.art import draw_art
from tui.app.drawing.blocks import Block, above, box, filled
from tui.app.drawing.boards.grids import join_rows
from tui.app.drawing.cards import Size, add_signs, paper_for
from tui.app.drawing.scene import Mark, Scale, Scene

_CELLS: list[Size] = [(3, 1), (5, 2), (7, 3), (9, 5)]


def draw_pictures(scene: Scene, card: CardView, scale: Scale, mark: Mark) -> Block:
    assert card["face"] is not None
    palette, pictures = scene.palette, list(card["face"]["pictures"].values())
    paper = paper_for(palette, mark, palette.paper)
    matches = [matched_squares(scene, picture) for picture in pictures]
    boards = (_picture(scene, *each, _CELLS[scale]) for each in zip(pictures, matches, strict=True))
    inner = above(boards, 1, centred=True)
    block = box(inner.width + 2, inner.height + 2, paper.border, palette.style(paper.edge, paper.color))
    block.put(1, 1, inner)
    wanted = sum(cell is not None for picture in pictures for row in picture["rows"] for cell in row)
    score = f" {sum(map(len, matches))} of {wanted} "
    if cell_len(score) <= inner.width:
        block.centre(block.height - 1, score, palette.style(palette.ink, paper.color))
    add_signs(scene, block, mark)
    return block


def _picture(scene: Scene, picture: PictureView, matched: set[Size], size: Size) -> Block:
    palette, (width, height) = scene.palette, size
    block, grounds = Block(), {}
    for row, cells in enumerate(picture["rows"]):
        for column, wanted in enumerate(cells):
            done = (column, row) in matched
            ground = grounds[column, row] = palette.picked if done else palette.tiles[(column + row + 1) % 2]
            cell = filled(width, 1 if height == 2 else height, palette.style(None, ground))
            if wanted:
                _write_wanted(scene, cell, wanted, ground, done)
            elif palette.colorless:
                cell.centre(cell.height // 2, "·", palette.style(None, ground))
            block.put(column * width, row * height, cell)
    if height == 2:
        join_rows(scene, block, grounds, (0, 0), margins=False)
    return block


def _write_wanted(scene: Scene, cell: Block, wanted: FieldView, ground: str, done: bool) -> None:
    palette, symbol = scene.palette, scene.wording.symbol(wanted)
    color = palette.inked(wanted.get("color"))
    if art := draw_art(symbol, cell.width - 2, 2 * cell.height - 2, palette.style(color, ground)):
        cell.put((cell.width - art.width) // 2, 0, art)
    else:
        cell.centre(cell.height // 2, symbol, palette.style(color, ground, bold=True, reverse=done))
    if cell.height >= 3 and cell_len(wanted["title"]) <= cell.width:
        cell.centre(cell.height - 1, printable(wanted["title"]), palette.style(color, ground, bold=True))
    if done:
        cell.write(0, 0, scene.wording.sign("✓"), palette.style(palette.picked_edge, ground, bold=True))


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
