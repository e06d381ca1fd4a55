"""Draws squares, hexagons, tracks and maps as plain shapes, from the positions that views give."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from statistics import fmean
from typing import NamedTuple

from interpreter.contracts.view import PlaceView, ZoneView
from interpreter.rulebook.wording import capitalised
from rulesdsl.diagnostics import cells
from rulesdsl.model.boards import CORNERS
from tui.kit.colors import INK, color, tint
from tui.kit.parts import Shape
from tui.kit.sizes import Size

Point = tuple[float, float]

_LIGHT, _DARK, _GROUND, _LINE, _FAINT = "#fdf9ef", "#e2d0a9", "#f3ead4", "#6b5433", "#85704d"
_FRAME = 8
# From one place to the next, in millimetres. A board is split over pages rather than be made smaller.
_LEAST_PITCH, _LEAST_WITH_CORNERS, _MOST_PITCH = 14.5, 32, 56
_LARGEST_TOKEN = 36


class Layer(NamedTuple):
    """A board, or the corners or edges that lie on one."""

    zone: ZoneView
    places: list[PlaceView]


@dataclass
class Drawing:
    size: Size
    fullness: float  # its places' size, over the least that is comfortable
    token: float
    paint: Callable[[], list[Shape]]
    # For each place: where its first piece lies, and which way the next ones go.
    stacks: list[tuple[Point, Point]]

    @cached_property
    def shapes(self) -> list[Shape]:
        return self.paint()


def drawing_of(board: Layer, extras: list[Layer], card: Size | None) -> Callable[[Size], Drawing]:
    """Gives the largest drawing that fits a room. With `card`, each place is large enough for one."""
    shape = board.zone["board"]["shape"] if "board" in board.zone else "squares"
    kind = {"hexes": _Hexagons, "track": _Track, "map": _Map}.get(shape, _Squares)
    return kind(*board, extras, card).within


def _label(text: str, x: float, y: float, width: float, height: float, fill: str, points: float) -> Shape:
    return Shape("label", ((x, y),), (width, height), fill, weight=points, text=text)


def _fill(place: PlaceView, otherwise: str) -> str:
    shade = color(place.get("color", ""))
    return tint(shade, 0.38) if shade else otherwise


def _figures(place: PlaceView) -> str:
    fields = place.get("fields", {}).items()
    return " · ".join(
        f"{capitalised(name)} {each['title']}"
        if each["value"].lstrip("-").isdigit()
        else _worded(name, each["title"])
        for name, each in fields
        if each["value"] not in ("0", "none", "false", "")
    )


def _worded(name: str, title: str) -> str:
    return capitalised(name) if title == "true" else title


class _Squares:
    """Positions are in the view's units, which `point` turns into millimetres."""

    outline = tuple(CORNERS["squares"].values())

    def __init__(
        self, zone: ZoneView, places: list[PlaceView], extras: list[Layer], card: Size | None
    ) -> None:
        self.zone, self.places, self.extras, self.card = zone, places, extras, card
        board = zone.get("board")
        self.has_lines = bool(board and board.get("lines"))
        self.color = color(board.get("color", "")) if board else ""
        # A colour of its own takes the place of the chequers.
        self.light, self.dark = (tint(self.color, 0.4),) * 2 if self.color else (_LIGHT, _DARK)
        self.ground = tint(self.color, 0.4 if self.has_lines else 0.18) if self.color else _GROUND
        self.at = {place["name"]: self.position(place) for place in places}
        self.at |= {place["name"]: self.position(place) for _, others in extras for place in others}
        xs, ys = zip(*(self.at[place["name"]] for place in places), strict=True)
        reach = self.reach()
        self.origin = (min(xs) - reach[0], min(ys) - reach[1])
        self.extent = Size(max(xs) + reach[0] - self.origin[0], max(ys) + reach[1] - self.origin[1])
        self.frame = 0.0 if card else _FRAME * (1.5 if extras else 1)

    def position(self, place: PlaceView) -> Point:
        if "at" in place:
            return place["at"][0], place["at"][1]
        return 2 * place["column"] - 1, 2 * (self.zone["rows"] - place["row"]) + 1

    def reach(self) -> Point:
        """From a place's centre to its furthest sides."""
        return 1, 1

    def least_unit(self) -> Size:
        pitch = _LEAST_WITH_CORNERS if self.extras else _LEAST_PITCH
        return Size(self.card.width / 2, self.card.height / 2) if self.card else Size(pitch / 2, pitch / 2)

    def pitch(self, unit: Size) -> float:
        return 2 * unit.width

    def within(self, room: Size) -> Drawing:
        least = self.least_unit()
        fullness = min(
            (room.width - 2 * self.frame) / (self.extent.width * least.width),
            (room.height - 2 * self.frame) / (self.extent.height * least.height),
        )
        fullness = min(fullness, 1 if self.card else max(1, _MOST_PITCH / self.pitch(least)))
        unit = Size(least.width * fullness, least.height * fullness)
        size = Size(*(self.extent[axis] * unit[axis] + 2 * self.frame for axis in (0, 1)))
        stacks = [self.stack(place, unit) for place in self.places]
        return Drawing(size, fullness, self.token(unit), lambda: self.paint(size, unit), stacks)

    def token(self, unit: Size) -> float:
        return min(self.pitch(unit) * (0.42 if self.extras else 0.92), _LARGEST_TOKEN)

    def point(self, at: Point, unit: Size) -> Point:
        x, y = ((at[axis] - self.origin[axis]) * unit[axis] + self.frame for axis in (0, 1))
        return round(x, 2), round(y, 2)

    def centre(self, place: PlaceView, unit: Size) -> Point:
        return self.point(self.at[place["name"]], unit)

    def stack(self, place: PlaceView, unit: Size) -> tuple[Point, Point]:
        return self.centre(place, unit), (0.05, -0.05)

    def paint(self, size: Size, unit: Size) -> list[Shape]:
        shapes = []
        if self.frame:
            middle = (size.width / 2, size.height / 2)
            shapes.append(
                Shape("box", (middle,), (size.width - 0.6, size.height - 0.6), self.ground, _LINE, 0.6)
            )
        shapes += self.beneath(unit)
        shapes += [shape for place in self.places for shape in self.place(place, unit)]
        for zone, places in sorted(self.extras, key=lambda each: each[0]["board"]["shape"] == "corners"):
            shapes += [shape for place in places for shape in self.extra(zone, place, unit)]
        return shapes

    def corners(self, place: PlaceView, unit: Size) -> tuple[Point, ...]:
        x, y = self.centre(place, unit)
        return tuple((x + dx * unit.width, y + dy * unit.height) for dx, dy in self.outline)

    def beneath(self, unit: Size) -> list[Shape]:
        """The letters of the columns and the numbers of the rows."""
        if not self.frame:
            return []
        shapes, out = [], self.frame - _FRAME / 2
        (left, top), (right, bottom) = (
            self.point(
                (self.origin[0] + far * self.extent.width, self.origin[1] + far * self.extent.height), unit
            )
            for far in (0, 1)
        )
        if not self.has_lines:  # It shows through the holes.
            corners = ((left, top), (right, top), (right, bottom), (left, bottom))
            shapes.append(Shape("polygon", corners, fill=_FAINT))
        columns = {place["column"]: self.centre(place, unit)[0] for place in self.places}
        rows = {place["row"]: self.centre(place, unit)[1] for place in self.places}
        for column, x in columns.items():
            letter = chr(ord("a") + column - 1)
            shapes += [_label(letter, x, y, 7, 6, _LINE, 11) for y in (top - out, bottom + out)]
        for row, y in rows.items():
            shapes += [_label(str(row), x, y, 7, 6, _LINE, 11) for x in (left - out, right + out)]
        return shapes

    def place(self, place: PlaceView, unit: Size) -> list[Shape]:
        x, y = self.centre(place, unit)
        name, room = (
            place["name"].rpartition(".")[2] if self.card else "",
            Size(1.8 * unit.width, 1.8 * unit.height),
        )
        if self.has_lines:
            return [*self.crossing(place, unit), *self.words(place, name, (x, y), room)]
        is_dark = (place["column"] + place["row"]) % 2 == 0
        fill = _fill(place, (self.ground if self.card else self.dark) if is_dark else self.light)
        square = Shape("polygon", self.corners(place, unit), fill=fill, stroke=_LINE, weight=0.25)
        return [square, *self.words(place, name, (x, y), room)]

    @cached_property
    def _cells(self) -> dict[tuple[int, int], PlaceView]:
        return {(place["column"], place["row"]): place for place in self.places}

    def crossing(self, place: PlaceView, unit: Size) -> list[Shape]:
        """Its lines to the right and upwards, and a spot if it has a colour."""
        centre, column, row = self.centre(place, unit), place["column"], place["row"]
        others = filter(None, map(self._cells.get, [(column + 1, row), (column, row + 1)]))
        lines = [Shape("line", (centre, self.centre(each, unit)), stroke=INK, weight=0.3) for each in others]
        spot = Shape("disc", (centre,), (unit.width / 3,) * 2, color(place.get("color", "")))
        return [*lines, *[spot] * bool(spot.fill)]

    def words(self, place: PlaceView, name: str, centre: Point, room: Size) -> list[Shape]:
        """Its title and figures, or failing those its name."""
        (x, y), title, figures = centre, place.get("title", ""), _figures(place)
        points = min(14, max(7, room.width * 0.42))
        if not title and not figures:
            return [_label(name, x, y, room.width, room.height / 2, _FAINT, points * 0.9)] if name else []
        if not (title or name) or not figures:
            return [_label(title or figures, x, y, room.width, room.height * 0.8, INK, points)]
        return [
            _label(title or name, x, y - room.height * 0.17, room.width, room.height * 0.4, INK, points),
            _label(figures, x, y + room.height * 0.22, room.width, room.height * 0.34, _LINE, points * 0.78),
        ]

    def extra(self, zone: ZoneView, place: PlaceView, unit: Size) -> list[Shape]:
        """A corner or an edge."""
        (x, y), pitch = self.centre(place, unit), self.pitch(unit)
        side = pitch * (0.24 if zone["board"]["shape"] == "corners" else 0.09)
        said = place.get("title", "") or _figures(place)
        side = max(side, pitch * 0.24) if said else side
        disc = Shape("disc", ((x, y),), (side, side), _fill(place, "#ffffff"), _LINE, 0.25)
        return [disc, *[_label(said, x, y, side * 0.85, side * 0.7, INK, 8)] * bool(said)]


