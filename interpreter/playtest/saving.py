"""One game of a run, played again and kept for `replay`."""

from __future__ import annotations

from pathlib import Path

from interpreter.playtest.plan import Plan
from interpreter.playtest.playing import moves_of
from interpreter.playtest.tally import Tally

KINDS = ("longest", "shortest", "failed", "unfinished")


def number_of(which: str, tally: Tally) -> int | None:
    """`which` is a number or one of `KINDS`. None if the run had no such game."""
    if which in ("longest", "shortest"):
        game = tally.longest if which == "longest" else tally.shortest
        return game[1] if game else None
    if which == "failed":
        return tally.failures[0].number if tally.failures else None
    return tally.first_unfinished if which == "unfinished" else int(which)


def save_game(plan: Plan, number: int, path: Path) -> str | None:
    """Gives the move at which a rule fails, if one does; the saved game stops just before it.

    Raises `SaveError`, or `RulesError` if the game cannot even start.
    """
    from interpreter import records

    moves = moves_of(plan, number)
    record = records.record_of(plan.game, plan.seed_of(number), moves, plan.bots_of(number))
    records.write(path, record)
    return str(moves[len(record.steps)]) if len(record.steps) < len(moves) else None
