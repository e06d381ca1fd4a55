"""Boards in moves and views."""

import copy

import pytest

from interpreter.hosting.boards import check_boards
from rulesdsl import limits
from tests.boards.support import LAND, game_with
from tests.support.oracle import play_every_way
from tests.support.tiny import held, played

SITES = (
    LAND
    + "board: {hexes: 2x2}\ncorner: {corners_of: board}\nown: {grid: 2x1, per: player}\nwall: {edges_of: own}"
)


def view_of(zones):
    return played(game_with(zones)).view(0).to_dict()


def named(items, name):
    return next(each for each in items if each["name"] == name)


def test_a_plain_grid_is_sent_as_the_first_release_sent_it():
    view = view_of("board: {grid: 2x2}")
    zone, place = named(view["zones"], "board"), named(view["places"], "b2")
    assert {*zone} == {"name", "title", "about", "look", "holds", "ordered", "shown", "columns", "rows"}
    assert {*place} == {"name", "zone", "owner", "parent", "column", "row", "cards", "status"}


@pytest.mark.parametrize("holds", [1, 2])
def test_a_board_that_comes_back_is_known_on_both_back_ends(holds):
    shift = "shift: {offered: turn, choose: {goal: board where not it}, do: move first(stones) to goal}"
    steps = ["{while: 'not times_faced(p1, board)', do: ask p1 for turn}", "win p2"]
    game = game_with(f"board: {{hexes: 2x2, holds: {holds}}}", *steps, actions=shift)
    state = game.start(0)
    for move in ["shift a1", "shift b1", "shift a2", "shift b1"]:
        assert state.result is None
        state.apply(move)
    assert state.result.winners == (1,)
    assert play_every_way(game, 0, moves=9) >= 3


def test_hexagons_are_a_grid_to_a_client_that_knows_no_better():
    view = view_of("board: {hexes: 3x2}")
    zone, place = named(view["zones"], "board"), named(view["places"], "c2")
    assert (zone["look"], zone["columns"], zone["rows"], zone["board"]["shape"]) == ("grid", 3, 2, "hexes")
    assert (place["column"], place["row"]) == (3, 2)


def test_a_guest_accepts_the_largest_boards():
    hexes = f"{{hexes: {limits.GRID_COLUMNS}x{limits.GRID_ROWS}}}"
    check_boards(view_of(f"field: {hexes}\nlane: {{track: {limits.TRACK_PLACES}, columns: 1}}"))


def test_a_hole_is_rubbed_out_of_a_map_with_its_links():
    view = view_of(LAND.replace("  places:", "  holes: [vale]\n  places:"))
    assert named(view["zones"], "land")["board"]["picture"] == [
        "fen --- moor --- crag",
        "   \\   /",
        "    wold                isle",
    ]
    assert named(view["places"], "fen_moor")["ends"] == ["fen", "moor"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda view: named(view["zones"], "land")["board"].update(width=limits.MAP_WIDTH + 1),
        lambda view: named(view["zones"], "land")["board"].update(shape="hexes", height=1_000),
        lambda view: named(view["zones"], "land")["board"]["links"][0].update(ends=[0, 99]),
        lambda view: named(view["zones"], "road")["board"].update(of="nowhere"),
        lambda view: named(view["places"], "fen").update(at=[-1, 0]),
        lambda view: named(view["places"], "fen_moor").update(ends=["fen", "nowhere"]),
    ],
)
def test_a_guest_refuses_a_board_that_cannot_be_drawn(spoil):
    view = copy.deepcopy(view_of(LAND))
    check_boards(view)
    spoil(view)
    with pytest.raises(ValueError, match="board"):
        check_boards(view)


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        ("moor_fen", "fen_moor"),
        ("fen-moor", "fen_moor"),
        ("b1_nw", "a1_ne"),
        ("wall.b1_left", "p1.wall.a1_right"),
    ],
)
def test_a_shared_place_can_be_typed_by_any_of_its_names(typed, place):
    build = "build: {offered: turn, choose: {site: road + corner + me.wall}, do: move box.top to site}"
    assert held(played(game_with(SITES, actions=build), f"build {typed}"), place) == ["stones"]
