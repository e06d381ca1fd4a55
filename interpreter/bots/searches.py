"""What the three searches have in common."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple

from interpreter.contracts.moves import Move

# One number for each seat.
Rewards = tuple[float, ...]

# A search with this many nodes adds no more, which bounds its memory.
MOST_NODES = 200_000


class Rated(NamedTuple):
    move: Move
    chance: float  # of winning after it


def exploration(weight: float, visits: int) -> float:
    """The bonus for a move tried once, at a node with that many visits.

    The fourth root stands in for the usual root of a logarithm, which rounds differently between machines.
    """
    return weight * sqrt(sqrt(visits))


def squash(value: float) -> float:
    """An S-curve from 0 to 1, in arithmetic that is exact on every machine."""
    return 0.5 + 0.5 * value / (1 + abs(value))


def mean(values: Sequence[float]) -> float:
    """0 for no values. `fsum`, unlike `sum`, rounds alike in every Python."""
    return fsum(values) / len(values) if values else 0.0


def spread(values: Sequence[float]) -> float:
    """The standard deviation."""
    centre = mean(values)
    return sqrt(mean([(value - centre) * (value - centre) for value in values]))


def leads(values: Sequence[int]) -> Rewards:
    """How far each seat is ahead of the others' mean. A lone player's lead is the value itself."""
    total, others = sum(values), len(values) - 1
    return tuple([value - (total - value) / others for value in values] if others else values)
