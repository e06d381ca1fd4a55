"""Searches of a board: regions, shortest paths and the longest route. Each pays for the work that it does."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol

from rulesdsl.faults import Fault
from rulesdsl.model.geometry import Geometry, Places

# The distance between places that no path joins. It is more than any board can have.
NO_WAY = 9_999
# What a flood is told of a place.
OUTSIDE, INSIDE, GOAL = range(3)
# In fuel, for each place that a search goes through. `runtime/routes.c` pays no less.
_VISIT = 15


class _HasGeometry(Protocol):
    @property
    def geometry(self) -> Geometry: ...


class Searcher(Protocol):
    @property
    def layout(self) -> _HasGeometry: ...

    def spend(self, price: int) -> None: ...


def flood(geometry: Geometry, starts: Iterable[int], judge: Callable[[int], int]) -> list[int] | None:
    """The places inside, or None on coming to a goal. It asks once about each place that it comes to."""
    asked, inside, rows = set[int](), list[int](), [starts]
    for row in rows:
        for place in row:
            if place not in asked and place in geometry.spots:
                asked.add(place)
                if (verdict := judge(place)) == GOAL:
                    return None
                if verdict:
                    inside.append(place)
                    rows.append(geometry.spots[place].neighbours)
    return inside


def region(geometry: Geometry, starts: Iterable[int], is_inside: Callable[[int], bool]) -> Places:
    return tuple(sorted(flood(geometry, starts, is_inside) or ()))


def connected(position: Searcher, starts: Places, among: Places) -> Places:
    found = region(position.layout.geometry, starts, {*among}.__contains__)
    position.spend(_VISIT * len(found))
    return found


def regions(position: Searcher, among: Places) -> tuple[Places, ...]:
    geometry, found = position.layout.geometry, list[Places]()
    left = {place for place in among if place in geometry.spots}
    position.spend(2 * _VISIT * len(left))
    for place in sorted(left):
        if place in left:
            found.append(region(geometry, [place], left.__contains__))
            left.difference_update(found[-1])
    return tuple(found)


def path(position: Searcher, start: int, goal: int, through: Places, is_limited: bool) -> Places:
    """A shortest one, without its start. Of equals, the one whose earliest steps are first on the board."""
    geometry, passable = position.layout.geometry, {*through}
    came_from, queue, visits = {start: 0}, [start], 0
    while visits < len(queue) and goal not in came_from:
        for other in geometry.neighbours(queue[visits]):
            if other not in came_from:
                came_from[other] = queue[visits]
                if not is_limited or other in passable:
                    queue.append(other)
        visits += 1
    position.spend(_VISIT * visits)
    found = []
    while goal != start and goal in came_from:
        found.append(goal)
        goal = came_from[goal]
    return tuple(reversed(found))


def distance(position: Searcher, start: int, goal: int, through: Places, is_limited: bool) -> int:
    return 0 if start and start == goal else len(path(position, start, goal, through, is_limited)) or NO_WAY


def distances(geometry: Geometry, start: int, places: int) -> tuple[int, ...]:
    """To each of that many places, `none` included."""
    found, queue = [NO_WAY] * places, [start]
    found[start] = 0 if start else NO_WAY
    for place in queue:
        for other in geometry.neighbours(place):
            if found[other] == NO_WAY:
                found[other] = found[place] + 1
                queue.append(other)
    return tuple(found)


def _pay_for_a_leg(position: Searcher, places: int) -> None:
    try:
        position.spend(_VISIT + 2 * places)
    except Fault as fault:
        fault.help = f"there are too many routes through these {places} places to try. Give it fewer"
        raise


def longest_route(position: Searcher, places: Places, lengths: tuple[int, ...], stops: Places) -> int:
    """It uses each place once. It leaves an edge by the end that it did not enter, unless that is a stop."""
    geometry = position.layout.geometry
    length_of = {place: each for place, each in zip(places, lengths, strict=True) if place in geometry.spots}
    ends = {place: geometry.ends(place) for place in length_of}
    closed = {geometry.junction(place) for place in stops}

    def onward(place: int, exit: int) -> Iterator[tuple[int, int]]:
        """Each place that can come next, with the junction by which it is left."""
        for other, pair in ends.items():
            if other in route:
                continue
            if not pair:
                if not place or other in geometry.spots[place].neighbours:
                    yield other, 0
            elif not place:
                yield from ((other, end) for end in pair)
            elif exit in pair and exit not in closed:
                yield other, sum(pair) - exit

    route: dict[int, None] = {}
    best, total, most = 0, 0, sum(max(each, 0) for each in length_of.values())
    choices = [onward(0, 0)]
    while choices and best < most:
        if step := next(choices[-1], None):
            _pay_for_a_leg(position, len(ends))
            route[step[0]], total = None, total + length_of[step[0]]
            best = max(best, total)
            choices.append(onward(*step))
        else:
            choices.pop()
            total -= length_of[route.popitem()[0]] if route else 0
    return best
