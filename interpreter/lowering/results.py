"""The `result` and `playtest` sections, as steps and as lists of numbers."""

from __future__ import annotations

from functools import reduce

from interpreter.ir.layout import Layout
from interpreter.ir.program import Reading
from interpreter.lowering.names import NameResolver, kept
from interpreter.lowering.optimiser import lookup
from rulesdsl import builtins
from rulesdsl.diagnostics import Span
from rulesdsl.model.expressions import Const, Expr, If, Loop, apply, const, local, loop, walk
from rulesdsl.model.steps import ForEach, Pause, Steps, Store
from rulesdsl.model.types import CARD, FLAG, NUMBER, TEXT, list_of

_NUMBERS = list_of(NUMBER)


def judging(layout: Layout, first_slot: int, span: Span) -> Steps:
    """Steps that store the winners as bits, and each score in the slots after that."""
    scoring, players = layout.model.scoring, apply(builtins.PLAYERS_IN_ORDER, span)
    player, seats, zero = local(scoring.player, span), range(layout.players + 1), const(0, NUMBER, span)

    def score_of(whose: Expr) -> Expr:
        return apply(
            builtins.SLOT, span, lookup([first_slot + seat for seat in seats], whose, NUMBER), type=NUMBER
        )

    wins = scoring.wins or const(False, FLAG, span)
    score = scoring.score or If(NUMBER, span, (wins, const(1, NUMBER, span), zero))
    if not scoring.score:
        wins = apply(builtins.TRUTH, span, score_of(player))
    elif not scoring.wins:
        wins = loop(
            "all", FLAG, players, lambda other: apply(builtins.LE, span, score_of(other), score_of(player))
        )
    bit = If(NUMBER, span, (wins, lookup([1 << seat >> 1 for seat in seats], player, NUMBER), zero))
    winners = Loop(NUMBER, span, (players, bit), "sum", scoring.player)
    return (
        ForEach(span, (players,), scoring.player, blocks=((Store(span, (score_of(player), score)),),)),
        Store(span, (apply(builtins.SLOT, span, const(first_slot, NUMBER, span), type=NUMBER), winners)),
        Pause(span, (), None),
    )


def readings(names: NameResolver, span: Span) -> dict[Reading, Expr]:
    """`progress` is each seat's `estimate`, or failing that its `score`, if the rules give either.

    `figures` is each `measure`, and then each `group_by` for each seat: a card as the first face that is
    written like it, and text as its position in `Layout.texts`.
    """
    layout, scoring = names.layout, names.layout.model.scoring

    def for_each_seat(value: Expr) -> Expr:
        if value.type == CARD:
            value = lookup(layout.namesakes, apply(builtins.FACE, span, value), NUMBER)
        elif value.type == TEXT:
            layout.texts.setdefault(value, _texts_in(names.resolve(value)))
            value = apply(builtins.INDEX, span, const(layout.texts[value], list_of(TEXT), span), value)
        elif value.type.depth:
            value = const(0, NUMBER, span)
        return Loop(
            _NUMBERS, span, (apply(builtins.PLAYERS_IN_ORDER, span), kept(value)), "map", scoring.player
        )

    measures: Expr = apply(builtins.LIST, span, *scoring.measure.values(), type=_NUMBERS)
    groups = map(for_each_seat, scoring.group_by.values())
    figures = reduce(lambda *lists: apply(builtins.JOIN, span, *lists, type=_NUMBERS), groups, measures)
    progress = scoring.estimate or scoring.score
    return {
        "progress": for_each_seat(progress) if progress else const((), _NUMBERS, span),
        "figures": figures,
    }


def _texts_in(expr: Expr) -> tuple[str, ...]:
    """Play makes no new text, so these are all that it can be."""
    texts, pending = {""}, [each.value for each in walk(expr, into_calls=True) if isinstance(each, Const)]
    seen: set[int] = set()
    for value in pending:
        if isinstance(value, tuple) and id(value) not in seen:
            seen.add(id(value))
            pending += value
        elif isinstance(value, str):
            texts.add(value)
    return tuple(sorted(texts))
