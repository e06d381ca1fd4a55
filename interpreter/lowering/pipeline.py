"""The passes, in order."""

from __future__ import annotations

from typing import Any

from interpreter.ir.evaluator import Budget, Evaluator, Locals, Thunk
from interpreter.ir.facts import is_worth_keeping
from interpreter.ir.layout import Layout
from interpreter.lowering.flow import cut_flow
from interpreter.lowering.fuel import Meter
from interpreter.lowering.menus import fill_menu
from interpreter.lowering.names import NameResolver, kept
from interpreter.lowering.results import readings
from interpreter.lowering.setup import set_up
from interpreter.lowering.sharing import share
from rulesdsl import Rules
from rulesdsl.builtins import STEP
from rulesdsl.model.expressions import Expr
from rulesdsl.model.steps import Steps


class Pipeline:
    """Lowers a game into `program`, and later whatever else a view or an example asks of the same rules."""

    def __init__(self, rules: Rules, players: int, optimise: bool = True) -> None:
        """Raises `Fault` if the set-up fails. Tests turn `optimise` off, to compare with."""
        self.layout = layout = Layout(rules.model, dict(rules.options), players)
        self.evaluator, self._meter = Evaluator(layout), Meter(layout)
        self._names = NameResolver(layout, self._meter, optimise)
        # By identity. The expression is kept so that its id is not used again.
        self._thunks: dict[int, tuple[Expr, Thunk]] = {}
        # On all that is evaluated outside the moves: the set-up, `require`, and views.
        self.fuel_spent = 0
        self._set_up_budget, span = Budget(), rules.document.root["format"].key.span

        set_up(layout, self._fixed, span)
        self.program = program = cut_flow(layout, self.steps, span)
        for menu in program.menus:
            fill_menu(menu, program, self._names, self._meter)
        program.readings = {name: self.expression(expr) for name, expr in readings(self._names, span).items()}
        program.unpaid = self._meter.unpaid

    def expression(self, expr: Expr) -> Expr:
        expr = self._names.resolve(expr)  # numbers and tables for names, optimised from the leaves up
        expr, _ = self._meter.expression(expr)  # payments for whatever could take long
        return share(expr, is_worth_keeping)  # so that nothing is paid for twice

    def steps(self, steps: Steps) -> Steps:
        return self._meter.steps(self._names.steps(steps))[0]

    def thunk(self, expr: Expr) -> Thunk:
        """For one of the model's expressions."""
        if id(expr) not in self._thunks:
            self._thunks[id(expr)] = expr, self._counted(self.expression(kept(expr)))
        return self._thunks[id(expr)][1]

    def _counted(self, expr: Expr) -> Thunk:
        thunk = self.evaluator.thunk(expr)

        def counted(position: Budget, names: Locals) -> Any:
            fuel, value = position.fuel, thunk(position, names)
            self.fuel_spent += STEP + fuel - position.fuel
            return value

        return counted

    def _fixed(self, expr: Expr, names: Locals | None = None) -> Any:
        if "cards" in self.layout.ready and not self._set_up_budget.faces:
            self._set_up_budget.faces = [sides[0] for sides in self.layout.sides]
        return self.thunk(expr)(self._set_up_budget, dict(names or {}))
