"""A rule file's colours, as ink on white paper."""

from __future__ import annotations

INK = "#22252b"
_NAMED = {
    "red": "#c0272d",
    "orange": "#d9730d",
    "yellow": "#f0c419",
    "green": "#2a7f3f",
    "cyan": "#12899a",
    "blue": "#2559b8",
    "purple": "#7340a8",
    "pink": "#d1478c",
    "brown": "#7a4f2a",
    "black": INK,
    "white": "#ffffff",
    "grey": "#68707a",
}
_SEATS = ("blue", "red", "green", "yellow", "purple", "orange", "cyan", "pink", "brown", "grey")
_MUTED = ("#34526f", "#8a5a2b", "#3f6b4b", "#7d3c4a", "#5a4a80", "#2f6c73", "#6b6730", "#555b66")


def color(typed: str) -> str:
    """As `#rrggbb`, or "" if it is no colour."""
    return typed if typed.startswith("#") else _NAMED.get(typed, "")


def seat_color(seat: int) -> str:
    return _NAMED[_SEATS[seat % len(_SEATS)]]


def muted_color(number: int) -> str:
    """For telling sorts of card apart where the file gives them no colour."""
    return _MUTED[number % len(_MUTED)]


def tint(shade: str, amount: float) -> str:
    """That much of the colour, on white."""
    levels = (round(255 - (255 - int(shade[at : at + 2], 16)) * amount) for at in (1, 3, 5))
    return "#" + "".join(f"{level:02x}" for level in levels)
