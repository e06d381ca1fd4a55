"""Numbers that stand for positions. `runtime/supposing.c` must give the same ones."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import Any

_WORD, _ODD, _OTHER_ODD = (1 << 64) - 1, 0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93


def mix(digest: int, value: int) -> int:
    """From 0 to the largest number."""
    bits = (digest * _ODD + value + 1) & _WORD
    bits = ((bits ^ bits >> 32) * _OTHER_ODD) & _WORD
    return (((bits ^ bits >> 32) * _OTHER_ODD) & _WORD) >> 1


def digest(values: Iterable[int]) -> int:
    return reduce(mix, values, 0)


@lru_cache(maxsize=20_000)
def _of_card(place: int, height: int, face: int) -> int:
    return mix(0, place << 32 | height << 16 | face)


def appearance(position: Any, places: tuple[int, ...]) -> int:
    """Of the cards there as everyone sees them: copies are alike, and so are all hidden cards."""
    layout, piles, total = position.layout, position.piles, 0
    position.spend(sum([len(piles[place]) for place in places]))
    for place in filter(piles.__getitem__, places):
        is_open, step = layout.is_open[place], layout.is_ordered[place]
        for height, card in enumerate(piles[place]):
            face = layout.lookalikes[position.faces[card]] if is_open or position.face_up[card] else 0
            total += _of_card(place, height * step, face)
    return (total & _WORD) >> 1
