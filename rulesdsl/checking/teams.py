"""The `teams` section."""

from __future__ import annotations

from rulesdsl import limits
from rulesdsl.checking import membership
from rulesdsl.checking.actions import check_audience
from rulesdsl.checking.context import Context, Scope
from rulesdsl.checking.conversions import is_fixed
from rulesdsl.diagnostics import RulesError
from rulesdsl.model.declarations import Audience, Kind, Member, Teams
from rulesdsl.model.expressions import Expr, Variable
from rulesdsl.model.types import TEAM


def declare(context: Context) -> None:
    written = context.section("teams")
    if not written.entries:
        return
    span = context.root["teams"].key.span
    if len(written.entries) > limits.PLAYERS:
        raise RulesError.at(span, "limit", f"this is past the limit of {limits.PLAYERS} teams")
    members = [
        Member(name, entry.key.span, **{key: entry.map.text(key) for key in ("title", "about", "color")})
        for name, entry in written
    ]
    kind = context.kinds[TEAM.kind] = Kind(TEAM.kind, span, members=members)
    for member in members:
        context.kinds_with_member.setdefault(member.name, []).append(kind)
    for section in ("kinds", "zones", "vars", "define"):
        for name in (TEAM.kind, *written.entries):
            if taken := context.section(section).get(name):
                what = (
                    "with `teams`, `team` is a player's team" if name == TEAM.kind else f"`{name}` is a team"
                )
                context.misdeclare(
                    taken.key.span, "repeated-name", f"{what}, at {span}", "give this another name"
                )


def check(context: Context) -> Teams | None:
    written = context.section("teams")
    if not written.entries:
        return None
    kind, seen_by = context.kinds[TEAM.kind], []
    for _, entry in written:
        team = Variable("members", TEAM)
        players = check_audience(context, entry.map.get("seen_by"), Scope().bind(team))
        seen_by.append(Audience(team, players, not players or is_fixed(players)))
    of_seats = membership.teams_of_seats(context, kind.span)
    return Teams(kind, of_seats, is_fixed(of_seats), seen_by)


def groups(context: Context, player: Expr) -> dict[str, Expr]:
    """Reports count wins by team as they do by any `group_by`."""
    if not context.section("teams").entries:
        return {}
    if own := context.section("playtest").section("group_by").get(TEAM.kind):
        message = "a game with `teams` is grouped by `team` already"
        context.error(own.key.span, "repeated-name", message, "delete this line, or give it another name")
    return {TEAM.kind: membership.team_of(context, player, context.kinds[TEAM.kind].span)}
