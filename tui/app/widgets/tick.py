"""A box to tick, which tells ticked from unticked by its shape and not only by its colour."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widget import Widget

from tui.app.wording import literal


class Tick(Widget, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "switch", "Tick")]

    class Changed(Message):
        pass

    def __init__(self, label: str, value: bool, keep: Callable[[], None]) -> None:
        """`keep` is called at once, so that a key typed ahead finds the change made."""
        super().__init__(classes="-on" if value else "")
        self._label, self._keep = label, keep

    @property
    def value(self) -> bool:
        return self.has_class("-on")

    def render(self) -> Text:
        return Text.assemble("[x] " if self.value else "[ ] ", literal(self._label))

    def show(self, value: bool) -> None:
        self.set_class(value, "-on")
        self.refresh()

    def action_switch(self) -> None:
        self.show(not self.value)
        self._keep()
        self.post_message(self.Changed())

    def on_click(self) -> None:
        self.action_switch()
