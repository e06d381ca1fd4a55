"""Where the arrow keys and the number keys lead, among the things that can be picked."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from textual.geometry import Region

from tui.app.pointing import BACK, Target

_KEYS = "123456789"
_MANY = 30  # things to pick, which are too many to cross from a corner at every turn


def in_order(regions: Mapping[Target, Region]) -> list[Target]:
    """From left to right if nothing lies above anything else, and otherwise as one reads."""
    if len({region.x for region in regions.values()}) == len(regions) and _similar(regions):
        return sorted(regions, key=lambda target: regions[target].x)
    return sorted(regions, key=lambda target: (regions[target].y, regions[target].x))


def _similar(regions: Mapping[Target, Region]) -> bool:
    """Whether these could be squares of one board or cards of one row, rather than of several players."""
    return len({target.name.partition(".")[0] for target in regions if "." in target.name}) < 2


def vertically(regions: Mapping[Target, Region], start: Target, sign: int) -> Target:
    """The nearest target below (1) or above (-1)."""
    here = regions[start]
    beyond = {target: region for target, region in regions.items() if (region.y - here.y) * sign > 0}
    # Between two hexagons, up goes right and down goes left, so that each undoes the other.
    in_turn = sorted(beyond.items(), key=lambda each: each[1].x * sign)
    return nearest(dict(in_turn), here) if beyond else start


def nearest(regions: Mapping[Target, Region], here: Region) -> Target:
    def distance(target: Target) -> float:
        there = regions[target]
        return abs(there.center[0] - here.center[0]) + 2 * abs(there.y - here.y)

    return min(regions, key=distance)


def near_the_play(regions: Mapping[Target, Region], moved: Sequence[Region]) -> Target | None:
    """Where to begin among very many places: by the last move, or else in the middle."""
    if sum(target.kind == "place" for target in regions) <= _MANY:
        return None
    x, y = Region.from_union(list(regions.values())).center
    return nearest(regions, moved[0] if moved else Region(int(x), int(y), 0, 0))


def number_keys(on_table: Sequence[Target], buttons: Sequence[Target]) -> dict[Target, str]:
    """A number is its own key, or is typed into a dial. Otherwise buttons come first, and then the table."""
    numbers = [target for target in buttons if target.kind == "value" and target.name.isdecimal()]
    if any(target.kind == "dial" for target in buttons):
        return {}
    if numbers:
        return {target: target.name for target in numbers if len(target.name) == 1}
    keyed = [target for target in buttons if target != BACK]
    if len(keyed) + len(on_table) <= len(_KEYS):
        keyed += on_table
    return dict(zip(keyed, _KEYS, strict=False))
