"""How a chosen card is written in a move.

A card's spelling is the first face that is written like it, plus the number of faces for each variant before
its own. Namesakes that have variables on the table are variants if the chooser can tell them apart: by where
they lie, and then by those variables' values. Later variants are written `name#2`, `name#3` and so on.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from interpreter.ir.layout import Layout
from interpreter.lowering.optimiser import lookup
from rulesdsl import builtins
from rulesdsl.model.declarations import Choice
from rulesdsl.model.expressions import Declared, Expr, If, Logic, Variable, apply, const, local, loop
from rulesdsl.model.types import CARD, FLAG, NUMBER, list_of

_NUMBERS = list_of(NUMBER)


class Spelt(NamedTuple):
    """What a choice picks from, and if that is cards, the spelling of `item`. Neither is lowered yet."""

    source: Expr
    item: Variable
    spelling: Expr | None


def spelt(choice: Choice, me: Variable, layout: Layout) -> Spelt:
    source, item, span = choice.source, Variable("", choice.item_type), choice.source.span

    def name_of(card: Expr) -> Expr:
        return lookup(layout.namesakes, apply(builtins.FACE, span, card), NUMBER)

    def looks_of(card: Expr) -> Expr:
        return _looks(card, local(me, span), layout)

    def in_order(card: Expr) -> Expr:
        first = apply(builtins.INDEX, span, loop("map", _NUMBERS, source, name_of), name_of(card))
        return _joined(_numbers(first), looks_of(card))

    card = local(item, span)
    if item.type != CARD or not layout.counters:
        return Spelt(source, item, name_of(card) if item.type == CARD else None)
    alike = loop(
        "filter", source.type, source, lambda each: apply(builtins.EQ, span, name_of(each), name_of(card))
    )
    variants = apply(
        builtins.UNIQUE, span, loop("map", list_of(_NUMBERS), alike, looks_of), type=list_of(_NUMBERS)
    )
    variant = apply(
        builtins.INDEX, span, loop("sort_by", variants.type, variants, lambda each: each), looks_of(card)
    )
    skipped = apply(builtins.MULTIPLY, span, variant, const(len(layout.faces), NUMBER, span))
    # Variants are offered in their own order, since their order in a hand would tell which copy each is.
    return Spelt(
        loop("sort_by", source.type, source, in_order),
        item,
        apply(builtins.ADD, span, name_of(card), skipped),
    )


def _looks(card: Expr, me: Expr, layout: Layout) -> Expr:
    """What tells a card from its copies, as a list of numbers."""
    span, seats = card.span, range(layout.players + 1)
    place, nothing = apply(builtins.ZONE_OF, span, card), const((), _NUMBERS, span)

    def sees(audiences: Sequence[int], index: Expr) -> Expr:
        rows = [tuple(bool(audience >> seat & 1) for seat in seats) for audience in audiences]
        return apply(builtins.LOOKUP, span, lookup(rows, index, list_of(FLAG)), me, type=FLAG)

    shown: Expr = nothing
    for var in layout.model.vars.values():
        slots = [layout.slots[number] for number in layout.var_slots[var.name].values()]
        for slot in (each for each in slots if any(each.audiences) and each.card == slots[0].card):
            pairs = zip(var.per, slot.owners, strict=True)
            owners = tuple(
                card if per.what == "cards" else const(owner, per.type, span) for per, owner in pairs
            )
            tests = (
                sees(slot.audiences, apply(builtins.OWNER, span, place)),
                var.shown or const(True, FLAG, span),
            )
            value = _numbers(Declared(var.type, span, owners, "var", var.name))
            shown = _joined(
                shown, If(_NUMBERS, span, (Logic(FLAG, span, tests, is_or=False), value, nothing))
            )
    in_sight = apply(builtins.FACE_UP, span, card), sees([each.audience for each in layout.places], place)
    shown = If(_NUMBERS, span, (Logic(FLAG, span, in_sight, is_or=True), shown, nothing))
    has_counters = lookup([each in layout.counters for each in range(len(layout.cards))], card, FLAG)
    return If(_NUMBERS, span, (has_counters, _joined(_numbers(place), shown), nothing))


def _numbers(value: Expr) -> Expr:
    """A card counts as the place where it lies, which everyone can follow."""
    if value.type.is_list:
        return _joined(
            _numbers(apply(builtins.COUNT, value.span, value)), loop("flat_map", _NUMBERS, value, _numbers)
        )
    if value.type.depth:
        return const((), _NUMBERS, value.span)
    value = apply(builtins.ZONE_OF, value.span, value) if value.type == CARD else value
    return apply(builtins.LIST, value.span, value, type=_NUMBERS)


def _joined(left: Expr, right: Expr) -> Expr:
    return apply(builtins.JOIN, left.span, left, right, type=_NUMBERS)
