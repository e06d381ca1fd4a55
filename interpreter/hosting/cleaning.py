"""Reading what a host sends. Its rule files were never checked here, so nothing in it is trusted."""

from __future__ import annotations

import re
from itertools import zip_longest
from typing import Any, get_args

import msgspec

from interpreter.contracts.view import ArgumentView, StepView, ViewData
from interpreter.hosting.boards import check_boards
from interpreter.hosting.messages import FromHost, State
from rulesdsl import limits
from rulesdsl.diagnostics import printable

_KNOWN_TYPES = [kind.__struct_config__.tag for kind in get_args(FromHost)]
_COLOR = re.compile(r"[a-z]{3,6}|#[0-9a-fA-F]{6}")
_PAST_ANY_NUMBER = limits.LARGEST_NUMBER + 1
_SEAT_KEYS = ("seat", "owner", "waiting", "winners", "members")
_GRID_KEYS = {
    "column": limits.GRID_COLUMNS,
    "columns": limits.GRID_COLUMNS,
    "row": limits.GRID_ROWS,
    "rows": limits.GRID_ROWS,
}


def read_from_host(text: str | bytes, last_view: ViewData | None = None) -> FromHost | None:
    """The message, or None for a kind that this version does not know. Raises `ValueError` for nonsense."""
    try:
        data = msgspec.json.decode(text)
        if data["type"] not in _KNOWN_TYPES:
            return None
        players = len(data["seats"]) if data["type"] == "state" else limits.PLAYERS
        if data["type"] == "state" and not 0 < data["view"]["players"] == players <= limits.PLAYERS:
            raise ValueError("its seats do not match its view")
        if data["type"] == "state" and last_view and last_view["players"] == players:
            _clean_news(data, last_view)
        else:
            _clean(data, players)
        message: FromHost = msgspec.convert(data, FromHost)
    except (TypeError, KeyError, RecursionError, msgspec.MsgspecError) as error:
        raise ValueError(printable(str(error))[:200]) from None
    if isinstance(message, State):
        _check_references(message.view)
    return message


def check_step(step: StepView, view: ViewData) -> None:
    """Raises `ValueError` unless a screen that shows this view can offer the step."""
    _check_arguments([*step["options"], *(each for move in step["moves"] for each in move["args"])], view)
    for numbers in step["numbers"]:
        if not numbers["runs"] or not all(
            -_PAST_ANY_NUMBER <= first <= last < _PAST_ANY_NUMBER and stride > 0
            for first, last, stride in numbers["runs"]
        ):
            raise ValueError("a run of numbers is empty, or too long")


def _check_arguments(arguments: list[ArgumentView], view: ViewData) -> None:
    sizes = {place["name"]: len(place["cards"]) for place in view["places"]}
    for argument in arguments:
        place = argument.get("place")
        if place and place not in sizes:
            raise ValueError("it names a place or a zone that does not exist")
        if "index" in argument and not 0 <= argument["index"] < sizes.get(place or "", 0):
            raise ValueError("it names a card that does not exist")


def _check_references(view: ViewData) -> None:
    zones = {zone["name"] for zone in view["zones"]}
    places = {place["name"] for place in view["places"]}
    named = [
        *(place["parent"] for place in view["places"]),
        *(var["place"] for var in view["vars"]),
    ]
    if not places.issuperset(filter(None, named)) or any(
        each["zone"] not in zones for each in view["places"]
    ):
        raise ValueError("it names a place or a zone that does not exist")
    check_boards(view)
    _check_arguments([argument for move in view["moves"] for argument in move["args"]], view)
    if view["turn"] and "chosen" in view["turn"]:
        _check_arguments(view["turn"]["chosen"]["args"], view)
    for step in view.get("wide", ()):
        check_step(step, view)
    result = view["result"]
    if len(view["status"]) != view["players"] or (result and len(result["scores"]) != view["players"]):
        raise ValueError("a list is not as long as there are seats")


def _clean_news(state: Any, last_view: ViewData) -> None:
    """Places are most of a view, and one that is just as it was has been cleaned already."""
    view = state["view"]
    places = view["places"]
    view["places"] = [new for new, old in zip_longest(places, last_view["places"]) if new != old]
    _clean(state, last_view["players"])
    view["places"] = places


def _clean(data: Any, players: int, name: object = None) -> None:
    """Replaces control characters and odd colours in place, and checks the numbers that a screen goes by."""
    is_map = type(data) is dict
    if is_map and not all(map(str.isprintable, data)):
        raise ValueError("a key holds control characters")
    for key, value in data.items() if is_map else enumerate(data):
        kind = type(value)
        if kind is str:
            if key == "color" and not _COLOR.fullmatch(value):
                data[key] = "grey"
            elif not value.isprintable():
                data[key] = "\n".join(map(printable, value.split("\n")))
        elif kind is int:
            if (key if is_map else name) in _SEAT_KEYS and not 0 <= value < players:
                raise ValueError("it names a seat that does not exist")
            if key in _GRID_KEYS and not 0 <= value <= _GRID_KEYS[key]:
                raise ValueError("a grid is too large")
        elif value and kind in (dict, list):
            _clean(value, players, key)
