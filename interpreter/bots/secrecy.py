"""Finds the slots whose values could tell a seat more than it has seen, by following data through a program.

Chance, which card lies where, and any choice that the log does not spell out are taken to be secret. The
number of cards in a place is not, nor whether they lie face up.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from interpreter.ir.facts import Facts, slot_number
from interpreter.ir.layout import FIRST_REAL_SLOT, holds_cards
from interpreter.ir.program import Program
from interpreter.knowledge.resampling.remarks import is_spelt_out, wording
from rulesdsl import builtins
from rulesdsl.model.declarations import Action
from rulesdsl.model.expressions import (
    Apply,
    Call,
    Const,
    Expr,
    Function,
    If,
    Let,
    Local,
    Loop,
    Variable,
    is_apply,
    local,
)
from rulesdsl.model.steps import (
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
    Say,
    Spend,
    Steps,
    Stop,
    Store,
    While,
)


def secret_slots(program: Program) -> set[int] | None:
    """None if even the point that the flow has reached, or the action that led there, may be a secret."""
    wordings = Counter(map(wording, program.actions))
    if any(site.answers is not None for site in program.sites) or any(
        action.seen_by or wordings[wording(action)] > 1 for action in program.actions
    ):
        return None
    taint = _Taint(program)
    while taint.spreads():
        if taint.reaches_flow:
            return None
    return None if taint.reaches_flow else {each for each in taint.secret if isinstance(each, int)}


class _Taint:
    def __init__(self, program: Program) -> None:
        self._program, self._facts = program, Facts(program.layout)
        # Slots, locals, functions that give a secret, and procedures that run only if some secret is so.
        self.secret: set[int | Variable | Function | Procedure] = set()
        self.reaches_flow = False
        self._visited: set[Function | Procedure] = set()
        self._action: Action | None = None  # whose first block this is

    def spreads(self) -> bool:
        """Goes through the program once, and says whether that found more."""
        program, before = self._program, len(self.secret)
        actions = dict(zip(program.entries, program.actions, strict=True))
        self._visited.clear()
        for number, block in enumerate(program.blocks):
            self._action = actions.get(number) if program.entries.count(number) == 1 else None
            self._follow(block, False)
        return len(self.secret) > before

    def _mark(self, is_secret: bool, things: Iterable[int | Variable | Function | Procedure]) -> None:
        self.secret.update(things if is_secret else ())

    def _slots(self, number: Expr) -> Iterable[int]:
        """Only a variable with several owners is found by adding."""
        slots = self._program.layout.slots
        if (known := self._facts.values(number)) is not None:
            return [each for each in known if each >= FIRST_REAL_SLOT]
        adds = (
            isinstance(number, Let)
            and is_apply(number.args[0], builtins.ADD)
            and isinstance(number.args[1], If)
            and number.args[1].args[1] == local(number.variable, number.span)
        )
        return [at for at, slot in enumerate(slots) if not adds or (slot.var and len(slot.owners) > 1)]

    def _follow(self, steps: Steps, is_guarded: bool) -> bool:
        """`is_guarded` if a secret decides whether these run. Says whether one may stop the procedure."""
        may_stop = False
        if isinstance(
            next((each for each in steps if not isinstance(each, Bind | Store | Say | Spend)), None), End
        ):
            return False  # Nobody is asked again, so nothing here can be read at a pause.
        for step in steps:
            given = step.args
            if isinstance(step, Store):
                given = slot_number(given[0]), given[1]
            if not isinstance(
                step, Store | Bind | Pick | Run | Branch | While | ForEach | Jump | Pause | Recall
            ):
                may_stop |= is_guarded and isinstance(step, Stop)
                continue
            secrets = [self._is_secret(each) for each in given]
            depends = is_guarded or may_stop or any(secrets)
            if isinstance(step, Store):
                self._mark(depends, self._slots(given[0]))
            elif isinstance(step, Bind | Pick | ForEach):
                self._mark(depends or isinstance(step, Pick), [step.variable])
            elif isinstance(step, Run):
                self._run(step.procedure, secrets, is_guarded or may_stop)
            elif isinstance(step, Jump | Pause | Recall):
                self.reaches_flow |= depends
            for block in step.blocks:
                # A loop that a secret may stop runs its later rounds only if that is not so.
                if self._follow(block, depends):
                    may_stop = True
                    if not depends and not isinstance(step, Branch):
                        self._follow(block, True)
        return may_stop

    def _run(self, procedure: Procedure, secrets: list[bool], is_guarded: bool) -> None:
        self._mark(is_guarded, [procedure])
        self._pass(procedure, secrets)
        if procedure not in self._visited:
            self._visited.add(procedure)
            self._follow(procedure.steps, procedure in self.secret)

    def _pass(self, routine: Function | Procedure, secrets: list[bool]) -> None:
        self.secret.update(
            each for each, is_secret in zip(routine.parameters, secrets, strict=True) if is_secret
        )

    def _is_secret(self, expr: Expr) -> bool:
        if isinstance(expr, Local):
            return expr.variable in self.secret
        if isinstance(expr, Let | Loop):
            self._mark(source := self._is_secret(expr.args[0]), [expr.variable])
            return self._is_secret(expr.args[1]) or source
        if is_apply(expr, builtins.COUNT, builtins.TRUTH, builtins.FACE_UP) and is_apply(
            expr.args[0], builtins.CARDS_IN, builtins.TOP
        ):
            return self._is_secret(expr.args[0].args[0])
        if is_apply(expr, builtins.LOOKUP) and is_apply(expr.args[0], builtins.ANSWER):
            return not self._is_told(expr.args[1])
        secrets = [self._is_secret(each) for each in expr.args]
        if isinstance(expr, Call):
            function = expr.function
            self._pass(function, secrets)
            if function not in self._visited:
                self._visited.add(function)
                self._mark(bool(function.supposes) or self._is_secret(function.body), [function])
            return function in self.secret
        if is_apply(expr, builtins.SLOT):
            return secrets[0] or not self.secret.isdisjoint(self._slots(expr.args[0]))
        reads_table = isinstance(expr, Apply) and expr.builtin.reads is builtins.Reads.PLAY
        return any(secrets) or (reads_table and not is_apply(expr, builtins.SITE, builtins.ASKED))

    def _is_told(self, column: Expr) -> bool:
        """Whether everyone learns that part of the move being made."""
        if not (self._action and isinstance(column, Const) and 0 < column.value <= len(self._action.choices)):
            return False
        choice = self._action.choices[column.value - 1]
        return not choice.seen_by and not holds_cards(choice.item_type) and is_spelt_out(self._action, choice)
