"""Code for a flood fill. It marks each place that it asks about in a byte, and queues those inside."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable

from interpreter.backends.native.abi import ABI
from interpreter.backends.native.codec import Codec
from interpreter.backends.native.heuristics import is_quick
from interpreter.backends.native.wat import ADDRESS, LENGTH, FunctionWriter, load, pay, store, widened, within
from rulesdsl.model import routes
from rulesdsl.model.expressions import Const, Expr, If, Loop

# The most code, in characters, that is made by writing a visit again for each neighbour.
_MOST_UNROLLED = 10_000
# More bytes than this are cleared by a call.
_MOST_CLEARED = 512


class ExpressionWriter(FunctionWriter, ABC):
    """What a flood needs of the emitter."""

    codec: Codec
    allocations: int

    @abstractmethod
    def value(self, expr: Expr) -> str: ...

    @abstractmethod
    def test(self, expr: Expr) -> str: ...

    @abstractmethod
    def each(self, items: Expr, body: Callable[[str], str], leaves_early: bool = False) -> str: ...

    @abstractmethod
    def prepaid(self, expr: Expr) -> tuple[str, Expr]: ...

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
        self._asked, self._done, self._end, self._row = (out.fresh("i32") for _ in range(4))
        self._arrived, self._exhausted = out.label(), out.label()

    def code(self) -> str:
        out, asked, end, before = self._out, self._asked, self._end, self._out.allocations
        size, is_seek = (self._places + 15) // 16 * 16, self._loop.kind == "seek"
        is_eager = is_quick(self._loop.args[1])
        spread = f"block {self._exhausted} {self._eagerly() if is_eager else self._sparingly()} end"
        clear = f"local.get {asked} i32.const 0 i32.const {size} memory.fill {pay(size // 64)}"
        if size <= _MOST_CLEARED:
            stores = (
                f"local.get {asked} v128.const i64x2 0 0 v128.store offset={at}" for at in range(0, size, 16)
            )
            clear = " ".join(stores)
        first = f"local.get {asked} i32.const {size} i32.add"
        begin = (
            f"{load(ABI.ARENA_TOP)} {ADDRESS} local.set {asked} {within(asked, ABI.KNOWN)} {clear} "
            f"{first} local.tee {self._done} local.set {end}"
        )
        if out.allocations > before:
            begin += " " + store(
                ABI.ARENA_TOP, f"{first} i32.const {8 * self._places + 8} i32.add i64.extend_i32_u"
            )
        out.allocations += 1
        count = f"local.get {end} {first} i32.sub i32.const 3 i32.shr_u i64.extend_i32_u"
        payment = pay(self._loop.price * self._width, count) if is_eager else ""
        if is_seek:
            return f"{begin} {out.reaches(self._arrived, spread)} i64.extend_i32_u {payment}"
        in_order = out.runtime("in_order", f"{first} i64.extend_i32_u", widened(end))
        return f"{begin} {spread} {payment} {in_order}"

    def _next_row(self) -> str:
        """Points at the neighbours of the next place in the queue."""
        done = self._done
        return (
            f"local.get {done} local.get {self._end} i32.eq br_if {self._exhausted} "
            f"{self._neighbours} {ADDRESS} "
            f"local.get {done} i32.load i32.const {8 * self._width} i32.mul i32.add local.set {self._row} "
            f"local.get {done} i32.const 8 i32.add local.set {done}"
        )

    def _each_in_row(self, row_end: str, place: str, visit: str) -> str:
        row, again = self._row, self._out.label()
        return (
            f"local.get {row} local.get {row_end} i32.lt_u if loop {again} "
            f"local.get {row} i64.load local.set {place} {visit} local.get {row} i32.const 8 i32.add "
            f"local.tee {row} local.get {row_end} i32.lt_u br_if {again} end end"
        )

    def _bound(self, row_end: str) -> str:
        return f"local.get {self._row} i32.const {8 * self._width} i32.add local.set {row_end}"

    def _eagerly(self) -> str:
        """A quick test is repeated wherever the flood comes back to a place, which saves a branch."""
        out, place, row_end, again = self._out, self._out.fresh(), self._out.fresh("i32"), self._out.label()
        payment, places = out.prepaid(self._loop.args[0])
        starts = out.each(
            places, lambda start: f"{pay(self._loop.price)} {self._visit(start)}", leaves_early=True
        )
        visit = self._visit(place)
        visits = f"{self._bound(row_end)} {self._each_in_row(row_end, place, visit)}"
        if len(visit) * self._width <= _MOST_UNROLLED:
            loads = (f"local.get {self._row} i64.load offset={8 * at}" for at in range(self._width))
            visits = " ".join(f"{each} local.set {place} {visit}" for each in loads)
        return f"{payment} {starts} loop {again} {self._next_row()} {visits} br {again} end"

    def _sparingly(self) -> str:
        """The test is written once, and made once for each place."""
        out, place, row_end, again = self._out, self._out.fresh(), self._out.fresh("i32"), self._out.label()
        keep, starts = out.kept(out.value(self._loop.args[0]))
        visit = f"{self._mark_of(place)} i32.load8_u i32.eqz if {self._visit(place)} end"
        return (
            f"{keep} {pay(self._loop.price, f'{starts} {LENGTH}')} {starts} {ADDRESS} local.tee {self._row} "
            f"{starts} i64.const 29 i64.shr_u {ADDRESS} i32.add local.set {row_end} "
            f"loop {again} {self._each_in_row(row_end, place, visit)} {self._next_row()} "
            f"{pay(self._loop.price * self._width)} {self._bound(row_end)} br {again} end"
        )

    def _mark_of(self, place: str) -> str:
        return f"local.get {self._asked} local.get {place} {ADDRESS} i32.add"

    def _visit(self, place: str) -> str:
        """Asks about a place, and queues it if it is inside and new."""
        end, mark = self._end, self._mark_of(place)
        with self._out.scope():
            self._out.names[self._loop.variable] = place
            is_inside = self._judged()
        return (
            f"{is_inside} {mark} i32.load8_u i32.gt_u {mark} i32.const 1 i32.store8 "
            f"local.get {end} local.get {place} i64.store "
            f"i32.const 3 i32.shl local.get {end} i32.add local.set {end}\n"
        )

    def _judged(self) -> str:
        """The condition that the place is inside. It leaves if that is a goal."""
        out, body = self._out, self._loop.args[1]
        if self._loop.kind == "flood":
            return out.test(body)
        match body:
            case If(
                args=(
                    within_it,
                    Const(value=routes.INSIDE),
                    If(args=(goal, Const(value=routes.GOAL), Const(value=routes.OUTSIDE))),
                )
            ) if is_quick(body):
                # A search of a region's border, as `searches.py` writes it, needs no number for its verdict.
                inside = out.fresh("i32")
                arrives = f"{out.test(goal)} i32.lt_u br_if {self._arrived}"
                return f"{out.test(within_it)} local.tee {inside} {arrives} local.get {inside}"
        keep, verdict = out.kept(out.value(body))
        return f"{keep} {verdict} i64.const {routes.GOAL} i64.eq br_if {self._arrived} {verdict} {ADDRESS}"