class _Hexagons(_Squares):
    outline = tuple(CORNERS["hexes"].values())

    def reach(self) -> Point:
        return 2, 4

    def least_unit(self) -> Size:
        pitch = math.hypot(*self.card) if self.card else _LEAST_WITH_CORNERS if self.extras else _LEAST_PITCH
        return Size(pitch / 4, pitch / 4 / math.sqrt(3))

    def pitch(self, unit: Size) -> float:
        return 4 * unit.width

    def beneath(self, unit: Size) -> list[Shape]:
        """The rim: bands along the outer sides of the outer places, which then cover half of each."""
        rim = self.zone["board"].get("rim", {})
        rows: dict[int, list[PlaceView]] = {}
        for place in self.places:
            rows.setdefault(place["row"], []).append(place)
        shapes = []
        for row, place in ((row, place) for row, places in rows.items() for place in places):
            (x, y), corners = self.centre(place, unit), self.corners(place, unit)
            for start, end in pairwise((*corners, corners[0])):
                right, down = (start[0] + end[0]) / 2 - x, (start[1] + end[1]) / 2 - y
                faces = {
                    "top": row == max(rows) and down < -0.1,
                    "bottom": row == min(rows) and down > 0.1,
                    "left": place is rows[row][0] and right < -0.1,
                    "right": place is rows[row][-1] and right > 0.1,
                }
                if side := next((side for side in faces if faces[side] and side in rim), ""):
                    shapes.append(Shape("line", (start, end), stroke=color(rim[side]), weight=4))
        return shapes

    def place(self, place: PlaceView, unit: Size) -> list[Shape]:
        (x, y), pitch = self.centre(place, unit), self.pitch(unit)
        fill = _fill(place, self.light)
        outline = Shape("polygon", self.corners(place, unit), fill=fill, stroke=_LINE, weight=0.35)
        name = place["name"].rpartition(".")[2]
        return [outline, *self.words(place, name, (x, y), Size(pitch * 0.78, pitch * 0.66))]


