"""The CSV, with a row for each game."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

from interpreter.playtest.plan import Plan
from interpreter.playtest.playing import Outcomes
from rulesdsl.diagnostics import printable
from rulesdsl.model.expressions import Expr
from rulesdsl.model.types import NUMBER

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def columns_of(plans: Sequence[Plan]) -> tuple[str, ...]:
    """A rule file's names have prefixes, so they can neither clash with ours nor start a formula."""
    models = [plan.game.rules.model for plan in plans]
    seats = range(1, max(plan.game.players for plan in plans) + 1)
    groups = [f"group_{name}" for model in models for name in model.scoring.group_by]
    columns = [
        *["variant"] * (len(plans) > 1),
        *("game", "seed", "status", "moves", "winners"),
        *(f"seat{seat}_{part}" for seat in seats for part in ("bot", "won", "score", *groups)),
        *(f"measure_{name}" for model in models for name in model.scoring.measure),
        *(f"action_{name}" for model in models for name in model.actions),
        "error",
    ]
    return tuple(dict.fromkeys(columns))


def text_columns_of(plans: Sequence[Plan]) -> set[str]:
    """Those that hold names, not amounts. The others hold whole numbers."""
    groups = {
        f"group_{name}"
        for plan in plans
        for name, group in plan.game.rules.model.scoring.group_by.items()
        if group.type != NUMBER
    }
    seats = range(1, max(plan.game.players for plan in plans) + 1)
    of_seats = {f"seat{seat}_{part}" for seat in seats for part in ("bot", *groups)}
    return {"variant", "seed", "status", "winners", "error", *of_seats}


def heading(columns: Sequence[str]) -> str:
    return _written([map(as_text, columns)])


def rows_of(plan: Plan, outcomes: Outcomes, columns: Sequence[str]) -> str:
    program, model = plan.game.program, plan.game.rules.model
    seats = [f"seat{seat}" for seat in range(1, plan.game.players + 1)]
    lineups = [
        {f"{seat}_bot": as_text(bot) for seat, bot in zip(seats, plan.bots_of(number), strict=True)}
        for number in range(plan.rotation)
    ]
    label = {"variant": as_text(plan.label)}
    rows: dict[int, dict[str, object]] = {
        number: {"game": number, "seed": plan.seed_of(number), **label, **lineups[number % len(lineups)]}
        for number in outcomes.numbers
    }
    for number, moves, error in outcomes.abandoned:
        reason = as_text(f"{error.file}:{error.line}: {error.message}") if error else ""
        rows[number].update(status="failed" if error else "unfinished", moves=moves, error=reason)

    unused = {f"action_{name}": 0 for name in model.actions}
    where, finished = plan.columns, [rows[number] | unused for number in outcomes.finished]

    def fill(heading: str, column: int, cell: Callable[[int], object] = int) -> None:
        for row, value in zip(finished, map(cell, outcomes.rows[column :: where.width]), strict=True):
            row[heading] = value

    fill("status", 0, lambda _: "finished")
    fill("moves", 0)
    fill(
        "winners",
        where.result[0],
        cache(lambda bits: " ".join(str(at + 1) for at in range(len(seats)) if bits >> at & 1)),
    )
    for action, column in zip(program.actions, where.uses, strict=True):
        fill(f"action_{action.name}", column)
    for name, column in zip(model.scoring.measure, where.measures, strict=True):
        fill(f"measure_{name}", column)
    for at, seat in enumerate(seats):
        fill(f"{seat}_won", where.result[0], partial(_bit, at))
        fill(f"{seat}_score", where.result[1 + at])
        for (name, group), its in zip(model.scoring.group_by.items(), where.groups, strict=True):
            fill(f"{seat}_group_{name}", its[at], cache(partial(_group_cell, plan, group)))
    rows.update(zip(outcomes.finished, finished, strict=True))
    return _written(map(row.get, columns) for row in rows.values())


def _bit(position: int, bits: int) -> int:
    return bits >> position & 1


def _group_cell(plan: Plan, group: Expr, number: int) -> int | str:
    value = plan.group_value(group, number)
    return number if group.type == NUMBER else as_text(plan.game.program.layout.written(group.type, value))


def as_text(text: str) -> str:
    """Keeps a spreadsheet from taking it for a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def from_text(cell: str) -> str:
    """Undoes `as_text`, for a cell that cannot be a formula."""
    return cell[1:] if cell.startswith("'") and cell[1:].lstrip().startswith(_FORMULA_STARTS) else cell


def _written(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
