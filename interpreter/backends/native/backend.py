"""Positions that are played by machine code."""

from __future__ import annotations

import threading
from array import array
from collections.abc import Callable, Collection, Hashable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice
from typing import Self, TypeVar

import wasmtime

from interpreter.backends.interface import Position
from interpreter.backends.native import seating
from interpreter.backends.native.abi import ABI
from interpreter.backends.native.cache import compiled
from interpreter.backends.native.codec import Declined, Heap, seed_text
from interpreter.backends.native.listing import columns_of, spelling_columns
from interpreter.backends.native.machine import Machine
from interpreter.backends.native.module import READINGS, Module
from interpreter.backends.reference.backend import ReferenceBackend
from interpreter.backends.reference.position import Parts, ReferencePosition, Whereabouts, result_of
from interpreter.backends.runs import Counts, Key, RandomRun, Stretch
from interpreter.backends.seats import Wish
from interpreter.contracts.moves import Move, Result
from interpreter.ir.program import Reading

Outcome = TypeVar("Outcome")
_FUEL, _LEGAL_COUNT = ABI.FUEL // 8, ABI.LEGAL_COUNT // 8
# The flags for actions that were legal, or a key to count by, go before the rows.
_FIRST_ROW = ABI.ROWS + (1 << 16)
_ROWS_AT_ONCE = 100_000


# The legal moves, who is asked, the site, the result, and a function that copies the position's bytes.
_Offer = tuple[tuple[Move, ...], int, int, Result | None, Callable[[], bytes]]


class _Session(Machine):
    """A machine, with what it has told Python so far and the position that it holds."""

    def __init__(self, backend: NativeBackend) -> None:
        super().__init__(backend.code, backend.module.data)
        self._actions, self._make = backend.reference.program.actions, backend.reference.maker.make
        self._first, self.fuel = backend.module.codec.start, backend.module.fuel
        self._shapes = [(columns_of(action)[1:], spelling_columns(action)) for action in self._actions]
        self._copier = lru_cache(maxsize=256)(lambda end: self.bytes[self._first : end].tobytes)
        self.held: bytes | None = None
        self.offers: list[_Offer] = []
        self._moves: list[Move] = []
        self.prefer, self.play_seated = self.entry("prefer"), self.entry("play_seated")

    def load(self, data: bytes | ReferencePosition) -> None:
        if not isinstance(data, bytes):
            raise Declined
        self.held = None
        self.bytes[self._first : self._first + len(data)] = data
        self.words[_LEGAL_COUNT], self.held = -1, data

    def check(self, error: int | None) -> None:
        if error or self.trap:
            self.held = None
            try:
                super().check(error)
            finally:
                self._forget()

    def note_work(self, work: int) -> None:
        self.words[_FUEL] = self.fuel - work

    def _forget(self) -> None:
        self.offers.clear()
        self._moves.clear()
        self.forget()

    def offer(self) -> _Offer:
        """The one that the latest call described."""
        number, key, known, is_full = self.arguments[:4].tolist()
        offers, moves = self.offers, self._moves
        if number < len(offers):
            return offers[number]
        if number > len(offers):  # Ctrl-C came between a call and its answer.
            self._forget()
            raise Declined
        if len(moves) < known >> 32:
            moves += list(map(self._move, self.items(known, skipped=len(moves))))
        end, site, asked, *rest = self.items(key)
        result = None if asked else result_of(rest[0], tuple(rest[1:]))
        legal = tuple([moves[each] for each in rest]) if asked else ()
        offers.append(offer := (legal, asked, site, result, self._copier(end)))
        if is_full:
            self._forget()
        return offer

    def _move(self, key: int) -> Move:
        words = iter(self.items(key))
        columns, spellings = self._shapes[action := next(words)]
        values = [tuple(islice(words, next(words))) if column % 2 else next(words) for column in columns]
        return self._make(
            action, tuple(values[: len(spellings)]), tuple([values[at - 1] for at in spellings])
        )


class _Sessions(threading.local):
    def __init__(self, backend: NativeBackend) -> None:
        self.session = _Session(backend)


