"""Cuts the flow into blocks at each `ask`.

A local that outlives a pause has a slot of its own. Before a rule runs anything that can lead back to it, it
pushes its slots on the stack, and it pops them afterwards. The stack is a list slot beside each such slot, so
that every value on it has a type, and a game with no such rule has no stack.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from interpreter.ir.facts import is_total
from interpreter.ir.layout import ANSWER, Layout, Slot
from interpreter.ir.program import Menu, Program, Shortcut, Site
from interpreter.lowering.optimiser import lookup
from interpreter.lowering.results import judging
from rulesdsl import builtins, limits
from rulesdsl.builtins import Builtin
from rulesdsl.diagnostics import Span
from rulesdsl.model.declarations import Action, Choice, Model
from rulesdsl.model.expressions import Const, Expr, Local, Switch, Variable, apply, const, end_of, local
from rulesdsl.model.steps import (
    Announce,
    Ask,
    Bind,
    Branch,
    End,
    ForEach,
    Jump,
    Pause,
    Pick,
    Procedure,
    Recall,
    Run,
    Step,
    Steps,
    Stop,
    Store,
    While,
    walk,
)
from rulesdsl.model.types import NUMBER, PLAYER, PLAYERS, Type, list_of

Routine = Procedure | Action
_NUMBERS = list_of(NUMBER)


@dataclass(frozen=True)
class _Frame:
    """Where the steps being cut stand."""

    routine: Routine
    live: tuple[Variable, ...]  # its stored locals that are in scope
    on_stop: Steps
    way_back: Expr | None = None  # the block that it returns to, if nothing else follows these steps


def cut_flow(layout: Layout, lowered: Callable[[Steps], Steps], span: Span) -> Program:
    return _Cutter(layout, lowered, span).cut()


class _CallGraph:
    """Which rules lead to which. An `ask` leads to the actions that answer it."""

    def __init__(self, model: Model, lowered: Callable[[Steps], Steps]) -> None:
        self._model = model
        self._action_steps = cache(lambda action: lowered(action.steps))
        self.callees, self.reach, self.leaves = cache(self._callees), cache(self._reach), cache(self._leaves)

    def body(self, routine: Routine) -> Steps:
        return routine.steps if isinstance(routine, Procedure) else self._action_steps(routine)

    def targets(self, step: Step) -> Sequence[Routine]:
        if isinstance(step, Ask):
            return self._model.prompts[step.prompt].actions
        return [step.procedure] if isinstance(step, Run) else []

    def leads_to(self, starts: Sequence[Routine], routine: Routine) -> bool:
        return any(routine in self.reach(start) for start in starts)

    def must_cut(self, step: Step) -> bool:
        """Whether it may not come straight back."""
        inner = (each for each in walk([step]) if isinstance(each, Ask | Run))
        return any(
            isinstance(each, Ask) or any(map(self.leaves, self.reach(each.procedure))) for each in inner
        )

    def _callees(self, routine: Routine) -> list[Routine]:
        return [callee for step in walk(self.body(routine)) for callee in self.targets(step)]

    def _reach(self, routine: Routine) -> list[Routine]:
        found, seen = [routine], {routine}
        for each in found:
            found += [callee for callee in dict.fromkeys(self.callees(each)) if callee not in seen]
            seen.update(self.callees(each))
        return found

    def _leaves(self, routine: Routine) -> bool:
        return any(isinstance(step, Ask | End) for step in walk(self.body(routine)))


class _Cutter:
    def __init__(self, layout: Layout, lowered: Callable[[Steps], Steps], span: Span) -> None:
        self._layout, self._lowered, self._span = layout, lowered, span
        self._graph = graph = _CallGraph(layout.model, lowered)
        self._main = Procedure("", (), lowered((Run(span, (), layout.model.main), End(span, ()))))
        routines = graph.reach(self._main)
        self._callers = Counter(callee for routine in routines for callee in graph.callees(routine))
        self._actions = [action for action in layout.model.actions.values() if action in self._callers]
        self._blocks: list[list[Step]] = [[]]
        self._out = self._blocks[0]
        self._entries = [self._new_block() for _ in self._actions]
        self._procedures: dict[Procedure, tuple[int, Variable]] = {}
        self._slots: dict[Variable, int] = {}
        self._stacks: dict[Variable, Variable] = {}
        self._waiting, self._depth = Variable("waiting", PLAYERS), Variable("depth", NUMBER)

        self._asks = [step for each in routines for step in walk(graph.body(each)) if isinstance(step, Ask)]
        prompts = {ask.prompt: layout.model.prompts[ask.prompt] for ask in self._asks}
        menus = {name: Menu(each, tuple(map(self._slot, each.parameters))) for name, each in prompts.items()}
        self._sites = [Site(menus[ask.prompt], ask.span) for ask in self._asks]
        # For each site: where play goes on after a move, and after one that `ends` the asking.
        self._onward = [self._new_block() for _ in self._asks]
        self._ended = [
            self._new_block() if ask.repeats else at for ask, at in zip(self._asks, self._onward, strict=True)
        ]

    def cut(self) -> Program:
        layout = self._layout
        self._sequence(self._main.steps, _Frame(self._main, (), ()))
        for number, action in enumerate(self._actions):
            self._action(number, action)
        finish = self._start(self._new_block())
        result, *_ = (layout.add_slot(Slot(NUMBER, 0)) for _ in range(layout.players + 1))
        self._out += self._lowered(judging(layout, result, self._span))
        blocks, waiting = list(map(tuple, self._blocks)), self._slot(self._waiting)
        return Program(layout, self._actions, blocks, self._entries, self._sites, finish, waiting, result)

    def _new_block(self) -> int:
        self._blocks.append([])
        return len(self._blocks) - 1

    def _start(self, block: int) -> int:
        self._out = self._blocks[block]
        return block

    def _number(self, value: int) -> Expr:
        return const(value, NUMBER, self._span)

    def _jump(self, block: int) -> Step:
        return Jump(self._span, (self._number(block),))

    def _apply(self, builtin: Builtin, *args: Expr, type: Type | None = None) -> Expr:
        return apply(builtin, self._span, *args, type=type)

    def _at(self, items: Expr, index: int, type: Type) -> Expr:
        return self._apply(builtins.LOOKUP, items, self._number(index), type=type)

    def _slice(self, items: Expr, start: int, stop: int = limits.LIST_ITEMS) -> Expr:
        return self._apply(builtins.SLICE, items, self._number(start), self._number(stop), type=items.type)

    def _slot(self, variable: Variable) -> int:
        if variable not in self._slots:
            self._slots[variable] = self._layout.add_slot(Slot(variable.type, variable.type.nothing))
        return self._slots[variable]

    def _read(self, variable: Variable) -> Expr:
        return self._apply(builtins.SLOT, self._number(self._slot(variable)), type=variable.type)

    def _write(self, variable: Variable, value: Expr) -> None:
        self._out.append(Store(value.span, (self._read(variable), value)))

    def _append(self, variable: Variable, item: Expr) -> None:
        more = self._apply(builtins.LIST, item, type=variable.type)
        self._write(variable, self._apply(builtins.JOIN, self._read(variable), more, type=variable.type))

    def _stored(self, expr: Expr) -> Expr:
        if isinstance(expr, Local) and expr.variable in self._slots:
            return replace(self._read(expr.variable), span=expr.span)
        return expr if expr.reads.isdisjoint(self._slots) else expr.map(self._stored)

    def _sequence(self, steps: Steps, frame: _Frame) -> None:
        cuts = [index for index, step in enumerate(steps) if self._graph.must_cut(step)]
        last_use = {variable: index for index, step in enumerate(steps) for variable in _mentions(step)}
        for index, step in enumerate(steps):
            fresh = (
                step.variable if isinstance(step, Bind | Pick) and step.variable not in self._slots else None
            )
            if fresh and any(index < cut <= last_use.get(fresh, 0) for cut in cuts):
                self._slot(fresh)
                frame = replace(frame, live=(*frame.live, fresh))
            if index in cuts:
                self._cut(step, frame if index == len(steps) - 1 else replace(frame, way_back=None))
            else:
                self._out += self._whole((step,), frame)

    def _whole(self, steps: Steps, frame: _Frame) -> Steps:
        kept: list[Step] = []
        for step in steps:
            step = step.map(self._stored, lambda block: self._whole(block, frame))
            if isinstance(step, Stop):
                kept += self._whole(frame.on_stop, frame)
            elif isinstance(step, Bind) and step.variable in self._slots:
                kept.append(Store(step.span, (self._read(step.variable), *step.args)))
            elif isinstance(step, Pick) and step.variable in self._slots:
                picked = replace(step.variable)
                store = Store(step.span, (self._read(step.variable), local(picked, step.span)))
                kept += [replace(step, variable=picked), store]
            else:
                kept.append(step)
        return tuple(kept)

    def _cut(self, step: Step, frame: _Frame) -> None:
        args, inside = tuple(map(self._stored, step.args)), replace(frame, way_back=None)
        if isinstance(step, Branch):
            after = self._new_block()
            arms = [partial(self._sequence, block, frame) for block in step.blocks]
            self._branch(args[0], (arms[0], after), (arms[1], after))
            self._start(after)
        elif isinstance(step, While):
            self._loop(args[0], lambda: self._sequence(step.blocks[0], inside))
        elif isinstance(step, ForEach):
            self._for_each(step, args[0], inside)
        elif isinstance(step, Run):
            self._run(step, args, frame)
        else:
            assert isinstance(step, Ask)
            self._ask(step, args, frame)

    def _branch(self, condition: Expr, *arms: tuple[Callable[[], None], int]) -> None:
        """Each arm writes its steps, and then goes on at a block."""
        out, openings = self._out, [list[Step]() for _ in arms]
        for self._out, (write, then) in zip(openings, arms, strict=True):
            write()
            self._out.append(self._jump(then))
        out.append(Branch(condition.span, (condition,), blocks=tuple(map(tuple, openings))))

    def _loop(self, condition: Expr, body: Callable[[], None], after: int | None = None) -> None:
        head, after = self._new_block(), after or self._new_block()
        self._out.append(self._jump(head))
        self._start(head)
        self._branch(condition, (body, head), (lambda: None, after))
        self._start(after)

    def _for_each(self, step: ForEach, items: Expr, frame: _Frame) -> None:
        done, kept = Variable("done", NUMBER), Variable("items", items.type)
        frame = replace(frame, live=(*frame.live, done))
        if not isinstance(items, Const):
            self._write(kept, items)
            items, frame = self._read(kept), replace(frame, live=(*frame.live, kept))
        self._write(done, self._number(0))
        item = self._apply(builtins.LOOKUP, items, self._read(done), type=step.variable.type)
        count = Store(
            step.span, (self._read(done), self._apply(builtins.ADD, self._read(done), self._number(1)))
        )
        body = (Bind(step.span, (item,), step.variable), count, *step.blocks[0])
        more = self._apply(builtins.LT, self._read(done), self._apply(builtins.COUNT, items))
        self._loop(more, lambda: self._sequence(body, frame))

    def _push(self, variables: Sequence[Variable] | None, span: Span) -> None:
        if variables is not None:
            self._write(self._depth, apply(builtins.DEEPER, span, self._read(self._depth)))
            for variable in variables:
                stack = self._stacks.setdefault(variable, Variable(variable.name, list_of(variable.type)))
                self._append(stack, self._read(variable))

    def _pop(self, variables: Sequence[Variable] | None) -> None:
        if variables is not None:
            self._write(self._depth, self._apply(builtins.SUBTRACT, self._read(self._depth), self._number(1)))
            for variable in variables:
                stack = self._stacks[variable]
                self._write(variable, end_of(self._read(stack), is_last=True))
                self._write(stack, self._slice(self._read(stack), 0, -1))

    def _to_save(self, step: Step, frame: _Frame) -> Sequence[Variable] | None:
        return frame.live if self._graph.leads_to(self._graph.targets(step), frame.routine) else None

    def _run(self, step: Run, args: tuple[Expr, ...], frame: _Frame) -> None:
        procedure, span, after = step.procedure, step.span, self._new_block()
        if self._callers[procedure] == 1:
            given = (
                Bind(span, (value,), name) for name, value in zip(procedure.parameters, args, strict=True)
            )
            self._sequence((*given, *procedure.steps), replace(frame, on_stop=(self._jump(after),)))
            self._out.append(self._jump(after))
            self._start(after)
            return
        saved = self._to_save(step, frame)
        # A rule that ends by leading back to itself has nothing to come back to, so it needs no stack.
        way_back = frame.way_back if saved is not None else None
        saved = None if way_back else saved
        entry, link = self._procedure(procedure)
        # The arguments may read the very parameters that they replace.
        names, values = (*procedure.parameters, link), (*args, way_back or self._number(after))
        copies = [replace(name) for name in names]
        self._out += [Bind(span, (value,), copy) for copy, value in zip(copies, values, strict=True)]
        self._push(saved, span)
        for name, copy in zip(names, copies, strict=True):
            self._write(name, local(copy, span))
        self._out.append(self._jump(entry))
        self._start(after)
        self._pop(saved)

    def _procedure(self, procedure: Procedure) -> tuple[int, Variable]:
        """Its first block, and the local that says which block it returns to."""
        if procedure not in self._procedures:
            out, link = self._out, Variable("return", NUMBER)
            self._procedures[procedure] = self._start(self._new_block()), link
            for parameter in procedure.parameters:
                self._slot(parameter)
            leave = (Jump(self._span, (self._read(link),)),)
            self._sequence(
                procedure.steps, _Frame(procedure, (*procedure.parameters, link), leave, self._read(link))
            )
            self._out += leave
            self._out = out
        return self._procedures[procedure]

    def _ask(self, step: Ask, args: tuple[Expr, ...], frame: _Frame) -> None:
        number, saved = self._asks.index(step), self._to_save(step, frame)
        who, *arguments = args[step.repeats :]

        def ask_once() -> None:
            self._push(saved, step.span)
            for parameter, argument in zip(
                self._sites[number].menu.prompt.parameters, arguments, strict=True
            ):
                self._write(parameter, argument)
            if step.is_simultaneous:
                self._ask_all(number, who)
            elif step.skips_if_forced:
                shortcut = self._sites[number].shortcut = Shortcut(self._new_block(), self._ended[number])
                no_move = const((), _NUMBERS, step.span)
                self._out += [Recall(step.span, (who, no_move), number), self._jump(shortcut.block)]
                self._start(self._onward[number])
            else:
                self._out.append(Pause(step.span, (who,), number))
                self._start(self._onward[number])
            self._pop(saved)

        if not step.repeats:
            ask_once()
            return
        self._loop(args[0], ask_once, after := self._new_block())
        self._start(self._ended[number])
        self._pop(saved)
        self._out.append(self._jump(after))
        self._start(after)

    def _ask_all(self, number: int, players: Expr) -> None:
        site, answers, waiting = (
            self._sites[number],
            Variable("answers", list_of(ANSWER)),
            self._read(self._waiting),
        )
        site.answers, site.collector, prompt = self._slot(answers), self._new_block(), site.menu.prompt
        numbers = [self._actions.index(action) for action in prompt.actions]

        def by_action(
            action: Expr, type: Type, case: Callable[[int, tuple[Choice, ...]], list[Expr]]
        ) -> Expr:
            cases = (
                self._apply(builtins.LIST, *case(each, self._actions[each].choices), type=type)
                for each in numbers
            )
            positions = [numbers.index(each) if each in numbers else 0 for each in range(len(self._actions))]
            switch = Switch(type, self._span, (lookup(positions, action, NUMBER), *cases))
            return switch if len(numbers) > 1 else switch.args[1]

        def as_kept(action: int, choices: tuple[Choice, ...]) -> list[Expr]:
            values = [
                self._at(self._apply(builtins.ANSWER), at, _held(each)) for at, each in enumerate(choices, 1)
            ]
            values = [self._apply(builtins.ASKED), self._number(action), *values]
            return [
                each if each.type.is_list else self._apply(builtins.LIST, each, type=_NUMBERS)
                for each in values
            ]

        def collect() -> None:
            self._out.append(Pause(site.span, (end_of(waiting),), number))
            self._start(site.collector or 0)
            self._append(
                answers, by_action(self._at(self._apply(builtins.ANSWER), 0, NUMBER), ANSWER, as_kept)
            )
            self._write(self._waiting, self._slice(waiting, 1))

        oldest = Variable("answer", ANSWER)

        def part(at: int, type: Type) -> Expr:
            items = self._at(local(oldest, self._span), at, type if type.is_list else list_of(type))
            return items if type.is_list else self._at(items, 0, type)

        def as_made(action: int, choices: tuple[Choice, ...]) -> list[Expr]:
            return [self._number(action), *(part(at, _held(each)) for at, each in enumerate(choices, 2))]

        def run_oldest() -> None:
            is_nested = any(self._graph.leads_to(self._graph.callees(each), each) for each in prompt.actions)
            saved = (answers, *prompt.parameters) if is_nested else None
            self._out.append(Bind(site.span, (end_of(self._read(answers)),), oldest))
            self._write(answers, self._slice(self._read(answers), 1))
            self._push(saved, site.span)
            move = by_action(part(1, NUMBER), _NUMBERS, as_made)
            self._out.append(Recall(site.span, (part(0, PLAYER), move), number))
            self._out.append(Jump(site.span, (lookup(self._entries, part(1, NUMBER), NUMBER),)))
            self._start(self._onward[number])
            self._pop(saved)

        self._write(answers, const((), answers.type, site.span))
        self._write(self._waiting, self._apply(builtins.UNIQUE, players, type=PLAYERS))
        self._loop(self._apply(builtins.TRUTH, waiting), collect)
        self._loop(self._apply(builtins.TRUTH, self._read(answers)), run_oldest)

    def _action(self, number: int, action: Action) -> None:
        span, site = action.span, Variable("site", NUMBER)
        offering = [at for at, each in enumerate(self._sites) if action in each.menu.prompt.actions]

        def by_site(table: Sequence[int]) -> Expr:
            is_same = len({table[at] for at in offering}) == 1
            return self._number(table[offering[0]]) if is_same else lookup(table, local(site, span), NUMBER)

        given = {site: self._apply(builtins.SITE), action.me: self._apply(builtins.ASKED)}
        for at, variable in enumerate(action.inputs):
            slots = [each.menu.arguments[at] if at < len(each.menu.arguments) else 0 for each in self._sites]
            given[variable] = self._apply(builtins.SLOT, by_site(slots), type=variable.type)
        for at, choice in enumerate(action.choices, 1):
            value = self._at(self._apply(builtins.ANSWER), at, _held(choice))
            given[choice.variable] = end_of(value) if choice.when and not choice.count else value
        told = [
            *((action.label or ()) if action.log is None else action.log),
            action.seen_by,
            *(choice.seen_by for choice in action.choices),
        ]
        words = Announce(span, tuple(each for each in told if each and not isinstance(each, str)), number)
        announce, test = self._lowered((words, Jump(span, (action.ends,))))
        leave = [(Jump(span, (by_site(table),)),) for table in (self._ended, self._onward)]
        ends = test.args[0]
        on_stop = (
            leave[not ends.value]
            if isinstance(ends, Const)
            else (Branch(span, (ends,), blocks=tuple(leave)),)
        )
        announce = replace(announce, args=tuple(each for each in announce.args if not is_total(each)))
        opening = (Bind(span, (value,), variable) for variable, value in given.items())
        self._start(self._entries[number])
        self._sequence((*opening, announce, *self._graph.body(action), *on_stop), _Frame(action, (), on_stop))


def _held(choice: Choice) -> Type:
    """The type of a choice's value in a move."""
    return choice.item_type if choice.is_plain else list_of(choice.item_type)


def _mentions(step: Step) -> Iterable[Variable]:
    for each in walk([step]):
        yield from (variable for argument in each.args for variable in argument.reads)
        yield from [each.variable] if isinstance(each, Bind) else []
