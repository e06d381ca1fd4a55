"""The three ways in: the lobby, one table, and one replay."""

from __future__ import annotations

import os
from collections.abc import Callable

from interpreter.contracts.table import Table
from interpreter.match import Match, Replay
from tui.app.base import BaseApp
from tui.app.screens.replay import ReplayScreen
from tui.app.screens.table import TableScreen
from tui.app.wording import literal


class LobbyApp(BaseApp):
    def on_mount(self) -> None:
        from tui.app.screens.lobby import LobbyScreen

        self.push_screen(LobbyScreen())


class TableApp(BaseApp):
    """Shows one table, and exits on leaving it: with status 1 and the reason, if the table failed."""

    def __init__(self, table: Table, letters: bool = False, again: Callable[[], Match] | None = None) -> None:
        match = table if isinstance(table, Match) else None
        # A guest in a browser is on the host's machine, whose files are not theirs.
        super().__init__(letters, remember=match is not None or "TEXTUAL_DRIVER" not in os.environ)
        self.table_screen = TableScreen(table, match, again)

    def on_mount(self) -> None:
        self.push_screen(self.table_screen, self._finish)

    def _finish(self, failure: str | None) -> None:
        self.exit(return_code=1 if failure else 0, message=literal(failure) if failure else None)


class ReplayApp(BaseApp):
    def __init__(self, replay: Replay, seat: int | None = None, letters: bool = False) -> None:
        super().__init__(letters)
        self._replay_screen = ReplayScreen(replay, seat)

    def on_mount(self) -> None:
        self.push_screen(self._replay_screen, lambda _: self.exit())