class _Track(_Squares):
    @cached_property
    def has_points(self) -> bool:
        """Two facing rows of stacks are drawn as long triangles."""
        rows = {self.at[place["name"]][1] for place in self.places}
        return self.zone["look"] == "column" and len(rows) == 2 and not self.card

    def least_unit(self) -> Size:
        if self.card:
            return Size(self.card.width / 2 + 5, self.card.height / 2 + 5)
        if self.has_points:
            return Size(9, 9 * 4.2)
        return Size(12, 12 * (3 if self.zone["look"] == "column" else 1))

    def token(self, unit: Size) -> float:
        return min(unit.width * (1.8 if self.has_points else 1.3), _LARGEST_TOKEN)

    def _inwards(self, place: PlaceView) -> int:
        return 1 if self.at[place["name"]][1] < self.origin[1] + self.extent.height / 2 else -1

    def stack(self, place: PlaceView, unit: Size) -> tuple[Point, Point]:
        if not self.has_points:
            return super().stack(place, unit)
        (x, y), way = self.centre(place, unit), self._inwards(place)
        return (x, y - way * (unit.height - self.token(unit) / 2)), (0, way * 0.86)

    def beneath(self, unit: Size) -> list[Shape]:
        if self.has_points:
            (left, top), width, height = (
                self.point(self.origin, unit),
                *(self.extent[at] * unit[at] for at in (0, 1)),
            )
            corners = ((left, top), (left + width, top), (left + width, top + height), (left, top + height))
            middle = ((left + width / 2, top), (left + width / 2, top + height))
            bar = [Shape("line", middle, stroke=_LINE, weight=2)] * (len(self.places) % 4 == 0)
            return [Shape("polygon", corners, fill=_LIGHT, stroke=_LINE, weight=0.35), *bar]
        route = [self.centre(place, unit) for place in self.places]
        route += route[:1] * (self.zone["board"].get("loop", False) and len(route) > 2)
        shapes = [Shape("line", tuple(route), stroke=_DARK, weight=min(unit) * 0.7)] if route[1:] else []
        for (x, y), (to_x, to_y) in pairwise(route):
            length, side = math.hypot(to_x - x, to_y - y), min(min(unit) * 0.12, 2.5)
            dx, dy = (to_x - x) / length * side, (to_y - y) / length * side
            x, y = (x + to_x) / 2, (y + to_y) / 2
            head = (
                (x + dx, y + dy),
                (x - dx - dy * 1.3, y - dy + dx * 1.3),
                (x - dx + dy * 1.3, y - dy - dx * 1.3),
            )
            shapes.append(Shape("polygon", head, fill=_LINE))
        return shapes

    def place(self, place: PlaceView, unit: Size) -> list[Shape]:
        (x, y), number = self.centre(place, unit), place["label"]["title"] if "label" in place else ""
        if self.has_points:
            way = self._inwards(place)
            base, is_dark = y - way * unit.height, self.places.index(place) % 2
            corners = ((x - unit.width, base), (x + unit.width, base), (x, y + way * unit.height * 0.8))
            fill = _fill(place, "#b98d5a" if is_dark else _DARK)
            return [
                Shape("polygon", corners, fill=fill, stroke=_LINE, weight=0.25),
                _label(number, x, base - way * _FRAME / 2, 2 * unit.width, 6, _LINE, 11),
                *self.words(
                    place, "", (x, base + way * unit.width), Size(1.5 * unit.width, 1.6 * unit.width)
                ),
            ]
        gap = min(unit) * 0.4 if not self.card else 10
        box = Size(2 * unit.width - gap, 2 * unit.height - gap)
        shapes = [Shape("box", ((x, y),), box, _fill(place, _LIGHT), _LINE, 0.35)]
        if "title" not in place and not _figures(place):
            return [
                *shapes,
                _label(number, x, y, box.width * 0.8, box.height * 0.6, _FAINT, min(20, box.width * 0.75)),
            ]
        shapes.append(_label(number, x, y - box.height / 2 + 2.8, box.width * 0.8, 4, _FAINT, 8))
        return shapes + self.words(place, "", (x, y + 1.8), Size(box.width - 2, box.height - 6))


