"""`rulesdsl compare`"""

from __future__ import annotations

from typing import Annotated

import typer

from interpreter.playtest.plan import MOVE_LIMIT
from tui.cli import measuring
from tui.cli.common import GameArgument, PlayersOption, SeedOption, SetOption, WithOption, fail, load_rules

# A difference is less sure than either of its sides, and there are many to test.
_USUAL_GAMES = 5_000


def command(
    game: GameArgument,
    house_rules: WithOption = None,
    settings: SetOption = None,
    base_house_rules: Annotated[
        list[str] | None,
        typer.Option("--base-with", metavar="HOUSE_RULE", help="A house rule for both sides. Repeatable."),
    ] = None,
    base_settings: Annotated[
        list[str] | None,
        typer.Option("--base-set", metavar="OPTION=VALUE", help="An option for both sides. Repeatable."),
    ] = None,
    players: PlayersOption = None,
    games: Annotated[int | None, measuring.games_option(_USUAL_GAMES)] = None,
    seed: SeedOption = None,
    bots: measuring.BotsOption = None,
    effort: measuring.EffortOption = None,
    cards: measuring.CardsOption = False,
    sweep: measuring.SweepOption = None,
    as_json: measuring.JsonOption = False,
    html: measuring.HtmlOption = None,
    csv: measuring.CsvOption = None,
    xlsx: measuring.XlsxOption = None,
    saves: measuring.SaveOption = None,
    jobs: measuring.JobsOption = None,
    scheduler: measuring.SchedulerOption = None,
    move_limit: measuring.MoveLimitOption = MOVE_LIMIT,
) -> None:
    """Simulate a game without and with your --with and --set, and say which differences are real."""
    flags = measuring.Flags(
        players,
        games,
        seed,
        bots,
        sweep,
        as_json,
        html,
        csv,
        xlsx,
        saves or (),
        jobs,
        scheduler,
        move_limit,
        effort,
        cards,
    )
    base_house_rules, base_settings = base_house_rules or [], base_settings or []
    if house_rules or settings:
        changed = load_rules(game, base_house_rules + (house_rules or []), base_settings + (settings or []))
        measuring.measure(flags, _USUAL_GAMES, load_rules(game, base_house_rules, base_settings), changed)
        return
    rules, document = load_rules(game, base_house_rules, base_settings), load_rules(game, None, None).document
    if document.house_rules:
        # GAME is a house rule's own file, so the change is that file.
        below = [str(file.path) for file in document.house_rules[:-1]]
        plain = load_rules(str(document.game.path), below + base_house_rules, base_settings)
        measuring.measure(flags, _USUAL_GAMES, plain, rules)
    elif sweep is not None:
        measuring.measure(flags, _USUAL_GAMES, rules, against_first=True)
    else:
        fail("there is nothing to compare. Add --with HOUSE_RULE, --set OPTION=VALUE or --sweep NAME.", 2)
