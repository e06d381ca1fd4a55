"""Values and positions as the bytes that `runtime/abi.h` describes, and back."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from interpreter.backends.native.abi import ABI
from interpreter.backends.native.rays import RayTables
from interpreter.backends.reference.position import ReferencePosition
from interpreter.ir.layout import Layout
from rulesdsl.model.types import Type


class Declined(Exception):
    """Native code cannot do this, so the reference back end must."""


def seed_text(seed: int) -> bytes:
    text = b"%x" % seed
    if len(text) >= ABI.SEED_BYTES:
        raise Declined
    return (bytes([len(text)]) + text).ljust(ABI.SEED_BYTES, b"\0")


class Heap:
    """Lays out lists from an address onwards."""

    def __init__(self, address: int, limit: int, texts: dict[str, int]) -> None:
        """Equal texts are the same number, and `texts` gains any that are new."""
        self.words, self._address, self._limit, self._texts = array("q"), address, limit, texts
        # By identity, since lists can share items many times over. Each is kept, so its id is not reused.
        self._lists: dict[int, tuple[Sequence[Any], int]] = {}

    def word(self, value: Any) -> int:
        if isinstance(value, int):
            if not -(1 << 63) <= value < 1 << 63:
                raise Declined
            return int(value)
        if isinstance(value, str):
            return self._texts.setdefault(value, len(self._texts))
        if value and id(value) not in self._lists:
            items = [self.word(item) for item in value]
            self._lists[id(value)] = value, len(items) << 32 | self._address + 8 * len(self.words)
            self.words.extend(items)
            if self._address + 8 * len(self.words) > self._limit:
                raise Declined
        return self._lists[id(value)][1] if value else 0


class Codec:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.start = ABI.POSITION - 8 * len(layout.places)
        self.face_up = ABI.CARDS + 8 * len(layout.cards)
        self.slots = self.face_up + (len(layout.cards) + 7) // 8 * 8
        self.lists = self.slots + 8 * len(layout.slots)
        self.texts, self.rays = {"": 0}, RayTables(layout)
        self.constants = Heap(ABI.CONSTANTS, 1 << 28, self.texts)
        self._rules = [
            min(place.holds, ABI.PLACE_ROOM)
            | place.ordered * ABI.PLACE_IS_ORDERED
            | is_open * ABI.PLACE_IS_OPEN
            for place, is_open in zip(layout.places, layout.is_open, strict=True)
        ]

    def packed(self, position: ReferencePosition) -> bytes:
        """Raises `Declined`."""
        places, cards = array("H"), array("H", bytes(8 * len(position.places)))
        for pile, rules in zip(reversed(position.piles), reversed(self._rules), strict=True):
            places.extend((pile[-1], pile[0], len(pile), rules) if pile else (0, 0, 0, rules))
            for lower, upper in pairwise(pile):
                cards[4 * lower + 1], cards[4 * upper] = upper, lower
        cards[2::4], cards[3::4] = array("H", position.places), array("H", position.faces)
        heap = Heap(self.lists, ABI.HASHES, self.texts)
        slots = array("q", map(heap.word, position.slots))
        fields = array("q", [self.lists + 8 * len(heap.words), position.site, position.asked, position.draws])
        face_up = bytes(position.face_up).ljust(self.slots - self.face_up, b"\0")
        chance = position.pool.to_bytes(32, "little"), seed_text(position.seed)
        return b"".join([places, fields, *chance, cards, face_up, slots, heap.words])

    def unpack(self, data: bytes, position: ReferencePosition) -> None:
        """Fills in all but the position's moves and result."""
        view, start = memoryview(data), self.start
        places, words = view[: ABI.POSITION - start].cast("H"), view.cast("q")
        cards = view[ABI.CARDS - start : self.face_up - start].cast("H")
        above, position.places, position.faces = (cards[part::4].tolist() for part in (1, 2, 3))
        position.piles, position.tops = [], places[::4].tolist()[::-1]
        for card in reversed(places[1::4].tolist()):
            pile = []
            while card:
                pile.append(card)
                card = above[card]
            position.piles.append(tuple(pile))
        position.face_up = list(map(bool, view[self.face_up - start :][: len(above)]))
        position.site, position.asked, position.draws = words[(ABI.SITE - start) // 8 :][:3]
        position.pool = int.from_bytes(view[ABI.POOL - start : ABI.SEED - start], "little")
        position.seed = int(data[ABI.SEED + 1 - start :][: data[ABI.SEED - start]], 16)
        texts = list(self.texts)

        # Lists share their parts, and comparing them is cheap only while they still do.
        by_word: dict[tuple[int, int, Type], Any] = {}
        by_items: dict[tuple[Any, ...], Any] = {}

        def value(word: int, depth: int, type: Type) -> Any:
            if not depth:
                return texts[word] if type.base == "text" else bool(word) if type.base == "flag" else word
            if (word, depth, type) not in by_word:
                items = items_of(word, depth, type)
                key = (type, *(map(id, items) if depth > 1 else items))
                by_word[word, depth, type] = by_items.setdefault(key, items)
            return by_word[word, depth, type]

        def items_of(word: int, depth: int, type: Type) -> tuple[Any, ...]:
            address = word & 0xFFFFFFFF
            source, base = (
                (self.constants.words, ABI.CONSTANTS) if address >= ABI.CONSTANTS else (words, start)
            )
            items = source[(address - base) // 8 :][: word >> 32] if word >> 32 else ()
            return tuple([value(item, depth - 1, type.element) for item in items])

        slots = zip(words[(self.slots - start) // 8 :], self.layout.slots, strict=False)
        position.slots = [value(word, slot.type.depth, slot.type) for word, slot in slots]
