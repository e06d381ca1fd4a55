"""The Textual interface. It draws views and sends moves, and never sees a game's state."""

from tui.app.apps import LobbyApp, ReplayApp, TableApp

__all__ = ["LobbyApp", "ReplayApp", "TableApp"]
