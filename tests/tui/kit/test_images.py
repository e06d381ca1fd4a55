"""A card's artwork."""

import os
from pathlib import Path

import pytest
from PIL import Image

from tests.tui.kit.reading import Printed, deck_of, write_game
from tui.kit import images

MAGENTA = (255, 0, 255)


def paint(path, color=MAGENTA, size=(60, 40)):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size, color).save(path)


def art_of(kit, card=0):
    """The colour under a card's title."""
    return pytest.approx(kit.fronts[0].drawn().getpixel((2 * (41 + 63.5 * card), 2 * 50)), abs=6)


def mill_with(image):
    return write_game(deck_of({"mill": {"text": "Grind.", "image": image}}))


@pytest.mark.parametrize("ending", ["png", "jpg", "webp", "gif"])
def test_a_card_shows_its_image(ending):
    paint(f"art/mill.{ending}")
    kit = Printed(mill_with(f"art/mill.{ending}"))
    assert art_of(kit) == MAGENTA
    assert kit.warnings == ""
    assert "Grind." in kit.cards()[0]


def test_a_group_names_each_cards_image_and_a_card_may_differ():
    paint("mill.png")
    paint("wolf.png", (0, 0, 255))
    paint("other.png", (0, 255, 0))
    named = {"mill": {}, "wolf": {}, "inn": {"image": "other.png"}}
    kit = Printed(write_game(deck_of(named, image="{name}.png")))
    assert [art_of(kit, card) for card in range(3)] == [MAGENTA, (0, 0, 255), (0, 255, 0)]


def test_a_sheet_may_have_a_column_of_images():
    paint("art/mill.png")
    Path("cards.csv").write_text("name,image\nmill,art\\mill.png\nwolf,\n", encoding="utf-8")
    kit = Printed(write_game({"stock": {"from": "cards.csv", "into": "deck"}}))
    assert art_of(kit) == MAGENTA
    assert (len(kit.fronts[0].images), kit.warnings) == (1, "")


def test_a_house_rules_image_is_found_from_its_own_folder():
    paint("mine/mill.png")
    write_game(deck_of({"mill": {}}))
    rule = "format: 1\nextends: ../game.yaml\ncards: {stock: {named: {mill: {image: mill.png}}}}\n"
    Path("mine/art.yaml").write_text(rule, encoding="utf-8")
    assert art_of(Printed("mine/art.yaml")) == MAGENTA


@pytest.mark.parametrize("way", ["parent", "absolute", "link"])
def test_an_image_outside_the_folder_is_not_read(way):
    paint("private.png")
    Path("game").mkdir()
    Path("game/link.png").symlink_to("../private.png")
    typed = {"parent": "../private.png", "absolute": str(Path("private.png").resolve()), "link": "link.png"}
    Path(mill_with(typed[way])).rename("game/game.yaml")
    kit = Printed("game/game.yaml")
    assert "is not under this rule file's folder" in kit.warnings
    assert not any(page.images for page in kit.pages)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("mil.png", "did you mean `mill.png`?"),
        ("game.yaml", "is damaged, or is no image"),
        ("half.png", "is damaged, or is no image"),
        ("drawing.svg", "save it as PNG or JPEG"),
        ("pipe.png", "is not a file"),
        ("https://example.invalid/mill.png", "not an address on the web"),
        ("{nmae}.png", "did you mean `name`?"),
    ],
)
def test_a_card_whose_image_cannot_be_used_is_printed_without_it(typed, said):
    paint("mill.png", size=(600, 400))
    Path("half.png").write_bytes(Path("mill.png").read_bytes()[:200])
    Path("drawing.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>', encoding="utf-8")
    os.mkfifo("pipe.png") if hasattr(os, "mkfifo") else Path("pipe.png").mkdir()
    kit = Printed(mill_with(typed))
    assert kit.warnings.startswith("game.yaml:")
    assert said in kit.warnings
    assert "Grind." in kit.cards()[0]
    assert not kit.fronts[0].images


@pytest.mark.parametrize(("limit", "unit"), [("MOST_PIXELS", "pixels"), ("MOST_BYTES", "bytes")])
def test_an_image_past_a_limit_is_refused(monkeypatch, limit, unit):
    paint("mill.png")
    monkeypatch.setattr(images, limit, 50)
    assert f"`mill.png` is past the limit of 50 {unit}" in Printed(mill_with("mill.png")).warnings


def test_a_large_photograph_is_made_no_larger_than_printing_needs():
    paint("mill.jpg", size=(3000, 2000))
    (image,) = Printed(mill_with("mill.jpg")).fronts[0].images
    assert image.get_px_size() == (1050, 700)
