"""What a kit is made of. The templates read these as JSON, so all of their text is data."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from rulesdsl.diagnostics import Span
from tui.kit.sizes import Size


class Mark(Struct, frozen=True):
    """A symbol or a few letters."""

    text: str
    color: str = ""


class Figure(Struct, frozen=True):
    label: str
    value: str


class Paragraph(Struct, frozen=True):
    text: str
    lead: str = ""  # in bold, before the text
    aside: bool = False  # in italics


class Picture(Struct, frozen=True):
    """Squares in rows from the top. An empty mark is a blank square."""

    rows: tuple[tuple[Mark, ...], ...]
    caption: str = ""


class Image(Struct, frozen=True):
    file: str  # of our own checked copy
    aspect: float  # width over height
    is_opaque: bool


class Note(Struct, frozen=True):
    """One entry of a reference card."""

    heading: str  # of its section, if it is the first there
    title: str
    text: str
    mark: Mark | None = None
    picture: Picture | None = None
    is_house_rule: bool = False


class Face(Struct, frozen=True):
    """One printed side. Two that are equal look the same."""

    style: Literal["indexed", "titled", "token", "die", "reference", "back"]
    title: str = ""
    color: str = ""
    symbol: str = ""
    index: tuple[str, ...] = ()  # down the corner, as on a playing card
    pips: int = 0
    subtitle: str = ""
    corners: tuple[Figure | None, ...] = ()
    figures: tuple[Figure, ...] = ()
    paragraphs: tuple[Paragraph, ...] = ()
    pictures: tuple[Picture, ...] = ()
    image: Image | None = None
    notes: tuple[Note, ...] = ()
    footer: str = ""


@dataclass(frozen=True)
class Component:
    """A card, token or die, with its copies."""

    name: str
    title: str
    group: str
    group_title: str
    look: str
    sides: tuple[Face, ...]
    copies: int
    span: Span


class Shape(Struct, frozen=True, omit_defaults=True):
    """Part of a board, in millimetres from its top left. All but a line and a polygon have one point."""

    kind: Literal["polygon", "line", "curve", "box", "disc", "label", "token"]
    points: tuple[tuple[float, float], ...]
    size: tuple[float, float] = (0, 0)
    fill: str = ""  # a colour, or the name of one of the template's
    stroke: str = ""
    weight: float = 0
    text: str = ""
    face: Face | None = None


@dataclass(frozen=True)
class Board:
    name: str
    title: str
    size: Size
    shapes: tuple[Shape, ...]
    tiles: tuple[int, int]  # pages across and down
    is_landscape: bool
    token: float  # the widest token that suits it, or 0 if it is for cards
    at_start: tuple[Shape, ...] = ()  # the pieces, if every game starts alike


class ScoreRow(Struct, frozen=True):
    title: str
    about: str = ""
    mark: Mark | None = None
    start: str = ""
    look: Literal["box", "sum", "heading"] = "box"


class ScoreSheet(Struct, frozen=True):
    title: str
    columns: tuple[str, ...]
    rows: tuple[ScoreRow, ...]
