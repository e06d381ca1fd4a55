"""Moves checked expressions and steps into a rule of their own, which is given the locals that they read."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from rulesdsl.diagnostics import Span
from rulesdsl.model import expressions
from rulesdsl.model.expressions import Expr, Local, Variable, local
from rulesdsl.model.steps import Bind, ForEach, Pick, Procedure, Run, Step, Steps, walk

Values = Mapping[Variable, Expr]


def locals_read(exprs: Iterable[Expr]) -> list[Variable]:
    """In an order that is the same in every run, as a set's would not be."""
    found = (
        part.variable
        for expr in exprs
        for part in expressions.walk(expr)
        if isinstance(part, Local) and part.variable in expr.reads
    )
    return list(dict.fromkeys(found))


def changes_outside(steps: Steps) -> list[Bind]:
    """The steps that change a local which these steps did not make."""
    own = _made_in(steps)
    return [step for step in walk(steps) if isinstance(step, Bind) and step.variable not in own]


def _made_in(steps: Steps) -> set[Variable]:
    return {
        step.variable
        for step in walk(steps)
        if isinstance(step, Pick | ForEach) or (isinstance(step, Bind) and step.is_new)
    }


def copies_of(variables: Iterable[Variable], span: Span) -> dict[Variable, Local]:
    """A local may have a slot, so two rules must never share one."""
    return {each: local(replace(each), span) for each in variables}


def substituted(expr: Expr, values: Values) -> Expr:
    if isinstance(expr, Local):
        return replace(values[expr.variable], span=expr.span) if expr.variable in values else expr
    return expr if expr.reads.isdisjoint(values) else expr.map(lambda each: substituted(each, values))


def _renamed(steps: Steps, copies: Mapping[Variable, Local]) -> Steps:
    def rename(step: Step) -> Step:
        if isinstance(step, Bind) and step.variable in copies:
            step = replace(step, variable=copies[step.variable].variable)
        return step.map(lambda each: substituted(each, copies), lambda block: _renamed(block, copies))

    return tuple(map(rename, steps))


def as_procedure(name: str, given: Sequence[Variable], steps: Steps, span: Span) -> Procedure:
    copies = copies_of(given, span)
    return Procedure(name, tuple(each.variable for each in copies.values()), _renamed(steps, copies))


def run_apart(name: str, steps: Steps, span: Span) -> Run:
    """So that `stop` leaves only these steps, and they change only their own copies of the locals."""
    own = _made_in(steps)
    needed = locals_read(argument for step in walk(steps) for argument in step.args)
    needed += [step.variable for step in changes_outside(steps)]
    given = [each for each in dict.fromkeys(needed) if each not in own]
    return Run(span, tuple(local(each, span) for each in given), as_procedure(name, given, steps, span))
