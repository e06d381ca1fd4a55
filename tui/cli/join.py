"""`rulesdsl join`: a seat at someone else's table."""

from __future__ import annotations

from typing import Annotated

import typer

from tui.cli.common import fail
from tui.cli.host import LettersOption


def command(
    invitation: Annotated[
        str, typer.Argument(metavar="INVITATION", envvar="RULESDSL_INVITATION", help="As the host sent it.")
    ],
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="What the others see you as.")] = "",
    letters: LettersOption = False,
) -> None:
    """Join a game that a friend is hosting."""
    import asyncio

    from interpreter.contracts.table import Misused, Refused
    from interpreter.hosting import join
    from interpreter.hosting.addresses import socket_address
    from tui.terminal import require_terminal

    async def run(address: str) -> int | None:
        from tui.app import TableApp

        app = TableApp(await join(address, name), letters)
        await app.run_async()
        return app.return_code

    try:
        address = socket_address(invitation)
        require_terminal()  # first, since joining takes the seat from any other screen
        raise typer.Exit(asyncio.run(run(address)) or 0)
    except Refused as error:
        fail(str(error), 2 if isinstance(error, Misused) else 1)
