"""The CSV as an Excel workbook. Its cells have types, so Excel has nothing to guess."""

from __future__ import annotations

import tempfile
from collections.abc import Collection, Iterable, Sequence
from typing import IO, Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from interpreter.playtest.rows import from_text

ROWS_A_SHEET = 1_048_575  # Excel's limit, less the heading
_EXACT_DIGITS = 15


def write_workbook(
    file: IO[bytes], columns: Sequence[str], texts: Collection[str], rows: Iterable[Sequence[str]]
) -> None:
    """`rows` are as in the CSV, and the columns named in `texts` hold text. Raises `OSError`."""
    with tempfile.TemporaryDirectory() as scratch:
        book: Any = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        # Without these formats, Excel shortens a long number, and reads text again when it is edited.
        text, whole = (book.add_format({"num_format": code}) for code in ("@", "0"))
        is_text = [column in texts for column in columns]
        sheet, line = _new_sheet(book, columns), 0
        for row in rows:
            if line == ROWS_A_SHEET:
                sheet, line = _new_sheet(book, columns), 0
            line += 1
            for at, cell in enumerate(row):
                if not cell:
                    continue
                if not is_text[at] and len(cell.lstrip("-")) <= _EXACT_DIGITS:
                    sheet.write_number(line, at, int(cell), whole)
                else:
                    sheet.write_string(line, at, from_text(cell) if is_text[at] else cell, text)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None


def _new_sheet(book: Any, columns: Sequence[str]) -> Any:
    count = len(book.worksheets())
    sheet = book.add_worksheet(f"Games {count + 1}" if count else "Games")
    bold = book.add_format({"bold": True})
    for at, column in enumerate(columns):
        sheet.set_column(at, at, 18 if column == "seed" else max(len(column), 8) + 2)
        sheet.write_string(0, at, column, bold)
    sheet.freeze_panes(1, 0)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    return sheet
