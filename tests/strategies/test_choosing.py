"""What each line of a strategy means."""

import pytest

import rulesdsl
from interpreter import Game
from interpreter.rulebook import rulebook
from tests.strategies.support import BAZAAR, game_with, liked
from tests.support.tiny import played

HAND = ["shuffle p1.deck gives copper copper rug copper copper"]
GAME = """
    any_buy: [buy]
    named: [buy jewel, buy SILVER, buy rug]
    conditional: [{move: buy, when: wanted.cost > purse}, {move: name, when: number != purse}]
    ranked: [{move: name, by: -abs(number - 2)}]
    tied: [{move: name, by: number % 2}]
    by_number: name 3
    by_place: [haggle jewel.supply, haggle rug.supply]
    several: [swap copper, swap rug rug, swap rug copper]
    ahead: [{move: haggle, by: afterwards(count(me.spent where it.ware == rug))}]
    borrowing: [buy jewel, named, by_number]
    nothing: [buy jewel]
    rugs:
      prefer: [buy copper, base]
    greedy:
      prefer: [buy jewel, base, pass]
"""


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("any_buy", ["buy copper", "buy silver"]),
        ("named", ["buy silver"]),
        ("conditional", ["name 1", "name 3"]),
        ("ranked", ["name 2"]),
        ("tied", ["name 1", "name 3"]),
        ("by_number", ["name 3"]),
        ("by_place", ["haggle rug.supply"]),
        ("ahead", ["haggle rug.supply"]),
        ("borrowing", ["buy silver"]),
        ("nothing", []),
        ("rugs", ["buy copper"]),
        ("greedy", ["buy silver"]),
    ],
)
def test_it_likes_the_best_moves_of_the_first_line_that_fits(name, moves):
    assert liked(played(game_with(GAME), "play copper", "play copper", chance=HAND), name) == moves


def test_a_choice_of_several_is_named_whole_in_any_order():
    assert liked(played(game_with(GAME), chance=HAND), "several") == ["swap copper rug"]


def test_it_reads_the_prompts_arguments():
    more = "actions: {bid: {offered: auction(lot), choose: {sum: 1..5}}}\n"
    more += "flow: {main: {before: ask p1 for auction(4)}}"
    assert liked(game_with("fair: [{move: bid, when: sum == lot}]", more=more).start(1), "fair") == ["bid 4"]


def test_it_reads_a_variable_while_that_is_shown():
    state = played(game_with("mine: [{move: name, when: number == veiled}]"), chance=["pick gives 2", *HAND])
    assert liked(state, "mine") == []
    state.apply("play copper")
    state.apply("play copper")
    assert liked(state, "mine") == ["name 2"]


def test_a_strategy_changes_nothing_in_the_game():
    plain, more = Game(rulesdsl.load(BAZAAR)), game_with("sly: [{move: play, when: card.face_up}]")
    assert plain.start(3).view(0).to_dict()["places"] == more.start(3).view(0).to_dict()["places"]


def test_the_rulebook_lists_it_and_the_house_rule_that_brought_it():
    book = rulebook(game_with("keen: [{move: buy, when: purse > 2, by: wanted.cost}, rugs]"))
    (section,) = [each for each in book["sections"] if each["title"] == "Strategies for bots"]
    assert section["entries"][-1]["lines"] == [
        "buy, if purse > 2, with the highest wanted.cost",
        "play",
        "buy rug",
        "pass",
        "otherwise as the random bot would",
    ]
    assert "the strategy keen" in book["house_rules"][0]["lines"][0]
