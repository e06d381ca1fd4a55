"""A board: its places, who neighbours whom and in which direction, and where each is drawn.

Each function here makes one shape of board. Its places are numbered from `first`, with the holes left out.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Literal

from rulesdsl.diagnostics import cells
from rulesdsl.model.types import DIRECTIONS

Shape = Literal["squares", "hexes", "track", "map", "corners", "edges"]
# To the right, and down.
Point = tuple[int, int]

UP, DOWN, LEFT, RIGHT, UP_LEFT, UP_RIGHT, DOWN_LEFT, DOWN_RIGHT = range(1, 9)
# To the right and up, for `none` and then each direction.
OFFSETS = ((0, 0), (0, 1), (0, -1), (-1, 0), (1, 0), (-1, 1), (1, 1), (-1, -1), (1, -1))
DIRECTION_OF = {offset: direction for direction, offset in enumerate(OFFSETS)}
OPPOSITES = tuple(DIRECTION_OF[-right, -up] for right, up in OFFSETS)

# From the centre of a square or a hexagon to each of its corners, clockwise.
CORNERS: dict[Shape, dict[str, Point]] = {
    "squares": {"ne": (1, -1), "se": (1, 1), "sw": (-1, 1), "nw": (-1, -1)},
    "hexes": {"n": (0, -4), "ne": (2, -2), "se": (2, 2), "s": (0, 4), "sw": (-2, 2), "nw": (-2, -2)},
}
_LONGEST_ROW, _LONGEST_FLAT_LOOP = 14, 28


@dataclass(eq=False)
class Spot:
    """A place on a board. `name` leaves out whose board it is."""

    name: str
    at: Point
    column: int = 0
    row: int = 0
    number: int = 0  # on a track
    aliases: list[str] = field(default_factory=list)
    # A square's or a hexagon's corners, an edge's two ends, or the spot itself.
    points: tuple[Point, ...] = ()
    place: int = 0
    steps: list[int] = field(default_factory=lambda: [0] * len(OFFSETS))  # by direction
    neighbours: tuple[int, ...] = ()
    touching: tuple[int, ...] = ()  # on the boards that lie on this one, or that it lies on


@dataclass(frozen=True)
class Link:
    ends: tuple[str, str]
    direction: int = 0  # from the first end
    line: tuple[Point, ...] = ()  # its characters, if it is drawn

    @property
    def names(self) -> list[str]:
        return ["_".join(self.ends), "_".join(reversed(self.ends))]


@dataclass(frozen=True)
class Drawing:
    """A map as it was typed."""

    lines: tuple[str, ...]
    size: Point
    places: dict[str, Point]
    links: tuple[Link, ...]


@dataclass(eq=False)
class Board:
    shape: Shape
    first: int
    spots: list[Spot]
    size: Point  # of its drawing
    holes: list[str] = field(default_factory=list)
    columns: int = 0
    rows: int = 0
    leans: bool = False  # whether each row of hexagons starts further right, and not only every other one
    loops: bool = False
    drawing: Drawing | None = None
    base: Board | None = None  # the board that corners or edges lie on
    layers: list[Board] = field(default_factory=list)  # its corners and edges

    def __post_init__(self) -> None:
        for place, spot in enumerate(self.spots, self.first):
            spot.place = place
        self.places = tuple(spot.place for spot in self.spots)
        self.named = {name: spot for spot in self.spots for name in (*spot.aliases, spot.name)}
        self._cells = {(spot.column, spot.row): spot.place for spot in self.spots if spot.column}

    def at(self, column: int, row: int) -> int:
        return self._cells.get((column, row), 0)

    def indent(self, row: int) -> int:
        """Of a row of hexagons, in half hexagons."""
        return row - 1 if self.leans else (row - 1) % 2

    def leap(self, spot: Spot, right: int, up: int) -> int:
        """On hexagons, `right` is in half hexagons."""
        if self.shape == "hexes":
            right, is_between = divmod(right + self.indent(spot.row) - self.indent(spot.row + up), 2)
            if is_between:
                return 0
        return self.at(spot.column + right, spot.row + up)

    @cached_property
    def in_rows(self) -> list[list[int]]:
        """The places as an example's picture has them, from the top. A track is one row."""
        if not self.columns:
            return [list(self.places)] if self.shape == "track" else []
        rows = groupby(self.spots, lambda spot: spot.row)
        return [[spot.place for spot in row] for _, row in rows][::-1]

    @cached_property
    def links(self) -> list[Link]:
        """Of a map, without those that lead to holes."""
        links = self.drawing.links if self.drawing else ()
        return [link for link in links if all(end in self.named for end in link.ends)]

    @cached_property
    def picture(self) -> tuple[str, ...]:
        """Of a map, with the holes and their links rubbed out."""
        assert self.drawing
        kept = {*self.links}
        gone = {point for link in self.drawing.links if link not in kept for point in link.line}
        for name in self.holes:
            x, y = self.drawing.places[name]
            gone.update((x + each, y) for each in range(cells(name)))
        return tuple(_rubbed_out(line, y, gone) for y, line in enumerate(self.drawing.lines))


