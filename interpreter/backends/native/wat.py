"""Pieces of WebAssembly text. Every value is an `i64`, and a condition or an address is an `i32`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from interpreter.backends.native.abi import ABI
from rulesdsl.model.expressions import Variable

DECLINE_IF = "br_if $decline"
# The two halves of a list's word.
ADDRESS, LENGTH = "i32.wrap_i64", "i64.const 32 i64.shr_u"
TIMES_EIGHT = f"{ADDRESS} i32.const 3 i32.shl"


def load(address: int) -> str:
    return f"i32.const 0 i64.load offset={address}"


def store(address: int, value: str) -> str:
    return f"i32.const 0 {value} i64.store offset={address}"


def widened(address: str) -> str:
    """The `i32` in that local, as a value."""
    return f"local.get {address} i64.extend_i32_u"


def at_most(value: str, most: int) -> str:
    """Declines a value that is larger, or negative."""
    return f"{value} i64.const {most} i64.gt_u {DECLINE_IF}"


def within(cursor: str, limit: int) -> str:
    """It leaves room for the longest list that an expression can spell out."""
    return f"local.get {cursor} i32.const {limit - 65_536} i32.gt_u {DECLINE_IF}"


def pay(price: int, times: str = "") -> str:
    amount = f"i64.const {price} {times} i64.mul" if times else f"i64.const {price}"
    left = store(ABI.FUEL, f"{load(ABI.FUEL)} {amount} i64.sub")
    return f"{left} {load(ABI.FUEL)} i64.const 0 i64.lt_s {DECLINE_IF}" if price else ""


class FunctionWriter:
    """Locals are used like a stack, so that a long function needs few."""

    def __init__(self, parameters: Sequence[Variable]) -> None:
        self.names = {parameter: f"$given{number}" for number, parameter in enumerate(parameters)}
        self._parameters = list(self.names.values())
        self._locals: dict[str, str] = {}
        self._next = self._peak = 0
        self._labels = count()

    def function(self, name: str, body: str) -> str:
        signature = "".join(f"(param {each} i64) " for each in self._parameters) + "(result i64)"
        locals = " ".join(f"(local {each} {type})" for each, type in self._locals.items())
        return f"(func {name} {signature} {locals}\nblock $decline\n{body}\nreturn end unreachable)"

    def fresh(self, type: str = "i64") -> str:
        name = f"${type}_{self._next}"
        self._next += 1
        self._peak, self._locals[name] = max(self._peak, self._next), type
        return name

    def label(self) -> str:
        return f"$l{next(self._labels)}"

    @contextmanager
    def scope(self) -> Iterator[None]:
        mark, names = self._next, dict(self.names)
        yield
        self._next, self.names = mark, names

    def kept(self, code: str) -> tuple[str, str]:
        """Code that puts a value in a new local, and code that gets it."""
        name = self.fresh()
        return f"{code} local.set {name}", f"local.get {name}"

    def switch(self, number: str, cases: Sequence[str], result: str = "") -> str:
        done, labels = self.label(), [self.label() for _ in cases]
        openings = " ".join(f"block {label}" for label in reversed(labels))
        bodies = " ".join(f"end {case} br {done}" for case in cases)
        return f"block {done} {result} {openings} {number} {ADDRESS} br_table {' '.join(labels)} {bodies} end"

    def reaches(self, label: str, code: str) -> str:
        """The condition that the code goes to the label."""
        done = self.label()
        return f"block {done} (result i32) block {label} {code} i32.const 0 br {done} end i32.const 1 end"

    def sum(self, left: str, right: str, operation: str) -> str:
        """Adds or subtracts, and declines if that overflows."""
        a, b, total = self.fresh(), self.fresh(), self.fresh()
        signs_agree = f"local.get {total if operation == 'add' else a} local.get {b} i64.xor"
        return (
            f"{left} {right} local.set {b} local.tee {a} local.get {b} i64.{operation} local.tee {total} "
            f"local.get {a} i64.xor {signs_agree} i64.and i64.const 0 i64.lt_s {DECLINE_IF} local.get {total}"
        )
