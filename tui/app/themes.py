"""The light and dark looks: a Textual theme for the screens, and a palette for what lies on the table."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache

from rich.style import Style
from textual.color import Color
from textual.theme import BUILTIN_THEMES, Theme

# A rule file's colours: as ink on something pale, and as light on something dark.
_COLORS = {
    "red": ("#c4202e", "#ff6b6b"),
    "orange": ("#b85400", "#ffa347"),
    "yellow": ("#8a6d00", "#ffd93d"),
    "green": ("#1b7a37", "#63d680"),
    "cyan": ("#00737f", "#5cd9e6"),
    "blue": ("#1f57c3", "#7db1ff"),
    "purple": ("#7a35b8", "#c89bff"),
    "pink": ("#bd2a7b", "#ff94cc"),
    "brown": ("#754a23", "#cf9f6e"),
    "grey": ("#5f666d", "#b4bcc4"),
}
_NEAR_BLACK, _NEAR_WHITE = "#16181d", "#fbfaf5"


@dataclass(frozen=True)
class Palette:
    dark: bool
    background: str
    surface: str
    felt: str
    stripe: str  # every other line of a ledger
    text: str
    faint: str
    outline: str  # of empty places and idle seats
    accent: str
    seats: tuple[str, ...]
    button: str
    colorless: bool = False
    paper: str = "#f7f3e8"
    ink: str = "#1d2026"
    edge: str = "#b9b3a2"
    faded: str = "#aeb0aa"
    back: str = "#31508f"
    back_pattern: str = "#6f8ccb"
    die: str = "#b5303a"
    tabs: tuple[str, ...] = ("#f7b9a3", "#a9d6f7", "#d9c2f7", "#dcd3b8")  # for each kind of attachment
    corners: tuple[str, ...] = ("#5c4a1e", "#23613a", "#8a2f2f", "#2b4d8c")  # under a card's key figures
    counters: tuple[str, ...] = ("#b3202c", "#1f57c3", "#7a35b8", "#1b7a37", "#b85400", "#00737f")
    ruled: tuple[str, str] = ("#f7f3e8", "#ebe6d6")  # the lines of a score sheet
    lit: str = "#ffe48f"
    lit_edge: str = "#b97a00"
    cursor: str = "#ffc233"
    picked: str = "#b4ecc0"
    picked_edge: str = "#1b7a37"
    moved: str = "#cfe3ff"
    moved_edge: str = "#1f57c3"
    stamp: str = "#b3202c"
    squares: tuple[str, str] = ("#2e4560", "#435c79")  # under pieces; they differ in 256 colours too
    tiles: tuple[str, str] = ("#f7f3e8", "#dfd9c8")  # under ink
    wood: str = "#4d3622"
    wood_ink: str = "#e8d3ae"

    def style(self, color: str | None, on: str | None, bold: bool = False, reverse: bool = False) -> Style:
        """`reverse` stands in for a telling background where there is no colour."""
        if self.colorless:
            return _style(None, None, bold, reverse)
        return _style(color, on, bold, False)

    def on_felt(self, color: str | None = None, bold: bool = False) -> Style:
        return self.style(color or self.text, self.felt, bold)

    def inked(self, color: str | None) -> str:
        """A rule file's colour, as it is printed on a card."""
        return _COLORS[color][0] if color in _COLORS else _custom(color) or self.ink

    def written(self, color: str | None) -> str | None:
        """A rule file's colour, as text on this theme's background."""
        return _COLORS[color][self.dark] if color in _COLORS else _custom(color)

    def painted(self, color: str | None) -> str:
        """A rule file's colour, as the body of a piece."""
        if color == "black":
            return _NEAR_BLACK
        return _COLORS[color][1] if color in _COLORS else _custom(color) or _NEAR_WHITE

    def seat(self, seat: int) -> str:
        return self.seats[seat % len(self.seats)]


@cache
def _style(color: str | None, on: str | None, bold: bool, reverse: bool) -> Style:
    return Style(color=color, bgcolor=on, bold=bold or None, reverse=reverse or None)


def _custom(color: str | None) -> str | None:
    is_hex = (
        color and len(color) == 7 and color[0] == "#" and set(color[1:].lower()) <= set("0123456789abcdef")
    )
    return color if is_hex else None


@cache
def readable_on(background: str) -> str:
    return _NEAR_BLACK if Color.parse(background).brightness > 0.5 else _NEAR_WHITE


DARK = Palette(
    dark=True,
    background="#12171c",
    surface="#1b232b",
    felt="#143529",
    stripe="#1b4334",
    text="#e9ede6",
    faint="#93ab9e",
    outline="#3b6553",
    accent="#ffc233",
    seats=("#7dc4ff", "#ffa984", "#cfa8ff", "#86e0a8", "#ff9ecb", "#6fe0dc", "#e3d98a"),
    button="#33414e",
)
LIGHT = Palette(
    dark=False,
    background="#f6f3ea",
    surface="#e9e4d6",
    felt="#c3dcc6",
    stripe="#b3d1b8",
    text="#1d2620",
    faint="#4c6656",
    outline="#84a88f",
    accent="#8f5500",
    seats=("#14569f", "#a33d0e", "#6b2fa8", "#14642f", "#a31d68", "#00626b", "#665500"),
    button="#d8d0ba",
    paper="#ffffff",
)
COLORLESS = replace(DARK, colorless=True)


def _theme(name: str, palette: Palette) -> Theme:
    return Theme(
        name=name,
        dark=palette.dark,
        primary="#3f9c74" if palette.dark else "#26704f",
        secondary=palette.seats[0],
        accent=palette.accent,
        warning=palette.accent,
        error="#ff6b6b" if palette.dark else palette.stamp,
        success="#63d680" if palette.dark else palette.picked_edge,
        foreground=palette.text,
        background=palette.background,
        surface=palette.surface,
        panel=palette.button,
        variables={
            "felt": palette.felt,
            "faint": palette.faint,
            "scrollbar-background": palette.surface,
            "scrollbar-background-hover": palette.surface,
            "scrollbar-background-active": palette.surface,
            "scrollbar": palette.outline,
            "button-focus-text-style": "bold underline",
        },
    )


def _colorless_theme() -> Theme:
    ansi = BUILTIN_THEMES["ansi-dark"]
    emphasis = {"block-cursor-text-style": "bold reverse", "input-cursor-text-style": "reverse"}
    emphasis |= {"block-cursor-blurred-text-style": "bold", "button-focus-text-style": "bold reverse"}
    variables = ansi.variables | emphasis | {"felt": "ansi_default", "faint": "ansi_default"}
    return replace(ansi, name="colorless", variables=variables)


THEMES = [_theme("dark", DARK), _theme("light", LIGHT), _colorless_theme()]
PALETTES = {"dark": DARK, "light": LIGHT, "colorless": COLORLESS}
