"""Which swept-away cards are still to be shown to the person at this screen."""

from __future__ import annotations

from interpreter.contracts.view import GlimpseView, ViewData


class Holding:
    def __init__(self) -> None:
        # How long the log was when the screen first, and each seat last, looked.
        self._first: int | None = None
        self._latest: dict[int | None, int] = {}
        self._shown: set[str] = set()  # the zones that were drawn before the move

    def stills(self, view: ViewData) -> list[ViewData]:
        """The tables to show before this view, each only once. An undo or a resumed game has none."""
        lines, seat = len(view["log"]), view["seat"] if view["secrets"] else None
        if self._first is None or lines < max([self._first, *self._latest.values()]):
            self._first, self._latest = lines, {}
        is_news = lines > self._latest.get(seat, self._first)
        self._latest |= {seat: lines, None: lines}
        now = {zone["name"] for zone in view["zones"] if zone["shown"]}
        shown, self._shown = self._shown | now, now
        if not is_news or "glimpses" not in view:
            return []
        drawn = {place["name"] for place in view["places"] if place["zone"] in shown}
        return [_still(view, each, shown) for each in view["glimpses"] if drawn.intersection(each["swept"])]


def _still(view: ViewData, glimpse: GlimpseView, shown: set[str]) -> ViewData:
    cards = glimpse["cards"]
    return {
        **view,
        "zones": [{**zone, "shown": zone["name"] in shown} for zone in view["zones"]],
        "places": [{**place, "cards": cards.get(place["name"], place["cards"])} for place in view["places"]],
        "turn": None,
        "moves": [],
        "wide": [],
        "result": None,
    }
