"""Whether play showed somebody a hidden card or a roll, for all that a spectator can tell.

Everyone is told the answer, so it comes from the rules and a spectator's views, and never from a position.
"""

from __future__ import annotations

from collections import Counter

from interpreter.contracts.view import ViewData
from interpreter.ir.program import Program
from rulesdsl import builtins
from rulesdsl.model.steps import Command, reached


class Sightings:
    def __init__(self, program: Program) -> None:
        self._layout = layout = program.layout
        steps = reached(tuple(step for block in program.blocks for step in block))
        rolls = any(isinstance(step, Command) and step.builtin is builtins.ROLL for step in steps)
        # Where nothing is rolled, another side of a known card is no news.
        turned = [] if rolls else [face for sides in layout.sides if len(sides) > 1 for face in sides]
        self._turned = {layout.faces[face].name for face in turned}

    def between(self, before: ViewData, after: ViewData) -> bool:
        if self._faces(after) - self._faces(before):
            return True
        return any(now > was for was, now in zip(self._known(before), self._known(after), strict=True))

    def _faces(self, view: ViewData) -> Counter[str]:
        names = (card["face"]["name"] for place in view["places"] for card in place["cards"] if card["face"])
        return Counter("" if name in self._turned else name for name in names)

    def _known(self, view: ViewData) -> list[int]:
        """How many cards each player must know: the public ones, and those that lie in their sight."""
        layout, counts = self._layout, [0] * self._layout.players
        for place in view["places"]:
            audience = layout.places[layout.place_numbers[place["name"]]].audience
            public = sum(card["face"] is not None for card in place["cards"])
            for seat in range(layout.players) if place["cards"] else ():
                counts[seat] += len(place["cards"]) if audience >> seat + 1 & 1 else public
        return counts
