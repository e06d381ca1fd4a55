"""What `subsets` and `best_split` mean. Each pays for its own work, and `runtime/melds.c` pays no less."""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations
from math import comb
from typing import Any

from rulesdsl import limits
from rulesdsl.faults import Fault

Items = tuple[Any, ...]
Spend = Callable[[int], None]
# In fuel: for each item of a group, for each set of items that is searched, and for each group tried there.
_ITEM, _SEARCH, _TRY = 3, 60, 6


def selections(items: Items, least: int, most: int, too_many: Callable[[], Fault]) -> Items:
    """Each way to pick from `least` to `most` of the items, smallest first."""
    sizes, total = range(max(least, 0), min(most, len(items)) + 1), 0
    for size in sizes:
        total += comb(len(items), min(size, len(items) - size, 20)) * (1 + size // 20)
        if total > limits.MOVES_AT_A_PROMPT:
            raise too_many()
    return tuple(picked for size in sizes for picked in combinations(items, size))


def subsets(spend: Spend, items: Items, least: int, most: int) -> Items:
    found = selections(items, least, most, _too_many_subsets)
    spend(sum(map(len, found)))
    return found


def _too_many_subsets() -> Fault:
    message = f"this makes more than the limit of {limits.MOVES_AT_A_PROMPT:,} subsets"
    return Fault("limit", message, "take fewer items at a time, such as those of one suit, or fewer sizes")


def best_split(spend: Spend, groups: Items, worths: Items) -> Items:
    """The groups that are worth most together and share no item, in the order given.

    Sets of items are bits. The earliest item that is free goes into one of its groups or into none.
    """
    bits: dict[Any, int] = {}
    starting_with: dict[int, list[tuple[int, int]]] = {}
    for number, (group, worth) in enumerate(zip(groups, worths, strict=True)):
        spend(_ITEM * (1 + len(group)))
        members = 0
        for item in group if worth > 0 else ():
            members |= bits.setdefault(item, 1 << len(bits))
            if len(bits) > limits.SPLIT_ITEMS:
                message = f"these groups hold more than the limit of {limits.SPLIT_ITEMS} different items"
                raise Fault("limit", message, "split one hand at a time")
        starting_with.setdefault(members & -members, []).append((number, members))
    known: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}

    def best_of(free: int) -> tuple[int, tuple[int, ...]]:
        if free not in known:
            candidates = starting_with.get(free & -free, [])
            spend(_SEARCH + _TRY * len(candidates))
            options = []
            for number, members in candidates:
                if members & free == members:
                    total, taken = best_of(free ^ members)
                    options.append((total + worths[number], (number, *taken)))
            known[free] = max([*options, best_of(free & free - 1)], key=lambda option: option[0])
        return known[free]

    return tuple(groups[number] for number in sorted(best_of((1 << len(bits)) - 1)[1]))
