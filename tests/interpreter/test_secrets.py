"""Two games that differ only in a secret must look and resample alike for whoever does not know it."""

import pytest

from tests.support.tiny import everything_about, held, log_of, played, shown, tiny

SEALED_BID = """
players: 3
zones: {deck: {seen_by: nobody}}
vars:
  offer: {per: player, start: 0, seen_by: owner}
actions:
  bid:
    offered: bidding
    choose: {amount: {from: "range(1, 10)", seen_by: me}}
    do: me.offer = amount
  wait: {offered: waiting}
flow:
  main:
    - for: player in players
      do: ask player for bidding
    - ask p1 for waiting
    - say The bids were {p1.offer}, {p2.offer} and {p3.offer}.
    - ask p1 for waiting
result: {score: player.offer}
"""

BIDS_AT_ONCE = """
players: 3
zones: {deck: {seen_by: nobody}}
vars:
  offer: {per: player, start: 0, title: Offer}
actions:
  bid:
    offered: bidding
    choose: {amount: "range(1, 10)"}
    do: me.offer = amount
flow:
  main: ask each of players for bidding
result: {score: player.offer}
"""

DIE = """
format: 1
title: Tiny
cards:
  dice: {sides: {spots: "range(1, 7)"}, look: die, into: open}
"""
DIE_UNDER_A_CUP = """
players: 2
zones:
  open: {}
  cup: {per: player, seen_by: owner}
vars:
  rolled: {start: 0}
actions:
  wait: {offered: waiting}
flow:
  main:
    - roll open
    - say The die shows {open.top}.
    - move open to p1.cup
    - roll p1.cup
    - rolled = p1.cup.top.spots
    - say Now it shows {p1.cup.top}.
    - ask p2 for waiting
result: {score: rolled}
"""

DISCARD = """
players: 2
zones:
  deck: {seen_by: nobody}
  face_down: {seen_by: nobody}
  open: {}
  hand: {per: player, seen_by: owner}
actions:
  discard:
    offered: discarding
    choose: {card: {from: me.hand, seen_by: me}}
    do: move card to face_down
  play:
    offered: playing
    choose: {card: me.hand}
    do: move card to open
  wait: {offered: waiting}
flow:
  main:
    - shuffle deck
    - deal 1 from deck to open
    - move open to p1.hand
    - deal 2 from deck to p1.hand
    - ask p1 for discarding
    - ask p2 for waiting
    - ask p1 for playing
    - ask p2 for waiting
result: {score: 0}
"""

ONE_CHOICE = """
players: 2
zones: {deck: {}, hand: {per: player, seen_by: owner}}
vars: {secret: 0}
actions:
  plot: {offered: plotting, choose: {CHOICES}, do: secret = VALUE}
  wait: {offered: waiting}
flow:
  main:
    - ask p1 for plotting
    - ask p2 for waiting
result: {score: secret}
"""


def plotting(choices, value):
    return tiny(ONE_CHOICE.replace("CHOICES", choices).replace("VALUE", value))


def assert_indistinguishable(one, other, seat):
    assert one.view(seat).to_dict() == other.view(seat).to_dict()
    for seed in range(5):
        assert everything_about(one.resample(seat, seed)) == everything_about(other.resample(seat, seed))


def scores_of_samples(state, seat, count=60):
    found = set()
    for seed in range(count):
        sample = state.resample(seat, seed)
        assert sample.view(seat) == state.view(seat)
        while sample.result is None:
            sample.apply(sample.legal_moves()[0])
        found.add(sample.result.scores)
    return found


@pytest.mark.parametrize("rules", [SEALED_BID, BIDS_AT_ONCE], ids=["in turn", "at once"])
@pytest.mark.parametrize("seat", [1, 2, None])
def test_a_sealed_bid_stays_secret(rules, seat):
    low, high = (played(tiny(rules), bid, "bid 5") for bid in ("bid 2", "bid 8"))
    assert_indistinguishable(low, high, seat)
    assert {scores[0] for scores in scores_of_samples(low, seat)} == set(range(1, 10))
    assert {scores[0] for scores in scores_of_samples(low, 0)} == {2}


