"""What people need in place of the rules' variables: score sheets, and counters."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from interpreter.backends.reference.position import ReferencePosition
from interpreter.engine.game import Game
from interpreter.knowledge.views.phrases import title_of
from rulesdsl.faults import Fault
from rulesdsl.model.declarations import Per, Var
from rulesdsl.model.types import FLAG, NUMBER, PLAYER
from tui.kit.colors import muted_color, seat_color
from tui.kit.components import mark_of
from tui.kit.parts import Component, Face, ScoreRow, ScoreSheet

_ROWS_ON_A_PAGE, _COLUMNS_ON_A_PAGE = 26, 8
# The rules seldom say how high a number can get.
_COUNTERS = {"1": 20, "5": 10}
_MOST_MARKERS = 30


def _is_a_side(per: Per) -> bool:
    return per.what == "player" or per.names == ("team",)


def _is_on_the_table(var: Var) -> bool:
    return any(per.what in ("zones", "cards") for per in var.per)


def _is_in_use(game: Game, var: Var) -> bool:
    """Whether the table would show it once somebody had some."""
    position = ReferencePosition(game.reference)
    for slot in game.program.layout.var_slots[var.name].values():
        position.slots[slot] = 1
    with suppress(Fault):
        return var.shown is None or bool(position.evaluate(var.shown))
    return True


def score_sheets(game: Game) -> Iterator[ScoreSheet]:
    """Each `look: sheet`. A game with none gets a ruled pad for the numbers that its players keep."""
    shown = [var for var in game.rules.model.vars.values() if var.seen_by and not _is_on_the_table(var)]
    sheets = [var for var in shown if var.look == "sheet"]
    scores = [var for var in shown if var.type == NUMBER and any(map(_is_a_side, var.per))]
    kept = sheets or [var for var in scores if _is_in_use(game, var)]
    by_columns: dict[tuple[str, ...], list[Var]] = {}
    for var in kept:
        by_columns.setdefault(_columns(game, var), []).append(var)
    for columns, variables in by_columns.items():
        rows = [row for var in variables for row in _rows(game, var, variables, is_pad=not sheets)]
        title = title_of(variables[0]) if len(variables) == 1 else "Score sheet"
        for top, left in product(
            range(0, len(rows), _ROWS_ON_A_PAGE), range(0, len(columns), _COLUMNS_ON_A_PAGE)
        ):
            yield ScoreSheet(
                title, columns[left : left + _COLUMNS_ON_A_PAGE], tuple(rows[top : top + _ROWS_ON_A_PAGE])
            )


def _columns(game: Game, var: Var) -> tuple[str, ...]:
    side = next(filter(_is_a_side, var.per), None)
    owners = game.program.layout.owners(side) if side else ()
    return tuple(game.phrasebook.field(side.type, owner)["title"] for owner in owners if side) or ("",)


def _boxes(var: Var) -> list[Per]:
    """What it is `per`, besides its column."""
    side = next(filter(_is_a_side, var.per), None)
    return [per for per in var.per if per is not side]


def _rows(game: Game, var: Var, variables: list[Var], is_pad: bool) -> list[ScoreRow]:
    layout, others, heading = (
        game.program.layout,
        _boxes(var),
        ScoreRow(title_of(var), var.about, look="heading"),
    )
    with_boxes = sum(bool(_boxes(each)) for each in variables)
    if not others and not is_pad:
        return [ScoreRow(title_of(var), var.about, look="sum" if with_boxes else "box")]
    if not others:
        starts = {layout.slots[slot].start for slot in layout.var_slots[var.name].values()}
        lines = max(_ROWS_ON_A_PAGE // len(variables) - 1, 2)
        first = [ScoreRow("At the start", start=str(start)) for start in starts if start and len(starts) == 1]
        return [*[heading] * (len(variables) > 1), *first, *[ScoreRow("")] * (lines - len(first))]
    rows = [heading] * ((len(variables) if is_pad else with_boxes) > 1)
    for owners in product(*map(layout.owners, others)):
        fields = [game.phrasebook.field(per.type, owner) for per, owner in zip(others, owners, strict=True)]
        member = layout.member(others[-1].type, owners[-1]) if others[-1].what == "kind" else None
        mark = mark_of(fields[-1]) if member and member.symbol else None
        rows.append(
            ScoreRow(" · ".join(each["title"] for each in fields), member.about if member else "", mark)
        )
    return rows


def counters(game: Game) -> Iterator[Component]:
    """For the variables that lie on places and cards."""
    layout = game.program.layout
    shown = [var for var in layout.model.vars.values() if var.seen_by and _is_on_the_table(var)]
    for number, var in enumerate(shown):
        title, shade = title_of(var), muted_color(number)
        needed = min(len(layout.var_slots[var.name]), _MOST_MARKERS)
        kinds: dict[str, tuple[Face, int]] = {}
        if var.type == NUMBER:
            kinds = {value: (Face("token", title, shade, value), count) for value, count in _COUNTERS.items()}
        elif var.type == FLAG:
            kinds = {"": (Face("token", title, shade), needed)}
        elif var.type == PLAYER:
            seats = range(game.players)
            kinds = {
                f"p{seat + 1}": (Face("token", title, seat_color(seat), f"P{seat + 1}"), needed)
                for seat in seats
            }
        elif var.type.base == "member":
            fields = [game.phrasebook.field(var.type, each) for each in range(1, layout.count(var.type) or 0)]
            kinds = {
                each["value"]: (Face("token", each["title"], mark_of(each).color or shade), needed)
                for each in fields
            }
        for value, (face, count) in kinds.items():
            name = "-".join(filter(None, [var.name, value]))
            yield Component(name, title, var.name, f"{title} counters", "piece", (face,), count, var.span)
