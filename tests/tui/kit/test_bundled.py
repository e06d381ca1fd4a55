"""Every bundled game prints, with no installed font."""

from collections import Counter

import pytest

from interpreter.knowledge.views.phrases import title_of
from tests.support.bundled import game_for, game_names, house_rule_names
from tests.tui.kit.reading import Printed, squeezed


@pytest.mark.slow
@pytest.mark.parametrize("name", game_names())
def test_the_kit_has_every_card_the_credit_and_each_moves_words(name):
    game, kit = game_for(name), Printed(name, "--paper", "letter")
    layout, text = game.program.layout, squeezed(kit.text)
    assert kit.warnings == ""
    assert squeezed(game.rules.document.game.credit) in squeezed(kit.pages[0].text)
    assert all(squeezed(action.about) in text for action in layout.model.actions.values())
    faces = [layout.faces[card.faces[0]] for card in layout.cards[1:]]
    cards = [face for face in faces if face.group.look == "card"]
    printed = [squeezed(cell) for page in kit.labelled("Cards") for cell in page.cells()]
    printed += [squeezed(cell) for page in kit.labelled("Cards and tokens") for cell in page.cells()[:6]]
    for words, copies in Counter(squeezed(face.text) for face in cards if face.text).items():
        assert sum(words in cell for cell in printed) >= copies, words
    for group, count in Counter(face.group for face in faces).items():
        assert squeezed(f"{count} {title_of(group)}") in squeezed(kit.pages[0].text)


@pytest.mark.slow
def test_every_house_rule_has_changes_to_print():
    for game in game_names():
        for rule in house_rule_names(game):
            kit = Printed(game, "--with", rule, "--changed")
            assert kit.warnings == ""
            assert "House rules" in kit.text
