"""The `win` command, which keeps its winners in two variables that no file can name."""

from __future__ import annotations

import re
from collections.abc import Callable

from rulesdsl import builtins
from rulesdsl.checking import card_rules, membership
from rulesdsl.checking.context import Context
from rulesdsl.diagnostics import Span
from rulesdsl.model.declarations import Var
from rulesdsl.model.expressions import Declared, Expr, If, Loop, Variable, apply, const, local, loop
from rulesdsl.model.steps import End, Step, Store, together
from rulesdsl.model.types import FLAG, NUMBER, PLAYER, PLAYERS
from rulesdsl.reading.nodes import Entry, Node, Scalar, Seq

CALLED, WINNERS = "win.called", "win.winners"
_COMMAND = re.compile(r"\s*win\b(?!\s*[+-]?=)")


def declare(context: Context) -> None:
    """Only for rules that use `win`, so that other games have nothing more to copy."""
    owners = [entry for section in ("flow", "actions") for _, entry in context.section(section)]
    written = [*(owner.map.get("do") for owner in owners), *card_rules.steps_written(context.card_rules)]
    if any(map(_has_win, written)):
        span = context.root.span
        for name, type in ((CALLED, FLAG), (WINNERS, PLAYERS)):
            context.vars[name] = Var(
                name, span, per=(), type=type, start=const(type.nothing, type, span), longest_set=None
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
    return Declared(PLAYERS, span, (), "var", WINNERS)


def win(context: Context, players: Expr, span: Span) -> Step | None:
    kept = winners(context, span)
    if kept.type != PLAYERS:
        return None
    everyone, players = apply(builtins.PLAYERS_IN_ORDER, span), membership.with_partners(context, players)
    in_seat_order = loop("filter", PLAYERS, everyone, lambda each: apply(builtins.IN, span, each, players))
    return together(
        span,
        Store(span, (kept, in_seat_order)),
        Store(span, (Declared(FLAG, span, (), "var", CALLED), const(True, FLAG, span))),
        End(span, ()),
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
            no_better = apply(builtins.LE, span, theirs, own)
            wins = Loop(FLAG, span, (apply(builtins.PLAYERS_IN_ORDER, span), no_better), "all", other)
    is_named = apply(builtins.IN, span, local(player, span), winners(context, span))
    return If(FLAG, span, (Declared(FLAG, span, (), "var", CALLED), is_named, wins))
