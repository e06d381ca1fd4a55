"""Pages to read: the help, and the whole log."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Button, Static, Tabs

from interpreter.contracts.rulebook import Rulebook, in_words
from interpreter.contracts.view import LogEntry
from tui.app.rule_text import reference_card, rules_in_force
from tui.app.screens.dialogs import Dialog
from tui.app.widgets.log import log_line
from tui.app.wording import Wording

_CONTROLS = [
    ("Click", "Pick a lit card, square or button. Click it again to put it down."),
    ("Arrows, Tab", "Move among the lit things. Enter picks."),
    ("1 to 9", "Pick the thing with that number."),
    ("0 to 9, ↑ ↓", "Set a number, where there is a slider. So do Page Up, Page Down, Home and End."),
    ("Escape", "Go back a step. So does a click on the bare table."),
    ("/", "Type a move, or the name of a square or card."),
    ("h", "Ask a bot for a hint. It knows only what you know."),
    ("w", "Ask why something is not lit: move to it and press Enter. Or just click it."),
    ("u, r", "Undo and redo. Dice and shuffles come out the same."),
    ("c", "Read the cards on the table in full, in a game whose cards have text or counters."),
    ("l", "Read the whole log."),
    ("m", "More: light or dark, letters for symbols, the bots' pace, saving an example."),
    ("q", "Leave. Every move is already saved."),
]
_MARKS = [
    ("┏━┓ [ ]", "Can be picked"),
    ("╔═╗ ▶ ◀", "Enter picks this"),
    ("✓", "Picked; on a picture, already matched"),
    ("◆", "Chosen in the last move"),
    ("◉", "Everyone can see this card, or knows what it is"),
    ("░░░", "Face down. Writing on the back is what you remember"),
]
_LINES_TO_A_WIDGET = 200


class Help(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,q", "close", show=False),
        Binding("right,tab", "turn(1)", show=False, priority=True),
        Binding("left,shift+tab", "turn(-1)", show=False, priority=True),
    ]
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, rulebook: Rulebook, wording: Wording) -> None:
        super().__init__(rulebook["title"])
        self.rulebook, self.wording = rulebook, wording
        self._pages = ["Reference"] * bool(rulebook["reference"]) + ["Rules", "Controls"]
        self._in_words = in_words(rulebook)
        self._pages += ["Code"] * (self._in_words != rulebook)
        self._shown = self._pages[0]

    def compose(self) -> ComposeResult:
        with self.frame("page"):
            yield Tabs(*self._pages)
            yield VerticalScroll(Static(self._page(self._shown), id="body"))
            with Horizontal(classes="buttons"):
                yield Static("← → other pages   ↑ ↓ scroll   esc close", classes="keys")
                yield Button("Close", compact=True)

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        if event.tab.label_text != self._shown:
            self._shown = event.tab.label_text
            self.query_one("#body", Static).update(self._page(self._shown))
        self.query_one(VerticalScroll).scroll_home(animate=False)
        self.query_one(VerticalScroll).focus()

    def _page(self, name: str) -> RenderableType:
        if name == "Reference":
            return reference_card(self.rulebook, self.wording, self.app.size.width - 8)
        if name in ("Rules", "Code"):
            return rules_in_force(self._in_words if name == "Rules" else self.rulebook, self.wording)
        grid, palette = Table.grid(padding=(0, 2)), self.wording.palette
        grid.add_column(no_wrap=True, style=palette.style(palette.accent, None, bold=True))
        for key, meaning in [*_CONTROLS, ("", ""), *_MARKS]:
            grid.add_row(Text(self.wording.sign(key)), Text(meaning))
        return grid

    def action_turn(self, step: int) -> None:
        tabs = self.query_one(Tabs)
        (tabs.action_next_tab if step > 0 else tabs.action_previous_tab)()

    def on_button_pressed(self) -> None:
        self.action_close()


class WholeLog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("l,q", "close", show=False)]
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, entries: Sequence[LogEntry], wording: Wording) -> None:
        super().__init__("Log")
        self._entries, self._wording = entries, wording
        # A long log is put into words from its end, as far back as it is scrolled.
        self._first_shown, self._is_reaching = len(entries), False
        self._scroll = VerticalScroll(self._earlier())

    def _earlier(self) -> Static:
        end, self._first_shown = self._first_shown, max(0, self._first_shown - _LINES_TO_A_WIDGET)
        lines = [log_line(self._wording, entry) for entry in self._entries[self._first_shown : end]]
        return Static(Text("\n").join(lines or [Text("Nothing has happened yet.")]))

    def compose(self) -> ComposeResult:
        with self.frame("page"):
            yield self._scroll
            with Horizontal(classes="buttons"):
                yield Static("↑ ↓ scroll   esc close", classes="keys")
                yield Button("Close", compact=True)

    def on_mount(self) -> None:
        self._scroll.scroll_end(animate=False)
        self.watch(self._scroll, "scroll_y", self._reach_back, init=False)

    async def _reach_back(self) -> None:
        if self._scroll.scroll_y == 0 and self._first_shown and not self._is_reaching:
            self._is_reaching = True
            await self._scroll.mount(earlier := self._earlier(), before=0)
            self.call_after_refresh(self._keep_place, earlier)

    def _keep_place(self, earlier: Static) -> None:
        self._scroll.scroll_to(y=earlier.outer_size.height, animate=False, immediate=True)
        self._is_reaching = False

    def on_button_pressed(self) -> None:
        self.action_close()