def _rubbed_out(line: str, y: int, points: set[Point]) -> str:
    kept, x = [], 0
    for character in line:
        kept.append(" " * cells(character) if (x, y) in points else character)
        x += cells(character)
    return "".join(kept).rstrip()


IsHole = Callable[[Spot], bool]


def _sifted(spots: Iterable[Spot], is_hole: IsHole) -> tuple[list[Spot], list[str]]:
    kept, holes = list[Spot](), list[str]()
    for spot in spots:
        if is_hole(spot):
            holes.append(spot.name)
        else:
            kept.append(spot)
    return kept, holes


def _cell(shape: Shape, column: int, row: int, at: Point) -> Spot:
    corners = tuple((at[0] + x, at[1] + y) for x, y in CORNERS[shape].values())
    return Spot(f"{chr(ord('a') + column - 1)}{row}", at, column, row, points=corners)


def squares(first: int, columns: int, rows: int, has_diagonals: bool, is_hole: IsHole) -> Board:
    each = (
        _cell("squares", column, row, (2 * column - 1, 2 * (rows - row) + 1))
        for row in range(1, rows + 1)
        for column in range(1, columns + 1)
    )
    spots, holes = _sifted(each, is_hole)
    board = Board("squares", first, spots, (2 * columns, 2 * rows), holes, columns, rows)
    for spot in spots:
        spot.steps[1:] = (board.leap(spot, *offset) for offset in OFFSETS[1:])
        spot.neighbours = _in_order(spot.steps if has_diagonals else spot.steps[:UP_LEFT])
    return board


def hexes(first: int, columns: int, rows: int, outline: str, is_hole: IsHole) -> Board:
    """`outline` is "rhombus", "rectangle", or "hexagon": a rhombus without its two sharp corners."""
    leans, radius = outline != "rectangle", rows // 2
    halves = {
        (column, row): 2 * column + (row - 1 if leans else (row - 1) % 2)
        for row in range(1, rows + 1)
        for column in range(1, columns + 1)
        if outline != "hexagon" or abs(column + row - rows - 1) <= radius
    }
    left, right = min(halves.values()), max(halves.values())
    each = (
        _cell("hexes", column, row, (2 * (across - left + 1), 6 * (rows - row) + 4))
        for (column, row), across in halves.items()
    )
    spots, holes = _sifted(each, is_hole)
    board = Board("hexes", first, spots, (2 * (right - left + 2), 6 * rows + 2), holes, columns, rows, leans)
    for spot in spots:
        spot.steps[1:] = (board.leap(spot, x if y else 2 * x, y) for x, y in OFFSETS[1:])
        spot.neighbours = _in_order(spot.steps)
    return board


