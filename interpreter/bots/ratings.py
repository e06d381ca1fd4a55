"""What a search says of a move."""

from __future__ import annotations

from math import inf
from typing import NamedTuple

from interpreter.contracts.moves import Move
from interpreter.contracts.table import Sureness

# No more moves than this are ranked: the best for a bot, and the rest for hints.
BEST_FEW = 3
# With this many finished games behind it, a share is within about a tenth.
_ENOUGH_GAMES = 100


class Rated(NamedTuple):
    move: Move
    chance: float = 0.0  # of winning after it
    evidence: float = 0.0  # the finished games behind `chance`, or infinity if it is proved

    @property
    def sureness(self) -> Sureness:
        return "certain" if self.evidence == inf else "about" if self.evidence >= _ENOUGH_GAMES else "perhaps"
