import pytest

import rulesdsl
from interpreter import Game
from interpreter.engine.strategies import wish_of
from interpreter.inspection import inspect
from rulesdsl import RulesError, limits
from tests.strategies.support import game_with, house_rule, problems


@pytest.mark.parametrize(
    ("text", "where", "message", "advice"),
    [
        ("mine: [by rug]", "by", "no action or strategy named `by`", "did you mean `buy`"),
        ("mine: [pass now]", "now", "`pass` chooses nothing", "when: CONDITION"),
        ("mine: [buy rug if purse > 2]", "if", "chooses only `wanted`", "when: CONDITION"),
        ("mine: [{when: purse > 2}]", "{when", "has no `move`", "add `move:`"),
        ("mine: [{move: buy, when: wantd == rug}]", "wantd", "`wantd`", "`wanted`"),
        ("mine: [{move: buy, by: me.hand}]", "me.hand", "a number", ""),
        ("mine: [{move: buy, whn: purse > 2}]", "whn", "`whn`", "`when`"),
        ("mine: [{move: rugs, when: purse > 2}]", "{move", "is a strategy", "line of its own"),
        ("mine: [{buy: purse > 2}]", "{buy", "has no `move`", "when: CONDITION"),
        ("mine: ['{move: buy}']", "{move", "no action or strategy", "take away these quotes"),
        ("mine: [pass, [buy]]", "[buy]", "needs a move", "one move after each dash"),
        ("mine: [pass, null]", "null", "needs a move", "one move after each dash"),
        ("mine: [pass, mine]", "mine]", "leads back to itself", "take this line away"),
        ("mine: {about: Nothing.}", "mine", "has no `prefer`", "add `prefer:`"),
        ("mine: {prefer: pass, otherwise: eazy}", "eazy", "a bot's level", "did you mean `easy`"),
        ("mine: {prefer: pass, otherwise: rugs}", "rugs", "a bot's level", "last line of `prefer`"),
        ("mine: {prefer: pass, otherwise: os:system}", "os:", "a bot's level", "`random`"),
        ("easy: [pass]", "easy", "already means something", "my_easy"),
        ("Mine: [pass]", "Mine", "no capitals", "`mine`"),
    ],
)
def test_a_mistake_is_named_with_its_place_and_its_fix(tmp_path, text, where, message, advice):
    with pytest.raises(RulesError) as raised:
        rulesdsl.load(house_rule(tmp_path, text))
    (found,) = raised.value.diagnostics
    assert (found.line, found.column) == (4, 3 + text.index(where))
    assert message in found.message
    assert advice in found.help


@pytest.mark.parametrize(
    ("move", "advice"),
    [("buy rugg", "did you mean `rug`"), ("name two", "digits"), ("play coper", "`copper`")],
)
def test_a_word_that_is_no_choice_stops_the_strategy_and_not_the_game(move, advice):
    game = game_with(f"mine: [{move}]")
    assert game.start(1).legal_moves()
    with pytest.raises(RulesError, match=advice):
        wish_of(game, "mine")


def test_check_reports_such_a_word_and_a_fault_in_play(tmp_path):
    found = problems(tmp_path, "one: [buy rugg]\ntwo: [{move: buy, by: 6 // wanted.cost}]")
    assert [(each.line, each.code) for each in found] == [(4, "unknown-name"), (5, "divide-by-zero")]
    assert "in the strategy `two`" in found[1].message


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"way{number}: pass\n" for number in range(limits.STRATEGIES)),
        f"mine: [{'pass, ' * limits.PREFERENCES} pass]",
    ],
    ids=["strategies", "preferences"],
)
def test_limits(tmp_path, text):
    with pytest.raises(RulesError, match="past the limit"):
        rulesdsl.load(house_rule(tmp_path, text))


def test_a_definition_that_only_a_strategy_uses_is_used(tmp_path):
    more = "define: {rich: purse > plenty, plenty: 3, idle: 1}"
    rules = rulesdsl.load(house_rule(tmp_path, "mine: [{move: buy, when: rich}]", more=more))
    assert [each.message for each in rules.warnings] == ["the definition `idle` is never used"]


@pytest.mark.parametrize(
    ("game", "change", "left"),
    [
        ("throne-room", "actions: {reroll: null}", []),
        ("throne-room", "actions: {pass: {choose: {why: 1..2}}}", ["race"]),
        ("throne-room", "define: {afterwards(x): true}", []),
        ("market-town", "define: {owned: null}", ["money", "builder"]),
        ("market-town", "strategies: {money: null}", []),
    ],
)
def test_one_that_a_house_rule_outdates_is_only_left_out(tmp_path, game, change, left):
    (path := tmp_path / "mine.yaml").write_text(f"format: 1\nextends: {game}\n{change}\n")
    assert list(Game(rulesdsl.load(path)).program.strategies) == left


@pytest.mark.slow
def test_check_does_not_blame_a_house_rule_for_the_games_strategies(tmp_path):
    (path := tmp_path / "mine.yaml").write_text("format: 1\nextends: throne-room\nactions: {reroll: null}\n")
    assert not [each for each in inspect(str(path)).diagnostics if each.severity == "error"]
