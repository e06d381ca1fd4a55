"""`rulesdsl play`: a new game at the table."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from rulesdsl.shell import typed
from tui.cli.common import (
    GameArgument,
    PlayersOption,
    SeedOption,
    SetOption,
    WithOption,
    fail,
    parse_settings,
)
from tui.cli.host import LettersOption, serve
from tui.terminal import require_terminal

if TYPE_CHECKING:
    from interpreter.match import Match

SeatsOption = Annotated[
    str,
    typer.Option(
        "--seats",
        metavar="SEATS",
        help="Such as you,you,normal, a strategy in the rules, or your module:Class.",
    ),
]


def command(
    game: GameArgument,
    house_rules: WithOption = None,
    settings: SetOption = None,
    players: PlayersOption = None,
    seats: SeatsOption = "",
    names: Annotated[str, typer.Option("--names", metavar="NAMES", help="Such as Ann,Bo.")] = "",
    seed: SeedOption = None,
    example: Annotated[
        str | None, typer.Option("--from", metavar="EXAMPLE", help="Start at an example's position.")
    ] = None,
    letters: LettersOption = False,
) -> None:
    """Play a game at the table, against bots unless you name the seats."""
    options = parse_settings(settings)
    from interpreter.contracts.table import Refused
    from interpreter.match import Match, Setup

    setup = Setup(
        game, house_rules or (), options, listed(seats), listed(names), players, seed, example, True
    )
    try:
        match = Match.start(setup)
    except Refused as error:
        fail(str(error), 2)
    sit_at(match, letters, again=lambda: Match.start(replace(setup, seed=None)))


def listed(text: str) -> list[str]:
    return text.split(",") if text else []


def sit_at(match: Match, letters: bool, again: Callable[[], Match] | None = None) -> None:
    if match.hosted:
        serve(match, letters)
        return
    try:
        require_terminal()
        from tui.app import TableApp

        app = TableApp(match, letters, again)
        app.run()
    finally:
        match.close()
    last = app.table_screen.match or match
    if last.path.exists():
        verb = "replay" if last.view(None)["result"] else "resume"
        print(f"The game is saved: rulesdsl {verb} {typed(last.path)}")
    raise typer.Exit(app.return_code or 0)
