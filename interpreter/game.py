"""Rules compiled for a number of players."""

from __future__ import annotations

import json
import operator
from functools import cached_property, lru_cache
from typing import Any

from interpreter.compiler.program import Program
from interpreter.runtime.chance import fresh_seed
from interpreter.runtime.faults import Fault
from interpreter.runtime.observed import ObservedPosition
from interpreter.state import State
from interpreter.views.phrases import Phrasebook, fill, plain_text
from rulesdsl import Diagnostic, Rules, RulesError
from rulesdsl.limits import EXPRESSION_DEPTH
from rulesdsl.loading import load_bundle
from rulesdsl.model.declarations import Requirement
from rulesdsl.model.steps import Procedure, Steps, walk
from rulesdsl.model.types import CARD


class Game:
    """`rules`, `players` and `start` are for programs; the rest may change."""

    def __init__(self, rules: Rules, players: int | None = None) -> None:
        if not isinstance(rules, Rules):
            raise TypeError(
                f"a game is made from what `rulesdsl.load` gives, not from {type(rules).__name__}"
            )
        model = rules.model
        self.rules = rules
        self.players = model.default_players if players is None else operator.index(players)
        span = rules.document.root["players"].key.span
        if not model.min_players <= self.players <= model.max_players:
            counts = (
                f"{model.min_players} to {model.max_players}"
                if model.min_players < model.max_players
                else model.min_players
            )
            message = (
                f"{rules.title} is for {counts} player{'s' * (model.max_players > 1)}, not {self.players}"
            )
            raise RulesError.at(
                span, "bad-players", message, "choose another number, or change `players` in a house rule"
            )
        try:
            self.program = Program(rules, self.players)
            self.phrasebook = Phrasebook(self.program)
            with self.program.one_budget(self.program.before_play):
                unmet = [found for each in model.requirements for found in self._unmet(each)]
        except Fault as fault:
            raise fault.as_error() from None
        except RecursionError:
            message = f"the rules nest past the limit of {EXPRESSION_DEPTH} deep, counting what they use"
            raise RulesError.at(rules.document.root["flow"].key.span, "limit", message) from None
        if unmet:
            raise RulesError(unmet)

    def start(self, seed: int | None = None) -> State:
        seed = fresh_seed() if seed is None else operator.index(seed)
        try:
            return State(self, self.program.start(seed))
        except Fault as fault:
            raise self.error_for(fault, seed, 0) from None

    @cached_property
    def secrets(self) -> bool:
        """Whether two seats can know different things."""
        layout, flow = self.program.layout, self.program.flow
        audiences = {place.audience for place in layout.places} | {slot.audience for slot in layout.slots}
        audiences -= {0, layout.everyone, layout.everyone - 1}
        return self.players > 1 and bool(
            audiences
            or any(site.answers is not None for site in flow.sites)
            or any(action.seen_by or any(each.seen_by for each in action.choices) for action in flow.actions)
            or _shows_cards([*flow.blocks, *flow.actions.values()])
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

    def _unmet(self, requirement: Requirement) -> list[Diagnostic]:
        program, position = self.program, self.program.before_play
        variable, source = requirement.each or (None, None)
        found = []
        for item in program.evaluate(source, position) if source else [0]:
            names = {variable: item} if variable else {}
            if not program.evaluate(requirement.condition, position, names):
                span = requirement.condition.span
                advice = f"this is required at {span}; a house rule can drop it with `null` under `require`"
                if variable and variable.type == CARD and item:
                    design = program.layout.faces[position.faces[item]].design
                    span = next(iter([*design.sides.values(), *design.fields.values()]), design).span
                found.append(
                    Diagnostic.at(span, "require", f"not true: {self._words(requirement, names)}", advice)
                )
        return found

    def _words(self, requirement: Requirement, names: dict[Any, Any]) -> str:
        position = ObservedPosition(self.program, 0)
        position.show(requirement.condition.span, tuple(range(1, len(position.places))), (1,))
        return plain_text(self.phrasebook.line(fill(position, requirement.message, names), 1))

    def __reduce__(self) -> tuple[Any, ...]:
        return _compile, (json.dumps([self.rules.document.bundle, dict(self.rules.options), self.players]),)


@lru_cache(maxsize=8)
def _compile(sources: str) -> Game:
    """A worker is sent the same game again and again."""
    bundle, options, players = json.loads(sources)
    return Game(load_bundle(bundle, options), players)


def _shows_cards(pending: list[Steps]) -> bool:
    seen: set[Procedure] = set()
    while pending:
        for step in walk(pending.pop()):
            if step.op == "show":
                return True
            if step.op == "run" and step.data not in seen:
                seen.add(step.data)
                pending.append(step.data.steps)
    return False
