"""What is on the cards, and where they lie on the paper."""

from collections import Counter
from pathlib import Path

import pytest

from tests.tui.kit.reading import POKER, Printed, deck_of, write_game

KINDS = {"sort": {"deed": {}, "beast": {"symbol": "♞", "color": "green"}}}
STOCK = {
    "mill": {"copies": 7, "text": "Draw {draws} cards.", "fields": {"cost": 3, "draws": 2, "sort": "deed"}},
    "wolf": {"title": "Grey Wolf", "copies": 4, "about": "It bites.", "fields": {"cost": 5, "sort": "beast"}},
}


def fair():
    return write_game(deck_of(STOCK, corners=["cost"]), kinds=KINDS)


def test_each_card_is_printed_whole_in_its_number_of_copies():
    kit = Printed(fair())
    cards = Counter(kit.cards())
    assert list(cards.values()) == [7, 4]
    mill, wolf = cards
    assert all(words in mill for words in ("Mill", "Draw 2 cards.", "3 Cost", "Deed"))
    assert all(words in wolf for words in ("Grey Wolf", "It bites.", "5 Cost", "♞", "Beast"))
    assert kit.warnings == ""


def test_a_card_has_its_colour():
    page = Printed(fair()).fronts[0]
    x, y = page.centres("Grey Wolf")[0]
    red, green, blue = page.drawn().getpixel((2 * x, 2 * (y - 4.5)))
    assert green > 1.5 * max(red, blue)


def test_a_card_with_several_types_names_them_all():
    named = {"raid": {"text": "Hit.", "fields": {"types": "[deed, beast]", "rarity": "deed"}}}
    (card,) = Printed(write_game(deck_of(named, corners=["rarity"]), kinds=KINDS)).cards()
    assert "Deed · Beast" in card
    assert "Deed Rarity" in card


def test_a_field_that_nothing_else_shows_is_printed():
    named = {"smith": {"about": "Strong.", "fields": {"strength": 37}}}
    assert "37" in Printed(write_game(deck_of(named))).cards()[0]


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_nine_poker_cards_fit_either_paper(paper, size):
    kit = Printed(fair(), "--paper", paper)
    assert all((page.width, page.height) == pytest.approx(size, abs=0.01) for page in kit.pages)
    first, second, _, below = kit.fronts[0].centres("Mill")[:4]
    assert (second[0] - first[0], below[1] - first[1]) == pytest.approx(POKER, abs=0.01)
    assert all(kit.fronts[0].cells())


@pytest.mark.parametrize(
    ("typed", "size", "grid"), [("mini", (44, 63.5), (4, 4)), ("2.5x2in", (63.5, 50.8), (3, 5))]
)
def test_cards_come_in_other_sizes(typed, size, grid):
    cards = Printed(fair(), "--size", typed).cards(size, *grid)
    assert sum("Mill" in card and "Draw 2 cards." in card for card in cards) == 7


def test_cut_marks_lie_on_the_edges_of_the_cards():
    picture = Printed(fair()).fronts[0].drawn(10).convert("L")
    left, top = (210 - 3 * POKER[0]) / 2, (297 - 3 * POKER[1]) / 2
    across = [x / 10 for x in range(picture.width) if picture.getpixel((x, 10 * (top - 3))) < 200]
    down = [y / 10 for y in range(picture.height) if picture.getpixel((10 * (210 - left + 3), y)) < 200]
    for found, start, step in ((across, left, POKER[0]), (down, top, POKER[1])):
        assert {round((each - start) / step, 2) for each in found} == {0, 1, 2, 3}


def two_sided():
    named = {f"c{at}": {"sides": {"mood": [f"calm{at}", f"wild{at}"]}} for at in range(4)}
    moods = [f"{mood}{at}" for at in range(4) for mood in ("calm", "wild")]
    return write_game(deck_of(named | {"plain": {}}), kinds={"mood": moods})


def test_each_back_lies_behind_its_front():
    kit = Printed(two_sided())
    (front,), (back,) = kit.fronts, kit.labelled("Cards, backs")
    assert kit.pages.index(front) % 2 == 0
    assert kit.pages.index(back) == kit.pages.index(front) + 1
    for at in range(4):
        [(x, y)], [behind] = front.centres(f"Calm{at}"), back.centres(f"Wild{at}")
        assert behind == pytest.approx((210 - x, y), abs=0.5)
    assert "Plain" in front.cells()[4]
    assert back.cells()[4].startswith("Fair")


def test_without_backs_each_side_is_a_card():
    kit = Printed(two_sided(), "--no-backs")
    assert not kit.labelled("Cards, backs")
    assert len(kit.cards()) == 9
    assert "on one side" in kit.out


def test_a_palace_card_has_its_picture_on_each_side():
    kit = Printed("throne-room")
    fronts = [cell for page in kit.fronts for cell in page.cells() if "Card 1" in cell]
    backs = [cell for page in kit.labelled("Cards, backs") for cell in page.cells() if "Card 1" in cell]
    pieces = [[each for each in side if each in "♚♛♜♝♞♟"] for side in fronts + backs]
    assert pieces == [list("♚♛♟"), list("♚♜♝")]


def test_a_playing_card_has_its_pips_and_two_indices():
    cards = Printed("hearts").cards()
    assert len(set(cards)) == 52
    assert [card.count("♥") for card in cards if "7" in card and "♥" in card] == [7 + 2]


def test_a_die_is_a_table_of_faces_with_the_numbers_that_mean_them():
    die = {"weather": {"look": "die", "copies": 2, "into": "deck", "sides": {"sky": ["sun", "rain", "fog"]}}}
    page = Printed(write_game(die, kinds={"sky": ["sun", "rain", "fog"]})).pages[0]
    assert "Weather × 2" in page.text
    for face, roll in (("Sun", "1–2"), ("Rain", "3–4"), ("Fog", "5–6")):
        x, y = page.centres(face)[0]
        assert page.text_in(x - 6, y, 12, 12).endswith(roll)


def test_pieces_are_tokens():
    (page,) = Printed("tic-tac-toe").fronts
    assert (len(page.centres("X")), len(page.centres("O"))) == (5, 5)


def test_a_variable_on_cards_gets_counters():
    kit = Printed(write_game(deck_of({"mill": {}}), vars={"hurt": {"per": "card", "title": "Damage"}}))
    assert len(kit.fronts[0].centres("Damage")) == 30


def test_the_same_rules_give_the_same_file():
    Printed(fair())
    first = Path("kit.pdf").read_bytes()
    Printed(fair())
    assert Path("kit.pdf").read_bytes() == first
