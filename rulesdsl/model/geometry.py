"""Where the places of a game's boards lie, and the patterns that lead from one to another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from rulesdsl import faults, limits
from rulesdsl.faults import Fault
from rulesdsl.model.boards import (
    DIRECTION_OF,
    LEFT,
    OFFSETS,
    OPPOSITES,
    RIGHT,
    UP,
    UP_LEFT,
    UP_RIGHT,
    Board,
    Point,
    Spot,
)

# Rows from the top, of members' numbers, with 0 for "anything".
Picture = tuple[tuple[int, ...], ...]
Places = tuple[int, ...]
# To the right, up, and how many times over. One step is a direction, on any board. More is a leap.
Stride = tuple[int, int, int]
Pattern = tuple[Stride, ...]
# Each square that a picture speaks of, with the member wanted there.
Placement = tuple[tuple[int, int], ...]

_AXES = (RIGHT, UP, UP_RIGHT, UP_LEFT)
# The ways out of a hexagon, in turn, in half hexagons and rows.
_AROUND_A_HEXAGON = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
_MOST_ARRANGEMENTS_TRIED = 100_000
_NO_BOARD, _NO_SPOT = Board("map", 0, [], (0, 0)), Spot("", (0, 0))


def rays(directions: Sequence[int], distance: int) -> Pattern:
    return tuple((*OFFSETS[direction], distance) for direction in directions if direction)


def steps(directions: Sequence[int]) -> Pattern:
    return rays(directions, 1)


def leaps(across: int, along: int) -> Pattern:
    sizes = ((across, along), (along, across))
    return tuple(sorted({(x * right, y * up, 1) for x, y in sizes for right in (1, -1) for up in (1, -1)}))


def hex_leaps(across: int, along: int) -> Pattern:
    """So far one way, and then so far after the slightest turn to either side."""
    ways, one, other = _AROUND_A_HEXAGON, abs(across), abs(along)
    turns = ((ways[at], ways[(at + turn) % 6]) for at in range(6) for turn in (1, 5))
    return tuple(dict.fromkeys((one * x + other * dx, one * y + other * dy, 1) for (x, y), (dx, dy) in turns))


def facing(player: int, pattern: Pattern) -> Pattern:
    return pattern if player % 2 else tuple((-x, -y, distance) for x, y, distance in pattern)


def pictured(picture: Picture) -> tuple[int, ...]:
    return tuple(member for row in picture for member in row if member)


class Geometry:
    """A place that is on no board has no neighbours. A list of places stands for its first one's board."""

    def __init__(self) -> None:
        # Both are by place.
        self.boards: dict[int, Board] = {}
        self.spots: dict[int, Spot] = {}
        self.most_neighbours = 0
        self._junctions: dict[tuple[Board, Point], int] = {}
        self.paths = lru_cache(maxsize=4096)(self._paths)
        self.reach = lru_cache(maxsize=4096)(self._reach)
        self.axes = lru_cache(maxsize=4096)(self._axes)
        self.padded_neighbours = lru_cache(maxsize=1)(self._padded_neighbours)
        self.ray = lru_cache(maxsize=4096)(self._ray)

    def add(self, board: Board) -> None:
        for spot in board.spots:
            self.boards[spot.place], self.spots[spot.place] = board, spot
            self.most_neighbours = max(self.most_neighbours, len(spot.neighbours))
            for point in spot.points if board.shape in ("map", "corners", "edges") else ():
                self._junctions.setdefault((board.base or board, point), len(self._junctions) + 1)

    def board_of(self, places: Sequence[int]) -> Board:
        return self.boards.get(places[0], _NO_BOARD) if places else _NO_BOARD

    def neighbour(self, place: int, direction: int) -> int:
        return self.spots.get(place, _NO_SPOT).steps[direction]

    def neighbours(self, place: int) -> Places:
        return self.spots.get(place, _NO_SPOT).neighbours

    def _padded_neighbours(self, places: int) -> Places:
        """Those of each of that many places in turn, made up to `most_neighbours` with the place itself."""
        rows = (self.neighbours(place) + (place,) * self.most_neighbours for place in range(places))
        return tuple(other for row in rows for other in row[: self.most_neighbours])

    def around(self, places: Places) -> Places:
        inside = {*places}
        return tuple(sorted(set[int]().union(*map(self.neighbours, inside)) - inside))

    def directions(self, places: Places) -> tuple[int, ...]:
        board = self.board_of(places)
        if not board.spots or board.shape == "edges":
            return ()
        every = range(1, len(OFFSETS))
        return {"track": (LEFT, RIGHT), "hexes": tuple(every[2:])}.get(board.shape, tuple(every))

    def touching(self, place: int) -> Places:
        return self.spots.get(place, _NO_SPOT).touching

    def link(self, one: int, other: int) -> int:
        touched = self.touching(one) if other in self.neighbours(one) else ()
        return next((edge for edge in touched if self.ends(edge) and other in self.touching(edge)), 0)

    def junctions(self, place: int) -> tuple[int, ...]:
        """Numbers for where edges meet: two for an edge, and one for a corner or a place on a map."""
        board = self.board_of([place])
        points = self.spots[place].points if board.spots and not board.columns else ()
        return tuple(self._junctions[board.base or board, point] for point in points)

    def ends(self, place: int) -> tuple[int, ...]:
        return found if len(found := self.junctions(place)) == 2 else ()

    def junction(self, place: int) -> int:
        return found[0] if len(found := self.junctions(place)) == 1 else 0

    def along(self, place: int, count: int) -> int:
        board = self.board_of([place])
        if board.shape != "track":
            return 0
        index = place - board.first + count
        if board.loops:
            index %= len(board.spots)
        return board.first + index if 0 <= index < len(board.spots) else 0

    def walk(self, place: int, count: int) -> Places:
        board, way = self.board_of([place]), -1 if count < 0 else 1
        if not board.loops:
            return self._ray(place, LEFT if count < 0 else RIGHT, abs(count)) if self.along(place, 0) else ()
        if abs(count) > limits.LIST_ITEMS:
            raise faults.too_long()
        return tuple([self.along(place, each) for each in range(way, count + way, way)])

    def _ray(self, start: int, direction: int, distance: int = limits.PLACES) -> Places:
        found, place = list[int](), self.neighbour(start, direction)
        while place not in (0, start) and len(found) < distance:
            found.append(place)
            place = self.spots[place].steps[direction]
        return tuple(found)

    def _path(self, start: int, right: int, up: int, distance: int) -> Places:
        if (right, up) in DIRECTION_OF:
            return self._ray(start, DIRECTION_OF[right, up], distance)
        landing = self.board_of([start]).leap(self.spots.get(start, _NO_SPOT), right, up)
        return (landing,) if landing else ()

    def _paths(self, square: int, pattern: Pattern) -> tuple[Places, ...]:
        furthest: dict[tuple[int, int], int] = {}
        for right, up, distance in pattern:
            furthest[right, up] = max(distance, furthest.get((right, up), 0))
        return tuple(filter(None, (self._path(square, *way, far) for way, far in furthest.items())))

    def _reach(self, square: int, pattern: Pattern) -> Places:
        return tuple(sorted({each for path in self._paths(square, pattern) for each in path}))

    def square(self, squares: Places, column: int, row: int) -> int:
        return self.board_of(squares).at(column, row)

    def rows(self, squares: Places) -> tuple[Places, ...]:
        board = self.board_of(squares)
        across, up = range(1, board.columns + 1), range(1, board.rows + 1)
        return tuple(tuple(filter(None, (board.at(column, row) for column in across))) for row in up)

    def columns(self, squares: Places) -> tuple[Places, ...]:
        board = self.board_of(squares)
        across, up = range(1, board.columns + 1), range(1, board.rows + 1)
        return tuple(tuple(filter(None, (board.at(column, row) for row in up))) for column in across)

    def _ways(self, place: int, length: int) -> tuple[int, ...]:
        """The directions in which lines of that length run through it. A track has none."""
        if place not in self.spots or self.boards[place].shape == "track" or length < 1:
            return ()
        return _AXES[: 1 if length == 1 else None]

    def lines(self, squares: Places, length: int) -> tuple[Places, ...]:
        runs = (
            (place, *self._ray(place, way, length - 1))
            for place in self.board_of(squares).places
            for way in self._ways(place, length)
        )
        return tuple(run for run in runs if len(run) == length)

    def lines_through(self, square: int, length: int) -> tuple[Places, ...]:
        found: list[Places] = []
        for way in self._ways(square, length):
            before = self._ray(square, OPPOSITES[way], length - 1)
            run = (*reversed(before), square, *self._ray(square, way, length - 1))
            found += [run[start : start + length] for start in range(len(run) - length + 1)]
        return tuple(sorted(found))

    def _axes(self, square: int) -> tuple[tuple[Places, Places], ...]:
        """For each straight line through the square, the squares on either side, nearest first."""
        return tuple(
            (self._ray(square, way), self._ray(square, OPPOSITES[way])) for way in self._ways(square, 2)
        )

    def placements(self, squares: Places, picture: Picture) -> tuple[Placement, ...]:
        """Each way that the picture fits on the board. On hexagons it leans, as a rhombus does."""
        board = self.board_of(squares)
        if not picture or not board.columns:
            return ()
        wanted = [
            (x, y, member)
            for y, row in enumerate(reversed(picture))
            for x, member in enumerate(row)
            if member
        ]

        def laid(column: int, row: int) -> Placement:
            def lean(y: int) -> int:
                return (y + board.indent(row) - board.indent(row + y)) // 2 if board.shape == "hexes" else 0

            return tuple((board.at(column + x + lean(y), row + y), member) for x, y, member in wanted)

        ways = (
            laid(column, row)
            for row in range(1, board.rows - len(picture) + 2)
            for column in range(1, board.columns - len(picture[0]) + 2)
        )
        return tuple(way for way in ways if all(square for square, _ in way))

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
