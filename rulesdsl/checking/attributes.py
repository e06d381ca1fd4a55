"""What `x.name` stands for."""

from __future__ import annotations

from rulesdsl.checking import definitions
from rulesdsl.checking import names as bare_names
from rulesdsl.checking.context import Context, Scope, unknown
from rulesdsl.checking.conversions import cards_in, quoted
from rulesdsl.diagnostics import Span, suggest
from rulesdsl.model.declarations import Per
from rulesdsl.model.expressions import Expr, const
from rulesdsl.model.types import CARD, CARDS, FLAG, NUMBER, PLACE, PLACES, PLAYER, TEXT, UNKNOWN, Type
from rulesdsl.syntax.tree import Word

# For each type, an attribute's operation and type.
_BUILT_IN: dict[str, dict[str, tuple[str, Type]]] = {
    "player": {"next": ("next", PLAYER), "previous": ("previous", PLAYER), "seat": ("seat", NUMBER)},
    "card": {"zone": ("zone_of", PLACE), "face_up": ("face_up", FLAG)},
    "place": {
        "top": ("top", CARD),
        "bottom": ("first", CARD),
        "cards": ("cards_in", CARDS),
        "owner": ("owner", PLAYER),
        "parent": ("parent", PLACE),
        "column": ("column", NUMBER),
        "row": ("row", NUMBER),
    },
    "member": {"title": ("title", TEXT), "symbol": ("symbol", TEXT)},
}


def read(
    context: Context, owner: Expr, word: Word, span: Span, scope: Scope, arguments: tuple[Expr, ...]
) -> Expr:
    name, type = word.text, owner.type
    if type.base == "member" and name in context.kinds[type.kind].columns:
        return definitions.column(context, owner, name, arguments, span, scope)
    if type == UNKNOWN:
        if owner.op != "const":  # A constant of no type stands in for a name that has been reported.
            _check_exists_somewhere(context, word)
        return unknown(span)
    context.used.add(("attributes", name))
    found = _declared(context, owner, name, span) or _built_in(owner, name, span)
    if found and arguments:
        return context.error(
            word.span, "wrong-arguments", f"`{name}` takes no arguments", "remove the brackets"
        )
    return found or _missing(context, owner, word)


def _belongs(per: Per, type: Type) -> bool:
    if per.what == "kind":
        return type.base == "member" and type.kind == per.names[0]
    return (per.what, type) in (("player", PLAYER), ("zones", PLACE))


def _declared(context: Context, owner: Expr, name: str, span: Span) -> Expr | None:
    if owner.type == CARD and name in context.fields:
        return Expr("field", context.fields[name].type, span, (owner,), name)
    if (var := context.vars.get(name)) and _belongs(var.per, owner.type):
        context.used.add(("vars", name))
        return Expr("var", var.type, span, (owner,), name)
    if (zone := context.zones.get(name)) and _belongs(zone.per, owner.type):
        return Expr("zone", PLACES if zone.has_several else PLACE, span, (owner,), name)
    return None


def _built_in(owner: Expr, name: str, span: Span) -> Expr | None:
    if name in _BUILT_IN.get(owner.type.base, {}):
        op, type = _BUILT_IN[owner.type.base][name]
        return Expr(op, type, span, (cards_in(owner) if op == "first" else owner,))
    if owner.type == PLACES and (square := bare_names.SQUARE.fullmatch(name)):
        column, row = ord(square[1]) - ord("a") + 1, int(square[2])
        return Expr("square", PLACE, span, (owner, const(column, NUMBER, span), const(row, NUMBER, span)))
    return None


def _names_of(context: Context, type: Type) -> list[str]:
    names = [*context.fields] if type == CARD else []
    if type.base == "member":
        names += context.kinds[type.kind].columns
    names += [name for name, zone in context.zones.items() if _belongs(zone.per, type)]
    names += [name for name, var in context.vars.items() if _belongs(var.per, type)]
    return [*names, *_BUILT_IN.get(type.base, {})]


def _all_names(context: Context) -> list[str]:
    columns = [column for kind in context.kinds.values() for column in kind.columns]
    built_in = [name for names in _BUILT_IN.values() for name in names]
    return [*context.fields, *context.zones, *context.vars, *columns, *built_in]


def _check_exists_somewhere(context: Context, word: Word) -> None:
    context.used.add(("vars", word.text))
    names = _all_names(context)
    if word.text not in names and not bare_names.SQUARE.fullmatch(word.text):
        context.error(word.span, "unknown-name", f"nothing has a `{word.text}`", suggest(word.text, names))


def _missing(context: Context, owner: Expr, word: Word) -> Expr:
    name, type, text = word.text, owner.type, quoted(owner).strip("`")
    shared = context.zones.get(name) or context.vars.get(name)
    per = "player" if type == PLAYER else type.kind if type.base == "member" else ""
    if per and shared and not shared.per.what and not context.misdeclared:
        advice = f"for one each, add `per: {per}` at {shared.span}. Otherwise write `{name}` alone"
        return context.misdeclare(word.span, "shared", f"all the {type.plural} share one `{name}`", advice)
    if name in ("count", "size", "length") and (type == PLACE or type.is_list):
        advice = f"write `count({text})`"
    elif type == PLACE and name in _names_of(context, CARD):
        advice = f"its top card has one: `{text}.top.{name}`"
    elif type == CARD and name in _names_of(context, PLACE):
        advice = f"the place where it lies has one: `{text}.zone.{name}`"
    elif type.is_list:
        advice = (
            f"read it from each item, as in `each.{name} for each in {text}`, or from one, as in `{text}[0]`"
        )
    elif name in context.section("define"):
        advice = f"it is a definition, so write `{name}({text})`"
    else:
        advice = suggest(name, _names_of(context, type), f"{type} has")
    code = "wrong-type" if name in _all_names(context) else "unknown-name"
    return context.error(word.span, code, f"{quoted(owner)} is {type}, which has no `{name}`", advice)
