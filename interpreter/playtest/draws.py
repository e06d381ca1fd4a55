"""The numbers by which random players choose. Seeding a `Random` costs more than a whole short game."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Iterator, Sequence
from hashlib import shake_128
from itertools import count

# One hash serves the opening moves of a block of games.
OPENING, BLOCK = 16, 64
_LATER = 126


def openings(run_seed: int, numbers: range) -> Iterator[Sequence[int]]:
    """The first draws of each of these games."""
    for block in range(numbers.start // BLOCK, (numbers.stop - 1) // BLOCK + 1):
        words = _words(b"openings %x:%x" % (run_seed, block), BLOCK * OPENING)
        first, last = max(numbers.start - block * BLOCK, 0), min(numbers.stop - block * BLOCK, BLOCK)
        yield from [words[at : at + OPENING] for at in range(first * OPENING, last * OPENING, OPENING)]


def later(game_seed: int, moves_made: int) -> Sequence[int]:
    """The next draws, for a game that has used up all its earlier ones."""
    return _words(b"moves %x:%x" % (game_seed, moves_made), _LATER)


def endless(opening: Sequence[int], game_seed: int) -> Iterator[int]:
    yield from opening
    for moves_made in count(OPENING, _LATER):
        yield from later(game_seed, moves_made)


def _words(key: bytes, how_many: int) -> array[int]:
    words = array("I", shake_128(key).digest(4 * how_many))
    if sys.byteorder == "big":
        words.byteswap()
    return words
