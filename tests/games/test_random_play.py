"""Uniformly random play, against the figures of an independent implementation of the same rules."""

from math import hypot, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

import pytest

from tests.games.support import random_games
from tests.support.bundled import game_for


class Figure(NamedTuple):
    mean: float
    margin: float  # The reference's own 95% interval, or half of its last digit if it gives none.


def nobody_wins(result):
    return not result.winners


def seat_one_wins(result):
    return result.winners == (0,)


def cards_completed(result):
    return result.scores[0]


def agrees(samples, figure):
    """Within three standard errors."""
    error = hypot(stdev(samples) / sqrt(len(samples)), figure.margin / 2)
    return abs(fmean(samples) - figure.mean) <= 3 * error


ONE_CARD = (("palace_cards", 1),)
REFERENCE = {
    "three kingdoms": (("four-kingdoms", (), 3), 2000, Figure(49.8, 0.05), nobody_wins, Figure(0.47, 0.005)),
    "four kingdoms": (("four-kingdoms", (), 4), 2000, Figure(46.9, 0.05), nobody_wins, Figure(0.48, 0.005)),
    "jester": (("four-kingdoms", ("jester",), 4), 2000, Figure(49.7, 0.05), nobody_wins, Figure(0.43, 0.005)),
    "eight kingdoms": (("four-kingdoms", (), 8), 1000, Figure(86.7, 0.05), nobody_wins, Figure(0.46, 0.005)),
    "alone": (("throne-room", (), 1), 3000, Figure(36.2, 0.05), cards_completed, Figure(0.076, 0.0005)),
    "short duel": (("throne-room", (), 2, ONE_CARD), 1500, Figure(216, 5), seat_one_wins, Figure(0.5, 0.005)),
    "duel": (("throne-room", (), 2), 400, Figure(1345, 32), seat_one_wins, Figure(0.5, 0.005)),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", REFERENCE)
def test_random_play_agrees_with_the_reference(name):
    setup, count, length, measure, outcome = REFERENCE[name]
    played = [(moves, measure(state.result)) for state, moves in random_games(game_for(*setup), count)]
    lengths, outcomes = zip(*played, strict=True)
    assert agrees(lengths, length), fmean(lengths)
    assert agrees(outcomes, outcome), fmean(outcomes)


def test_the_comparison_tells_one_player_count_from_another():
    lengths = [moves for _, moves in random_games(game_for("four-kingdoms", (), 4), 200)]
    assert not agrees(lengths, Figure(49.8, 0.05))
