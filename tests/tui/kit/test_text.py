"""Text stays text, and all of it is printed."""

import pytest
import typst
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from tests.tui.kit.reading import Printed, deck_of, squeezed, write_game
from tui.kit import typesetting

SENTENCE = "Each other player discards down to three cards, and then draws one. "
MARKUP = '#panic("no") #read("game.yaml") *bold* _slant_ $x^2$ @ref <label> `raw` \\n // gone ... = [a] ~'


def card_with(text, title="Zed", **more):
    return write_game(deck_of({"one": {"title": title, "text": text}}), **more)


def test_longer_text_is_smaller_and_whole():
    heights = []
    for sentences in (1, 8, 16):
        text = f"{SENTENCE * sentences}Q."
        kit = Printed(card_with(text))
        assert squeezed(text) in squeezed(kit.cards()[0])
        assert kit.warnings == ""
        heights.append(kit.fronts[0].height_of("Q"))
    assert heights[0] > heights[1] > heights[2]


def test_text_that_is_too_long_to_read_gets_a_warning_and_is_still_whole():
    text = f"{SENTENCE * 60}The end."
    kit = Printed(card_with(text, "Saga"))
    assert squeezed(text) in squeezed(kit.cards()[0])
    assert kit.warnings.startswith("game.yaml:")
    assert "warning: the text of the card `Saga` fits only at" in kit.warnings
    assert Printed("game.yaml", "--size", "150x190").warnings == ""


@pytest.mark.parametrize(
    "word", ["Unternehmensberatung", "Donaudampfschifffahrtsgesellschaftskapitän", "W" * 70]
)
def test_a_long_word_stays_on_its_card(word):
    kit = Printed(card_with(word, word))
    assert squeezed(kit.cards()[0]).count(word) == 2
    assert len(kit.cards()) == 1


def test_a_figure_too_long_for_its_corner_gets_a_warning():
    kinds = {"rank": {"top": {"title": "Grand master of the most ancient order of the realm"}}}
    cards = deck_of({"abbot": {"fields": {"rank": "top"}}}, corners=["rank"])
    assert "the card `Abbot` fits only at" in Printed(write_game(cards, kinds=kinds)).warnings


def test_nothing_is_read_as_markup():
    moves = {"claim": {"offered": "turn", "about": MARKUP, "do": "win me"}}
    game = write_game(deck_of({"one": {"title": "#box[*x*]", "text": MARKUP}}), credit=MARKUP, actions=moves)
    kit = Printed(game)
    assert squeezed("#box[*x*]") in squeezed(kit.cards()[0])
    assert squeezed(MARKUP) in squeezed(kit.cards()[0])
    assert squeezed(kit.pages[0].text).count(squeezed(MARKUP)) >= 2


def test_suits_chess_pieces_and_accents_need_no_installed_font():
    text = "♠♥♦♣♤♡♢♧ ♔♕♖♗♘♙♚♛♜♝♞♟ Żółć çà ñ ß Ő ğ Việt Ελλάς Жук ★ ⚄ → ½"
    kit = Printed(card_with(text))
    assert kit.warnings == ""
    assert squeezed(text) in squeezed(kit.cards()[0])


def test_hebrew_needs_no_installed_font():
    kit = Printed(card_with("שלום"))
    assert kit.warnings == ""
    assert set("שלום") <= set(kit.cards()[0])


def test_a_letter_that_no_font_has_gets_a_warning_that_names_the_card():
    warnings = Printed(card_with("Beware the 龍.", "Lair")).warnings
    assert "warning: no font has `龍` (U+9F8D) on the card `Lair`" in warnings
    assert warnings.count("warning") == 1


def test_such_a_letter_in_the_rulebook_gets_a_warning_at_its_line():
    warnings = Printed(card_with("Plain.", about="Tame the 龍.")).warnings
    assert "warning: no font has `龍` (U+9F8D), so" in warnings
    assert "| about: Tame the 龍." in warnings


def test_an_installed_font_is_the_last_resort(monkeypatch, tmp_path_factory):
    pen, font, folder = TTGlyphPen(None), FontBuilder(1000), tmp_path_factory.mktemp("fonts")
    pen.moveTo((0, 0))
    pen.lineTo((500, 700))
    pen.lineTo((900, 0))
    pen.closePath()
    font.setupGlyphOrder([".notdef", "dragon"])
    font.setupCharacterMap({ord("龍"): "dragon"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "dragon": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (1000, 0), "dragon": (1000, 0)})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Dragon", "styleName": "Regular", "psName": "Dragon"})
    font.setupOS2()
    font.setupPost()
    font.save(folder / "dragon.ttf")
    asked = []

    def fonts(with_installed):
        asked.append(with_installed)
        return typst.Fonts(include_system_fonts=False, font_paths=[str(folder)] * with_installed)

    monkeypatch.setattr(typesetting, "uses_installed_fonts", lambda: True)
    monkeypatch.setattr(typesetting, "_fonts", fonts)
    Printed(card_with("Żółć ♞"))
    assert not any(asked)
    kit = Printed(card_with("Beware the 龍."))
    assert kit.warnings == ""
    assert "龍" in kit.cards()[0]
