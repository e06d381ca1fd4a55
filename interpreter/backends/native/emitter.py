"""Writes expressions as WebAssembly text. Only numbers and the compiler's own words ever enter it.

Each method gives code. A loop is fused with the loops that feed it, so most lists are never built. Code that
could fail or pay is never skipped.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Protocol, assert_never

from interpreter.backends.native.abi import ABI
from interpreter.backends.native.codec import Codec, Declined
from interpreter.backends.native.floods import ExpressionWriter, flood
from interpreter.backends.native.heuristics import can_stop, is_quick, is_safe_set, is_sieve, is_worth_sharing
from interpreter.backends.native.rewrites import unmetered, with_bit_sets, worst_case
from interpreter.backends.native.wat import ADDRESS, load, pay, store, widened, within
from interpreter.ir.facts import Facts
from interpreter.lowering.sharing import share
from rulesdsl import builtins
from rulesdsl.builtins import Builtin
from rulesdsl.model.expressions import (
    Apply,
    Call,
    Const,
    Declared,
    Expr,
    Function,
    If,
    Let,
    Local,
    Logic,
    Loop,
    Once,
    Scope,
    Switch,
    Variable,
    apply,
    is_apply,
    is_loop,
    local,
    walk,
)
from rulesdsl.model.steps import Procedure

# The most code, in characters, that is written twice to save building a list.
_MOST_COPIED = 1_200
_MOST_PREPAID = 5_000
# Gives the code for one item, which is in this local.
Body = Callable[[str], str]


@dataclass(frozen=True)
class Form:
    """A built-in's native form: code for its value or its truth, or that runs a body for each item."""

    value: Callable[[Emitter, Apply], str] | None = None
    test: Callable[[Emitter, Apply], str] | None = None
    stream: Callable[[Emitter, Apply, str, str], str] | None = None


class Linker(Protocol):
    codec: Codec
    forms: Mapping[Builtin, Form]
    # How many steps of procedures have been written out in their callers.
    inlined: int

    def imported(self, name: str, arguments: int, has_result: bool) -> str: ...

    def routine(self, routine: Function | Procedure) -> str: ...


@dataclass(frozen=True)
class Cursor:
    """Where the next item of a list being built goes, and code that notes each step that it takes."""

    local: str
    moved: str


