"""What the commands share. A `RulesError` that leaves a command is shown by `main`, with exit status 1."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from rulesdsl.diagnostics import printable

if TYPE_CHECKING:
    from rulesdsl import Rules

GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="A game's name, or a rule file.", show_default=False)
]
WithOption = Annotated[
    list[str] | None,
    typer.Option("--with", metavar="HOUSE_RULE", help="Add a house rule, by name or file. Repeatable."),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="OPTION=VALUE",
        help="Set an option, or a card's field as in mill.cost=4. Repeatable.",
    ),
]
PlayersOption = Annotated[
    int | None, typer.Option("--players", metavar="N", min=1, help="The number of players.")
]
SeedOption = Annotated[int | None, typer.Option("--seed", metavar="N", help="Makes chance repeatable.")]


def parse_settings(settings: list[str] | None) -> dict[str, str]:
    options = {}
    for setting in settings or ():
        name, equals, value = setting.partition("=")
        if not equals or not name.strip():
            raise typer.BadParameter(f"write OPTION=VALUE, not `{printable(setting)}`", param_hint="--set")
        options[name.strip()] = value.strip()
    return options


def load_rules(game: str, house_rules: list[str] | None, settings: list[str] | None) -> Rules:
    options = parse_settings(settings)
    from rulesdsl import load

    return load(game, house_rules or (), options)


def fail(message: str, status: int = 1) -> NoReturn:
    """Status 1 is for a problem in the user's rules or data, and 2 for bad usage."""
    print("error: " + "\n".join(map(printable, message.splitlines())), file=sys.stderr)
    raise typer.Exit(status)
