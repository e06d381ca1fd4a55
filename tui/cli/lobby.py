"""`rulesdsl` alone: the lobby."""

from __future__ import annotations

import typer

from tui.terminal import require_terminal


def command() -> None:
    require_terminal()
    from tui.app import LobbyApp

    app = LobbyApp()
    app.run()
    raise typer.Exit(app.return_code or 0)
