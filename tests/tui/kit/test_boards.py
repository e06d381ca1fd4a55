"""Boards and score sheets."""

import math
from itertools import combinations, product

import pytest

from tests.tui.kit.reading import POKER, Printed, deck_of, write_game

STONES = {"stones": {"look": "piece", "copies": 4, "into": "deck"}}


def board_of(zone, cards=STONES, **zones):
    kit = Printed(write_game(cards, {"field": zone, **zones}))
    return [page for page in kit.pages if "· Field" in page.text]


def test_hexagons_are_regular_and_named():
    (page,) = board_of({"hexes": {"radius": 1}})
    (middle,) = page.centres("b2")
    around = [page.centres(name)[0] for name in ("b1", "c1", "a2", "c2", "a3", "b3")]
    distances = [math.dist(middle, each) for each in around]
    assert distances == pytest.approx([distances[0]] * 6, abs=1)
    assert min(math.dist(*pair) for pair in combinations(around, 2)) == pytest.approx(distances[0], abs=1)


def test_a_hole_is_left_out():
    (page,) = board_of({"hexes": "3x3", "holes": ["b2"]})
    assert (len(page.centres("a2")), len(page.centres("b2"))) == (1, 0)


def test_a_map_has_its_places_figures_and_links():
    zone = {
        "map": "fen --- moor\n |\nwold\n",
        "places": {"fen": {"title": "The Fens", "worth": 4}},
        "links": {"fen - moor": {"toll": 7}},
    }
    (page,) = board_of(zone, road={"edges_of": "field"})
    fen, moor, wold, toll, worth = (
        page.centres(each)[0] for each in ("The Fens", "Moor", "Wold", "Toll 7", "Worth 4")
    )
    assert fen[0] < toll[0] < moor[0]
    assert fen[1] < worth[1] < wold[1]
    picture = page.drawn(4).convert("L")
    ground, link, none = (
        picture.getpixel((4 * x, 4 * (worth[1] + wold[1]) / 2)) for x in (toll[0], fen[0], moor[0])
    )
    assert link < ground - 60
    assert none == ground


def test_a_track_has_each_of_its_numbers_and_titles():
    (page,) = board_of({"track": 20, "loop": True, "places": {"field5": {"title": "Gaol"}}})
    assert all(page.centres(str(number)) for number in range(1, 21))
    assert min(math.dist(page.centres("Gaol")[0], each) for each in page.centres("5")) < 12


def test_a_large_board_is_split_over_pages_and_loses_nothing():
    pages = board_of({"hexes": "19x19"})
    assert len(pages) > 1
    names = {word for page in pages for word in page.text.split()}
    assert {f"{column}{row}" for column in "abcdefghijklmnopqrs" for row in range(1, 20)} <= names


def test_a_board_for_cards_has_places_of_their_size():
    (page,) = board_of({"grid": "2x2"}, deck_of({"mill": {}}))
    (left, bottom), (right, top) = page.centres("a1")[0], page.centres("b2")[0]
    assert (right - left, bottom - top) == pytest.approx(POKER, abs=1)


def test_each_player_gets_their_own_board():
    pages = board_of({"grid": "3x3", "per": "player"})
    assert [f"Field · Player {number}" in page.text for number, page in enumerate(pages, 1)] == [True, True]


def test_the_rulebook_shows_a_fixed_start():
    page = Printed("breakthrough").pages[0]
    assert "At the start" in page.text
    assert page.text.count("♙") >= 16
    assert "At the start" not in Printed("tic-tac-toe").text


def test_a_score_sheet_has_a_line_for_each_box_and_a_column_for_each_player():
    variables = {
        "sheet": {"per": ["player", "box"], "look": "sheet", "start": -1},
        "total": {"per": "player", "look": "sheet", "title": "Grand total"},
        "purse": {"per": "player", "title": "Purse"},
    }
    kinds = {"box": {"pairs": {"about": "Two alike."}, "runs": {}}}
    (page,) = Printed(write_game(vars=variables, kinds=kinds, players=3)).labelled("Score sheet")
    down = [page.centres(each)[0][1] for each in ("Player 3", "Pairs", "Two alike", "Runs", "Grand total")]
    assert down == sorted(down)
    assert "Purse" not in page.text


def test_a_pad_is_for_the_numbers_that_are_in_use():
    variables = {
        "gold": {"per": "player", "title": "Gold", "start": 35},
        "seals": {"per": "player", "title": "Seals", "shown": "any(each.seals for each in players)"},
        "allies": {"per": "player", "title": "Allies", "shown": "count(players) > 2"},
    }
    (page,) = Printed(write_game(vars=variables)).labelled("Score sheet")
    assert [len(page.centres(word)) for word in ("Gold", "35", "Seals", "Allies")] == [1, 2, 1, 0]


def colours_of(page):
    return {colour for count, colour in page.drawn().getcolors(10**6) if count > 200}


def test_a_rim_is_on_its_side():
    (page,) = board_of({"hexes": "3x3", "rim": {"top": "#ff0000", "left": "#0000ff"}})
    picture = page.drawn(2)
    for colour, axis in (((255, 0, 0), 1), ((0, 0, 255), 0)):
        spots = product(range(picture.width), range(picture.height))
        found = [spot[axis] for spot in spots if picture.getpixel(spot) == colour]
        assert len(found) > 50
        assert max(found) < picture.size[axis] / 2


def test_a_board_of_lines_has_its_colour_and_no_chequers():
    (plain,), (lined,) = (
        board_of({"grid": "4x4", **more}) for more in ({}, {"lines": True, "color": "#00ff00"})
    )
    assert (153, 255, 153) in colours_of(lined)
    assert (226, 208, 169) in colours_of(plain) - colours_of(lined)
