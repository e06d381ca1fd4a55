"""What a `choose` entry could ever offer, found without playing: maybe too much, but never too little.

A released game keeps its spaces, so this must go on giving the same answers. That is why it stands apart from
`ir/facts.py`, which is free to improve.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import Any

from interpreter.ir.evaluator import meaning_of
from interpreter.ir.facts import Facts, is_some_of_first
from interpreter.ir.layout import Layout
from interpreter.lowering.fuel import Meter
from interpreter.lowering.names import NameResolver
from rulesdsl import builtins
from rulesdsl.builtins import Gives
from rulesdsl.faults import Fault
from rulesdsl.model.expressions import (
    Apply,
    Call,
    Const,
    Expr,
    Function,
    If,
    Let,
    Local,
    Switch,
    Variable,
    is_apply,
    is_loop,
)
from rulesdsl.model.types import FLAG, Type
from rulesdsl.sizes import whole_size

# Nested lists share their parts, so one may be far too large to compare or to put in a set.
_LARGEST_WALKED = 1_000_000
_MOST_VALUES = 10_000
_EFFORT = 1_000_000


@dataclass(frozen=True)
class Domain:
    """What is known of an expression's value. The default is nothing."""

    values: frozenset[Any] | None = None
    # For a list whose `values` are not known: what it holds, and whether it never holds anything twice.
    held: Domain | None = None
    never_repeats: bool = False

    @classmethod
    def of(cls, values: Iterable[Any]) -> Domain:
        return cls(frozenset(values))

    @property
    def items(self) -> Domain:
        if self.values is None:
            return self.held or Domain()
        return Domain.of(item for each in self.values for item in each)

    @property
    def is_distinct(self) -> bool:
        if self.values is None:
            return self.never_repeats
        return all(len(set(each)) == len(each) for each in self.values)


Names = Mapping[Variable, Domain]


def _either(type: Type, domains: list[Domain]) -> Domain:
    if all(each.values is not None for each in domains):
        return Domain.of(value for each in domains for value in each.values or ())
    if not type.is_list:
        return Domain()
    held = _either(type.element, [each.items for each in domains])
    return Domain(None, held, all(each.is_distinct for each in domains))


