"""A sheet's rows, as the `named` cards that could have been typed in their place."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from rulesdsl import limits
from rulesdsl.diagnostics import Report, RulesError, Source, Span
from rulesdsl.reading import decoding, recovery, yaml_tree
from rulesdsl.reading.misreadings import CONTROLS
from rulesdsl.reading.nodes import Entry, Map, Node, Scalar
from rulesdsl.reading.shaping import Shaper
from rulesdsl.reading.sheets import workbook
from rulesdsl.reading.sheets.sheet import KEYS, Row, Sheet, as_name, past_limit, tidied
from rulesdsl.reading.sheets.values import Kinds, values_of
from rulesdsl.reading.validation import validate
from rulesdsl.reading.yaml_tree import Items, Pairs, Raw, Text

_NOTHING = ("", "-", "–", "—")
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,12}[!?])|Err:5[0-9][0-9]")
_TOTALS = ("total", "totals", "subtotal", "grand_total", "sum")
_YAML = re.compile(rf"- |\[|(?:{'|'.join(CONTROLS)}|who):")
_STEP = re.compile(r"""say .*|(?=[^\s;])(?:"[^"\n]*"|'[^'\n]*'|[^;\n])*[^\s;]""")


class Rows:
    """Reads one sheet, which has only the columns that the rules use."""

    def __init__(self, sheet: Sheet, report: Report, usage: yaml_tree.Usage) -> None:
        self.sheet, self.report, self.usage = sheet, report, usage
        self.sources: set[Source] = set()
        self._cards: dict[str, Entry] = {}
        self._cells: dict[str, dict[str, Span]] = {}  # by column, and then by card

    def named(self, in_yaml: Map, kinds: Kinds, pictured: Collection[str]) -> dict[str, Entry]:
        self._count()
        columns = self._columns()
        for row in self.sheet.rows:
            self._add_row(row, columns, in_yaml)
        if not self._cards and not self.report.failed:
            where = self.sheet.cell(self.sheet.headings, min(columns.values(), default=0))
            raise RulesError.at(where, "bad-sheet", "there are no cards under these headings", "add a row.")
        for column, cells in self._cells.items():
            if column == "do":
                values = self._steps(cells)
            elif column in ("title", "about", "text", "image") or column in pictured:
                values = [Scalar(cell.text, cell) for cell in cells.values()]
            else:
                values = [*values_of(column, list(cells.values()), kinds, self.report)]
            for (card, cell), value in zip(cells.items(), values, strict=True):
                if value:
                    self._put(self._cards[card].map, column, cell, value)
        return self._cards

    def _count(self) -> None:
        cells = [cell for row in self.sheet.rows for cell in row.cells if cell]
        self.usage.values += len(cells)
        self.usage.text += sum(map(len, cells))
        if self.usage.values > limits.YAML_VALUES:
            raise past_limit(self.sheet.file, f"{limits.YAML_VALUES:,} values, with the rule files' own")
        if self.usage.text > limits.ALL_FILES_CHARACTERS:
            limit = f"{limits.ALL_FILES_CHARACTERS:,} characters, with the rule files' own"
            raise past_limit(self.sheet.file, limit)

    def _columns(self) -> dict[str, int]:
        columns: dict[str, int] = {}
        for index, name in enumerate(self.sheet.names):
            if name in columns:
                where = self.sheet.cell(self.sheet.headings, index)
                message = f"two columns are headed `{name}`"
                raise RulesError.at(where, "repeated-key", message, "rename or delete one of them.")
            columns[name] = index
        return columns

    def _add_row(self, row: Row, columns: dict[str, int], in_yaml: Map) -> None:
        row = replace(row, cells=tuple(map(tidied, row.cells)))  # A stored sheet may come from anyone.
        filled = {name: index for name, index in columns.items() if row.cells[index] not in _NOTHING}
        cells = {name: self.sheet.cell(row, index) for name, index in filled.items()}
        if not cells or not all(map(self._is_usable, cells.values())):
            return
        self.sources.update(cell.source for cell in cells.values())
        label = cells.pop("name", None) or cells.get("title")
        name = as_name(label.text) if label else ""
        if not label or not name:
            where = label or self.sheet.cell(row, columns.get("name", columns.get("title", 0)))
            help = "give it a `name` or a `title` with letters in it. If it is not a card, delete the row."
            self.report.error(where, "bad-cell", "this row does not say which card it is", help)
            return
        if name in self._cards:
            help = f"the first is in row {self._cards[name].key.span.line}. Rename one, or use `copies`."
            self.report.error(label, "repeated-key", f"there are two cards named `{name}`", help)
            return
        if name in _TOTALS and not {"text", "about", "do"} & set(cells) and name not in in_yaml:
            help = f"delete the row. If it is a card, add `{name}: {{}}` under `named`."
            self.report.error(label, "bad-cell", "this row looks like a total, and not a card", help)
            return
        if len(filled) == 1 and len(columns) > 2 and name not in in_yaml:
            help = (
                f"if it is a heading or a note, delete the row. Otherwise add `{name}: {{}}` under `named`."
            )
            self.report.warn(
                label, "bare-row", f"this row makes a card `{name}` that has nothing on it", help
            )
        if label.text != name:
            cells.setdefault("title", label)
        self._cards[name] = Entry(Scalar(name, label, offsets=()), Map({}, label))
        for column, cell in cells.items():
            self._cells.setdefault(column, {})[name] = cell

    def _is_usable(self, cell: Span) -> bool:
        text = cell.text
        if len(text) > limits.CELL_CHARACTERS:
            message = f"this cell is longer than the limit of {limits.CELL_CHARACTERS:,} characters"
            raise RulesError.at(cell, "limit", message, "shorten it.")
        if found := decoding.FORBIDDEN.search(text):
            raise decoding.control_character(Span(cell.source, *found.span()), found.group())
        as_text = "type `'` before it, so that the spreadsheet keeps it as text."
        if text == workbook.UNSAVED:
            message = "the value of this cell's formula was not saved"
            help = "open the file in a spreadsheet program, and save it."
        elif text == workbook.DATE:
            message, help = (
                "the spreadsheet has made this cell a date or a time",
                f"type it again, and {as_text}",
            )
        elif _SPREADSHEET_ERROR.fullmatch(text):
            message, help = "this cell's formula has failed", f"mend it. If it is not a formula, {as_text}"
        else:
            return True
        self.report.error(cell, "bad-cell", message, help)
        return False

    def _put(self, card: Map, column: str, cell: Span, value: Node) -> None:
        if column == "title":
            value = Scalar(" ".join(cell.text.split()), cell)
        if column not in KEYS:
            card = card.entries.setdefault("fields", Entry(Scalar("fields", cell), Map({}, cell))).map
        card.entries[column] = Entry(Scalar(column, cell, offsets=()), value)

    def _steps(self, cells: dict[str, Span]) -> list[Node | None]:
        """The cells are shaped and validated as the procedures of a file would be."""
        procedures: list[tuple[Raw, Raw]] = []
        for card, cell in cells.items():
            try:
                procedures.append((Text(card, cell), Items(list(self._raw_steps(cell)), cell, inline=False)))
            except RulesError as error:
                self.report.add(error.diagnostics[0])
        start = next(iter(cells.values()))
        flow = (Text("flow", start), Pairs(procedures, start, inline=False))
        root = Shaper(self.report).file(Pairs([flow], start, inline=False))
        validate(root, self.report)
        steps = {card: entry.map.get("do") for card, entry in root.section("flow")}
        return [entry.value if (entry := steps.get(card)) else None for card in cells]

    def _raw_steps(self, cell: Span) -> Iterator[Raw]:
        """YAML, or else a step on each line and after each `;`."""
        if _YAML.match(cell.text):
            raw = self._yaml(cell.source)
            if isinstance(raw, Items) and raw.inline:
                yield from recovery.rejoined_items(raw, are_steps=True)
            else:
                yield from raw.items if isinstance(raw, Items) else [raw]
            return
        for step in _STEP.finditer(cell.text):
            if step[0].startswith("{"):
                yield self._yaml(replace(cell.source, text=step[0]))
            else:
                yield Text(step[0], Span(cell.source, *step.span()))

    def _yaml(self, source: Source) -> Raw:
        self.sources.add(source)
        self.usage.text -= len(source.text)  # It has been counted with the sheet.
        return yaml_tree.parse(source, self.report, self.usage)
