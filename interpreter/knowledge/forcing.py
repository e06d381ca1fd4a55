"""Chance outcomes by name, as saved games record them and examples ask for them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from interpreter.backends.reference.position import Cards, ReferencePosition
from rulesdsl.model.types import CARD, Type


class Outcomes:
    """Each outcome reads `WHAT gives WORD…`, where WHAT is `shuffle PLACE`, `draw`, `roll` or `pick`."""

    def __init__(self) -> None:
        self.forced: list[tuple[str, list[str]]] = []
        self.made: list[str] = []

    def copy(self) -> Outcomes:
        twin = Outcomes()
        twin.forced, twin.made = [(what, words[:]) for what, words in self.forced], self.made[:]
        return twin

    def force(self, outcomes: Iterable[str]) -> None:
        """Raises `ValueError` for text that is not an outcome."""
        for outcome in outcomes:
            what, gives, words = " ".join(outcome.split()).partition(" gives ")
            if not gives or what.split()[0] not in ("shuffle", "draw", "roll", "pick"):
                raise ValueError(
                    f"`{outcome}` is not an outcome, such as `shuffle PLACE gives …` or `roll gives …`"
                )
            self.forced.append((what, words.split()))

    def record(self, what: str, words: Iterable[str]) -> None:
        self.made.append(f"{what} gives {' '.join(words)}")

    def one(self, what: str, names: Sequence[str], drawn: int) -> int:
        """The index of the next name forced for `what`, if it is one of these, and otherwise `drawn`."""
        words = next((words for each, words in self.forced if each == what), None)
        if words and words[0] in names:
            wanted = words.pop(0)
            self.forced = [each for each in self.forced if each[1]]
            return drawn if names[drawn] == wanted else names.index(wanted)
        return drawn

    def order(self, what: str, names: Sequence[str]) -> list[int]:
        """Indexes into `names`: those forced for `what` first, if all are there, and then the rest."""
        rest = list(range(len(names)))
        entry = next((entry for entry in self.forced if entry[0] == what), None)
        first = []
        for word in entry[1] if entry else ():
            index = next((index for index in rest if names[index] == word), None)
            if index is None:
                return list(range(len(names)))
            rest.remove(index)
            first.append(index)
        if entry:
            self.forced.remove(entry)
        return first + rest


class NamedChance(ReferencePosition):
    """Records what chance gives, and gives what is forced instead. The seed moves on either way."""

    chance: Outcomes

    def _names(self, cards: Iterable[int]) -> list[str]:
        return [self.layout.faces[self.faces[card]].name for card in cards]

    def shuffle(self, places: tuple[int, ...]) -> None:
        for place in places:
            if self.layout.is_ordered[place] and len(self.piles[place]) > 1:
                what = f"shuffle {self.layout.places[place].name}"
                drawn = self.shuffled(self.piles[place])[::-1]
                cards = tuple(drawn[index] for index in self.chance.order(what, self._names(drawn)))
                self.lay(place, cards[::-1])
                self.chance.record(what, self._names(cards))

    def draw(self, place: int) -> int:
        cards = self.piles[place]
        names = self._names(cards)
        index = self.chance.one("draw", names, self.below(len(cards)))
        self.chance.record("draw", [names[index]])
        return cards[index]

    def roll(self, cards: Cards) -> None:
        super().roll(cards)
        rolled = []
        for card in cards:
            sides = self.layout.sides[card]
            if len(sides) > 1:
                names = [self.layout.faces[face].side for face in sides]
                index = self.chance.one("roll", names, self.faces[card] - sides[0])
                self.faces[card] = sides[index]
                rolled.append(names[index])
        if rolled:
            self.chance.record("roll", rolled)

    def pick(self, items: tuple[Any, ...], type: Type) -> Any:
        index: int = self.below(len(items)) if items else super().pick(items, type)

        def name(item: Any) -> str:
            return self._names([item])[0] if type == CARD else self.layout.written(type, item)

        if self.chance.forced:
            index = self.chance.one("pick", list(map(name, items)), index)
        self.chance.record("pick", [name(items[index])])
        return items[index]
