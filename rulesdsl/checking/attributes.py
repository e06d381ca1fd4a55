"""What `x.name` stands for."""

from __future__ import annotations

from typing import Literal

from rulesdsl import builtins
from rulesdsl.checking import board_names, card_names, definitions, membership
from rulesdsl.checking import names as bare_names
from rulesdsl.checking.context import Context, Scope, unknown
from rulesdsl.checking.conversions import operand, quoted, typed
from rulesdsl.checking.unknown_names import EMPTY_IS_FALSE
from rulesdsl.diagnostics import Span, closest, suggest
from rulesdsl.model.declarations import Per
from rulesdsl.model.expressions import Const, Declared, Expr, apply, const, is_declared
from rulesdsl.model.types import CARD, NUMBER, PLACE, PLACES, PLAYER, TEAM, TEXT, UNKNOWN, Type, list_of
from rulesdsl.syntax.tree import Word

_MEMBER_TEXTS: dict[str, Literal["title", "symbol"]] = {"title": "title", "symbol": "symbol"}
_BUILT_IN = {
    name: each for name, each in builtins.BUILTINS.items() if each.written is builtins.Written.ATTRIBUTE
}


def read(
    context: Context, owner: Expr, word: Word, span: Span, scope: Scope, arguments: tuple[Expr, ...]
) -> Expr:
    name, type = word.text, owner.type
    if type.base == "member" and name in context.kinds[type.kind].columns:
        return definitions.column(context, owner, name, arguments, span, scope)
    if type == UNKNOWN:
        if not isinstance(owner, Const):  # A constant of no type stands in for a name that has been reported.
            _check_exists_somewhere(context, word)
        return unknown(span)
    context.used.add(("attributes", name))
    found = (
        _declared(context, owner, name, span)
        or board_names.attribute(context, owner, name, span)
        or _built_in(owner, name, span)
    )
    found = found or card_names.attribute(context, owner, name, span)
    found = found or membership.attribute(context, owner, name, span)
    if found and arguments:
        return context.error(
            word.span,
            "wrong-arguments",
            f"`{name}` takes no arguments",
            "take away the brackets, and what is in them",
        )
    return found or _missing(context, owner, word, span)


def _declared(context: Context, owner: Expr, name: str, span: Span) -> Expr | None:
    if owner.type == CARD and name in context.fields:
        return Declared(context.fields[name].type, span, (owner,), "field", name)
    if (var := context.vars.get(name)) and var.per and var.per[0].type == owner.type:
        context.used.add(("vars", name))
        # Until all that it is `per` has been given, it is the list of its values.
        type = var.type
        for _ in var.per[1:]:
            type = list_of(type)
        return Declared(type, span, (owner,), "var", name)
    if (zone := context.zones.get(name)) and zone.per.type == owner.type:
        return Declared(PLACES if zone.has_several else PLACE, span, (owner,), "zone", name)
    return None


def next_owner(context: Context, expr: Expr) -> Per | None:
    """What must follow in square brackets, if this reads a variable that is `per` several things."""
    missing = context.vars[expr.name].per[len(expr.args) :] if is_declared(expr, "var") else ()
    return missing[0] if missing else None


def _built_in_names(type: Type) -> list[str]:
    names = [name for name, each in _BUILT_IN.items() if type in each.parameters.values()]
    return [*_MEMBER_TEXTS] if type.base == "member" else names


def _built_in(owner: Expr, name: str, span: Span) -> Expr | None:
    if name in _built_in_names(owner.type):
        if name in _MEMBER_TEXTS:
            return Declared(TEXT, span, (owner,), _MEMBER_TEXTS[name], owner.type.kind)
        return apply(_BUILT_IN[name], span, owner)
    if owner.type == PLACES and (square := bare_names.SQUARE.fullmatch(name)):
        column, row = ord(square[1]) - ord("a") + 1, int(square[2])
        return apply(builtins.SQUARE, span, owner, const(column, NUMBER, span), const(row, NUMBER, span))
    return None


