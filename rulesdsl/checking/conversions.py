"""Fitting a value to the type that its position needs, or saying why it does not fit."""

from __future__ import annotations

import re

from rulesdsl import builtins
from rulesdsl.checking import membership
from rulesdsl.checking.context import Context
from rulesdsl.diagnostics import Span
from rulesdsl.model.expressions import Apply, Const, Expr, apply, is_declared, loop, walk
from rulesdsl.model.types import (
    CARD,
    CARD_NAME,
    CARDS,
    DIRECTION,
    FLAG,
    NUMBER,
    PATTERN,
    PLACE,
    PLACES,
    PLAYER,
    TEXT,
    UNKNOWN,
    Type,
    common,
    list_of,
)

_LONGEST_REPEATED = 200
_AS_PATTERN = "write `steps({0})` for one square, or `rays({0})` for any distance"


def quoted(expr: Expr) -> str:
    text = " ".join(expr.span.text.split())
    return f"`{text}`" if 0 < len(text) <= 60 else "this"


def typed(expr: Expr) -> str:
    """For advice: the expression as it was typed, or a word to stand in for a long one."""
    text = " ".join(expr.span.text.split())
    return text if 0 < len(text) <= _LONGEST_REPEATED else "VALUE"


def operand(expr: Expr) -> str:
    """As `typed`, in brackets unless it needs none before a dot or beside an operator."""
    bare, count = typed(expr), 1
    while count:
        bare, count = re.subn(r"\([^()]*\)|\[[^\[\]]*\]", "", bare)
    return typed(expr) if re.fullmatch(r"[\w.]*", bare) else f"({typed(expr)})"


def mismatch(context: Context, expr: Expr, needed: Type | str, help: str = "") -> Expr:
    message = f"{quoted(expr)} is {expr.type}, but {needed} is needed here"
    return context.error(
        expr.span,
        "wrong-type",
        message,
        help or conversion_help(expr, needed) or f"put {str(needed).rstrip(',')} in its place",
    )


def conversion_help(expr: Expr, needed: Type | str, marked: Span | None = None) -> str:
    """What to write in place of `expr`, or of the `marked` text around it."""
    text, part = typed(expr), operand(expr)
    changes: dict[tuple[Type, Type | str], tuple[str, str]] = {
        (PLACE, CARD): ("for its top card", f"{part}.top"),
        (PLACE, PLAYER): ("for its owner", f"{part}.owner"),
        (CARD, PLACE): ("for the place where it lies", f"{part}.zone"),
        (CARD, CARD_NAME): ("for its name", f"{part}.name"),
        (PLAYER, NUMBER): ("for that player's number", f"{part}.seat"),
        (FLAG, NUMBER): ("to count it as one", f"(1 if {text} else 0)"),
    }
    change = changes.get((expr.type, needed))
    if (expr.type, needed) == (NUMBER, PLAYER) and re.fullmatch("[1-9][0-9]?", text):
        change = ("for that player", f"p{text}")
    elif needed == NUMBER and (expr.type.is_list or expr.type == PLACE):
        change = ("to know how many", f"count({text})")
    elif expr.type.is_list and expr.type.element == needed and needed != PLACE:
        change = ("for the first of them", f"first({text})")
    elif isinstance(needed, Type) and needed.is_list and needed.element == expr.type:
        change = ("for a list of one", f"[{text}]")
    elif (
        expr.type == TEXT
        and isinstance(needed, Type)
        and needed.base == "member"
        and text[1:-1].isidentifier()
    ):
        change = ("for a name", text[1:-1])
    if not change:
        return _hint(expr, needed)
    whole = marked or expr.span
    before, after = whole.text[: expr.span.start - whole.start], whole.text[expr.span.end - whole.start :]
    if not whole.start <= expr.span.start <= whole.end or len(whole.text) > _LONGEST_REPEATED:
        return f"{change[0]}, write `{change[1]}` in place of `{text}` at {expr.span}"
    return f"{change[0]}, write `{' '.join((before + change[1] + after).split())}`"


