from tests.boards.support import LAND, assert_all


def test_squares_have_four_neighbours_or_eight():
    assert_all(
        "board: {grid: 3x3}\nother: {grid: 3x3, diagonals: true}",
        "neighbours(board.b2) == [board.b1, board.a2, board.c2, board.b3]",
        "count(neighbours(other.b2)) == 8 and count(neighbours(other.a1)) == 3",
        "distance(board.a1, board.c3) == 4 and distance(other.a1, other.c3) == 2",
        "distance(board.a1, other.a1) == 9999",
    )


def test_a_ray_stops_at_a_hole_and_a_leap_goes_over_it():
    assert_all(
        "board: {grid: 4x2, holes: [c1]}",
        "count(board) == 7 and c1 == none",
        "ray(a1, right) == [b1] and reach(b1, leaps(2, 0)) == [d1]",
        "path(b1, d1) == [b2, c2, d2, d1]",
    )


def test_hexagons_in_each_outline():
    assert_all(
        "board: {hexes: 3x3}",
        "neighbours(b2) == [b1, c1, a2, c2, a3, b3]",
        "distance(a1, c3) == 4 and distance(c1, a3) == 2",
        "ray(c1, up_left) == [b2, a3] and count(lines(board, 3)) == 7",
    )
    assert_all(
        "board: {hexes: {columns: 3, rows: 3, shape: rectangle}}",
        "neighbours(b2) == [b1, c1, a2, c2, b3, c3] and ray(a1, up_right) == [a2, b3]",
    )
    assert_all(
        "board: {hexes: {radius: 3}}",
        "count(board) == 37 and all(distance(d4, cell) <= 3 for cell in board)",
        "count(reach(d4, leaps(2, 1))) == 12",
        "all(distance(d4, cell) == 3 for cell in reach(d4, leaps(2, 1)))",
    )


def test_corners_and_edges_are_shared():
    assert_all(
        "board: {hexes: {radius: 2}}\ncorner: {corners_of: board}\nroad: {edges_of: board}",
        "count(corner) == 54 and count(road) == 72",
        "c3_ne == d3_nw and c3_right == d3_left and link(c3, d3) == c3_right",
        "touching(c3_ne, board) == [c3, d3, c4] and count(touching(c3, corner)) == 6",
        "touching(c3_right, corner) == [c3_se, c3_ne] and link(c3_se, c3_ne) == c3_right",
        "count(neighbours(c3_ne)) == 3 and count(neighbours(c3_right)) == 4",
    )


def test_the_longest_route_does_not_turn_back_at_a_fork_or_pass_a_stop():
    assert_all(
        "board: {hexes: {radius: 2}}\ncorner: {corners_of: board}\nroad: {edges_of: board}",
        "longest_route(touching(c3_ne, road)) == 2",
        "longest_route(touching(c3, road)) == 6",
        "longest_route(touching(c3, road) + touching(d3, road)) == 11",
        "longest_route(touching(c3, road), [c3_n, c3_s]) == 3",
    )


def test_tracks():
    assert_all(
        "pit: {track: 5, loop: true}\nlane: {track: 4, holes: number == 2}\nhome: {track: 2, per: player}",
        "walk(pit4, 7) == [pit5, pit1, pit2, pit3, pit4, pit5, pit1] and along(pit1, -1) == pit5",
        "ray(pit4, forward) == [pit5, pit1, pit2, pit3] and distance(pit1, pit5) == 1",
        "along(lane1, 1) == lane3 and along(lane1, 3) == none and walk(lane4, -9) == [lane3, lane1]",
        "lane3.number == 3 and neighbour(p2.home1, forward) == p2.home2",
    )


def test_a_map_and_its_links():
    assert_all(
        LAND,
        "neighbours(moor) == [fen, crag, wold] and not neighbours(isle)",
        "neighbour(fen, down_right) == wold and ray(fen, right) == [moor, crag]",
        "link(moor, fen).length == 3 and link(fen, crag) == none and moor_fen == fen_moor",
        "moor.worth == 2 and fen.worth == 0",
        "path(fen, vale) == [wold, vale] and path(fen, vale, [moor, crag]) == [moor, crag, vale]",
        "longest_route(road by it.length) == 9",
    )


def test_regions_follow_the_pieces():
    assert_all(
        "board: {grid: 4x3}",
        "connected(a1, board where it) == [a1, b1, b2] and not connected(c1, board where it)",
        "regions(board where it) == [[a1, b1, b2], [d2], [c3]]",
        "neighbours(connected(a1, board where it)) == [c1, a2, c2, b3]",
        "b2 in connected(a1, board where it) and not (c3 in connected(a1, board where it))",
        "(ray(a1, right) while it) == [b1]",
        stones=["a1", "b1", "b2", "c3", "d2"],
    )


def test_a_flood_of_a_large_board():
    assert_all(
        "board: {hexes: 26x21}",
        "count(connected(a1, board where not it)) == 545 and z21 in connected(a1, board where not it)",
        stones=["c1"],
    )


def test_a_search_leaves_alone_the_list_that_it_is_part_of():
    assert_all(
        "board: {grid: 4x1}",
        "[distance(a1, each, board where not it) for each in board] == [0, 1, 2, 9999]",
        "[longest_route(neighbours(each) + [each] where not it) for each in board] == [2, 2, 1, 1]",
        stones=["c1"],
    )
