"""The `log` line tells of rolls and of cards that land face up."""

import pytest

from tests.support.tiny import log_of, played
from tests.teams.support import changed, error_in

GAME = """
format: 1
players: 2
log: [rolls, pile]
cards:
  pack: {for: {value: 1..4}, into: deck}
  held: {for: {value: [8, 9]}, into: p1.hand}
  open: {copies: 2, sides: {pips: 11..16}, into: tray}
  hidden: {sides: {spots: 21..26}, into: p1.cup}
  bomb: {named: {bomb: {do: deal 1 from deck to pile}}, into: tray}
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  cup: {per: player, seen_by: owner}
  pile: {}
  tray: {}
actions:
  act: {offered: turn, log: Go., do: STEPS}
  shed: {offered: turn, choose: {card: me.hand}, do: move card to pile}
  burst: {offered: turn, log: Go., do: resolve bomb}
flow:
  main: [ask p1 for turn, ask p2 for turn]
"""


def told(steps, move="act", chance=(), changes=()):
    state = played(changed(GAME, ("STEPS", steps), *changes), move, chance=chance)
    assert log_of(state, 0) == log_of(state, None)
    return log_of(state, None)[1:]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("move me.hand to pile", ["To the pile: 8 and 9."]),
        ("deal 1 from deck to each of hand", []),
        ("move me.hand to tray", []),
        (
            "[deal 1 from deck to pile, swap pile.top with me.hand.top]",
            ["To the pile: 4.", "To the pile: 9."],
        ),
        ("[deal 1 from deck to pile, move pile.top to pile]", ["To the pile: 4."]),
        ("roll hidden", []),
    ],
)
def test_only_what_lands_face_up_in_a_named_zone_is_told(steps, expected):
    assert told(steps) == expected


def test_a_roll_in_the_open_is_told():
    assert told("roll open", chance=["roll gives 13 16"]) == ["Player 1 rolls 13 and 16."]
    assert told("roll open", changes=[("[rolls, pile]", "pile")]) == []


def test_a_card_that_its_move_names_is_not_told_twice():
    assert told("stop", "shed 9") == []


def test_a_cards_own_steps_are_told_of():
    assert told("stop", "burst") == ["To the pile: 4."]


def test_the_line_changes_nothing_but_the_log():
    steps = "STEPS", "[roll open, shuffle deck, deal 2 from deck to pile, roll open]"
    games = changed(GAME, steps), changed(GAME, steps, ("log: [rolls, pile]", ""))
    one, other = (played(game, "act", seed=5).view(0).to_dict() for game in games)
    assert one["places"] == other["places"]
    assert (len(one["log"]), len(other["log"])) == (4, 1)


def test_a_misspelt_zone_is_an_error():
    assert "did you mean `pile`?" in error_in(GAME, ("STEPS", "stop"), ("rolls, pile]", "rolls, pil]"))
