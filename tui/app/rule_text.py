"""The rulebook as text for the screen."""

from __future__ import annotations

from collections.abc import Iterable

from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.padding import Padding
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from interpreter.contracts.rulebook import Rulebook, RuleEntry, RuleSection, says_its_title
from tui.app.wording import Wording, literal

_SIDE_BY_SIDE = 68  # the width from which two diagrams share a line


class _Typeset:
    """Lays its parts out once for each width, though Textual asks again for each measure and redraw."""

    def __init__(self, *parts: RenderableType) -> None:
        self._parts = Group(*parts)
        self._by_width: dict[int, list[Segment]] = {}

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> list[Segment]:
        if options.max_width not in self._by_width:
            self._by_width[options.max_width] = list(console.render(self._parts, options))
        return self._by_width[options.max_width]


def reference_card(rulebook: Rulebook, wording: Wording, width: int) -> RenderableType:
    parts: list[RenderableType] = []
    for section in rulebook["reference"]:
        parts.append(_heading(section, wording))
        cells = [_reference_entry(entry, wording) for entry in section["entries"]]
        across = (
            2 if width >= _SIDE_BY_SIDE and all("diagram" in entry for entry in section["entries"]) else 1
        )
        grid = Table.grid(padding=(1, 2), expand=True)
        for _ in range(across):
            grid.add_column(ratio=1)
        for start in range(0, len(cells), across):
            grid.add_row(*cells[start : start + across])
        parts += [grid, Text()]
    return _Typeset(*parts)


def brief_reference(rulebook: Rulebook, wording: Wording) -> RenderableType | None:
    """For beside the table."""
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    for section in rulebook["reference"]:
        for entry in section["entries"]:
            about = literal(entry["about"] or " ".join(entry["lines"]))
            about.style = wording.palette.style(wording.palette.faint, None)
            symbol, title = _names(entry, wording)
            grid.add_row(symbol, Text.assemble(title, " ", about))
    return _Typeset(grid) if grid.row_count else None


def rules_in_force(rulebook: Rulebook, wording: Wording) -> RenderableType:
    parts: list[RenderableType] = [literal(text) for text in (rulebook["about"], rulebook["credit"]) if text]
    house_rules: list[RuleSection] = [{"title": "House rules", "entries": rulebook["house_rules"]}]
    for section in house_rules + rulebook["sections"]:
        if section["entries"]:
            parts += [Text(), _heading(section, wording)]
            parts += [Group(*_entry(entry, wording)) for entry in section["entries"]]
    return _Typeset(*parts)


def _heading(section: RuleSection, wording: Wording) -> Text:
    heading = literal(section["title"].upper())
    heading.style = wording.palette.style(wording.palette.accent, None, bold=True)
    return heading


def _symbol(entry: RuleEntry, wording: Wording) -> Text:
    symbol = literal(entry.get("letter", "") if wording.letters else entry.get("symbol", ""))
    symbol.style = wording.palette.style(wording.palette.written(entry.get("color")), None, bold=True)
    return symbol


def _names(entry: RuleEntry, wording: Wording) -> tuple[Text, Text]:
    """Its symbol and its title. If they are the same word, the title takes the colour."""
    symbol, title = _symbol(entry, wording), literal(entry["title"], "bold")
    if says_its_title(symbol.plain, entry):
        title.style = symbol.style
        return Text(), title
    return symbol, title


def _entry(entry: RuleEntry, wording: Wording) -> Iterable[RenderableType]:
    palette, (symbol, title) = wording.palette, _names(entry, wording)
    title = Text.assemble(symbol, " " if symbol else "", title)
    if entry["changed_by"]:
        changed = literal(f"  (house rule: {', '.join(entry['changed_by'])})")
        title.append(changed.plain, palette.style(palette.accent, None))
    yield title
    if entry["about"]:
        yield Padding(literal(entry["about"].strip()), (0, 0, 0, 2))
    for note in () if entry["lines"] else entry.get("notes", ()):
        text = literal(note)
        text.style = palette.style(palette.faint, None)
        yield Padding(text, (0, 0, 0, 2))
    for line in entry["lines"]:
        text = literal(line.lstrip(" "))
        text.style = palette.style(palette.faint if entry["about"] else None, None)
        yield Padding(text, (0, 0, 0, 2 + min(20, len(line) - len(line.lstrip(" ")))))


def _reference_entry(entry: RuleEntry, wording: Wording) -> RenderableType:
    words = Group(*_entry(entry, wording))
    if "diagram" not in entry:
        return words
    palette, picture = wording.palette, Text(no_wrap=True)
    squares = {
        "o": _symbol(entry, wording)[:1] or Text("o"),
        "x": Text(wording.sign("●"), palette.style(palette.accent, None)),
    }
    dot = Text("·", palette.style(palette.faint, None))
    rows = [Text(" ").join(squares.get(square, dot) for square in row) for row in entry["diagram"]]
    picture.append(Text("\n").join(rows))
    grid = Table.grid(padding=(0, 2))
    grid.add_column(no_wrap=True)
    grid.add_row(picture, words)
    return grid
