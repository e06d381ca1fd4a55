import pytest

from tests.interpreter.match.support import in_loop, start

SWEEPING = """\
format: 1
title: Sweeping
players: 2
cards:
  pack: {for: {value: "range(1, 30)"}, into: deck}
  dice: {sides: {pips: 1..6}, into: cup, look: die}
  pawn: {into: cup, look: piece}
zones:
  deck: {seen_by: nobody}
  cup: {}
  middle: {}
  hand: {per: player, seen_by: owner}
actions:
  lay: {offered: turn, do: deal 1 from deck to middle}
  burn: {offered: turn, do: [deal 2 from deck to middle, move middle to bottom of deck]}
  flash: {offered: turn, do: [reveal deck.top, hide deck.top]}
  peek: {offered: turn, seen_by: me, do: [deal 1 from deck to me.hand, move me.hand to deck]}
  reroll: {offered: turn, do: [move dice to middle, roll dice, roll dice, move dice to cup]}
  walk: {offered: turn, do: [move pawn to middle, move pawn to cup]}
  churn: {offered: turn, do: {repeat: 9, do: [deal 1 from deck to middle, move middle to bottom of deck]}}
flow:
  main: [shuffle deck, ask p1 for turn, ask p2 for turn, win p1]
"""


@pytest.mark.parametrize(
    ("move", "for_the_mover", "for_others"),
    [
        ("lay", [], []),
        ("burn", ["middle"], ["middle"]),
        ("flash", ["deck"], ["deck"]),
        ("peek", ["p1.hand"], []),
        ("reroll", ["middle"] * 2, ["middle"] * 2),
        ("walk", [], []),
        ("churn", ["middle"] * 5, ["middle"] * 5),
    ],
)
@in_loop
async def test_a_seat_glimpses_what_it_was_shown_and_no_more(tmp_path, move, for_the_mover, for_others):
    match = start(tmp_path, rules=SWEEPING)
    await match.play(0, move)
    for seat, swept in ((0, for_the_mover), (1, for_others), (None, for_others)):
        glimpses = match.view(seat).get("glimpses", [])
        assert [place for glimpse in glimpses for place in glimpse["swept"]] == swept
        for glimpse in glimpses:
            assert glimpse["cards"][glimpse["swept"][0]][-1]["visible"]
    await match.play(1, "lay")
    assert "glimpses" not in match.view(0)


@in_loop
async def test_a_glimpse_has_no_card_that_the_seat_has_not_seen(tmp_path):
    match = start(tmp_path, rules=SWEEPING)
    await match.play(0, "burn")
    (glimpse,) = match.view(1)["glimpses"]
    assert len(glimpse["cards"]["middle"]) == 2
    assert not any(card["face"] for card in glimpse["cards"]["deck"])
