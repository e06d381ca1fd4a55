"""What a view says of boards. Everyone knows all of it, and it never changes."""

from __future__ import annotations

from interpreter.contracts.view import BoardView, PlaceView, ZoneView
from interpreter.ir.layout import Layout
from interpreter.knowledge.views.phrases import Phrasebook
from rulesdsl.model.boards import Board
from rulesdsl.model.declarations import Zone


def _needs_describing(board: Board, zone: Zone) -> bool:
    """A plain grid does not."""
    is_styled = zone.board is not None and (zone.board.has_lines or zone.board.color)
    return bool(board.shape != "squares" or board.holes or board.layers or is_styled)


def describe_board(view: ZoneView, layout: Layout) -> None:
    plan, board = (
        layout.model.zones[view["name"]].board,
        layout.geometry.board_of(layout.places_of(view["name"])),
    )
    assert plan
    if view["look"] == "grid":
        view["columns"], view["rows"] = board.columns, board.rows
    if not _needs_describing(board, layout.model.zones[view["name"]]) or not board.spots:
        return
    drawn: BoardView = {"shape": board.shape, "width": board.size[0], "height": board.size[1]}
    if plan.has_lines:
        drawn["lines"] = True
    if plan.color:
        drawn["color"] = plan.color
    if plan.rim:
        drawn["rim"] = dict(plan.rim)
    if plan.base:
        drawn["of"] = plan.base
    if board.shape == "track":
        drawn["loop"] = board.loops
    if board.drawing:
        drawn["picture"] = list(board.picture)
        drawn["links"] = [
            {
                "ends": [board.named[end].place - board.first for end in link.ends],
                "line": [list(point) for point in link.line],
            }
            for link in board.links
        ]
    view["board"] = drawn


def describe_spot(view: PlaceView, number: int, layout: Layout, phrasebook: Phrasebook) -> None:
    place, board, spot = layout.places[number], layout.geometry.boards[number], layout.geometry.spots[number]
    if place.column:
        view["column"], view["row"] = place.column, place.row
    if _needs_describing(board, place.zone):
        view["at"] = list(spot.at)
    if board.base and board.base.drawing:
        view["ends"] = [layout.places[each].name for each in spot.touching if each in board.base.places]
    if details := place.details:
        if details.title:
            view["title"] = details.title
        if details.color:
            view["color"] = details.color
        if details.fields:
            view["fields"] = {
                name: phrasebook.field(value.type, place.fields[name])
                for name, value in details.fields.items()
            }
