"""`ask … unless forced`: steps that go through a prompt's moves, and pause only on finding a second."""

from __future__ import annotations

from functools import reduce

from interpreter.ir.facts import is_worth_keeping
from interpreter.ir.program import Level, Offer, Program
from interpreter.lowering.fuel import Meter
from interpreter.lowering.menus import held_variable, offers_of, spelling_of, values_of
from interpreter.lowering.names import NameResolver
from interpreter.lowering.optimiser import lookup
from interpreter.lowering.sharing import share
from rulesdsl import builtins
from rulesdsl.model.expressions import Expr, Variable, apply, const, end_of, local, loop
from rulesdsl.model.steps import Bind, Branch, ForEach, Jump, Pause, Recall, Step, Steps
from rulesdsl.model.types import NUMBER, list_of

_NUMBERS = list_of(NUMBER)


def fill_shortcuts(program: Program, names: NameResolver, meter: Meter) -> None:
    for number, site in enumerate(program.sites):
        if site.shortcut:
            steps = _Shortcut(program, number).steps(offers_of(site.menu, program, names, meter))
            past = const(site.shortcut.past, NUMBER, site.span)
            program.blocks[site.shortcut.block] = (*map(_shared, steps), Jump(site.span, (past,)))


def _shared(step: Step) -> Step:
    return step.map(lambda each: share(each, is_worth_keeping), lambda block: tuple(map(_shared, block)))


class _Shortcut:
    def __init__(self, program: Program, site: int) -> None:
        self._program, self._site, self._span = program, site, program.sites[site].span
        self._me = program.sites[site].menu.prompt.me
        # The first move found, and what tells it from other moves. Both are empty until there is one.
        self._move, self._key = Variable("move", _NUMBERS), Variable("key", _NUMBERS)

    def steps(self, offers: list[Offer]) -> Steps:
        """They run off their end if there is no move at all."""
        span, nothing, move = self._span, const((), _NUMBERS, self._span), local(self._move, self._span)
        action = apply(builtins.LOOKUP, span, move, const(0, NUMBER, span), type=NUMBER)
        make = (
            Recall(span, (local(self._me, span), move), self._site),
            Jump(span, (lookup(self._program.entries, action, NUMBER),)),
        )
        return (
            Bind(span, (apply(builtins.ASKED, span),), self._me),
            self._when(self._holds(self._me), (), (self._pause(),)),  # asking `none` is the usual fault
            Bind(span, (nothing,), self._move),
            Bind(span, (nothing,), self._key),
            *(self._when(offer.when, self._tried(offer, [])) for offer in offers),
            self._when(self._holds(self._move), make),
        )

    def _tried(self, offer: Offer, values: list[Expr]) -> Steps:
        if len(values) == len(offer.levels):
            return self._found(offer, values)
        span, level = self._span, offer.levels[len(values)]
        held = held_variable(level)
        value = local(held, span)
        steps: Steps = (self._when(level.allowed, self._tried(offer, [*values, value])),)
        if not level.choice.is_plain:
            steps = (
                Bind(span, (value if level.choice.count else end_of(value),), level.choice.variable),
                *steps,
            )
        return (ForEach(span, (values_of(level, held),), held, blocks=(steps,)),)

    def _found(self, offer: Offer, values: list[Expr]) -> Steps:
        span, action = self._span, const(offer.action, NUMBER, self._span)
        parts = map(self._told_apart, offer.levels, values)
        key = reduce(self._joined, parts, self._list(action))
        keep = (
            Bind(span, (self._list(action, *values),), self._move, is_new=False),
            Bind(span, (key,), self._key, is_new=False),
        )
        compare = self._when(apply(builtins.NE, span, key, local(self._key, span)), (self._pause(),))
        return (self._when(self._holds(self._move), (compare,), keep),)

    def _told_apart(self, level: Level, value: Expr) -> Expr:
        """Copies of a card are one answer, and so are the same items in another order."""
        spelling = spelling_of(level, value)
        if level.choice.is_plain:
            return self._list(spelling)
        in_order = loop("sort_by", _NUMBERS, spelling, lambda each: each)
        return self._joined(self._list(apply(builtins.COUNT, self._span, value)), in_order)

    def _list(self, *items: Expr) -> Expr:
        return apply(builtins.LIST, self._span, *items, type=_NUMBERS)

    def _joined(self, left: Expr, right: Expr) -> Expr:
        return apply(builtins.JOIN, self._span, left, right, type=_NUMBERS)

    def _holds(self, variable: Variable) -> Expr:
        return apply(builtins.TRUTH, self._span, local(variable, self._span))

    def _pause(self) -> Step:
        return Pause(self._span, (local(self._me, self._span),), self._site)

    def _when(self, condition: Expr, then: Steps, otherwise: Steps = ()) -> Step:
        return Branch(self._span, (condition,), blocks=(then, otherwise))
