"""`player.team` and `team.members`. The teams are the members of a kind named `team`."""

from __future__ import annotations

from functools import reduce

from rulesdsl import builtins
from rulesdsl.checking import conversions, expressions
from rulesdsl.checking.context import Context, Scope, unknown
from rulesdsl.checking.instances import Use
from rulesdsl.diagnostics import Span
from rulesdsl.model.expressions import (
    Call,
    Const,
    Expr,
    Function,
    If,
    Switch,
    Variable,
    apply,
    const,
    local,
    loop,
)
from rulesdsl.model.types import PLAYER, PLAYERS, TEAM, Type, list_of


def is_team(context: Context, type: Type) -> bool:
    """A file with no `teams` may have a kind of its own by that name."""
    return type == TEAM and bool(context.section("teams").entries)


def attribute(context: Context, owner: Expr, name: str, span: Span) -> Expr | None:
    if name not in attribute_names(context, owner.type):
        return None
    return team_of(context, owner, span) if name == "team" else members_of(context, owner, span)


def attribute_names(context: Context, type: Type) -> list[str]:
    if not context.section("teams").entries:
        return []
    return ["team"] if type == PLAYER else ["members"] if type == TEAM else []


def as_players(context: Context, expr: Expr) -> Expr:
    """A team acts as the list of its members, and so do several. Anything else is left as it is."""
    if is_team(context, expr.type):
        return members_of(context, expr, expr.span)
    if expr.type.is_list and is_team(context, expr.type.element):
        return loop("flat_map", PLAYERS, expr, lambda team: members_of(context, team, expr.span))
    return expr


def team_of(context: Context, player: Expr, span: Span) -> Expr:
    """The first team that lists the player."""
    use, checked = Use("teams", "", (PLAYER,), has_me=False), context.instances.checked
    if use not in checked:
        whose = Variable("player", PLAYER)
        body: Expr = const(0, TEAM, span)
        for number, name in reversed(list(enumerate(context.section("teams").entries, 1))):
            is_listed = apply(builtins.IN, span, local(whose, span), _listed(context, name, span))
            body = If(TEAM, span, (is_listed, const(number, TEAM, span), body))
        checked[use] = Function("team", (whose,), body)
    return Call(TEAM, span, (player,), checked[use])


def teams_of_seats(context: Context, span: Span) -> Expr:
    players = apply(builtins.PLAYERS_IN_ORDER, span)
    return loop("map", list_of(TEAM), players, lambda player: team_of(context, player, span))


def members_of(context: Context, team: Expr, span: Span) -> Expr:
    names = list(context.section("teams").entries)

    def members(number: int) -> Expr:
        *earlier, own = (_listed(context, name, span) for name in names[:number])
        return reduce(
            lambda left, gone: apply(builtins.WITHOUT, span, left, gone, type=PLAYERS), earlier, own
        )

    if isinstance(team, Const) and team.value:
        return members(team.value)
    return Switch(PLAYERS, span, (team, const((), PLAYERS, span), *map(members, range(1, len(names) + 1))))


def with_partners(context: Context, players: Expr) -> Expr:
    """These players, and then everyone who is on a team with any of them."""
    if not context.section("teams").entries:
        return players
    span = players.span
    partners = loop(
        "flat_map", PLAYERS, players, lambda each: members_of(context, team_of(context, each, span), span)
    )
    return apply(builtins.JOIN, span, players, partners, type=PLAYERS)


def _listed(context: Context, name: str, span: Span) -> Expr:
    """Those whom a team's `members` names, in seat order."""
    use, instances, entry = (
        Use("teams", name, (), has_me=False),
        context.instances,
        context.section("teams")[name],
    )
    if use in instances.open:
        advice = (
            "a team's `members` can use only the teams above it. A player is on the first that lists them"
        )
        return context.error(
            span, "circular", f"this depends on who is on `{name}`, which depends on this", advice
        )

    def check() -> Expr:
        named = expressions.check_entry(context, entry.map["members"], Scope())
        named, players = (
            conversions.one_or_more(context, named, PLAYER),
            apply(builtins.PLAYERS_IN_ORDER, named.span),
        )
        return loop("filter", PLAYERS, players, lambda each: apply(builtins.IN, named.span, each, named))

    if use not in instances.checked:
        function = instances.checked[use] = Function(name, (), unknown(span))
        function.body = instances.check(use, span, check)
    return Call(PLAYERS, span, (), instances.checked[use])
