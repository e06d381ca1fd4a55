"""Variables that belong to cards or to several things, and setting a card's side."""

from collections import Counter

import pytest

import rulesdsl
from interpreter import IllegalMove
from interpreter.examples import run_examples
from rulesdsl import RulesError
from tests.support.oracle import play_every_way
from tests.support.skirmish import RULES, skirmish
from tests.support.tiny import at_random, everything_about, shown, tiny


def counters(state, seat, place):
    cards = next(each for each in state.view(seat).to_dict()["places"] if each["name"] == place)["cards"]
    return [{var["name"]: var["value"] for var in card.get("vars", [])} for card in cards]


def moves_of(state, action):
    return [str(move) for move in state.legal_moves() if move.action == action]


def damage_in(state, place):
    """What is really on each card there."""
    position, layout = state._position.unpacked(), state.game.program.layout
    cards = position.piles[layout.place_numbers[place]]
    return [position.slots[layout.var_slots["damage"][card,]] for card in cards]


def test_copies_are_one_move_until_their_variables_differ():
    assert moves_of(skirmish(), "strike") == ["strike wolf"]
    state = skirmish("strike wolf", "gather ore")
    assert sorted(moves_of(state, "strike")) == ["strike wolf", "strike wolf#2"]
    for move, damage in (("strike wolf", [1, 1]), ("strike wolf#2", [2, 0])):
        twin = state.copy()
        twin.apply(move)
        assert [each["damage"] for each in counters(twin, None, "p2.field")] == damage


def test_a_move_says_which_copy_it_is_for():
    view = skirmish("strike wolf", "gather ore").view(0).to_dict()
    moves = {move["text"]: move for move in view["moves"]}
    assert [moves[text]["args"][0]["index"] for text in ("strike wolf#2", "strike wolf")] == [0, 1]
    assert "Damage 1" in "".join(part["text"] for part in moves["strike wolf#2"]["label"])


def test_a_refused_copy_is_given_its_reason():
    state = skirmish("strike wolf", "gather ore", *["strike wolf#2", "gather ore"] * 2)
    assert moves_of(state, "strike") == ["strike wolf"]
    with pytest.raises(IllegalMove, match="has had enough"):
        state.apply("strike wolf#2")


def test_a_variable_that_the_chooser_cannot_see_does_not_set_copies_apart():
    state = skirmish("gather ore", "coat wolf")
    assert moves_of(state, "strike") == ["strike wolf"]
    assert counters(state, 0, "p2.field") == [{"damage": 0}] * 2
    assert [each["venom"] for each in counters(state, 1, "p2.field")] == [1, 0]
    state.apply("gather ore")
    assert sorted(moves_of(state, "coat")) == ["coat wolf", "coat wolf#2"]


def test_a_cards_variables_are_lost_from_sight_with_it_and_seen_again_with_it():
    drawn = Counter()
    for seed in range(30):
        state = skirmish("strike wolf", "bury wolf#2", seed=seed)
        assert counters(state, 0, "deck") + counters(state, 0, "p2.hand") == [{}] * 3
        assert counters(state, 1, "p2.hand")[0]["damage"] == damage_in(state, "p2.hand")[0]
        drawn[*damage_in(state, "p2.hand")] += 1
    assert set(drawn) == {(0,), (1,)}


def test_in_a_sample_the_damage_goes_wherever_its_card_could_be():
    state, hands = skirmish("strike wolf", "bury wolf#2"), Counter()
    for seed in range(300):
        twin = state.resample(0, seed)
        assert sorted(damage_in(twin, "deck") + damage_in(twin, "p2.hand")) == [0, 0, 1]
        hands[*shown(twin, 1, "p2.hand"), *damage_in(twin, "p2.hand")] += 1
    assert set(hands) == {("wolf", 0), ("wolf", 1), ("bear", 0)}
    assert min(hands.values()) > 70


@pytest.mark.parametrize("seed", range(8))
def test_a_sample_looks_the_same_and_owes_nothing_to_the_truth(seed):
    state = at_random(skirmish().game, seed, 6 + seed)
    for seat in (0, 1, None):
        twin = state.resample(seat, 1)
        assert twin.view(seat) == state.view(seat)
        assert seat != state.player or twin.legal_moves() == state.legal_moves()
        assert everything_about(twin.resample(seat, 2)) == everything_about(state.resample(seat, 2))


def test_the_back_ends_agree():
    assert [play_every_way(skirmish().game, seed, moves=20) for seed in range(20)] == [16] * 20


def test_a_variable_per_several_things_has_a_value_for_each_combination():
    state = skirmish("gather ore", "gather wood", "gather ore")
    stock = {(var["owner"], var["label"]["value"]): var["value"] for var in state.view(0).to_dict()["vars"]}
    assert stock == {(0, "wood"): 1, (0, "ore"): 3, (1, "wood"): 2, (1, "ore"): 1}
    assert shown(state, None, "tray") == ["3"]


@pytest.mark.parametrize(
    ("step", "code", "words"),
    [
        ("dice[0].pips = 7", "no-such-side", "no side"),
        ("troops[0].pips = 1", "no-such-side", "no side"),
        ("dice[0].damage = 1", "no-owner", "a card that has no such variable"),
        ("tray.owner.stock[ore] = 1", "no-owner", "`none`"),
    ],
)
def test_what_cannot_be_set_is_a_fault_at_its_line(step, code, words):
    with pytest.raises(RulesError, match=words) as raised:
        skirmish("strike wolf", rules=RULES.replace("target.damage += 1", step))
    assert (raised.value.diagnostics[0].code, raised.value.diagnostics[0].excerpt.strip()) == (
        code,
        f"do: {step}",
    )


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("target.damage += 1", "target.beast = wolf", "sides"),
        ("target.damage += 1", "me.stock = 3", "good"),
        ("target.damage += 1", "me.stock[wolf] = 3", "good"),
        ("per: troops", "per: troop", "did you mean `troops`"),
    ],
)
def test_a_mistake_is_found_before_play(old, new, words):
    with pytest.raises(RulesError, match=words):
        tiny(RULES.replace(old, new), head="")


def test_a_side_set_out_of_sight_is_unknown_to_others():
    rules = RULES.replace("tray: {}", "tray: {seen_by: p1}")
    state = skirmish("gather ore", rules=rules)
    assert (shown(state, 0, "tray"), shown(state, 1, "tray")) == (["2"], [None])


def test_a_kind_named_card_is_still_what_a_variable_is_per():
    game = tiny(
        """
        players: 1
        kinds: {card: [red, blue]}
        zones: {deck: {}}
        vars: {price: {per: card, start: 4}}
        flow: {main: [red.price += 1]}
        result: {score: red.price + blue.price}
        """
    )
    assert game.start(0).result.scores == (9,)


def test_an_example_can_set_and_expect_them(tmp_path):
    example = """
examples:
  A hurt wolf is its own choice:
    steps:
      - set: {p2.field.top.damage: 2, "p1.stock[ore]": 4}
      - p1: strike wolf#2
      - expect: {p2.field.top.damage: 3, p2.field.bottom.damage: 0, "p1.stock[ore]": 4}
"""
    (tmp_path / "game.yaml").write_text(RULES + example)
    assert [list(each.problems) for each in run_examples(rulesdsl.load(tmp_path / "game.yaml"))] == [[]]
