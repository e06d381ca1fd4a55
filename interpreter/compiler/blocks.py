"""Cuts the flow into blocks at each `ask`, so that a paused game is only a site's number and some slots.

A block is steps that end by leaving it, through one of these:

| op | args | data |
|---|---|---|
| `jump` | | a block's number |
| `return` | a block's number | |
| `pause` | the player, or the players who choose at once | a Site |
| `resume` | a site's number, whether the action `ends` the asking | the Action |
| `next_answer` | | the Site whose next stored answer is to run |
| `end` | | |
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from interpreter.compiler.layout import Slot
from interpreter.compiler.resolver import Resolver
from rulesdsl.diagnostics import Span
from rulesdsl.model.declarations import Action, Prompt
from rulesdsl.model.expressions import Expr, Variable, const, local
from rulesdsl.model.steps import Procedure, Step, Steps, walk
from rulesdsl.model.types import FLAG, NUMBER, Type, list_of

_ASKS = ("ask", "ask_while", "ask_each")
ANSWERS = list_of(Type("answer"))


@dataclass(eq=False)
class Site:
    """One `ask` in the rules."""

    number: int
    prompt: Prompt
    span: Span
    next_block: int  # where play goes on after a move
    ended_block: int  # the same, after a move that `ends` the asking
    answers: int | None = None  # if all choose at once, the slot that keeps their (player, move) pairs


@dataclass(eq=False)
class Flow:
    blocks: list[Steps] = field(default_factory=list)
    sites: list[Site] = field(default_factory=list)
    start: int = 0
    # Each starts with `me` and the choices as locals.
    actions: dict[Action, Steps] = field(default_factory=dict)
    # The locals that outlive a pause.
    slots: dict[Variable, int] = field(default_factory=dict)


def cut_flow(resolver: Resolver) -> Flow:
    return _Cutter(resolver).cut()


def stored(expr: Expr, slots: dict[Variable, int]) -> Expr:
    """`expr`, reading those locals from their slots."""
    if expr.op == "local" and expr.data in slots:
        return Expr("slot", expr.type, expr.span, (const(slots[expr.data], NUMBER, expr.span),))
    return expr.map(lambda argument: stored(argument, slots))


class _Cutter:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._flow = Flow()
        self._is_cut: dict[Procedure, bool] = {}
        # For each procedure that is cut: its first block, and the local that says where to go back to.
        self._entries: dict[Procedure, tuple[int, Variable]] = {}

    def cut(self) -> Flow:
        model = self._resolver.layout.model
        span = model.main.steps[0].span if model.main.steps else self._resolver.layout.faces[0].design.span
        end = (Step("end", span),)
        self._flow.start = self._block(self._sequence(self._resolver.steps(model.main.steps), end, end))
        return self._flow

    def _block(self, steps: Steps = ()) -> int:
        self._flow.blocks.append(steps)
        return len(self._flow.blocks) - 1

    def _shared(self, steps: Steps, span: Span) -> Steps:
        """A way into `steps` that is cheap to repeat."""
        return (
            steps
            if len(steps) == 1 and not steps[0].blocks
            else (Step("jump", span, data=self._block(steps)),)
        )

    def _store(self, variable: Variable) -> Variable:
        if variable not in self._flow.slots:
            self._flow.slots[variable] = self._resolver.layout.add_slot(
                Slot(variable.type, variable.type.nothing)
            )
        return variable

    def _read(self, variable: Variable, span: Span) -> Expr:
        return stored(local(variable, span), self._flow.slots)

    def _set(self, variable: Variable, value: Expr) -> Step:
        return Step("set", value.span, (self._read(self._store(variable), value.span), value))

    def _must_cut(self, step: Step) -> bool:
        return any(
            each.op in _ASKS or (each.op == "run" and self._leaves(each.data)) for each in walk([step])
        )

    def _leaves(self, procedure: Procedure) -> bool:
        """Whether a run of it may not come straight back."""
        if procedure not in self._is_cut:
            steps = procedure.steps
            self._is_cut[procedure] = any(map(self._must_cut, steps)) or any(
                each.op == "end" for each in walk(steps)
            )
        return self._is_cut[procedure]

    def _sequence(self, steps: Steps, after: Steps, on_stop: Steps) -> Steps:
        cuts = [index for index, step in enumerate(steps) if self._must_cut(step)]
        for step in steps[: cuts[-1]] if cuts else ():
            if step.op in ("let", "pick"):
                self._store(step.data)
        for index in reversed(range(len(steps))):
            step = steps[index]
            after = (
                self._cut(step, after, on_stop) if index in cuts else (*self._whole(step, on_stop), *after)
            )
        return after

    def _whole(self, step: Step, on_stop: Steps) -> Steps:
        if step.op == "stop":
            return on_stop
        args = tuple(stored(argument, self._flow.slots) for argument in step.args)
        if step.op in ("let", "set_local") and step.data in self._flow.slots:
            return (self._set(step.data, args[0]),)
        if step.op == "pick" and step.data in self._flow.slots:
            picked = Variable(step.data.name, step.data.type)
            return replace(step, args=args, data=picked), self._set(step.data, local(picked, step.span))
        blocks = tuple(
            tuple(inner for each in block for inner in self._whole(each, on_stop)) for block in step.blocks
        )
        return (replace(step, args=args, blocks=blocks),)

    def _cut(self, step: Step, after: Steps, on_stop: Steps) -> Steps:
        step = replace(step, args=tuple(stored(argument, self._flow.slots) for argument in step.args))
        after = self._shared(after, step.span)
        if step.op == "if":
            return (
                replace(step, blocks=tuple(self._sequence(block, after, on_stop) for block in step.blocks)),
            )
        if step.op == "while":
            return self._loop(
                step.args[0], lambda again: self._sequence(step.blocks[0], again, on_stop), after
            )
        if step.op == "for":
            return self._for(step, after, on_stop)
        if step.op == "run":
            return self._run(step, after)
        return self._ask(step, after)

    def _loop(self, condition: Expr, body: Callable[[Steps], Steps], after: Steps) -> Steps:
        head = self._block()
        again = (Step("jump", condition.span, data=head),)
        self._flow.blocks[head] = (Step("if", condition.span, (condition,), (body(again), after)),)
        return again

    def _for(self, step: Step, after: Steps, on_stop: Steps) -> Steps:
        span, items, start = step.span, step.args[0], list[Step]()
        if items.op != "const":
            kept = Variable("", items.type)
            start.append(self._set(kept, items))
            items = self._read(kept, span)
        counter = Variable("", NUMBER)
        start.append(self._set(counter, const(0, NUMBER, span)))
        done = self._read(counter, span)
        advance = (
            self._set(step.data, Expr("lookup", step.data.type, span, (items, done))),
            self._set(counter, Expr("add", NUMBER, span, (done, const(1, NUMBER, span)))),
        )
        total = self._resolver.simplifier.simplify(Expr("count", NUMBER, span, (items,)))
        more = Expr("lt", FLAG, span, (done, total))
        return *start, *self._loop(
            more, lambda again: advance + self._sequence(step.blocks[0], again, on_stop), after
        )

    def _run(self, step: Step, after: Steps) -> Steps:
        procedure, span = step.data, step.span
        if procedure not in self._entries:
            for parameter in procedure.parameters:
                self._store(parameter)
            way_back = self._store(Variable("", NUMBER))
            leave = (Step("return", span, (self._read(way_back, span),)),)
            self._entries[procedure] = self._block(self._sequence(procedure.steps, leave, leave)), way_back
        entry, way_back = self._entries[procedure]
        given = [self._set(*pair) for pair in zip(procedure.parameters, step.args, strict=True)]
        return (
            *given,
            self._set(way_back, const(self._target(after), NUMBER, span)),
            Step("jump", span, data=entry),
        )

    def _target(self, steps: Steps) -> int:
        return int(steps[0].data) if steps[0].op == "jump" else self._block(steps)

    def _ask(self, step: Step, after: Steps) -> Steps:
        prompt, span, onward = step.data, step.span, self._target(after)
        who, *arguments = step.args[1:] if step.op == "ask_while" else step.args
        site = Site(len(self._flow.sites), prompt, span, onward, onward)
        self._flow.sites.append(site)
        given = tuple(self._set(*pair) for pair in zip(prompt.parameters, arguments, strict=True))
        inputs = tuple(
            self._set(variable, self._read(parameter, span))
            for action in prompt.actions
            for variable, parameter in zip(action.inputs, prompt.parameters, strict=False)
        )
        for action in prompt.actions:
            self._action(action)
        pause = (*given, *inputs, Step("pause", span, (who,), data=site))
        if step.op == "ask_while":
            pause = self._loop(step.args[0], lambda again: pause, after)
            site.next_block = self._target(pause)
        elif step.op == "ask_each":
            answers = self._store(Variable("", ANSWERS))
            site.answers = self._flow.slots[answers]
            some_left = Expr("truth", FLAG, span, (self._read(answers, span),))
            run_all = self._loop(
                some_left, lambda again: (*inputs, Step("next_answer", span, data=site)), after
            )
            site.next_block = site.ended_block = self._target(run_all)
        return pause

    def _action(self, action: Action) -> None:
        if action in self._flow.actions:
            return
        span, steps = action.span, self._resolver.steps(action.steps)
        site, ends = Expr("site", NUMBER, span), self._resolver.expression(action.ends)
        keep: list[Step] = []
        if any(map(self._must_cut, steps)):
            asked_at = Variable("", NUMBER)
            given = (action.me, *(choice.variable for choice in action.choices))
            keep = [self._set(asked_at, site), *(self._set(each, local(each, span)) for each in given)]
            site = self._read(asked_at, span)
        resume = (Step("resume", span, (site, stored(ends, self._flow.slots)), data=action),)
        self._flow.actions[action] = (*keep, *self._sequence(steps, resume, resume))
