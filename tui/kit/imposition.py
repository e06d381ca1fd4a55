"""Lays a kit's parts out on pages, with each back behind its front."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tui.kit.kit import Kit
from tui.kit.parts import Board, Component, Face, ScoreSheet, Shape
from tui.kit.sizes import Size, printable_area

# Cuts no taller than this can share the page that says what changed.
_TALLEST_BESIDE_TEXT = 185
_ROOM_FOR_MARKS = Size(6, 16)


class Faces:
    """Numbers the different faces, so that each is typeset once however many copies there are."""

    def __init__(self) -> None:
        self.numbers: dict[Face, int] = {}

    def number(self, face: Face) -> int:
        return self.numbers.setdefault(face, len(self.numbers))


class Block(Struct):
    """Cells of one size in rows, centred across the page."""

    top: float
    cell: Size
    columns: int
    faces: list[int | None]

    @property
    def height(self) -> float:
        return math.ceil(len(self.faces) / self.columns) * self.cell.height


class Page(Struct, tag_field="kind", kw_only=True):
    label: str


class Cuts(Page, tag="cuts"):
    blocks: list[Block]
    is_back: bool = False


class Tile(Page, tag="tile"):
    offset: tuple[float, float]
    size: Size
    shapes: list[Shape]
    is_landscape: bool
    is_whole: bool


class Scores(Page, tag="scores"):
    sheet: ScoreSheet


class Contents(Struct):
    """A line of the list of parts. Pages count from 0, the first after the rulebook."""

    count: int
    title: str
    first: int
    last: int


class Cut(NamedTuple):
    part: str
    front: Face
    back: Face | None


def has_backs(kit: Kit) -> bool:
    pieces = kit.having("piece")
    return not kit.is_changes and bool(kit.having("card") or any(len(each.sides) > 1 for each in pieces))


class Imposition:
    """With backs, every sheet of paper has two pages, so that the whole file can be printed on both sides."""

    def __init__(self, kit: Kit, faces: Faces, with_backs: bool) -> None:
        self.kit, self.faces, self.with_backs = kit, faces, with_backs
        self.beside_text: list[Block] = []
        self.contents: dict[str, Contents] = {}
        self._sheets: list[tuple[Page, Cuts]] = []
        area = printable_area(kit.paper)
        cards = [cut for each in kit.having("card") for cut in self._cuts(each, kit.back)]
        reference = "Reference card" + "s" * (kit.reference_copies > 1)
        cards += list(self._sides(reference, kit.reference, None)) * kit.reference_copies
        self._add_cuts("Cards", cards, kit.card, area)
        tokens = [cut for each in kit.having("piece") for cut in self._cuts(each, None)]
        area = Size(area.width - _ROOM_FOR_MARKS.width, area.height - _ROOM_FOR_MARKS.height)
        self._add_cuts("Tokens", tokens, Size(kit.token, kit.token), area)
        for board in kit.boards:
            self._add_board(board)
        for sheet in kit.score_sheets:
            self._add(Scores(label="Score sheet", sheet=sheet))
            self._list(sheet.title if "sheet" in sheet.title.lower() else f"Score sheet: {sheet.title}")

    @property
    def pages(self) -> list[Page]:
        pages = [page for sheet in self._sheets for page in sheet[: 1 + self.with_backs]]
        return pages[:-1] if self.with_backs and pages and not self._sheets[-1][1].blocks else pages

    def _cuts(self, component: Component, back: Face | None) -> list[Cut]:
        """Sides that do not fit on one piece of paper are further cuts, and are listed apart."""
        first, *others = self._sides(component.group_title, component.sides, back)
        cuts = [first, *(cut._replace(part=f"{cut.part}, other sides") for cut in others)]
        return [cut for cut in cuts for _ in range(component.copies)]

    def _sides(self, part: str, sides: Sequence[Face], back: Face | None) -> Iterator[Cut]:
        """Without backs, each side is cut out by itself."""
        for at in range(0, len(sides), 1 + self.with_backs):
            yield Cut(
                part, sides[at], (sides[at + 1] if sides[at + 1 :] else back) if self.with_backs else None
            )

    def _add(self, page: Page) -> None:
        self._sheets.append((page, Cuts(label="", blocks=[], is_back=True)))

    def _list(self, title: str, count: int = 1, is_on_both_sides: bool = False) -> None:
        """Notes that the latest sheet has some of that part."""
        page = (len(self._sheets) - 1) * (1 + self.with_backs)
        line = self.contents.setdefault(title, Contents(0, title, page, page))
        line.count, line.last = line.count + count, max(line.last, page + is_on_both_sides)

    def _add_cuts(self, label: str, cuts: list[Cut], cell: Size, area: Size) -> None:
        if not cuts:
            return
        columns, rows = (int(area[axis] / cell[axis] + 1e-6) for axis in (0, 1))
        whole = Block(0, cell, min(columns, len(cuts)), [self.faces.number(cut.front) for cut in cuts])
        beside = sum(block.height for block in [*self.beside_text, whole])
        if self.kit.is_changes and not self.with_backs and beside <= _TALLEST_BESIDE_TEXT:
            self.beside_text.append(whole)
            return
        top = (self.kit.paper.height - rows * cell.height) / 2
        for start in range(0, len(cuts), columns * rows):
            some = cuts[start : start + columns * rows]
            block = Block(top, cell, columns, whole.faces[start : start + len(some)])
            self._add_block(label, block, area)
            if any(cut.back for cut in some):
                front, back = self._sheets[-1]
                back.label = f"{front.label}, backs"
                back.blocks.append(self._behind(block, some))
            for cut in some:
                self._list(cut.part, is_on_both_sides=cut.back is not None)

    def _add_block(self, label: str, block: Block, area: Size) -> None:
        """Under the last, if there is room."""
        page = self._sheets[-1][0] if self._sheets else None
        if isinstance(page, Cuts) and page.label != label:
            top = page.blocks[-1].top + page.blocks[-1].height + _ROOM_FOR_MARKS.height
            if top + block.height <= (self.kit.paper.height + area.height) / 2:
                block.top, page.label = top, f"{page.label} and {label.lower()}"
                page.blocks.append(block)
                return
        self._add(Cuts(label=label, blocks=[block]))

    def _behind(self, block: Block, cuts: list[Cut]) -> Block:
        """Turning a page on its long edge swaps left and right."""
        backs = [self.faces.number(cut.back) if cut.back else None for cut in cuts]
        backs += [None] * (-len(backs) % block.columns)
        rows = [backs[start : start + block.columns] for start in range(0, len(backs), block.columns)]
        return replace(block, faces=[number for row in rows for number in reversed(row)])

    def _add_board(self, board: Board) -> None:
        across, down = board.tiles
        size = Size(board.size.width / across, board.size.height / down)
        for row, column in product(range(down), range(across)):
            offset = (column * size.width, row * size.height)
            where = f", row {row + 1} of {down}" * (down > 1) + f", column {column + 1} of {across}" * (
                across > 1
            )
            tile = Tile(
                label=board.title + where,
                offset=offset,
                size=size,
                shapes=[shape for shape in board.shapes if _touches(shape, offset, size)],
                is_landscape=board.is_landscape,
                is_whole=not where,
            )
            self._add(tile)
            self._list(
                board.title if "board" in board.title.lower() else f"Board: {board.title}", row + column == 0
            )


def _touches(shape: Shape, offset: tuple[float, float], size: Size) -> bool:
    def overlaps(axis: int) -> bool:
        along, reach = [point[axis] for point in shape.points], shape.size[axis] / 2 + 1
        reach += shape.weight * (shape.kind != "label")
        return min(along) - reach < offset[axis] + size[axis] and max(along) + reach > offset[axis]

    return overlaps(0) and overlaps(1)
