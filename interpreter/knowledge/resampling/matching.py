"""Gives each card a different one of the labels that it could have, at random."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from interpreter.knowledge.labels import labels_in


class Contradiction(Exception):
    """No way of dealing the cards fits."""


@lru_cache(maxsize=4096)
def _listed(labels: int) -> tuple[int, ...]:
    return tuple(labels_in(labels))


def match(options: Sequence[int], random: Random) -> list[int]:
    """A different label for each set of labels in `options`. Raises `Contradiction`."""
    wanting: dict[int, list[int]] = {}
    for position, labels in enumerate(options):
        wanting.setdefault(labels, []).append(position)
    chosen, taken, unplaced = [0] * len(options), 0, []
    for labels in sorted(wanting, key=int.bit_count):
        positions, free = wanting[labels], _listed(labels & ~taken)
        for position, label in zip(
            positions, random.sample(free, min(len(free), len(positions))), strict=False
        ):
            chosen[position] = label
            taken |= 1 << label
        unplaced += positions[len(free) :]
    for position in unplaced:
        _make_room(position, options, chosen, random)
    if _overlap(list(wanting)):
        _stir(options, chosen, random)
    return chosen


def _overlap(sets: list[int]) -> bool:
    union = 0
    for labels in sets:
        union |= labels
    return sum(sets) != union


def _make_room(start: int, options: Sequence[int], chosen: list[int], random: Random) -> None:
    """Finds a chain of positions that can each take the next one's label, the last taking a free one."""
    holders = {label: position for position, label in enumerate(chosen) if label}
    wanted_by: dict[int, int] = {}
    queue, reached = [start], 0
    for position in queue:
        labels = _listed(options[position] & ~reached)
        reached |= options[position]
        for label in random.sample(labels, len(labels)):
            wanted_by[label] = position
            if label not in holders:
                while label:
                    taker = wanted_by[label]
                    chosen[taker], label = label, chosen[taker]
                return
            queue.append(holders[label])
    raise Contradiction


def _stir(options: Sequence[int], chosen: list[int], random: Random) -> None:
    """Those that chose first had the pick of the labels. Random exchanges even that out."""
    count, draw = len(options), random.random
    for one in [*range(count)] * 3:
        other = int(draw() * count)
        if options[one] >> chosen[other] & 1 and options[other] >> chosen[one] & 1:
            chosen[one], chosen[other] = chosen[other], chosen[one]
