"""The `result` and `playtest` sections, as steps and as lists of numbers."""

from __future__ import annotations

from functools import reduce

from interpreter.ir.layout import Layout, Slot
from interpreter.ir.program import Reading
from interpreter.lowering.names import NameResolver, kept
from interpreter.lowering.optimiser import lookup
from rulesdsl import builtins
from rulesdsl.diagnostics import Span
from rulesdsl.model.declarations import Var
from rulesdsl.model.expressions import (
    Const,
    Expr,
    If,
    Let,
    Logic,
    Loop,
    Variable,
    apply,
    const,
    local,
    loop,
    walk,
)
from rulesdsl.model.steps import ForEach, Pause, Steps, Store
from rulesdsl.model.types import CARD, FLAG, NUMBER, PLAYERS, TEAM, TEXT, list_of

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
    bit = lookup([1 << seat >> 1 for seat in seats], player, NUMBER)
    winners = Loop(NUMBER, span, (players, If(NUMBER, span, (wins, bit, zero))), "sum", scoring.player)
    if teams := layout.model.teams:
        winning = _with_partners(
            Loop(PLAYERS, span, (players, wins), "filter", scoring.player), teams.of_seats
        )
        winners = winners.with_args(winning, bit)
    return (
        ForEach(span, (players,), scoring.player, blocks=((Store(span, (score_of(player), score)),),)),
        Store(span, (apply(builtins.SLOT, span, const(first_slot, NUMBER, span), type=NUMBER), winners)),
        Pause(span, (), None),
    )


def _with_partners(winners: Expr, of_seats: Expr) -> Expr:
    """In seat order. A team wins together."""
    span, won, teams = winners.span, Variable("", PLAYERS), Variable("", of_seats.type)

    def team_of(player: Expr) -> Expr:
        seat = apply(builtins.SUBTRACT, span, apply(builtins.SEAT, span, player), const(1, NUMBER, span))
        return apply(builtins.LOOKUP, span, local(teams, span), seat, type=TEAM)

    def has_won(player: Expr) -> Expr:
        winning_teams = loop("map", of_seats.type, local(won, span), team_of)
        tests = (
            apply(builtins.TRUTH, span, team_of(player)),
            apply(builtins.IN, span, team_of(player), winning_teams),
        )
        by_team = Logic(FLAG, span, tests, is_or=False)
        return Logic(FLAG, span, (apply(builtins.IN, span, player, local(won, span)), by_team), is_or=True)

    everyone = loop("filter", PLAYERS, apply(builtins.PLAYERS_IN_ORDER, span), has_won)
    return Let(PLAYERS, span, (winners, Let(PLAYERS, span, (of_seats, everyone), teams)), won)


def readings(names: NameResolver, span: Span) -> dict[Reading, Expr]:
    """`progress` is each seat's `estimate`, or failing that its `score`, if the rules give either.

    `figures` is each `measure`, and then each `group_by` for each seat: a card as the first face that is
    written like it, and text as its position in `Layout.texts`. `teams` is each seat's team.
    `shown` is whether each of the `conditions` holds, for the player who is asked.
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
        "teams": layout.model.teams.of_seats if layout.model.teams else const((), _NUMBERS, span),
        "shown": apply(
            builtins.LIST, span, *(_is_shown(*each) for each in conditions(layout)), type=_NUMBERS
        ),
    }


def condition_of(slot: Slot) -> tuple[Var, int] | None:
    """Its variable and holder, if play decides whether it is in a seat's view."""
    if not (slot.var and slot.var.seen_by):
        return None
    if not slot.var.seen_by.is_fixed:
        return slot.var, slot.holder
    return (slot.var, 0) if slot.var.shown else None


def conditions(layout: Layout) -> list[tuple[Var, int]]:
    return list(dict.fromkeys(filter(None, map(condition_of, layout.slots))))


def _is_shown(var: Var, holder: int) -> Expr:
    span, audience = var.span, var.seen_by
    test = var.shown or const(True, FLAG, span)
    if audience and audience.players and not audience.is_fixed:
        players = Let(
            PLAYERS, span, (const(holder, audience.owner.type, span), audience.players), audience.owner
        )
        is_among = apply(builtins.IN, span, apply(builtins.ASKED, span), players)
        test = Logic(FLAG, span, (is_among, test), is_or=False)
    return If(NUMBER, span, (test, const(1, NUMBER, span), const(0, NUMBER, span)))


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
