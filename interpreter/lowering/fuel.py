"""Makes rules pay for their work, so that no move can take long. Prices are in units of fuel.

Each round of a loop pays for the straight-line code in it, and so does each call. Each method gives its
result with the price of the straight-line code that is left for whatever is around it to pay.
"""

from __future__ import annotations

from dataclasses import replace

from interpreter.ir.facts import Facts, is_worth_keeping
from interpreter.ir.layout import Layout
from interpreter.ir.words import CHARACTERS_FOR_A_UNIT, SHOWING, Words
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
    Variable,
    apply,
    const,
    is_apply,
    is_loop,
    local,
)
from rulesdsl.model.steps import (
    Announce,
    Command,
    ForEach,
    Pick,
    Procedure,
    Run,
    Say,
    Spend,
    Step,
    Steps,
    While,
)
from rulesdsl.model.types import CARDS, NUMBER, TEXT, Type, list_of

# A list that cannot be longer than this is walked for a fixed price.
_BOUNDED_LIST = 1_000
_STATEMENT = 2 * STEP
_DEAREST_ROUND = 50_000 * STEP
# A statement's price covers a line of the log this long, and a comparison's covers text this long.
_FREE_LINE, _CHARACTERS_COMPARED = 200, 1_000
_FEW_VALUES = 8
_ARRANGEMENT = 3 * STEP
_HASHING = (builtins.UNIQUE, builtins.WITHOUT)
_COMPARING = (builtins.EQ, builtins.NE, builtins.IN, builtins.INDEX)


def charged(items: Expr, price: int) -> Expr:
    return apply(builtins.CHARGE, items.span, items, const(price, NUMBER, items.span), type=items.type)


def charged_whole(items: Expr, list_price: float, item_price: float) -> Expr:
    prices = (const(round(each * 100), NUMBER, items.span) for each in (list_price, item_price))
    return apply(builtins.CHARGE_WHOLE, items.span, items, *prices, type=items.type)


def _alone(item: Expr) -> Expr:
    return apply(builtins.LIST, item.span, item, type=list_of(item.type))


def _innermost(type: Type) -> Type:
    return _innermost(type.element) if type.is_list else type


def _as_search(expr: Apply) -> Expr:
    """A comparison of nested lists, in terms of the one search that pays for what it compares."""
    (left, right), span = expr.args, expr.span
    if expr.builtin is builtins.INDEX:
        return apply(builtins.FIND, span, left, right)
    items, wanted = (right, left) if expr.builtin is builtins.IN else (_alone(right), left)
    # The left side is evaluated first, as it always is.
    item = Variable("", wanted.type)
    found = apply(builtins.FIND, span, items, local(item, span))
    test = apply(
        builtins.LT if expr.builtin is builtins.NE else builtins.GE, span, found, const(0, NUMBER, span)
    )
    return Let(test.type, span, (wanted, test), item)


