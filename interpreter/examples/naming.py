"""Cards and grids as an example writes them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rulesdsl import RulesError
from rulesdsl.diagnostics import Span, suggest
from rulesdsl.reading.nodes import Scalar

if TYPE_CHECKING:
    from interpreter.engine.game import Game

_FACE_UP = re.compile(r"\s+face up\s*$")
_WORD = re.compile(r"[^\s,\[\]]+")
# The face that a view gives to a card which it hides.
HIDDEN = 0


@dataclass(frozen=True)
class Wanted:
    """A card as it was written. A word can fit several faces: a card's sides, or a die and a piece."""

    word: str
    faces: tuple[int, ...]
    span: Span
    face_up: bool = False


class CardNames:
    def __init__(self, game: Game) -> None:
        self._layout = layout = game.program.layout
        numbers = sorted({face for card in layout.cards[1:] for face in card.faces})
        views = {number: game.phrasebook.face(number) for number in numbers}
        self._names = {number: layout.faces[number].name for number in numbers}
        spellings = [
            self._names,
            {number: layout.faces[number].side for number in numbers},
            {number: view["plain"] for number, view in views.items()},
            {number: view["text"] for number, view in views.items()},
        ]
        spellings += [{number: word.casefold() for number, word in each.items()} for each in spellings]
        self._faces: dict[str, tuple[int, ...]] = {}
        for spelling in reversed(spellings):
            found: dict[str, list[int]] = {}
            for number, word in spelling.items():
                found.setdefault(word, []).append(number)
            self._faces |= {word: tuple(faces) for word, faces in found.items()}

    def card(self, word: str, span: Span, face_up: bool = False) -> Wanted:
        faces = self._faces.get(word) or self._faces.get(word.casefold())
        if not faces:
            advice = suggest(word, self._names.values(), "the cards are")
            raise RulesError.at(span, "bad-example", f"there is no card `{word[:40]}` in this game", advice)
        return Wanted(word, faces, span, face_up)

    def cards(self, written: Scalar, may_be_hidden: bool = False) -> list[Wanted]:
        """Bottom first."""
        text, face_up = _FACE_UP.subn("", written.text)
        if text in ("empty", "none") and text not in self._faces:
            return []
        return [
            Wanted(found[0], (HIDDEN,), written.span)
            if may_be_hidden and found[0] == "unknown"
            else self.card(found[0], written.span_of(*found.span()), bool(face_up))
            for found in _WORD.finditer(text)
        ]

    def places(self, written: Scalar, places: Sequence[int]) -> dict[int, list[Wanted]]:
        """A picture of a grid, or `empty` for any list of places."""
        if written.text == "empty":
            return {place: [] for place in places}
        squares = {(self._layout.places[each].column, self._layout.places[each].row): each for each in places}
        columns, rows = max(squares, default=(0, 0))
        if not columns or len(squares) != len(places):
            message, advice = "this is for several places, which are not one grid", "name them one by one"
            raise RulesError.at(written.span, "bad-example", message, advice)
        picture = [_row(found, columns) for found in re.finditer(r"[^/\n]*[^/\s][^/\n]*", written.text)]
        if len(picture) != rows or any(len(row) != columns for row in picture):
            message = f"this picture must have {rows} rows of {columns} squares"
            advice = "write the rows from top to bottom with `/` between them, and `.` for an empty square"
            raise RulesError.at(written.span, "bad-example", message, advice)
        return {
            squares[column, rows - down]: []
            if word == "."
            else [self.card(word, written.span_of(start, start + len(word)))]
            for down, row in enumerate(picture)
            for column, (start, word) in enumerate(row, 1)
        }


def _row(row: re.Match[str], columns: int) -> list[tuple[int, str]]:
    """Each square's word and where it starts. Single letters need no spaces between them."""
    words = list(re.finditer(r"\S+", row[0]))
    squares = words if len(words) == columns else re.finditer(r"\S", row[0])
    return [(row.start() + each.start(), each[0]) for each in squares]


def fits(wanted: Sequence[Wanted], cards: Sequence[tuple[int, bool]], ordered: bool) -> bool:
    """`cards` are pairs of a face and whether it is up."""

    def is_it(each: Wanted, card: tuple[int, bool]) -> bool:
        return card[0] in each.faces and (card[1] or not each.face_up)

    if len(wanted) != len(cards):
        return False
    if ordered:
        return all(map(is_it, wanted, cards))
    left = list(cards)
    for each in sorted(wanted, key=lambda each: len(each.faces)):
        found = next((card for card in left if is_it(each, card)), None)
        if found is None:
            return False
        left.remove(found)
    return True
