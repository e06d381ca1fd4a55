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
_SEVERAL = re.compile(r"([0-9]{1,9})[*×](.+)")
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
            if word.isdecimal():
                advice += f". For several of one card, put `{word[:40]}*` before its name, with no space"
            raise RulesError.at(span, "bad-example", f"there is no card `{word[:40]}` in this game", advice)
        return Wanted(word, faces, span, face_up)

    def cards(self, written: Scalar, may_be_hidden: bool = False) -> list[Wanted]:
        """Bottom first."""
        text, face_up = _FACE_UP.subn("", written.text)
        if text in ("empty", "none") and text not in self._faces:
            return []
        wanted: list[Wanted] = []
        for found in _WORD.finditer(text):
            word, count, span = found[0], 1, written.span_of(*found.span())
            if word not in self._faces and (several := _SEVERAL.fullmatch(word)):
                count, word = int(several[1]), several[2]
                if len(wanted) + count >= len(self._layout.cards):
                    raise RulesError.at(span, "bad-example", "this game does not have so many cards")
            is_hidden = may_be_hidden and word == "unknown"
            card = (
                Wanted(word, (HIDDEN,), written.span) if is_hidden else self.card(word, span, bool(face_up))
            )
            wanted += [card] * count
        return wanted

    def places(self, written: Scalar, places: Sequence[int]) -> dict[int, list[Wanted]]:
        """A picture of a grid, or `empty` for any list of places."""
        if written.text == "empty":
            return {place: [] for place in places}
        board = self._layout.geometry.board_of(places)
        if tuple(places) != board.places or not board.in_rows:
            message, advice = "this is for several places, which are not one grid", "name them one by one"
            raise RulesError.at(written.span, "bad-example", message, advice)
        lines, sizes = list(re.finditer(r"[^/\n]*[^/\s][^/\n]*", written.text)), [*map(len, board.in_rows)]
        picture = [_row(line, size) for line, size in zip(lines, sizes, strict=False)]
        if len(lines) != len(sizes) or [*map(len, picture)] != sizes:
            noun = {"squares": "square", "hexes": "hexagon"}.get(board.shape, "place")
            counts = ", ".join(map(str, sizes if len({*sizes}) > 1 else sizes[:1]))
            message = f"this picture must have {len(sizes)} row{'s' * (len(sizes) > 1)} of {counts} {noun}s"
            advice = f"write the rows from top to bottom with `/` between them, and `.` for an empty {noun}"
            advice += ". Leave out the holes, or write `#` for each" * bool(board.holes)
            raise RulesError.at(written.span, "bad-example", message, advice)
        return {
            place: [] if word == "." else [self.card(word, written.span_of(start, start + len(word)))]
            for row, words in zip(board.in_rows, picture, strict=True)
            for place, (start, word) in zip(row, words, strict=True)
        }


def _row(row: re.Match[str], size: int) -> list[tuple[int, str]]:
    """Each square's word and where it starts. Single letters need no spaces, and `#` is a hole."""
    ways = [list(re.finditer(pattern, row[0])) for pattern in (r"\S+", r"\S", r"[^\s#]+", r"[^\s#]")]
    squares = next((each for each in ways if len(each) == size), [])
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
