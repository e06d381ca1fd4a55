"""The whole size of nested lists. They share their parts, so a few lines can make one of a billion items."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import compress, repeat
from operator import eq, itemgetter
from typing import Any

Items = tuple[Any, ...]
# Python compares about this many items for a unit of fuel.
ITEMS_FOR_A_UNIT = 20
_COMPARING_LISTS = 2
_LARGEST_KEY = 10_000


def _is_nested(items: Items) -> bool:
    return isinstance(next(iter(items), 0), tuple)


def census(value: Any) -> tuple[int, int]:
    """How many lists it has, itself included, and how many other items. A shared part is walked once."""
    known: dict[int, tuple[int, int]] = {}

    def of_nested(items: Items) -> tuple[int, int]:
        if id(items) not in known:
            if _is_nested(next(filter(None, items), ())):
                lists, leaves = map(sum, zip(*map(of_nested, items), strict=True))
                known[id(items)] = 1 + lists, leaves
            else:
                known[id(items)] = 1 + len(items), sum(map(len, items))
        return known[id(items)]

    if not isinstance(value, tuple):
        return 0, 1
    return of_nested(value) if _is_nested(value) else (1, len(value))


def whole_size(value: Any) -> int:
    return sum(census(value))


def _salted_hash(items: Items, known: dict[int, int]) -> int:
    """Python salts the hashes of bytes and text, but not of numbers. `known` has the parts walked so far."""
    if id(items) not in known:
        if _is_nested(items):
            known[id(items)] = hash(tuple([_salted_hash(item, known) for item in items]))
        else:
            is_text = isinstance(next(iter(items), 0), str)
            known[id(items)] = hash(items if is_text else array("q", items).tobytes())
    return known[id(items)]


def fingerprint(value: Any) -> Hashable:
    """Stands for the value as a key. That is the value itself, unless hashing it would walk very much."""
    return _salted_hash(value, {}) if isinstance(value, tuple) and whole_size(value) > _LARGEST_KEY else value


def fingerprinter() -> Callable[[Any], Hashable]:
    """For many values that outlive it. It walks a part that they share only once."""
    known: dict[int, int] = {}
    return lambda value: _salted_hash(value, known) if isinstance(value, tuple) else value


def keys_of(items: Items) -> Sequence[Hashable]:
    """A key for each, for finding repeats. Lists can be made to share a hash, since -1 and -2 do."""
    if len(items) <= ITEMS_FOR_A_UNIT or not _is_nested(items):
        return items
    hashes = list(map(hash, items))
    by_hash = dict(zip(hashes, items, strict=True))
    if all(map(eq, items, map(by_hash.__getitem__, hashes))):
        return hashes
    known: dict[int, int] = {}
    return [(_salted_hash(item, known), item) for item in items]


def position_of(wanted: Items, items: Items, spend: Callable[[int], None]) -> int:
    """Where a list first is in a list of lists, or -1. It pays for what it has to compare, as it goes."""
    spend(len(items))
    if len(wanted) <= ITEMS_FOR_A_UNIT and not _is_nested(wanted):
        return items.index(wanted) if wanted in items else -1
    equal: set[tuple[int, int]] = set()

    def are_equal(left: Items, right: Items) -> bool:
        if left is right or len(left) != len(right) or (id(left), id(right)) in equal:
            return len(left) == len(right)
        if _is_nested(left):
            spend(_COMPARING_LISTS * len(left))
            is_equal = all(map(are_equal, left, right))
        elif len(left) <= ITEMS_FOR_A_UNIT:
            return left == right
        else:
            # Long lists mostly differ early, and then only their beginnings are paid for.
            size = ITEMS_FOR_A_UNIT
            while 4 * size < len(left) and left[:size] == right[:size]:
                size *= 8
            spend((size if 4 * size < len(left) else len(left)) // ITEMS_FOR_A_UNIT)
            is_equal = 4 * size >= len(left) and left == right
        if is_equal:
            equal.add((id(left), id(right)))
        return is_equal

    candidates: Iterable[int] = range(len(items))
    if not _is_nested(wanted):
        beginning = itemgetter(slice(ITEMS_FOR_A_UNIT))
        candidates = compress(candidates, map(eq, map(beginning, items), repeat(beginning(wanted))))
    return next((at for at in candidates if are_equal(items[at], wanted)), -1)
