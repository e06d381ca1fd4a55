"""`--changed`, and the marks on house rules."""

from pathlib import Path

from tests.tui.cli.running import rulesdsl
from tests.tui.kit.reading import Printed, deck_of, write_game

STOCK = {
    "mill": {"copies": 3, "text": "Grind for {cost}.", "fields": {"cost": 3}},
    "wolf": {"copies": 2, "text": "Bite.", "fields": {"cost": 5}},
}


def changed(cards, *flags):
    write_game(deck_of(STOCK))
    rule = f"format: 1\nextends: game\ntitle: Mine\ncards: {{stock: {{named: {cards}}}}}\n"
    Path("mine.yaml").write_text(rule, encoding="utf-8")
    return Printed("game.yaml", "--with", "mine.yaml", "--changed", *flags)


def cut_out(kit, words):
    """How many cards say so. They lie above the rules."""
    (page,) = kit.pages
    return page.text.partition("House rules")[0].count(words)


def test_the_jester_takes_one_page():
    (page,) = Printed("four-kingdoms", "--with", "jester", "--changed").pages
    assert "Exchange two living cards" in page.text
    assert page.text.partition("House rules")[0].count("★") == 2 * 3 + 1  # two cards, and the reference
    assert not set("♠♥♦♣") & set(page.text)
    assert "Stab" not in page.text


def test_an_altered_card_replaces_the_old_one():
    kit = changed("{mill: {fields: {cost: 4}}}")
    assert cut_out(kit, "Grind for 4.") == 3
    assert "Take out Mill × 3" in kit.text
    assert "Bite" not in kit.text


def test_more_copies_print_only_the_extra_ones():
    kit = changed("{wolf: {copies: 3}}")
    assert cut_out(kit, "Bite.") == 1
    assert "Take out" not in kit.text


def test_fewer_copies_print_nothing_but_what_to_take_out():
    kit = changed("{mill: {copies: 1}}")
    assert cut_out(kit, "Grind") == 0
    assert "Take out Mill × 2" in kit.text


def test_new_cards_can_have_the_same_backs_as_the_old():
    kit = changed("{inn: {text: Rest.}}", "--backs")
    assert ["Rest." in card for card in kit.cards()] == [True]
    whole = Printed("game.yaml")
    backs = [each.labelled("Cards, backs")[0].drawn().crop((275, 32, 398, 205)) for each in (kit, whole)]
    assert backs[0].tobytes() == backs[1].tobytes()
    assert len(backs[0].getcolors(10**6)) > 10


def test_a_field_that_is_set_is_a_change():
    kit = Printed(write_game(deck_of(STOCK)), "--set", "mill.cost=9", "--changed")
    assert kit.text.partition("Take out")[0].count("Grind for 9.") == 3
    assert "Bite" not in kit.text


def test_an_option_can_change_the_board():
    kit = Printed("connect-four", "--set", "columns=8", "--changed")
    assert "Columns: 8" in kit.text
    assert len(kit.labelled("Board")[0].centres("h")) == 2


def test_a_change_that_changes_nothing_writes_nothing():
    outcome = rulesdsl("print", "connect-four", "--set", "columns=7", "--changed", "--pdf", "kit.pdf")
    assert (outcome.status, outcome.out) == (0, "Nothing is different, so nothing was written.\n")
    assert not Path("kit.pdf").exists()


def test_the_whole_kit_marks_what_a_house_rule_wrote():
    kit = Printed("four-kingdoms", "--with", "jester")
    assert "Exchange House rule: The Jester kingdom" in kit.text
    assert "Exchange house rule" in kit.text  # on the reference card
    assert "Stab House rule" not in kit.text
    assert "Craig Arthur" in kit.pages[0].text
