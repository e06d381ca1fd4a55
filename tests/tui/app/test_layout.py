import random

import pytest

import rulesdsl
from interpreter import Game
from rulesdsl.reading import catalogue
from tests.interpreter.match.support import DRAWING
from tests.tui.app.driving import start
from tui.app.drawing.blocks import line, paint, spots
from tui.app.drawing.layout import Layout
from tui.app.drawing.pictures import matched_squares
from tui.app.drawing.scene import Memory, Scene
from tui.app.themes import DARK
from tui.app.wording import Wording

FELT_AT_80_BY_24 = (80, 17)
TABLES = [
    (game.name, players) for game in catalogue() for players in range(game.players.min, game.players.max + 1)
]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "players"), TABLES)
def test_every_game_fits_the_smallest_terminal_from_start_to_end(name, players):
    state, chance = Game(rulesdsl.load(name), players).start(seed=2), random.Random(2)
    tables = {seat: (Layout(), Memory()) for seat in (0, None)}
    for move in range(300):
        if move % 11 == 0 or state.result:
            for seat, (layout, memory) in tables.items():
                scene = Scene(state.view(seat).to_dict(), Wording(DARK, letters=False), memory)
                block = layout.arrange(scene, *FELT_AT_80_BY_24)
                assert block.width <= 80 and block.height <= 17, (move, seat, block.width, block.height)
        if state.result:
            break
        state.apply(chance.choice(state.legal_moves()))


def test_more_room_gives_larger_cards():
    scene = Scene(start("four-kingdoms").view(0), Wording(DARK, letters=False))
    layout = Layout()
    small, large, small_again = (layout.arrange(scene, *room) for room in [(80, 17), (104, 38), (80, 17)])
    assert large.height > 24
    assert (small.width, small.height) == (small_again.width, small_again.height)


def test_a_picture_is_ticked_where_the_board_shows_it():
    scene = Scene(start("throne-room").view(0), Wording(DARK, letters=False))
    piece = {
        name: place["cards"][0]["face"]["fields"]["piece"]
        for name, place in scene.places.items()
        if "row" in place
    }
    other = next(field for field in piece.values() if field != piece["b2"])
    rows = [[piece["a3"], None, None], [None, other, None], [None, None, piece["c1"]]]
    assert matched_squares(scene, {"field": "piece", "rows": rows}) == {(0, 0), (2, 2)}


def test_a_wide_character_that_is_half_covered_keeps_the_line_its_width():
    block = line(("市場e\u0301x", DARK.on_felt()))
    block.write(1, 0, "|", DARK.on_felt())
    assert [strip.text for strip in paint(block, DARK.on_felt())] == [" |場e\u0301x"]


def test_joined_emoji_keep_the_line_its_width():
    block = line(("\U0001f469\u200d\U0001f467", DARK.on_felt()), ("|", DARK.on_felt()))
    assert [strip.text for strip in paint(block, DARK.on_felt())] == ["\U0001f469|"]


def test_each_players_own_grid_is_drawn_as_a_board(tmp_path):
    path = tmp_path / "gardens.yaml"
    path.write_text(DRAWING.replace("  cup: {}", "  cup: {}\n  garden: {grid: 4x3, per: player}"))
    block = Layout().arrange(Scene(start(path).view(0), Wording(DARK, letters=False)), 104, 38)
    regions = {target.name: region for region, target in spots(block)}
    for seat in ("p1", "p2"):
        a1, a3, d1 = (regions[f"{seat}.garden.{square}"] for square in ("a1", "a3", "d1"))
        assert a3.x == a1.x < d1.x and a3.y < a1.y == d1.y
