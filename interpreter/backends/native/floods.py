"""Code for a flood fill. The places found are a set of bits, and those still to spread from are a queue."""

from __future__ import annotations

from abc import ABC, abstractmethod

from interpreter.backends.native.abi import ABI
from interpreter.backends.native.codec import Codec
from interpreter.backends.native.heuristics import is_quick
from interpreter.backends.native.wat import ADDRESS, LENGTH, FunctionWriter, load, pay, store, widened, within
from rulesdsl.model.expressions import Expr, Loop
from rulesdsl.model.routes import GOAL

# The most code, in characters, that is made by writing a visit again for each neighbour.
_MOST_UNROLLED = 10_000


class ExpressionWriter(FunctionWriter, ABC):
    """What a flood needs of the emitter."""

    codec: Codec
    allocations: int

    @abstractmethod
    def value(self, expr: Expr) -> str: ...

    @abstractmethod
    def test(self, expr: Expr) -> str: ...

    @abstractmethod
    def constant(self, value: object) -> str: ...

    @abstractmethod
    def runtime(self, name: str, *arguments: str) -> str: ...


def flood(out: ExpressionWriter, loop: Loop) -> str:
    """The value of a `flood` or a `seek`."""
    return _Flood(out, loop).code()


class _Flood:
    def __init__(self, out: ExpressionWriter, loop: Loop) -> None:
        self._out, self._loop, layout = out, loop, out.codec.layout
        self._places, self._width = len(layout.places), layout.geometry.most_neighbours
        self._neighbours = out.constant(layout.geometry.padded_neighbours(self._places))
        # In the arena: the bits of the places found, the bits of those asked about, and then the queue.
        self._set_size = 8 * (self._places // 64 + 1)
        self._found, self._done, self._end, self._row, self._row_end = (out.fresh("i32") for _ in range(5))
        self._word, self._place, self._verdict = out.fresh("i32"), out.fresh(), out.fresh()
        self._arrived, self._exhausted = out.label(), out.label()
        self._is_quick = is_quick(loop.args[1])

    def code(self) -> str:
        out, found, size = self._out, self._found, self._set_size
        keep, starts = out.kept(out.value(self._loop.args[0]))
        out.names[self._loop.variable] = self._place
        before = out.allocations
        spread = f"block {self._exhausted} {self._spread(starts)} end"
        # `none` counts as found and as asked about, since it pads the lists of neighbours.
        clear = " ".join(
            f"local.get {found} i64.const {int(at % size == 0)} i64.store offset={at}"
            for at in range(0, size if self._is_quick else 2 * size, 8)
        )
        top = f"local.get {found} i32.const {2 * size + 8 * self._places} i32.add i64.extend_i32_u"
        begin = (
            f"{keep} {load(ABI.ARENA_TOP)} {ADDRESS} local.set {found} {within(found, ABI.KNOWN)} {clear} "
            f"local.get {found} i32.const {2 * size} i32.add local.tee {self._done} local.set {self._end} "
            f"{pay(self._loop.price, f'{starts} {LENGTH}')}"
        )
        if self._loop.kind == "flood" or out.allocations > before:
            begin += f" {store(ABI.ARENA_TOP, top)}"
        if self._loop.kind == "seek":
            return f"{begin} {out.reaches(self._arrived, spread)} i64.extend_i32_u"
        return f"{begin} {spread} {out.runtime('marked_places', widened(found))}"

    def _spread(self, starts: str) -> str:
        row, row_end, done, width = self._row, self._row_end, self._done, self._width
        visit, again, inner = self._visit(), self._out.label(), self._out.label()
        first_row = (
            f"{starts} {ADDRESS} local.tee {row} {starts} i64.const 29 i64.shr_u {ADDRESS} i32.add "
            f"local.set {row_end}"
        )
        visit_row = (
            f"local.get {row} local.get {row_end} i32.lt_u if loop {inner} "
            f"local.get {row} i64.load local.set {self._place} {visit} local.get {row} i32.const 8 i32.add "
            f"local.tee {row} local.get {row_end} i32.lt_u br_if {inner} end end"
        )
        next_row = (
            f"local.get {done} local.get {self._end} i32.eq br_if {self._exhausted} "
            f"{pay(self._loop.price * width)} {self._neighbours} {ADDRESS} "
            f"local.get {done} i32.load i32.const {8 * width} i32.mul i32.add local.set {row} "
            f"local.get {done} i32.const 8 i32.add local.set {done}"
        )
        if self._is_quick and len(visit) * width <= _MOST_UNROLLED:
            visits = " ".join(
                f"local.get {row} i64.load offset={8 * at} local.set {self._place} {visit}"
                for at in range(width)
            )
            return f"{first_row} {visit_row} loop {again} {next_row} {visits} br {again} end"
        bound = f"local.get {row} i32.const {8 * width} i32.add local.set {row_end}"
        return f"{first_row} loop {again} {visit_row} {next_row} {bound} br {again} end"

    def _visit(self) -> str:
        """Asks about a place, and queues it if it is inside and new. A quick test is just repeated."""
        out, word, end, body = self._out, self._word, self._end, self._loop.args[1]
        place, verdict, asked = f"local.get {self._place}", f"local.get {self._verdict}", self._set_size

        def has_not(offset: int) -> str:
            return f"local.get {word} i64.load offset={offset} i64.const -1 i64.xor {place} i64.shr_u"

        def add(offset: int, bit: str) -> str:
            bits = f"local.get {word} i64.load offset={offset} {bit} {place} i64.shl i64.or"
            return f"local.get {word} {bits} i64.store offset={offset}"

        if self._loop.kind == "seek":
            arrives = f"i64.const {GOAL} i64.eq {place} i64.const 0 i64.ne i32.and br_if {self._arrived}"
            judge = f"{out.value(body)} local.tee {self._verdict} {arrives} {verdict}"
        else:
            judge = f"{out.test(body)} i64.extend_i32_u"
        locate = (
            f"{place} {ADDRESS} i32.const 6 i32.shr_u i32.const 3 i32.shl local.get {self._found} i32.add"
        )
        queue = (
            f"{judge} {has_not(0)} i64.and i64.const 1 i64.and local.set {self._verdict} {add(0, verdict)} "
            f"local.get {end} {place} i64.store "
            f"local.get {end} {verdict} {ADDRESS} i32.const 3 i32.shl i32.add local.set {end}\n"
        )
        if not self._is_quick:
            queue = (
                f"{has_not(asked)} {ADDRESS} i32.const 1 i32.and if {add(asked, 'i64.const 1')} {queue} end"
            )
        return f"{locate} local.set {word} {queue}"
