"""Squares, and the patterns that lead from one to another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from rulesdsl.faults import Fault

# Rows from the top, of members' numbers, with 0 for "anything".
Picture = tuple[tuple[int, ...], ...]
Places = tuple[int, ...]
# Columns to the right, rows up, and how many times over.
Stride = tuple[int, int, int]
Pattern = tuple[Stride, ...]
# Each square that a picture speaks of, with the member wanted there.
Placement = tuple[tuple[int, int], ...]

# In the order of `rulesdsl.model.types.DIRECTIONS`, after `none`.
_OFFSETS = ((0, 0), (0, 1), (0, -1), (-1, 0), (1, 0), (-1, 1), (1, 1), (-1, -1), (1, -1))
_LINE_OFFSETS = ((1, 0), (0, 1), (1, 1), (-1, 1))
_MOST_ARRANGEMENTS_TRIED = 100_000


@dataclass(frozen=True)
class Grid:
    """Its squares are consecutive places, row by row from the bottom left."""

    first: int
    columns: int
    rows: int

    def at(self, column: int, row: int) -> int:
        is_inside = 1 <= column <= self.columns and 1 <= row <= self.rows
        return self.first + (row - 1) * self.columns + column - 1 if is_inside else 0

    def locate(self, square: int) -> tuple[int, int]:
        row, column = divmod(square - self.first, self.columns)
        return column + 1, row + 1


_NO_GRID = Grid(0, 1, 0)


def rays(directions: Sequence[int], distance: int) -> Pattern:
    return tuple((*_OFFSETS[direction], distance) for direction in directions if direction)


def steps(directions: Sequence[int]) -> Pattern:
    return rays(directions, 1)


def leaps(across: int, along: int) -> Pattern:
    sizes = ((across, along), (along, across))
    return tuple(sorted({(x * right, y * up, 1) for x, y in sizes for right in (1, -1) for up in (1, -1)}))


def facing(player: int, pattern: Pattern) -> Pattern:
    return pattern if player % 2 else tuple((-x, -y, distance) for x, y, distance in pattern)


def pictured(picture: Picture) -> tuple[int, ...]:
    return tuple(member for row in picture for member in row if member)


@dataclass(eq=False)
class Geometry:
    """A place that is not a square has no neighbours. A list of squares stands for its first one's grid."""

    grids: dict[int, Grid] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.paths = lru_cache(maxsize=4096)(self._paths)
        self.reach = lru_cache(maxsize=4096)(self._reach)
        self.axes = lru_cache(maxsize=4096)(self._axes)

    def _grid(self, squares: Sequence[int]) -> Grid:
        return self.grids.get(squares[0], _NO_GRID) if squares else _NO_GRID

    def _ray(self, square: int, stride: Stride) -> Places:
        grid, (right, up, distance) = self._grid([square]), stride
        column, row = grid.locate(square)
        found: list[int] = []
        while len(found) < distance and (right or up):
            column, row = column + right, row + up
            if not grid.at(column, row):
                break
            found.append(grid.at(column, row))
        return tuple(found)

    def _paths(self, square: int, pattern: Pattern) -> tuple[Places, ...]:
        furthest: dict[tuple[int, int], int] = {}
        for right, up, distance in pattern:
            furthest[right, up] = max(distance, furthest.get((right, up), 0))
        return tuple(filter(None, (self._ray(square, (*way, far)) for way, far in furthest.items())))

    def _reach(self, square: int, pattern: Pattern) -> Places:
        return tuple(sorted({each for path in self._paths(square, pattern) for each in path}))

    def neighbour(self, square: int, direction: int) -> int:
        return next(iter(self._ray(square, (*_OFFSETS[direction], 1))), 0)

    def square(self, squares: Places, column: int, row: int) -> int:
        return self._grid(squares).at(column, row)

    def rows(self, squares: Places) -> tuple[Places, ...]:
        grid = self._grid(squares)
        starts = (grid.at(1, row) for row in range(1, grid.rows + 1))
        return tuple(tuple(range(start, start + grid.columns)) for start in starts)

    def columns(self, squares: Places) -> tuple[Places, ...]:
        return tuple(zip(*self.rows(squares), strict=True))

    def _lines_from(self, square: int, length: int) -> Iterator[Places]:
        for offset in _LINE_OFFSETS[: 1 if length == 1 else None]:
            if len(line := (square, *self._ray(square, (*offset, length - 1)))) == length:
                yield line

    def lines(self, squares: Places, length: int) -> tuple[Places, ...]:
        return tuple(
            line for row in self.rows(squares) for square in row for line in self._lines_from(square, length)
        )

    def lines_through(self, square: int, length: int) -> tuple[Places, ...]:
        found: list[Places] = []
        for right, up in (
            _LINE_OFFSETS[: 1 if length == 1 else None] if square in self.grids and length > 0 else ()
        ):
            before = self._ray(square, (-right, -up, length - 1))
            run = (*reversed(before), square, *self._ray(square, (right, up, length - 1)))
            found += [run[start : start + length] for start in range(len(run) - length + 1)]
        return tuple(sorted(found))

    def _axes(self, square: int) -> tuple[tuple[Places, Places], ...]:
        """For each straight line through the square, the squares on either side, nearest first."""
        far = len(self.grids)
        pairs = ((self._ray(square, (x, y, far)), self._ray(square, (-x, -y, far))) for x, y in _LINE_OFFSETS)
        return tuple(pair for pair in pairs if square in self.grids)

    def placements(self, squares: Places, picture: Picture) -> tuple[Placement, ...]:
        """Each way that the picture fits on the grid."""
        if not picture:
            return ()
        grid = self._grid(squares)
        wanted = [
            (x, y, member)
            for y, row in enumerate(reversed(picture))
            for x, member in enumerate(row)
            if member
        ]
        return tuple(
            tuple((grid.at(column + x, row + y), member) for x, y, member in wanted)
            for row in range(1, grid.rows - len(picture) + 2)
            for column in range(1, grid.columns - len(picture[0]) + 2)
        )

    def can_match(self, squares: Places, pictures: Sequence[Picture], members: Sequence[int]) -> bool:
        supply = Counter(members)
        layouts: list[dict[int, int]] = [{}]
        for number, picture in enumerate(pictures, 1):
            placements = self.placements(squares, picture)
            if len(layouts) * len(placements) * len(pictured(picture)) > _MOST_ARRANGEMENTS_TRIED:
                message = f"this is past the limit of {_MOST_ARRANGEMENTS_TRIED:,} arrangements to try"
                raise Fault("limit", message)
            merged = (each for layout in layouts for each in _with_one_more(layout, placements, supply))
            layouts = list(islice(merged, 1 if number == len(pictures) else None))
        return bool(layouts)


def _with_one_more(
    layout: dict[int, int], placements: Sequence[Placement], supply: Counter[int]
) -> Iterator[dict[int, int]]:
    """The layout with each placement that agrees with it, and for which enough pieces are left."""
    spare = supply - Counter(layout.values())
    for placement in placements:
        left = dict(spare)
        for square, member in placement:
            if square not in layout and left.get(member):
                left[member] -= 1
            elif layout.get(square) != member:
                break
        else:
            yield layout | dict(placement)
