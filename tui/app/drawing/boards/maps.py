"""A map: its picture, stretched until each place has room for a box, and the links between the boxes."""

from __future__ import annotations

from bisect import bisect
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region

from interpreter.contracts.view import PlaceView
from rulesdsl.diagnostics import printable
from tui.app.drawing.blocks import ROUND, Block, above, beside, box, clip, filled, flow, line
from tui.app.drawing.boards.board import Board
from tui.app.drawing.boards.contents import area_of, color_of, figures, piece_on, signs, tokens
from tui.app.drawing.boards.links import badge_of, draw_link
from tui.app.drawing.boards.mosaic import HALF, LINE, Mosaic, Point
from tui.app.drawing.scene import Glow
from tui.app.themes import readable_on


class _Size(NamedTuple):
    lines: int  # of a box
    padding: int  # on each side of its title
    across: int  # the least gap between boxes
    down: int


_SIZES = [
    _Size(5, 3, 9, 5),
    _Size(3, 2, 7, 5),
    _Size(3, 2, 5, 4),
    _Size(3, 1, 4, 3),
    _Size(2, 1, 4, 3),
    _Size(2, 1, 3, 2),
    _Size(2, 0, 3, 2),
    _Size(1, 0, 1, 1),
]
_WIDEST_TITLE, _NARROWEST_BOX = 16, 4
_UNCLAIMED = "#3d4045"
_LARGEST_SCREEN = 300 * 80  # cells. A size that takes more is not worth drawing


def draw_map(board: Board, step: int) -> Block:
    for size in _SIZES[step:]:
        regions, scenery = _laid_out(board, size)
        if (whole := Region.from_union(regions)).area <= _LARGEST_SCREEN:
            break
    palette = board.palette
    block, top = Block(), Block()
    for x, y, character in scenery:
        color = palette.written("blue") if character == "~" else palette.faint
        block.put(x, y, line((character, palette.on_felt(color))))
    mosaic = Mosaic(palette, whole.right, whole.bottom, palette.felt)
    on_link: dict[frozenset[str], list[PlaceView]] = {}
    for place in board.layers:
        on_link.setdefault(frozenset(place.get("ends", ())), []).append(place)
    notes = []
    for link in (each for each in board.plan.get("links", []) if max(each["ends"]) < len(regions)):
        ends = [board.places[end] for end in link["ends"]]
        places = on_link.get(frozenset(end["name"] for end in ends), [])
        if not link["line"]:
            notes.append(_undrawn_link(board, ends, places))
            continue
        start, end = _between(*(regions[end] for end in link["ends"]))
        mosaic.stroke(start, end, palette.outline)
        # Several zones on one link each have a stretch of it.
        for at, place in enumerate(places):
            one, other = (_along(start, end, (at + each) / len(places)) for each in (0, 1))
            draw_link(board, place, (one, other), mosaic, top, palette.outline)
    block.put(0, 0, mosaic.block())
    block.contents.append((0, 0, top))
    for place, region in zip(board.places, regions, strict=True):
        block.put(region.x, region.y, _box(board, place, region, size))
    return above(
        [block, flow([*notes, *_legend(board, size)], block.width, 2, centred=True)], size.down > 3, True
    )


def _title(place: PlaceView) -> str:
    return clip(printable(place.get("title") or _name(place)), _WIDEST_TITLE)


def _name(place: PlaceView) -> str:
    return place["name"].rpartition(".")[2]


def _fields(board: Board, place: PlaceView, titled: bool) -> str:
    return " ".join(figures(board.scene, place, titled))


def _width(board: Board, place: PlaceView, size: _Size) -> int:
    """It depends on nothing that changes in play, so that the map keeps still."""
    title = cell_len(_title(place))
    if size.lines == 1:
        return min(title, 5) + 3
    fields = sum(len(name) + cell_len(field["symbol"]) + 2 for name, field in place.get("fields", {}).items())
    return max(title, _NARROWEST_BOX, min(fields - 1, _WIDEST_TITLE) * (size.lines > 2)) + max(
        1, 2 * size.padding
    )


