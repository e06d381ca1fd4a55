"""`times_faced`, which keeps a digest of each earlier position in a variable that no file can name."""

from __future__ import annotations

from functools import reduce

from rulesdsl import builtins, limits
from rulesdsl.checking import expressions
from rulesdsl.checking.context import Context, Scope
from rulesdsl.checking.conversions import mismatch, one_or_more
from rulesdsl.diagnostics import Span
from rulesdsl.model.declarations import HISTORY, Var
from rulesdsl.model.expressions import Declared, Expr, Let, Variable, apply, const, is_declared, local, loop
from rulesdsl.model.steps import Store
from rulesdsl.model.types import CARD, NUMBER, PLACE, PLACES, PLAYER, TEXT, Type, list_of
from rulesdsl.syntax.tree import Term

_NUMBERS = list_of(NUMBER)


def times_faced(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    span = term.span
    if len(term.parts) < 2:
        message = "`times_faced` takes a player, and then the parts that make a position"
        return context.error(span, "wrong-arguments", message, "write `times_faced(PLAYER, ZONE)`")
    players = one_or_more(context, expressions.check(context, term.parts[0], scope), PLAYER)

    def passing(name: str) -> str:
        advice = "a position is noted at every move, so its parts can use only what is always there"
        return f"{advice}, such as zones and variables" if name in scope.names else ""

    parts = [
        _as_part(context, expressions.check(context, each, Scope(missing=passing))) for each in term.parts[1:]
    ]
    name = HISTORY + ",".join(" ".join(each.span.text.split()) for each in term.parts[1:])
    if context.is_complete and name not in context.histories:
        advice = "give it the same parts as a `times_faced` in the rules"
        return context.error(span, "unknown-name", "the rules keep no record of these positions", advice)
    digest, now = context.histories.setdefault(name, _digest(parts, span)), Variable("", NUMBER)

    def times(player: Expr) -> Expr:
        entry = apply(builtins.MIX, span, local(now, span), player)
        return apply(builtins.OCCURRENCES, span, Declared(_NUMBERS, span, (), "var", name), entry)

    return Let(NUMBER, span, (digest, loop("sum", NUMBER, players, times)), now)


def note_positions(context: Context) -> None:
    """Makes every move begin by adding the position that its player faced."""
    for name, digest in context.histories.items():
        span, most = digest.span, limits.POSITIONS_REMEMBERED
        context.vars[name] = Var(
            name, span, per=(), type=_NUMBERS, start=const((), _NUMBERS, span), longest_set=most
        )
        history = Declared(_NUMBERS, span, (), "var", name)
        bounds = const(1 - most, NUMBER, span), const(most, NUMBER, span)
        recent = apply(builtins.SLICE, span, history, *bounds, type=_NUMBERS)
        for action in context.actions.values():
            entry = _alone(apply(builtins.MIX, span, digest, local(action.me, span)))
            action.steps = (Store(span, (history, _joined(recent, entry))), *action.steps)


def _as_part(context: Context, part: Expr) -> Expr:
    """Places stand for the cards there, but a variable that holds places stands only for which they are."""
    span, innermost = part.span, part.type
    while innermost.is_list:
        innermost = innermost.element
    if part.type in (PLACE, PLACES) and not is_declared(part, "var"):
        return apply(builtins.APPEARANCE, span, one_or_more(context, part, PLACE))
    if innermost == TEXT or innermost.depth:
        return mismatch(context, part, "a zone, a variable, or a list of plain values")
    return _number(part)


def _number(value: Expr) -> Expr:
    if value.type.is_list:
        return apply(builtins.DIGEST, value.span, loop("map", _NUMBERS, value, _number))
    return apply(builtins.FACE, value.span, value) if value.type == CARD else value


def _digest(numbers: list[Expr], span: Span) -> Expr:
    start: Expr = const(0, NUMBER, span)
    return reduce(lambda *pair: apply(builtins.MIX, span, *pair), numbers, start)


def _alone(number: Expr) -> Expr:
    return apply(builtins.LIST, number.span, number, type=_NUMBERS)


def _joined(left: Expr, right: Expr) -> Expr:
    return apply(builtins.JOIN, left.span, left, right, type=_NUMBERS)
