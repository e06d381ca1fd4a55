"""`rulesdsl simulate`"""

from __future__ import annotations

from typing import Annotated

from interpreter.playtest.plan import MOVE_LIMIT
from tui.cli import measuring
from tui.cli.common import GameArgument, PlayersOption, SeedOption, SetOption, WithOption, load_rules

_USUAL_GAMES = 1_000


def command(
    game: GameArgument,
    house_rules: WithOption = None,
    settings: SetOption = None,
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
    """Let bots learn a game and play it, and report whether it is fair, and what stands out."""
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
    measuring.measure(flags, _USUAL_GAMES, load_rules(game, house_rules, settings))
