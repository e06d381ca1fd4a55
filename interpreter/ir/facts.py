"""What can be known of an expression without running it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from interpreter.ir.layout import Layout
from rulesdsl import builtins, limits
from rulesdsl.builtins import Fails, Gives
from rulesdsl.model.expressions import (
    Apply,
    Call,
    Const,
    Expr,
    Function,
    If,
    Let,
    Local,
    Loop,
    Once,
    Scope,
    Switch,
    Variable,
    is_apply,
    is_loop,
    walk,
)
from rulesdsl.sizes import whole_size

# None is "anything".
Values = frozenset[Any] | None
_LARGEST_KNOWN = 3_000_000


class _Constant:
    """One list may stand in thousands of places, so each of these is worked out once."""

    def __init__(self, value: tuple[Any, ...]) -> None:
        self._value = value
        self.values: Values = frozenset([value]) if whole_size(value) <= _LARGEST_KNOWN else None

    @cached_property
    def items(self) -> Values:
        return self.values and frozenset(self._value)


def is_risky(expr: Expr) -> bool:
    """Whether it can fail without passing a limit."""
    return any(
        (isinstance(each, Apply) and each.builtin.fails is Fails.SOMETIMES) or looks_ahead(each)
        for each in walk(expr, True)
    )


def looks_ahead(expr: Expr) -> bool:
    return isinstance(expr, Call) and bool(expr.function.supposes)


def pays(expr: Expr) -> bool:
    return any(
        _spends(each) or isinstance(each, Call) or is_loop(each, "flood", "seek") for each in walk(expr)
    )


def _spends(expr: Expr) -> bool:
    return isinstance(expr, Apply) and expr.builtin.reads is builtins.Reads.FUEL


def is_payment(expr: Expr) -> bool:
    """Whether it does nothing but pay for a list, and give it."""
    return _spends(expr) and is_some_of_first(expr)


def is_worth_keeping(expr: Expr) -> bool:
    """Whether it pays for work that need not be done twice. A bare payment is for the work of its user."""
    return not is_payment(expr) and pays(expr)


def is_total(expr: Expr) -> bool:
    """Whether it can neither fail nor pay, so that nobody could tell if it were skipped."""
    failing = (each for each in walk(expr) if isinstance(each, Apply))
    return all(each.builtin.fails is Fails.NEVER for each in failing) and not pays(expr)


def slot_number(variable: Expr) -> Expr:
    """Of an expression that reads a slot."""
    return variable.map(slot_number) if isinstance(variable, Scope) else variable.args[0]


def what_it_gives(expr: Expr) -> Gives:
    return (
        expr.builtin.gives
        if isinstance(expr, Apply)
        else Gives.SQUARES
        if is_loop(expr, "flood")
        else Gives.OTHER
    )


def is_some_of_first(expr: Expr) -> bool:
    """Whether it is a list of some of its first argument's items."""
    is_builtin = isinstance(expr, Apply) and expr.builtin.gives is Gives.SOME_OF_FIRST
    return is_builtin or is_loop(expr, "filter", "take_while", "sort_by") or isinstance(expr, Once | Scope)


def _union(sets: Iterable[Values]) -> Values:
    known = list(sets)
    return None if None in known else frozenset().union(*filter(None, known))


def _are_disjoint(sets: list[Values]) -> bool:
    union = _union(sets)
    return union is not None and len(union) == sum(len(each or ()) for each in sets)


