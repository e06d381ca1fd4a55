import pytest

import rulesdsl
from interpreter import Game
from interpreter.playtest.designs import Uses, designs_of
from interpreter.playtest.plan import Denial, Plan
from tests.interpreter.playtest.support import played
from tests.strategies.support import BAZAAR, game_with
from tests.support import tiny
from tests.support.bundled import game_for

HAND = ["shuffle p1.deck gives copper copper rug copper copper"]


def test_designs_are_names_or_else_the_members_of_kinds_and_never_dice():
    assert list(designs_of(Game(rulesdsl.load(BAZAAR))))[:5] == ["copper", "silver", "rug", "jewel", "luck 1"]
    assert len(designs_of(game_for("market-town"))["carter"].cards) == 6
    pack = designs_of(game_for("hearts"))
    assert (len(pack), len(pack["spades"].cards), len(pack["ace"].cards)) == (17, 13, 4)
    assert not designs_of(game_for("liars-dice"))


@pytest.mark.parametrize(
    ("move", "taken", "used"),
    [
        ("play copper", [], ["copper"]),
        ("buy copper", ["copper"], []),  # though the hand is put away, and more coppers are drawn
        ("haggle silver.supply", ["silver"], []),
        ("pass", [], []),
    ],
)
def test_what_a_move_takes_and_plays(move, taken, used):
    state = tiny.played(game_with("{}"), "play copper", chance=HAND)
    layout, before, legal = state.game.program.layout, state._position.whereabouts(), state.legal_moves()
    state.apply(move)
    found = Uses(state.game).of(1, legal[legal.index(move)], before, state._position.whereabouts())
    assert [[layout.faces[layout.sides[card][0]].name for card in each] for each in found] == [taken, used]


def test_a_suit_is_played_from_a_place_and_the_target_is_not():
    tally = played(Plan(game_for("four-kingdoms"), 1, is_watched=True), 20).tally
    moves = ("pledge", "stab", "shield", "reveal", "destroy", "swap")
    counted = sum(
        tally.watch["design", suit, "played"].total for suit in ("spades", "clubs", "diamonds", "hearts")
    )
    assert counted == sum(tally.figures["action", name, "uses"].total for name in moves)


def loss(design, bots="greedy"):
    figures = played(Plan(game_with("{}"), 1, (bots,), denied=Denial(design, "taken")), 400).tally.figures
    return -figures["denied", "lead", "wins"].total / 400, figures["denied", "refused"].total


def test_denying_a_card_costs_what_it_is_worth():
    assert loss("jewel")[0] > 0.25
    assert loss("jewel", "rugs") == (pytest.approx(0, abs=0.15), 0)


def test_a_denied_seat_never_has_the_card_and_each_seat_takes_its_turn():
    more = "playtest: {group_by: {jewels: count(holdings(player) where it.ware == jewel) > 0}}"
    game = game_with("keen: [play, buy jewel, haggle jewel.supply, buy silver]", more=more)
    plan = Plan(game, 1, ("keen",), denied=Denial("jewel", "taken"))
    assert [plan.denied_seat(number) for number in (1, 2, 3)] == [0, 1, 0]
    groups = played(plan, 100).tally.groups["jewels"]
    assert (groups[False].wins.size, groups[True].wins.size) == (100, 100)


def test_a_seat_with_no_other_move_uses_the_card_all_the_same():
    tally = played(Plan(game_for("hearts"), 1, denied=Denial("ace", "played")), 20).tally
    assert tally.finished == 20
    assert tally.figures["denied", "forced"].total > 0
