"""One board of a scene: its places, their marks and their colours."""

from __future__ import annotations

from collections import Counter
from functools import cache

from textual.color import Color

from interpreter.contracts.view import BoardView, PlaceView
from tui.app.drawing.scene import UNMARKED, Glow, Mark, Scene

_TINTS = {
    Glow.MOVED: ("#4f9dff", 0.55),
    Glow.LIT: ("#ffffff", 0.16),
    Glow.CURSOR: ("#b87800", 1.0),
    Glow.PICKED: ("#2fa558", 0.9),
}
_PLAIN_GRID: BoardView = {"shape": "squares", "width": 0, "height": 0}
_MOST_LIT = 20  # empty places, past which marks on them all would hide the board


@cache
def blend(color: str, other: str, strength: float) -> str:
    return Color.parse(color).blend(Color.parse(other), strength).hex


class Board:
    def __init__(self, scene: Scene, place: PlaceView) -> None:
        self.scene, self.palette, self.zone = scene, scene.palette, scene.zones[place["zone"]]
        self.plan = self.zone.get("board", _PLAIN_GRID)
        self.places, self.layers = scene.on_board_with(place)
        empty = [each for each in (*self.places, *self.layers) if not each["cards"]]
        lit = Counter(each["zone"] for each in empty if scene.mark(each).glow in (Glow.LIT, Glow.CURSOR))
        sizes = Counter(each["zone"] for each in empty)
        self._open = {zone for zone, count in lit.items() if count > max(_MOST_LIT, sizes[zone] // 2)}

    def is_open(self, place: PlaceView) -> bool:
        """Whether this is one of so many empty places that can be picked that they go unmarked."""
        return place["zone"] in self._open and not place["cards"] and self.scene.mark(place).glow is Glow.LIT

    def mark(self, place: PlaceView) -> Mark:
        return UNMARKED if self.is_open(place) else self.scene.mark(place)

    def shade(self, shade: int, color: str | None = None) -> str:
        """One of three tones of a place's colour, or else of the board's. Any piece shows on each."""
        if not (color := color or self.plan.get("color")):
            return (*self.palette.squares, "#587391")[shade]
        middle = blend(self.palette.painted(color), "#303030", 0.48)
        return blend(middle, "#ffffff", 0.18 * shade)

    def ground(self, place: PlaceView, shade: int = 0) -> str:
        return self.tinted(place, self.shade(shade, place.get("color")))

    def tinted(self, place: PlaceView, usual: str) -> str:
        glow = self.mark(place).glow
        if place["status"] and glow in (Glow.NONE, Glow.MOVED):
            glow = Glow.PICKED
        return blend(usual, *_TINTS[glow]) if glow in _TINTS else usual