class Meter:
    def __init__(self, layout: Layout) -> None:
        self.facts, self.words, self._layout = Facts(layout), Words(layout), layout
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
            if expr.kind in ("flood", "seek"):
                starts, walking = self._walked(args[0])
                return replace(expr, args=(starts, body), price=price + 3), costs[0] + walking + STEP
            return expr.with_args(charged(args[0], price), body), costs[0] + 1
        if isinstance(expr, Call):
            return replace(expr, args=tuple(args), function=self._function(expr.function)), sum(costs)
        if isinstance(expr, If | Switch):
            return expr.with_args(*args), costs[0] + max(costs[1:]) + 1
        if not isinstance(expr, Apply):
            return expr.with_args(*args) if args else expr, sum(costs) + len(args) // 2
        if text := self.price_of_text(expr):
            args = [charged_whole(each, 0, text) if each.type.depth else each for each in args]
            costs.append(text)
        if max((each.type.depth for each in args), default=0) > 1 and is_apply(expr, *_COMPARING, *_HASHING):
            if expr.builtin in _COMPARING:
                return _as_search(expr.with_args(*args)), sum(costs) + 3
            hashed = (charged_whole(charged(each, 1), 0.25, 0.02) for each in args)
            return expr.with_args(*hashed), sum(costs) + STEP
        rates, once = expr.builtin.cost, expr.builtin.cost.once
        if expr.builtin is builtins.CAN_MATCH:
            squares, pictures = (max(self.facts.longest(each), 2) for each in args[:2])
            once = min(once, _ARRANGEMENT * squares ** min(pictures, 20))
        for index in range(len(args)) if rates.walks else ():
            args[index], cost = self._walked(args[index])
            costs.append(cost + index // 2)
        expr = expr.with_args(*args)
        return charged(expr, rates.each) if rates.each else expr, sum(costs) + once

    def price_of_text(self, expr: Apply) -> int:
        """For each text that it compares. That is nothing unless some text in the game is very long."""
        if is_apply(expr, *_COMPARING, *_HASHING) and any(
            _innermost(each.type) == TEXT for each in expr.args
        ):
            return self.words.longest(TEXT) // _CHARACTERS_COMPARED
        return 0

    def _shown(self, value: Expr, free_items: int) -> Expr:
        """Pays for its words, unless there can only be a few."""
        price, type, span = self.words.item_price(value.type), value.type, value.span
        is_few = not type.depth or (type.depth == 1 and self.facts.longest(value) <= free_items)
        if is_few and self.words.longest(type) <= _FREE_LINE:
            return value
        if type.depth:
            return charged_whole(value, SHOWING, price)
        return apply(builtins.LOOKUP, span, charged(_alone(value), price), const(0, NUMBER, span), type=type)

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
            if function.supposes:
                # The reference back end looks ahead on a copy of the table.
                layout, (copy.supposes, running) = self._layout, self.steps(function.supposes)
                cost += (
                    running + 10 * STEP + (len(layout.places) + len(layout.cards) + len(layout.slots)) // 4
                )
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
        values = [each for each, _ in args]
        if isinstance(step, Say | Announce):
            # A move is announced once, so a few hands of cards in that cannot add up to much.
            is_brief = isinstance(step, Announce) and len(values) <= _FEW_VALUES
            values = [
                self._shown(each, len(self._layout.cards) + builtins.SHORT_LIST if is_brief else 0)
                for each in values
            ]
        if isinstance(step, Say):
            line = sum(len(word or "") for word in step.words)
            cost += max(line - _FREE_LINE, 0) // CHARACTERS_FOR_A_UNIT + STEP * len(values)
        if isinstance(step, Command) or (isinstance(step, Pick) and values[0].type == CARDS):
            values = [self._handled(each, step) for each in values]
        shared = tuple(share(each, is_worth_keeping) for each in values)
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
            parts = 8 if is_single else 2 if values[0] is not args[0][0] else 1
            cost += step.builtin.cost.once + STEP * len(self._layout.cards) // parts
        return step, cost + inner

    def _handled(self, items: Expr, step: Command | Pick) -> Expr:
        """A command's price covers each card a few times, so a list that may repeat more pays for itself."""
        cards = len(self._layout.cards)
        if (
            isinstance(step, Command)
            and step.builtin is builtins.SHUFFLE
            and not self.facts.is_distinct(items)
        ):
            return charged(items, STEP + cards)
        is_long = items.type.is_list and self.facts.longest(items) > 4 * cards + builtins.SHORT_LIST
        if is_long and isinstance(step, Pick):
            return charged_whole(items, 0, 0.1)
        return charged(items, STEP // 2) if is_long else items

    def _procedure(self, procedure: Procedure) -> Procedure:
        if procedure not in self._procedures:
            copy = self._procedures[procedure] = replace(procedure)
            self._open.add(procedure)
            steps, cost = self.steps(procedure.steps)
            self._open.remove(procedure)
            copy.steps = (Spend(steps[0].span, (), min(cost, _DEAREST_ROUND)), *steps) if steps else ()
        self._procedures[procedure].is_recursive |= procedure in self._open
        return self._procedures[procedure]
