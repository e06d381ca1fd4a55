"""Types for the built-in functions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rulesdsl import builtins
from rulesdsl.checking import (
    attributes,
    board_functions,
    card_names,
    definitions,
    expressions,
    looking_ahead,
    melds,
    operators,
    repetition,
)
from rulesdsl.checking.context import Context, Scope, unknown
from rulesdsl.checking.conversions import as_cards, as_list, convert, mismatch, one_or_more, operand, truth
from rulesdsl.checking.unknown_names import CHANCE_IS_A_STEP
from rulesdsl.diagnostics import Span, suggest
from rulesdsl.model.expressions import (
    Declared,
    Expr,
    Loop,
    Variable,
    apply,
    const,
    end_of,
    is_declared,
    is_loop,
    local,
    loop,
)
from rulesdsl.model.types import DIRECTION, FLAG, NUMBER, PLACE, PLACES, UNKNOWN, Type, list_of, member_of
from rulesdsl.syntax.tree import Term

_DIRECTIONS = list_of(DIRECTION)
_ANY_DISTANCE = 1000


def call(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    name, span = term.name.text, term.span
    if name in ("min", "max", "sorted"):
        return _ordering(context, term, scope)
    if name in ("subsets", "best_split"):
        return (melds.subsets if name == "subsets" else melds.best_split)(context, term, scope)
    if name in board_functions.NAMES:
        return board_functions.call(context, term, scope)
    if name in _ABOUT_MOVES:
        return _ABOUT_MOVES[name](context, term, scope, hint)
    expected = list(_PLAIN[name].parameters.values()) if name in _PLAIN else []
    arguments = [
        expressions.check(context, part, scope, expected[index] if index < len(expected) else UNKNOWN)
        for index, part in enumerate(term.parts)
        if part.form != "keyed" or name in _PLAIN or name in _GENERIC
    ]
    if name in _PLAIN:
        return _plain(context, name, arguments, span)
    if name in _GENERIC:
        parameters, build = _GENERIC[name]
        if not definitions.takes(context, name, parameters, arguments, span):
            return unknown(span)
        return replace(build(context, name, span, *arguments), span=span)
    known = [
        *context.section("define").entries,
        *_GENERIC,
        *_PLAIN,
        *_ABOUT_MOVES,
        *board_functions.NAMES,
        "min",
        "max",
        "sorted",
    ]
    advice = "write `count`" if name in ("len", "length", "size") else suggest(name, known)
    if name == "each":
        advice = "write `each of`"
    elif name in ("random", "rand", "randint", "roll", "shuffle", "pick"):
        advice = CHANCE_IS_A_STEP
    elif name in context.zones:
        advice = f"it is a zone. For one of its cards or places, use square brackets, as in `{name}[0]`"
    elif name in context.section("flow"):
        advice = "it is a procedure, which can only be a step of its own"
    if len(arguments) == 1 and attributes.has(context, arguments[0].type, name):
        message = f"`{name}` is read with a dot, and is not a function"
        return context.error(span, "unknown-name", message, f"write `{operand(arguments[0])}.{name}`")
    return context.error(
        term.name.span, "unknown-name", f"there is no definition or function `{name}`", advice
    )


def _plain(context: Context, name: str, arguments: list[Expr], span: Span) -> Expr:
    parameters = _PLAIN[name].parameters
    if name == "range" and len(arguments) == 1:
        arguments = [const(0, NUMBER, span), *arguments]
    if name == "rays" and len(arguments) == 1:
        arguments = [*arguments, const(_ANY_DISTANCE, NUMBER, span)]
    if not definitions.takes(context, name, list(parameters), arguments, span):
        return unknown(span)
    if "grid" in parameters:
        arguments[0] = _grid(context, arguments[0])
    fitted = tuple(
        _fitted(context, argument, type)
        for argument, type in zip(arguments, parameters.values(), strict=True)
    )
    # A result that the record leaves open is a list like the first argument.
    result = fitted[0].type if _PLAIN[name].result == list_of(UNKNOWN) else None
    return apply(_PLAIN[name], span, *fitted, type=result)


def _fitted(context: Context, argument: Expr, type: Type) -> Expr:
    if type == list_of(UNKNOWN):
        return as_list(context, argument)
    return (
        one_or_more(context, argument, DIRECTION) if type == _DIRECTIONS else convert(context, argument, type)
    )


def _grid(context: Context, squares: Expr) -> Expr:
    if is_declared(squares, "zone") and squares.type == PLACE:
        zone = context.zones[squares.name]
        advice = f"give it a size at {zone.span}, as in `grid: 3x3`, or name another zone"
        return context.misdeclare(squares.span, "no-grid", f"`{zone.name}` is not a grid", advice)
    return convert(context, squares, PLACES)


def _ordering(context: Context, term: Term, scope: Scope) -> Expr:
    name, parts = term.name.text, term.parts
    keyed = parts[0] if len(parts) == 1 and parts[0].form == "keyed" else None
    if len(parts) > 1 and name != "sorted":
        source = expressions.check(context, replace(term, form="list"), scope)
    elif definitions.takes(context, name, ["list"], parts, term.span):
        source = as_list(context, expressions.check(context, keyed.parts[0] if keyed else parts[0], scope))
    else:
        return unknown(term.span)
    item = Variable("it", source.type.element)
    key = expressions.check(context, keyed.parts[1], scope.bind(item)) if keyed else local(item, source.span)
    if not operators.is_ordered(key.type.element if key.type.is_list else key.type):
        message = f"{key.type.plural} have no order of their own"
        context.error(
            key.span, "wrong-type", message, f"say what to compare, as in `{name}(LIST by it.FIELD)`"
        )
    if name == "sorted":
        return Loop(source.type, term.span, (source, key), "sort_by", item)
    return Loop(item.type, term.span, (source, key), "min_by" if name == "min" else "max_by", item)


def _count(context: Context, name: str, span: Span, source: Expr) -> Expr:
    if source.type == list_of(FLAG) and is_loop(source, "map"):
        advice = "to count only those that are true, write `count(LIST where CONDITION)`, or use `sum`"
        context.report.warn(span, "count-of-flags", "this counts the false ones too", advice)
    return apply(builtins.COUNT, span, as_list(context, source))


def _quantifier(context: Context, name: str, span: Span, source: Expr) -> Expr:
    return loop("any" if name == "any" else "all", FLAG, as_list(context, source), truth)


def _sum(context: Context, name: str, span: Span, source: Expr) -> Expr:
    if source.type == list_of(FLAG):
        return apply(builtins.COUNT, span, loop("filter", source.type, source, truth))
    return loop("sum", NUMBER, convert(context, as_list(context, source), list_of(NUMBER)), lambda item: item)


def _one_of(context: Context, name: str, span: Span, source: Expr) -> Expr:
    return end_of(as_list(context, source), is_last=name == "last")


def _flatten(context: Context, name: str, span: Span, source: Expr) -> Expr:
    if source.type == PLACES:
        return as_cards(context, source)
    source = convert(context, source, list_of(list_of(UNKNOWN)))
    return loop("flat_map", source.type.element, source, lambda item: item)


def _index(context: Context, name: str, span: Span, source: Expr, item: Expr) -> Expr:
    source = as_list(context, source)
    return apply(builtins.INDEX, span, source, convert(context, item, source.type.element))


def _sides(context: Context, name: str, span: Span, field: Expr) -> Expr:
    if is_declared(field, "field"):
        return replace(field, type=list_of(field.type), what="sides")
    return field if field.type == UNKNOWN else mismatch(context, field, "a card's field, as in `card.FIELD`,")


def _pictured_field(context: Context, picture: Expr, type: Type) -> str | None:
    """The cards' field that a picture of this type speaks of."""
    if type.base == "picture":
        wanted = member_of(type.kind)
        if found := next((name for name, field in context.fields.items() if field.type == wanted), None):
            return found
        context.error(
            picture.span, "wrong-type", f"this is a picture of {wanted.plural}, but no card has one"
        )
    elif type != UNKNOWN:
        mismatch(context, picture, "a picture", "declare pictures under a card group's `pictures`")
    return None


