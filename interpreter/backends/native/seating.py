"""Lays out strategies and seats as the structs of `preferring.h` and `seating.c`."""

from __future__ import annotations

from typing import Any

from interpreter.backends.native.abi import ABI
from interpreter.backends.native.codec import Heap
from interpreter.backends.native.module import READINGS, Module
from interpreter.backends.seats import Seating, Wish


def packed_wish(module: Module, wish: Wish) -> tuple[bytes, int]:
    """What to write at `SEATS`, and the struct's address. Raises `Declined`."""
    return _packed(module, _wish(module, wish))


def packed_seating(module: Module, seating: Seating) -> tuple[bytes, int]:
    """Likewise."""
    return _packed(module, _seating(module, seating))


def _packed(module: Module, struct: list[Any]) -> tuple[bytes, int]:
    heap = Heap(ABI.SEATS, ABI.REFUSED, module.codec.texts)
    address = heap.word(struct) & 0xFFFFFFFF
    return heap.words.tobytes(), address


def _wish(module: Module, wish: Wish) -> list[Any]:
    program, slots, blindfold = module.program, module.program.layout.slots, wish.blindfold
    likings = [
        (len(READINGS) + at, program.likings[at].action, program.likings[at].price) for at in wish.likings
    ]
    if not blindfold:
        return [_flat(likings), 0, 0, 0, 0, 0]
    return [
        _flat(likings),
        blindfold.pools,
        [_flat([(*each, slots[each.slot].start) for each in secrets]) for secrets in blindfold.secrets],
        _flat([(slot, slots[slot].type.depth) for slot in blindfold.holders]),
        [place.owner for place in program.layout.places],
        READINGS.index("shown") * blindfold.has_conditions,
    ]


def _seating(module: Module, seating: Seating) -> list[Any]:
    seats = {seat: [*_wish(module, seat.wish), seat.policy] for seat in set().union(*seating.lineups)}
    struct = [seating.key, [[seats[seat] for seat in lineup] for lineup in seating.lineups]]
    if not (ban := seating.ban):
        return [*struct, 0]
    places = module.program.layout.places
    struct += [ban.cards, ban.is_on_taking, list(map(_flat, ban.namings)), ban.plays]
    return [*struct, [place.audience for place in places], [place.owner for place in places]]


def _flat(structs: Any) -> list[Any]:
    return [word for struct in structs for word in struct]
