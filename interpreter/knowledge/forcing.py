"""Chance outcomes by name, as saved games record them and examples ask for them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence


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