def _matches(context: Context, name: str, span: Span, grid: Expr, picture: Expr) -> Expr:
    grid = _grid(context, grid)
    field = _pictured_field(context, picture, picture.type)
    if not field:
        return unknown(span)
    member = context.fields[field].type

    def is_met(demand: Expr) -> Expr:
        square, wanted = (
            apply(builtins.LOOKUP, span, demand, const(at, NUMBER, span), type=type)
            for at, type in enumerate([PLACE, member])
        )
        shown = Declared(member, span, (apply(builtins.TOP, span, square),), "field", field)
        return apply(builtins.EQ, span, shown, wanted)

    def squares_met(placement: Expr) -> Expr:
        return apply(builtins.COUNT, span, loop("filter", placement.type, placement, is_met))

    placements = apply(builtins.PLACEMENTS, span, grid, picture)
    if name == "matching":
        return loop(
            "max_by", NUMBER, loop("map", list_of(NUMBER), placements, squares_met), lambda count: count
        )
    return loop("any", FLAG, placements, lambda placement: loop("all", FLAG, placement, is_met))


def _can_match(context: Context, name: str, span: Span, grid: Expr, pictures: Expr, cards: Expr) -> Expr:
    grid, cards = _grid(context, grid), as_cards(context, cards)
    pictures = as_list(context, pictures)
    field = _pictured_field(context, pictures, pictures.type.element)
    if not field:
        return truth(unknown(span))
    member = context.fields[field].type
    supply = loop("map", list_of(member), cards, lambda card: Declared(member, span, (card,), "field", field))
    return apply(builtins.CAN_MATCH, span, grid, pictures, supply)


def _pictured(context: Context, name: str, span: Span, picture: Expr) -> Expr:
    if not _pictured_field(context, picture, picture.type):
        return unknown(span)
    return apply(builtins.PICTURED, span, picture, type=list_of(member_of(picture.type.kind)))


_GENERIC: dict[str, tuple[list[str], Callable[..., Expr]]] = {
    "count": (["list"], _count),
    "any": (["list"], _quantifier),
    "all": (["list"], _quantifier),
    "sum": (["list"], _sum),
    "first": (["list"], _one_of),
    "last": (["list"], _one_of),
    "flatten": (["lists"], _flatten),
    "names": (["cards"], card_names.names),
    "index": (["list", "item"], _index),
    "sides": (["card.field"], _sides),
    "matches": (["grid", "picture"], _matches),
    "matching": (["grid", "picture"], _matches),
    "can_match": (["grid", "pictures", "cards"], _can_match),
    "pictured": (["picture"], _pictured),
}
# These check their own arguments.
_ABOUT_MOVES: dict[str, Callable[[Context, Term, Scope, Type], Expr]] = {
    "afterwards": lambda *given: looking_ahead.afterwards(*given),
    "can": lambda *given: looking_ahead.can(*given),
    "times_faced": lambda *given: repetition.times_faced(*given),
}
# The functions that are checked by their records alone.
_PLAIN = {
    name: builtin
    for name, builtin in builtins.BUILTINS.items()
    if builtin.written is builtins.Written.FUNCTION and name not in _GENERIC
}
