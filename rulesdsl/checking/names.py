"""What a bare name stands for."""

from __future__ import annotations

import re

from rulesdsl import builtins
from rulesdsl.checking import board_names, card_names, definitions, unknown_names, winning
from rulesdsl.checking.context import Context, Scope
from rulesdsl.diagnostics import Span
from rulesdsl.model.declarations import Kind
from rulesdsl.model.expressions import Declared, Expr, apply, const, local
from rulesdsl.model.types import (
    CARDS,
    DIRECTION,
    DIRECTIONS,
    FLAG,
    NONE,
    PLACE,
    PLACES,
    PLAYER,
    TEAM,
    Type,
    list_of,
    member_of,
)

SQUARE = re.compile(r"([a-z])([1-9][0-9]?)")
_SEAT = re.compile(r"p([1-9][0-9]?)")
_NUMBERED = re.compile(r"(.*?)[1-9][0-9]{0,3}")
_CONSTANTS: dict[str, tuple[object, Type]] = {
    **dict.fromkeys(["true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON"], (True, FLAG)),
    **dict.fromkeys(["false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF"], (False, FLAG)),
    "none": (0, NONE),
    "orthogonal": ((1, 2, 3, 4), list_of(DIRECTION)),
    "diagonal": ((5, 6, 7, 8), list_of(DIRECTION)),
    **{name: (number, DIRECTION) for number, name in enumerate(DIRECTIONS, 1)},
}


def resolve(context: Context, name: str, span: Span, scope: Scope, hint: Type) -> Expr:
    if name in scope.names:
        return local(scope.names[name], span)
    if name == "base" and scope.base:
        return scope.base(span)
    expected = context.kinds.get((hint.element if hint.is_list else hint).kind)
    if expected and expected.number(name):
        return member(expected, name, span)
    return (
        _declared(context, name, span, scope)
        or _built_in(context, name, span)
        or card_names.value(context, name, span)
        or unknown_names.report(
            context, name, span, scope, expected, [*_CONSTANTS, "players", "cards", *sorted(context.on_maps)]
        )
    )


def member(kind: Kind, name: str, span: Span) -> Expr:
    return const(kind.number(name), member_of(kind.name), span)


def _declared(context: Context, name: str, span: Span, scope: Scope) -> Expr | None:
    if name in context.section("define"):
        return definitions.call(context, name, (), span, scope)
    if (var := context.vars.get(name)) and not var.per:
        context.used.add(("vars", name))
        return Declared(var.type, span, (), "var", name)
    if zone := context.zones.get(name):
        return Declared(PLACES if zone.per.what or zone.has_several else PLACE, span, (), "zone", name)
    if kind := context.kinds.get(name):
        return const(tuple(range(1, len(kind.members) + 1)), list_of(member_of(name)), span)
    if name in context.groups:
        return Declared(CARDS, span, (), "group", name)
    if name in context.on_maps:
        return board_names.bare(context, name, span)
    kinds = context.kinds_with_member.get(name, [])
    # An option's choice can be named only beside its option, if the word means anything else.
    kinds = [kind for kind in kinds if "." not in kind.name] or ([] if name in _CONSTANTS else kinds)
    if len(kinds) > 1:
        ways = " or ".join(f"`{kind.name}.{name}`" for kind in kinds)
        return context.error(
            span, "ambiguous-name", f"`{name}` belongs to more than one kind", f"write {ways}"
        )
    return member(kinds[0], name, span) if kinds else None


def _built_in(context: Context, name: str, span: Span) -> Expr | None:
    if name in _CONSTANTS:
        return const(*_CONSTANTS[name], span)
    if name == "players":
        return apply(builtins.PLAYERS_IN_ORDER, span)
    if name == "teams" and context.section("teams").entries:
        return _declared(context, TEAM.kind, span, Scope())
    if name == "winners":
        return winning.winners(context, span)
    if name == "cards":
        return Declared(CARDS, span, (), "group", "")
    if _SEAT.fullmatch(name):
        return Declared(PLAYER, span, (), "seat", name)
    numbered = _NUMBERED.fullmatch(name)
    zone = context.zones.get(numbered[1]) if numbered else None
    is_square = SQUARE.fullmatch(name) and any(each.is_grid for each in context.zones.values())
    if is_square or (zone and zone.per.what == "number"):
        return Declared(PLACE, span, (), "place", name)
    return board_names.bare(context, name, span)


def is_taken(context: Context, name: str, scope: Scope) -> bool:
    """Whether the rules give this name a meaning of their own."""
    tables = (scope.names, context.section("define"), context.vars, context.zones, context.kinds)
    return any(name in each for each in (*tables, context.groups, context.kinds_with_member, context.on_maps))


def is_ambiguous_alone(context: Context, name: str, scope: Scope) -> bool:
    """Whether a name might be a member, and so is better read after the other side of a comparison."""
    return name not in scope.names and name in context.kinds_with_member
