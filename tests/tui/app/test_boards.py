"""Each board looks like itself, and can be pointed at."""

import random
from functools import cache
from pathlib import Path

import pytest
from rich.color import Color, ColorSystem

import rulesdsl
from interpreter import Game
from tests.tui.app.driving import SMALL, in_a_loop, seated_at, start
from tests.tui.app.test_table import moves_made
from tests.tui.app.test_whole_games import play_to_the_end
from tui.app.cursor import vertically
from tui.app.drawing.blocks import paint, spots
from tui.app.drawing.boards.board import Board
from tui.app.drawing.boards.shapes import draw_board
from tui.app.drawing.layout import Layout
from tui.app.drawing.scene import Marks, Scene, is_board
from tui.app.pointing import BACK, Pointer, Target
from tui.app.themes import COLORLESS, DARK
from tui.app.wording import Wording

UNBUNDLED = {
    name: str(Path(__file__).parent / "games" / f"{name}.yaml")
    for name in ("island", "circuit", "railways", "fences")
}
BOARDS = [*UNBUNDLED, "hex", "othello", "border-lords", "chess", "go", "backgammon"]
COLORS = [
    "red",
    "orange",
    "yellow",
    "green",
    "cyan",
    "blue",
    "purple",
    "pink",
    "brown",
    "grey",
    "white",
    "black",
]
FELT, PHONE = (80, 17), (43, 30)
PLACING = """\
format: 1
title: Placing
players: 2
kinds:
  side:
    dark: {symbol: ●, letter: D, color: black, player: p1}
    light: {symbol: ○, letter: L, color: white, player: p2}
cards:
  stones: {for: {side: side}, copies: 12, look: %s, into: side.player.bag}
zones:
  board: %s
  bag: {per: player, shown: false}
actions:
  put: {offered: turn, choose: {spot: board}, do: move me.bag.top to spot}
flow:
  main: [{turns: player, while: player.bag, do: ask player for turn}]
result: {score: 0}
"""


@pytest.fixture
def placing(tmp_path):
    def write(board, look="piece"):
        (path := tmp_path / "placing.yaml").write_text(PLACING % (look, board), encoding="utf-8")
        return path

    return write


def view_after(game, moves):
    """`moves` are texts, or how many to make at random."""
    state, chance = Game(rulesdsl.load(UNBUNDLED.get(game, game))).start(seed=1), random.Random(1)
    for move in [None] * moves if isinstance(moves, int) else moves:
        state.apply(move or chance.choice(state.legal_moves()))
    return state.view(state.player).to_dict()


in_play = cache(lambda game: view_after(game, 7))


def scene_of(view, palette=DARK):
    scene = Scene(view, Wording(palette, letters=False))
    scene.marks = Marks(frozenset(Pointer(view).options))
    return scene


class Drawn:
    def __init__(self, block):
        self.block, self.strips = block, paint(block, DARK.on_felt())
        self.spots = [(region, target.name) for region, target in spots(block) if target.kind == "place"]
        self.regions = {name: region for region, name in reversed(self.spots)}
        self.text = "\n".join(strip.text for strip in self.strips)

    def on(self, name):
        region = self.regions[name]
        return [self.strips[y].crop(region.x, region.right).text for y in region.line_range]

    def colors_at(self, x, y):
        (segment,) = self.strips[y].crop(x, x + 1)
        inks = (segment.style.bgcolor, segment.style.color if segment.text != " " else None)
        return {ink.name for ink in inks if ink}

    def on_top(self):
        """The place that a click would pick, for each cell that has one."""
        return {
            (x, y): name
            for region, name in self.spots
            for x in region.column_range
            for y in region.line_range
            if 0 <= x < self.block.width and 0 <= y < self.block.height
        }


def table_of(view, room=FELT, palette=DARK):
    return Drawn(Layout().arrange(scene_of(view, palette), *room))


