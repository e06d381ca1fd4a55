"""What OpenSpiel cannot check: whole game trees, and the usual rules that it lacks."""

import random
from collections import Counter
from itertools import pairwise

import pytest

import rulesdsl
from interpreter import Game
from tests.games.support import random_games


def finished_games(name, count, players, house_rules=(), **options):
    game = Game(rulesdsl.load(name, house_rules, options), players)
    return [state for state, _ in random_games(game, count)]


def places(state, seat=None):
    return {place["name"]: place["cards"] for place in state.view(seat).to_dict()["places"]}


def log(state):
    return ["".join(part["text"] for part in entry["text"]) for entry in state.view(None).to_dict()["log"]]


def test_tic_tac_toe_has_255168_games():
    endings, pending = Counter(), [Game(rulesdsl.load("tic-tac-toe")).start(0)]
    while pending:
        state = pending.pop()
        if state.result:
            endings[state.result.winners] += 1
        for move in state.legal_moves():
            pending.append(state.copy())
            pending[-1].apply(move)
    assert endings == {(0,): 131_184, (1,): 77_904, (): 46_080}
    assert endings.total() == 255_168


def test_hearts_to_100_passes_three_deals_in_four():
    game = Game(rulesdsl.load("hearts", options={"play_to": 100, "passing": "in_turn"}))
    state, actions = game.start(0), []
    while state.result is None:
        actions.append(state.legal_moves()[0].action)
        state.apply(state.legal_moves()[0])
    deals = actions.count("play") // 52
    assert deals >= 4
    assert actions == [
        each for deal in range(deals) for each in ["pass"] * 12 * (deal % 4 < 3) + ["play"] * 52
    ]
    assert min(state.result.scores) <= -100


def test_knockout_liars_dice_goes_on_until_one_player_has_dice():
    for state in finished_games("liars-dice", 10, players=4, dice=3, wild=1, knockout=True):
        (winner,) = state.result.winners
        assert sorted(state.result.scores) == [-1, -1, -1, 1]
        cups = places(state)
        assert cups[f"p{winner + 1}.cup"]
        # The last loser's die stays on the table, to be looked at.
        assert sum(len(cups[f"p{seat + 1}.cup"]) for seat in range(4) if seat != winner) == 1


@pytest.mark.parametrize("house_rules", [(), ("action-cards",)])
def test_crazy_eights_with_reshuffles_ends_with_somebody_out(house_rules):
    states = finished_games("crazy-eights", 3, 3, house_rules, reshuffle=True, draws=104, scoring="usual")
    assert all(0 in state.result.scores for state in states)
    assert "The discards are shuffled into a new stock." in log(states[0])


def test_klondike_columns_are_always_hidden_cards_under_a_run():
    game, rng = Game(rulesdsl.load("klondike")), random.Random(0)
    ranks, longest = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"], 0
    for seed in range(5):
        state = game.start(seed)
        while state.result is None:
            state.apply(rng.choice(state.legal_moves()))
            table = places(state, 0)
            for column in (table[f"column{number}"] for number in range(1, 8)):
                run = [card["face"]["name"] for card in column if card["face_up"]]
                assert [bool(card["face"]) for card in column] == sorted(card["face_up"] for card in column)
                assert bool(run) == bool(column)
                for under, over in pairwise(run):
                    assert ranks.index(over[:-1]) == ranks.index(under[:-1]) - 1
                    assert (over[-1] in "DH") != (under[-1] in "DH")
                longest = max(longest, len(run))
    assert longest >= 4


def test_sorted_by_keeps_each_suit_together_in_a_hand():
    hand = [card["face"]["name"] for card in places(Game(rulesdsl.load("hearts")).start(0), 0)["p1.hand"]]
    ranks = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
    assert hand == sorted(hand, key=lambda name: ("CDSH".index(name[-1]), ranks.index(name[:-1])))


def test_sorted_by_needs_something_that_compares(tmp_path):
    path = tmp_path / "rule.yaml"
    path.write_text("format: 1\nextends: hearts\ncards:\n  playing_cards: {sorted_by: deck}\n")
    with pytest.raises(rulesdsl.RulesError, match="a number, a member or a player"):
        rulesdsl.load(path)
