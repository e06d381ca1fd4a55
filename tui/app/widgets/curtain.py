"""Covers the table while the keyboard passes from one person to the next."""

from __future__ import annotations

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Center, Vertical
from textual.message import Message
from textual.widgets import Button, Static

from interpreter.contracts.view import ViewData
from tui.app.widgets.log import RecentLog
from tui.app.wording import Wording


class Curtain(Vertical, can_focus_children=False):
    class Lifted(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self._call, self._log = Static(id="call"), RecentLog("public-log")

    def compose(self) -> ComposeResult:
        with Vertical(id="placard"):
            yield self._call
            yield Center(Button("Space: show my cards", variant="primary"))
            self._log.border_title = "What everyone saw"
            yield self._log

    def call(self, seat: int, public: ViewData, wording: Wording) -> None:
        self._call.update(Text.assemble("Pass to ", wording.names([seat]), "\n\nEveryone else, look away."))
        self._log.show(public["log"], wording)

    def on_button_pressed(self) -> None:
        self.post_message(self.Lifted())