def assert_every_place_can_be_clicked(view):
    for palette in (DARK, COLORLESS):
        scene = scene_of(view, palette)
        (zone,) = filter(is_board, scene.shared_zones())
        first = scene.in_zone[zone["name"]][0]
        names = {place["name"] for places in scene.on_board_with(first) for place in places}
        for step in range(8):
            assert {*Drawn(draw_board(scene, first, step)).on_top().values()} == names, step


@pytest.mark.slow
@pytest.mark.parametrize("game", BOARDS)
def test_every_place_can_be_clicked_at_every_size(game):
    assert_every_place_can_be_clicked(in_play(game))


@pytest.mark.parametrize("look", ["piece", "card"])
@pytest.mark.parametrize(
    "board",
    [
        "{hexes: {radius: 0}}",
        "{hexes: {columns: 3, rows: 4, shape: rectangle}, holes: [a1, b2], rim: {left: red, top: blue}}",
        "{grid: 3x3, holes: [a1]}",
        "{grid: 4x3, lines: true, holes: [a1, b2]}",
        "{track: 1}",
        "{track: 7, look: column, holes: [board1]}",
        "{track: 30, look: column}",
        "{map: alone}",
    ],
)
def test_odd_boards_with_crowded_places_are_drawn_whole(placing, board, look):
    assert_every_place_can_be_clicked(view_after(placing(board, look), 15))


@pytest.mark.slow
@pytest.mark.parametrize("room", [FELT, PHONE], ids=["terminal", "phone"])
@pytest.mark.parametrize("game", BOARDS)
def test_a_board_fits(game, room):
    block = table_of(in_play(game), room).block
    assert block.width <= room[0] and block.height <= room[1]


@pytest.mark.parametrize("room", [FELT, PHONE, (160, 60)])
def test_hexagons_that_touch_on_the_screen_are_the_neighbours(room):
    cells = table_of(view_after("hex", 0), room).on_top()
    around = {
        cells.get((x + right, y + down))
        for (x, y), name in cells.items()
        if name == "e5"
        for right, down in ((1, 0), (-1, 0), (0, 1), (0, -1))
    }
    assert around == {"e5", "d5", "f5", "e6", "d6", "e4", "f4"}


@pytest.mark.parametrize("room", [FELT, PHONE, (160, 60)])
def test_up_and_down_keep_to_a_column_of_hexagons(room):
    regions = {Target("place", name): at for name, at in table_of(view_after("hex", 0), room).regions.items()}
    for row in range(2, 11):
        there = [vertically(regions, Target("place", f"e{row}"), sign).name for sign in (-1, 1)]
        assert there == [f"e{row + 1}", f"e{row - 1}"]


@pytest.mark.parametrize("color", [None, *COLORS])
def test_hexagons_keep_their_three_shades_in_256_colours(placing, color):
    scene = scene_of(view_after(placing(f"{{hexes: 2x2, color: {color}}}" if color else "{hexes: 2x2}"), 0))
    shades = map(Board(scene, scene.places["a1"]).shade, range(3))
    assert len({Color.parse(each).downgrade(ColorSystem.EIGHT_BIT).number for each in shades}) == 3


def test_hex_keeps_its_honeycomb_and_its_players_on_the_smallest_terminal():
    table = table_of(view_after("hex", 0))
    assert table.regions["a1"].width == 4 and "Player 1" in table.text and "Player 2" in table.text


def test_a_wide_loop_has_the_players_inside_it(placing):
    table = table_of(view_after(placing("{track: 40, columns: 14, loop: true}"), 0))
    (y,) = (y for y, text in enumerate(table.text.split("\n")) if "Player 2" in text)
    assert table.regions["board25"].y < y < table.regions["board1"].y


def test_an_edge_runs_between_its_corners_in_the_colour_of_its_piece():
    table = table_of(view_after("island", ["settle c3_n", "pave c3_up_right"]))
    start, edge, end = (table.regions[name] for name in ("c3_n", "c3_up_right", "c3_ne"))
    assert start.x < edge.x < end.x and start.y <= edge.y <= end.y
    assert "▲" in table.on("c3_n")[0]
    assert DARK.painted("red") in table.colors_at(edge.x, edge.y)


