"""Large buttons for the small things under a finger."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Button

from interpreter.contracts.view import Line
from tui.app.pointing import Target
from tui.app.screens.dialogs import Dialog
from tui.app.wording import Wording, literal


class WhichOne(Dialog[Target]):
    AUTO_FOCUS = ""

    def __init__(self, rows: Sequence[Mapping[Target, Line]], hit: Target | None, wording: Wording) -> None:
        super().__init__("Which one?")
        self._rows, self._hit, self._wording = rows, hit, wording
        self._targets: dict[Button, Target] = {}

    def compose(self) -> ComposeResult:
        with self.frame():
            for row in self._rows:
                with Horizontal(classes="buttons"):
                    for target, name in row.items():
                        is_hit = target == self._hit
                        label = literal(self._wording.sign("▶ ") * is_hit + self._wording.plain(name))
                        button = Button(label, "primary" if is_hit else "default", compact=True)
                        self._targets[button] = target
                        yield button

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if self.is_active:
            self.dismiss(self._targets[event.button])