def track(first: int, name: str, length: int, loops: bool, columns: int, is_hole: IsHole) -> Board:
    """It is drawn `columns` wide, or if that is 0, as suits its length."""
    if loops:
        columns = max(2, columns or ((length + 1) // 2 if length <= _LONGEST_FLAT_LOOP else length // 4 + 1))
    else:
        columns = columns or (length if length <= _LONGEST_ROW else 12 if length % 12 == 0 else 10)
    layout = list((_ring if loops else _snake)(length, columns))[:length]
    width, height = (1 + max(each) for each in zip(*layout, strict=True))
    stops = (
        Spot(f"{name}{number}", (2 * x + 1, 2 * (height - y) - 1), number=number)
        for number, (x, y) in enumerate(layout, 1)
    )
    spots, holes = _sifted(stops, is_hole)
    board = Board("track", first, spots, (2 * width, 2 * height), holes, loops=loops)
    for before, after in zip(spots, spots[1:] + spots[: loops and len(spots) > 1], strict=False):
        before.steps[RIGHT], after.steps[LEFT] = after.place, before.place
    for spot in spots:
        spot.neighbours = _in_order(spot.steps)
    return board


def _snake(length: int, columns: int) -> Iterator[Point]:
    for row, along in (divmod(index, columns) for index in range(length)):
        yield columns - 1 - along if row % 2 else along, row


def _ring(length: int, columns: int) -> Iterator[Point]:
    top = 1 + max(0, (length + 1) // 2 - columns)
    yield from ((x, 0) for x in range(columns))
    yield from ((columns - 1, y) for y in range(1, top))
    yield from ((x, top) for x in reversed(range(columns)))
    yield from ((0, y) for y in reversed(range(1, top)))


def drawn(first: int, drawing: Drawing, is_hole: IsHole) -> Board:
    spots, holes = _sifted((Spot(name, at, points=(at,)) for name, at in drawing.places.items()), is_hole)
    board = Board("map", first, spots, drawing.size, holes, drawing=drawing)
    for link in board.links:
        one, other = (board.named[end] for end in link.ends)
        _join(one, other, link.direction)
    return board


def _join(one: Spot, other: Spot, direction: int) -> None:
    one.neighbours = _in_order((*one.neighbours, other.place))
    other.neighbours = _in_order((*other.neighbours, one.place))
    if direction and not one.steps[direction] and not other.steps[OPPOSITES[direction]]:
        one.steps[direction], other.steps[OPPOSITES[direction]] = other.place, one.place


def _direction(start: Point, end: Point) -> int:
    right, up = end[0] - start[0], start[1] - end[1]
    return DIRECTION_OF[(right > 0) - (right < 0), (up > 0) - (up < 0)]


def _sides(spot: Spot) -> Iterator[tuple[Point, Point]]:
    return zip(spot.points, spot.points[1:] + spot.points[:1], strict=True)


def _between(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) // 2, (one[1] + other[1]) // 2


def _shared(spots: Iterable[Spot]) -> list[Spot]:
    """One spot for each position, named after the first place that it touches."""
    found: dict[Point, Spot] = {}
    for spot in spots:
        if found.setdefault(spot.at, spot) is not spot:
            found[spot.at].aliases.append(spot.name)
    return list(found.values())


def corners(first: int, base: Board, is_hole: IsHole) -> Board:
    each = (
        Spot(f"{cell.name}_{word}", at, points=(at,))
        for cell in base.spots
        for word, at in zip(CORNERS[base.shape], cell.points, strict=True)
    )
    board = _layer("corners", first, base, _shared(each), is_hole)
    by_point = {spot.at: spot for spot in board.spots}
    for start, end in (side for cell in base.spots for side in _sides(cell)):
        if start in by_point and end in by_point:
            _join(by_point[start], by_point[end], _direction(start, end))
    return board


def edges(first: int, base: Board, is_hole: IsHole) -> Board:
    spots = _link_spots(base) if base.drawing else _shared(_side_spots(base))
    board = _layer("edges", first, base, spots, is_hole)
    meeting = _by_point(board.spots)
    for spot in board.spots:
        spot.neighbours = _in_order(
            other.place for end in spot.points for other in meeting[end] if other is not spot
        )
    return board


def _side_spots(base: Board) -> Iterator[Spot]:
    for cell in base.spots:
        for side in _sides(cell):
            at = _between(*side)
            yield Spot(f"{cell.name}_{DIRECTIONS[_direction(cell.at, at) - 1]}", at, points=side)


def _link_spots(base: Board) -> Iterator[Spot]:
    for link in base.links:
        ends = tuple(base.named[end].at for end in link.ends)
        at = link.line[len(link.line) // 2] if link.line else _between(*ends)
        yield Spot(link.names[0], at, aliases=link.names[1:], points=ends)


def _layer(shape: Shape, first: int, base: Board, candidates: Iterable[Spot], is_hole: IsHole) -> Board:
    spots, holes = _sifted(candidates, is_hole)
    holes += (name for link in base.drawing.links for name in link.names) if base.drawing else ()
    board = Board(shape, first, spots, base.size, base=base)
    board.holes = [name for name in holes if name not in board.named]
    # Two spots touch if one has all the points of the other.
    earlier = _by_point(spot for each in (base, *base.layers) for spot in each.spots)
    for spot in spots:
        for other in dict.fromkeys(other for point in spot.points for other in earlier[point]):
            if {*spot.points} <= {*other.points} or {*other.points} <= {*spot.points}:
                spot.touching = _in_order((*spot.touching, other.place))
                other.touching += (spot.place,)
    base.layers.append(board)
    return board


def _by_point(spots: Iterable[Spot]) -> dict[Point, list[Spot]]:
    found: dict[Point, list[Spot]] = defaultdict(list)
    for spot in spots:
        for point in spot.points:
            found[point].append(spot)
    return found


def _in_order(places: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({*places} - {0}))
