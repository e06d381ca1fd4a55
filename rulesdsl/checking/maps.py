"""Reads a map's picture: names, joined by straight lines."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulesdsl import limits
from rulesdsl.diagnostics import RulesError, Span, cells
from rulesdsl.model.boards import DOWN, DOWN_LEFT, DOWN_RIGHT, RIGHT, Drawing, Link, Point
from rulesdsl.reading.nodes import Scalar

_PIECE = re.compile(r"[\w\u0300-\u036f\u0591-\u05c7\u0610-\u065f\u0900-\u0eff]+|[^ .~]")
# For each kind of line, its direction, and how far sideways it may go from one row to the next below.
_LINES = {"-": (RIGHT, ()), "|": (DOWN, (0,)), "\\": (DOWN_RIGHT, (1, 0, 2)), "/": (DOWN_LEFT, (-1, 0, -2))}
_LISTED = "A link that is hard to draw can be listed under `links`"


class _Piece(NamedTuple):
    """A name, or one character of a line."""

    text: str
    at: Point
    span: Span

    @property
    def is_name(self) -> bool:
        return self.text not in _LINES


def read_map(picture: Scalar) -> Drawing:
    """Raises `RulesError` at the first character that is wrong."""
    lines = _lines(picture)
    pieces = list(_pieces(picture, lines))
    places: dict[str, _Piece] = {}
    for piece in (each for each in pieces if each.is_name):
        if places.setdefault(piece.text, piece) is not piece:
            advice = f"the first is on line {places[piece.text].span.line}. Give each place its own name"
            raise _wrong(piece.span, f"`{piece.text}` is on this map twice", advice)
    if not places:
        raise _wrong(
            picture.span, "this map has no places", "draw names joined by lines, as in `fen --- moor`"
        )
    drawn = tuple(text for _, text in lines)
    size = max(map(cells, drawn)), len(drawn)
    return Drawing(drawn, size, {name: piece.at for name, piece in places.items()}, _Tracer(pieces).links())


def _wrong(span: Span, message: str, help: str) -> RulesError:
    return RulesError.at(span, "bad-map", message, help)


def _lines(picture: Scalar) -> list[tuple[int, str]]:
    """Each line, and where it would start in the text. The first has lost its indent, which is put back."""
    lines = [(found.start(), found[0].rstrip()) for found in re.finditer("(?m)^.*$", picture.text)]
    if len(lines) > limits.MAP_LINES:
        raise RulesError.at(picture.span, "limit", f"this map is past the limit of {limits.MAP_LINES} lines")
    first, last = picture.span_of(0, 1), picture.span_of(len(picture.text) - 1, len(picture.text))
    if len(lines) < last.line - first.line + 1:
        raise _wrong(first, "the lines of this map have been run together", "start it with `map: |`")
    if last.line > first.line:
        indent = max(0, first.column - (last.column - len(lines[-1][1]) + 1))
        lines[0] = -indent, " " * indent + lines[0][1]
    return lines


def _pieces(picture: Scalar, lines: list[tuple[int, str]]) -> Iterator[_Piece]:
    for y, (start, line) in enumerate(lines):
        if cells(line) > limits.MAP_WIDTH:
            message = f"this map is wider than the limit of {limits.MAP_WIDTH} characters"
            raise RulesError.at(picture.span_of(max(start, 0), start + len(line)), "limit", message)
        for found in _PIECE.finditer(line):
            text, span = found[0], picture.span_of(start + found.start(), start + found.end())
            if text == "\t":
                raise _wrong(span, "a map cannot have a tab in it", "line it up with spaces")
            if text[0].isdigit():
                raise _wrong(span, "a place's name cannot start with a digit", f"write `n{text}`")
            if text not in _LINES and (not text.isidentifier() or not text.strip("_")):
                advice = f"draw links with `-`, `|`, `/` and `\\`, and scenery with `.` and `~`. {_LISTED}"
                raise _wrong(span, f"`{text[0]}` means nothing on a map", advice)
            yield _Piece(text, (cells(line[: found.start()]), y), span)


class _Tracer:
    def __init__(self, pieces: list[_Piece]) -> None:
        self._pieces = pieces
        self._at = {(each.at[0] + x, each.at[1]): each for each in pieces for x in range(cells(each.text))}

    def links(self) -> tuple[Link, ...]:
        """Each line is followed from its top or its left."""
        links, used = dict[frozenset[str], Link](), set[Point]()
        for piece in self._pieces:
            if piece.is_name or piece.at in used:
                continue
            before, line = self._next(piece, -1), [piece]
            if not before.is_name:
                raise _wrong(
                    piece.span, "this line branches off another", f"a link joins just two places. {_LISTED}"
                )
            while not (after := self._next(line[-1], 1)).is_name:
                line.append(after)
            used.update(each.at for each in line)
            ends = before.text, after.text
            if frozenset(ends) in links:
                message = f"`{ends[0]}` and `{ends[1]}` are joined twice"
                raise _wrong(piece.span, message, "take this line away")
            links[frozenset(ends)] = Link(ends, _LINES[piece.text][0], tuple(each.at for each in line))
        return tuple(links.values())

    def _next(self, piece: _Piece, way: int) -> _Piece:
        """What a line comes to: more of itself, or a name. `way` is 1 for down or right, and -1 for back."""
        (x, y), slants = piece.at, _LINES[piece.text][1]
        if slants:
            near = [self._at.get((x + way * slant, y + way)) for slant in slants]
            # Two such characters, one right above the other, are two lines.
            near = [
                each
                for each, slant in zip(near, slants, strict=True)
                if each and (each.is_name or slant or piece.text == "|")
            ]
        else:
            near = [next(filter(None, (self._at.get((x + way * gap, y)) for gap in (1, 2, 3))), None)]
        if found := next((each for each in near if each and (each.is_name or each.text == piece.text)), None):
            return found
        side = ("above", "below")[way > 0] if slants else ("to its left", "to its right")[way > 0]
        advice = f"a line runs straight from one name to another, and cannot bend or cross. {_LISTED}"
        raise _wrong(piece.span, f"this line leads to no place {side}", advice)
