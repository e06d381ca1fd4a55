"""Replaces names with numbers and tables, and works out whatever the options and the set-up settle."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from interpreter.compiler.inlining import Inliner
from interpreter.compiler.layout import Layout, Place
from interpreter.compiler.metering import Meter
from interpreter.compiler.simplifying import Simplifier, lookup
from interpreter.runtime.evaluator import Evaluator, Locals
from interpreter.runtime.faults import Fault
from interpreter.runtime.operations import READS_POSITION
from rulesdsl import limits
from rulesdsl.diagnostics import suggest
from rulesdsl.model.expressions import LOOPS, Expr, Function, Template, const, reachable
from rulesdsl.model.steps import Procedure, Step, Steps
from rulesdsl.model.types import NUMBER, Type

_PLACE_FACTS: dict[str, Callable[[Place], int]] = {
    "owner": lambda place: place.owner,
    "parent": lambda place: place.parent,
    "column": lambda place: place.column,
    "row": lambda place: place.row,
}


@dataclass
class _BeforePlay:
    """Stands in for a position, for expressions that read none."""

    faces: list[int] = field(default_factory=list)
    fuel: int = limits.STEPS_IN_A_MOVE
    depth: int = 0


def _bounded(value: Expr) -> Expr:
    """Sums grow slowly enough to be checked only where they are kept. Products are always checked."""
    may_grow = value.type == NUMBER and any(
        each.op in ("add", "subtract", "sum", "call") for each in value.walk()
    )
    return Expr("checked", NUMBER, value.span, (value,)) if may_grow else value


class Resolver:
    def __init__(self, layout: Layout, optimise: bool) -> None:
        self.layout = layout
        self.evaluator = Evaluator(layout.geometry)
        self.simplifier = Simplifier(layout, optimise)
        self.inliner = Inliner(self.simplifier)
        self.meter = Meter(layout)
        self._functions: dict[Function, Function] = {}
        self._unfinished: set[Function] = set()
        self._procedures: dict[Procedure, Procedure] = {}
        self._tables: dict[object, tuple[Any, ...]] = {}
        self._ready: dict[int, tuple[Expr, Expr]] = {}
        self._set_up = _BeforePlay()
        self._folding = _BeforePlay(fuel=limits.STEPS_IN_A_MOVE // 10 if optimise else 0)

    def expression(self, expr: Expr) -> Expr:
        """`expr`, ready to evaluate."""
        if id(expr) not in self._ready:
            self._ready[id(expr)] = expr, self.meter.expression(self.resolve(expr))[0]
        return self._ready[id(expr)][1]

    def template(self, template: Template) -> Template:
        return tuple(piece if isinstance(piece, str) else self.expression(piece) for piece in template)

    def steps(self, steps: Steps) -> Steps:
        """`steps`, ready to run."""
        return self.meter.steps(self._steps(steps))[0]

    def fixed(self, expr: Expr, names: Locals | None = None) -> Any:
        if "cards" in self.layout.ready and not self._set_up.faces:
            self._set_up.faces = [card.faces[0] for card in self.layout.cards]
        return self.evaluator.evaluate(self.expression(expr), self._set_up, dict(names or {}))

    def _steps(self, steps: Steps) -> Steps:
        resolved: list[Step] = []
        for step in steps:
            args = tuple(map(self.resolve, step.args))
            if step.op == "if" and args[0].op == "const":
                resolved += self._steps(step.blocks[0 if args[0].data else 1])
                continue
            if step.op in ("let", "set", "set_local"):
                args = (*args[:-1], _bounded(args[-1]))
            data = self._procedure(step.data) if step.op == "run" else step.data
            resolved.append(replace(step, args=args, blocks=tuple(map(self._steps, step.blocks)), data=data))
        return tuple(resolved)

    def _procedure(self, procedure: Procedure) -> Procedure:
        if procedure not in self._procedures:
            self._procedures[procedure] = replace(procedure, steps=self._steps(procedure.steps))
        return self._procedures[procedure]

    def resolve(self, expr: Expr) -> Expr:
        if expr.op == "if":
            condition = self.resolve(expr.args[0])
            if condition.op == "const":
                # A branch that is just `none` has no type of its own.
                return replace(self.resolve(expr.args[1 if condition.data else 2]), type=expr.type)
            return expr.with_args(condition, *map(self.resolve, expr.args[1:]))
        expr = expr.map(self.resolve)
        if expr.op == "call":
            expr = replace(expr, data=self._function(expr.data))
        elif named := getattr(self, f"_resolve_{'place_fact' if expr.op in _PLACE_FACTS else expr.op}", None):
            expr = replace(named(expr), span=expr.span)
        expr = self._folded(self.simplifier.simplify(expr))
        if expr.op == "call" and expr.data not in self._unfinished:
            return self._folded(self.inliner.call(expr))
        return self.inliner.unrolled(expr)

    def _function(self, function: Function) -> Function:
        if function not in self._functions:
            # Until it is resolved, a function that uses itself must not look like a constant.
            resolved = self._functions[function] = replace(
                function, body=replace(function.body, op="slot", args=())
            )
            self._unfinished.add(resolved)
            resolved.body = self.resolve(function.body)
            self._unfinished.remove(resolved)
        return self._functions[function]

    def _folded(self, expr: Expr) -> Expr:
        given = expr.args[:1] if expr.op in LOOPS else expr.args if expr.op == "call" else None
        if given is None or any(each.op != "const" for each in given) or self._folding.fuel <= 0:
            return expr
        bound = {inner.data for inner in expr.walk() if inner.op in LOOPS or inner.op == "let"}
        if any(inner.op == "local" and inner.data not in bound for inner in expr.walk()):
            return expr
        for inner in reachable(expr):
            self._folding.fuel -= 1
            if inner.op in READS_POSITION:
                return expr
        metered, cost = self.meter.expression(expr)
        self._folding.fuel -= cost
        self._folding.depth = 0
        try:
            return const(self.evaluator.evaluate(metered, self._folding, {}), expr.type, expr.span)
        except Fault:
            return expr  # It is a fault only if play ever reaches it.

    def _needs(self, part: str, expr: Expr) -> None:
        if part not in self.layout.ready:
            message = f"the {part} are made from this, so it cannot depend on them"
            raise Fault(
                expr.span, "not-fixed", message, "use the options, the number of players and the kinds"
            )

    def _table(self, expr: Expr, index: Expr, values: Iterable[Any], type: Type | None = None) -> Expr:
        """`values` is read only the first time."""
        key = (expr.op, expr.data, index.type)
        if key not in self._tables:
            self._tables[key] = tuple(values)
        return self.simplifier.simplify(lookup(self._tables[key], index, type or expr.type))

    def _resolve_option(self, expr: Expr) -> Expr:
        value = self.layout.options[expr.data]
        number = self.layout.model.kinds[expr.type.kind].number(value) if isinstance(value, str) else value
        return const(number, expr.type, expr.span)

    def _resolve_players(self, expr: Expr) -> Expr:
        return const(tuple(range(1, self.layout.players + 1)), expr.type, expr.span)

    def _resolve_seat_named(self, expr: Expr) -> Expr:
        return const(expr.data if expr.data <= self.layout.players else 0, expr.type, expr.span)

    def _resolve_seat(self, expr: Expr) -> Expr:
        return self._table(expr, expr.args[0], range(self.layout.players + 1))

    def _resolve_next(self, expr: Expr) -> Expr:
        return self._table(expr, expr.args[0], (0, *range(2, self.layout.players + 1), 1))

    def _resolve_previous(self, expr: Expr) -> Expr:
        return self._table(expr, expr.args[0], (0, self.layout.players, *range(1, self.layout.players)))

    def _resolve_players_from(self, expr: Expr) -> Expr:
        seats = tuple(range(1, self.layout.players + 1))
        return self._table(
            expr, expr.args[0], ((), *(seats[first:] + seats[:first] for first in range(len(seats))))
        )

    def _resolve_title(self, expr: Expr) -> Expr:
        members = self.layout.model.kinds[expr.args[0].type.kind].members
        return self._table(
            expr, expr.args[0], ("", *(getattr(each, expr.op) or each.name for each in members))
        )

    _resolve_symbol = _resolve_title

    def _resolve_place_fact(self, expr: Expr) -> Expr:
        self._needs("places", expr)
        return self._table(expr, expr.args[0], map(_PLACE_FACTS[expr.op], self.layout.places))

    def _resolve_place_named(self, expr: Expr) -> Expr:
        self._needs("places", expr)
        if expr.data not in self.layout.place_numbers:
            names = [name for name in self.layout.place_numbers if name.isidentifier() and name[-1].isdigit()]
            raise Fault(
                expr.span, "unknown-name", f"there is no place named `{expr.data}`", suggest("", names)
            )
        return const(self.layout.place_numbers[expr.data], expr.type, expr.span)

    def _resolve_zone(self, expr: Expr) -> Expr:
        self._needs("places", expr)
        if not expr.args:
            places = self.layout.places_of(expr.data)
            return const(places if expr.type.is_list else places[0], expr.type, expr.span)
        by_owner = self.layout.zone_places[expr.data]
        owned = (by_owner.get(owner, ()) for owner in range(self.layout.count(expr.args[0].type) or 0))
        return self._table(
            expr, expr.args[0], owned if expr.type.is_list else (each[0] if each else 0 for each in owned)
        )

    def _resolve_line_length(self, expr: Expr) -> Expr:
        self._needs("places", expr)
        axes = self.simplifier.simplify(Expr("axes", Type("axes"), expr.span, expr.args))
        return expr.with_args(axes, *expr.args)

    def _resolve_var(self, expr: Expr) -> Expr:
        self._needs("vars", expr)
        slots = self.layout.var_slots[expr.data]
        index = const(slots.get(0), NUMBER, expr.span)
        if expr.args:
            owners, missing = range(self.layout.count(expr.args[0].type) or 0), int(expr.type.nothing == ())
            index = self._table(expr, expr.args[0], (slots.get(owner, missing) for owner in owners), NUMBER)
        return Expr("slot", expr.type, expr.span, (index,), expr.data)

    def _resolve_group(self, expr: Expr) -> Expr:
        self._needs("cards", expr)
        groups = [self.layout.faces[card.faces[0]].group.name for card in self.layout.cards]
        cards = tuple(card for card in range(1, len(groups)) if expr.data in (None, groups[card]))
        return const(cards, expr.type, expr.span)

    def _resolve_field(self, expr: Expr) -> Expr:
        self._needs("cards", expr)
        layout, card, nothing = self.layout, expr.args[0], expr.type.nothing
        if any(
            expr.data in design.sides for group in layout.model.groups.values() for design in group.designs
        ):
            values = (face.values.get(expr.data, nothing) for face in layout.faces)
            return self._table(expr, Expr("face", NUMBER, expr.span, (card,)), values)
        firsts = (layout.faces[each.faces[0]] for each in layout.cards)
        return self._table(expr, card, (face.values.get(expr.data, nothing) for face in firsts))

    def _resolve_sides(self, expr: Expr) -> Expr:
        self._needs("cards", expr)
        faces = ([self.layout.faces[face].values for face in card.faces] for card in self.layout.cards)
        sides = (tuple(face[expr.data] for face in each if expr.data in face) for each in faces)
        return self._table(expr, expr.args[0], sides)
