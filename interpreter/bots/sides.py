"""Who plays with whom. A search asks this only of its samples, so it knows a secret team as its seat does."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.backends.interface import Position
from interpreter.bots.searches import Rewards, leads, mean
from interpreter.ir.layout import Layout
from rulesdsl.faults import Fault

# For each seat, a number that its partners share. It is empty in a game with no teams.
Sides = tuple[int, ...]


def sides_in(position: Position, layout: Layout) -> Sides:
    if not layout.model.teams:
        return ()
    try:
        teams = layout.fixed_teams or position.read("teams")
    except Fault:
        return ()
    return tuple([team or -1 - seat for seat, team in enumerate(teams)])


def side_of(seat: int, sides: Sides) -> tuple[int, ...]:
    """The seat and its partners."""
    return tuple(each for each, side in enumerate(sides) if side == sides[seat]) or (seat,)


def leads_of_sides(values: Sequence[int], sides: Sides) -> Rewards:
    """How far the mean of each seat's side is ahead of its rivals' mean."""
    if not sides:
        return leads(values)
    pairs = list(zip(values, sides, strict=True))
    ahead = {
        own: mean([value for value, side in pairs if side == own])
        - mean([value for value, side in pairs if side != own])
        for own in set(sides)
    }
    return tuple([ahead[side] for side in sides])
