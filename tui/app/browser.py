"""What the app and the page that shows it tell each other. `tui/web/static/terminal.js` is the other end."""

from __future__ import annotations

import json
import os
from typing import Any

from textual.app import App
from textual.errors import NoWidget
from textual.widgets import Input

_OSC_NUMBER = 7700  # an escape sequence that no terminal uses


class Browser:
    def __init__(self, app: App[None]) -> None:
        self._app = app
        self.settings: dict[str, Any] = json.loads(os.environ.get("RULESDSL_PAGE", "{}"))
        self._told: dict[str, object] = {}

    def tell(self, **news: object) -> None:
        news = {key: value for key, value in news.items() if self._told.get(key) != value}
        if news and self._app.is_web and self._app._driver:
            self._told |= news
            self._app._driver.write(f"\x1b]{_OSC_NUMBER};{json.dumps(news)}\x07")

    def point_out_fields(self) -> None:
        """A phone opens its keyboard only during a tap, so the page must know beforehand where to."""
        screen, regions = self._app.screen, []
        for field in screen.query(Input):
            try:
                regions.append(list(screen.find_widget(field).visible_region))
            except NoWidget:
                continue
        self.tell(fields=regions, typing=isinstance(screen.focused, Input))