def test_a_bidder_reads_their_own_bid():
    state = played(tiny(SEALED_BID), "bid 2")
    assert log_of(state, 0) == ["Player 1: Bid 2"]
    assert log_of(state, 1) == ["Player 1: Bid something"]


@pytest.mark.slow
def test_bids_that_were_announced_are_kept_in_samples():
    state = played(tiny(SEALED_BID), "bid 2", "bid 5", "bid 9", "wait")
    assert scores_of_samples(state, None, 20) == {(2, 5, 9)}


def test_a_die_under_a_cup_stays_secret_from_those_who_saw_it_before():
    three, six = (played(tiny(DIE_UNDER_A_CUP, DIE), chance=[f"roll gives 3 {side}"]) for side in "36")
    assert_indistinguishable(three, six, 1)
    assert (shown(six, 0, "p1.cup"), shown(six, 1, "p1.cup")) == (["6"], [None])
    assert log_of(six, 1) == ["The die shows 3.", "Now it shows a card."]


def test_a_hidden_variable_follows_the_die_that_it_was_read_from():
    state = played(tiny(DIE_UNDER_A_CUP, DIE), chance=["roll gives 3 6"])
    sides = set()
    for seed in range(60):
        sample = state.resample(1, seed)
        sample.apply("wait")
        assert held(sample, "p1.cup") == [str(sample.result.scores[0])]
        sides.add(sample.result.scores[0])
    assert sides == {1, 2, 3, 4, 5, 6}


def test_a_die_that_was_read_out_of_sight_stays_secret_when_it_is_rolled_again():
    again = "    - roll p1.cup\n    - move p1.cup to open\n    - ask p2"
    state = played(tiny(DIE_UNDER_A_CUP.replace("    - ask p2", again), DIE))
    assert {scores[0] for scores in scores_of_samples(state, 1)} == {1, 2, 3, 4, 5, 6}


def test_a_secret_choice_among_open_cards_stays_secret():
    game = plotting("card: {from: deck, seen_by: me}", "card.value")
    assert_indistinguishable(played(game, "plot 3"), played(game, "plot 6"), 1)
    assert {scores[0] for scores in scores_of_samples(played(game, "plot 3"), 1)} == set(range(1, 9))
    assert scores_of_samples(played(game, "plot 3"), 0, 5) == {(3, 3)}


def test_a_player_is_not_told_which_of_their_cards_was_secretly_looked_at():
    game = tiny("""
    players: 2
    zones: {deck: {}, rack: {per: 2, seen_by: [p2]}}
    actions:
      spy:
        offered: spying
        choose: {target: {from: rack, seen_by: me}}
        log: "{me} sees {target.top}"
        do: reveal target to me
    flow:
      main: [deal 1 from deck to each of rack, ask p1 for spying, ask p1 for spying]
    result: {score: 0}
    """)
    assert log_of(played(game, "spy rack1"), 0) == ["Player 1 sees 8"]
    assert_indistinguishable(played(game, "spy rack1"), played(game, "spy rack2"), 1)


def test_whether_a_secret_choice_applied_stays_secret():
    game = plotting("bid: {from: 0..3, seen_by: me}, extra: {from: 0..1, when: bid > 1, seen_by: me}", "bid")
    assert_indistinguishable(played(game, "plot 1"), played(game, "plot 2 1"), 1)
    assert log_of(played(game, "plot 2 0"), 0) == ["Player 1: Plot 2 0"]


def test_a_choice_of_cards_that_did_not_apply_does_not_spoil_samples():
    game = plotting("bid: {from: 0..3, seen_by: me}, card: {from: deck, when: bid > 3}", "bid")
    assert {scores[0] for scores in scores_of_samples(played(game, "plot 1"), 1)} == {0, 1, 2, 3}


def discarding(*moves, deal="4 2 7"):
    return played(tiny(DISCARD), *moves, chance=[f"shuffle deck gives {deal}"])


def test_a_card_taken_in_the_open_is_remembered():
    assert shown(discarding(), 1, "p1.hand") == ["4", None, None]
    assert all("4" in held(discarding().resample(1, seed), "p1.hand") for seed in range(20))


