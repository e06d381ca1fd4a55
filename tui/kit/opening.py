"""What only playing can tell a kit: how games begin, and what a board is for."""

from __future__ import annotations

import random
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from interpreter.engine.game import Game
from interpreter.knowledge.watched import Watched
from rulesdsl import RulesError

_SEEDS = (1, 2, 3)
_MOVES_TRIED = 100


class Opening:
    """Rules that cannot be played yet can still be printed, so a fault only means that nothing is learnt."""

    def __init__(self, game: Game) -> None:
        self.game, self._layout = game, game.program.layout

    @cached_property
    def _games(self) -> list[Watched]:
        with suppress(RulesError):
            return [Watched(self.game, seed) for seed in _SEEDS]
        return []

    def fixed_faces(self, places: Sequence[int]) -> list[list[int]]:
        """Those that start on each place, or nothing if that is secret or left to chance."""
        starts = [
            [[position.faces[card] for card in position.piles[place]] for place in places]
            for position in (watched.position for watched in self._games)
        ]
        is_fixed = starts and all(start == starts[0] for start in starts)
        return starts[0] if is_fixed and all(self._layout.is_open[place] for place in places) else []

    def holds_cards(self, zone: str) -> bool:
        """As against pieces. With both in the box, a few random moves show which go there."""
        layout, chooser = self._layout, random.Random(0)
        if "card" not in layout.looks:
            return False
        with suppress(RulesError):
            watched = Watched(self.game, _SEEDS[0])
            for _ in range(_MOVES_TRIED):
                piles, faces = watched.position.piles, watched.position.faces
                if there := [faces[card] for place in layout.places_of(zone) for card in piles[place]]:
                    return any(layout.faces[face].group.look == "card" for face in there)
                if watched.result:
                    break
                watched.apply(chooser.choice(watched.legal_moves()))
        return "piece" not in layout.looks
