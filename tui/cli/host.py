"""`rulesdsl host`: a game that friends join from their own screens."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tui.cli.common import (
    GameArgument,
    PlayersOption,
    SeedOption,
    SetOption,
    WithOption,
    fail,
    parse_settings,
)

if TYPE_CHECKING:
    from interpreter.match import Match

BindOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Where to listen: this machine alone, or 0.0.0.0 for your network."),
]
PortOption = Annotated[int | None, typer.Option(metavar="N", min=0, max=65535, help="The port; 0 is any.")]
CertificateOption = Annotated[
    Path | None, typer.Option("--cert", metavar="FILE", help="A PEM certificate, to encrypt with TLS.")
]
KeyOption = Annotated[Path | None, typer.Option(metavar="FILE", help="The certificate's private key.")]
LettersOption = Annotated[bool, typer.Option("--letters", help="Draw letters instead of symbols.")]


def command(
    game: GameArgument,
    house_rules: WithOption = None,
    settings: SetOption = None,
    players: PlayersOption = None,
    seats: Annotated[
        str,
        typer.Option("--seats", metavar="SEATS", help="Such as you,guest,normal. Default: you and guests."),
    ] = "",
    names: Annotated[str, typer.Option("--names", metavar="NAMES", help="Such as Ann,Bo.")] = "",
    seed: SeedOption = None,
    example: Annotated[
        str | None, typer.Option("--from", metavar="EXAMPLE", help="Start at an example's position.")
    ] = None,
    letters: LettersOption = False,
    bind: BindOption = None,
    port: PortOption = None,
    address: Annotated[str | None, typer.Option(metavar="NAME", help="Your name in the invitations.")] = None,
    turn_seconds: Annotated[
        float | None,
        typer.Option(metavar="N", help="A bot moves for anyone who takes longer. 0 is no limit."),
    ] = None,
    away_seconds: Annotated[
        float | None, typer.Option(metavar="N", help="A bot stands in for a guest who is away this long.")
    ] = None,
    certificate: CertificateOption = None,
    key: KeyOption = None,
) -> None:
    """Host a game for friends to join. GAME may also be a saved game."""
    options = parse_settings(settings)
    from interpreter.contracts.table import Refused
    from interpreter.match import Match, Setup
    from interpreter.records import SaveError

    kinds = seats.split(",") if seats else []
    try:
        if not game.lower().endswith(".json"):
            called = names.split(",") if names else []
            match = Match.start(
                Setup(game, house_rules or (), options, kinds, called, players, seed, example, True, "guest")
            )
        elif house_rules or options or players or names or example or seed is not None:
            fail("a saved game has its rules, players and seed already. Only its --seats can change.", 2)
        else:
            match = Match.resume(game, kinds)
    except SaveError as error:
        fail(str(error))
    except Refused as error:
        fail(str(error), 2)
    serve(
        match,
        letters,
        bind=bind,
        port=port,
        address=address,
        certificate=certificate,
        key=key,
        turn_seconds=turn_seconds,
        away_seconds=away_seconds,
    )


def serve(match: Match, letters: bool = False, **settings: Any) -> None:
    """Hosts until the table is left, or with no `you` seat until the game is over or interrupted."""
    import asyncio

    from interpreter.contracts.table import Misused, Refused
    from tui.terminal import require_terminal
    from tui.web import console, hosted

    async def run() -> int | None:
        host = await hosted(match, **settings)
        try:
            console.print_invitations(host)
            if not match.own_seats:
                await console.run_unseated(host)
                return 0
            from tui.app import TableApp

            app = TableApp(host, letters)
            await app.run_async()
            return app.return_code
        finally:
            await host.close()

    try:
        if match.own_seats:
            require_terminal()
        status = asyncio.run(run())
    except Refused as error:
        fail(str(error), 2 if isinstance(error, Misused) else 1)
    finally:
        match.close()
    raise typer.Exit(status or 0)
