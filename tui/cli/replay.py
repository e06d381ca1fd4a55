"""`rulesdsl replay`: a saved game, move by move."""

from __future__ import annotations

from typing import Annotated

import typer

from tui.cli.common import fail
from tui.cli.host import LettersOption
from tui.cli.resume import SaveArgument, latest_save
from tui.terminal import require_terminal


def command(
    file: SaveArgument = None,
    seat: Annotated[
        int | None,
        typer.Option("--seat", metavar="N", min=1, help="Whose view to show. Default: a spectator's."),
    ] = None,
    letters: LettersOption = False,
) -> None:
    """Step through a saved game, from any seat's view."""
    from interpreter.match import Replay
    from interpreter.records import SaveError

    try:
        replay = Replay.open(file or latest_save(unfinished=False))
    except SaveError as error:
        fail(str(error))
    if seat is not None and seat > len(replay.seats):
        fail(f"there is no seat {seat}: the last in this game is {len(replay.seats)}.", 2)
    require_terminal()
    from tui.app import ReplayApp

    app = ReplayApp(replay, None if seat is None else seat - 1, letters)
    app.run()
    raise typer.Exit(app.return_code or 0)
