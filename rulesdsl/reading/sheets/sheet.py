"""A sheet as headings and rows, whatever file it came from. This is also the form in which it is stored."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

import msgspec

from rulesdsl import limits
from rulesdsl.diagnostics import Cell, Diagnostic, RulesError, Source, Span
from rulesdsl.reading import decoding

KEYS = ("name", "title", "about", "text", "copies", "do", "image")
_MOST_ROWS_ABOVE_HEADINGS = 30
_Number = Annotated[int, msgspec.Meta(ge=1, le=2**21)]
_Text = Annotated[str, msgspec.Meta(max_length=limits.CELL_CHARACTERS)]


@dataclass(frozen=True)
class Row:
    number: _Number
    cells: tuple[_Text, ...]


@dataclass(frozen=True)
class Sheet:
    """`headings` and each row have one cell for each of `columns`, which count from 1."""

    file: _Text
    tab: _Text
    columns: Annotated[tuple[_Number, ...], msgspec.Meta(max_length=limits.SHEET_COLUMNS)]
    headings: Row
    rows: Annotated[tuple[Row, ...], msgspec.Meta(max_length=limits.SHEET_ROWS)]

    def __post_init__(self) -> None:
        if any(len(row.cells) != len(self.columns) for row in (self.headings, *self.rows)):
            raise ValueError("a row does not fit the columns")
        if not {"name", "title"} & set(self.names):
            raise ValueError("no column names the cards")

    @property
    def names(self) -> list[str]:
        return [as_name(heading) for heading in self.headings.cells]

    def cell(self, row: Row, index: int) -> Span:
        where = Cell(self.tab, row.number, self.columns[index], " ".join(self.headings.cells[index].split()))
        return Span(Source(self.file, row.cells[index], where), 0, len(row.cells[index]))

    def only(self, names: Collection[str]) -> Sheet:
        """Without the other columns, or the rows that have nothing in these."""
        kept = [index for index, name in enumerate(self.names) if name in names]

        def cut(row: Row) -> Row:
            return Row(row.number, tuple(row.cells[index] for index in kept))

        rows = tuple(row for row in map(cut, self.rows) if any(row.cells))
        columns = tuple(self.columns[index] for index in kept)
        return replace(self, columns=columns, headings=cut(self.headings), rows=rows)


def as_name(text: str) -> str:
    """`kings_court` for `King's Court`."""
    letters = (each if f"a{each}".isidentifier() else " " for each in re.sub("['’]", "", text[:200].lower()))
    name = "_".join("".join(letters).split())
    return name if not name or name.isidentifier() else f"n{name}"


def tidied(text: str) -> str:
    """Some programs write a line break in a cell as a vertical tab or a line separator."""
    return re.sub("[\v\u2028\u2029]", "\n", decoding.tidy(text)).replace("\t", " ").strip()


def headings_of(rows: Sequence[Row]) -> Row | None:
    """The row that heads a `name` or a `title` column. Whatever is above it is for people."""
    top = rows[:_MOST_ROWS_ABOVE_HEADINGS]
    names = {row.number: {as_name(cell) for cell in row.cells[: limits.SHEET_COLUMNS]} for row in top}
    found = [row for row in top if names[row.number] & {"name", "title"}]
    return max(
        found, key=lambda row: (len(names[row.number] & set(KEYS)), len(names[row.number])), default=None
    )


def sheet_of(file: str, tab: str, rows: Sequence[Row]) -> Sheet:
    """From the rows that are not blank."""
    headings = headings_of(rows)
    if headings is None:
        help = "in the row above the cards, write `title` over their titles, and head each other column."
        raise refusal(file, "no-headings", "no column of this sheet is headed `name` or `title`", help)
    kept = [index for index, heading in enumerate(headings.cells) if as_name(heading)]
    if len(kept) > limits.SHEET_COLUMNS:
        raise past_limit(file, f"{limits.SHEET_COLUMNS} columns")

    def cut(row: Row) -> Row:
        return Row(row.number, tuple(row.cells[index] if index < len(row.cells) else "" for index in kept))

    top = cut(headings)
    below = (cut(row) for row in rows if row.number > headings.number)
    # A long sheet often repeats its headings.
    cards = tuple(row for row in below if row.cells != top.cells)
    return Sheet(file, tab, tuple(index + 1 for index in kept), top, cards)


def refusal(file: str, code: str, message: str, help: str, row: int = 1) -> RulesError:
    return RulesError([Diagnostic(file, row, 1, message, help, code=code)])


def past_limit(file: str, limit: str) -> RulesError:
    help = "check that it is the right file, and keep only the cards in it."
    return refusal(file, "limit", f"this sheet is past the limit of {limit}", help)
