import json

import pytest

from interpreter import Game
from interpreter.rulebook import rulebook
from tests.rulesdsl.reading.samples import rules_with
from tests.support.bundled import game_for, game_names, house_rule_names


def entries(book, part="sections"):
    return {entry["title"]: entry for section in book[part] for entry in section["entries"]}


def book_with(*bodies, **options):
    return rulebook(Game(rules_with(*bodies, **options)))


@pytest.mark.slow
@pytest.mark.parametrize("name", game_names())
def test_a_bundled_game_shows_every_move_and_marks_only_house_rules(name):
    game = game_for(name)
    book = json.loads(json.dumps(rulebook(game)))
    sections = {section["title"]: section["entries"] for section in book["sections"]}
    assert len(sections["Moves"]) == len(game.rules.document.root["actions"].map.entries)
    assert sections["Winning"]
    assert not any(entry["changed_by"] for entry in entries(book).values())
    for house_rule in house_rule_names(name)[:1]:
        assert any(entry["changed_by"] for entry in entries(rulebook(game_for(name, (house_rule,)))).values())


def test_base_is_written_out_and_each_house_rule_is_named():
    book = book_with(
        "title: Double\ndefine: {points(player): 2 * base}", "define: {points(player): base + 1}"
    )
    points = entries(book)["points(player)"]
    assert points["lines"] == ["(2 * (sum(card.rank.worth for card in player.pile))) + 1"]
    assert points["changed_by"] == ["Double", "rule1"]
    assert not entries(book)["Play"]["changed_by"]


def test_before_and_after_are_shown_in_their_places():
    book = book_with("flow:\n  take_turn: {before: say Go, after: {turns: who, while: deck, do: end}}")
    assert entries(book)["take_turn(player)"]["lines"] == [
        "say Go",
        "deal options.rounds from deck to player.hand",
        "ask player for turn",
        "in turn, each who, while deck:",
        "  end",
    ]


def test_a_house_rule_says_what_it_adds_changes_and_removes():
    book = book_with("zones: {bin: {}, pile: {holds: 9}}\nresult: {score: null}")
    assert book["house_rules"][0]["lines"] == [
        "adds the zone bin",
        "changes the zone pile",
        "removes the result's score",
    ]


def test_options_and_cards_are_shown_as_they_are_set():
    book = book_with("cards: {pack: {copies: 10 * options.rounds}}", rounds=3)
    assert {"Rounds: 3", "Pack: 60", "Players: 3"} <= entries(book).keys()


def test_a_pattern_is_drawn_even_if_it_is_made_of_others():
    book = book_with("""
        kinds:
          rank:
            low: {moves: steps(up)}
            high: {moves: low.moves + rays(left)}
    """)
    assert entries(book, "reference")["High"]["diagram"] == [".....", "..x..", "xxo..", ".....", "....."]
