"""XLSX, through openpyxl."""

from __future__ import annotations

import datetime
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from rulesdsl import limits
from rulesdsl.diagnostics import RulesError, suggest
from rulesdsl.reading.nodes import Scalar
from rulesdsl.reading.sheets.sheet import Row, Sheet, headings_of, past_limit, refusal, sheet_of, tidied

# What stands for a cell that cannot be used. It is a mistake only in a column that the rules read.
UNSAVED, DATE = "#UNSAVED!", "#DATE!"
_ATTACHMENT = re.compile(r"(?i)\.(png|jpe?g|gif|bmp|tiff?|[ew]mf|svg|webp|bin)$")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
_MOST_PARTS = 1_000
_LAST_ROW = 2**20
_MOST_CELLS = 2_000_000  # with the blank ones


def read(file: str, data: bytes, tab: Scalar | None) -> Sheet:
    if len(data) > limits.WORKBOOK_BYTES:
        raise past_limit(file, f"{limits.WORKBOOK_BYTES:,} bytes")
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about features that it would not save.
            return _Workbook(file, data).sheet(tab)
    except RulesError:
        raise
    except Exception:  # openpyxl raises whatever a damaged file happens to lead to.
        help = "open it in a spreadsheet program, and save it as XLSX or CSV."
        raise refusal(file, "bad-sheet", "this file cannot be read as an XLSX workbook", help) from None


class _Unpacked(io.BytesIO):
    """The workbook without its pictures. Reading is counted, since many tabs can share one large part."""

    def __init__(self, file: str, data: bytes) -> None:
        super().__init__()
        self._too_large = past_limit(file, f"{limits.WORKBOOK_UNPACKED_BYTES:,} bytes once unpacked")
        self._left = 5 * limits.WORKBOOK_UNPACKED_BYTES
        with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(self, "w") as unpacked:
            parts = [part for part in packed.infolist() if not _ATTACHMENT.search(part.filename)]
            size = sum(part.file_size for part in parts)
            if size > limits.WORKBOOK_UNPACKED_BYTES or len(parts) > _MOST_PARTS:
                raise self._too_large
            for part in parts:
                # zipfile bounds what it unpacks at a time only for these methods, and only if given a size.
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise zipfile.BadZipFile
                with packed.open(part) as content:
                    unpacked.writestr(part.filename, content.read(part.file_size))

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self._left -= len(data)
        if self._left < 0:
            raise self._too_large
        return data


class _Workbook:
    def __init__(self, file: str, data: bytes) -> None:
        self.file = file
        self._unpacked = _Unpacked(file, data)
        self._cells_left = _MOST_CELLS
        self._values = self._open(values=True)

    def _open(self, values: bool) -> Any:
        import openpyxl  # Slow to import, and most games do without it.

        return openpyxl.load_workbook(self._unpacked, read_only=True, data_only=values, keep_links=False)

    def sheet(self, wanted: Scalar | None) -> Sheet:
        tab = self._named(wanted) if wanted else self._with_cards()
        rows = list(itertools.islice(self._rows(tab), limits.SHEET_ROWS + 1))
        if len(rows) > limits.SHEET_ROWS:
            raise past_limit(self.file, f"{limits.SHEET_ROWS:,} rows")
        with tab._get_source() as source:
            xml = source.read()
        if _FORMULA.search(xml):
            rows = self._with_unsaved_formulas(rows, tab)
        name = tidied(tab.title) if len(self._values.worksheets) > 1 else ""
        return sheet_of(self.file, name, self._with_merged_cells(rows, xml))

    def _named(self, wanted: Scalar) -> Any:
        tabs = self._values.worksheets
        for tab in tabs:
            if tidied(tab.title).casefold() == wanted.text.casefold():
                return tab
        help = suggest(wanted.text, [tab.title for tab in tabs if tab.sheet_state == "visible"], "there are")
        raise RulesError.at(wanted.span, "no-sheet", f"this workbook has no sheet `{wanted.text}`", help)

    def _with_cards(self) -> Any:
        tabs = [tab for tab in self._values.worksheets if tab.sheet_state == "visible"]
        if len(tabs) == 1:
            return tabs[0]
        found = [tab for tab in tabs if headings_of(list(itertools.islice(self._rows(tab), 30)))]
        if len(found) > 1:
            listed = ", ".join(f"`{tab.title}`" for tab in found[:10])
            help = f"say which, as in `from: {{file: FILE, sheet: {found[0].title}}}`."
            raise refusal(self.file, "no-sheet", f"several sheets here could be the cards: {listed}", help)
        return (found or tabs)[0]

    def _cells(self, tab: Any) -> Iterator[tuple[int, tuple[Any, ...]]]:
        tab.reset_dimensions()  # Many programs write them wrong.
        for number, cells in enumerate(tab.iter_rows(), 1):
            self._cells_left -= len(cells) or 1
            if number > _LAST_ROW or self._cells_left < 0:
                raise past_limit(self.file, f"{_MOST_CELLS:,} cells, blank ones included")
            if cells:
                yield number, cells

    def _rows(self, tab: Any) -> Iterator[Row]:
        for number, cells in self._cells(tab):
            if any(texts := tuple(self._text(cell.value) for cell in cells)):
                yield Row(number, texts)

    def _text(self, value: object) -> str:
        if value is None:
            return ""
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            return DATE
        if isinstance(value, float):
            return f"{value:.15g}"  # as a spreadsheet shows it
        # Many cells can share one long text, so each is cut before any work is done on it.
        text = str(value)[: limits.CELL_CHARACTERS + 1]
        self._cells_left -= len(text) // 10
        return tidied(text.replace("_x000D_", ""))

    def _with_unsaved_formulas(self, rows: list[Row], tab: Any) -> list[Row]:
        """A program that writes formulas need not work them out."""
        grid = {row.number: list(row.cells) for row in rows}
        formulas = self._cells(self._open(values=False)[tab.title])
        for (number, saved), (_, written) in zip(self._cells(tab), formulas, strict=True):
            for index, (value, formula) in enumerate(zip(saved, written, strict=True)):
                if formula.data_type == "f" and value.value is None and value.data_type == "n":
                    grid.setdefault(number, [""] * len(saved))[index] = UNSAVED
        return [Row(number, tuple(cells)) for number, cells in sorted(grid.items())][: limits.SHEET_ROWS]

    def _with_merged_cells(self, rows: list[Row], xml: bytes) -> list[Row]:
        """A cell that is merged downwards belongs to each of its rows."""
        from openpyxl.utils import column_index_from_string

        spans: dict[int, list[tuple[int, int]]] = {}
        for letters, first, last in _MERGED.findall(xml):
            spans.setdefault(int(first), []).append((column_index_from_string(letters.decode()), int(last)))
        filled = []
        running: dict[int, tuple[str, int]] = {}
        for row in rows:
            cells = list(row.cells)
            running = {column: each for column, each in running.items() if each[1] >= row.number}
            for column, (text, _) in running.items():
                cells += [""] * (column - len(cells))
                cells[column - 1] = text
            for column, last in spans.get(row.number, ()):
                if column <= min(len(cells), limits.SHEET_COLUMNS):
                    running[column] = cells[column - 1], last
            filled.append(Row(row.number, tuple(cells)))
        return filled
