"""A position that acts out a scene of a script."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from interpreter.backends.reference.position import Cards, ReferencePosition
from interpreter.knowledge.observed import choice_made
from interpreter.knowledge.resampling import remarks
from interpreter.knowledge.resampling.dealing import bears
from interpreter.knowledge.resampling.scripting import Likeness, Scene
from rulesdsl.model.steps import Say
from rulesdsl.model.types import CARD, Type


class Director(NamedTuple):
    """Settles whatever a script leaves open."""

    observer: int
    random: Random
    # How likely an item is to have been picked or chosen. Without it, all are alike.
    taste: Callable[[ReferencePosition, Type, Any], float] | None = None

    def favourite(self, scores: list[float]) -> int:
        return max(range(len(scores)), key=lambda at: scores[at] + self.random.random())


class ScriptedPosition(ReferencePosition):
    """Chance follows the scene wherever that fits, and the seed elsewhere."""

    # Since `begin_scene`: what the observer has read, and the picks as a `Guess` holds them.
    remarks: list[remarks.Remark]
    picked: list[int]

    def begin_scene(self, director: Director, scene: Scene, picks: tuple[int, ...]) -> None:
        self._director, self._scene, self._picks = director, scene.copy(), picks
        self.remarks, self.picked = [], []

    def list_moves(self) -> None:
        """They are listed natively, which is quicker."""

    def say(self, step: Say, values: list[Any]) -> None:
        self.remarks.append(remarks.said(self, self._director.observer, step, values))

    def announce(self) -> None:
        self.remarks.append(remarks.announced(self, self._director.observer, choice_made(self)))

    def shuffled(self, cards: Cards) -> Cards:
        order = self._cast(self._scene.shuffles.pop() if self._scene.shuffles else [], cards)
        return order if len(order) == len(cards) else super().shuffled(cards)

    def draw(self, place: int) -> int:
        wanted = self._scene.draws.pop() if self._scene.draws else None
        return self._scripted_card(wanted, self.piles[place]) or super().draw(place)

    def pick(self, items: tuple[Any, ...], type: Type) -> Any:
        index: int = self.below(len(items)) if items else super().pick(items, type)
        wanted = self._scene.picks.pop() if self._scene.picks else None
        if type == CARD and (card := self._scripted_card(wanted, items)):
            self.picked.append(-1)
            return card
        guessed = self._picks[len(self.picked)] if len(self.picked) < len(self._picks) else -1
        if 0 <= guessed < len(items):
            index = guessed
        elif self._director.taste:
            index = self._director.favourite([self._director.taste(self, type, item) for item in items])
        self.picked.append(index)
        return items[index]

    def roll(self, cards: Cards) -> None:
        super().roll(cards)
        for place in {self.places[card] for card in cards}:
            for card in self.rolled_in(place, cards):
                if faces := self._scene.rolls.get((place, self.layout.sides[card][0])):
                    self.faces[card] = faces.pop()

    def _scripted_card(self, wanted: Likeness | None, cards: Cards) -> int:
        return next(iter(self._cast([wanted], cards[::-1])), 0) if wanted else 0

    def _cast(self, wanted: list[Likeness], cards: Cards) -> Cards:
        """A card for each likeness, leaving out those that have none."""
        copies: dict[int, list[int]] = {}
        for card in self._director.random.sample(cards, len(cards)) if self.layout.card_slots else cards:
            copies.setdefault(self.layout.sides[card][0], []).append(card)
        cast = [0] * len(wanted)
        for at, (face, shown) in enumerate(wanted):
            if shown and (
                card := next((each for each in copies.get(face, ()) if bears(self, each, shown)), 0)
            ):
                cast[at] = card
                copies[face].remove(card)
        return tuple(
            [
                card or copies[face].pop()
                for card, (face, _) in zip(cast, wanted, strict=True)
                if card or copies.get(face)
            ]
        )
