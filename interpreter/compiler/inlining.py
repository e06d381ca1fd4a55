"""Puts small definitions and procedures where they are used, and unrolls short loops.

Inlined code keeps its own variables. That is safe because nothing is inlined into itself, and it makes the
same call the same expression everywhere, which the emitter can then compute once.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from interpreter.compiler.simplifying import Simplifier, is_table
from interpreter.runtime.operations import MAY_FAIL
from rulesdsl.model.expressions import Expr, Function, Variable, const, local, reachable
from rulesdsl.model.steps import Procedure, Step, Steps, walk

Substitution = dict[Variable, Expr]
_LARGEST_INLINED = 80
_LARGEST_UNROLLED = 400
_MOST_STEPS_INLINED = 25
_DEEPEST_PROCEDURE = 4
# Past this many operations in all, calls stay calls, so that no file can make the code grow without end.
_GROWTH = 30_000


def size(expr: Expr) -> int:
    return sum(1 for _ in expr.walk())


def may_fail(expr: Expr) -> bool:
    """Apart from running out of steps."""
    return any(inner.op in MAY_FAIL or inner.op in ("call", "can_match") for inner in expr.walk())


def rehearsal(pieces: Iterable[Expr]) -> Steps:
    """An unwatched game writes no log, but must fail wherever writing one would."""
    risky = tuple(
        piece
        for piece in pieces
        if any(inner.op in ("item", "divide", "remainder") for inner in reachable(piece))
    )
    return (Step("rehearse", risky[0].span, risky),) if risky else ()


class Inliner:
    def __init__(self, simplifier: Simplifier) -> None:
        self._simplifier = simplifier
        self._room = _GROWTH if simplifier.is_on else 0
        self._depth = 0
        self.keeps_remarks = False

    def substitute(self, expr: Expr, known: Substitution) -> Expr:
        if expr.op == "local":
            return known.get(expr.data, expr)
        if expr.op == "if":
            condition = self.substitute(expr.args[0], known)
            if condition.op == "const":
                return self.substitute(expr.args[1 if condition.data else 2], known)
            return expr.with_args(condition, *(self.substitute(branch, known) for branch in expr.args[1:]))
        args = [self.substitute(argument, known) for argument in expr.args]
        if all(new is old for new, old in zip(args, expr.args, strict=True)):
            return expr
        expr = expr.with_args(*args)
        if expr.op == "let":
            return self._let(expr.data, *args)
        return self.unrolled(self._simplifier.simplify(expr))

    def unrolled(self, expr: Expr) -> Expr:
        if expr.op not in ("any", "all") or expr.args[0].op != "const":
            return expr
        source, body = expr.args
        growth = len(source.data) * size(body)
        if growth > min(_LARGEST_UNROLLED, self._room) or self._room <= 0:
            return expr
        self._room -= growth
        items = (const(item, expr.data.type, source.span) for item in source.data)
        tests = tuple(self.substitute(body, {expr.data: item}) for item in items)
        return self._simplifier.simplify(
            Expr("or" if expr.op == "any" else "and", expr.type, expr.span, tests)
        )

    def call(self, call: Expr) -> Expr:
        function: Function = call.data
        growth = size(function.body)
        if growth > min(_LARGEST_INLINED, self._room):
            return call
        self._room -= growth
        pairs = list(zip(function.parameters, call.args, strict=True))
        known = {name: value for name, value in pairs if _is_cheap(value)}
        kept = [(name, value) for name, value in pairs if name not in known]
        # A later argument may use this function too, and must not overwrite an earlier one.
        for index, (name, value) in enumerate(kept[:-1]):
            kept[index] = replace(name), value
            known[name] = local(kept[index][0], value.span)
        body = self.substitute(function.body, known)
        for name, value in reversed(kept):
            body = self._let(name, value, body)
        return body

    def _let(self, variable: Variable, value: Expr, body: Expr) -> Expr:
        if _is_cheap(value):
            return self.substitute(body, {variable: value})
        if is_table(body) and body.args[1] == local(variable, body.span):
            return self._simplifier.simplify(body.with_args(body.args[0], value))
        return Expr("let", body.type, body.span, (value, body), variable)

    def steps(self, steps: Steps, known: Substitution) -> Steps:
        kept: list[Step] = []
        for step in steps:
            args = tuple(self.substitute(argument, known) for argument in step.args) if known else step.args
            if step.op == "say" and not self.keeps_remarks:
                kept += rehearsal(args)
            elif step.op == "run" and self._is_small(step.data):
                kept += self._procedure(step.data, args)
            elif step.op == "if" and args[0].op == "const":
                kept += self.steps(step.blocks[0 if args[0].data else 1], known)
            else:
                blocks = tuple(self.steps(block, known) for block in step.blocks)
                if step.op != "if" or any(blocks) or may_fail(args[0]):
                    kept.append(replace(step, args=args, blocks=blocks))
        return tuple(kept)

    def _is_small(self, procedure: Procedure) -> bool:
        steps = list(walk(procedure.steps))
        fits = self._room > 0 and self._depth < _DEEPEST_PROCEDURE and len(steps) <= _MOST_STEPS_INLINED
        return fits and not any(step.op == "stop" for step in steps)

    def _procedure(self, procedure: Procedure, args: tuple[Expr, ...]) -> Steps:
        changed = {step.data for step in walk(procedure.steps) if step.op == "set_local"}
        known: Substitution = {}
        lets = []
        for parameter, argument in zip(procedure.parameters, args, strict=True):
            if parameter in changed or not _is_cheap(argument):
                lets.append(Step("let", argument.span, (argument,), data=parameter))
            else:
                known[parameter] = argument
        self._depth += 1
        self._room -= sum(1 + sum(map(size, step.args)) for step in walk(procedure.steps))
        body = self.steps(procedure.steps, known)
        self._depth -= 1
        return *lets, *body


def _is_cheap(expr: Expr) -> bool:
    """Cheap to repeat. These also read nothing that a step could change."""
    return expr.op in ("const", "local") or (is_table(expr) and expr.args[1].op == "local")