def test_a_map_shows_its_owners_counts_and_links():
    table = table_of(view_after("border-lords", ["raise fen"]))
    assert [text.strip(" ◆[]") for text in table.on("fen")] == ["fen", "worth 1", "×5"]
    assert "●×3" in table.on("cove")[2]
    grounds = {
        name: table.colors_at(table.regions[name].x, table.regions[name].y + 1)
        for name in ("fen", "cove", "moor")
    }
    assert len({*map(frozenset, grounds.values())}) == 3
    cells = table.on_top()
    for link in (name for name in table.regions if "_" in name):
        along = [point for point, name in cells.items() if name == link]
        for end in link.split("_"):
            assert any(table.regions[end].grow((1, 1, 1, 1)).contains(*point) for point in along), link


def test_a_link_that_the_picture_lacks_is_named_below_it():
    table = table_of(view_after("railways", ["claim bath_hull"]))
    assert "bath–hull" in table.text and "■" in table.on("bath_hull")[0]


def test_a_track_has_its_numbers_and_every_pawn_on_a_shared_square():
    table = table_of(view_after("circuit", 0), (140, 45))
    assert all(table.on(f"road{number}")[0].startswith(str(number)) for number in range(1, 33))
    assert all(pawn + "2" in "".join(table.on("road1")).replace("×", "") for pawn in "▲■◆")


@pytest.mark.parametrize("room", [FELT, PHONE])
def test_a_stack_on_a_point_shows_its_height(placing, room):
    moves = ["put board2"] * 3 + ["put board20"] * 11
    table = table_of(view_after(placing("{track: 24, look: column}"), moves), room)
    assert sum("▆" in text or "▄" in text for text in table.on("board2")) == 3
    assert [text.strip("▏▎▍▌▋▊▉│[] ") for text in table.on("board20") if "1" in text or "2" in text] == [
        "20",
        "11",
    ]


@pytest.mark.parametrize("look", ["piece", "card"])
@pytest.mark.parametrize("board", ["{grid: 8x8}", "{hexes: 6x6}", "{grid: 9x9, lines: true}"])
def test_a_large_empty_board_is_not_covered_in_boxes(placing, board, look):
    view = view_after(placing(board, look), 1)
    table = table_of(view, (140, 45))
    empty = [place["name"] for place in view["places"] if place["zone"] == "board" and not place["cards"]]
    assert not set("[]┏╭+") & {*"".join(text for name in empty for text in table.on(name))}


def test_a_few_places_to_pick_are_marked():
    assert table_of(view_after("othello", 0)).text.count("[·]") == 4


def test_without_colour_the_sides_are_told_apart():
    table = table_of(view_after("chess", 0), palette=COLORLESS)
    assert "w♟" in table.on("a2")[0] and "b♟" in table.on("a7")[0]


def test_a_player_points_at_where_a_piece_goes_and_not_at_a_die():
    view = view_after("circuit", 0)
    for move in view["moves"]:
        pointer, (origin, _, target) = Pointer(view), (Target("place", each["name"]) for each in move["args"])
        pointer.pick(origin)
        assert pointer.question() == "Run – choose the target"
        assert pointer.pick(target) == move


def test_a_die_is_asked_for_last_if_several_would_do(tmp_path):
    rules = Path(UNBUNDLED["circuit"]).read_text(encoding="utf-8")
    rules = rules.replace("+ die.pips", "+ 1").replace("pips: 1..3", "pips: 1..999")
    (path := tmp_path / "circuit.yaml").write_text(rules, encoding="utf-8")
    pointer = Pointer(view_after(path, 0))
    assert pointer.pick(Target("place", "road1")) is pointer.pick(Target("place", "road2")) is None
    dice = [target for target in pointer.options if target != BACK]
    assert [pointer.completed_by(die)["text"] for die in dice] == [
        f"run road1 {die.name} road2" for die in dice
    ]
    assert len(dice) == 2


