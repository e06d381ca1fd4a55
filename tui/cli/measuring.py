"""What `simulate` and `compare` share: their flags, and the way from a study to its report."""

from __future__ import annotations

import json
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, Annotated

import typer

from interpreter.playtest.plan import MOST_GAMES, PlaytestError, fresh_run_seed
from tui.cli import INTERRUPTED
from tui.cli.common import fail

if TYPE_CHECKING:
    from interpreter.playtest.inquiry import Stage
    from interpreter.playtest.report import Report
    from interpreter.playtest.running import Pool
    from interpreter.playtest.study import Study
    from rulesdsl import Rules
    from tui.report.files import Files

_GAMES_WITH_THINKING_BOTS = 100
# Ctrl-C, a polite kill, and a terminal that closes.
_STOP_SIGNALS = [signal.SIGINT, signal.SIGTERM, *([signal.SIGHUP] if sys.platform != "win32" else [])]
_LARGEST_SEED = 10**40
_OUTPUT, _WORK = "Output", "Where and how long to play"

BotsOption = Annotated[
    str | None,
    typer.Option(
        "--bots",
        metavar="BOTS",
        help="Such as normal,easy. Each is random, trained, easy, normal, hard, mcts:N, one of the game's "
        "strategies, or module:Class. They move up a seat each game.",
    ),
]
EffortOption = Annotated[
    float | None,
    typer.Option(
        "--effort",
        metavar="N",
        help="Also study skilled play, for about N minutes on two cores. Default: 1, or 0 with --bots, "
        "--games, --sweep, --json, --csv, --save or --scheduler.",
    ),
]
CardsOption = Annotated[
    bool, typer.Option("--cards", help="Test every card under skilled play, however long it takes.")
]
SweepOption = Annotated[
    str | None,
    typer.Option(
        "--sweep",
        metavar="NAME[=VALUES]",
        help="Repeat for each number of players or value of an option: players=3..6, rounds=1,3, or players.",
    ),
]
JsonOption = Annotated[
    bool, typer.Option("--json", help="Print the report as JSON.", rich_help_panel=_OUTPUT)
]
HtmlOption = Annotated[
    Path | None,
    typer.Option("--html", metavar="FILE", help="Also write a page with charts.", rich_help_panel=_OUTPUT),
]
CsvOption = Annotated[
    Path | None,
    typer.Option("--csv", metavar="FILE", help="Also write a row for each game.", rich_help_panel=_OUTPUT),
]
XlsxOption = Annotated[
    Path | None,
    typer.Option("--xlsx", metavar="FILE", help="Also write those rows for Excel.", rich_help_panel=_OUTPUT),
]
SaveOption = Annotated[
    list[str] | None,
    typer.Option(
        "--save",
        metavar="WHICH[=FILE]",
        help="Save a game for `replay`: its number, longest, shortest, failed or unfinished. Repeatable.",
        rich_help_panel=_OUTPUT,
    ),
]
JobsOption = Annotated[
    int | None,
    typer.Option("--jobs", metavar="N", min=1, help="Cores to use. Default: all.", rich_help_panel=_WORK),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Play on a Dask cluster.", rich_help_panel=_WORK),
]
MoveLimitOption = Annotated[
    int,
    typer.Option("--move-limit", metavar="N", min=1, help="Give up on a longer game.", rich_help_panel=_WORK),
]


def games_option(usual: int) -> object:
    text = f"Games to play. Default: {usual:,}, or {_GAMES_WITH_THINKING_BOTS} with bots that search."
    return typer.Option("--games", metavar="N", min=1, help=text)


@dataclass(frozen=True)
class Flags:
    players: int | None
    games: int | None
    seed: int | None
    bots: str | None
    sweep: str | None
    as_json: bool
    html: Path | None
    csv: Path | None
    xlsx: Path | None
    saves: Sequence[str]
    jobs: int | None
    scheduler: str | None
    move_limit: int
    effort: float | None
    cards: bool

    @property
    def amount_of_effort(self) -> float:
        """Whoever asks for particular games, or for data, gets skilled play only by asking for that too."""
        if self.effort is not None:
            return self.effort
        given = (self.bots, self.games, self.sweep, self.csv, self.scheduler)
        is_particular = self.as_json or self.saves or any(each is not None for each in given)
        return 1 if self.cards or not is_particular else 0


def measure(
    flags: Flags, usual_games: int, rules: Rules, changed: Rules | None = None, against_first: bool = False
) -> None:
    from tui.report.files import Files

    # What a plug-in bot prints must not end up in the report.
    with redirect_stdout(sys.stderr):
        try:
            study = _design(flags, rules, changed, against_first)
            files = Files(study, flags.html, flags.csv, flags.xlsx, flags.saves)
        except PlaytestError as error:
            fail(str(error), 2)
    games = flags.games or (usual_games if study.plans[0].is_quick else _GAMES_WITH_THINKING_BOTS)
    with files:
        report, problems = _play_and_write(flags, study, games, files)
    for failure in (failures := report.failures):
        print(failure, file=sys.stderr)
    if problems:
        fail("\n".join(problems))
    raise typer.Exit(1 if failures else INTERRUPTED if report.is_cut_short else 0)


