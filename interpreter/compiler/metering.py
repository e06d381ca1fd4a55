"""Makes rules spend a budget of steps, so that no move can take long.

Work whose worst case is small and known costs nothing at run time. It is added to the price of whichever loop
or call around it does pay.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from interpreter.compiler.layout import Layout
from interpreter.runtime.operations import ON_GRIDS, SHORT_LIST
from rulesdsl import limits
from rulesdsl.model.expressions import LOOPS, Expr, Function, Variable
from rulesdsl.model.steps import Procedure, Step, Steps, walk

FREE = 1_000
_PRICES = {"can_match": 100 * FREE, "axes": 200, "line_length": 50}
_UNKNOWN = limits.LIST_ITEMS
# These take the same time however long their lists are.
_CONSTANT_TIME = frozenset(
    ["count", "truth", "first", "last", "item", "lookup", "part", "if", "switch", "call", "let"]
)
_NO_LONGER_THAN_FIRST = frozenset(
    ["filter", "map", "sort_by", "without", "slice", "reversed", "unique", "spend"]
)
_NO_LONGER_THAN_FIRST |= {"carry", "charge", "steps", "rays"}


class Meter:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        # What the constant tables say of the lists in each local.
        self._shapes: dict[Variable, tuple[Any, ...]] = {}
        self._functions: dict[Function, tuple[Function, int]] = {}
        self._open: set[Function] = set()
        self._recursive: set[Function] = set()
        self._lengths: dict[Function, int] = {}
        self._procedures: dict[Procedure, tuple[Procedure, int]] = {}

    def longest(self, expr: Expr) -> int:
        """A bound on the length of a list."""
        op, args = expr.op, expr.args
        if op == "const":
            return len(expr.data) if isinstance(expr.data, tuple) else 0
        if op in _NO_LONGER_THAN_FIRST:
            return self.longest(args[0])
        if op == "flat_map" and args[1].op == "cards_in" and args[0].op == "const":
            return len(self._layout.cards) * (1 + len(args[0].data) - len(set(args[0].data)))
        if op in ("cards_in", "above"):
            return len(self._layout.cards)
        if op in ("reach", "slide"):
            return len(self._layout.geometry.grids)
        if op in ("lookup", "local") and (lists := self._possible(expr)) is not None:
            return max((len(each) for each in lists if isinstance(each, tuple)), default=0)
        if (
            op == "slot"
            and expr.data
            and (most := self._layout.model.vars[expr.data].longest_set) is not None
        ):
            starts = (self._layout.slots[slot].start for slot in self._layout.var_slots[expr.data].values())
            return max(most, len(next(starts, ())))
        if op == "let":
            return self.longest(args[1])
        if op == "call":
            if expr.data not in self._lengths:
                self._lengths[expr.data] = _UNKNOWN
                self._lengths[expr.data] = self.longest(expr.data.body)
            return self._lengths[expr.data]
        if op in ("if", "switch"):
            return max(map(self.longest, args[1:]))
        if op in ("join", "flat_map"):
            left, right = map(self.longest, args)
            return min(left + right if op == "join" else left * right, _UNKNOWN)
        return len(args) if op == "list" else _UNKNOWN

    def _possible(self, expr: Expr) -> tuple[Any, ...] | None:
        """All that it can be, if it comes from a constant table."""
        if expr.op == "const":
            return (expr.data,)
        if expr.op == "local":
            return self._shapes.get(expr.data)
        return self._items(expr.args[0]) if expr.op == "lookup" else None

    def _items(self, expr: Expr) -> tuple[Any, ...] | None:
        lists = self._items(expr.args[0]) if expr.op == "filter" else self._possible(expr)
        return (
            lists if lists is None or expr.op == "filter" else tuple(item for each in lists for item in each)
        )

    def expression(self, expr: Expr) -> tuple[Expr, int]:
        """The expression with its payments, and the worst case of what it leaves unpaid."""
        if (expr.op in LOOPS or expr.op == "let") and expr.data.type.is_list:
            shape = self._possible(expr.args[0]) if expr.op == "let" else self._items(expr.args[0])
            first = self.expression(expr.args[0])
            self._shapes.pop(expr.data, None)
            self._shapes |= {} if shape is None else {expr.data: shape}
            metered = [first, self.expression(expr.args[1])]
        else:
            metered = [self.expression(argument) for argument in expr.args]
        args, costs = [each for each, _ in metered], [cost for _, cost in metered]
        if expr.op in LOOPS:
            body, each = self.carried(args[1]) if args[1].type.is_list else (args[1], 0)
            source, cost = self._repeated(args[0], costs[1] + each + 1)
            return expr.with_args(source, body), costs[0] + cost + 1
        if expr.op == "call":
            function, cost = self._function(expr.data)
            return replace(expr, args=tuple(args), data=function), sum(costs) + cost
        if expr.op in ("if", "switch"):
            return expr.with_args(*args), costs[0] + max(costs[1:])
        for index, argument in enumerate(args):
            if argument.type.is_list and expr.op not in _CONSTANT_TIME:
                args[index], cost = self.carried(argument)
                costs.append(cost)
        expr = expr.with_args(*args)
        if expr.op in ("range", "selections") or (expr.op in ON_GRIDS and expr.type.is_list):
            expr = Expr("spend", expr.type, expr.span, (expr,), 30 if expr.op in ON_GRIDS else 1)
        return expr, sum(costs) + _PRICES.get(expr.op, 1)

    def carried(self, items: Expr) -> tuple[Expr, int]:
        """The price of copying or searching a list, which is much quicker than a step for each item."""
        longest = self.longest(items)
        if longest <= FREE:
            return items, longest // 8
        return Expr("carry", items.type, items.span, (items,)), SHORT_LIST // 8

    def _repeated(self, items: Expr, price: int) -> tuple[Expr, int]:
        total = self.longest(items) * price
        if total <= FREE:
            return items, total
        return Expr("spend", items.type, items.span, (items,), price), 1

    def _function(self, function: Function) -> tuple[Function, int]:
        if function in self._open:
            self._recursive.add(function)
        if function not in self._functions:
            copy = replace(function)
            self._functions[function] = copy, 1
            self._open.add(function)
            copy.body, cost = self.expression(function.body)
            self._open.remove(function)
            if cost > FREE or function in self._recursive:
                copy.body, cost = Expr("charge", copy.body.type, copy.body.span, (copy.body,), cost + 5), 1
            self._functions[function] = copy, cost + 1
        return self._functions[function]

    def steps(self, steps: Steps) -> tuple[Steps, int]:
        metered = [self._step(step) for step in steps]
        return tuple(step for step, _ in metered), sum(cost for _, cost in metered)

    def _step(self, step: Step) -> tuple[Step, int]:
        arguments = [self.expression(argument) for argument in step.args]
        blocks = [self.steps(block) for block in step.blocks]
        step = replace(
            step, args=tuple(each for each, _ in arguments), blocks=tuple(each for each, _ in blocks)
        )
        cost, inner = 1 + sum(each for _, each in arguments), max((each for _, each in blocks), default=0)
        if step.op == "run":
            procedure, inner = self._procedure(step.data)
            return replace(step, data=procedure), cost + inner
        if step.op == "for" and self.longest(step.args[0]) * (inner + 1) <= FREE:
            return step, cost + self.longest(step.args[0]) * (inner + 1)
        if step.op in ("for", "while") and not _always_asks(step.blocks[0]):
            price = inner + (cost if step.op == "while" else 1)
            return replace(step, blocks=((Step("spend", step.span, data=price), *step.blocks[0]),)), cost
        if step.op in ("move", "deal", "shuffle", "roll", "flip", "reveal", "hide", "show"):
            # A watched game updates what each seat knows of each card.
            is_single = step.args[0].op == "list" or step.args[0].data == 1
            cost += 20 + len(self._layout.cards) // (8 if is_single else 1)
        return step, cost + inner

    def _procedure(self, procedure: Procedure) -> tuple[Procedure, int]:
        if procedure not in self._procedures:
            steps, cost = self.steps(procedure.steps)
            if cost > FREE:
                steps, cost = (Step("spend", steps[0].span, data=min(cost, FREE * 50)), *steps), 1
            self._procedures[procedure] = replace(procedure, steps=steps), cost
        return self._procedures[procedure]


def _always_asks(steps: Steps, depth: int = 0) -> bool:
    for step in steps:
        if step.op == "ask" or (step.op == "if" and all(_always_asks(block, depth) for block in step.blocks)):
            return True
        if step.op == "run" and depth < 3 and _always_asks(step.data.steps, depth + 1):
            return True
        if any(inner.op == "stop" for inner in walk([step])):
            return False
    return False
