"""`rulesdsl check`"""

from __future__ import annotations

import atexit
import gc
import json
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rulesdsl.diagnostics import Diagnostic, printable
from tui.cli.common import PlayersOption, SetOption, WithOption, parse_settings

if TYPE_CHECKING:
    from interpreter.inspection import Findings

_JSON_VERSION = 1
_JSON_KEYS = ("file", "line", "column", "length", "severity", "code", "message", "help")


def command(
    games: Annotated[
        list[str],
        typer.Argument(metavar="GAME...", help="Games' names, or rule files.", show_default=False),
    ],
    house_rules: WithOption = None,
    settings: SetOption = None,
    players: PlayersOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the problems as JSON.")] = False,
) -> None:
    """Find every mistake in some rules, and play quick random games to find more."""
    options = parse_settings(settings)
    from interpreter.inspection import inspect

    atexit.register(gc.freeze)  # Spares the process a last search for garbage, as it ends.
    checked: dict[str, Findings] = {}
    # House rules for one game share its problems.
    problems: dict[Diagnostic, None] = {}
    for game in dict.fromkeys(games):
        findings = checked[game] = inspect(game, house_rules or (), options, players)
        if not as_json:
            for found in findings.diagnostics:
                if found not in problems:
                    print(found, end="\n\n")
            print(printable(f"{' + '.join([game, *(house_rules or ())])}: {_summary(findings)}"))
        problems |= dict.fromkeys(findings.diagnostics)
    is_ok = not any(findings.count("error") for findings in checked.values())
    if as_json:
        data = {
            "version": _JSON_VERSION,
            "ok": is_ok,
            "diagnostics": [{key: getattr(found, key) for key in _JSON_KEYS} for found in problems],
            "checked": [_summary_data(game, findings) for game, findings in checked.items()],
        }
        print(json.dumps(data, indent=2))
    raise typer.Exit(0 if is_ok else 1)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _summary(findings: Findings) -> str:
    counts = [_counted(findings.count(each), each) for each in ("error", "warning") if findings.count(each)]
    verdict = " and ".join(counts) or "no problems"
    if findings.count("error"):
        return verdict
    players = _players(sorted(findings.games))
    return f"{verdict}, after {_counted(sum(findings.games.values()), 'random game')} for {players}"


def _players(counts: list[int]) -> str:
    """Such as "2 to 9 and 50 players"."""
    words: list[str] = []
    for _, pairs in groupby(enumerate(counts), lambda pair: pair[1] - pair[0]):
        run = [str(count) for _, count in pairs]
        words += [f"{run[0]} to {run[-1]}"] if len(run) > 3 else run
    listed = " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
    return f"{listed} player{'s' * (counts != [1])}"


def _summary_data(game: str, findings: Findings) -> dict[str, Any]:
    return {
        "game": game,
        "errors": findings.count("error"),
        "warnings": findings.count("warning"),
        "players": sorted(findings.games),
        "games": sum(findings.games.values()),
    }
