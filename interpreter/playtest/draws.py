"""The numbers by which random players choose. Seeding a `Random` costs more than a whole short game.

The native runtime draws the same numbers, in `simulating.c`.
"""

from __future__ import annotations

import sys
from array import array
from collections.abc import Iterator
from hashlib import shake_128
from itertools import count

# One hash serves the opening moves of a block of games.
_OPENING, _BLOCK = 16, 64
_LATER = 126


def of_game(run_seed: int, number: int, game_seed: int) -> Iterator[int]:
    block, place = divmod(number, _BLOCK)
    yield from _words(b"openings %x:%x" % (run_seed, block), (place + 1) * _OPENING)[-_OPENING:]
    for moves_made in count(_OPENING, _LATER):
        yield from _words(b"moves %x:%x" % (game_seed, moves_made), _LATER)


def _words(key: bytes, how_many: int) -> array[int]:
    words = array("I", shake_128(key).digest(4 * how_many))
    if sys.byteorder == "big":
        words.byteswap()
    return words
