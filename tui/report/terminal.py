"""Draws a sheet as lines of text, for a terminal or a Textual screen."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import ceil

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from interpreter.playtest.findings import Finding
from interpreter.playtest.wording import counted
from rulesdsl.diagnostics import printable
from tui.report.plots import bar, sparkline, ticks
from tui.report.sheet import Cell, Histogram, Part, Row, Section, Sheet, Table, Timeline

_WIDEST = 100
_NARROWEST_LABEL, _USUAL_LABEL, _WIDEST_LABEL = 8, 17, 28
_NARROWEST_CHART, _WIDEST_CHART = 13, 31
_GAP = "  "
_LEVELS = {"problem": ("!", "bold red"), "notable": ("•", "bold yellow"), "calm": ("·", "green")}
_ROW_TONES = {"strong": "bold", "faint": "dim"}
_CELL_TONES = {"strong": "bold yellow", "faint": "dim", "better": "green", "worse": "red"}
_QUESTION = "bold cyan"
_IN_ASCII = str.maketrans("•·±▏░─│┆●→▲▼▁▂▃▄▅▆▇█", "*-~|--|:o>^v..::++##")


def print_sheet(sheet: Sheet) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    sections = [replace(each, parts=[p for p in each.parts if not p.is_detail]) for each in sheet.sections]
    if details := sum(part.is_detail for each in sheet.sections for part in each.parts):
        note = f"`--html FILE` writes a page with all this and {counted(details, 'more table')}."
        sheet = replace(sheet, sections=sections, notes=[*sheet.notes, note])
    # The answers have scrolled away by the time that the last chart is printed.
    console.print(Drawn(sheet, has_recap=console.is_terminal and len(sheet.answers) > 2))


class Drawn:
    """A sheet as something that Rich can render, at whatever width there is."""

    def __init__(self, sheet: Sheet, has_recap: bool = False) -> None:
        self._sheet, self._has_recap = sheet, has_recap

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        drawing = _Drawing(self._sheet, console, min(options.max_width, _WIDEST))
        for line in (*drawing.lines(), *(drawing.recap() if self._has_recap else ())):
            line.rstrip()
            if options.ascii_only:
                line.plain = line.plain.translate(_IN_ASCII)
            yield line


class _Drawing:
    def __init__(self, sheet: Sheet, console: Console, width: int) -> None:
        self._sheet, self._console, self._width = sheet, console, width
        self._tables = [part for each in sheet.sections for part in each.parts if isinstance(part, Table)]

    def lines(self) -> Iterator[Text]:
        """All the answers in words, and then their charts."""
        sheet, has_titles = self._sheet, len(self._sheet.sections) > 1
        yield from self._wrapped(_text(sheet.title, "bold"))
        for facts in _packed(sheet.facts, self._width):
            yield from self._wrapped(_text(facts, "dim"))
        for section in sheet.answers:
            yield Text()
            if has_titles:
                yield from self._wrapped(_text(section.title, _QUESTION))
            yield from self._findings(section.findings)
        for section in sheet.sections:
            yield from self._charts(section, has_titles)
        if sheet.notes:
            yield Text()
        for note in sheet.notes:
            yield from self._wrapped(_text(note, "dim"))

    def recap(self) -> Iterator[Text]:
        yield from self._rule("In short")
        for section in self._sheet.answers:
            findings = section.in_short
            headlines = " ".join(f"{each.headline}." for each in findings)
            words = Text.assemble(_text(f"{section.title} ", _QUESTION), _text(headlines))
            yield from self._wrapped(words, Text.assemble(_LEVELS[findings[0].level], " "))

    def _findings(self, findings: Iterable[Finding]) -> Iterator[Text]:
        for finding in findings:
            headline = _text(f"{finding.headline}:", "" if finding.level == "calm" else "bold")
            words = Text.assemble(headline, _text(f" {finding.detail}."))
            yield from self._wrapped(words, Text.assemble(_LEVELS[finding.level], " "))

    def _charts(self, section: Section, has_title: bool) -> Iterator[Text]:
        findings = section.findings if section.is_aside else ()
        if has_title and (section.parts or findings):
            yield from self._rule(section.title)
        yield from self._findings(findings)
        for at, part in enumerate(section.parts):
            if at or findings or not has_title:
                yield Text()
            yield from self._part(part)
            if part.note:
                yield from self._wrapped(_text(part.note, "dim"), Text(_GAP))

    def _rule(self, title: str) -> Iterator[Text]:
        yield Text()
        line = "─" * (self._width - cell_len(title) - 1)
        yield from self._wrapped(Text.assemble(_text(title, _QUESTION), (f" {line}", "dim")))

    def _part(self, part: Part) -> Iterator[Text]:
        if isinstance(part, Table):
            yield from self._table(part)
        elif isinstance(part, Histogram):
            title = f"{part.title} (the top is {part.scale.ticks[-1][1]} of games)"
            series = [(name, [each / part.top for each in shares], part.ends) for name, shares in part.series]
            yield from self._sparklines(title, series)
        elif isinstance(part, Timeline):
            trend = part.trend
            lines = [
                (name, [mark and mark.mean for mark in marks], ends)
                for (name, marks), ends in zip(trend.lines, part.ends, strict=True)
            ]
            yield from self._sparklines(
                f"{part.title} ({trend.across} {trend.steps[0]} to {trend.steps[-1]})", lines
            )

    def _wrapped(self, text: Text, lead: Text | None = None) -> Iterator[Text]:
        lead = lead or Text()
        for at, line in enumerate(text.wrap(self._console, max(self._width - len(lead), 1))):
            yield Text.assemble(" " * len(lead) if at else lead, line)

    def _labelled(self, label: Text, width: int, rest: Text, indent: str = "") -> Iterator[Text]:
        """A label that would run into what follows it has a line to itself."""
        blank = len(rest) - len(rest.plain.lstrip())
        room = width + blank - len(indent) - label.cell_len
        if room < 1:
            yield from self._wrapped(label, Text(indent))
            yield Text.assemble(" " * width, rest)
        else:
            yield Text.assemble(indent, label, " " * room, rest[blank:])

    def _table(self, table: Table) -> Iterator[Text]:
        alike = [each for each in self._tables if each.headings == table.headings]  # which line up
        widths = _widths(alike)
        longest = max(len(_GAP) + cell_len(row.label) for each in alike for row in each.rows)
        label_width = min(max(longest, _USUAL_LABEL), _WIDEST_LABEL)
        has_chart = bool(table.marks)
        room = self._width - sum(widths) - (len(_GAP) + _NARROWEST_CHART) * has_chart
        if room >= min(max(longest, cell_len(table.title)), _USUAL_LABEL):
            label_width = min(label_width, room)
            chart_width = min(self._width - label_width - sum(widths) - len(_GAP), _WIDEST_CHART)
            yield from self._rows(table, label_width, dict(enumerate(widths)), chart_width * has_chart)
        else:
            yield from self._narrow_rows(table, longest, _widths([table]), has_chart)
        if has_chart and table.scale and table.scale.even:
            yield from self._wrapped(_text(f"┆ {table.scale.even[1]}", "dim"), Text(_GAP))

    def _narrow_rows(
        self, table: Table, longest: int, widths: Sequence[int], has_chart: bool
    ) -> Iterator[Text]:
        """A row's chart and aside go below it. Columns that still do not fit follow the rest."""
        aside = {at: width for at, width in enumerate(widths) if at == table.aside}
        if len(_GAP) + sum(aside.values()) > self._width:
            aside = {}
        main = {at: width - 1 for at, width in enumerate(widths) if at not in aside}
        chart_width = self._width - len(_GAP) - sum(aside.values())
        for at, columns in enumerate(_fitting(main, self._width - min(longest, _NARROWEST_LABEL))):
            if at:
                yield Text()
                aside, has_chart = {}, False
            label_width = self._width - sum(columns.values())
            yield from self._rows(
                table,
                label_width,
                columns,
                chart_width * (has_chart and chart_width >= _NARROWEST_CHART),
                aside,
            )

    def _rows(
        self,
        table: Table,
        label_width: int,
        columns: dict[int, int],
        chart_width: int,
        below: dict[int, int] | None = None,
    ) -> Iterator[Text]:
        """`columns` and `below` have the widths of the cells on a row's first line, and on its second."""
        headings = Row(table.title, [Cell(each, tone="faint") for each in table.headings])
        for row in (headings, *table.rows):
            if not any(row.cells[at].text for at in columns) and row is not headings:
                continue
            chart, mark = Text(), row.marks[-1] if row.marks else None
            if table.scale and chart_width and row is headings:
                chart = ticks(table.scale, chart_width, "".join(table.sides[-1:]))
            elif table.scale and chart_width and mark:
                chart = bar(mark, table.scale, chart_width, "yellow" if row.tone == "strong" else "cyan")
            cells = _aligned(row, columns)
            if below is None:
                cells += Text(_GAP) + chart
            label = _text(row.label, "bold" if row is headings else _ROW_TONES.get(row.tone, ""))
            yield from self._labelled(label, label_width, cells, "" if row is headings else _GAP)
            if below is not None:
                chart.pad_right(self._width - len(_GAP) - sum(below.values()) - len(chart))
                if (second := Text.assemble(_GAP, chart, _aligned(row, below))).plain.strip():
                    yield second

    def _sparklines(
        self, title: str, lines: Sequence[tuple[str, Sequence[float | None], tuple[str, str]]]
    ) -> Iterator[Text]:
        yield from self._wrapped(_text(title, "bold"))
        names, firsts, lasts = (
            max(map(cell_len, column))
            for column in zip(*((name, *ends) for name, _, ends in lines), strict=True)
        )
        for name, heights, (first, last) in lines:
            lead = f"{_GAP}{name:{names}}{_GAP * bool(names)}{first:>{firsts}} "
            plot = sparkline(heights, max(self._width - len(lead) - lasts - 1, 4))
            yield Text.assemble(_text(lead, "dim"), plot, (f" {last}", "dim"))


