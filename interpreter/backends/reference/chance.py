"""The one source of chance: SHAKE-128 of a seed and a counter. Saved seeds depend on every detail here."""

from __future__ import annotations

import secrets
from functools import cache, partial
from hashlib import shake_128
from struct import Struct

LEAST_POOL = 1 << 64


def fresh_seed() -> int:
    """Large, because a player could find a small seed by searching for their own cards."""
    return secrets.randbits(128)


@cache
def _sort_keys(count: int) -> Struct:
    return Struct(f"<{count}Q")


class Chance:
    seed: int
    draws: int
    # Random digits left over from the latest draw.
    pool: int

    @property
    def luck(self) -> tuple[int, int]:
        return self.draws, self.pool

    def reseed(self, seed: int | None, pool: int = 0) -> None:
        self.pool = pool
        if seed is not None:
            self.seed, self.draws = seed, 0

    def fill_pool(self) -> int:
        self.draws += 1
        return int.from_bytes(shake_128(b"%x:%x" % (self.seed, self.draws)).digest(32), "little")

    def below(self, bound: int) -> int:
        self.pool, drawn = divmod(self.pool if self.pool >= LEAST_POOL else self.fill_pool(), bound)
        return drawn

    def shuffled(self, cards: tuple[int, ...]) -> tuple[int, ...]:
        self.draws += 1
        keys = _sort_keys(len(cards))
        drawn = keys.unpack(shake_128(b"%x:%x" % (self.seed, self.draws)).digest(keys.size))
        return tuple(sorted(cards, key=partial(next, iter(drawn))))
