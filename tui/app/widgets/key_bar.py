"""The bottom of a screen. Textual's `Footer` is rebuilt at each change of focus, which is slow."""

from __future__ import annotations

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.widget import Widget

from tui.app.base import BaseApp

_NARROWEST_TILE = 5
_ALWAYS_SHOWN = 2  # the last keys, which are the menu and the way out


class KeyBar(Widget):
    """One line of keys, or with two lines a row of tiles. Those that do not fit go in the screen's menu."""

    ALLOW_SELECT = False
    app: BaseApp

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())
        self.app.restyled.subscribe(self, lambda _: self.refresh())

    def left_out(self) -> dict[str, str]:
        """Menu items, with their actions."""
        shown = [binding for binding, _ in self._laid_out()]
        left_out = (each for each in self._bindings_shown() if each not in shown)
        return {each.description: f"app.simulate_key({each.key!r})" for each in left_out}

    def _bindings_shown(self) -> list[Binding]:
        by_action: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            # Keys that act on whatever has the focus are of no use to a finger.
            if active.binding.show and (active.node is self.screen or not self.app.touch):
                by_action.setdefault(active.binding.action.removeprefix("screen."), active.binding)
        return list(by_action.values())

    def _key(self, binding: Binding) -> str:
        return "enter" if binding.key == "enter" else self.app.get_key_display(binding)

    def _laid_out(self) -> list[tuple[Binding, int]]:
        """Each that fits, with its width."""
        bindings, (room, lines) = self._bindings_shown(), self.size
        sizes = [(cell_len(self._key(each)), cell_len(each.description)) for each in bindings]
        widths = [sum(size) + 3 if lines < 2 else max(max(size) + 1, _NARROWEST_TILE) for size in sizes]
        while sum(widths) > room + (lines < 2) and len(widths) > _ALWAYS_SHOWN:
            del bindings[-1 - _ALWAYS_SHOWN], widths[-1 - _ALWAYS_SHOWN]
        if lines > 1 and widths:
            each, odd = divmod(max(0, room - sum(widths)), len(widths))
            widths = [width + each + (at < odd) for at, width in enumerate(widths)]
        return list(zip(bindings, widths, strict=True))

    def render(self) -> Text:
        palette, keys, words = self.app.wording().palette, Text(), Text()
        accent = palette.style(palette.accent, None, bold=True)
        for at, (binding, width) in enumerate(self._laid_out()):
            if self.size.height < 2:
                keys.append(f" {self._key(binding)} ", accent).append(f"{binding.description} ")
            else:
                ground = palette.style(None, palette.button if at % 2 else None)
                keys.append(f"{self._key(binding):^{width}}", accent + ground)
                words.append(f"{binding.description:^{width}}", ground)
        return Text("\n", no_wrap=True).join([keys, words])

    def on_click(self, event: events.Click) -> None:
        edge = 0
        for binding, width in self._laid_out():
            edge += width
            if event.x < edge:
                self.app.simulate_key(binding.key)
                return
