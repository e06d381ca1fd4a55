"""CSV and TSV."""

from __future__ import annotations

import csv
import io
import itertools
import re
from collections.abc import Iterator

from rulesdsl import limits
from rulesdsl.diagnostics import Cell, RulesError, Source, Span
from rulesdsl.reading import decoding
from rulesdsl.reading.sheets.sheet import Row, Sheet, headings_of, past_limit, refusal, sheet_of, tidied

_SEPARATORS = ",;\t|"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;]*\n', re.IGNORECASE)
_HEAD_CHARACTERS = 20_000


def read(file: str, data: bytes) -> Sheet:
    if len(data) > limits.CSV_BYTES:
        raise past_limit(file, f"{limits.CSV_BYTES:,} bytes")
    text = _decoded(data).replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")
    hint = _EXCEL_HINT.match(text)
    text = text[hint.end() :] if hint else text
    separator = max(_SEPARATORS, key=lambda each: _headings_found(text[:_HEAD_CHARACTERS], each))
    rows = _rows(file, text, separator)
    sheet = sheet_of(file, "", rows)
    _refuse_overflow(file, [row for row in rows if row.number >= sheet.headings.number], separator)
    return sheet


def _decoded(data: bytes) -> str:
    try:
        return data.decode(decoding.encoding_of(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _records(text: str, separator: str, strict: bool = False, quoted: bool = True) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text),
        delimiter=separator,
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )


def _headings_found(head: str, separator: str) -> int:
    records = itertools.islice(filter(any, _records(head, separator)), 30)
    headings = headings_of([Row(number, tuple(cells)) for number, cells in enumerate(records, 1)])
    return len(headings.cells) if headings else 0


def _rows(file: str, text: str, separator: str, quoted: bool = True) -> list[Row]:
    # Someone who types a file lines its cells up, and a strict reader takes no space after a quote.
    text = re.sub(f'(?<=") +(?=[{separator}\n])', "", text)
    rows: list[Row] = []
    number = 0
    try:
        for number, cells in enumerate(_records(text, separator, strict=True, quoted=quoted), 1):
            if any(cells) and any(tidy := tuple(cell and tidied(cell) for cell in cells)):
                rows.append(Row(number, tidy))
            if len(rows) > limits.SHEET_ROWS:
                raise past_limit(file, f"{limits.SHEET_ROWS:,} rows")
    except csv.Error as error:
        if "field limit" in str(error):
            raise past_limit(file, f"{limits.CELL_CHARACTERS:,} characters in a cell") from None
        if separator == "\t" and quoted:  # Google Sheets quotes nothing in a TSV file.
            return _rows(file, text, separator, quoted=False)
        message = f'in row {number + 1}, a cell starts with `"` and does not end with one'
        help = 'put the whole cell between `"` and `"`, and write each `"` inside it as `""`.'
        raise refusal(file, "bad-sheet", message, help, number + 1) from None
    return rows


def _refuse_overflow(file: str, rows: list[Row], separator: str) -> None:
    """A separator in a cell without quotes moves every later cell of its row along."""
    headings, *cards = rows
    width = len(headings.cells)
    all_end_in_separators = all(len(row.cells) > width and not row.cells[-1] for row in cards)
    for row in cards:
        if any(row.cells[width:]) or (len(row.cells) > width and not all_end_in_separators):
            sign = "a tab" if separator == "\t" else f"`{separator}`"
            raise RulesError.at(
                Span(Source(file, "", Cell("", row.number, width + 1, "")), 0, 0),
                "bad-sheet",
                f"this row has {len(row.cells)} cells, but there are {width} headings",
                f'if a cell has {sign} in it, put that cell between `"` and `"`.',
            )