class Facts:
    """Whoever walks an expression says in `locals` what each variable can be, on the way in."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.locals: dict[Variable, Values] = {}
        self._lengths: dict[Function, int] = {}

    @property
    def places_on_boards(self) -> int:
        return len(self._layout.geometry.spots)

    def _constant(self, value: tuple[Any, ...]) -> _Constant:
        known: dict[int, _Constant] = self._layout.constants
        return known.get(id(value)) or known.setdefault(id(value), _Constant(value))

    def values(self, expr: Expr) -> Values:
        if isinstance(expr, Const):
            value = expr.value
            return self._constant(value).values if isinstance(value, tuple) else frozenset([value])
        if isinstance(expr, Local):
            return self.locals.get(expr.variable)
        if isinstance(expr, If):
            return _union(map(self.values, expr.args[1:]))
        if is_apply(expr, builtins.LOOKUP, builtins.ITEM):
            tables, indexes = self.values(expr.args[0]), self.values(expr.args[1])
            if tables is None or indexes is None or expr.builtin is builtins.ITEM:
                return self.items(expr.args[0])
            return frozenset(table[index] for table in tables for index in indexes if index < len(table))
        return None

    def items(self, expr: Expr) -> Values:
        """What a list may hold."""
        if isinstance(expr, Const) and isinstance(expr.value, tuple):
            return self._constant(expr.value).items
        if is_some_of_first(expr):
            return self.items(expr.args[0])
        if is_apply(expr, builtins.LIST):
            return _union(map(self.values, expr.args))
        if is_apply(expr, builtins.JOIN) or isinstance(expr, If):
            return _union(map(self.items, expr.args[-2:]))
        if isinstance(expr, Let | Loop) and not is_loop(expr, "flood", "find", "min_by", "max_by"):
            self.enter(expr)
            return self.values(expr.args[1]) if is_loop(expr, "map") else self.items(expr.args[1])
        lists = self.values(expr)
        return None if lists is None else frozenset(item for each in lists for item in each or ())

    def enter(self, expr: Let | Loop) -> None:
        known = (self.values if isinstance(expr, Let) else self.items)(expr.args[0])
        self.locals[expr.variable] = None if is_loop(expr, "flood", "seek") else known

    def is_distinct(self, expr: Expr) -> bool:
        """Whether a list never holds an item twice."""
        gives = what_it_gives(expr)
        if gives in (Gives.CARDS, Gives.SQUARES, Gives.NUMBERS) or is_apply(expr, builtins.UNIQUE):
            return True
        if is_some_of_first(expr):
            return self.is_distinct(expr.args[0])
        if isinstance(expr, Let):
            self.enter(expr)
        if isinstance(expr, If | Let):
            return all(map(self.is_distinct, expr.args[1:]))
        if gives is Gives.ITS_ARGUMENTS:
            return len(expr.args) < 2 or _are_disjoint([self.values(item) for item in expr.args])
        if gives is Gives.BOTH_LISTS:
            return all(map(self.is_distinct, expr.args)) and _are_disjoint(list(map(self.items, expr.args)))
        lists = self.values(expr)
        return lists is not None and all(len(set(each or ())) == len(each or ()) for each in lists)

    def longest(self, expr: Expr) -> int:
        """A bound on a list's length. PettingZoo's released spaces depend on it, so it must not change."""
        layout, args = self._layout, expr.args
        gives = what_it_gives(expr)
        if is_some_of_first(expr) or is_loop(expr, "map") or is_apply(expr, builtins.STEPS, builtins.RAYS):
            return self.longest(args[0])
        if gives in (Gives.CARDS, Gives.SQUARES):
            return len(layout.cards if gives is Gives.CARDS else layout.geometry.spots)
        if is_loop(expr, "flat_map") and is_apply(args[1], builtins.CARDS_IN) and isinstance(args[0], Const):
            return len(layout.cards) * (1 + len(args[0].value) - len(set(args[0].value)))
        if gives is Gives.BOTH_LISTS or is_loop(expr, "flat_map"):
            left, right = map(self.longest, args)
            return min(left + right if gives is Gives.BOTH_LISTS else left * right, limits.LIST_ITEMS)
        if isinstance(expr, If | Switch | Let):
            return max(map(self.longest, args[1:]))
        if isinstance(expr, Call):
            if expr.function not in self._lengths:
                self._lengths[expr.function] = limits.LIST_ITEMS
                self._lengths[expr.function] = self.longest(expr.function.body)
            return self._lengths[expr.function]
        if is_apply(expr, builtins.SLOT):
            slot = layout.slots[max(self.values(args[0]) or [0])]
            most = slot.var.longest_set if slot.var else None
            return limits.LIST_ITEMS if most is None else max(most, len(slot.start))
        if gives is Gives.ITS_ARGUMENTS or isinstance(expr, Const):
            return len(expr.value or () if isinstance(expr, Const) else args)
        lists = None if is_apply(expr, builtins.ITEM) else self.values(expr)
        return limits.LIST_ITEMS if lists is None else max((len(each or ()) for each in lists), default=0)