def _names_of(context: Context, type: Type) -> list[str]:
    names = [*context.fields] if type == CARD else []
    if type.base == "member":
        names += context.kinds[type.kind].columns
    names += [name for name, zone in context.zones.items() if zone.per.type == type]
    names += [name for name, var in context.vars.items() if var.per and var.per[0].type == type]
    names += membership.attribute_names(context, type)
    return [*names, *board_names.of_a_place(context) * (type == PLACE), *_built_in_names(type)]


def _all_names(context: Context) -> list[str]:
    columns = [column for kind in context.kinds.values() for column in kind.columns]
    columns += [name for type in (PLAYER, TEAM) for name in membership.attribute_names(context, type)]
    columns += board_names.of_a_place(context)
    return [*context.fields, *context.zones, *context.vars, *columns, *_BUILT_IN, *_MEMBER_TEXTS, "name"]


def _check_exists_somewhere(context: Context, word: Word) -> None:
    context.used.add(("vars", word.text))
    names = _all_names(context)
    is_place = bare_names.SQUARE.fullmatch(word.text) or board_names.bare(context, word.text, word.span)
    if word.text not in names and not is_place:
        context.error(word.span, "unknown-name", f"nothing has a `{word.text}`", suggest(word.text, names))


def has(context: Context, type: Type, name: str) -> bool:
    return name in _names_of(context, type)


def _missing(context: Context, owner: Expr, word: Word, whole: Span) -> Expr:
    name, type, text = word.text, owner.type, operand(owner)
    shared = context.zones.get(name) or context.vars.get(name)
    can_own = type == PLAYER or type.base == "member" or (type == CARD and name in context.vars)
    if can_own and shared and shared.per in (Per(), ()) and not context.misdeclared:
        per = type.kind or type.base
        advice = f"for one each, add `per: {per}` at {shared.span}. Otherwise write `{name}`"
        return context.misdeclare(whole, "shared", f"all the {type.plural} share one `{name}`", advice)
    code = "wrong-type" if name in _all_names(context) else "unknown-name"
    message = f"{quoted(owner)} is {type}, which has no `{name}`"
    names = _names_of(context, type)
    if rewritten := _rewritten(context, owner, name):
        return context.error(whole, code, message, rewritten)
    if name in ("empty", "is_empty") and type == PLACE:
        advice = EMPTY_IS_FALSE
    elif type == PLAYER and name == "team":
        advice = "declare the teams first, as in `teams: {odd: [p1, p3], even: [p2, p4]}`"
    elif type.is_list:
        advice = (
            f"read it from each item, as in `each.{name} for each in {text}`, or from one, as in `{text}[0]`"
        )
    elif type == PLAYER and not closest(name, names):
        advice = "declare it under `vars` or `zones`, with `per: player`. "
        advice += suggest(name, names, "So far a player has")
    else:
        advice = suggest(name, names, f"{type} has")
    return context.error(word.span, code, message, advice)


def _rewritten(context: Context, owner: Expr, name: str) -> str:
    """Advice that replaces the whole of `owner.name`, where it is plain what was meant."""
    type, text = owner.type, operand(owner)
    if type == PLACE or type.is_list:
        if name in ("count", "size", "length"):
            return f"write `count({typed(owner)})`"
        if name in ("first", "last") and name not in _all_names(context):
            return f"write `{name}({typed(owner)})`"
    if type == PLACE and name in _names_of(context, CARD):
        return f"for its top card's, write `{text}.top.{name}`"
    if type == CARD and name in _names_of(context, PLACE):
        return f"for that of the place where it lies, write `{text}.zone.{name}`"
    for field, each in context.fields.items() if type == CARD else ():
        if each.type.base == "member" and name in context.kinds[each.type.kind].columns:
            return f"its {field} has one, so write `{text}.{field}.{name}`"
    definition = context.section("define").get(name)
    if definition and not type.is_list and len(definitions.parameter_names(context, definition)) == 1:
        return f"it is a definition, so write `{name}({typed(owner)})`"
    return ""
