"""The rulebook has the file's own words, and code only where there are none."""

from pathlib import Path

import rulesdsl
from interpreter import Game
from interpreter.contracts.rulebook import in_words
from interpreter.rulebook import rulebook
from tests.tui.cli.running import rulesdsl as command

GAME = """
format: 1
players: 2
kinds: {type: [deed, raid]}
cards:
  wares:
    from: cards.csv
    into: deck
    text: +{coins} coins
    do: purse += this.coins
    named:
      wall:
        while: this in me.hand
        whenever:
          play: {by: me.next, may: Show it, instead: [say Blocked, base]}
        define:
          price(card): base + 1
      rune:
        do:
          - {who: me.next, choose: {lost: me.hand}, may: Pay up, do: move lost to deck, else: purse += toll}
zones: {deck: {}, hand: {per: player}}
vars: {purse: {}, spent: {}}
define:
  price(card): card.cost if card.type else 0
  toll: 2 * levy
  levy: 1
actions:
  play:
    about: Pay for a card, and do what it says.
    offered: turn
    choose: {card: deck}
    unless:
      You cannot afford {card}: price(card) > purse
    do: [pay(card), resolve card for me]
  rest: {offered: turn, do: say Rested}
flow:
  main: ask p1 for turn
  pay(card): spent += price(card)
"""
SHEET = """\
title,copies,cost,coins,type,text
Mill,2,3,2,deed,
Wall,1,4,,raid,Stop a rival.
Rune,1,0,,,
"""


def book_with(house_rule="", **options):
    Path("game.yaml").write_text(GAME)
    Path("cards.csv").write_text(SHEET)
    Path("rule.yaml").write_text(f"format: 1\nextends: game\n{house_rule}")
    return rulebook(Game(rulesdsl.load("game.yaml", ["rule.yaml"] * bool(house_rule), options)))


def read(book):
    """Each entry, as it is shown."""
    return {
        entry["title"]: [*filter(None, [entry["about"]]), *(entry["lines"] or entry.get("notes", []))]
        for section in book["sections"]
        for entry in section["entries"]
    }


def test_words_stand_for_code_and_for_what_only_that_code_needs():
    shown = read(in_words(book_with(**{"mill.cost": 5})))
    assert shown["Mill"] == ["+2 coins", "Cost 5 · Deed · 2 copies"]
    assert shown["Wall"] == ["Stop a rival.", "Cost 4 · Raid · 1 copy"]
    assert shown["Play"] == ["Pay for a card, and do what it says.", "Not allowed: “You cannot afford …”"]
    assert not {"pay(card)", "price(card)", "Spent"} & shown.keys()


def test_code_with_no_words_is_shown_with_all_that_it_needs():
    shown = read(in_words(book_with()))
    assert shown["Rest"] == ["offered at: turn", "then: say Rested"]
    assert shown["Rune"][-8:] == [
        "when resolved:",
        "  the steps of all the Wares",
        "  ask me.next:",
        "    may: Pay up",
        "    choose lost from: me.hand",
        "    move lost to deck",
        "  otherwise:",
        "    purse += toll",
    ]
    assert {"toll", "levy", "Purse"} <= shown.keys()


def test_unfolded_it_has_triggers_and_lasting_changes():
    assert read(book_with())["Wall"][-7:] == [
        "while this in me.hand:",
        "  price(card) is base + 1",
        "  whenever play, by me.next:",
        "    may: Show it",
        "    instead:",
        "      say Blocked",
        "      let it happen",
    ]


def test_a_house_rule_that_changes_code_and_not_its_words_unfolds_it():
    changes = "actions: {play: {after: say Again}}\ncards: {wares: {named: {wall: {while: this in deck}}}}"
    shown = read(in_words(book_with(changes)))
    assert "  say Again" in shown["Play"] and "while this in deck:" in shown["Wall"]
    shown = read(in_words(book_with("actions: {play: {about: Twice., after: say Again}}")))
    assert shown["Play"] == ["Twice.", "Not allowed: “You cannot afford …”"]


def test_a_house_rules_sheet_marks_its_cards():
    Path("more.csv").write_text("title,cost,coins\nMill,9,\nInn,1,4\n")
    book = book_with("title: More\ncards: {wares: {from: more.csv}}")
    entries = [entry for section in book["sections"] for entry in section["entries"]]
    assert [entry["title"] for entry in entries if entry["changed_by"]] == ["Wares: 5", "Mill", "Inn"]
    assert book["house_rules"][0]["lines"] == ["adds the card inn", "changes the cards wares, the card mill"]
    assert read(in_words(book))["Mill"] == ["+2 coins", "Cost 9 · Deed · 2 copies"]


def test_the_command_folds_the_code_unless_asked_for_it():
    book_with()
    words, code = command("rules", "game.yaml").out, command("rules", "game.yaml", "--code").out
    assert "Cost 3 · Deed" in words and "Add --code" in words and "whenever play" not in words
    assert "Stop a rival." in code and "whenever play" in code and "Add --code" not in code


def test_a_result_with_words_folds_its_code():
    book = book_with("result: {about: The richest wins., score: purse}")
    assert read(in_words(book))["Who wins"] == ["The richest wins."]
    assert read(book)["Who wins"][1:] == ["A player's score is: purse", "The highest score wins"]
