"""Exact odds for one card of Throne Room played alone, with the default options.

`strength.py` uses them to take the luck out of a bot's results. No bot has any access to them.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import permutations, product
from statistics import fmean

import numpy as np

PIECES = "KQRBNP"
THROWS = 3
ROLLS = list(product(PIECES, repeat=2))
# A court is its nine letters, and a picture the same with dots, both row by row from the bottom.
COURTS = sorted({"".join(order) for order in permutations("KQRRBBNNP")})
NUMBERS = {court: number for number, court in enumerate(COURTS)}


def _reaches(piece: str, origin: int, target: int) -> bool:
    across, up = abs(target % 3 - origin % 3), target // 3 - origin // 3
    straight, diagonal = (across == 0) != (up == 0), across == abs(up) != 0
    return {
        "K": max(across, abs(up)) == 1,
        "Q": straight or diagonal,
        "R": straight,
        "B": diagonal,
        "N": across * abs(up) == 2,
        "P": across == up == 1,
    }[piece]


_TARGETS = {
    (piece, origin): [target for target in range(9) if _reaches(piece, origin, target)]
    for piece in PIECES
    for origin in range(9)
}


def _takes(court: str, piece: str) -> Iterator[int]:
    for origin in range(9):
        if court[origin] == piece:
            for target in _TARGETS[piece, origin]:
                after = list(court)
                after[origin], after[target] = after[target], after[origin]
                yield NUMBERS["".join(after)]


@cache
def _successors(piece: str) -> np.ndarray:
    """A column for each court: where one die can lead, padded with the court itself, which is a pass."""
    found = [list(_takes(court, piece)) for court in COURTS]
    width = 1 + max(map(len, found))
    return np.array([row + [number] * (width - len(row)) for number, row in enumerate(found)]).T.copy()


class Odds:
    """The chance of completing one picture with best play, never giving up."""

    def __init__(self, picture: str) -> None:
        letters = np.array(COURTS).view("U1").reshape(-1, 9)
        shown = [square for square in range(9) if picture[square] != "."]
        self._matched = np.all([letters[:, square] == picture[square] for square in shown], axis=0)
        # By the throws left, then by the dice in hand, sorted. A double may still be rolled again.
        self._odds: list[dict[str, np.ndarray]] = []
        without_dice = self._matched.astype(np.float32)
        for _ in range(THROWS + 1):
            odds, without_dice = self._one_throw(without_dice)
            self._odds.append(odds)

    def of(self, court: str, throws_left: int, dice: str = "") -> float:
        return float(self._odds[throws_left]["".join(sorted(dice))][NUMBERS[court]])

    def luck_of_roll(self, court: str, throws_left: int, dice: str) -> float:
        usual = fmean(self.of(court, throws_left, "".join(roll)) for roll in ROLLS)
        return self.of(court, throws_left, dice) - usual

    def _one_throw(self, afterwards: np.ndarray) -> tuple[dict[str, np.ndarray], np.ndarray]:
        odds = {"": afterwards} | {die: afterwards[_successors(die)].max(axis=0) for die in PIECES}
        for first, second in ROLLS:
            dice, in_this_order = (
                "".join(sorted(first + second)),
                odds[second][_successors(first)].max(axis=0),
            )
            odds[dice] = np.maximum(odds.get(dice, 0), in_this_order)
        rolls = ["".join(sorted(roll)) for roll in ROLLS]
        mixed = sum(odds[dice] for dice in rolls if dice[0] != dice[1])
        before_throw = afterwards
        # Each pass is six times nearer to the limit of rolling doubles again and again.
        for _ in range(8):
            before_throw = (mixed + sum(np.maximum(odds[die * 2], before_throw) for die in PIECES)) / len(
                ROLLS
            )
        odds |= {die * 2: np.maximum(odds[die * 2], before_throw) for die in PIECES}
        return odds, before_throw


odds_for = cache(Odds)
