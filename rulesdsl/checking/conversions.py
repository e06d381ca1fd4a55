"""Fitting a value to the type that its position needs, or saying why it does not fit."""

from __future__ import annotations

import re

from rulesdsl import builtins
from rulesdsl.checking.context import Context
from rulesdsl.model.expressions import Apply, Const, Expr, apply, is_declared, loop, walk
from rulesdsl.model.types import (
    CARD,
    CARDS,
    DIRECTION,
    FLAG,
    NUMBER,
    PATTERN,
    PLACE,
    PLACES,
    PLAYER,
    UNKNOWN,
    Type,
    common,
    list_of,
)

_AS_PATTERN = "write `steps({0})` for one square, or `rays({0})` for any distance"


def quoted(expr: Expr) -> str:
    text = " ".join(expr.span.text.split())
    return f"`{text}`" if 0 < len(text) <= 60 else "this"


def mismatch(context: Context, expr: Expr, needed: Type | str, help: str = "") -> Expr:
    message = f"{quoted(expr)} is {expr.type}, but {needed} is needed here"
    return context.error(expr.span, "wrong-type", message, help or conversion_help(expr, needed))


def conversion_help(expr: Expr, needed: Type | str) -> str:
    text = quoted(expr).strip("`")
    advice: dict[tuple[Type, Type | str], str] = {
        (PLACE, CARD): f"its top card is `{text}.top`",
        (PLACE, PLAYER): f"its owner is `{text}.owner`",
        (CARD, PLACE): f"the place where it lies is `{text}.zone`",
        (PLAYER, NUMBER): f"that player's number is `{text}.seat`",
        (NUMBER, PLAYER): "players are written `p1`, `p2` and so on",
        (FLAG, NUMBER): f"write `1 if {text} else 0`",
        (DIRECTION, PATTERN): _AS_PATTERN.format(text),
        (list_of(DIRECTION), PATTERN): _AS_PATTERN.format(text),
        (PLACES, PLACE): "say which one: give its owner, as in `player.hand`, or its position, as in `[0]`",
    }
    if (expr.type, needed) in advice:
        return advice[expr.type, needed]
    if needed == NUMBER and (expr.type.is_list or expr.type == PLACE):
        return f"to know how many, write `count({text})`"
    if expr.type.is_list and expr.type.element == needed:
        return f"take one of them, as in `first({text})`"
    if isinstance(needed, Type) and needed.is_list and needed.element == expr.type:
        return f"for a list of one, write `[{text}]`"
    if expr.type in (CARD, PLACE) and isinstance(needed, Type) and needed.base == "member":
        card = text if expr.type == CARD else f"{text}.top"
        return f"read one of the card's fields, as in `{card}.{needed.kind}`"
    if needed == NUMBER and isinstance(expr, Const) and expr.type.base == "member":
        return "write a number in digits"
    return ""


def convert(context: Context, expr: Expr, needed: Type) -> Expr:
    if needed == FLAG:
        return truth(expr)
    if needed.is_list and expr.type == PLACE and needed.element in (CARD, UNKNOWN):
        return cards_in(expr)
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
    if dashed := re.fullmatch(r"(\d+) *- *(\d+)", expr.span.text):
        return mismatch(context, expr, "a list", f"for all those numbers, write `{dashed[1]}..{dashed[2]}`")
    return mismatch(context, expr, "a list", f"for a list of one, write `[{quoted(expr).strip('`')}]`")


def one_or_more(context: Context, expr: Expr, item: Type) -> Expr:
    """A list of `item`s, from one of them or a list."""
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


def require_fixed(context: Context, expr: Expr) -> Expr:
    if any(map(_reads_play, walk(expr, into_calls=True))):
        return context.error(
            expr.span,
            "not-fixed",
            f"{quoted(expr)} changes in play, but this must be known before the game starts",
            "it can use the options, the number of players and the kinds",
        )
    return expr
