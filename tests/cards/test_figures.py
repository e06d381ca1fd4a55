"""`table.figures`: a card's key figures as they stand in play."""

import pytest

from interpreter.knowledge.wide import table_view
from rulesdsl import RulesError
from tests.support.tiny import tiny

GAME = """
    format: 1
    players: 2
    cards:
      pack:
        into: deck
        corners: [cost, points]
        named:
          ware: {copies: 3, fields: {cost: 4, points: 1, weight: 1}}
          haggler:
            fields: {cost: 2}
            while: this in me.PLACE
            define: {price(card): base - 1 if actor == me else base}
    zones:
      deck: {seen_by: nobody}
      market: {}
      hand: {per: player, seen_by: owner}
      played: {per: player}
    vars: {tax: {start: 3, seen_by: [p2]}}
    define: {price(card): card.cost}
    actions: {wait: {offered: turn}}
    flow:
      main:
        - move pack[0] to market
        - move pack[1] to p1.played
        - move pack[2] to p2.played
        - move pack[3] to p1.PLACE
        - ask p1 for turn
        - ask p2 for turn
    table: {figures: {FIGURE}}
"""


def game_with(figure="cost: price(card)", place="played"):
    return tiny(GAME.replace("FIGURE", figure).replace("PLACE", place), head="")


def costs(state, seat):
    """Of the ware in the market, p1's and p2's: as shown, and as printed if that differs."""
    places = {place["name"]: place["cards"] for place in table_view(state.watched(), seat)["places"]}
    figures = (places[name][0]["face"]["figures"][0] for name in ("market", "p1.played", "p2.played"))
    return [" ".join(each[key]["value"] for key in ("of", "printed") if key in each) for each in figures]


def test_a_figure_is_for_the_cards_owner_or_else_for_whoever_is_asked():
    state = game_with().start(0)
    assert costs(state, 0) == costs(state, 1) == costs(state, None) == ["3 4", "3 4", "4"]
    state.apply("wait")
    assert costs(state, 0) == ["4", "3 4", "4"]


def test_a_hidden_card_changes_a_figure_only_for_a_seat_that_sees_it():
    state = game_with(place="hand").start(0)
    assert costs(state, 0) == ["3 4", "3 4", "4"]
    assert costs(state, 1) == costs(state, None) == ["4", "4", "4"]


def test_so_does_a_hidden_variable():
    state = game_with("cost: card.cost + tax").start(0)
    assert (costs(state, 0), costs(state, 1)) == (["4"] * 3, ["7 4"] * 3)


def test_a_figure_that_fails_stays_as_printed():
    assert costs(game_with("cost: 8 // count(p2.hand)").start(0), 1) == ["4"] * 3


@pytest.mark.parametrize(
    ("figure", "message"),
    [
        ("cots: price(card)", "did you mean `cost`"),
        ("weight: 2", "add `weight` to their `corners`"),
        ("cost: card.zone", "a number is needed"),
    ],
)
def test_mistakes_are_explained(figure, message):
    with pytest.raises(RulesError, match=message):
        game_with(figure)
