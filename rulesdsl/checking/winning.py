"""The `win` command, which keeps its winners in two variables that no file can name."""

from __future__ import annotations

import re
from collections.abc import Callable

from rulesdsl.checking.context import Context
from rulesdsl.checking.conversions import loop
from rulesdsl.diagnostics import Span
from rulesdsl.model.declarations import Per, Var
from rulesdsl.model.expressions import Expr, Variable, const, local
from rulesdsl.model.steps import Step, together
from rulesdsl.model.types import FLAG, NUMBER, PLAYER, PLAYERS
from rulesdsl.reading.nodes import Entry, Node, Scalar, Seq

CALLED, WINNERS = "win.called", "win.winners"
_COMMAND = re.compile(r"\s*win\b(?!\s*[+-]?=)")


def declare(context: Context) -> None:
    """Only for rules that use `win`, so that other games have nothing more to copy."""
    owners = [entry for section in ("flow", "actions") for _, entry in context.section(section)]
    if any(_has_win(owner.map.get("do")) for owner in owners):
        span = context.root.span
        for name, type in ((CALLED, FLAG), (WINNERS, PLAYERS)):
            context.vars[name] = Var(
                name, span, per=Per(), type=type, start=const(type.nothing, type, span), longest_set=None
            )


def _has_win(steps: Entry | None) -> bool:
    while steps:
        if _is_or_holds_win(steps.value):
            return True
        steps = steps.replaced
    return False


def _is_or_holds_win(node: Node) -> bool:
    if isinstance(node, Scalar):
        return _COMMAND.match(node.text) is not None
    return any(map(_is_or_holds_win, node.items if isinstance(node, Seq) else (e.value for _, e in node)))


def winners(context: Context, span: Span) -> Expr:
    if WINNERS not in context.vars:
        advice = "end the game with `win PLAYER`, or say who wins under `result`"
        return context.error(span, "unknown-name", "there are no `winners`, as no step uses `win`", advice)
    return Expr("var", PLAYERS, span, data=WINNERS)


def win(context: Context, players: Expr, span: Span) -> Step | None:
    kept = winners(context, span)
    if kept.type != PLAYERS:
        return None
    everyone = Expr("players", PLAYERS, span)
    in_seat_order = loop("filter", PLAYERS, everyone, lambda each: Expr("in", FLAG, span, (each, players)))
    return together(
        span,
        Step("set", span, (kept, in_seat_order)),
        Step("set", span, (Expr("var", FLAG, span, data=CALLED), const(True, FLAG, span))),
        Step("end", span),
    )


def overruled(
    context: Context, player: Variable, wins: Expr | None, score_of: Callable[[Variable], Expr | None]
) -> Expr | None:
    """Whether `player` wins: `result` decides only if `win` has not."""
    if WINNERS not in context.vars:
        return wins
    span = wins.span if wins else context.root.span
    if wins is None:
        other = Variable("player", PLAYER)
        own, theirs = score_of(player), score_of(other)
        wins = const(False, FLAG, span)
        if own and theirs and own.type == NUMBER:
            no_better = Expr("le", FLAG, span, (theirs, own))
            wins = Expr("all", FLAG, span, (Expr("players", PLAYERS, span), no_better), other)
    is_named = Expr("in", FLAG, span, (local(player, span), winners(context, span)))
    return Expr("if", FLAG, span, (Expr("var", FLAG, span, data=CALLED), is_named, wins))