class NativeBackend:
    def __init__(self, reference: ReferenceBackend) -> None:
        """Raises `Declined` if this machine cannot compile or run the game."""
        self.reference, self.module = reference, Module(reference)
        # How many moves the reference back end has had to make.
        self.declined = 0
        try:
            self.code = compiled(self.module.text.encode())
            self.sessions = _Sessions(self)
        except wasmtime.WasmtimeError as error:
            raise Declined(str(error)) from None
        self.part_lists = lru_cache(maxsize=256)(self._part_lists)
        self._wishes = lru_cache(maxsize=64)(partial(seating.packed_wish, self.module))

    def start(self, seed: int) -> NativePosition:
        session, position = self.sessions.session, NativePosition(self)
        try:
            session.held, session.bytes[ABI.TEXT : ABI.TEXT + ABI.SEED_BYTES] = None, seed_text(seed)
            session.check(session.start())
            position.take(session, session.offer())
        except Declined:
            self.declined += 1
            position.become(self.reference.start(seed))
        return position

    def adopt(self, position: ReferencePosition) -> NativePosition:
        twin = NativePosition(self)
        try:
            twin.pack(position)
            twin.play_natively(0, 0)
        except Declined:
            self.declined += 1
            twin.become(self.reference.adopt(position))
        return twin

    def play_many(
        self, run: RandomRun, numbers: range, is_surveying: bool, stop: Callable[[], bool]
    ) -> Stretch:
        session, actions = self.sessions.session, len(self.reference.program.actions)
        first, arguments = run.first_seed + numbers.start, session.arguments
        # The runtime counts in the seed's text, which must keep its length.
        digits = len(f"{abs(first):x}")
        count = min(len(numbers), 16**digits - first if first > 0 else -first - 16 ** (digits - 1) + 1)
        count = min(count, ((ABI.SEATS if run.seating else ABI.CONSTANTS) - _FIRST_ROW) // (8 * run.width))
        session.held, is_cut_off = None, False
        session.write(ABI.ROWS, bytes(actions))
        limit, survey = min(run.move_limit, 1 << 31), ABI.ROWS * is_surveying
        arguments[:] = array("q", [numbers.start, 0, limit, -1, _FIRST_ROW, run.width, survey, -1])
        try:
            session.write(ABI.TEXT, seed_text(first))
            session.write(ABI.MORE_TEXT, seed_text(run.seed))
            if run.seating:
                structs, arguments[7] = seating.packed_seating(self.module, run.seating)
                session.write(ABI.SEATS, structs)
            while arguments[0] < numbers.start + count and not is_cut_off and not stop():
                arguments[1] = numbers.start + count
                session.check(session.play_seated() if run.seating else session.simulate())
                is_cut_off = arguments[3] >= run.move_limit
        except Declined:
            self.declined += 1
        rows, end = array("q"), arguments[4]
        rows.frombytes(session.bytes[_FIRST_ROW:end])
        seen = {
            action
            for action, was_legal in enumerate(session.bytes[ABI.ROWS : ABI.ROWS + actions])
            if was_legal
        }
        return Stretch(rows, seen, session.items(actions << 32 | end + 8) if is_cut_off else None)

    def preferred(self, position: Position, wish: Wish, refused: Collection[int] = ()) -> list[int]:
        assert isinstance(position, NativePosition)
        try:
            session, (structs, address) = position.loaded(), self._wishes(wish)
            session.write(ABI.SEATS, structs)
            if refused:
                session.write(ABI.REFUSED, bytes(map(set(refused).__contains__, range(len(position.legal)))))
            session.arguments[0], session.arguments[1] = address, ABI.REFUSED * bool(refused)
            session.check(session.prefer())
            return session.items(session.arguments[0])
        except Declined:
            self.declined += 1
            return self.reference.preferred(position, wish, refused)

    def count(self, rows: array[int], width: int, keys: Sequence[Key]) -> list[Counts]:
        session, counts = self.sessions.session, [Counts() for _ in keys]
        step, session.held = min(_ROWS_AT_ONCE, (ABI.CONSTANTS - _FIRST_ROW) // (8 * width)) * width, None
        try:
            for start in range(0, len(rows), step):
                session.write(_FIRST_ROW, part := memoryview(rows)[start : start + step].cast("B"))
                for key, counted in zip(keys, counts, strict=True):
                    heap, size = Heap(ABI.ROWS, _FIRST_ROW, {}), len(key)
                    terms = heap.word([[each for term in part.items() for each in term] for part in key])
                    session.write(ABI.ROWS, heap.words.tobytes())
                    session.arguments[:3] = array("q", [len(part) << 29 | _FIRST_ROW, width, terms])
                    session.check(session.count_rows())
                    found = session.items(session.arguments[0])
                    values = zip(*(found[at :: size + 1] for at in range(size)), strict=True)
                    counted.update(dict(zip(values, found[size :: size + 1], strict=True)))
        except Declined:
            return self.reference.count(rows, width, keys)
        return counts

    def _part_lists(self, parts: Parts) -> tuple[bytes, array[int]]:
        slots, heap = self.reference.program.layout.slots, Heap(ABI.ROWS, ABI.CONSTANTS, {})
        with_depths = [part for slot in parts.slots for part in (slot, slots[slot].type.depth)]
        words = array("q", map(heap.word, (*parts[:3], with_depths)))
        return heap.words.tobytes(), words


class NativePosition:
    """Its state is bytes that never change, or a reference position while it is too large for that."""

    __slots__ = ("_backend", "_data", "asked", "legal", "result", "site")
    _data: bytes | ReferencePosition
    legal: tuple[Move, ...]
    asked: int
    site: int
    result: Result | None

    def __init__(self, backend: NativeBackend) -> None:
        self._backend = backend

    @property
    def work(self) -> int:
        session = self._backend.sessions.session
        return int(session.fuel - session.words[_FUEL])

    def take(self, session: _Session, offer: _Offer) -> None:
        self.legal, self.asked, self.site, self.result, position = offer
        self._data = session.held = position()

    def pack(self, position: ReferencePosition) -> None:
        """Raises `Declined`."""
        self._data = self._backend.module.codec.packed(position)

    def become(self, position: ReferencePosition) -> None:
        """Keeps `position`, which must not be changed afterwards."""
        self.legal, self.result = position.legal, position.result
        self.asked, self.site = position.asked, position.site
        try:
            self.pack(position)
        except Declined:
            self._data = position

    def unpacked(self) -> ReferencePosition:
        if not isinstance(self._data, bytes):
            return self._data.unpacked()
        position = ReferencePosition(self._backend.reference)
        self._backend.module.codec.unpack(self._data, position)
        position.legal, position.result = self.legal, self.result
        return position

    def whereabouts(self) -> Whereabouts:
        if not isinstance(self._data, bytes):
            return self._data.whereabouts()
        codec, view = self._backend.module.codec, memoryview(self._data)
        return Whereabouts(
            view[ABI.CARDS - codec.start : codec.face_up - codec.start].cast("H")[2::4],
            view[codec.face_up - codec.start :],
            view[: ABI.POSITION - codec.start].cast("H")[-4::-4],
        )

    def copy(self) -> Self:
        twin = type(self)(self._backend)
        twin._data, twin.legal, twin.asked = self._data, self.legal, self.asked
        twin.site, twin.result = self.site, self.result
        return twin

    def loaded(self) -> _Session:
        """This thread's machine, holding this position, whose moves may not be listed. Raises `Declined`."""
        session = self._backend.sessions.session
        if session.held is not self._data:
            session.load(self._data)
        return session

    def _by_reference(self, work: Callable[[ReferencePosition], Outcome]) -> Outcome:
        self._backend.declined += 1
        try:
            outcome = work(position := self.unpacked())
        finally:
            self._backend.sessions.session.note_work(position.work)
        self.become(position)
        return outcome

    def play(self, index: int) -> None:
        # This is most of the cost of a move from Python, so `loaded` and `take` are written out.
        session = self._backend.sessions.session
        try:
            if session.held is not self._data:
                session.load(self._data)
            arguments = session.arguments
            arguments[0], session.held = index, None
            error = session.play()
            if (number := arguments[0]) < len(offers := session.offers):
                offer = offers[number]
            else:
                session.check(error)
                offer = session.offer()
            self.legal, self.asked, self.site, self.result, position = offer
            self._data = session.held = position()
        except Declined:
            self._by_reference(lambda position: position.play(index))

    def play_out(self, seed: int, limit: int) -> int:
        made = 0
        while self.asked and made < limit:
            try:
                return made + self.play_natively(seed, limit - made)
            except Declined:
                if not isinstance(self._data, bytes):
                    return made + self._by_reference(lambda position: position.play_out(seed, limit - made))  # noqa: B023
                # The moves before the declined one are made again, and then the reference makes that.
                later_seed, left, index = self._backend.sessions.session.arguments[4:7]
            with suppress(Declined):
                made += self.play_natively(seed, limit - made - left)
            self.play(index % len(self.legal))
            seed, made = later_seed, made + 1
        return made

    def play_natively(self, seed: int, limit: int) -> int:
        """Like `play_out`, but raises `Declined`. With a limit of 0, it only lists the moves."""
        session = self.loaded()
        arguments, session.held = session.arguments, None
        arguments[4], arguments[5] = (seed + (1 << 63)) % (1 << 64) - (1 << 63), limit
        while True:
            session.check(session.play_out())
            offer = _, asked, *_ = session.offer()
            if not (asked and arguments[5] > 0):
                self.take(session, offer)
                return limit - arguments[5]

    def read(self, reading: Reading) -> tuple[int, ...]:
        try:
            session = self.loaded()
            session.arguments[0] = READINGS.index(reading)
            session.check(session.read())
            return tuple(session.items(session.arguments[0]))
        except Declined:
            return self._by_reference(lambda position: position.read(reading))

    def glimpse(self, parts: Parts) -> Hashable:
        try:
            session, (lists, arguments) = self.loaded(), self._backend.part_lists(parts)
            session.write(ABI.ROWS, lists)
            session.arguments[:4] = arguments
            session.check(session.glimpse())
            return session.arguments[0]
        except Declined:
            return self.unpacked().glimpse(parts)

    @property
    def luck(self) -> tuple[int, int]:
        if not isinstance(self._data, bytes):
            return self._data.luck
        start = self._backend.module.codec.start
        pool, draws = divmod(
            int.from_bytes(self._data[ABI.DRAWS - start : ABI.SEED - start], "little"), 1 << 64
        )
        return draws, pool

    def reseed(self, seed: int | None, pool: int = 0) -> None:
        data, start, digits = self._data, self._backend.module.codec.start, pool.to_bytes(32, "little")
        try:
            if not isinstance(data, bytes):
                raise Declined
            at, part = (
                (ABI.POOL, digits) if seed is None else (ABI.DRAWS, bytes(8) + digits + seed_text(seed))
            )
            self._data = data[: at - start] + part + data[at - start + len(part) :]
        except Declined:
            self._by_reference(lambda position: position.reseed(seed, pool))
