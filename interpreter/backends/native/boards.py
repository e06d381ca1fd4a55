"""A game's boards as the runtime reads them. `runtime/boards.h` has the structures."""

from __future__ import annotations

from array import array
from typing import Any, get_args

from interpreter.ir.layout import Layout
from rulesdsl.model.boards import Board, Shape, Spot
from rulesdsl.model.geometry import Geometry


def spots_of(layout: Layout) -> list[Any]:
    geometry, nowhere = layout.geometry, Spot("", (0, 0))
    boards: dict[Board, list[Any]] = {}
    words: list[Any] = []
    for place in range(len(layout.places)):
        board, spot = geometry.board_of([place]), geometry.spots.get(place, nowhere)
        if board not in boards:
            boards[board] = _described(board, geometry)
        junctions = (*geometry.junctions(place), 0, 0)[:2]
        small = [*spot.steps, max(spot.column - 1, 0), max(spot.row - 1, 0), *junctions, 0, 0, 0]
        words += [*array("q", array("H", small).tobytes()), boards[board], spot.neighbours, spot.touching]
    return words


def _described(board: Board, geometry: Geometry) -> list[Any]:
    cells = [board.at(x + 1, y + 1) for y in range(board.rows) for x in range(board.columns)]
    sizes = board.first, len(board.spots), board.columns, board.rows
    shape = get_args(Shape).index(board.shape)
    return [shape, *sizes, board.leans, board.loops, cells, geometry.directions(board.places)]