def _play_and_write(flags: Flags, study: Study, games: int, files: Files) -> tuple[Report, list[str]]:
    """A signal to stop is only noted, since an exception could land in the middle of adding up a batch."""
    noted: list[int] = []
    with _handling(_STOP_SIGNALS, lambda number, _: noted.append(number)):
        report, problems = _play(flags, study, games, files.rows, lambda: bool(noted))
        if not any(summary.tally.games for summary in report.summaries):
            if not problems:
                _show(report, flags.as_json)
            return report, problems
        try:
            _show(report, flags.as_json)
        finally:
            problems += files.write_quick(report)
        try:
            with _handling(_STOP_SIGNALS[:2], signal.default_int_handler), redirect_stdout(sys.stderr):
                problems += files.write_slow(report)
        except KeyboardInterrupt:
            fail("\n".join([*problems, "interrupted, so the remaining files are as they were"]), INTERRUPTED)
    return report, problems


def _design(flags: Flags, rules: Rules, changed: Rules | None, against_first: bool) -> Study:
    from interpreter.playtest.lineup import read_lineup
    from interpreter.playtest.skilled.effort import MOST_EFFORT
    from interpreter.playtest.study import PLAYERS, design, read_sweep
    from interpreter.playtest.workers import MOST_JOBS

    if not 0 <= (flags.seed or 0) < _LARGEST_SEED:
        raise PlaytestError("--seed takes a whole number from 0 up, of at most 40 digits")
    if (flags.games or 0) > MOST_GAMES:
        raise PlaytestError(f"--games takes at most {MOST_GAMES:,}")
    if not 0 <= flags.amount_of_effort <= MOST_EFFORT:
        raise PlaytestError(f"--effort takes a number of minutes from 0 to {MOST_EFFORT:,}, such as 0.5 or 4")
    if flags.cards and not flags.amount_of_effort:
        raise PlaytestError("--cards needs skilled play, so leave out --effort 0")
    if (flags.jobs or 0) > MOST_JOBS:
        raise PlaytestError(f"--jobs takes at most {MOST_JOBS}. For more, use --scheduler.")
    if flags.jobs and flags.scheduler is not None:
        raise PlaytestError("--jobs counts this machine's cores, so leave it out with --scheduler")
    sweep = None if flags.sweep is None else read_sweep(flags.sweep, changed or rules)
    if sweep and sweep.name == PLAYERS and flags.players:
        raise PlaytestError("the sweep sets the number of players, so leave out --players")
    return design(
        rules,
        fresh_run_seed() if flags.seed is None else flags.seed,
        changed=changed,
        players=flags.players,
        sweep=sweep,
        against_first=against_first,
        bots=read_lineup("random" if flags.bots is None else flags.bots, changed or rules),
        move_limit=flags.move_limit,
    )


def _play(
    flags: Flags,
    study: Study,
    games: int,
    rows: Sequence[Callable[[str], None]],
    is_interrupted: Callable[[], bool],
) -> tuple[Report, list[str]]:
    """The report is of what finished, whatever stopped the rest."""
    from interpreter.playtest.inquiry import Inquiry

    inquiry, problems = Inquiry(study, games, flags.amount_of_effort, flags.cards, rows), []
    try:
        for stage in inquiry.stages:
            if is_interrupted():
                break
            _play_stage(flags, study, stage, is_interrupted)
    except PlaytestError as error:
        problems.append(str(error))
    except OSError as error:
        problems.append(f"the run could not go on: {error.strerror or error}")
    return inquiry.report(), problems


def _play_stage(flags: Flags, study: Study, stage: Stage, is_interrupted: Callable[[], bool]) -> None:
    from tui.report.progress import Progress

    with _handling(_STOP_SIGNALS, signal.default_int_handler):  # reaching a cluster can take a while
        pool = _pool(flags, study)
    with Progress() as progress:

        def go_on() -> bool:
            progress.update(pool.workers, *stage.progress)
            return not is_interrupted()

        stage.play(pool, go_on)


def _pool(flags: Flags, study: Study) -> Pool:
    if flags.scheduler is not None:
        from interpreter.playtest.cluster import ClusterPool

        return ClusterPool(study.plans, flags.scheduler)
    from interpreter.bots.plug_ins import is_plug_in
    from interpreter.playtest.workers import LocalPool

    # A user's bot may crash or hang, which must not take the report with it.
    return LocalPool(study.plans, flags.jobs, plays_here=not any(map(is_plug_in, study.plans[0].bots)))


@contextmanager
def _handling(numbers: Sequence[int], handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    with ExitStack() as stack:
        for number in numbers if threading.current_thread() is threading.main_thread() else ():
            is_under_nohup = number in _STOP_SIGNALS[2:] and signal.getsignal(number) == signal.SIG_IGN
            if not is_under_nohup:
                stack.callback(signal.signal, number, signal.signal(number, handler))
        yield


def _show(report: Report, as_json: bool) -> None:
    if as_json:
        from interpreter.playtest.report_format import as_data

        print(json.dumps(as_data(report), indent=2))
    else:
        from tui.report.composing import compose
        from tui.report.terminal import print_sheet

        print_sheet(compose(report))
    sys.stdout.flush()
