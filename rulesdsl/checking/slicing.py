"""Leaves out the supposed steps that a question cannot depend on, working backwards from the question."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from rulesdsl import builtins
from rulesdsl.diagnostics import Span
from rulesdsl.model.expressions import Apply, Call, Declared, Expr, Function, Variable, is_declared, walk
from rulesdsl.model.steps import Bind, Branch, Command, End, Procedure, Run, Step, Steps, Stop, Store, reached

# A local, a variable by its name, or `_CARDS` for where the cards lie and what they show.
Input = Variable | str
_CARDS = ""


class _Rest(NamedTuple):
    """Of what comes after a step: what it reads, and whether any step of it is kept."""

    inputs: frozenset[Input]
    has_steps: bool
    has_steps_here: bool  # before this procedure returns


class Slicer:
    def __init__(self, count: Callable[[Span], None]) -> None:
        self._count = count
        self._inputs: dict[Function, frozenset[Input]] = {}
        self._sliced: dict[tuple[Procedure, _Rest], tuple[Procedure, _Rest]] = {}

    def needed_by(self, question: Expr, steps: Steps) -> Steps:
        return self._steps(steps, _Rest(self._read([question]), False, False))[0]

    def _read(self, exprs: Iterable[Expr]) -> frozenset[Input]:
        inputs = set[Input]()
        for expr in exprs:
            inputs |= expr.reads
            for part in walk(expr):
                inputs |= self._read_by(part.function) if isinstance(part, Call) else _read_directly(part)
        return frozenset(inputs)

    def _read_by(self, start: Function) -> frozenset[Input]:
        """A function's own supposed store reads nothing, unless something else reads what it stores."""
        if start not in self._inputs:
            pending, seen, inputs, stores = [start.body], {start}, set[Input](), dict[Input, list[Expr]]()

            def suppose(steps: Steps) -> None:
                for step in reached(steps):
                    target = step.args[0] if isinstance(step, Store) else None
                    if isinstance(target, Declared) and target.name not in inputs:
                        stores.setdefault(target.name, []).extend(step.args)
                    else:
                        pending.extend(step.args)

            suppose(start.supposes)
            # A command reads the table, but can pass that on only to something else that does.
            while pending:
                for part in walk(pending.pop()):
                    for each in _read_directly(part):
                        inputs.add(each)
                        pending += stores.pop(each, ())
                    if isinstance(part, Call) and part.function not in seen:
                        seen.add(part.function)
                        pending.append(part.function.body)
                        suppose(part.function.supposes)
            self._inputs[start] = frozenset(inputs)
        return self._inputs[start]

    def _steps(self, steps: Steps, rest: _Rest) -> tuple[Steps, _Rest]:
        kept: list[Step] = []
        for step in reversed(steps):
            self._count(step.span)
            if found := self._step(step, rest):
                kept.append(found[0])
                rest = _Rest(found[1] | self._read(step.args), True, True)
        return tuple(reversed(kept)), rest

    def _step(self, step: Step, rest: _Rest) -> tuple[Step, frozenset[Input]] | None:
        """What is left of it, and all that is read after its own arguments."""
        if isinstance(step, Run):
            shared = frozenset(each for each in rest.inputs if isinstance(each, str))
            procedure, before = self._procedure(step.procedure, _Rest(shared, rest.has_steps, False))
            return (
                (replace(step, procedure=procedure), rest.inputs | before.inputs) if procedure.steps else None
            )
        if not step.blocks:
            return (step, rest.inputs) if _matters(step, rest) else None
        sliced = [self._steps(block, rest) for block in step.blocks]
        # A loop's body also comes after itself.
        while not isinstance(step, Branch) and sliced[0][0]:
            again = _Rest(sliced[0][1].inputs | self._read(step.args), True, True)
            if again == rest:
                break
            rest, sliced = again, [self._steps(step.blocks[0], again)]
        if not any(block for block, _ in sliced):
            return None
        inputs = rest.inputs.union(*(before.inputs for _, before in sliced))
        return replace(step, blocks=tuple(block for block, _ in sliced)), inputs

    def _procedure(self, procedure: Procedure, rest: _Rest) -> tuple[Procedure, _Rest]:
        if (procedure, rest) not in self._sliced:
            inside = list(reached(procedure.steps))
            if any(isinstance(step, Run) and step.procedure is procedure for step in inside):
                # One that leads back to itself is kept whole.
                inputs = self._read(each for step in inside for each in step.args)
                self._sliced[procedure, rest] = procedure, _Rest(rest.inputs | inputs, True, True)
            else:
                steps, before = self._steps(procedure.steps, rest)
                self._sliced[procedure, rest] = replace(procedure, steps=steps), before
        return self._sliced[procedure, rest]


def _read_directly(expr: Expr) -> set[Input]:
    if is_declared(expr, "var"):
        return {expr.name}
    reads_play = isinstance(expr, Apply) and expr.builtin.reads is builtins.Reads.PLAY
    return {_CARDS} if reads_play or is_declared(expr, "field") else set()


def _matters(step: Step, rest: _Rest) -> bool:
    if isinstance(step, End | Stop):
        return rest.has_steps if isinstance(step, End) else rest.has_steps_here
    if isinstance(step, Bind):
        return step.variable in rest.inputs
    if isinstance(step, Store) and isinstance(target := step.args[0], Declared):
        return target.name in rest.inputs
    if isinstance(step, Command):
        return _CARDS in rest.inputs and step.builtin is not builtins.SHOW
    return True