class Emitter(ExpressionWriter):
    def __init__(self, linker: Linker, parameters: Sequence[Variable]) -> None:
        super().__init__(parameters)
        self.linker, self.codec = linker, linker.codec
        # Grows with each piece of code that may use the arena.
        self.allocations = 0
        # For each cell, the local that says whether it has been filled. One that is filled at once has none.
        self._filled: dict[Variable, str | None] = {}

    def bind(self, variable: Variable, value: Expr) -> str:
        code = self.value(value)
        self.names[variable] = self.fresh()
        return f"{code} local.set {self.names[variable]}"

    def runtime(self, name: str, *arguments: str, has_result: bool = True, allocates: bool = True) -> str:
        self.allocations += allocates
        return f"{' '.join(arguments)} call {self.linker.imported(name, len(arguments), has_result)}"

    def prepaid(self, expr: Expr) -> tuple[str, Expr]:
        """If its loops can cost little, code that pays for them all, and the expression without payments."""
        price = worst_case(expr, Facts(self.codec.layout))
        return (pay(int(price)), unmetered(expr)) if 0 < price <= _MOST_PREPAID else ("", expr)

    def prepared(self, expr: Expr) -> tuple[str, Expr]:
        """A whole expression made ready to write, and code that must run before it."""
        layout = self.codec.layout
        payment, expr = self.prepaid(expr)
        return payment, share(with_bit_sets(expr, layout), is_worth_sharing)

    def whole(self, expr: Expr) -> str:
        payment, expr = self.prepared(expr)
        return f"{payment} {self.value(expr)}"

    def value(self, expr: Expr) -> str:
        with self.scope():
            match expr:
                case Const():
                    return self.constant(expr.value)
                case Local():
                    return f"local.get {self.names[expr.variable]}"
                case Apply() if form := self.linker.forms[expr.builtin].value:
                    return form(self, expr)
                case Apply() if self.linker.forms[expr.builtin].stream:
                    return self.built(expr)
                case Apply() | Logic():
                    return f"{self.test(expr)} i64.extend_i32_u"
                case Call():
                    self.allocations += 1
                    return f"{' '.join(map(self.value, expr.args))} call {self.linker.routine(expr.function)}"
                case If():
                    test, then, otherwise = self.test(expr.args[0]), *map(self.value, expr.args[1:])
                    if is_quick(expr):
                        return f"{then} {otherwise} {test} select"
                    return f"{test} if (result i64) {then} else {otherwise} end"
                case Switch():
                    number, *cases = map(self.value, expr.args)
                    return self.switch(number, cases, "(result i64)")
                case Let() | Scope():
                    return f"{self.opened(expr)} {self.value(expr.args[-1])}"
                case Once():
                    return self._once(expr)
                case Loop():
                    return self._loop(expr)
                case Declared():
                    raise AssertionError(f"`{expr.name}` has not been lowered")
            assert_never(expr)

    def constant(self, value: object) -> str:
        try:
            return f"i64.const {self.codec.constants.word(value)}"
        except Declined:
            return "br $decline"

    def opened(self, expr: Let | Scope) -> str:
        if isinstance(expr, Let):
            return self.bind(expr.variable, expr.args[0])
        return self.cells(expr.cells, expr.args)

    def cells(self, cells: Sequence[Variable], users: Sequence[Expr]) -> str:
        code = []
        values = {each.cell: each.args[0] for user in users for each in walk(user) if isinstance(each, Once)}
        # A cell's value may use one that was made later, by another round of sharing.
        inner = {
            cell: [each.cell for each in walk(values[cell]) if isinstance(each, Once)]
            for cell in cells
            if cell in values
        }
        for cell in (each for each in TopologicalSorter(inner).static_order() if each in inner):
            if (is_quick(values[cell]) and not values[cell].type.depth) or is_safe_set(values[cell]):
                code.append(self.bind(cell, values[cell]))
                self._filled[cell] = None
            else:
                name, filled = self.names[cell], self._filled[cell] = self.fresh(), self.fresh("i32")
                code.append(f"i64.const 0 local.set {name} i32.const 0 local.set {filled}")
        return " ".join(code)

    def _once(self, expr: Once) -> str:
        name, filled = self.names[expr.cell], self._filled[expr.cell]
        fill = filled and f"{self.value(expr.args[0])} local.set {name} i32.const 1 local.set {filled}"
        return f"local.get {filled} i32.eqz if {fill} end local.get {name}" if fill else f"local.get {name}"

    def test(self, expr: Expr) -> str:
        """Gives 1 or 0."""
        with self.scope():
            if isinstance(expr, Apply) and (form := self.linker.forms[expr.builtin].test):
                return form(self, expr)
            if isinstance(expr, Let | Scope):
                return f"{self.opened(expr)} {self.test(expr.args[-1])}"
            if isinstance(expr, Logic) and is_quick(expr):
                joiner = "i32.or" if expr.is_or else "i32.and"
                tests = " ".join(f"{self.test(each)} {joiner}" for each in expr.args)
                return f"i32.const {int(not expr.is_or)} {tests}"
            if isinstance(expr, Logic) or is_loop(expr, "any", "all"):
                fails = self.label()
                return f"{self.reaches(fails, self.jump(expr, False, fails))} i32.eqz"
            return f"{self.value(expr)} i64.const 0 i64.ne"

    def jump(self, expr: Expr, outcome: bool, label: str) -> str:
        """Goes to the label if the condition has that outcome."""
        with self.scope():
            if isinstance(expr, Const):
                return f"br {label}" if bool(expr.value) == outcome else ""
            if is_apply(expr, builtins.NOT):
                return self.jump(expr.args[0], not outcome, label)
            if isinstance(expr, Let | Scope):
                return f"{self.opened(expr)} {self.jump(expr.args[-1], outcome, label)}"
            if not (isinstance(expr, Logic) and not is_quick(expr)) and not is_loop(expr, "any", "all"):
                return f"{self.test(expr)} {'' if outcome else 'i32.eqz'} br_if {label}"
            decisive = expr.is_or if isinstance(expr, Logic) else is_loop(expr, "any")
            target = label if outcome == decisive else self.label()
            if isinstance(expr, Loop):
                code = self.over(expr, lambda _: self.jump(expr.args[1], decisive, target), leaves_early=True)
            else:
                code = " ".join(self.jump(each, decisive, target) for each in expr.args)
            return code if target == label else f"block {target} {code} br {label} end"

    def when(self, condition: Expr, then: str) -> str:
        skip = self.label()
        return f"block {skip} {self.jump(condition, False, skip)} {then} end"

    def over(self, loop: Loop, body: Body, leaves_early: bool = False) -> str:
        def with_variable(item: str) -> str:
            self.names[loop.variable] = item
            return body(item)

        return self.each(loop.args[0], with_variable, leaves_early)

    def each(self, items: Expr, body: Body, leaves_early: bool = False, is_snapshot: bool = False) -> str:
        """`is_snapshot` is for a body that may change what the list is made from."""
        with self.scope():
            item, gap, peak = self.fresh(), f"<{self.label()}>", self._peak
            self._peak = self._next
            must_build = is_snapshot or (not can_stop(items) if leaves_early else is_sieve(items))
            frame = self.stored(items, item, gap) if must_build else self.stream(items, item, gap)
            # The loop's locals and the body's are in use together, so whichever is written later goes above.
            self._next = self._peak
            code = body(item)
            if (frame.count(gap) - 1) * len(code) > _MOST_COPIED:
                self._next = self._peak
                frame = self.stored(items, item, gap)
            self._peak = max(peak, self._peak)
            return frame.replace(gap, code)

    def stream(self, items: Expr, item: str, body: str) -> str:
        """Runs `body`, which may be written several times, with each item in the local `item`."""
        with self.scope():
            if isinstance(items, Apply) and (form := self.linker.forms[items.builtin].stream):
                return form(self, items, item, body)
            if isinstance(items, Let | Scope):
                return f"{self.opened(items)} {self.stream(items.args[-1], item, body)}"
            if isinstance(items, If):
                test = self.test(items.args[0])
                then, otherwise = (self.stream(each, item, body) for each in items.args[1:])
                return f"{test} if {then} else {otherwise} end"
            if is_loop(items, "filter"):
                return self.over(
                    items, lambda each: self.when(items.args[1], f"local.get {each} local.set {item} {body}")
                )
            if is_loop(items, "take_while"):
                done = self.label()

                def take(each: str) -> str:
                    return f"{self.jump(items.args[1], False, done)} local.get {each} local.set {item} {body}"

                return f"block {done} {self.over(items, take, leaves_early=True)} end"
            if is_loop(items, "map"):
                return self.over(items, lambda _: f"{self.value(items.args[1])} local.set {item} {body}")
            if is_loop(items, "flat_map"):
                return self.over(items, lambda _: self.stream(items.args[1], item, body))
            return "" if isinstance(items, Const) and not items.value else self.stored(items, item, body)

    def stored(self, items: Expr, item: str, body: str) -> str:
        """Like `stream`, but it builds the list first."""
        keep, get = self.kept(self.value(items))
        at, end, again = self.fresh("i32"), self.fresh("i32"), self.label()
        return (
            f"{keep} {get} {ADDRESS} local.tee {at} "
            f"local.get {at} {get} i64.const 29 i64.shr_u {ADDRESS} i32.add local.tee {end} "
            f"i32.lt_u if loop {again} local.get {at} i64.load local.set {item} {body} "
            f"local.get {at} i32.const 8 i32.add local.tee {at} "
            f"local.get {end} i32.lt_u br_if {again} end end\n"
        )

    def built(self, items: Expr) -> str:
        """In the arena, or if its items need that meanwhile, on a stack of unfinished lists."""
        start, at, moved, before = self.fresh("i32"), self.fresh("i32"), f"<{self.label()}>", self.allocations
        code = self.append(items, Cursor(at, moved))
        is_nested = self.allocations > before
        top, limit = (ABI.BUILD_TOP, ABI.ARENA) if is_nested else (ABI.ARENA_TOP, ABI.KNOWN)
        set_top = store(top, widened(at))
        code = code.replace(moved, f"{within(at, limit)} {set_top * is_nested}")
        code = f"{load(top)} {ADDRESS} local.tee {start} local.set {at} {code}"
        size = f"local.get {at} local.get {start} i32.sub i64.extend_i32_u"
        whole = f"{size} i64.const 29 i64.shl {widened(start)} i64.or"
        self.allocations += 1
        if is_nested:
            return f"{code} {self.runtime('copy_of', whole)} {store(top, widened(start))}"
        return f"{code} {set_top} {whole}"

    def append(self, items: Expr, cursor: Cursor) -> str:
        with self.scope():
            if is_apply(items, builtins.JOIN):
                return " ".join(self.append(each, cursor) for each in items.args)
            if is_apply(items, builtins.LIST):
                return self._push(items.args, cursor)
            if isinstance(items, Let | Scope):
                return f"{self.opened(items)} {self.append(items.args[-1], cursor)}"
            if isinstance(items, If):
                condition, then, otherwise = items.args
                if not (isinstance(otherwise, Const) and not otherwise.value):
                    test, *branches = (
                        self.test(condition),
                        *(self.append(each, cursor) for each in (then, otherwise)),
                    )
                    return f"{test} if {' else '.join(branches)} end"
                if is_apply(then, builtins.LIST) and all(map(is_quick, (condition, *then.args))):
                    return self._push(then.args, cursor, condition)
                return self.when(condition, self.append(then, cursor))
            if is_loop(items, "flat_map"):
                return self._append_each(items.args[0], items.variable, items.args[1], cursor)
            variable = Variable("", items.type.element)
            one = apply(builtins.LIST, items.span, local(variable, items.span), type=items.type)
            return self._append_each(items, variable, one, cursor)

    def _append_each(self, source: Expr, variable: Variable, items: Expr, cursor: Cursor) -> str:
        is_one_push = is_apply(items.args[1] if isinstance(items, If) else items, builtins.LIST)
        if is_loop(source, "filter") and source.variable is not variable and is_one_push:
            # The test joins the body, where a quick one needs no branch.
            span, nothing = source.span, Const(items.type, source.span, (), ())
            condition, body = source.args[1], items
            if isinstance(items, If) and items.args[2] == nothing:
                condition = Logic(condition.type, span, (condition, items.args[0]), is_or=False)
                body = items.args[1]
            inner = If(items.type, span, (condition, body, nothing))
            renamed = Let(items.type, span, (local(source.variable, span), inner), variable)
            return self._append_each(source.args[0], source.variable, renamed, cursor)
        loop = Loop(items.type, source.span, (source, items), "flat_map", variable)
        return self.over(loop, lambda _: self.append(items, cursor))

    def _push(self, values: Sequence[Expr], cursor: Cursor, condition: Expr | None = None) -> str:
        """With a condition, they are written anyway, and the cursor moves only if it holds."""
        kept = [self.kept(self.value(each)) for each in values]
        stores = (
            f"local.get {cursor.local} {get} i64.store offset={8 * at}" for at, (_, get) in enumerate(kept)
        )
        size = f"i32.const {8 * len(values)} {f'{self.test(condition)} i32.mul' if condition else ''}"
        advance = f"local.get {cursor.local} {size} i32.add local.set {cursor.local} {cursor.moved}"
        return " ".join([*(keep for keep, _ in kept), *stores, advance, "\n"])

    def _loop(self, loop: Loop) -> str:
        (source, body), result, span = loop.args, self.fresh(), loop.span
        get = f"local.get {result}"
        match loop.kind:
            case "filter" | "take_while" | "map" | "flat_map":
                return self.built(loop)
            case "flood" | "seek":
                return flood(self, loop)
            case "any" | "all":
                return f"{self.test(loop)} i64.extend_i32_u"
            case "sort_by":
                pair = apply(builtins.LIST, span, local(loop.variable, span), body)
                pairs = Loop(loop.type, span, (source, pair), "flat_map", loop.variable)
                return self.runtime("sort_by", self.built(pairs), f"i64.const {body.type.depth}")
            case "sum":
                code = self.over(
                    loop, lambda _: f"{self.sum(get, self.value(body), 'add')} local.set {result}"
                )
            case "find":
                done = self.label()
                found = self.over(
                    loop, lambda item: self.when(body, f"local.get {item} local.set {result} br {done}"), True
                )
                code = f"block {done} {found} end"
            case "min_by" | "max_by":
                code = self._best(loop, result)
            case _:
                assert_never(loop.kind)
        return f"i64.const 0 local.set {result} {code} {get}"

    def _best(self, loop: Loop, result: str) -> str:
        body, best, is_first = loop.args[1], self.fresh(), self.fresh("i32")

        def compare(item: str) -> str:
            keep, key = self.kept(self.value(body))
            pair = (key, f"local.get {best}")[:: 1 if loop.kind == "min_by" else -1]
            if body.type.depth:
                beats = f"{self.runtime('is_less', *pair, f'i64.const {body.type.depth}')} {ADDRESS}"
            else:
                beats = f"{' '.join(pair)} i64.lt_s"
            take = f"{key} local.set {best} local.get {item} local.set {result}"
            return (
                f"{keep} {beats} local.get {is_first} i32.or if {take} i32.const 0 local.set {is_first} end"
            )

        return f"i64.const 0 local.set {best} i32.const 1 local.set {is_first} {self.over(loop, compare)}"
