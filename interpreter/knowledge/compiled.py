"""Rules lowered for a number of players, with their back ends and their words."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from interpreter.backends.interface import Backend
from interpreter.backends.reference.backend import ReferenceBackend
from interpreter.knowledge.observed import ObservedPosition
from interpreter.knowledge.views.phrases import Phrasebook, fill, plain_text
from interpreter.lowering.pipeline import Pipeline
from rulesdsl import Diagnostic, Rules, RulesError, builtins
from rulesdsl.faults import Fault
from rulesdsl.limits import EXPRESSION_DEPTH, PROBLEMS
from rulesdsl.model.declarations import Requirement
from rulesdsl.model.steps import Command, reached
from rulesdsl.model.types import CARD


class CompiledGame:
    def __init__(self, rules: Rules, players: int) -> None:
        self.rules, self.players = rules, players
        try:
            self.reference = ReferenceBackend(Pipeline(rules, players))
            self.program = self.reference.program
            self.phrasebook = Phrasebook(self.reference)
            position = ObservedPosition(self.reference, 0, [1] if rules.model.requirements else [])
            position.show(tuple(range(1, len(position.places))), (1,))
            with position.one_budget():
                problems = (
                    found for each in rules.model.requirements for found in self._unmet(each, position)
                )
                unmet = list(islice(problems, PROBLEMS))
        except Fault as fault:
            raise fault.as_error() from None
        except RecursionError:
            message = f"the rules nest past the limit of {EXPRESSION_DEPTH} deep, counting what they use"
            raise RulesError.at(rules.document.root["flow"].key.span, "limit", message) from None
        if unmet:
            raise RulesError(unmet)

    @cached_property
    def backend(self) -> Backend:
        """Made when it is first needed, since a table of people plays on the reference back end alone."""
        from interpreter.backends.native.codec import Declined

        try:
            from interpreter.backends.native.backend import NativeBackend

            return NativeBackend(self.reference)
        except (Declined, ImportError, OSError, RuntimeError) as error:
            reason = str(error).partition("\n")[0] or "it is too large"
            warnings.warn(f"{self.rules.title} will run slowly, not as machine code: {reason}", stacklevel=1)
            return self.reference

    @cached_property
    def secrets(self) -> bool:
        """Whether two seats can know different things."""
        program, layout = self.program, self.program.layout
        audiences = {place.audience for place in layout.places}
        audiences |= {each for slot in layout.slots for each in (slot.audience, *slot.audiences)}
        audiences -= {0, layout.everyone, layout.everyone - 1}
        steps = reached(tuple(step for block in program.blocks for step in block))
        return self.players > 1 and bool(
            audiences
            or any(var.seen_by and not var.seen_by.is_fixed for var in layout.model.vars.values())
            or any(each.players for each in (layout.model.teams.seen_by if layout.model.teams else ()))
            or any(site.answers is not None for site in program.sites)
            or any(
                action.seen_by or any(each.seen_by for each in action.choices) for action in program.actions
            )
            or any(isinstance(step, Command) and step.builtin is builtins.SHOW for step in steps)
        )

    def require_seat(self, seat: int | None) -> int | None:
        """The seat as a plain `int`, though it may come as one of NumPy's."""
        if seat is None:
            return None
        if not 0 <= operator.index(seat) < self.players:
            raise ValueError(f"there is no seat {seat}: seats count from 0 to {self.players - 1}")
        return int(seat)

    def error_for(self, fault: Fault, seed: int, moves: int) -> RulesError:
        when = f"at move {moves}" if moves else "at the start"
        return fault.as_error(f"{when} of a {self.players}-player game with seed {seed}")

    def _unmet(self, requirement: Requirement, position: ObservedPosition) -> Iterator[Diagnostic]:
        variable, source = requirement.each or (None, None)
        for item in position.evaluate(source) if source else [0]:
            names = {variable: item} if variable else {}
            if not position.evaluate(requirement.condition, names):
                span = requirement.condition.span
                advice = f"this is required at {span}; a house rule can drop it with `null` under `require`"
                if variable and variable.type == CARD and item:
                    design = position.layout.faces[position.faces[item]].design
                    span = next(iter([*design.sides.values(), *design.fields.values()]), design).span
                words = plain_text(self.phrasebook.line(fill(position, requirement.message, names), 1))
                yield Diagnostic.at(span, "require", f"not true: {words}", advice)