def _laid_out(board: Board, size: _Size) -> tuple[list[Region], list[tuple[int, int, str]]]:
    """Each place's box, and the scenery. Both ways are stretched just enough to part every two boxes."""
    xs = [place["at"][0] + cell_len(_name(place)) / 2 for place in board.places]
    ys = [place["at"][1] for place in board.places]
    widths = [_width(board, place, size) for place in board.places]
    linked = {frozenset(link["ends"]) for link in board.plan.get("links", []) if link["line"]}
    # Places come in the picture's order, and those that are many lines apart are parted already.
    reach = (bisect(ys, y + size.lines + size.down) for y in ys)
    pairs = [(one, other) for one, last in enumerate(reach) for other in range(one + 1, last)]
    wider, taller = 1.0, 1.0
    for one, other in pairs:
        if ys[one] == ys[other]:
            gap = size.across if frozenset((one, other)) in linked else 1
            wider = max(wider, ((widths[one] + widths[other]) / 2 + gap) / max(1, abs(xs[one] - xs[other])))
    for one, other in pairs:
        is_near = abs(xs[one] - xs[other]) * wider < (widths[one] + widths[other]) / 2 + size.across
        if ys[one] != ys[other] and is_near:
            gap = size.down if frozenset((one, other)) in linked else size.lines > 1
            taller = max(taller, (size.lines + gap) / abs(ys[one] - ys[other]))
    regions = [
        Region(ceil(x * wider - width / 2), round(y * taller), width, size.lines)
        for x, y, width in zip(xs, ys, widths, strict=True)
    ]
    scenery = [
        (round(x * wider), round(y * taller) + size.lines // 2, character)
        for y, text in enumerate(board.plan.get("picture", []))
        for x, character in enumerate(text)
        if character in ".~"
    ]
    left, top = Region.from_union([*regions, *(Region(x, y, 1, 1) for x, y, _ in scenery)]).offset
    return (
        [region.translate((-left, -top)) for region in regions],
        [(x - left, y - top, character) for x, y, character in scenery],
    )


def _between(one: Region, other: Region) -> tuple[Point, Point]:
    """The part of a link that shows. It is upright if one box is well above the other."""
    start, end = ((each.x + each.width / 2, (each.y + each.height / 2) * LINE - 1) for each in (one, other))
    left, right = max(one.x, other.x), min(one.right, other.right)
    if right - left > min(one.width, other.width) / 2:
        start, end = (((left + right) // 2 + 0.5, y) for _, y in (start, end))
    run, drop = abs(end[0] - start[0]) or 0.01, abs(end[1] - start[1]) or 0.01
    first, last = (min((each.width - 1) / 2 / run, (each.height * HALF - 2) / drop) for each in (one, other))
    return _along(start, end, first), _along(start, end, 1 - last)


def _along(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _box(board: Board, place: PlaceView, region: Region, size: _Size) -> Block:
    """It takes the colour of the piece on top, which says whose it is."""
    palette, glow, face = board.palette, board.mark(place).glow, piece_on(place)
    color = face.get("color", "white") if face else color_of(place) or board.plan.get("color")
    usual = board.shade(0, color) if color else _UNCLAIMED
    ground = usual if glow in (Glow.MOVED, Glow.LIT, Glow.CURSOR) else board.tinted(place, usual)
    area, title = area_of(place, *region.size), _title(place)
    plain, bold = (palette.style(readable_on(ground), ground, each) for each in (False, True))
    area.put(0, 0, filled(*region.size, plain))
    if palette.colorless and size.lines > 3:
        area.put(0, 0, box(*region.size, ROUND, plain))
    elif "color" in place and face:
        area.write(
            0, size.lines - 1, "▁" * area.width, palette.style(palette.painted(place["color"]), ground)
        )
    if glow is Glow.LIT:
        bold = palette.style(palette.ink, palette.lit, True)
    elif glow is Glow.CURSOR:
        bold = palette.style(palette.ink, palette.cursor, True, True)
    (left, style), (right, _) = signs(board, place, ground)
    style = style if board.mark(place).key else bold
    if size.lines == 1:
        token = tokens(board, place["cards"], 3, ground)
        area.write(0, 0, set_cell_size(" " * len(left) + title, area.width), bold)
        area.write(0, 0, left, style)
        area.put(area.width - token.width, 0, token)
        return area
    y, room = int(size.lines > 3), area.width - 2 * (size.padding > 0)
    area.write(y, y, " " * (area.width - 2 * y), bold)
    area.write(area.width - y - 1, y, right, bold)
    area.write((area.width - cell_len(title) + 1) // 2, y, title, bold)
    area.write(y, y, left, style)
    figure = _fields(board, place, titled=True)
    figure = figure if size.lines > 2 and cell_len(figure) <= room else _fields(board, place, titled=False)
    if size.lines > 2:
        area.centre(y + 1, figure, plain)
        held = tokens(board, place["cards"], room, ground)
    else:
        figure = clip(figure, room // 2)
        held = tokens(board, place["cards"], room - cell_len(figure) - bool(figure), ground)
        held = beside([line((figure, plain)), held])
    y += min(size.lines, 3) - 1
    area.put((area.width - held.width + 1) // 2, y, held)
    return area


def _undrawn_link(board: Board, ends: list[PlaceView], places: list[PlaceView]) -> Block:
    """A link that the picture does not show is named below it."""
    palette = board.palette
    parts = [line(("–".join(map(_title, ends)), palette.on_felt(palette.faint)))]
    for place in places:
        badge, area = badge_of(board, place, board.tinted(place, palette.outline)), area_of(place, 3, 1)
        area.write(0, 0, "───", palette.on_felt(palette.outline))
        area.put(max(0, 3 - badge.width) // 2, 0, badge)
        parts.append(area)
    return beside(parts)


def _legend(board: Board, size: _Size) -> list[Block]:
    """Names the figures that are shown bare."""
    notes, faint = [], board.palette.on_felt(board.palette.faint)
    for where, places in (("Places", board.places * (size.lines == 2)), ("Links", board.layers)):
        names = dict.fromkeys(name for place in places for name in place.get("fields", {}))
        if names:
            notes.append(line((clip(printable(f"{where} show {', '.join(names)}."), 40), faint)))
    return notes