class _Map(_Squares):
    """The picture is stretched to the paper, for a line of text is a poor measure of distance."""

    def __init__(
        self, zone: ZoneView, places: list[PlaceView], extras: list[Layer], card: Size | None
    ) -> None:
        super().__init__(zone, places, extras, card)
        self.frame, self.node = 6, Size(card.width + 6, card.height + 14) if card else Size(32, 24)

    def position(self, place: PlaceView) -> Point:
        return self._middles.get(place["name"], place["at"][0]), place["at"][1]

    @cached_property
    def _middles(self) -> dict[str, float]:
        """Of each name. Places above one another share theirs, so that an upright link stays upright."""
        starts = [place["at"][0] for place in self.places]
        widths = [cells(place["name"].rpartition(".")[2]) for place in self.places]
        columns = {index: {index} for index in range(len(starts))}
        for link in self.zone["board"].get("links", []):
            xs, ends = {x for x, _ in link["line"]}, link["ends"]
            if len(xs) == 1 and all(0 <= min(xs) - starts[end] < widths[end] for end in ends):
                joined = columns[ends[0]] | columns[ends[1]]
                columns |= dict.fromkeys(joined, joined)
        return {
            place["name"]: fmean(starts[each] + widths[each] / 2 for each in columns[index])
            for index, place in enumerate(self.places)
        }

    def reach(self) -> Point:
        return 0, 0

    def _gap(self, unit: Size) -> float:
        """Between the two nearest places, centre to centre, measured in places."""
        return min(
            (
                max(dx * unit.width / self.node.width, dy * unit.height / self.node.height)
                for dx, dy in self._apart
            ),
            default=2,
        )

    @cached_property
    def _apart(self) -> set[Point]:
        spots = [self.at[place["name"]] for place in self.places]
        return {(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in combinations(spots, 2)}

    def within(self, room: Size) -> Drawing:
        spans = [room[axis] - 2 * self.frame - self.node[axis] for axis in (0, 1)]
        across, down = (spans[axis] / max(self.extent[axis], 1) for axis in (0, 1))
        # A character is about twice as tall as it is wide, and the picture should stay recognisable.
        unit = Size(min(across, down, self.node.width / 3), min(down, 5 * across, self.node.height * 2))
        size = Size(*(self.extent[axis] * unit[axis] + 2 * self.frame + self.node[axis] for axis in (0, 1)))
        stacks = [self.stack(place, unit) for place in self.places]
        return Drawing(size, self._gap(unit) / 1.25, 16, lambda: self.paint(size, unit), stacks)

    def point(self, at: Point, unit: Size) -> Point:
        x, y = super().point(at, unit)
        return x + self.node.width / 2, y + self.node.height / 2

    def paint(self, size: Size, unit: Size) -> list[Shape]:
        middle, links = (size.width / 2, size.height / 2), self.zone["board"].get("links", [])
        shapes = [Shape("box", (middle,), (size.width - 0.6, size.height - 0.6), self.ground, _LINE, 0.6)]
        said = {frozenset(place["ends"]): place for _, places in self.extras for place in places}
        labels = []
        for link in links:
            ends = [self.places[index] for index in link["ends"]]
            start, end = (self.centre(place, unit) for place in ends)
            bend = self._bend(start, end, size, unit)
            place = said.get(frozenset(each["name"] for each in ends))
            shade = color(place.get("color", "")) if place else ""
            shapes.append(Shape("curve", (start, bend, end), stroke=shade or _FAINT, weight=1.3))
            if place and (text := " · ".join(filter(None, [place.get("title"), _figures(place)]))):
                (x, y), width = _along(start, bend, end, 0.5), min(3 + 1.55 * len(text), 24)
                labels += [
                    Shape("box", ((x, y),), (width, 6), "#ffffff", _LINE, 0.25),
                    _label(text, x, y, width - 1.5, 5, INK, 8),
                ]
        return shapes + [shape for place in self.places for shape in self.place(place, unit)] + labels

    def _bend(self, start: Point, end: Point, size: Size, unit: Size) -> Point:
        """The least bow that takes a link past the places in its way, and keeps it on the board."""
        others = [at for at in (self.centre(place, unit) for place in self.places) if at not in (start, end)]
        (dx, dy), middle = (end[0] - start[0], end[1] - start[1]), _along(start, start, end, math.sqrt(0.5))
        bows = [0, *(side * step / 10 for step in range(1, 11) for side in (1, -1))]
        bends = [(middle[0] - dy * bow, middle[1] + dx * bow) for bow in bows]

        def collisions(bend: Point) -> int:
            points = [_along(start, bend, end, step / 20) for step in range(1, 20)]
            outside = sum(not (2 < x < size.width - 2 and 2 < y < size.height - 2) for x, y in points)
            return 20 * outside + sum(
                abs(x - other[0]) < self.node.width / 2 + 1 and abs(y - other[1]) < self.node.height / 2 + 1
                for x, y in points
                for other in others
            )

        return next((bend for bend in bends if not collisions(bend)), None) or min(bends, key=collisions)

    def place(self, place: PlaceView, unit: Size) -> list[Shape]:
        (x, y), name = self.centre(place, unit), capitalised(place["name"].rpartition(".")[2])
        shrunk = min(1, self._gap(unit) / 1.1)
        width, height = self.node.width * shrunk, self.node.height * shrunk
        shapes = [Shape("box", ((x, y),), (width, height), _fill(place, _LIGHT), _LINE, 0.5)]
        shapes.append(_label(place.get("title", name), x, y - height / 2 + 4.5, width - 3, 6.5, INK, 12))
        if figures := _figures(place):
            shapes.append(_label(figures, x, y + height / 2 - 3.6, width - 3, 5, _LINE, 8))
        return shapes


def _along(start: Point, bend: Point, end: Point, part: float) -> Point:
    x, y = (
        (1 - part) ** 2 * start[at] + 2 * part * (1 - part) * bend[at] + part**2 * end[at] for at in (0, 1)
    )
    return x, y