@pytest.mark.slow
@pytest.mark.parametrize("by", ["click", "key_to"])
@pytest.mark.parametrize("game", UNBUNDLED)
@in_a_loop
async def test_a_game_is_played_by_pointing(game, by):
    players = in_play(game)["players"]
    match, chance = start(UNBUNDLED[game], ["you"] + ["random"] * (players - 1)), random.Random(5)
    async with seated_at(match) as person:
        await play_to_the_end(person, match, getattr(person, by), chance.choice, skipped=4)


@in_a_loop
async def test_the_largest_go_board_fits_and_the_cursor_starts_in_its_middle(placing):
    match = start(placing("{grid: 19x19, lines: true}"), ["you", "you"])
    async with seated_at(match, SMALL) as person:
        await person.until(lambda: person.area.felt.room.height >= 19)
        assert not person.area.felt.max_scroll_y and "Player 1: Turn" in person.text
        await person.press("up", "right", "enter")
        await person.until(lambda: person.view["seat"] == 1)
        assert moves_made(match) == ["put k11"] and person.area.cursor.name == "k11"


def drawn_at(view, step, keys=None):
    scene = scene_of(view)
    scene.marks = Marks(scene.marks.lit, keys=keys or {})
    zone = next(zone for zone in scene.shared_zones() if is_board(zone))
    return Drawn(draw_board(scene, scene.in_zone[zone["name"]][0], step))


@pytest.mark.parametrize("step", [5, 6])
def test_a_disc_on_a_square_two_lines_high_is_round(step):
    upper, lower = drawn_at(view_after("othello", 0), step).on("d4")
    assert (upper, lower) == ("▗▆▇▆▖", "▝▂▁▂▘")


def test_stones_side_by_side_have_wood_between_them():
    moves = ["place c3", "pass", "place d3", "pass", "place c4"]
    drawn = drawn_at(view_after("go", moves), 5)
    assert (drawn.text.count("┃"), drawn.text.count("━─━")) == (1, 1)


def test_a_links_key_is_set_apart_from_its_figures():
    view = view_after("railways", 0)
    link = next(place for place in view["places"] if place["name"] == "ayr_perth")
    drawn = drawn_at(view, 4, {Target("place", "ayr_perth"): "1"})
    assert f"1) {link['fields']['length']['value']}" in drawn.text


def test_a_players_piece_with_no_colour_takes_that_players(tmp_path):
    (path := tmp_path / "pawns.yaml").write_text(
        """
        format: 1
        players: 2
        cards: {pawns: {for: {holder: players}, look: piece, into: "board[holder.seat]"}}
        zones: {board: {grid: 3x3}}
        actions: {wait: {offered: turn}}
        flow: {main: [ask p1 for turn]}
        """
    )
    drawn = drawn_at(view_after(str(path), 0), 4)
    for seat, name in enumerate(("b1", "c1")):
        assert DARK.seat(seat) in drawn.colors_at(*map(int, drawn.regions[name].center))


@in_a_loop
async def test_a_narrow_frame_keeps_the_whole_of_its_name():
    async with seated_at(start("backgammon", ["you", "random"]), (100, 32)) as ada:
        frame = ada.area.felt.region_of(Target("player", "p2")).translate(ada.area.felt.region.offset)
        lines = [line[frame.x : frame.right] for line in ada.text.split("\n")[frame.y : frame.bottom]]
        assert "Player 2" in lines[0] and "Tray 0" in lines[-1] and "bot" in lines[-1]


def test_a_board_takes_the_room_that_cards_on_one_line_leave(tmp_path):
    (path := tmp_path / "fleet.yaml").write_text(
        """
        format: 1
        players: 4
        cards: {crew: {copies: 8, into: deck, text: Rows., named: {mate: {}, cook: {}, diver: {}, bosun: {}}}}
        zones: {sea: {hexes: {radius: 2}}, deck: {seen_by: nobody}, hand: {per: player}}
        actions: {wait: {offered: turn}}
        flow: {main: [shuffle deck, deal 8 from deck to each of hand, ask p1 for turn]}
        """
    )
    view = view_after(str(path), 0)
    table = Drawn(Layout().arrange(scene_of(view), 100, 14))
    assert table.block.height <= 14 and table.regions["c3"].width > drawn_at(view, 6).regions["c3"].width
