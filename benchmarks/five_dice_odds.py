"""Best play of Five Dice alone, worked out backwards over every sheet. It shares nothing with the rule file.

With it `strength.py dice` can add up what each move gave away, which is far steadier than a game's score.
"""

from __future__ import annotations

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

Dice = tuple[int, ...]  # in order

BOXES, FIVE_ALIKE = 13, 11
UPPER_TARGET, UPPER_BONUS, EXTRA_BONUS = 63, 35, 100
HOLDS = [dice for count in range(6) for dice in combinations_with_replacement(range(1, 7), count)]
ROLLS = [dice for dice in HOLDS if len(dice) == 5]


class Sheet(NamedTuple):
    filled: int  # a bit for each box
    upper: int
    has_fifty: bool


def points_for(dice: Dice, is_joker: bool) -> list[int]:
    counts, total = sorted(Counter(dice).values()), sum(dice)
    run = max(size for size in range(1, 6) for low in dice if set(range(low, low + size)) <= set(dice))
    lower = [(total, counts[-1] >= 3), (total, counts[-1] >= 4), (25, counts == [2, 3])]
    lower += [(30, run >= 4), (40, run == 5), (50, counts == [5]), (total, True)]
    upper = [face * dice.count(face) for face in range(1, 7)]
    return upper + [points * (fits or is_joker) for points, fits in lower]


class Odds:
    """A table has a column for each upper total, without and then with a fifty, and holds points to come."""

    def __init__(self) -> None:
        chances = np.zeros((len(HOLDS), len(ROLLS)), np.float32)
        for row, held in enumerate(HOLDS):
            for thrown in product(range(1, 7), repeat=5 - len(held)):
                chances[row, ROLLS.index(tuple(sorted(held + thrown)))] += 6.0 ** -len(thrown)
        self._chances = csr_matrix(chances)
        # For each number of dice: its holds, and for each die, the holds without it.
        sizes = [[row for row, held in enumerate(HOLDS) if len(held) == size] for size in range(1, 6)]
        self._lesser = [
            (rows, np.array([[HOLDS.index(each) for each in combinations(HOLDS[row], size)] for row in rows]))
            for size, rows in enumerate(sizes)
        ]
        self._five_alike = {row: dice[0] - 1 for row, dice in enumerate(ROLLS) if dice[0] == dice[4]}
        self._points = [
            np.array([points_for(dice, jokers and row in self._five_alike) for row, dice in enumerate(ROLLS)])
            for jokers in (False, True)
        ]
        self._ahead = np.zeros((1 << BOXES, 2, UPPER_TARGET + 1), np.float32)
        for filled in reversed(range((1 << BOXES) - 1)):
            self._ahead[filled] = (self._chances[0] @ self._after_rolling(filled, 2)).reshape(2, -1)

    def _after_filling(self, filled: int, box: int) -> np.ndarray:
        """By roll, with the points that the box earns."""
        has_jokers, later = filled >> FIVE_ALIKE & 1, self._ahead[filled | 1 << box]
        points, upper = self._points[has_jokers][:, box], np.arange(UPPER_TARGET + 1)
        if box < 6:
            total = np.minimum(upper + np.arange(0, 6 * box + 6, box + 1)[:, None], UPPER_TARGET)
            bonus = UPPER_BONUS * ((upper < UPPER_TARGET) & (total == UPPER_TARGET))
            table = (later[:, total] + bonus).astype(np.float32).transpose(1, 0, 2)[points // (box + 1)]
        else:
            table = np.repeat(later[None], len(ROLLS), axis=0)
        for row, own in self._five_alike.items():
            if box == FIVE_ALIKE:
                table[row] = later[1]
            elif has_jokers:
                is_lower_open = ~filled >> 6 & (1 << BOXES - 6) - 1
                is_allowed = box == own or (filled >> own & 1 and (box >= 6 or not is_lower_open))
                table[row] += [[0], [EXTRA_BONUS]] if is_allowed else -np.inf
        return table.reshape(len(ROLLS), -1) + points[:, None].astype(np.float32)

    def _after_rolling(self, filled: int, rolls_left: int) -> np.ndarray:
        """By roll."""
        if not rolls_left:
            return np.maximum.reduce(
                [self._after_filling(filled, box) for box in range(BOXES) if not filled >> box & 1]
            )
        best = self._chances @ self._after_rolling(filled, rolls_left - 1)
        for rows, lesser in self._lesser:
            best[rows] = np.maximum(best[rows], best[lesser].max(axis=1))
        return best[-len(ROLLS) :]

    @property
    def best_mean(self) -> float:
        return float(self._ahead[0, 0, 0])

    def loss(self, sheet: Sheet, dice: Dice, rolls_left: int, move: int | Dice) -> float:
        """The points that it costs, on average, to fill that box or to hold those dice."""
        column = sheet.has_fifty * (UPPER_TARGET + 1) + min(sheet.upper, UPPER_TARGET)
        if isinstance(move, int):
            worth = self._after_filling(sheet.filled, move)[ROLLS.index(dice)]
        else:
            worth = (self._chances @ self._after_rolling(sheet.filled, rolls_left - 1))[HOLDS.index(move)]
        return float(self._after_rolling(sheet.filled, rolls_left)[ROLLS.index(dice), column] - worth[column])


odds = cache(Odds)