class Domains:
    """Its effort is limited, and once that is spent it knows only what the types say."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._resolver = NameResolver(layout, Meter(layout), optimise=False)
        self._resolved: dict[Expr, Expr] = {}
        self._calling: set[Function] = set()
        self._effort = _EFFORT

    def of(self, expr: Expr, names: Names) -> Domain:
        if expr not in self._resolved:
            self._resolved[expr] = self._resolver.resolve(expr)
        return self._domain(self._resolved[expr], names)

    def listed(self, type: Type, domain: Domain) -> list[int] | None:
        """The values in order, or None for numbers that have no known bounds."""
        values = self._typed(type, domain).values
        return None if values is None else sorted(values)

    def _typed(self, type: Type, domain: Domain) -> Domain:
        count = 2 if type == FLAG else self._layout.count(type)
        return Domain.of(range(count)) if domain.values is None and count else domain

    def _domain(self, expr: Expr, names: Names) -> Domain:
        if is_apply(expr, builtins.CHECKED):
            return self._domain(expr.args[0], names)
        domain = self._by_operation(expr, names) if self._effort > 0 else Domain()
        self._effort -= 1 + len(domain.values or ()) // 20
        return self._typed(expr.type, domain)

    def _by_operation(self, expr: Expr, names: Names) -> Domain:
        type, gives = expr.type, expr.builtin.gives if isinstance(expr, Apply) else Gives.OTHER
        if isinstance(expr, Const):
            return Domain.of([expr.value])
        if isinstance(expr, Local):
            return names.get(expr.variable, Domain())
        if type == FLAG:
            return Domain()
        if gives is Gives.CARDS:
            return Domain(None, Domain.of(range(1, len(self._layout.cards))), never_repeats=True)
        if isinstance(expr, If | Switch):
            cases = list(expr.args[1:])
            if isinstance(expr, Switch) and (members := self._domain(expr.args[0], names).values) is not None:
                cases = [cases[member] for member in members]
            return _either(type, [self._domain(case, names) for case in cases])
        if isinstance(expr, Let) and expr.variable.name:
            return self._domain(expr.args[1], {**names, expr.variable: self._domain(expr.args[0], names)})
        if is_loop(expr, "map", "flat_map"):
            each = self._domain(expr.args[0], names).items
            body = self._domain(expr.args[1], {**names, expr.variable: each})
            return Domain(None, body if expr.kind == "map" else body.items)
        given = [self._domain(argument, names) for argument in expr.args]
        if isinstance(expr, Call):
            return self._called(expr.function, given)
        return self._computed(expr, given) or self._bounded(expr, given)

    def _called(self, function: Function, given: list[Domain]) -> Domain:
        if function in self._calling:
            return Domain()
        self._calling.add(function)
        domain = self._domain(function.body, dict(zip(function.parameters, given, strict=True)))
        self._calling.remove(function)
        return domain

    def _computed(self, expr: Expr, given: list[Domain]) -> Domain | None:
        """Tries the operation on every combination of its arguments, if they are few."""
        function = meaning_of(expr.builtin, self._layout) if isinstance(expr, Apply) else None
        known = [each.values for each in given if each.values is not None]
        if not function or is_apply(expr, builtins.RANGE) or len(known) < len(given):
            return None
        if prod(map(len, known)) > min(_MOST_VALUES, self._effort):
            return None
        values = set()
        for arguments in product(*known):
            if sum(map(whole_size, arguments)) > _LARGEST_WALKED:
                return None
            try:
                value = function(*arguments)
            except (Fault, IndexError):
                continue  # play would stop there, with no move to number
            self._effort -= 1 + (len(value) // 20 if isinstance(value, tuple) else 0)
            if whole_size(value) > _LARGEST_WALKED:
                return None
            values.add(value)
        return Domain.of(values)

    def _bounded(self, expr: Expr, given: list[Domain]) -> Domain:
        type, gives = expr.type, expr.builtin.gives if isinstance(expr, Apply) else Gives.OTHER
        if is_some_of_first(expr):
            return Domain(None, given[0].items, is_apply(expr, builtins.UNIQUE) or given[0].is_distinct)
        if gives is Gives.ONE_OF_FIRST or is_loop(expr, "find", "min_by", "max_by"):
            when_empty = [] if is_apply(expr, builtins.ITEM, builtins.LOOKUP) else [Domain.of([type.nothing])]
            return _either(type, [given[0].items, *when_empty])
        if gives in (Gives.ITS_ARGUMENTS, Gives.BOTH_LISTS):
            return Domain(
                None,
                _either(
                    type.element, given if gives is Gives.ITS_ARGUMENTS else [each.items for each in given]
                ),
            )
        if is_loop(expr, "flood") or is_apply(expr, builtins.CONNECTED, builtins.PATH, builtins.AROUND):
            return Domain(None, Domain.of(self._layout.geometry.spots), never_repeats=True)
        if is_apply(expr, builtins.SLIDE):
            reached = self._computed(replace(expr, builtin=builtins.REACH), given)
            return Domain(None, reached.items if reached else Domain(), never_repeats=True)
        if gives is Gives.NUMBERS:
            starts, stops = (each.values for each in given)
            return Domain(
                None, _span(min(starts), max(stops)) if starts and stops else None, never_repeats=True
            )
        if is_apply(expr, builtins.COUNT):
            items = given[0].items.values
            if items is not None and given[0].is_distinct:
                return _span(0, len(items) + 1)
            return _span(0, Facts(self._layout).longest(expr.args[0]) + 1)
        return Domain()


def _span(start: int, stop: int) -> Domain:
    return Domain.of(range(start, stop)) if stop - start <= _MOST_VALUES else Domain()
