"""Python that lists the legal moves at a prompt."""

from __future__ import annotations

from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING

from interpreter.compiler import emit_loops
from interpreter.compiler.analysis import conjuncts, reads
from interpreter.compiler.blocks import stored
from interpreter.compiler.emit_expressions import ExpressionEmitter
from interpreter.compiler.emit_rows import RowEmitter, as_tuple
from interpreter.compiler.inlining import may_fail
from interpreter.compiler.simplifying import negation
from interpreter.runtime import faults
from interpreter.runtime.move_tables import distinct_selections
from rulesdsl import limits
from rulesdsl.model.declarations import Action, Choice, Prompt
from rulesdsl.model.expressions import Expr, Variable, const, local
from rulesdsl.model.types import CARD, FLAG, list_of

if TYPE_CHECKING:
    from interpreter.compiler.generator import Generator

# Nested choices that can cost more steps than this pay as they go.
_FREE_LISTING = 300_000


@dataclass
class Level:
    """One choice: what it ranges over, and the conditions that can be tested once it is made."""

    choice: Choice
    source: Expr
    when: Expr | None
    conditions: list[Expr]
    price: int  # in steps, paid for each item


class MoveEmitter(ExpressionEmitter):
    def __init__(self, generator: Generator, prompt: Prompt) -> None:
        super().__init__(generator)
        self._prompt = prompt
        self.names[prompt.me] = "me"
        self.analysis.locals[prompt.me] = frozenset(range(1, generator.layout.players + 1))

    def emit(self) -> None:
        plans = [(action, *self._plan(action)) for action in self._prompt.actions]
        plans = [plan for plan in plans if all(each.op != "const" or each.data for each in plan[1])]
        self.note_repeats(
            expr
            for _, conditions, levels, _ in plans
            for expr in [
                *conditions,
                *(each for level in levels for each in [level.source, *level.conditions]),
            ]
        )
        if not any(levels or any(each.op != "const" for each in tests) for _, tests, levels, _ in plans):
            always = tuple(self.generator.makers[action].make(()) for action, *_ in plans)
            self.body.add(f"return {self.constant(always)}")
            return
        self.body.add("moves = []")
        may_be_too_many = sum(most for *_, most in plans) > limits.MOVES_AT_A_PROMPT
        for action, conditions, levels, _ in plans:
            with ExitStack() as blocks:
                for condition in conditions:
                    blocks.enter_context(self.when(condition))
                self._action(action, levels, may_be_too_many)
        self.body.add("return tuple(moves)")

    def _ready(self, action: Action, expr: Expr) -> Expr:
        generator = self.generator
        inputs = {variable: generator.flow.slots[variable] for variable in action.inputs}
        return generator.inliner.substitute(
            stored(expr, inputs), {action.me: local(self._prompt.me, expr.span)}
        )

    def _plan(self, action: Action) -> tuple[list[Expr], list[Level], int]:
        resolver, meter = self.generator.resolver, self.generator.resolver.meter
        objections = [meter.expression(resolver.resolve(each.condition)) for each in action.unless]
        cost, most = 1 + sum(price for _, price in objections), 1
        levels: list[Level] = []
        for choice in reversed(action.choices):
            source = choice.source
            if choice.count:
                source = Expr("selections", list_of(source.type), source.span, (source, *choice.count))
            source, listing = meter.expression(resolver.resolve(source))
            when, testing = meter.expression(resolver.resolve(choice.when or const(True, FLAG, source.span)))
            most *= max(meter.longest(source), 1)
            price = cost if meter.longest(source) * cost > _FREE_LISTING else 0
            cost = (1 if price else meter.longest(source) * cost) + listing + testing
            applies = choice.when and self._ready(action, when)
            levels.insert(0, Level(choice, self._ready(action, source), applies, [], price))
        conditions = [self._ready(action, resolver.expression(action.when))]
        for allowed in (
            part for each, _ in objections for part in conjuncts(negation(self._ready(action, each)))
        ):
            made = [
                number for number, level in enumerate(levels, 1) if level.choice.variable in reads(allowed)
            ]
            # One that can fail must wait its turn, since an earlier choice or objection may rule that out.
            earliest = len(levels) if may_fail(allowed) else max(made, default=0)
            (levels[earliest - 1].conditions if earliest else conditions).append(allowed)
        return conditions, levels, most

    def _action(self, action: Action, levels: list[Level], may_be_too_many: bool) -> None:
        generator, maker = self.generator, self.generator.makers[action]
        if not levels:
            self.body.add(f"moves.append({self.constant(maker.make(()))})")
            return
        picks_cards = any(level.choice.item_type == CARD for level in levels)
        is_interned = not (picks_cards and generator.names_follow_sides)
        is_distinct = not (picks_cards and generator.names_repeat) and self._is_distinct(levels)
        moves = "moves" if is_distinct else self.keep("[]")
        with ExitStack() as blocks:
            keys = {level.choice.variable: self.choose(level, blocks) for level in levels[:-1]}
            if is_interned:
                RowEmitter(self, maker, keys, moves).emit(levels[-1], self._prompt.me, blocks)
            else:
                values = as_tuple([*keys.values(), self.choose(levels[-1], blocks)])
                self.body.add(f"{moves}.append({self.call(maker.make, values, 'faces')})")
            if may_be_too_many:
                made = "len(moves)" if is_distinct else f"len(moves) + len({moves})"
                self.fail_if(f"{made} > {limits.MOVES_AT_A_PROMPT}", faults.too_many_moves, action)
        if any(level.choice.count for level in levels) and not is_distinct:
            self.body.add(f"moves += {self.call(distinct_selections, self.constant(action), moves)}")
        elif not is_distinct:
            self.body.add(f"if {moves}: moves += dict.fromkeys({moves})")

    def _is_distinct(self, levels: list[Level]) -> bool:
        """Whether different choices always make different text."""
        for level in levels:
            source = level.source
            while level.choice.count and source.op in ("spend", "carry", "selections"):
                source = source.args[0]
            if not self.analysis.is_distinct(source):
                return False
            self.analysis.locals[level.choice.variable] = (
                None if level.when else self.analysis.items(level.source)
            )
        return sum(1 for level in levels if level.when or level.choice.count) < 2

    def choose(self, level: Level, blocks: ExitStack) -> str:
        variable = level.choice.variable
        if level.when:
            skipped = const((None,), level.source.type, level.source.span)
            source = Expr("if", level.source.type, level.source.span, (level.when, level.source, skipped))
            key = blocks.enter_context(emit_loops.each(self, source, Variable("", variable.type)))
            self.names[variable] = self.keep(
                f"({self.constant(variable.type.nothing)} if {key} is None else {key})"
            )
        else:
            key = blocks.enter_context(emit_loops.each(self, level.source, variable, level.conditions))
        if level.price:
            self.spend(level.price, level.source)
        for condition in level.conditions:
            blocks.enter_context(self.when(condition))
        return key
