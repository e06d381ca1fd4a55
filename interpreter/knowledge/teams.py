"""What an observer knows of who is on which team, and of variables whose audience changes in play."""

from __future__ import annotations

from typing import NamedTuple

from interpreter.backends.reference.position import ReferencePosition
from interpreter.ir.layout import Slot
from rulesdsl.faults import Fault
from rulesdsl.model.declarations import Audience


class KnownTeam(NamedTuple):
    seats: tuple[int, ...]
    is_whole: bool


def known_teams(position: ReferencePosition, observer: int) -> tuple[KnownTeam, ...]:
    """Players know their own team, and when the game is over nothing is secret. Raises `Fault`."""
    if not (teams := position.layout.model.teams):
        return ()
    of_seats, known = position.layout.fixed_teams or position.evaluate(teams.of_seats), []
    for number, audience in enumerate(teams.seen_by, 1):
        is_whole = bool(position.result) or _is_among(position, audience, number, observer)
        seats = (seat for seat, team in enumerate(of_seats) if team == number)
        known.append(KnownTeam(tuple(seat for seat in seats if is_whole or seat + 1 == observer), is_whole))
    return tuple(known)


def clues_to_teams(position: ReferencePosition, observer: int) -> tuple[KnownTeam, ...]:
    """The same for a sample, where it can tell one sample from another. A rule that fails gives no clue."""
    try:
        return () if position.layout.fixed_teams else known_teams(position, observer)
    except Fault:
        return ()


def sees_variable(position: ReferencePosition, slot: Slot, observer: int) -> bool:
    if not (slot.var and slot.var.seen_by and slot.audience >> observer & 1):
        return False
    return slot.var.seen_by.is_fixed or _is_among(position, slot.var.seen_by, slot.holder, observer)


def _is_among(position: ReferencePosition, audience: Audience, owner: int, observer: int) -> bool:
    if audience.players is None:
        return True
    return bool(observer) and observer in position.evaluate(audience.players, {audience.owner: owner})
