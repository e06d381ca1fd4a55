import pytest

from rulesdsl import RulesError, limits
from tests.boards.support import LAND, error_in, game_with
from tests.support.tiny import played


def map_of(*lines, bar="|"):
    return f"land:\n  map: {bar}\n" + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize(
    ("zones", "under", "message"),
    [
        (map_of("fen --- moor --"), "-", "this line leads to no place to its right"),
        (map_of("fen  moor", " |", " |", "     wold"), "|", "this line leads to no place below"),
        (map_of("fen --- moor", "     |", "    wold"), "|", "this line leads to no place above"),
        (map_of("fen --- moor --- fen"), "fen", "`fen` is on this map twice"),
        (map_of("fen === moor"), "=", "`=` means nothing on a map"),
        (map_of("fen --- 2nd"), "2nd", "a place's name cannot start with a digit"),
        (map_of("fen --- box"), "box", "`box` is already the name of a zone"),
        (map_of("fen", "|||", "moor"), "|", "`fen` and `moor` are joined twice"),
        (map_of("fen", "|", "moor", bar=">"), "f", "the lines of this map have been run together"),
        (map_of("  fen", "   |", "a--moor"), "|", "the first line of this picture is indented further"),
        (map_of("fen") + "  links: [fen - mor]", "mor", "this map has no `mor`"),
        (
            map_of("fen - moor") + "  links: {fen - moor: {toll: 1}}",
            "fen - moor",
            "only links that are places",
        ),
        ("board: {grid: 3x3, track: 4}", "track", "a zone cannot have both `grid` and `track`"),
        ("board: {grid: 3x3, loop: true}", "loop", "`loop` goes only with `track`"),
        ("board: {hexes: 5}", "5", "this is not a board's size"),
        ("board: {hexes: 2x2, holes: [c9]}", "c9", "`board` has no place named `c9`"),
        ("board: {hexes: 2x2, holes: row > 0}", "hexes", "`board` has no places"),
        ("lane: {track: 3}\ncorner: {corners_of: lane}", "lane", "`lane` has no corners"),
        (f"lane: {{track: {limits.TRACK_PLACES + 1}}}", "501", "this makes 501 places on a track"),
        ("board: {hexes: {radius: 13}}", "13", "this makes 13 rings, which is past the limit of 12"),
        (map_of(*(f"n{n}" for n in range(limits.MAP_LINES + 1))), None, "this map is past the limit of 100"),
        (map_of(f"a {'-' * limits.MAP_WIDTH} b"), None, "this map is wider than the limit of 200"),
    ],
)
def test_a_bad_board_gives_one_error_at_the_slip(zones, under, message):
    text, said, _ = error_in(zones)
    assert said.startswith(message)
    assert under in (text, None)


def test_the_advice_for_an_overhanging_map_works():
    lines = ("  fen", "   |", "a--moor")
    assert error_in(map_of(*lines))[2].startswith("write `|1`")
    geometry = game_with(map_of(*lines, bar="|1")).program.layout.geometry
    assert [len(spot.neighbours) for spot in geometry.spots.values()] == [1, 1, 2]


@pytest.mark.slow
def test_a_tangle_of_routes_says_why_it_is_too_slow():
    steps = "move box.top to b1", "never = longest_route(board where not it) > 30"
    game = game_with("board: {grid: 5x5}", *steps)
    with pytest.raises(RulesError, match="too many routes through these 24 places"):
        played(game)


def test_a_misspelt_place_is_guessed():
    assert "`moor`" in error_in(LAND, "move box.top to mooor")[2]


def test_a_loop_cannot_follow_its_step():
    assert error_in(LAND, "move box.top to each for each in land")[:2] == (
        "for",
        "`for` cannot follow a step",
    )
