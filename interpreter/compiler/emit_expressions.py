"""Python for expressions. Loops become statements, fused where they can be, since generators are slow."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Protocol

from interpreter.compiler import emit_loops
from interpreter.compiler.analysis import Analysis, Values, invariants, reads
from interpreter.compiler.writer import Body
from interpreter.runtime import faults, operations
from rulesdsl import limits
from rulesdsl.diagnostics import Span
from rulesdsl.model.expressions import LOOPS, Expr, Variable

if TYPE_CHECKING:
    from interpreter.compiler.generator import Generator

_TEMPLATES = {
    "cards_in": "piles[{0}]",
    "top": "tops[{0}]",
    "zone_of": "places[{0}]",
    "face": "faces[{0}]",
    "face_up": "face_up[{0}]",
    "slot": "slots[{0}]",
    "site": "p.site",
    "lookup": "{0}[{1}]",
    "count": "len({0})",
    "abs": "abs({0})",
    "slice": "{0}[{1}:{2}]",
    "reversed": "{0}[::-1]",
    "in": "({0} in {1})",
    **{op: f"({{0}} {sign} {{1}})" for op, sign in [("eq", "=="), ("ne", "!="), ("lt", "<"), ("le", "<=")]},
    **{op: f"({{0}} {sign} {{1}})" for op, sign in [("gt", ">"), ("ge", ">="), ("add", "+"), ("join", "+")]},
    "subtract": "({0} - {1})",
}
# Keeping these would cost more than doing them again.
_TESTS = frozenset(["truth", "not", "eq", "ne", "lt", "le", "gt", "ge", "carry"])
_BY_CONSTANT = {"divide": "//", "remainder": "%"}


class Located(Protocol):
    @property
    def span(self) -> Span: ...


class ExpressionEmitter:
    """Each method gives a Python expression, after adding any statements that it needs first."""

    def __init__(self, generator: Generator) -> None:
        self.generator = generator
        self.constant: Callable[[object], str] = generator.module.constant
        self.body: Body = Body()
        self.analysis = Analysis(generator.slot_values)
        self.names: dict[Variable, str] = {}
        self.repeated: set[Expr] = set()

    def note_repeats(self, exprs: Iterable[Expr]) -> None:
        """Expressions met twice are kept in a variable. The position must not change meanwhile."""
        self.repeated = set()
        seen: set[Expr] = set()
        for expr in exprs:
            self._note(expr, seen)

    def _note(self, expr: Expr, seen: set[Expr]) -> None:
        if expr.args and expr.op not in _TESTS:
            if expr in seen:
                self.repeated.add(expr)
                return
            seen.add(expr)
        for index, argument in enumerate(expr.args):
            is_inner = index and (expr.op in ("if", "switch", "let") or expr.op in LOOPS)
            self._note(argument, set(seen) if is_inner else seen)

    def name(self, variable: Variable, code: str, values: Values = None) -> None:
        """Inlined code can use one variable again, so what was computed from its last value is dropped."""
        if variable in self.names:
            self.body.forget(lambda expr: variable in reads(expr))
        self.names[variable] = code
        self.analysis.locals[variable] = values

    def fresh(self) -> str:
        return self.generator.module.fresh("x")

    def keep(self, code: str) -> str:
        """`code` as something cheap to use more than once."""
        if code.isalnum():
            return code
        name = self.fresh()
        self.body.add(f"{name} = {code}")
        return name

    def atom(self, expr: Expr) -> str:
        return self.keep(self.value(expr))

    def bind(self, variable: Variable, expr: Expr) -> None:
        values = self.analysis.values(expr)
        self.name(variable, self.atom(expr), values)

    def hoist(self, exprs: Iterable[Expr], *varying: Variable) -> None:
        for expr in exprs:
            for part, is_lazy in invariants(expr, frozenset(varying)):
                if (
                    not reads(part) <= self.names.keys()
                    or part in self.body.held
                    or part in self.body.awaited
                ):
                    continue
                if is_lazy:
                    self.body.awaited[part] = self.fresh()
                    self.body.add(f"{self.body.awaited[part]} = None")
                else:
                    self.body.held[part] = self.atom(part)

    def is_shared(self, expr: Expr) -> bool:
        return expr in self.body.held or expr in self.body.awaited or expr in self.repeated

    def value(self, expr: Expr) -> str:
        if expr.op == "const":
            return self.constant(expr.data)
        if expr.op == "local":
            return self.names[expr.data]
        if expr in self.body.held:
            return self.body.held[expr]
        if name := self.body.awaited.get(expr):
            with self.body.block(f"if {name} is None"):
                del self.body.awaited[expr]
                self.body.add(f"{name} = {self._compute(expr)}")
            return name
        code = self._compute(expr)
        if expr in self.repeated:
            code = self.body.held[expr] = self.keep(code)
        return code

    def test(self, expr: Expr) -> str:
        """Like `value`, but the result need only be true or false in Python's sense."""
        return self.value(expr) if self.is_shared(expr) else self._test(expr) or self.value(expr)

    def _test(self, expr: Expr) -> str | None:
        if expr.op == "truth":
            return self.value(expr.args[0])
        if expr.op == "not":
            return f"(not {self.test(expr.args[0])})"
        if expr.op in ("and", "or"):
            return self._connective(expr)
        return None

    @contextmanager
    def when(self, condition: Expr) -> Iterator[None]:
        """A block that runs if the condition holds."""
        with ExitStack() as blocks:
            pending = [condition]
            while pending:
                part = pending.pop()
                if part.op == "and" and len(part.args) < 8 and not self.is_shared(part):
                    pending += reversed(part.args)
                elif part.op == "let" and not self.is_shared(part):
                    self.bind(part.data, part.args[0])
                    pending.append(part.args[1])
                elif not (part.op == "const" and part.data):
                    blocks.enter_context(self.body.block(f"if {self.test(part)}"))
            yield

    def _connective(self, expr: Expr) -> str:
        joiner, result = f" {expr.op} ", self.fresh()
        code = self.test(expr.args[0])
        for part in expr.args[1:]:
            with self.body.aside() as needed:
                # A variable would only slow a test that needs no statements otherwise.
                repeated, self.repeated = self.repeated, set()
                inner = self.test(part)
                self.repeated = repeated
            if not needed:
                code += joiner + inner
                continue
            if code != result:
                self.body.add(f"{result} = {code}")
            with self.body.block(f"if {result}" if expr.op == "and" else f"if not {result}"):
                self.body.lines += needed
                self.body.add(f"{result} = {inner}")
            code = result
        return code if code == result else f"({code})"

    def _compute(self, expr: Expr) -> str:
        op, args = expr.op, expr.args
        if test := self._test(expr):
            return f"(True if {test} else False)"
        if op in LOOPS:
            return emit_loops.loop(self, expr)
        if special := getattr(self, f"_emit_{op}", None):
            return special(expr)  # type: ignore[no-any-return]
        if op == "in" and args[1].op == "list" and args[1].args and not self.is_shared(args[1]):
            wanted = self.atom(args[0])
            return f"({' or '.join([f'{wanted} == {self.value(item)}' for item in args[1].args])})"
        if op == "count" and args[0].op == "filter" and not self.is_shared(args[0]):
            return emit_loops.count(self, args[0])
        values = [self.value(argument) for argument in args]
        if op in _TEMPLATES:
            return _TEMPLATES[op].format(*values)
        if op in _BY_CONSTANT and args[1].op == "const" and args[1].data:
            return f"({values[0]} {_BY_CONSTANT[op]} {values[1]})"
        return self.call(operations.pure_function(expr, self.generator.layout.geometry), *values)

    def call(self, function: Callable[..., object] | None, *arguments: str) -> str:
        assert function
        return f"{self.constant(function)}({', '.join(arguments)})"

    def fail_if(self, condition: str, fault: Callable[..., object], where: Located, *arguments: str) -> None:
        span = self.constant(where.span)
        self.body.add(f"if {condition}: {self.call(fault, span, *arguments)}")

    def _emit_let(self, expr: Expr) -> str:
        self.bind(expr.data, expr.args[0])
        return self.value(expr.args[1])

    def _emit_list(self, expr: Expr) -> str:
        return f"({''.join([f'{self.value(item)}, ' for item in expr.args])})"

    def _emit_part(self, expr: Expr) -> str:
        return f"{self.value(expr.args[0])}[{expr.data}]"

    def _emit_first(self, expr: Expr) -> str:
        items = self.atom(expr.args[0])
        return (
            f"({items}[{0 if expr.op == 'first' else -1}] if {items} else {self.constant(expr.type.nothing)})"
        )

    _emit_last = _emit_first

    def _emit_item(self, expr: Expr) -> str:
        items, index = self.atom(expr.args[0]), self.atom(expr.args[1])
        slow = self.call(operations.item, self.constant(expr.span), items, index)
        return f"({items}[{index}] if 0 <= {index} < len({items}) else {slow})"

    def _emit_checked(self, expr: Expr) -> str:
        return self._bounded(expr, self.atom(expr.args[0]))

    def _bounded(self, expr: Expr, number: str) -> str:
        slow = self.call(operations.checked, self.constant(expr.span), number)
        return f"({number} if -1000000000 < {number} < 1000000000 else {slow})"

    def _emit_above(self, expr: Expr) -> str:
        return self.call(operations.above, "piles", "places", self.value(expr.args[0]))

    def _emit_slide(self, expr: Expr) -> str:
        return self.call(operations.slide, "piles", self.value(expr.args[0]))

    def _emit_line_length(self, expr: Expr) -> str:
        return self.call(operations.line_length, "tops", "faces", *map(self.value, expr.args))

    def _emit_multiply(self, expr: Expr) -> str:
        return self._bounded(expr, self.keep(f"{self.value(expr.args[0])} * {self.value(expr.args[1])}"))

    def _emit_spend(self, expr: Expr) -> str:
        items = self.atom(expr.args[0])
        self.spend(f"{expr.data} * len({items})", expr)
        return items

    def _emit_carry(self, expr: Expr) -> str:
        items = self.atom(expr.args[0])
        pay = self.call(operations.carry, "p", self.constant(expr.span), items)
        self.body.add(f"if len({items}) > {operations.SHORT_LIST}: {pay}")
        return items

    def spend(self, cost: int | str, where: Located) -> None:
        self.body.add(f"p.fuel -= {cost}")
        self.fail_if("p.fuel < 0", faults.out_of_steps, where)

    def _emit_charge(self, expr: Expr) -> str:
        self.spend(expr.data, expr)
        self.body.add("p.depth += 1")
        self.fail_if(f"p.depth > {limits.CALL_DEPTH}", faults.too_deep, expr)
        result = self.atom(expr.args[0])
        self.body.add("p.depth -= 1")
        return result

    def _emit_call(self, expr: Expr) -> str:
        return f"{self.generator.function(expr.data)}({', '.join(['p', *map(self.value, expr.args)])})"

    def _emit_if(self, expr: Expr) -> str:
        condition = self.test(expr.args[0])
        branches = []
        for branch in expr.args[1:]:
            with self.body.aside() as needed:
                branches.append((needed, self.value(branch)))
        if not any(needed for needed, _ in branches):
            return f"({branches[0][1]} if {condition} else {branches[1][1]})"
        result = self.fresh()
        for header, (needed, code) in zip((f"if {condition}", "else"), branches, strict=True):
            with self.body.block(header):
                self.body.lines += needed
                self.body.add(f"{result} = {code}")
        return result

    def _emit_switch(self, expr: Expr) -> str:
        which, result = self.atom(expr.args[0]), self.fresh()

        def between(low: int, high: int) -> None:
            if high - low == 1:
                self.body.add(f"{result} = {self.value(expr.args[1 + low])}")
                return
            with self.body.block(f"if {which} < {(low + high) // 2}"):
                between(low, (low + high) // 2)
            with self.body.block("else"):
                between((low + high) // 2, high)

        between(0, len(expr.args) - 1)
        return result
