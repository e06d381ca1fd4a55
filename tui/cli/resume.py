"""`rulesdsl resume`: a saved game, played on."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from tui.cli.common import fail
from tui.cli.host import LettersOption
from tui.cli.play import SeatsOption, listed, sit_at

SaveArgument = Annotated[
    Path | None,
    typer.Argument(metavar="[FILE]", help="A saved game. By default, the latest.", show_default=False),
]


def command(file: SaveArgument = None, seats: SeatsOption = "", letters: LettersOption = False) -> None:
    """Continue a saved game."""
    from interpreter.contracts.table import Refused
    from interpreter.match import Match
    from interpreter.records import SaveError

    try:
        match = Match.resume(file or latest_save(unfinished=True), listed(seats))
    except SaveError as error:
        fail(str(error))
    except Refused as error:
        fail(str(error), 2)
    sit_at(match, letters)


def latest_save(unfinished: bool) -> Path:
    from interpreter.records import list_saves

    saves = [save for save in list_saves() if not save.problem and not (unfinished and save.finished)]
    if not saves:
        wanted = "unfinished" if unfinished else "saved"
        fail(f"there is no {wanted} game. Start one with `rulesdsl`, or name a file.")
    return saves[0].path
