"""Runs a program's blocks step by step, with none of the compiler's optimisations."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from interpreter.compiler.blocks import Site
from interpreter.compiler.layout import FIRST_REAL_SLOT
from interpreter.runtime import faults
from interpreter.runtime.evaluator import Locals
from interpreter.runtime.observed import ObservedPosition
from rulesdsl import limits
from rulesdsl.model.declarations import Action
from rulesdsl.model.expressions import Expr
from rulesdsl.model.steps import Step, Steps

# Running steps gives None if they ran out, a block's number to go on there, or one of these.
_HALT, _STOP = -1, -2
Exit = int | None


def action_names(position: ObservedPosition, action: Action, player: int, values: tuple[Any, ...]) -> Locals:
    """What an action's expressions can read, given the first so many of its choices."""
    names = {variable: position.slots[position.program.flow.slots[variable]] for variable in action.inputs}
    for choice, value in zip(action.choices, values, strict=False):
        names[choice.variable] = choice.variable.type.nothing if value is None else value
    return names | {action.me: player}


class Stepper:
    def __init__(
        self,
        position: ObservedPosition,
        on_move: Callable[[Action, Locals], None],
        on_say: Callable[[Step, list[Any]], None],
    ) -> None:
        self._position, self._program = position, position.program
        self._on_move, self._on_say = on_move, on_say
        self._evaluate = position.program.resolver.evaluator.evaluate
        position.fuel, position.depth = limits.STEPS_IN_A_MOVE, 0

    def go_on(self, block: Exit) -> None:
        while block is not None and block >= 0:
            block = self.run(self._program.flow.blocks[block], {})

    def begin(self, player: int, index: int, values: tuple[Any, ...]) -> Exit:
        action = self._program.actions[index]
        names = action_names(self._position, action, player, values)
        self._on_move(action, names)
        return self.run(self._program.flow.actions[action], names)

    def run(self, steps: Steps, names: Locals) -> Exit:
        for step in steps:
            if (exit := getattr(self, f"_{step.op}")(step, names)) is not None:
                return exit  # type: ignore[no-any-return]
        return None

    def _value(self, expr: Expr, names: Locals) -> Any:
        return self._evaluate(expr, self._position, names)

    def _values(self, step: Step, names: Locals) -> list[Any]:
        return [self._value(argument, names) for argument in step.args]

    def _move(self, step: Step, names: Locals) -> None:
        cards, place = self._values(step, names)
        self._position.move(step.span, cards, place, step.data, step.data.is_stack)

    def _deal(self, step: Step, names: Locals) -> None:
        number, source, targets = self._values(step, names)
        self._position.deal(step.span, number, source, targets, step.data)

    def _swap(self, step: Step, names: Locals) -> None:
        getattr(self._position, step.op)(step.span, *self._values(step, names))

    _shuffle = _roll = _flip = _show = _swap

    def _reveal(self, step: Step, names: Locals) -> None:
        self._position.turn(step.span, self._value(step.args[0], names), step.op == "reveal")

    _hide = _reveal

    def _pick(self, step: Step, names: Locals) -> None:
        names[step.data] = self._position.pick_named(
            step.span, self._value(step.args[0], names), step.data.type
        )

    def _let(self, step: Step, names: Locals) -> None:
        names[step.data] = self._value(step.args[0], names)

    _set_local = _let

    def _set(self, step: Step, names: Locals) -> None:
        slot = self._value(step.args[0].args[0], names)
        if slot < FIRST_REAL_SLOT:
            faults.no_owner(step.span)
        self._position.slots[slot] = self._value(step.args[1], names)

    def _say(self, step: Step, names: Locals) -> None:
        fuel = self._position.fuel
        self._on_say(step, self._values(step, names))
        self._position.fuel = fuel  # An unwatched game says nothing, and must last exactly as long.

    def _spend(self, step: Step, names: Locals) -> None:
        self._position.fuel -= step.data
        if self._position.fuel < 0:
            faults.out_of_steps(step.span)

    def _if(self, step: Step, names: Locals) -> Exit:
        return self.run(step.blocks[0 if self._value(step.args[0], names) else 1], names)

    def _while(self, step: Step, names: Locals) -> Exit:
        while self._value(step.args[0], names):
            if (exit := self.run(step.blocks[0], names)) is not None:
                return exit
        return None

    def _for(self, step: Step, names: Locals) -> Exit:
        for item in self._value(step.args[0], names):
            names[step.data] = item
            if (exit := self.run(step.blocks[0], names)) is not None:
                return exit
        return None

    def _run(self, step: Step, names: Locals) -> None:
        self.run(step.data.steps, dict(zip(step.data.parameters, self._values(step, names), strict=True)))

    def _stop(self, step: Step, names: Locals) -> Exit:
        return _STOP

    def _jump(self, step: Step, names: Locals) -> Exit:
        return int(step.data)

    def _return(self, step: Step, names: Locals) -> Exit:
        return int(self._value(step.args[0], names))

    def _resume(self, step: Step, names: Locals) -> Exit:
        number, ends = self._values(step, names)
        site: Site = self._program.flow.sites[number]
        return site.ended_block if ends else site.next_block

    def _pause(self, step: Step, names: Locals) -> Exit:
        site, who = step.data, self._value(step.args[0], names)
        if site.answers is None:
            self._position.ask(site, who)
        elif self._position.ask_all(site, who):
            return int(site.next_block)
        return _HALT

    def _next_answer(self, step: Step, names: Locals) -> Exit:
        return self.begin(*self._position.next_answer(step.data))

    def _end(self, step: Step, names: Locals) -> Exit:
        position, layout = self._position, self._program.layout
        scoring, players = layout.model.scoring, range(1, layout.players + 1)
        wins, scores = (
            expr
            and tuple(self._program.evaluate(expr, position, {scoring.player: player}) for player in players)
            for expr in (scoring.wins, scoring.score)
        )
        position.result, position.asked, position.legal = self._program.judge(wins, scores), 0, ()
        return _HALT
