"""A value that the arrow keys or a click steps through."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widget import Widget

from rulesdsl.diagnostics import printable
from tui.app.drawing.blocks import clip

Value = TypeVar("Value")


class Stepper(Widget, Generic[Value], can_focus=True):
    """A range of numbers stops at its ends and can also be typed. Any other list goes round."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,minus", "step(-1)", show=False),
        Binding("right,plus,space", "step(1)", show=False),
    ]

    class Changed(Message):
        pass

    def __init__(
        self,
        values: Sequence[Value],
        value: Value,
        keep: Callable[[Value], None],
        label: Callable[[Value], str] = str,
        id: str | None = None,
    ) -> None:
        """`keep` is called at once, so that a key typed ahead finds the change made."""
        super().__init__(id=id)
        self.values, self.value, self._keep, self._label = values, value, keep, label
        self._digits = ""

    def render(self) -> Text:
        room = max(1, self.size.width - 4)
        return Text(f" ‹{clip(printable(self._label(self.value)), room).center(room)}› ", no_wrap=True)

    def set(self, value: Value) -> None:
        if value != self.value and value in self.values:
            self.value = value
            self._keep(value)
            self.refresh()
            self.post_message(self.Changed())

    def action_step(self, step: int) -> None:
        self._digits = ""
        if isinstance(self.values, range):
            self.set(self.value + step)  # type: ignore[operator, arg-type]
        else:
            self.set(self.values[(self.values.index(self.value) + step) % len(self.values)])

    def on_click(self, event: events.Click) -> None:
        self.action_step(-1 if event.x < self.size.width // 3 else 1)

    def on_key(self, event: events.Key) -> None:
        if isinstance(self.values, range) and event.character and event.character in "0123456789":
            longer = self._digits + event.character
            self._digits = longer if int(longer) < self.values.stop else event.character
            self.set(int(self._digits))  # type: ignore[arg-type]

    def on_blur(self) -> None:
        self._digits = ""
