"""Writes the functions that answer `can` and `afterwards`, in terms that the rest of the language has.

`can` is a search of an action's choices. `afterwards` supposes a copy of the action's steps.

No rule asks about itself. While one is being judged, `can` leaves out that rule and the action's later ones,
or from `when` and `choose`, the whole action. So whatever leads to a `can` is copied for each set of rules
that can be waiting on it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from rulesdsl import builtins, limits
from rulesdsl.checking.context import Context
from rulesdsl.checking.slicing import Slicer
from rulesdsl.diagnostics import RulesError, Span
from rulesdsl.model.declarations import Action, Choice
from rulesdsl.model.expressions import (
    Call,
    Expr,
    Function,
    If,
    Let,
    Local,
    Logic,
    Loop,
    Variable,
    apply,
    const,
    local,
    walk,
)
from rulesdsl.model.questions import Afterwards, Can, Candidate
from rulesdsl.model.steps import Ask, Branch, Command, End, Pick, Procedure, Run, Say, Step, Steps, reached
from rulesdsl.model.types import FLAG, NUMBER, list_of

# Each action with a rule that is being judged, and that rule's place among its `unless`.
Waiting = frozenset[tuple[Action, int]]
Names = dict[Variable, Variable]
# The place of `when` and `choose`.
_OFFERING = -1


def write_answers(context: Context) -> None:
    """For a whole file, once every action has been checked."""
    writer = _Writer(context)
    for function in context.questions:
        writer.answer(function, function, frozenset())
    for action in context.actions.values() if context.questions else ():
        writer.settle(action)
    writer.finish()


def write_answer(context: Context, function: Function) -> None:
    """For a question that is checked apart, as in an example. Those inside it have their answers."""
    writer = _Writer(context)
    writer.answer(function, function, frozenset())
    writer.finish()


class _Writer:
    def __init__(self, context: Context) -> None:
        self._questions, self._originals = context.questions, context.originals
        self._copies: dict[tuple[Function | Procedure, Waiting], Function | Procedure] = {}
        self._asks_can: dict[Function, bool] = {}
        self._supposing: list[Function] = []
        self._pending: list[Callable[[], None]] = []
        self._parts = 0

    def finish(self) -> None:
        while self._pending:
            self._pending.pop()()
        slicer = Slicer(self._count)
        sliced = [slicer.needed_by(each.body, each.supposes) for each in self._supposing]
        for function, steps in zip(self._supposing, sliced, strict=True):
            # `check` finds each `afterwards` by this step, so it stays even if it has nothing to do.
            span = function.supposes[0].span
            function.supposes = steps or (Run(span, (), Procedure("", (), (), is_supposed=True)),)

    def settle(self, action: Action) -> None:
        """Makes the action's own rules leave themselves out."""

        def judged(place: int, expr: Expr) -> Expr:
            asks = any(isinstance(each, Call) and self._leads_to_can(each.function) for each in walk(expr))
            return self._copy(expr, frozenset([(action, place)]), {}) if asks else expr

        action.when = judged(_OFFERING, action.when)
        for choice in action.choices:
            choice.source, choice.when = (
                judged(_OFFERING, choice.source),
                choice.when and judged(_OFFERING, choice.when),
            )
            choice.count = choice.count and (
                judged(_OFFERING, choice.count[0]),
                judged(_OFFERING, choice.count[1]),
            )
        for place, objection in enumerate(action.unless):
            objection.condition = judged(place, objection.condition)

    def _count(self, span: Span) -> None:
        self._parts += 1
        if self._parts > limits.SUPPOSED_PARTS:
            message = f"looking ahead here goes past the limit of {limits.SUPPOSED_PARTS:,} parts of rules"
            advice = "use `can` in fewer rules that ask about one another"
            raise RulesError.at(span, "limit", message, advice)

    def _leads_to_can(self, start: Function) -> bool:
        start = self._originals.get(start, start)
        if start not in self._asks_can:
            found, seen = [start], {start}
            for function in found:
                for each in self._callees(function):
                    found += [] if each in seen else [each]
                    seen.add(each)
            if any(isinstance(self._questions.get(each), Can) for each in found):
                self._asks_can[start] = True
            else:
                self._asks_can |= dict.fromkeys(found, False)
        return self._asks_can[start]

    def _callees(self, function: Function) -> Iterator[Function]:
        question, exprs = self._questions.get(function), [function.body]
        if isinstance(question, Can) or self._asks_can.get(function) is False:
            return
        if isinstance(question, Afterwards):
            exprs = [
                question.question,
                *(part for step in reached(question.move.action.steps) for part in step.args),
            ]
        for expr in exprs:
            calls = (each.function for each in walk(expr) if isinstance(each, Call))
            yield from (self._originals.get(each, each) for each in calls)

    def _copy(self, expr: Expr, waiting: Waiting, names: Names) -> Expr:
        """It binds variables of its own, since the optimiser may write one copy out inside another."""
        self._count(expr.span)
        if isinstance(expr, Local):
            return replace(expr, variable=names.get(expr.variable, expr.variable))
        if isinstance(expr, Let | Loop):
            variable = replace(expr.variable)
            body = self._copy(expr.args[1], waiting, names | {expr.variable: variable})
            return replace(expr, args=(self._copy(expr.args[0], waiting, names), body), variable=variable)
        expr = expr.map(lambda each: self._copy(each, waiting, names))
        return (
            replace(expr, function=self._function(expr.function, waiting)) if isinstance(expr, Call) else expr
        )

    def _function(self, function: Function, waiting: Waiting) -> Function:
        function = self._originals.get(function, function)
        if not waiting or not self._leads_to_can(function):
            return function
        if (function, waiting) not in self._copies:
            copy = self._copies[function, waiting] = replace(function)
            self._originals[copy] = function
            self._pending.append(partial(self.answer, copy, function, waiting))
        found = self._copies[function, waiting]
        assert isinstance(found, Function)
        return found

    def answer(self, function: Function, original: Function, waiting: Waiting) -> None:
        question, span = self._questions.get(original), original.body.span
        names = {each: replace(each) for each in (question or original).parameters}
        function.parameters = tuple(names.values())
        if isinstance(question, Can):
            searches = (self._search(*each, waiting, names) for each in question.conditions.items())
            is_player = apply(builtins.TRUTH, span, local(function.parameters[0], span))
            function.body = _all(span, is_player, Logic(FLAG, span, tuple(searches), is_or=True))
        elif isinstance(question, Afterwards):
            action, function.body = question.move.action, self._copy(question.question, waiting, names)
            steps = self._supposed(action.steps, waiting)
            procedure = Procedure(action.name, action.variables, steps, is_supposed=True)
            given = tuple(local(names[each], span) for each in question.move.variables)
            function.supposes = (Run(span, given, procedure),)
            self._supposing.append(function)
        else:
            function.body = self._copy(original.body, waiting, names)

    def _search(self, move: Candidate, condition: Expr, waiting: Waiting, names: Names) -> Expr:
        action, span = move.action, condition.span
        judged = min((place for each, place in waiting if each is action), default=len(action.unless))
        if judged == _OFFERING:
            return const(False, FLAG, span)
        own = {each: replace(each) for each in action.variables}
        own |= {
            each: names[given] for each, given in zip(own, move.variables, strict=False) if given in names
        }
        others = frozenset(each for each in waiting if each[0] is not action)

        def rule(place: int, expr: Expr) -> Expr:
            return self._copy(expr, others | {(action, place)}, own)

        allowed = [
            apply(builtins.NOT, span, rule(at, each.condition))
            for at, each in enumerate(action.unless[:judged])
        ]
        wanted = self._copy(condition, waiting, names | dict(zip(move.variables, own.values(), strict=False)))
        found = _all(span, *allowed, wanted)
        for choice in reversed(action.choices):
            found = _for_some(choice, own[choice.variable], found, partial(rule, _OFFERING))
        return _all(span, rule(_OFFERING, action.when), found)

    def _supposed(self, steps: Steps, waiting: Waiting) -> Steps:
        """With no words, and with an `End` at the first chance or `ask`."""
        kept: list[Step] = []
        for step in (each for each in steps if not isinstance(each, Say)):
            self._count(step.span)
            is_chance = isinstance(step, Command) and step.builtin in (builtins.SHUFFLE, builtins.ROLL)
            if is_chance or isinstance(step, Ask | Pick | End):
                return (*kept, End(step.span, ()))
            step = step.map(
                lambda each: self._copy(each, waiting, {}), lambda each: self._supposed(each, waiting)
            )
            if isinstance(step, Command) and step.builtin is builtins.DEAL:
                kept.append(Branch(step.span, (_is_blind_draw(step),), blocks=((End(step.span, ()),), ())))
            kept.append(
                replace(step, procedure=self._procedure(step.procedure, waiting))
                if isinstance(step, Run)
                else step
            )
        return tuple(kept)

    def _procedure(self, procedure: Procedure, waiting: Waiting) -> Procedure:
        if (procedure, waiting) not in self._copies:
            copy = self._copies[procedure, waiting] = replace(procedure, is_supposed=True)
            self._pending.append(lambda: setattr(copy, "steps", self._supposed(procedure.steps, waiting)))
        found = self._copies[procedure, waiting]
        assert isinstance(found, Procedure)
        return found


def _all(span: Span, *tests: Expr) -> Expr:
    return Logic(FLAG, span, tests, is_or=False)


def _for_some(choice: Choice, variable: Variable, test: Expr, copy: Callable[[Expr], Expr]) -> Expr:
    """Whether the test holds for some way to make the choice."""
    values, span = copy(choice.source), choice.source.span
    if choice.count:
        values = apply(builtins.SELECTIONS, span, values, *map(copy, choice.count), type=list_of(values.type))
    if choice.when:
        skipped = const((variable.type.nothing,), values.type, span)
        values = If(values.type, span, (copy(choice.when), values, skipped))
    return Loop(FLAG, span, (values, test), "any", variable)


def _is_blind_draw(deal: Command) -> Expr:
    """A deal from a place that is not `ordered` takes its cards at random."""
    (number, source, targets, _), span = deal.args, deal.span
    is_random = apply(builtins.NOT, span, apply(builtins.IS_ORDERED, span, source))
    some = apply(builtins.GT, span, number, const(0, NUMBER, span))
    return _all(span, is_random, some, apply(builtins.TRUTH, span, targets))
