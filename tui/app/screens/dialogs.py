"""Small questions, menus and messages. All text in them is shown as typed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from rich.console import RenderableType
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Input, OptionList, Static

from tui.app.wording import literal

Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer | None], Generic[Answer]):
    """Escape, or a click outside, closes it with no answer."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close", "Close"),
        # The first passes the key on if no text is selected.
        Binding("ctrl+c", "screen.copy_text", show=False),
        Binding("ctrl+c", "app.quit", show=False),
    ]
    # No dialog is styled by its size, and being given those classes would restyle it as it opens.
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = [], []

    def __init__(self, heading: str) -> None:
        super().__init__(classes="dialog")
        self.heading = heading

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # they were applied a moment ago, on mounting

    def on_resize(self, event: events.Resize) -> None:
        # The first layout sends one, which would have the whole screen laid out and drawn a second time.
        if event.size == self.outer_size:
            event.stop()
            event.prevent_default()

    def frame(self, classes: str = "") -> Vertical:
        frame = Vertical(id="frame", classes=classes)
        frame.border_title = literal(self.heading)
        return frame

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss(None)

    def on_click(self, event: events.Click) -> None:
        if not self.query_one("#frame").region.contains_point(event.screen_offset):
            self.action_close()


class Choice(Dialog[str]):
    """Answers with the label of a button. Only the program's own words may be labels."""

    AUTO_FOCUS = "Button"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "app.focus_next", show=False),
        Binding("left", "app.focus_previous", show=False),
        Binding("down", "scroll_body(1)", show=False),
        Binding("up", "scroll_body(-1)", show=False),
    ]

    def __init__(self, heading: str, body: RenderableType, labels: Sequence[str] = ("Close",)) -> None:
        super().__init__(heading)
        self.body = literal(body) if isinstance(body, str) else body
        self.labels = labels

    def compose(self) -> ComposeResult:
        with self.frame():
            yield VerticalScroll(Static(self.body, id="body"), can_focus=False)
            with Horizontal(classes="buttons"):
                for at, label in enumerate(self.labels):
                    yield Button(label, name=label, variant="default" if at else "primary", compact=True)

    def action_scroll_body(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if self.is_active:
            self.dismiss(event.button.name)


class YesOrNo(Choice):
    """It opens unasked, so a click or an Enter that was meant for the table is no answer."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "point(0)", show=False),
        Binding("right", "point(1)", show=False),
        Binding("escape", "refuse", show=False),
    ]

    def __init__(self, question: str) -> None:
        super().__init__("A question", question, ["No", "Yes"])

    def action_point(self, at: int) -> None:
        self.query(Button)[at].focus()

    def action_refuse(self) -> None:
        if self.is_active:
            self.dismiss("No")

    def action_close(self) -> None:
        """A click outside leaves it open."""


class Problem(Choice):
    """An error, wide enough for a line of a rule file and the caret under it."""


class Menu(Dialog[int]):
    def __init__(self, heading: str, items: Sequence[str], question: str = "") -> None:
        super().__init__(heading)
        self.items, self.question = items, question

    def compose(self) -> ComposeResult:
        with self.frame():
            if self.question:
                yield Static(literal(f"{self.question}\n"))
            # A line under each makes it tall enough for a finger.
            below = "\n" * self.app.has_class("-touch")
            yield OptionList(*(literal(item) + below for item in self.items), compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self.dismiss(event.option_index)


class Entry(Dialog[str]):
    def __init__(self, heading: str, question: str, label: str, value: str = "") -> None:
        super().__init__(heading)
        self.question, self.label = question, label
        self.input = Input(value, compact=True, max_length=2000)

    def compose(self) -> ComposeResult:
        with self.frame():
            yield Static(literal(self.question))
            yield self.input
            with Horizontal(classes="buttons"):
                yield Button(self.label, id="accept", variant="primary", compact=True)
                yield Button("Cancel", compact=True)

    def on_input_submitted(self) -> None:
        if self.is_active:
            self.dismiss(self.input.value.strip() or None)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "accept":
            self.on_input_submitted()
        else:
            self.action_close()
