"""`--png`."""

from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.tui.cli.running import rulesdsl
from tests.tui.kit.reading import deck_of, write_game


def written(*arguments):
    outcome = rulesdsl("print", *arguments, "--png", "out")
    assert outcome.status == 0, outcome.err
    return sorted(path.relative_to("out").as_posix() for path in Path("out").rglob("*.*"))


def cards_on(sheet, columns, rows):
    """Each cell, as the name of the card that it is most like."""
    cards = {
        path.stem: Image.open(path).convert("RGB").resize((30, 42)) for path in Path("out/cards").iterdir()
    }
    cards[""] = Image.new("RGB", (30, 42), "white")
    whole = Image.open(f"out/decks/{sheet}").convert("RGB").resize((30 * columns, 42 * rows))

    def likest(x, y):
        cell = whole.crop((30 * x, 42 * y, 30 * x + 30, 42 * y + 42))
        return min(cards, key=lambda name: sum(ImageStat.Stat(ImageChops.difference(cell, cards[name])).sum))

    return [likest(x, y) for y in range(rows) for x in range(columns)]


def test_a_deck_is_in_sheets_of_at_most_ten_by_seven():
    named = {"mill": {"copies": 68}, "wolf": {"copies": 5, "text": "Bite. " * 60}}
    assert written(write_game(deck_of(named))) == [
        "back.png",
        "cards/mill.png",
        "cards/wolf.png",
        "decks/stock-1-10x7-70.png",
        "decks/stock-2-2x2-3.png",
        "reference/1.png",
    ]
    assert Image.open("out/cards/mill.png").size == (750, 1050)
    assert max(Image.open("out/decks/stock-1-10x7-70.png").size) <= 4096
    assert cards_on("stock-1-10x7-70.png", 10, 7) == ["mill"] * 68 + ["wolf"] * 2
    assert cards_on("stock-2-2x2-3.png", 2, 2) == ["wolf"] * 3 + [""]


@pytest.mark.slow
def test_two_sided_cards_have_a_sheet_of_backs_in_the_same_order():
    files = written("throne-room")
    assert {"boards/court.png", "dice/dice-side6.png"} <= set(files)
    for ending, side in (("", 1), ("-backs", 2)):
        found = cards_on(f"palace_cards-1-5x2-9{ending}.png", 5, 2)
        assert found[:9] == [f"card_{number}-side{side}" for number in range(1, 10)]


def test_a_token_is_clear_around_its_edge():
    token = next(name for name in written("tic-tac-toe") if name.startswith("tokens/"))
    picture = Image.open(f"out/{token}").convert("RGBA")
    assert [picture.getpixel((at, at))[3] for at in (0, picture.width // 2)] == [0, 255]


def test_any_system_takes_the_names():
    files = written(write_game(deck_of({"con": {}, "Mill": {}, "mill": {"text": "Other."}})))
    assert [name for name in files if "cards/" in name] == [
        "cards/Mill.png",
        "cards/con_.png",
        "cards/mill-2.png",
    ]
