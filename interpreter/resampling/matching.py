"""Gives each card a different one of the labels that it could have, at random."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from interpreter.runtime.knowledge import labels_in


def match(options: Sequence[int], random: Random) -> list[int]:
    """`options` has a set of labels for each position. Some matching must exist."""
    holder: dict[int, int] = {}

    def place(position: int, tried: set[int]) -> bool:
        labels = list(labels_in(options[position]))
        random.shuffle(labels)
        for label in sorted(labels, key=holder.__contains__):
            if label not in tried:
                tried.add(label)
                if label not in holder or place(holder[label], tried):
                    holder[label] = position
                    return True
        return False

    for position in sorted(range(len(options)), key=lambda each: options[each].bit_count()):
        place(position, set())
    return sorted(holder, key=holder.__getitem__)
