"""The variables that `look` like a sheet: a line for each box, and a column for each player."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import ceil
from typing import Any, NamedTuple, Protocol

from rich.cells import cell_len, set_cell_size

from interpreter.contracts.view import FieldView, VarView
from rulesdsl.diagnostics import printable
from tui.app.drawing.blocks import Block, Span, above, beside, clip, line
from tui.app.drawing.scene import Scene
from tui.app.drawing.tiles import fitted
from tui.app.pointing import Target

_WIDEST_BOX, _WIDEST_VALUE, _WIDEST_HEADING = 22, 12, 12
_LEAST_TO_FOLD = 6  # lines
_LEAST_BESIDE = 24  # columns that the rest of the table needs


@dataclass
class _Line:
    title: str
    is_sum: bool  # a variable of its own, and not one of a kind's boxes
    values: dict[int | str, str] = field(default_factory=dict)  # by seat, or by the column's heading
    members: dict[int | str, list[str]] = field(default_factory=dict)  # that each box is for, as in a move


def _members(var: VarView) -> list[FieldView]:
    return [each for each in var.get("of", [var["label"]] if "label" in var else []) if "seat" not in each]


def _position(scene: Scene, var: VarView) -> tuple[int | str, list[str]]:
    """Its column, and the words that name its box."""
    named = _members(var)
    titles = [each["title"] for each in named]
    if var["owner"] is not None:
        return var["owner"], titles
    teams = [(team["name"], team["title"]) for team in scene.view.get("teams", ())]
    if team := next((each for each in named if (each["value"], each["title"]) in teams), None):
        return team["title"], [each["title"] for each in named if each is not team]
    if len(titles) > 1:
        return titles[0], titles[1:]
    return "", titles


def _lines(scene: Scene) -> list[_Line]:
    lines: dict[tuple[str, ...], _Line] = {}
    with_boxes = {var["name"] for var in scene.sheet if _position(scene, var)[1]}
    boxes = [box for _, box in {(var["name"], tuple(_position(scene, var)[1])) for var in scene.sheet} if box]
    is_ambiguous = len(with_boxes) > 1 and len(set(boxes)) < len(boxes)
    for var in scene.sheet:
        column, box = _position(scene, var)
        title = printable(" ".join([var["title"]] * (is_ambiguous or not box) + box))
        entry = lines.setdefault((var["name"], *box), _Line(title, is_sum=bool(with_boxes) and not box))
        text = scene.wording.sign("✓") if var["value"] is True else scene.wording.plain(var["text"])
        entry.values[column] = "" if var.get("blank") else clip(text, _WIDEST_VALUE)
        if box and var["owner"] in (None, scene.view["seat"]):
            entry.members[column] = [each["value"] for each in _members(var)]
    return list(lines.values())


def draw_sheet(scene: Scene, folds: int, width: int) -> tuple[Block, bool]:
    """In so many parts side by side. Also says whether `width` made it fold or cut the names of boxes."""
    palette, lines = scene.palette, _lines(scene)
    columns = list(dict.fromkeys(column for each in lines for column in each.values))
    # A figure that is nobody's goes in the first column, unless all of them are.
    columns = [each for each in columns if each != ""] or [""]
    headings = {
        each: scene.wording.name(each) if isinstance(each, int) else printable(each) for each in columns
    }
    if len(set(short := [each.replace("Player ", "P") for each in headings.values()])) == len(columns):
        headings = dict(zip(columns, short, strict=True)) if len(columns) > 2 or folds > 1 else headings
    least = max(3, *(cell_len(value) for each in lines for value in each.values.values()))
    whole = names = min(max(cell_len(each.title) for each in lines), _WIDEST_BOX)
    room = (width - folds + 1) // folds - 2
    cell = min(max(map(cell_len, headings.values())) + 1, _WIDEST_HEADING, (room - names) // len(columns) - 2)
    cell = max(cell, least)
    margin = " " * (names <= room - len(columns) * (cell + 2))
    names = max(min(names, 8), min(names, room - len(columns) * (cell + 1 + len(margin))))

    def row(title: Span, cells: list[Span], ground: str, boxes: Sequence[list[str]] = ()) -> Block:
        """`boxes` has the members that a click on each cell stands for."""
        texts = fitted([title[0]], names, 2)
        if texts[1:] and cell_len(texts[1]) < names:
            texts[1] = f" {texts[1]}"
        parts = [above(line((f" {set_cell_size(text, names)} ", title[1])) for text in texts)]
        rule = ("│", palette.style(palette.edge, ground))
        for value, style in cells:
            shown = [*[""] * (len(texts) - 1), clip(value, cell)]
            parts.append(
                above(line(rule, (" " * (cell - cell_len(text)) + text + margin, style)) for text in shown)
            )
        own = [members for members in boxes if members]
        in_all = [name for name in own[0] if all(name in members for members in own)] if own else []
        for block, members in zip(parts, [in_all, *boxes], strict=False):
            block.target = Target("box", " ".join(members)) if members else None
        return beside(parts, 0)

    def ground_of(members: list[str], usual: str) -> str:
        """A box is lit along with the button that chooses it."""
        lit = [each for each in scene.marks.lit if each.kind == "value" and each.name in members]
        return palette.cursor if scene.marks.cursor in lit else palette.lit if lit else usual

    def heading(column: int | str) -> Span:
        is_asked = isinstance(column, int) and scene.is_waited_for(column)
        sign = scene.wording.sign("▶") * is_asked
        ground = palette.cursor if is_asked else palette.edge
        return sign + headings[column][: cell - len(sign)], palette.style(palette.ink, ground, True, is_asked)

    def part(some: list[_Line]) -> Block:
        rows = [row(("", palette.style(None, palette.edge)), list(map(heading, columns)), palette.edge)]
        for at, each in enumerate(some):
            ground = palette.tabs[-1] if each.is_sum else palette.ruled[at % 2]
            ink = palette.style(palette.ink, ground, each.is_sum)
            values = [each.values.get(column, "") for column in columns]
            values[0] = values[0] or each.values.get("", "")
            boxes = [each.members.get(column, []) for column in columns]
            boxes[0] = boxes[0] or each.members.get("", [])
            pens = [palette.style(palette.back, ground_of(members, ground), True) for members in boxes]
            rows.append(row((each.title, ink), list(zip(values, pens, strict=True)), ground, boxes))
        return above(rows[not any(headings.values()) :])

    each_part = ceil(len(lines) / folds)
    parts = (part(lines[start : start + each_part]) for start in range(0, len(lines), each_part))
    return beside(parts), names < whole


class Table(Protocol):
    """Ways to lay a table out, from the grandest down."""

    @property
    def plans(self) -> list[Any]: ...

    def build(self, plan: Any) -> Block: ...


class Maker(Protocol):
    def __call__(self, width: int, height: int) -> Table: ...


class _Way(NamedTuple):
    sheet: Block
    is_cut: bool
    is_beside: bool
    rest: Table


class TableWithSheet:
    """The sheet beside the rest of the table, or under it."""

    def __init__(self, scene: Scene, width: int, height: int, rest: Maker) -> None:
        self._ways = list(self._ways_to_fit(scene, width, height, rest))
        ranks = range(len(self._ways[0].rest.plans))
        # Smaller cards are better than a sheet whose boxes have lost their names.
        plans = product(ranks, range(len(self._ways)))
        self.plans = sorted(plans, key=lambda plan: self._ways[plan[1]].is_cut)

    def _ways_to_fit(self, scene: Scene, width: int, height: int, rest: Maker) -> Iterator[_Way]:
        found, most_folds = 0, 1 + len(_lines(scene)) // _LEAST_TO_FOLD
        for is_beside, folds in ((True, 1), (False, 1), (True, 2), (False, 2), (False, 3)):
            room = width - (_LEAST_BESIDE + 2) * is_beside
            sheet, is_cut = draw_sheet(scene, folds, room)
            if (
                found < 2
                and folds <= most_folds
                and sheet.width <= room
                and sheet.height <= height - 3 * (not is_beside)
            ):
                found += 1
                left = (width - sheet.width - 2, height) if is_beside else (width, height - sheet.height)
                yield _Way(sheet, is_cut, is_beside, rest(*left))
        if not found:  # The table will scroll.
            yield _Way(*draw_sheet(scene, 1, width), False, rest(width, 6))

    def build(self, plan: tuple[int, int]) -> Block:
        sheet, _, is_beside, table = self._ways[plan[1]]
        rest = table.build(table.plans[min(plan[0], len(table.plans) - 1)])
        return beside([rest, sheet], 2, centred=True) if is_beside else above([rest, sheet], centred=True)
