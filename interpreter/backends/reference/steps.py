"""What a lowered step means."""

from __future__ import annotations

from typing import Any, assert_never

from interpreter.ir.evaluator import Evaluator, Locals, Thunk, recurse
from interpreter.ir.facts import slot_number
from interpreter.ir.layout import FIRST_REAL_SLOT
from interpreter.ir.program import Program
from rulesdsl import faults
from rulesdsl.builtins import FUEL_FOR_A_MOVE
from rulesdsl.faults import Fault
from rulesdsl.model.steps import (
    Announce,
    Ask,
    Bind,
    Branch,
    Command,
    End,
    ForEach,
    Jump,
    Pause,
    Pick,
    Procedure,
    Recall,
    Run,
    Say,
    Spend,
    Step,
    Steps,
    Stop,
    Store,
    While,
)

# Running steps gives None if they ran out, a block's number to go on there, or one of these.
HALT, _STOP = -1, -2


class StepCompiler:
    """Makes each step into a function of a position and its locals."""

    def __init__(self, program: Program, evaluator: Evaluator) -> None:
        self._program, self._evaluator = program, evaluator
        self._procedures: dict[Procedure, Thunk] = {}

    def steps(self, steps: Steps) -> Thunk:
        thunks = [self._step(step) for step in steps]

        def run(position: Any, names: Locals) -> Any:
            for thunk in thunks:
                if (exit := thunk(position, names)) is not None:
                    return exit
            return None

        return thunks[0] if len(thunks) == 1 else run

    def _step(self, step: Step) -> Thunk:
        args = [self._evaluator.thunk(argument) for argument in step.args]
        blocks = [self.steps(block) for block in step.blocks]
        match step:
            case Command(builtin=builtin):
                return self._evaluator.applied(builtin, args, step.span)
            case Bind(variable=variable):
                return lambda position, names: names.__setitem__(variable, args[0](position, names))
            case Store():
                return _store(step, self._evaluator.thunk(slot_number(step.args[0])), args[1])
            case Branch():
                return lambda position, names: blocks[not args[0](position, names)](position, names)
            case While() | ForEach():
                return _loop(step, args[0], blocks[0])
            case Run():
                return self._run(step, args)
            case Stop() | End():
                exit = _STOP if isinstance(step, Stop) else self._program.finish
                return lambda position, names: exit
            case Jump():
                return args[0]
            case Say() | Announce():
                return _words(step, args)
            case Spend():
                return _spend(step)
            case Pick() | Pause() | Recall():
                return _on_position(step, args)
            case Ask():
                raise AssertionError("an `ask` has not been cut")
        assert_never(step)

    def _run(self, step: Run, args: list[Thunk]) -> Thunk:
        procedure, bodies = step.procedure, self._procedures

        def run(position: Any, names: Locals) -> Any:
            given = {
                name: value(position, names) for name, value in zip(procedure.parameters, args, strict=True)
            }
            body = bodies.get(procedure) or bodies.setdefault(procedure, self.steps(procedure.steps))
            if procedure.is_recursive:
                exit = recurse(body, position, given, step.span, "procedures and actions")
            else:
                exit = body(position, given)
            return None if exit == _STOP else exit

        return run


def _store(step: Store, number: Thunk, value: Thunk) -> Thunk:
    def store(position: Any, names: Locals) -> None:
        if (slot := number(position, names)) < FIRST_REAL_SLOT:
            message = "this variable cannot be changed, because what it belongs to is `none`"
            message += ", or a card that has no such variable" * bool(position.layout.card_slots)
            raise Fault("no-owner", message, faults.CHECK_FIRST).at(step.span)
        position.slots[slot] = value(position, names)

    return store


def _loop(step: While | ForEach, argument: Thunk, body: Thunk) -> Thunk:
    def loop(position: Any, names: Locals) -> Any:
        if isinstance(step, While):
            while argument(position, names):
                if (exit := body(position, names)) is not None:
                    return exit
            return None
        for item in argument(position, names):
            names[step.variable] = item
            if (exit := body(position, names)) is not None:
                return exit
        return None

    return loop


def _words(step: Say | Announce, args: list[Thunk]) -> Thunk:
    def speak(position: Any, names: Locals) -> None:
        # Words have a budget of their own, so that they take nothing from the move's.
        position.fuel, position.fuel_for_words = position.fuel_for_words, position.fuel
        is_first = position.fuel > FUEL_FOR_A_MOVE // 2
        try:
            values = [argument(position, names) for argument in args]
        except Fault as fault:
            # After many words, the likelier cause is a loop around them.
            raise faults.too_many_words().at(step.span) if is_first and position.fuel < 0 else fault from None
        position.fuel, position.fuel_for_words = position.fuel_for_words, position.fuel
        if isinstance(step, Say):
            position.say(step, values)
        else:
            position.announce()

    return speak


def _spend(step: Spend) -> Thunk:
    price = step.price

    def spend(position: Any, names: Locals) -> None:
        position.fuel -= price
        if position.fuel < 0:
            raise faults.out_of_steps().at(step.span)

    return spend


def _on_position(step: Pick | Pause | Recall, args: list[Thunk]) -> Thunk:
    def act(position: Any, names: Locals) -> int | None:
        values = [argument(position, names) for argument in args]
        try:
            match step:
                case Pick():
                    names[step.variable] = position.pick(values[0], step.variable.type)
                case Recall():
                    position.recall(step.site, *values)
                case Pause():
                    position.pause(step.site, *values)
                    return HALT
        except Fault as fault:
            raise fault.at(step.span) from None
        return None

    return act
