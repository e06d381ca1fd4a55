"""Puts small definitions and procedures where they are used, and unrolls short loops."""

from __future__ import annotations

from dataclasses import replace

from interpreter.compiler.simplifying import Simplifier, is_table
from interpreter.runtime.operations import MAY_FAIL
from rulesdsl.model.expressions import LOOPS, Expr, Function, Variable, const, local
from rulesdsl.model.steps import Procedure, Step, Steps, walk

Substitution = dict[Variable, Expr]
_LARGEST_INLINED = 150
_LARGEST_UNROLLED = 400
_DEEPEST_INLINED = 6
# Past this many operations in all, calls stay calls, so that no file can make the code grow without end.
_GROWTH = 40_000


def size(expr: Expr) -> int:
    return sum(1 for _ in expr.walk())


def may_fail(expr: Expr) -> bool:
    return any(
        inner.op in MAY_FAIL or inner.op in ("call", "spend", "charge", "can_match") for inner in expr.walk()
    )


class Inliner:
    def __init__(self, simplifier: Simplifier) -> None:
        self._simplifier = simplifier
        self._room = _GROWTH
        self._depth = 0
        # The same call gives the same expression, so that the emitter can compute it once.
        self._inlined: dict[tuple[Function, tuple[Expr, ...]], Expr] = {}

    def expression(self, expr: Expr, known: Substitution) -> Expr:
        if expr.op == "local":
            return known.get(expr.data, expr)
        if expr.op == "const":
            return expr
        self._room -= 1
        if expr.op in LOOPS:
            return self._loop(expr, known)
        if expr.op == "if":
            condition = self.expression(expr.args[0], known)
            if condition.op == "const":
                return self.expression(expr.args[1 if condition.data else 2], known)
            return expr.with_args(condition, *(self.expression(branch, known) for branch in expr.args[1:]))
        expr = expr.map(lambda argument: self.expression(argument, known))
        return self._call(expr) if expr.op == "call" else self._simplifier.simplify(expr)

    def _has_room(self) -> bool:
        return self._room > 0 and self._depth < _DEEPEST_INLINED

    def _loop(self, expr: Expr, known: Substitution) -> Expr:
        source, body = self.expression(expr.args[0], known), expr.args[1]
        is_short = source.op == "const" and len(source.data) * size(body) <= _LARGEST_UNROLLED
        if expr.op in ("any", "all") and is_short and self._has_room():
            items = (const(item, expr.data.type, source.span) for item in source.data)
            tests = tuple(self.expression(body, {**known, expr.data: item}) for item in items)
            return self._simplifier.simplify(
                Expr("or" if expr.op == "any" else "and", expr.type, expr.span, tests)
            )
        item = replace(expr.data)
        body = self.expression(body, {**known, expr.data: local(item, expr.span)})
        return Expr(expr.op, expr.type, expr.span, (source, body), item)

    def _call(self, call: Expr) -> Expr:
        function: Function = call.data
        if function.body.op == "charge" or size(function.body) > _LARGEST_INLINED or not self._has_room():
            return call
        key = (function, call.args)
        if key not in self._inlined:
            known: Substitution = {}
            kept: list[tuple[Variable, Expr]] = []
            for parameter, argument in zip(function.parameters, call.args, strict=True):
                known[parameter] = argument
                if not _is_cheap_to_repeat(argument):
                    kept.append((replace(parameter), argument))
                    known[parameter] = local(kept[-1][0], argument.span)
            self._depth += 1
            body = self.expression(function.body, known)
            self._depth -= 1
            for variable, value in reversed(kept):
                body = Expr("let", body.type, body.span, (value, body), variable)
            self._inlined[key] = body
        return self._inlined[key]

    def steps(self, steps: Steps, known: Substitution) -> Steps:
        """Also drops what only a watched game needs."""
        known, kept = dict(known), list[Step]()
        for step in steps:
            if step.op == "say":
                continue
            args = tuple(self.expression(argument, known) for argument in step.args)
            if step.op == "run" and self._is_small(step.data):
                kept += self._procedure(step.data, args)
            elif step.op == "if" and args[0].op == "const":
                kept += self.steps(step.blocks[0 if args[0].data else 1], known)
            else:
                data = step.data
                if step.op in ("let", "pick", "for"):
                    data = replace(step.data)
                    known[step.data] = local(data, step.span)
                elif step.op == "set_local" and data in known:
                    data = known[data].data
                blocks = tuple(self.steps(block, known) for block in step.blocks)
                if step.op != "if" or any(blocks) or may_fail(args[0]):
                    kept.append(Step(step.op, step.span, args, blocks, data))
        return tuple(kept)

    def _is_small(self, procedure: Procedure) -> bool:
        steps = list(walk(procedure.steps))
        return self._has_room() and len(steps) <= 25 and not any(step.op == "stop" for step in steps)

    def _procedure(self, procedure: Procedure, args: tuple[Expr, ...]) -> Steps:
        changed = {step.data for step in walk(procedure.steps) if step.op == "set_local"}
        known: Substitution = {}
        lets = []
        for parameter, argument in zip(procedure.parameters, args, strict=True):
            known[parameter] = argument
            if parameter in changed or not _is_cheap_to_repeat(argument):
                lets.append(Step("let", argument.span, (argument,), data=replace(parameter)))
                known[parameter] = local(lets[-1].data, argument.span)
        self._depth += 1
        self._room -= len(procedure.steps)
        body = self.steps(procedure.steps, known)
        self._depth -= 1
        return *lets, *body


def _is_cheap_to_repeat(expr: Expr) -> bool:
    """These also read nothing that a step could change."""
    return expr.op in ("const", "local") or (is_table(expr) and expr.args[1].op == "local")