def _text(words: str, style: str = "") -> Text:
    return Text.assemble((printable(words), style))


def _packed(facts: Sequence[str], width: int) -> list[str]:
    """Lines that break between facts."""
    lines: list[str] = []
    for fact in facts:
        if lines and cell_len(longer := f"{lines[-1]} · {fact}") <= width:
            lines[-1] = longer
        else:
            lines.append(fact)
    return lines


def _widths(tables: Sequence[Table]) -> list[int]:
    """Of the columns of tables that have the same headings, each with the gap before it."""
    columns = zip(tables[0].headings, *(row.cells for table in tables for row in table.rows), strict=True)
    return [len(_GAP) + max(cell_len(printable(str(each))) for each in column) for column in columns]


def _fitting(widths: dict[int, int], room: int) -> list[dict[int, int]]:
    """The columns, in as few even stretches as will each fit."""
    columns = list(widths.items())
    for parts in range(1, len(columns) + 1):
        size = ceil(len(columns) / parts)
        stretches = [dict(columns[start : start + size]) for start in range(0, len(columns), size)]
        if all(sum(stretch.values()) <= room for stretch in stretches):
            break
    return stretches


def _aligned(row: Row, widths: dict[int, int]) -> Text:
    line = Text()
    for at, width in widths.items():
        cell = row.cells[at]
        words = _text(cell.text, _CELL_TONES.get(cell.tone) or _ROW_TONES.get(row.tone, ""))
        words.append(f" {cell.margin}".rstrip(), "dim")
        line += Text(" " * (width - words.cell_len)) + words
    return line
