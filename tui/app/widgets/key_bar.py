"""The bottom line of a screen. Textual's `Footer` is rebuilt at each change of focus, which is slow."""

from __future__ import annotations

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.widget import Widget

from tui.app.base import BaseApp


class KeyBar(Widget):
    ALLOW_SELECT = False
    app: BaseApp

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())
        self.app.restyled.subscribe(self, lambda _: self.refresh())

    def render(self) -> Text:
        palette, bar = self.app.wording().palette, Text(no_wrap=True)
        by_action: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show:
                by_action.setdefault(active.binding.action, active.binding)
        for binding in by_action.values():
            key = "enter" if binding.key == "enter" else self.app.get_key_display(binding)
            clickable = Style(meta={"key": binding.key})
            bar.append(f" {key} ", palette.style(palette.accent, None, bold=True) + clickable)
            bar.append(f"{binding.description} ", clickable)
        return bar

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)
