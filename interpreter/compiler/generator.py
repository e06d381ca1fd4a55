"""Writes and loads the Python for a whole game."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from interpreter.compiler.analysis import slot_values
from interpreter.compiler.blocks import Site, stored
from interpreter.compiler.emit_expressions import ExpressionEmitter
from interpreter.compiler.emit_moves import MoveEmitter
from interpreter.compiler.emit_steps import MOST_SITES_TESTED, StepEmitter
from interpreter.compiler.inlining import rehearsal, size
from interpreter.compiler.writer import Module
from interpreter.runtime.move_tables import MoveMaker
from interpreter.runtime.position import Position
from rulesdsl.limits import STEPS_IN_A_MOVE
from rulesdsl.model.declarations import Action, Prompt
from rulesdsl.model.expressions import Expr, Function, Variable, const
from rulesdsl.model.steps import Procedure, walk
from rulesdsl.model.types import PLAYERS, list_of

if TYPE_CHECKING:
    from interpreter.compiler.program import Program

Reader = Callable[[Position], tuple[Any, ...]]


class Generator:
    def __init__(self, program: Program) -> None:
        self.program, self.resolver = program, program.resolver
        self.layout, self.flow = program.layout, program.flow
        self.module = Module()
        self.inliner = self.resolver.inliner
        self.blocks = [self.inliner.steps(steps, {}) for steps in self.flow.blocks]
        self.makers = {
            action: MoveMaker(self.layout, action, index) for index, action in enumerate(program.actions)
        }
        self.listers: dict[Prompt, str] = {site.prompt: f"lister{site.number}" for site in self.flow.sites}
        self.sites_offering: dict[Action, list[Site]] = defaultdict(list)
        for site in self.flow.sites:
            for action in site.prompt.actions:
                self.sites_offering[action].append(site)
        self.block_sizes = [
            sum(1 + sum(map(size, step.args)) for step in walk(steps)) for steps in self.blocks
        ]
        every_step = walk(
            step for steps in [*self.flow.blocks, *self.flow.actions.values()] for step in steps
        )
        self.slot_values = slot_values(every_step, self.flow.slots.values())

        self.keeps_face_up = self.layout.model.reads_face_up
        cards, faces = self.layout.cards, self.layout.faces
        self.names_follow_sides = any(
            faces[card.faces[0]].name != faces[card.faces[-1]].name for card in cards
        )
        self.names_repeat = self.names_follow_sides or len(
            {faces[card.faces[0]].name for card in cards}
        ) < len(cards)
        self._names: dict[Function | Procedure | int, str] = {}
        self._unwritten: list[Callable[[], None]] = []

    def generate(self) -> dict[str, Any]:
        """Gives the generated module's names: `blocks`, `listers`, `actions` and `finish`."""
        module, sites = self.module, self.flow.sites
        for index, action in enumerate(self.program.actions):
            self._action(f"action{index}", action)
            self.makers[action].run = module.globals[f"action{index}"]
        for prompt, name in self.listers.items():
            lister = MoveEmitter(self, prompt)
            lister.emit()
            module.define(name, ["me"], lister.body, prompt.span)
        self._finish()
        entries = {number: self.block(number) for number in self._entries()}
        self._write_routines()
        names = module.globals
        names["blocks"] = {number: names[name] for number, name in entries.items()}
        names["next_blocks"] = [site.next_block for site in sites]
        names["ended_blocks"] = [site.ended_block for site in sites]
        names["listers"] = [names[self.listers[site.prompt]] for site in sites]
        names["actions"] = [maker.run for maker in self.makers.values()]
        return names

    def _entries(self) -> set[int]:
        """The blocks that are reached by their numbers."""
        entries = {self.flow.start} | {
            site.next_block for site in self.flow.sites if site.answers is not None
        }
        for sites in self.sites_offering.values():
            entries |= {
                block
                for site in sites
                for block in (site.next_block, site.ended_block)
                if len(sites) > MOST_SITES_TESTED
            }
        for step in walk(step for steps in self.blocks for step in steps):
            if step.op == "return":
                targets = self.slot_values.get(step.args[0].args[0].data) or range(len(self.blocks))
                entries |= set(targets) if len(targets) > 1 else set()
        return entries

    def _action(self, name: str, action: Action) -> None:
        out = StepEmitter(self)
        out.names[action.me] = "me"
        out.analysis.locals[action.me] = frozenset(range(1, self.layout.players + 1))
        names = [out.names.setdefault(choice.variable, out.fresh()) for choice in action.choices]
        if names:
            out.body.add(f"{', '.join(names)}, = values")
        for choice, chosen in zip(action.choices, names, strict=True):
            if choice.when:
                out.body.add(f"if {chosen} is None: {chosen} = {out.constant(choice.variable.type.nothing)}")
            elif not choice.count:
                out.analysis.locals[choice.variable] = out.analysis.items(
                    self.resolver.expression(choice.source)
                )
        inputs = {variable: self.flow.slots[variable] for variable in action.inputs}
        logged = (self.resolver.expression(piece) for piece in action.log or () if isinstance(piece, Expr))
        out.steps(rehearsal(stored(piece, inputs) for piece in logged))
        out.steps(self.inliner.steps(self.flow.actions[action], {}))
        self.module.define(name, ["me", "values"], out.body, action.span)

    def _for_each_player(self, expr: Expr) -> Expr:
        players = const(tuple(range(1, self.layout.players + 1)), PLAYERS, expr.span)
        return Expr("map", list_of(expr.type), expr.span, (players, expr), self.layout.model.scoring.player)

    def _finish(self) -> None:
        scoring, out = self.layout.model.scoring, ExpressionEmitter(self)
        given = [
            expr and self.resolver.expression(self._for_each_player(expr))
            for expr in (scoring.wins, scoring.score)
        ]
        out.note_repeats(filter(None, given))
        names = [out.atom(expr) if expr else "None" for expr in given]
        out.body.add(f"p.result = {out.call(self.program.judge, *names)}; p.asked = 0; p.legal = ()")
        self.module.define("finish", [], out.body, self.flow.blocks[0][0].span)

    def reader(self, exprs: Iterable[Expr], per_player: bool = False, single: bool = False) -> Reader:
        """A function of a position that gives the expressions' values, or with `single` the only one's."""
        out, name = ExpressionEmitter(self), self.module.fresh("reader")
        ready = [
            self.resolver.expression(self._for_each_player(expr) if per_player else expr) for expr in exprs
        ]
        out.note_repeats(ready)
        out.body.add(f"p.fuel = {STEPS_IN_A_MOVE}")
        values = [out.atom(expr) for expr in ready]
        out.body.add(
            f"return {values[0]}" if single else f"return ({''.join(f'{each}, ' for each in values)})"
        )
        self.module.define(name, [], out.body, self.flow.blocks[0][0].span)
        self._write_routines()
        return self.module.globals[name]  # type: ignore[no-any-return]

    def _write_routines(self) -> None:
        while self._unwritten:
            self._unwritten.pop()()

    def _parameters(self, out: ExpressionEmitter, parameters: tuple[Variable, ...]) -> list[str]:
        return [out.names.setdefault(parameter, out.fresh()) for parameter in parameters]

    def block(self, number: int) -> str:
        def write() -> None:
            out = StepEmitter(self)
            out.open_blocks.append(number)
            out.steps(self.blocks[number])
            self.module.define(self._names[number], [], out.body, self.blocks[number][0].span)

        return self._later(number, write)

    def function(self, function: Function) -> str:
        def write() -> None:
            out, body = ExpressionEmitter(self), function.body
            parameters = self._parameters(out, function.parameters)
            out.note_repeats([body])
            out.body.add(f"return {out.value(body)}")
            self.module.define(self._names[function], parameters, out.body, body.span)

        return self._later(function, write)

    def procedure(self, procedure: Procedure) -> str:
        def write() -> None:
            out = StepEmitter(self)
            parameters = self._parameters(out, procedure.parameters)
            out.steps(self.inliner.steps(procedure.steps, {}))
            span = (procedure.steps or self.flow.blocks[0])[0].span
            self.module.define(self._names[procedure], parameters, out.body, span)

        return self._later(procedure, write)

    def _later(self, routine: Function | Procedure | int, write: Callable[[], None]) -> str:
        if routine not in self._names:
            self._names[routine] = self.module.fresh("routine")
            self._unwritten.append(write)
        return self._names[routine]
