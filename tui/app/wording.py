"""Turns a view's lines into text for one screen: with players' names, in its colours, and never as markup."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.text import Text

from interpreter.contracts.table import Seat
from interpreter.contracts.view import FaceView, FieldView, Line, Part
from rulesdsl.diagnostics import printable
from tui.app.themes import Palette

_SIGNS_IN_LETTERS = str.maketrans("▶◀✓✕◉●◆★⏎↑↓", "><+xo*~*>^v")


def literal(text: str, style: str = "") -> Text:
    """Someone's text, safe to hand to any widget."""
    return Text("\n".join(printable(line) for line in text.split("\n")), style)


@dataclass(frozen=True)
class Wording:
    palette: Palette
    letters: bool  # for fonts without the games' symbols
    seats: Sequence[Seat] = ()
    touch: bool = False  # whether things are picked with a finger, and so must be drawn large enough

    def name(self, seat: int) -> str:
        return printable(self.seats[seat].name) if 0 <= seat < len(self.seats) else f"Player {seat + 1}"

    def names(self, seats: Iterable[int]) -> Text:
        parts = [self.line([{"text": "", "seat": seat}]) for seat in seats]
        if len(parts) < 2:
            return Text().join(parts)
        return Text(" and ").join([Text(", ").join(parts[:-1]), parts[-1]])

    def sign(self, sign: str) -> str:
        """One of the table's own marks."""
        return sign.translate(_SIGNS_IN_LETTERS) if self.letters else sign

    def symbol(self, field: FieldView) -> str:
        if "seat" in field and field["symbol"] == field["title"]:
            return self.name(field["seat"])
        return printable(field["letter"] if self.letters else field["symbol"])

    def face(self, face: FaceView) -> str:
        return printable(face["plain"] if self.letters else face["text"])

    def part(self, part: Part) -> str:
        if "seat" in part:
            return self.name(part["seat"])
        return printable(part.get("plain", part["text"]) if self.letters else part["text"])

    def plain(self, line: Line) -> str:
        return "".join(map(self.part, line))

    def line(self, line: Line) -> Text:
        text = Text()
        for part in line:
            color = (
                self.palette.seat(part["seat"]) if "seat" in part else self.palette.written(part.get("color"))
            )
            text.append(
                self.part(part), self.palette.style(color, None, bold="seat" in part or "plain" in part)
            )
        return text