def test_a_face_down_discard_from_a_partly_known_hand_stays_secret():
    known_card_left, it_stayed = discarding("discard 4"), discarding("discard 7")
    assert_indistinguishable(known_card_left, it_stayed, 1)
    assert_indistinguishable(known_card_left, discarding("discard 1", deal="4 8 1"), 1)
    assert shown(it_stayed, 1, "p1.hand") == [None, None]
    assert shown(it_stayed, 0, "face_down") == ["7"]


def test_the_known_card_is_sampled_only_where_it_could_have_gone():
    samples = [discarding("discard 7").resample(1, seed) for seed in range(90)]
    assert not any("4" in held(sample, "deck") for sample in samples)
    assert 15 <= sum(held(sample, "face_down") == ["4"] for sample in samples) <= 45


def test_playing_another_card_does_not_tell_what_was_discarded():
    assert_indistinguishable(*(discarding(f"discard {card}", "wait", "play 2") for card in "47"), 1)


def test_samples_do_not_tell_when_a_played_card_was_drawn():
    steps = ["deal 2 from deck to each of hand", "deal 1 from deck to p1.hand", "ask p1 for playing"]
    late_draw = "".join(f"    - {step}\n" for step in steps)
    opening = DISCARD[
        DISCARD.index("    - deal 1 from deck to open") : DISCARD.index("    - ask p2 for waiting")
    ]
    game = tiny(DISCARD.replace(opening, late_draw).replace("players: 2", "players: 3"))
    deals = ("1 2 3 4 5 6 7", "7 2 3 4 5 6 1")
    assert_indistinguishable(
        *(played(game, "play 1", chance=[f"shuffle deck gives {deal}"]) for deal in deals), 1
    )


GUESS_THE_CODE = """
players: 2
zones: {deck: {seen_by: nobody}}
vars: {code: VARIABLE}
actions:
  hum: {offered: humming, choose: {n: {from: 1..200, seen_by: me}}, do: "say The note is {n}"}
  set: {offered: setting, choose: {n: 1..8}, log: "{me} thinks of a number.", do: code = n}
  guess: {offered: guessing, choose: {n: 1..8}, do: win me if n == code else p1}
flow:
  main: [STEPS, ask p2 for guessing]
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "variable, steps",
    [
        ("{start: 0, seen_by: nobody}", "pick n from 1..8, code = n"),
        ("0", "pick card from deck, code = card.value"),
        ("0", "ask p1 for setting"),
        ("{start: 0, title: Code, shown: 'false'}", "ask p1 for setting"),
        ("0", "shuffle deck, let n = deck.top.value, shuffle deck, ask p1 for humming, code = n"),
        ("0", "{repeat: 30, do: ask p1 for humming}, ask p1 for setting"),
    ],
    ids=["pick", "picked card", "log", "shown", "let", "after hard guesses"],
)
def test_what_no_view_showed_is_unknown(variable, steps):
    game = tiny(GUESS_THE_CODE.replace("VARIABLE", variable).replace("STEPS", steps))
    state = game.start(1)
    while state.player == 0:
        state.apply(state.legal_moves()[2])
    (slot,) = game.program.layout.var_slots["code"].values()
    assert {state.resample(1, seed).watched().position.slots[slot] for seed in range(60)} == set(range(1, 9))


SORTED_HAND = """
players: 2
zones: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}, pile: {seen_by: nobody, look: row}}
actions:
  show: {offered: showing, choose: {card: me.hand}, do: [reveal card, STEP]}
  wait: {offered: waiting}
flow:
  main: [shuffle deck, deal 3 from deck to p1.hand, ask p1 for showing, ask p2 for waiting]
"""


@pytest.mark.parametrize(
    "step",
    [
        "move me.hand to pile",
        "move me.hand to bottom of pile",
        "move sorted(me.hand by 0 - it.value) to pile",
        "{for: each in me.hand, do: move each to pile}",
    ],
)
def test_where_a_shown_card_sorted_in_a_hand_stays_secret(step):
    game = tiny(SORTED_HAND.replace("STEP", step))
    low, high = (played(game, "show 5", chance=[f"shuffle deck gives 5 {rest}"]) for rest in ("6 7", "1 2"))
    for seat in (None, 1):
        assert_indistinguishable(low, high, seat)
    assert sorted(shown(low, 0, "pile")) == ["5", "6", "7"]
