"""Players that a back end can run by itself."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

# The pools of cards that a seat sees, and of those that it knows nothing about.
SEEN, UNKNOWN = 0, 1


class Secret(NamedTuple):
    """A slot that a seat may not see. It does if its card is seen, in a place of one of the `owners`."""

    slot: int
    card: int  # 0 is always seen, and lies in a place of owner 0
    owners: int  # as bits
    condition: int  # if the reading `shown` has a say too, where it does, from 1


@dataclass(frozen=True, eq=False)
class Blindfold:
    """What to take out of a position, so that all that is left follows from what the asked seat sees.

    Each pool's face-down cards are dealt back to its places in numerical order, on their first sides. Secret
    slots go back to their starts, and other slots forget any such card.
    """

    pools: Sequence[Sequence[int]]  # by seat, for each place. Any pool but the first two has one place
    secrets: Sequence[Sequence[Secret]]  # by seat
    holders: Sequence[int]  # the slots that hold cards
    has_conditions: bool


class Wish(NamedTuple):
    """A strategy: its numbers in `Program.likings`, and a blindfold if they could read a secret."""

    likings: tuple[int, ...] = ()
    blindfold: Blindfold | None = None


class Seat(NamedTuple):
    """It makes a move that it wishes for, or else its policy's, or else any."""

    wish: Wish
    policy: int  # an address in this thread's machine, or 0


# How a choice names cards: as themselves, as the tops of places, or by the member that a table gives each.
CARDS, TOPS = 0, 1


class Naming(NamedTuple):
    choice: int  # from 1
    is_list: bool
    how: int | tuple[int, ...]


class Ban(NamedTuple):
    """Cards that one seat may not take, or not play. `playtest/designs.py` says what those mean."""

    cards: Sequence[bool]
    is_on_taking: bool
    namings: Sequence[Sequence[Naming]]  # by action
    plays: Sequence[bool]  # by action: whether it can play a card


class Seating(NamedTuple):
    """In game n, the seats are `lineups[n % len(lineups)]`, and the ban is on seat (n - 1) % players."""

    key: int  # with the game's number and the moves made, it gives each move's luck
    lineups: Sequence[Sequence[Seat]]
    ban: Ban | None


def mixed(*words: int, bits: int = 0) -> int:
    """As `mixed` in the runtime does, for each word in turn."""
    for word in words:
        bits = (bits ^ word) * 0x9E3779B97F4A7C15 % (1 << 64)
        bits ^= bits >> 32
    return bits


def drawn(luck: int, choices: int) -> int:
    return (mixed(0, bits=luck) >> 32) * choices >> 32
