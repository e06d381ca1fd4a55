"""What every way into the interface shares: the looks, and the settings that a person chooses once."""

from __future__ import annotations

import gc
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.signal import Signal

from interpreter.contracts.table import Seat
from rulesdsl import drafts
from rulesdsl.folders import user_data
from tui.app.browser import Browser
from tui.app.input_queue import InputQueue
from tui.app.themes import PALETTES, THEMES
from tui.app.wording import Wording

_SETTINGS_FORMAT = 1
# In a browser or over SSH, this machine's clipboard is not the user's.
_SIGNS_OF_ANOTHER_MACHINE = ("TEXTUAL_DRIVER", "SSH_CONNECTION")
# With fewer, a screen takes its layout for a phone that is upright, or on its side.
_COLUMNS_ABREAST, _LINES_STACKED = 64, 24


class BaseApp(App[None]):
    TITLE = "rulesdsl"
    CSS_PATH = sorted(Path(__file__).parent.glob("screens/*.tcss"))
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False)]

    def __init__(self, letters: bool = False, remember: bool = True) -> None:
        """`remember` allows the user's settings to be read and written. Otherwise a browser keeps them."""
        # Otherwise Textual turns the terminal's own two colours into black on black.
        super().__init__(ansi_color="NO_COLOR" in os.environ or None)
        self.animation_level = "none"
        self.input_queue = InputQueue(self, super().on_event)
        self._remember = remember
        self.browser = Browser(self)
        self.touch = self.browser.settings.get("touch") is True
        if self.touch:
            self.add_class("-touch", update=False)
            self.scroll_sensitivity_x = self.scroll_sensitivity_y = 1  # so that what is swiped keeps pace
        settings = _read_settings() if remember else self.browser.settings
        self.letters = letters or settings.get("letters") is True
        self.restyled: Signal[None] = Signal(self, "restyled")
        for theme in THEMES:
            self.register_theme(theme)
        self.theme = "colorless" if self.no_color else "light" if settings.get("theme") == "light" else "dark"

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32" or "TEXTUAL_DRIVER" in os.environ:
            return super().get_driver_class()
        from tui.app.terminal_driver import TerminalDriver

        return TerminalDriver

    def copy_to_clipboard(self, text: str) -> None:
        self.copy(text)

    def copy(self, text: str) -> bool:
        """False if only the terminal could be asked to copy, which many refuse without a word."""
        super().copy_to_clipboard(text)
        if self.is_headless or any(name in os.environ for name in _SIGNS_OF_ANOTHER_MACHINE):
            return False
        import pyperclip

        try:
            pyperclip.copy(text)
            return pyperclip.paste() == text
        except (pyperclip.PyperclipException, OSError):
            return False

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self.input_queue.put(event)
        else:
            await super().on_event(event)

    def on_ready(self) -> None:
        if not self.is_headless:
            gc.freeze()  # so that no key waits while the collector walks through all that was imported

    def on_resize(self, event: events.Resize) -> None:
        is_slim = event.size.width < _COLUMNS_ABREAST
        self.set_class(is_slim, "-slim")
        self.set_class(self.touch and not is_slim and event.size.height < _LINES_STACKED, "-sideways")
        if self.touch and self.screen_stack and self.focused:  # the keyboard may have come up over it
            self.call_after_refresh(self.focused.scroll_visible, animate=False)

    def post_display_hook(self) -> None:
        self.browser.tell(background=PALETTES[self.theme].surface)
        if self.touch and self.screen_stack:
            self.browser.point_out_fields()

    def wording(self, seats: Sequence[Seat] = ()) -> Wording:
        return Wording(PALETTES[self.theme], self.letters, seats, self.touch)

    def looks_menu(self) -> dict[str, str]:
        """Menu items, with their actions."""
        items = {f"Use the {'dark' if self.theme == 'light' else 'light'} theme": "app.switch_theme"}
        symbols = {
            "Draw symbols" if self.letters else "Draw letters in place of symbols": "app.switch_letters"
        }
        return symbols if self.no_color else items | symbols

    def action_switch_theme(self) -> None:
        self.theme = "dark" if self.theme == "light" else "light"
        self._settle(theme=self.theme)

    def action_switch_letters(self) -> None:
        self.letters = not self.letters
        self._settle(letters=self.letters)

    def _settle(self, **chosen: object) -> None:
        self.restyled.publish(None)
        if self._remember:
            _write_settings(_read_settings() | chosen)
        else:
            self.browser.tell(looks={"theme": self.theme, "letters": self.letters})


def _read_settings() -> dict[str, object]:
    try:
        settings = json.loads((user_data() / "settings.json").read_text(encoding="utf-8"))
    except (OSError, ValueError, RecursionError):
        return {}
    return settings if isinstance(settings, dict) else {}


def _write_settings(settings: dict[str, object]) -> None:
    """A setting that cannot be kept still holds until the app closes."""
    with suppress(OSError):
        user_data().mkdir(parents=True, exist_ok=True)
        with drafts.replacing(user_data() / "settings.json") as file:
            file.write(json.dumps({"format": _SETTINGS_FORMAT} | settings).encode())
