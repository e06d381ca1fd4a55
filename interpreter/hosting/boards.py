"""Checks the boards in a view from a host, since a screen draws by their numbers."""

from __future__ import annotations

from collections import Counter

from interpreter.contracts.view import BoardView, ViewData
from rulesdsl import limits

# No board's drawing is wider or higher than this, in its own units.
_LARGEST = {
    "squares": 2 * limits.GRID_ROWS,
    "hexes": 6 * limits.GRID_ROWS + 2,
    "map": max(limits.MAP_WIDTH, limits.MAP_LINES),
}
_LONGEST_TRACK = 2 * limits.TRACK_PLACES


def check_boards(view: ViewData) -> None:
    """Raises `ValueError` for one that could not be drawn."""
    boards = {zone["name"]: zone["board"] for zone in view["zones"] if "board" in zone}
    places = [place for place in view["places"] if place["zone"] in boards]
    names, sizes = {place["name"] for place in places}, Counter(place["zone"] for place in places)
    for name, board in boards.items():
        links, base = board.get("links", []), boards.get(board.get("of", name))
        sides = board["width"], board["height"]
        is_sound = (
            base is not None
            and "of" not in base
            and min(sides) >= 0
            and max(sides) <= _LARGEST.get(base["shape"], _LONGEST_TRACK)
            and len(board.get("picture", ())) <= limits.MAP_LINES
            and all(len(link["ends"]) == 2 for link in links)
            and all(0 <= end < sizes[name] for link in links for end in link["ends"])
            and all(_is_on(board, point) for link in links for point in link["line"])
        )
        if not is_sound:
            raise ValueError("a board is too large, or names something that is not on it")
    for place in places:
        ends = place.get("ends", [place["name"]] * 2)
        if (
            not _is_on(boards[place["zone"]], place.get("at", []))
            or len(ends) != 2
            or not names.issuperset(ends)
        ):
            raise ValueError("a place is not on its board")


def _is_on(board: BoardView, point: list[int]) -> bool:
    return len(point) == 2 and 0 <= point[0] <= board["width"] and 0 <= point[1] <= board["height"]
