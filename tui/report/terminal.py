"""Draws a sheet as lines of text, for a terminal or a Textual screen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import ceil

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from rulesdsl.diagnostics import printable
from tui.report.sheet import Histogram, Mark, Sheet, Table

_WIDEST, _WIDEST_LABEL = 100, 26
_NARROWEST_CHART, _WIDEST_CHART = 9, 29
_GAP = "  "
_LEVELS = {"problem": ("!", "bold red"), "notable": ("•", "bold yellow"), "calm": ("·", "green")}
_TONES = {"plain": "", "strong": "bold", "faint": "dim"}
_HEIGHTS = " ▁▂▃▄▅▆▇█"
_IN_ASCII = str.maketrans("•·±…░─│●▁▂▃▄▅▆▇█", "*-~.--|o..::++##")


def print_sheet(sheet: Sheet) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(Drawn(sheet))


class Drawn:
    """A sheet as something that Rich can render, at whatever width there is."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in _Drawing(self._sheet, console, min(options.max_width, _WIDEST)).lines():
            line.rstrip()
            if options.ascii_only:
                line.plain = line.plain.translate(_IN_ASCII)
            yield line


class _Drawing:
    def __init__(self, sheet: Sheet, console: Console, width: int) -> None:
        self._sheet, self._console, self._width = sheet, console, width
        self._tables = [part for part in sheet.parts if isinstance(part, Table)]
        labels = [f"{_GAP}{row.label}" for table in self._tables for row in table.rows]
        labels += [part.title for part in sheet.parts]
        self._label_width = min(max(map(cell_len, labels), default=0), _WIDEST_LABEL, width // 3)

    def lines(self) -> Iterator[Text]:
        sheet = self._sheet
        yield from self._wrapped(_text(sheet.title, "bold"))
        yield from self._wrapped(_text(" · ".join(sheet.facts), "dim"))
        if sheet.findings:
            yield Text()
        for finding in sheet.findings:
            bullet, style = _LEVELS[finding.level]
            headline = _text(f"{finding.headline}:", "" if finding.level == "calm" else "bold")
            words = Text.assemble(headline, _text(f" {finding.detail}."))
            yield from self._wrapped(words, Text.assemble((bullet, style), " "))
        for part in sheet.parts:
            yield from self._table(part) if isinstance(part, Table) else self._histogram(part)
            if part.note:
                yield from self._wrapped(_text(part.note, "dim"), Text(_GAP))
        if sheet.notes:
            yield Text()
        for note in sheet.notes:
            yield from self._wrapped(_text(note, "dim"))

    def _wrapped(self, text: Text, lead: Text | None = None) -> Iterator[Text]:
        lead = lead or Text()
        for at, line in enumerate(text.wrap(self._console, max(self._width - len(lead), 1))):
            yield Text.assemble(" " * len(lead) if at else lead, line)

    def _label(self, words: str, style: str = "") -> Text:
        label = _text(words, style)
        label.truncate(self._label_width, overflow="ellipsis", pad=True)
        return label

    def _column_widths(self, of: Table) -> list[int]:
        """Tables with charts line up with each other. The rest need all the room that they can get."""
        tables = self._tables if any(row.mark for each in self._tables for row in each.rows) else [of]
        rows = [cells for table in tables for cells in (table.headings, *(r.cells for r in table.rows))]
        return [max(map(cell_len, column)) for column in zip_longest(*rows, fillvalue="")]

    def _table(self, table: Table) -> Iterator[Text]:
        widths = self._column_widths(table)
        room = self._width - self._label_width
        chart_width = min(room - sum(widths) - len(_GAP) * (len(widths) + 1), _WIDEST_CHART)
        for columns in _fitting(widths[: len(table.headings)], room):
            yield Text()
            headings = _text(_aligned(table.headings, widths, columns), "dim")
            yield Text.assemble(self._label(table.title, "bold"), headings)
            for row in table.rows:
                if not any(row.cells[at] for at in columns):
                    continue
                has_chart = row.mark and chart_width >= _NARROWEST_CHART
                cells = _text(_aligned(row.cells, widths, range(len(widths)) if has_chart else columns))
                cells.highlight_regex(r" ±[\d.,]+", "dim")
                cells.highlight_regex(r"\S+(?=( ±\S+)?\*)|\*", "bold yellow")
                line = Text.assemble(self._label(_GAP + row.label), cells, style=_TONES[row.tone])
                if row.mark and has_chart:
                    color = "yellow" if row.tone == "strong" else "cyan"
                    line += Text(_GAP) + _chart(row.mark, table.zero, chart_width, color)
                yield line

    def _histogram(self, histogram: Histogram) -> Iterator[Text]:
        least, most = histogram.ends
        room = self._width - self._label_width - len(f"{_GAP}{least}  {most}")
        cells = max(1, min(room // len(histogram.bins), 3))
        yield Text()
        if len(histogram.series) > 1:
            yield _text(histogram.title, "bold")
        for name, shares in histogram.series:
            bars = "".join(_HEIGHTS[ceil(8 * share / histogram.tallest)] * cells for share in shares)
            label = self._label(_GAP + name) if name else self._label(histogram.title, "bold")
            yield Text.assemble(label, _GAP, (f"{least} ", "dim"), (bars, "cyan"), (f" {most}", "dim"))


def _text(words: str, style: str = "") -> Text:
    return Text.assemble((printable(words), style))


def _fitting(widths: Sequence[int], room: int) -> list[range]:
    """The columns, in as few even stretches as will each fit."""
    columns = range(len(widths))
    for parts in range(1, len(widths) + 1):
        size = ceil(len(widths) / parts)
        stretches = [columns[start : start + size] for start in columns[::size]]
        if all(sum(len(_GAP) + widths[at] for at in stretch) <= room for stretch in stretches):
            break
    return stretches


def _aligned(cells: Sequence[str], widths: Sequence[int], columns: range) -> str:
    padded = [*cells, *[""] * len(widths)]
    return "".join(_GAP + " " * (widths[at] - cell_len(padded[at])) + padded[at] for at in columns)


def _chart(mark: Mark, zero: float | None, width: int, color: str) -> Text:
    """A bar that fades across its interval, or a point on its interval beside a line at 0."""
    if zero is None:
        low, high = round(mark.low * width), round(mark.high * width)
        return Text.assemble(("▇" * low + "░" * (high - low), color))
    last = width - 2 + width % 2
    mean, low, high = (round(at * last) for at in mark)
    cells = [("─", color) if low <= at <= high else (" ", "") for at in range(last + 1)]
    cells[round(zero * last)] = "│", "dim"
    cells[mean] = "●", color
    return Text.assemble(*cells)
