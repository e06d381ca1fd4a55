"""What can be known of an expression's value without running it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from interpreter.compiler.inlining import may_fail
from rulesdsl.model.expressions import LOOPS, Expr, Variable
from rulesdsl.model.steps import Step

# None is "anything".
Values = frozenset[Any] | None
_ROUNDS = 60
_SOME_OF_FIRST = ("filter", "sort_by", "without", "slice", "reversed", "unique", "spend", "carry")


def _union(sets: Iterable[Values]) -> Values:
    found: frozenset[Any] = frozenset()
    for each in sets:
        if each is None:
            return None
        found |= each
    return found


class Analysis:
    def __init__(self, slots: dict[int, Values]) -> None:
        self.slots = slots
        self.locals: dict[Variable, Values] = {}

    def values(self, expr: Expr) -> Values:
        if expr.op == "const":
            return frozenset([expr.data])
        if expr.op == "local":
            return self.locals.get(expr.data)
        if expr.op == "slot" and expr.args[0].op == "const":
            return self.slots.get(expr.args[0].data)
        if expr.op == "if":
            return _union(map(self.values, expr.args[1:]))
        if expr.op == "item":
            return self.items(expr.args[0])
        if expr.op == "lookup" and (tables := self.values(expr.args[0])) is not None:
            indexes = self.values(expr.args[1])
            if indexes is None:
                return frozenset(entry for table in tables for entry in table)
            return frozenset(table[index] for table in tables for index in indexes if index < len(table))
        return None

    def items(self, expr: Expr) -> Values:
        """What a list may hold."""
        if expr.op in _SOME_OF_FIRST:
            return self.items(expr.args[0])
        if expr.op == "list":
            return _union(map(self.values, expr.args))
        if expr.op in ("join", "if"):
            return _union(map(self.items, expr.args[-2:]))
        if expr.op == "let":
            self.locals[expr.data] = self.values(expr.args[0])
            return self.items(expr.args[1])
        if expr.op in ("map", "flat_map"):
            self.locals[expr.data] = self.items(expr.args[0])
            return self.values(expr.args[1]) if expr.op == "map" else self.items(expr.args[1])
        lists = self.values(expr)
        return None if lists is None else _union(map(frozenset, lists))

    def is_distinct(self, expr: Expr) -> bool:
        """Whether a list never holds an item twice."""
        if expr.op in ("cards_in", "above", "range", "slide", "reach", "unique"):
            return True
        if expr.op in _SOME_OF_FIRST:
            return self.is_distinct(expr.args[0])
        if expr.op in ("if", "let"):
            return all(map(self.is_distinct, expr.args[1:]))
        if expr.op == "list":
            return len(expr.args) < 2 or _are_disjoint([self.values(item) for item in expr.args])
        if expr.op == "join":
            return all(map(self.is_distinct, expr.args)) and _are_disjoint(
                [self.items(side) for side in expr.args]
            )
        lists = self.values(expr)
        return lists is not None and all(len(set(each)) == len(each) for each in lists)

    def may_be(self, expr: Expr, value: int) -> bool:
        values = self.values(expr)
        return values is None or value in values


def slot_values(steps: Iterable[Step], slots: Iterable[int]) -> dict[int, Values]:
    """What each of the flow's own slots can hold. They are always written before they are read."""
    analysis = Analysis(dict.fromkeys(slots, frozenset()))
    writes = [
        (step.args[0].args[0].data, step.args[1])
        for step in steps
        if step.op == "set" and step.args[0].args[0].data in analysis.slots
    ]
    for _ in range(_ROUNDS):
        before = dict(analysis.slots)
        for slot, value in writes:
            analysis.slots[slot] = _union([analysis.slots[slot], analysis.values(value)])
        if before == analysis.slots:
            return {slot: values for slot, values in before.items() if values}
    return {}


def _are_disjoint(sets: list[Values]) -> bool:
    union = _union(sets)
    return union is not None and len(union) == sum(len(each or ()) for each in sets)


def reads(expr: Expr) -> set[Variable]:
    """The locals that it needs from outside."""
    inner = list(expr.walk())
    bound = {each.data for each in inner if each.op in LOOPS or each.op == "let"}
    return {each.data for each in inner if each.op == "local"} - bound


def conjuncts(condition: Expr) -> tuple[Expr, ...]:
    return condition.args if condition.op == "and" else (condition,)


def invariants(expr: Expr, varying: frozenset[Variable]) -> Iterator[tuple[Expr, bool]]:
    """The largest parts that a loop need compute only once, each with whether to wait until it is needed."""
    if not expr.args:
        return
    if not reads(expr) & varying and not may_fail(expr):
        yield expr, False
        return
    inner = varying | {expr.data} if expr.op in LOOPS or expr.op == "let" else varying
    for index, argument in enumerate(expr.args):
        # What a condition guards may be costly and seldom needed.
        is_guarded = index > 0 and expr.op in ("and", "or", "if", "switch")
        for part, is_lazy in invariants(argument, inner if index else varying):
            yield part, is_lazy or (is_guarded and any(each.op in LOOPS for each in part.walk()))
