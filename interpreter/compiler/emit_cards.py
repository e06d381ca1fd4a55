"""Python for the commands that move and turn cards. The common cases are written out in line."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

from interpreter.compiler.inlining import may_fail
from interpreter.compiler.layout import UNLIMITED
from interpreter.runtime import faults
from rulesdsl.model.expressions import Expr, Variable, local
from rulesdsl.model.steps import Step
from rulesdsl.model.types import PLACE

if TYPE_CHECKING:
    from interpreter.compiler.emit_expressions import ExpressionEmitter

_MOST_DEALT_IN_LINE = 3


class CardEmitter:
    def __init__(self, out: ExpressionEmitter, step: Step) -> None:
        self._out, self._step, self._add = out, step, out.body.add
        self._program = out.generator.program
        self._span = out.constant(step.span)

    def emit(self) -> None:
        step, out = self._step, self._out
        in_line = getattr(self, f"_{step.op}", None)
        if in_line and in_line(*step.args):
            return
        arguments = [out.value(argument) for argument in step.args]
        if step.op in ("move", "deal"):
            arguments.append(out.constant(step.data))
        method = "turn" if step.op in ("reveal", "hide") else step.op
        arguments += [str(step.op == "reveal")] if method == "turn" else []
        self._add(f"p.{method}({', '.join([self._span, *arguments])})")

    def _facts(self, table: Sequence[Any], place: Expr) -> set[Any]:
        places = self._out.analysis.values(place)
        return {table[each] for each in places} if places else set(table)

    def _fact(self, table: Sequence[Any], place: Expr, name: str) -> str:
        facts = self._facts(table, place)
        return repr(facts.pop()) if len(facts) == 1 else f"{self._out.constant(table)}[{name}]"

    def _move(self, cards: Expr, place: Expr) -> bool:
        out = self._out
        if self._step.data.at_bottom:
            return False
        if cards.op == "cards_in":
            self._move_all(cards.args[0], place)
            return True
        if cards.op not in ("list", "const") or len(cards.args or cards.data) != 1:
            moving, target = out.atom(cards), out.atom(place)
            self._add(
                f"if {moving}: p.move({self._span}, {moving}, {target}, {out.constant(self._step.data)})"
            )
            return True
        card = cards.args[0] if cards.args else None
        if card and card.op == "top":
            source, target = out.atom(card.args[0]), out.atom(place)
            self._add(f"card = tops[{source}]")
            out.fail_if("not card", faults.no_card, self._step)
            self._take_top(source)
        else:
            name = out.atom(card) if card else str(cards.data[0])
            target = out.atom(place)
            self._add(f"card = {name}; source = places[card]; pile = piles[source]")
            out.fail_if("not card", faults.no_card, self._step)
            self._add("at = pile.index(card); piles[source] = pile = pile[:at] + pile[at + 1:]")
            self._add("tops[source] = pile[-1] if pile else 0")
        self._arrive("card", place, target)
        self._pile_on("(card,)", "card", place, target)
        return True

    def _move_all(self, origin: Expr, place: Expr) -> None:
        out = self._out
        source, target = out.atom(origin), out.atom(place)
        is_single = max(self._facts(self._program.holds, origin)) <= 1
        with out.body.block(f"if pile := piles[{source}]"):
            if is_single:
                self._add("card, = pile")
            with nullcontext() if is_single else out.body.block("for card in pile"):
                self._arrive("card", place, target)
            self._add(f"piles[{source}] = (); tops[{source}] = 0")
            self._pile_on("pile", "card", place, target)

    def _deal(self, number: Expr, place: Expr, targets: Expr) -> bool:
        out = self._out
        is_few = number.op == "const" and 0 < number.data <= _MOST_DEALT_IN_LINE
        if not is_few or self._facts(self._program.is_ordered, place) != {True}:
            return False
        source = out.atom(place)
        is_one = targets.op == "list" and len(targets.args) == 1
        target = targets.args[0] if is_one else local(Variable("", PLACE), targets.span)
        name = out.atom(target if is_one else targets)
        needed = number.data if is_one else f"{number.data} * len({name})"
        self._add(f"if len(piles[{source}]) < {needed}: p.too_few({self._span}, {source}, {needed})")
        for _ in range(number.data):
            if is_one:
                self._deal_one(source, target, name)
                continue
            out.analysis.locals[target.data] = out.analysis.items(targets)
            with out.body.block(f"for target in {name}"):
                self._deal_one(source, target, "target")
        return True

    def _deal_one(self, source: str, place: Expr, target: str) -> None:
        self._add(f"card = tops[{source}]")
        self._take_top(source)
        self._arrive("card", place, target)
        self._pile_on("(card,)", "card", place, target)

    def _swap(self, one: Expr, other: Expr) -> bool:
        out = self._out
        if one.op != "top" or other.op != "top":
            return False
        here, there = out.atom(one.args[0]), out.atom(other.args[0])
        with out.body.block(f"if len(piles[{here}]) == 1 == len(piles[{there}])"):
            self._add(f"piles[{here}], piles[{there}] = piles[{there}], piles[{here}]")
            self._add(f"card = tops[{here}]; other = tops[{here}] = tops[{there}]; tops[{there}] = card")
            self._add(f"places[card] = {there}; places[other] = {here}")
        self._add(f"else: p.swap({self._span}, tops[{here}], tops[{there}])")
        return True

    def _reveal(self, cards: Expr) -> bool:
        out = self._out
        is_one = cards.op == "list" and len(cards.args) == 1
        lies_in_places = (cards.args[1] if cards.op == "flat_map" else cards).op == "cards_in"
        if lies_in_places and not out.generator.keeps_face_up and not may_fail(cards):
            return True
        if not is_one:
            return False
        card = out.atom(cards.args[0])
        out.fail_if(f"not {card}", faults.no_card, self._step)
        if out.generator.keeps_face_up:
            self._add(f"face_up[{card}] = {self._step.op == 'reveal'}")
        return True

    _hide = _reveal

    def _take_top(self, source: str) -> None:
        self._add(f"piles[{source}] = pile = piles[{source}][:-1]; tops[{source}] = pile[-1] if pile else 0")

    def _arrive(self, card: str, place: Expr, target: str) -> None:
        self._add(f"places[{card}] = {target}")
        if self._out.generator.keeps_face_up:
            is_up = "True" if self._step.data.face_up else self._fact(self._program.is_open, place, target)
            self._add(f"face_up[{card}] = {is_up}")

    def _pile_on(self, cards: str, top: str, place: Expr, target: str) -> None:
        self._add(f"piles[{target}] = pile = piles[{target}] + {cards}; tops[{target}] = {top}")
        capacities = self._facts(self._program.holds, place)
        if capacities != {UNLIMITED}:
            holds = self._fact(self._program.holds, place, target)
            self._add(f"if len(pile) > {holds}: p.overfull({self._span}, {target})")
        ordered = self._fact(self._program.is_ordered, place, target)
        if ordered != "True" and max(capacities) > 1:
            unless_ordered = "" if ordered == "False" else f" and not {ordered}"
            self._add(f"if len(pile) > 1{unless_ordered}:")
            self._add(f" piles[{target}] = pile = tuple(sorted(pile)); tops[{target}] = pile[-1]")
