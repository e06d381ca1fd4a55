"""Pictures of how pieces move, from whichever of a kind's columns is a pattern."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from interpreter.backends.reference.position import ReferencePosition
from rulesdsl.builtins import STEP
from rulesdsl.checking import definitions
from rulesdsl.checking.context import Scope
from rulesdsl.faults import Fault
from rulesdsl.model.declarations import Kind
from rulesdsl.model.expressions import Variable, local
from rulesdsl.model.geometry import Pattern
from rulesdsl.model.types import PATTERN, PLAYER, member_of

if TYPE_CHECKING:
    from interpreter.engine.game import Game

_LEAST_RADIUS, _MOST_RADIUS = 2, 4


def diagrams(game: Game, kind: Kind, position: ReferencePosition) -> dict[str, list[str]]:
    """By member, as the first player sees them. They are paid for with the position's fuel."""
    member, me = Variable("", member_of(kind.name)), Variable("me", PLAYER)
    for column in kind.columns:
        read = partial(
            definitions.column,
            owner=local(member, kind.span),
            name=column,
            arguments=(),
            span=kind.span,
            scope=Scope().bind(me),
        )
        value, report = game.rules.context.check_apart(read)
        if value.type != PATTERN or report.failed:
            continue
        try:
            pattern = game.reference.pipeline.thunk(value)
            return {
                each.name: _drawn(position, pattern(position, {member: number, me: 1}))
                for number, each in enumerate(kind.members, 1)
            }
        except Fault:  # It depends on the play, or is too much work.
            continue
    return {}


def _drawn(position: ReferencePosition, pattern: Pattern) -> list[str]:
    position.spend(STEP * len(pattern))
    longest = max((max(abs(right), abs(up)) for right, up, _ in pattern), default=0)
    radius = min(max(longest, _LEAST_RADIUS), _MOST_RADIUS)
    marks = {
        (right * step, up * step): "x"
        for right, up, distance in pattern
        for step in range(1, min(distance, radius) + 1)
    }
    marks[0, 0] = "o"
    across = range(-radius, radius + 1)
    return ["".join(marks.get((right, -down), ".") for right in across) for down in across]
