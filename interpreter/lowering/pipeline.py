"""The passes, in order."""

from __future__ import annotations

import re
from typing import Any

from interpreter.ir.evaluator import Budget, Evaluator, Locals, Thunk
from interpreter.ir.facts import is_worth_keeping
from interpreter.ir.layout import Layout
from interpreter.lowering.card_text import fill_in_texts
from interpreter.lowering.flow import cut_flow
from interpreter.lowering.forced import fill_shortcuts
from interpreter.lowering.fuel import Meter
from interpreter.lowering.menus import fill_menu
from interpreter.lowering.names import NameResolver, kept
from interpreter.lowering.results import readings
from interpreter.lowering.setup import Fixed, set_up
from interpreter.lowering.sharing import share
from interpreter.lowering.strategies import fill_strategies
from rulesdsl import Rules, faults
from rulesdsl.model.expressions import Expr
from rulesdsl.model.steps import Steps
from rulesdsl.reading.nodes import Node, Quoted, Scalar, Seq

_EVALUATING = 15
_QUOTED = re.compile(r"[\"'].*[\"']", re.DOTALL)


class Pipeline:
    """Lowers a game into `program`, and later whatever else a view or an example asks of the same rules."""

    def __init__(self, rules: Rules, players: int, optimise: bool = True) -> None:
        """Raises `Fault` if the set-up fails. Tests turn `optimise` off, to compare with."""
        roots = [root for file in rules.document.files for root in file.roots]
        literal = max(map(_longest_literal, [*roots, rules.document.root.section("cards")]))
        self.layout = layout = Layout(rules.model, dict(rules.options), players, literal)
        self.evaluator, self._meter = Evaluator(layout), Meter(layout)
        self._names = NameResolver(layout, self._meter, optimise)
        # By identity. The expression is kept so that its id is not used again.
        self._thunks: dict[int, tuple[Expr, Thunk]] = {}
        # On all that is evaluated outside the moves: the set-up, `require`, and views.
        self.fuel_spent = 0
        self.words, span = self._meter.words, rules.document.root["format"].key.span

        set_up(layout, fixed := Fixed(layout, self.thunk, self.words), span)
        fill_in_texts(layout, fixed)
        self.program = program = cut_flow(layout, self.steps, span)
        for menu in program.menus:
            fill_menu(menu, program, self._names, self._meter)
        fill_shortcuts(program, self._names, self._meter)
        program.readings = {
            name: self._metered(expr)[0] for name, expr in readings(self._names, span).items()
        }
        program.unpaid = self._meter.unpaid
        fill_strategies(program, self._metered)

    def _metered(self, expr: Expr) -> tuple[Expr, int]:
        expr = self._names.resolve(expr)  # numbers and tables for names, optimised from the leaves up
        expr, unpaid = self._meter.expression(expr)  # payments for whatever could take long
        return share(expr, is_worth_keeping), unpaid  # so that nothing is paid for twice

    def steps(self, steps: Steps) -> Steps:
        return self._meter.steps(self._names.steps(steps))[0]

    def thunk(self, expr: Expr) -> Thunk:
        """For one of the model's expressions."""
        if id(expr) not in self._thunks:
            self._thunks[id(expr)] = expr, self._paid(*self._metered(kept(expr)))
        return self._thunks[id(expr)][1]

    def _paid(self, expr: Expr, unpaid: int) -> Thunk:
        # Straight-line code is priced for its worst case, which is mostly far off.
        thunk, price = self.evaluator.thunk(expr), _EVALUATING + unpaid // 4

        def paid(position: Budget, names: Locals) -> Any:
            fuel = position.fuel
            if price > fuel:
                raise faults.out_of_steps().at(expr.span)
            position.fuel -= price
            value = thunk(position, names)
            self.fuel_spent += fuel - position.fuel
            return value

        return paid


def _longest_literal(node: Node) -> int:
    """No text in quotes is longer than the stretch from a value's first quote to its last."""
    if isinstance(node, Quoted):
        return len(node.text)
    if isinstance(node, Scalar):
        return len(found[0]) if (found := _QUOTED.search(node.text)) else 0
    if isinstance(node, Seq):
        return max(map(_longest_literal, node.items), default=0)
    return max((_longest_literal(part) for _, each in node for part in (each.key, each.value)), default=0)
