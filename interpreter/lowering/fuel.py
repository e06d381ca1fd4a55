"""Makes rules pay for their work, so that no move can take long. Prices are in units of fuel.

Each round of a loop pays for the straight-line code in it, and so does each call. Each method gives its
result with the price of the straight-line code that is left for whatever is around it to pay.
"""

from __future__ import annotations

from dataclasses import replace

from interpreter.ir.facts import Facts, is_worth_keeping
from interpreter.ir.layout import Layout
from interpreter.lowering.sharing import share
from rulesdsl import builtins
from rulesdsl.builtins import STEP
from rulesdsl.model.expressions import (
    Apply,
    Call,
    Const,
    Expr,
    Function,
    If,
    Let,
    Loop,
    Switch,
    apply,
    const,
    is_apply,
    is_loop,
)
from rulesdsl.model.steps import Command, ForEach, Procedure, Run, Spend, Step, Steps, While
from rulesdsl.model.types import NUMBER

# A list that cannot be longer than this is walked for a fixed price.
_BOUNDED_LIST = 1_000
_STATEMENT = 2 * STEP
_DEAREST_ROUND = 50_000 * STEP


def charged(items: Expr, price: int) -> Expr:
    return apply(builtins.CHARGE, items.span, items, const(price, NUMBER, items.span), type=items.type)


class Meter:
    def __init__(self, layout: Layout) -> None:
        self.facts, self._layout = Facts(layout), layout
        # A bound on the unpaid work of any one move.
        self.unpaid = 0
        self._functions: dict[Function, Function] = {}
        self._procedures: dict[Procedure, Procedure] = {}
        self._open: set[Function | Procedure] = set()

    def expression(self, expr: Expr) -> tuple[Expr, int]:
        metered = [self.expression(argument) for argument in expr.args[:1]]
        if isinstance(expr, Let | Loop) and expr.variable.type.depth:
            self.facts.enter(expr)
        metered += map(self.expression, expr.args[1:])
        args, costs = [each for each, _ in metered], [cost for _, cost in metered]
        if isinstance(expr, Loop):
            body, copying = self._walked(args[1])
            price = costs[1] + copying + (STEP if is_loop(expr, "map", "sort_by") else 1)
            return expr.with_args(charged(args[0], price), body), costs[0] + 1
        if isinstance(expr, Call):
            return replace(expr, args=tuple(args), function=self._function(expr.function)), sum(costs)
        if isinstance(expr, If | Switch):
            return expr.with_args(*args), costs[0] + max(costs[1:]) + 1
        if not isinstance(expr, Apply):
            return expr.with_args(*args) if args else expr, sum(costs) + len(args) // 2
        rates = expr.builtin.cost
        for index in range(len(args)) if rates.walks else ():
            args[index], cost = self._walked(args[index])
            costs.append(cost + index // 2)
        expr = expr.with_args(*args)
        return charged(expr, rates.each) if rates.each else expr, sum(costs) + rates.once

    def _walked(self, items: Expr) -> tuple[Expr, int]:
        longest = self.facts.longest(items) if items.type.is_list else 0
        if longest <= _BOUNDED_LIST:
            return items, longest
        return apply(builtins.CHARGE_IF_LONG, items.span, items, type=items.type), builtins.SHORT_LIST

    def _function(self, function: Function) -> Function:
        if function not in self._functions:
            copy = self._functions[function] = replace(function)
            self._open.add(function)
            body, cost = self.expression(function.body)
            self._open.remove(function)
            copy.body, copy.price = (
                share(body, is_worth_keeping),
                cost + STEP * (6 if copy.is_recursive else 1),
            )
        self._functions[function].is_recursive |= function in self._open
        return self._functions[function]

    def steps(self, steps: Steps) -> tuple[Steps, int]:
        metered = [self._step(step) for step in steps]
        cost = sum(cost for _, cost in metered)
        self.unpaid = max(self.unpaid, cost)
        return tuple(step for step, _ in metered), cost

    def _step(self, step: Step) -> tuple[Step, int]:
        args, blocks = (
            [self.expression(each) for each in step.args],
            [self.steps(each) for each in step.blocks],
        )
        cost, inner = _STATEMENT + sum(each for _, each in args), max((each for _, each in blocks), default=0)
        shared = tuple(share(each, is_worth_keeping) for each, _ in args)
        step = replace(step, args=shared, blocks=tuple(each for each, _ in blocks))
        if isinstance(step, Run):
            return replace(step, procedure=self._procedure(step.procedure)), cost
        if isinstance(step, ForEach | While):
            price = min(inner + (cost if isinstance(step, While) else STEP), _DEAREST_ROUND)
            return replace(step, blocks=((Spend(step.span, (), price), *step.blocks[0]),)), cost
        if isinstance(step, Command) and step.builtin is not builtins.SWAP:
            # A watched game updates what each seat knows of each card.
            first = step.args[0]
            is_single = is_apply(first, builtins.LIST) or (isinstance(first, Const) and first.value == 1)
            is_single |= isinstance(first, Const) and first.type.is_list and len(first.value) == 1
            cost += step.builtin.cost.once + STEP * len(self._layout.cards) // (8 if is_single else 1)
        return step, cost + inner

    def _procedure(self, procedure: Procedure) -> Procedure:
        if procedure not in self._procedures:
            copy = self._procedures[procedure] = replace(procedure)
            self._open.add(procedure)
            steps, cost = self.steps(procedure.steps)
            self._open.remove(procedure)
            copy.steps = (Spend(steps[0].span, (), min(cost, _DEAREST_ROUND)), *steps) if steps else ()
        self._procedures[procedure].is_recursive |= procedure in self._open
        return self._procedures[procedure]
