"""Chooses how a board is drawn."""

from __future__ import annotations

from interpreter.contracts.view import PlaceView
from tui.app.drawing.blocks import Block
from tui.app.drawing.boards.board import Board
from tui.app.drawing.boards.crossings import draw_crossings
from tui.app.drawing.boards.grids import draw_grid
from tui.app.drawing.boards.maps import draw_map
from tui.app.drawing.boards.tilings import draw_tiling
from tui.app.drawing.boards.tracks import draw_track
from tui.app.drawing.scene import Scene


def draw_board(scene: Scene, place: PlaceView, step: int) -> Block:
    """The board that a place is on. `step` counts down its sizes, from 0 to 7."""
    board = Board(scene, place)
    if board.plan["shape"] == "map":
        return draw_map(board, step)
    if board.plan["shape"] == "track":
        return draw_track(board, step)
    if board.plan["shape"] == "hexes" or board.layers:
        return draw_tiling(board, step)
    return draw_crossings(board, step) if board.plan.get("lines") else draw_grid(board, step)