def _hint(expr: Expr, needed: Type | str) -> str:
    if needed == PATTERN and expr.type in (DIRECTION, list_of(DIRECTION)):
        return _AS_PATTERN.format(typed(expr))
    if expr.type == CARD_NAME and needed in (CARD, CARDS):
        return f"say which of its copies, as in `first(PLACE where it == {operand(expr)})`"
    if (expr.type, needed) == (NUMBER, PLAYER):
        return "players are written `p1`, `p2` and so on"
    if (expr.type, needed) == (CARDS, list_of(NUMBER)):
        return f"read a number from each, as in `card.FIELD for card in {typed(expr)}`"
    if (expr.type, needed) == (PLACES, PLACE):
        return "say which one: give its owner, as in `player.hand`, or its position, as in `[0]`"
    if needed == PLACE and expr.type in (PLAYER, list_of(PLAYER)):
        return "name a zone: `me.hand` is one player's, and `hand` alone is everyone's"
    if expr.type in (CARD, PLACE) and isinstance(needed, Type) and needed.base == "member":
        card = operand(expr) + ".top" * (expr.type == PLACE)
        return f"read one of the card's fields, as in `{card}.{needed.kind}`"
    if needed == NUMBER and expr.type.base == "member":
        if expr.type.kind.startswith("options."):
            return "an option that is a number has `min` and `max` in place of `choices`"
        if isinstance(expr, Const):
            return "write a number in digits"
        return f"give the kind a column of numbers, and read that, as in `{operand(expr)}.value`"
    return ""


def convert(context: Context, expr: Expr, needed: Type) -> Expr:
    if needed == FLAG:
        return truth(expr)
    if needed.is_list and expr.type == PLACE and needed.element in (CARD, UNKNOWN):
        return cards_in(expr)
    expr = membership.as_players(context, expr) if needed == list_of(PLAYER) else expr
    return expr if common(expr.type, needed) else mismatch(context, expr, needed)


def cards_in(place: Expr) -> Expr:
    return apply(builtins.CARDS_IN, place.span, place)


def truth(expr: Expr) -> Expr:
    if expr.type == FLAG:
        return expr
    return apply(builtins.TRUTH, expr.span, cards_in(expr) if expr.type == PLACE else expr)


def as_list(context: Context, expr: Expr) -> Expr:
    if expr.type == PLACE:
        return cards_in(expr)
    if expr.type.is_list or expr.type == UNKNOWN:
        return expr
    if membership.is_team(context, expr.type):
        return membership.as_players(context, expr)
    if dashed := re.fullmatch(r"(\d+) *- *(\d+)", expr.span.text):
        return mismatch(context, expr, "a list", f"for all those numbers, write `{dashed[1]}..{dashed[2]}`")
    if re.fullmatch(r"[2-9]|[1-9][0-9]+", expr.span.text):
        return mismatch(context, expr, "a list", f"for the numbers up to it, write `1..{expr.span.text}`")
    return mismatch(context, expr, "a list", f"for a list of one, write `[{typed(expr)}]`")


def one_or_more(context: Context, expr: Expr, item: Type) -> Expr:
    """A list of `item`s, from one of them or a list."""
    expr = membership.as_players(context, expr) if item == PLAYER else expr
    if expr.type == item:
        return apply(builtins.LIST, expr.span, expr, type=list_of(item))
    if common(expr.type, list_of(item)):
        return expr
    return mismatch(context, expr, f"{item} or a list of them", conversion_help(expr, item))


def as_cards(context: Context, expr: Expr) -> Expr:
    if expr.type == PLACE:
        return cards_in(expr)
    if expr.type == PLACES:
        return loop("flat_map", CARDS, expr, cards_in)
    return one_or_more(context, expr, CARD)


def _reads_play(expr: Expr) -> bool:
    return is_declared(expr, "var") or (isinstance(expr, Apply) and expr.builtin.reads is builtins.Reads.PLAY)


def is_fixed(expr: Expr) -> bool:
    return not any(map(_reads_play, walk(expr, into_calls=True)))


def require_fixed(context: Context, expr: Expr) -> Expr:
    if not is_fixed(expr):
        return context.error(
            expr.span,
            "not-fixed",
            f"{quoted(expr)} changes in play, but this must be known before the game starts",
            "it can use the options, the number of players and the kinds",
        )
    return expr
