"""One number out of very many, as it is typed, nudged or slid to."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.contracts.numbers import Run

_MOST_DIGITS = 19
_MOST_NUDGES = 4


class Dial:
    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs = runs
        self.least, self.most = min(run[0] for run in runs), max(run[1] for run in runs)
        self.value = self.least
        self.typed = ""  # it need not be one of the numbers: the rules then say why not

    @property
    def text(self) -> str:
        return self.typed or str(self.value)

    @property
    def nudges(self) -> list[int]:
        """The smallest step, and ten times as much again while that is still a small part of the whole."""
        step = min((step for first, last, step in self.runs if first < last), default=1)
        larger = (step * 10**power for power in range(1, _MOST_NUDGES))
        return [step, *(size for size in larger if 3 * size <= self.most - self.least and size < 10**5)]

    def set(self, number: int, towards: int = 0) -> None:
        """Goes to the nearest that can be chosen, though never against the direction `towards`."""
        near = []
        for first, last, step in self.runs:
            below = first + (min(max(number, first), last) - first) // step * step
            near += [below, *[below + step] * (below + step <= last)]
        onward = [each for each in near if (each - self.value) * towards > 0] or near
        self.value, self.typed = min(onward, key=lambda each: abs(each - number)), ""

    def nudge(self, amount: int) -> None:
        self.set(self.value + amount, amount)

    def leap(self, sign: int) -> None:
        """To the next round number."""
        size = self.nudges[-1]
        self.set((sign * self.value // size + 1) * size * sign, sign)

    def at(self, part: int, parts: int) -> int:
        """A round number about so far from the least to the most."""
        if part in (0, parts):
            return self.most if part else self.least
        span = self.most - self.least
        size: int = 10 ** (len(str(span // parts)) - 1)
        return (self.least + span * part // parts + size // 2) // size * size

    def type(self, character: str) -> None:
        if character.isdecimal() or (not self.typed and self.least < 0):
            self._read(self.typed + character)

    def erase(self) -> None:
        self._read(self.typed[:-1])

    def _read(self, typed: str) -> None:
        if len(typed) <= _MOST_DIGITS:
            self.set(int(typed) if typed.strip("-") else self.least)
            self.typed = str(int(typed)) if typed.strip("-") else typed
