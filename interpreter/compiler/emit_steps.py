"""Python for steps. A block's function gives the next block to run, or None at a pause or the end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from interpreter.compiler.blocks import Site
from interpreter.compiler.emit_cards import CardEmitter
from interpreter.compiler.emit_expressions import ExpressionEmitter
from interpreter.compiler.layout import FIRST_REAL_SLOT, holds_cards
from interpreter.runtime import faults
from rulesdsl.model.expressions import Variable
from rulesdsl.model.steps import Step, Steps
from rulesdsl.model.types import CARD

if TYPE_CHECKING:
    from interpreter.compiler.generator import Generator

# To save calls, a function takes in the blocks that it jumps to, up to this many operations in all.
_OPERATIONS_TAKEN_IN = 150
# An action that is offered at more sites than this finds its way on through a table.
MOST_SITES_TESTED = 4


class StepEmitter(ExpressionEmitter):
    def __init__(self, generator: Generator) -> None:
        super().__init__(generator)
        self.open_blocks: list[int] = []
        self._room = _OPERATIONS_TAKEN_IN

    def steps(self, steps: Steps) -> None:
        for step in steps:
            self.body.forget()
            self.note_repeats(step.args)
            emit = getattr(self, f"_step_{step.op}", None)
            emit(step) if emit else CardEmitter(self, step).emit()
            if step.op in ("end", "stop"):
                break
        self.body.forget()

    def _declare(self, variable: Variable, code: str) -> None:
        self.name(variable, self.fresh())
        self.body.add(f"{self.names[variable]} = {code}")

    def _step_let(self, step: Step) -> None:
        self._declare(step.data, self.value(step.args[0]))

    def _step_pick(self, step: Step) -> None:
        pick = "pick_card" if step.data.type == CARD else "pick"
        self._declare(step.data, f"p.{pick}({self.constant(step.span)}, {self.value(step.args[0])})")

    def _step_set_local(self, step: Step) -> None:
        self.body.add(f"{self.names[step.data]} = {self.value(step.args[0])}")

    def _step_set(self, step: Step) -> None:
        index = step.args[0].args[0]
        slot = self.atom(index)
        if any(self.analysis.may_be(index, unreal) for unreal in range(FIRST_REAL_SLOT)):
            self.fail_if(f"{slot} < {FIRST_REAL_SLOT}", faults.no_owner, step)
        self.body.add(f"slots[{slot}] = {self.value(step.args[1])}")

    def _step_say(self, step: Step) -> None:
        told = [self.value(argument) for argument in step.args if not holds_cards(argument.type)]
        self.body.add(f"p.remarks.append(({', '.join([self.constant(step.data), *told])},))")

    def _step_rehearse(self, step: Step) -> None:
        fuel = self.keep("p.fuel")
        for argument in step.args:
            self.atom(argument)
        self.body.add(f"p.fuel = {fuel}")

    def _step_spend(self, step: Step) -> None:
        self.spend(step.data, step)

    def _step_if(self, step: Step) -> None:
        if not step.blocks[1]:
            with self.when(step.args[0]):
                self.steps(step.blocks[0])
            return
        with self.body.block(f"if {self.test(step.args[0])}"):
            self.steps(step.blocks[0])
        with self.body.block("else"):
            self.steps(step.blocks[1])

    def _step_while(self, step: Step) -> None:
        with self.body.block("while True"):
            self.body.add(f"if not {self.test(step.args[0])}: break")
            self.steps(step.blocks[0])

    def _step_for(self, step: Step) -> None:
        items, values = self.value(step.args[0]), self.analysis.items(step.args[0])
        self.name(step.data, self.fresh(), values)
        with self.body.block(f"for {self.names[step.data]} in {items}"):
            self.steps(step.blocks[0])

    def _step_run(self, step: Step) -> None:
        self.body.add(
            f"{self.generator.procedure(step.data)}({', '.join(['p', *map(self.value, step.args)])})"
        )

    def _step_stop(self, step: Step) -> None:
        self.body.add("return")

    def _step_end(self, step: Step) -> None:
        self.body.add("return finish(p)")

    def _jump(self, block: int) -> None:
        weight = self.generator.block_sizes[block]
        if (
            block in self.open_blocks
            or weight > self._room
            or self.body.depth > 12
            or len(self.open_blocks) > 12
        ):
            self.body.add(f"return {self.generator.block(block)}")
            return
        self._room -= weight
        self.open_blocks.append(block)
        self.steps(self.generator.blocks[block])
        self.open_blocks.pop()

    def _step_jump(self, step: Step) -> None:
        self._jump(step.data)

    def _step_return(self, step: Step) -> None:
        targets = self.analysis.values(step.args[0])
        if targets and len(targets) == 1:
            self._jump(next(iter(targets)))
        else:
            self.body.add(f"return blocks[{self.value(step.args[0])}]")

    def _step_resume(self, step: Step) -> None:
        ends = step.args[1]
        if ends.op != "const":
            with self.when(ends):
                self._resume(step, "ended_block")
        self._resume(step, "ended_block" if ends.op == "const" and ends.data else "next_block")

    def _resume(self, step: Step, way: str) -> None:
        sites = self.generator.sites_offering[step.data]
        site = self.atom(step.args[0]) if len(sites) > 1 else ""
        if len(sites) > MOST_SITES_TESTED:
            self.body.add(f"return blocks[{way}s[{site}]]")
            return
        room = self._room
        for each in sites[:-1]:
            with self.body.block(f"if {site} == {each.number}"):
                self._jump(getattr(each, way))
            self._room = room
        self._jump(getattr(sites[-1], way))

    def _step_pause(self, step: Step) -> None:
        site: Site = step.data
        player = self.atom(step.args[0])
        if site.answers is not None:
            self.body.add(f"return p.ask_all({self.constant(site)}, {player})")
            return
        if self.analysis.may_be(step.args[0], 0):
            self.fail_if(f"not {player}", faults.nobody_to_ask, site)
        self.body.add(f"p.site = {site.number}; p.asked = {player}")
        self.body.add(f"p.legal = legal = {self.generator.listers[site.prompt]}(p, {player})")
        self.fail_if("not legal", faults.no_legal_move, site, player)
        self.body.add("return")

    def _step_next_answer(self, step: Step) -> None:
        self.body.add(f"player, action, values = p.next_answer({self.constant(step.data)})")
        self.body.add("return actions[action](p, player, values)")
