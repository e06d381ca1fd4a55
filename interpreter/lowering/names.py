"""Replaces names with numbers and tables, and hands each operation to the optimiser."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce
from math import prod
from typing import Any, assert_never

from interpreter.ir.layout import Layout
from interpreter.lowering.fuel import Meter
from interpreter.lowering.optimiser import Optimiser, lookup
from rulesdsl import builtins, limits
from rulesdsl.diagnostics import suggest
from rulesdsl.faults import Fault
from rulesdsl.model.declarations import Per
from rulesdsl.model.expressions import (
    Apply,
    Call,
    Const,
    Declared,
    Expr,
    Function,
    If,
    Let,
    Switch,
    Variable,
    apply,
    const,
    end_of,
    is_apply,
    is_loop,
    local,
    loop,
)
from rulesdsl.model.steps import Ask, Bind, Branch, Procedure, Run, Steps, Store
from rulesdsl.model.types import CARD, CARD_NAME, NUMBER, PLACE, Type, list_of

_GROWING = (builtins.ADD, builtins.SUBTRACT, builtins.ABS, builtins.DIVIDE)


def kept(value: Expr) -> Expr:
    """`value`, checked against the limit on numbers if it could be past it."""
    may_grow = (
        is_apply(value, *_GROWING) or is_loop(value, "sum") or isinstance(value, Call | If | Switch | Let)
    )
    return apply(builtins.CHECKED, value.span, value) if may_grow and value.type == NUMBER else value


class NameResolver:
    def __init__(self, layout: Layout, meter: Meter, optimise: bool) -> None:
        self.layout, self.optimiser = layout, Optimiser(layout, meter, optimise)
        self._functions: dict[Function, Function] = {}
        self._procedures: dict[Procedure, Procedure] = {}
        self._tables: dict[object, tuple[Any, ...]] = {}

    def steps(self, steps: Steps) -> Steps:
        resolved: Steps = ()
        for step in steps:
            is_keeping = isinstance(step, Bind | Store | Run | Ask)
            args = tuple(self.resolve(kept(each) if is_keeping else each) for each in step.args)
            if isinstance(step, Branch) and isinstance(args[0], Const):
                resolved += self.steps(step.blocks[0 if args[0].value else 1])
                continue
            if isinstance(step, Run):
                step = replace(step, procedure=self._procedure(step.procedure))
            resolved += (replace(step, args=args, blocks=tuple(map(self.steps, step.blocks))),)
        return resolved

    def _procedure(self, procedure: Procedure) -> Procedure:
        if procedure not in self._procedures:
            resolved = self._procedures[procedure] = replace(procedure)
            resolved.steps = self.steps(procedure.steps)
        return self._procedures[procedure]

    def resolve(self, expr: Expr) -> Expr:
        if isinstance(expr, If):
            # The branch not taken may name a place that these options do not make.
            condition = self.resolve(expr.args[0])
            if isinstance(condition, Const):
                # A branch that is just `none` has no type of its own.
                return replace(self.resolve(expr.args[1 if condition.value else 2]), type=expr.type)
            return expr.with_args(condition, *map(self.resolve, expr.args[1:]))
        if isinstance(expr, Declared) and (rest := self._missing_owners(expr)):
            owners = const(self.layout.owners(rest[0]), list_of(rest[0].type), expr.span)
            one = replace(expr, type=expr.type.element)
            return self.resolve(loop("map", expr.type, owners, lambda each: one.with_args(*one.args, each)))
        if is_apply(expr, builtins.LIST) or is_loop(expr, "map"):
            expr = expr.map(kept)
        if isinstance(expr, Let) and expr.variable.name:
            return self.optimiser.let(
                expr.variable, self.resolve(kept(expr.args[0])), self.resolve(expr.args[1])
            )
        expr = expr.map(self.resolve)
        if isinstance(expr, Call):
            expr = replace(expr, function=self._function(expr.function))
        elif isinstance(expr, Declared):
            expr = replace(self._declared(expr), span=expr.span)
        elif isinstance(expr, Apply) and expr.builtin.reads is builtins.Reads.LAYOUT:
            expr = replace(self._of_layout(expr), span=expr.span)
        return self.optimiser.optimised(expr)

    def _function(self, function: Function) -> Function:
        if function not in self._functions:
            resolved = self._functions[function] = replace(function)
            self.optimiser.unfinished.add(resolved)
            resolved.body, resolved.supposes = self.resolve(function.body), self.steps(function.supposes)
            self.optimiser.unfinished.remove(resolved)
        return self._functions[function]

    def _needs(self, part: str, expr: Expr) -> None:
        if part not in self.layout.ready:
            message = f"the {part} are made from this, so it cannot depend on them"
            raise Fault("not-fixed", message, "use the options, the number of players and the kinds").at(
                expr.span
            )

    def _table(self, key: object, index: Expr, values: Iterable[Any], type: Type) -> Expr:
        """`values` is read only the first time for each key."""
        if key not in self._tables:
            self._tables[key] = tuple(values)
        return self.optimiser.simplified(lookup(self._tables[key], index, type))

    def _of_layout(self, expr: Apply) -> Expr:
        meaning, layout = expr.builtin.meaning, self.layout
        if not expr.args:
            return const(meaning(layout), expr.type, expr.span)
        (type,) = expr.builtin.parameters.values()
        if type in (PLACE, CARD, CARD_NAME):
            self._needs("places" if type == PLACE else "cards", expr)
        values = (meaning(layout, each) for each in range(layout.count(type) or 0))
        return self._table(expr.builtin, expr.args[0], values, expr.type)

    def _declared(self, expr: Declared) -> Expr:
        layout, name = self.layout, expr.name
        value: Any
        match expr.what:
            case "option":
                value = layout.options[name]
                value = layout.model.kinds[expr.type.kind].number(value) if isinstance(value, str) else value
            case "seat":
                value = int(name[1:]) if int(name[1:]) <= layout.players else 0
            case "title" | "symbol":
                texts = (
                    "",
                    *(getattr(each, expr.what) or each.name for each in layout.model.kinds[name].members),
                )
                return self._table((expr.what, name), expr.args[0], texts, expr.type)
            case "place" | "zone":
                self._needs("places", expr)
                return self._places(expr)
            case "group":
                self._needs("cards", expr)
                value = layout.owners(Per("cards", (name,) if name else ()))
            case "field" if expr.args[0].type == PLACE:
                self._needs("places' fields", expr)
                fields = (place.fields.get(name, expr.type.nothing) for place in layout.places)
                return self._table(("place field", name), expr.args[0], fields, expr.type)
            case "field" | "sides":
                self._needs("cards", expr)
                return self._field(expr)
            case "var":
                self._needs("vars", expr)
                return apply(builtins.SLOT, expr.span, self._slot_number(expr), type=expr.type)
            case _:
                assert_never(expr.what)
        return const(value, expr.type, expr.span)

    def _places(self, expr: Declared) -> Expr:
        layout = self.layout
        if expr.what == "place" and expr.args:
            named = (
                board.named.get(expr.name)
                for board in map(layout.geometry.board_of, zip(range(len(layout.places))))
            )
            numbers = (spot.place if spot else 0 for spot in named)
            return self._table(
                ("place", expr.name), self.optimiser.simplified(end_of(expr.args[0])), numbers, PLACE
            )
        if (
            expr.what == "place"
            and expr.name in layout.place_aliases
            and expr.name not in layout.place_numbers
        ):
            return const(layout.place_aliases[expr.name], expr.type, expr.span)
        if expr.what == "place":
            if expr.name not in layout.place_numbers:
                names = [name for name in layout.place_numbers if name.isidentifier() and name[-1].isdigit()]
                raise Fault("unknown-name", f"there is no place named `{expr.name}`", suggest("", names)).at(
                    expr.span
                )
            return const(layout.place_numbers[expr.name], expr.type, expr.span)
        if not expr.args:
            places = layout.places_of(expr.name)
            return const(places if expr.type.is_list else places[0], expr.type, expr.span)
        by_owner = layout.zone_places[expr.name]
        owned = (by_owner.get(owner, ()) for owner in range(layout.count(expr.args[0].type) or 0))
        values = owned if expr.type.is_list else (each[0] if each else 0 for each in owned)
        return self._table(("zone", expr.name), expr.args[0], values, expr.type)

    def _field(self, expr: Declared) -> Expr:
        layout, name, index = self.layout, expr.name, expr.args[0]
        values: Iterator[Any]
        if expr.what == "sides":
            faces = ([layout.faces[face].values for face in sides] for sides in layout.sides)
            values = (tuple(face[name] for face in each if name in face) for each in faces)
        elif any(name in design.sides for group in layout.model.groups.values() for design in group.designs):
            values = (face.values.get(name, expr.type.nothing) for face in layout.faces)
            index = apply(builtins.FACE, expr.span, index)
        else:
            values = (layout.faces[sides[0]].values.get(name, expr.type.nothing) for sides in layout.sides)
        return self._table((expr.what, name), index, values, expr.type)

    def _missing_owners(self, expr: Declared) -> tuple[Per, ...]:
        return self.layout.model.vars[expr.name].per[len(expr.args) :] if expr.what == "var" else ()

    def _slot_number(self, expr: Declared) -> Expr:
        layout, span, pers = self.layout, expr.span, self.layout.model.vars[expr.name].per
        slots, missing = layout.var_slots[expr.name], int(expr.type.nothing == ())
        if not pers:
            return const(slots[()], NUMBER, span)
        if len(pers) == 1:
            numbers = (slots.get((owner,), missing) for owner in range(layout.count(pers[0].type) or 0))
            return self._table(("var", expr.name), expr.args[0], numbers, NUMBER)
        # Each owner adds its offset, and one that has no such variable makes the total negative.
        offsets, sizes = list[Expr](), [len(layout.owners(per)) for per in pers]
        for at, (per, owner) in enumerate(zip(pers, expr.args, strict=True)):
            known = {each: rank * prod(sizes[at + 1 :]) for rank, each in enumerate(layout.owners(per))}
            numbers = (
                known.get(each, -len(pers) * limits.LIST_ITEMS) for each in range(layout.count(per.type) or 0)
            )
            offsets.append(self._table(("var", expr.name, at), owner, numbers, NUMBER))
        first: Expr = const(next(iter(slots.values()), 0), NUMBER, span)
        total, number = (
            reduce(lambda *pair: apply(builtins.ADD, span, *pair), offsets, first),
            Variable("", NUMBER),
        )
        is_real = apply(builtins.GT, span, local(number, span), const(0, NUMBER, span))
        chosen = If(NUMBER, span, (is_real, local(number, span), const(missing, NUMBER, span)))
        return Let(NUMBER, span, (total, chosen), number)
