"""The CSV, with a row for each game."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence

from interpreter.playtest.plan import Plan
from interpreter.playtest.playing import Outcomes
from rulesdsl.diagnostics import printable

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

    finished = [rows[number] for number in outcomes.finished]
    unused = {f"action_{name}": 0 for name in model.actions}
    actions = [f"action_{action.name}" for action in program.actions]
    for row, (winners, scores), used in zip(finished, outcomes.results, outcomes.uses, strict=True):
        row.update(unused, status="finished", moves=sum(used))
        row.update(zip(actions, used, strict=True), winners=" ".join(str(seat + 1) for seat in winners))
        for index, seat in enumerate(seats):
            row[f"{seat}_won"], row[f"{seat}_score"] = int(index in winners), scores[index]
    for index, name in enumerate(model.scoring.measure):
        for row, measures in zip(finished, outcomes.measures, strict=True):
            row[f"measure_{name}"] = int(measures[index])
    for index, (name, expr) in enumerate(model.scoring.group_by.items()):
        for row, groups in zip(finished, outcomes.groups, strict=True):
            for seat, value in zip(seats, groups[index], strict=True):
                is_number = expr.type.base == "number"
                cell = value if is_number else as_text(program.layout.written(expr.type, value))
                row[f"{seat}_group_{name}"] = cell
    return _written(map(row.get, columns) for row in rows.values())


def as_text(text: str) -> str:
    """Keeps a spreadsheet from taking it for a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def _written(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
