"""Finds the largest arrangement of a table that fits the room there is."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from math import ceil

from textual.geometry import Region

from interpreter.contracts.view import ZoneView
from tui.app.drawing.blocks import Block, above, beside, flow, spots
from tui.app.drawing.boards.shapes import draw_board
from tui.app.drawing.places import draw_place, draw_vars, draw_zone
from tui.app.drawing.scene import Scale, Scene, is_board
from tui.app.drawing.score_sheet import Table, TableWithSheet
from tui.app.drawing.seats import NARROWEST_FRAME, draw_ledger, draw_panels, has_something_to_show
from tui.app.drawing.worded_table import WordedTable

LINE, SMALL, MEDIUM, LARGE = Scale
# For a scale and a width: how many frames go in a row, and whether they are padded.
Seatings = dict[tuple[Scale, int], tuple[int, bool]]

# The scales of one's own cards, the shared ones and the other players', from the grandest down.
_SCALES = [
    (LARGE, LARGE, LARGE),
    (LARGE, LARGE, MEDIUM),
    (LARGE, MEDIUM, MEDIUM),
    (MEDIUM, MEDIUM, MEDIUM),
    (LARGE, LARGE, SMALL),
    (MEDIUM, MEDIUM, SMALL),
    (MEDIUM, SMALL, SMALL),
    (SMALL, SMALL, SMALL),
    (MEDIUM, MEDIUM, LINE),
    (MEDIUM, SMALL, LINE),
    (SMALL, SMALL, LINE),
    (SMALL, LINE, LINE),
    (LINE, LINE, LINE),
]
# A board's size step, and the scale of what lies around it.
_BOARD_SCALES = [
    (step, scale)
    for step, scales in enumerate(
        [
            [LARGE, MEDIUM],
            [LARGE, MEDIUM],
            [LARGE, MEDIUM, SMALL],
            *[[MEDIUM, SMALL]] * 3,
            *[[MEDIUM, SMALL, LINE]] * 2,
        ]
    )
    for scale in scales
]
# Once all else is down to a line each, the board may have room to grow again.
_LINES_FROM = _BOARD_SCALES.index((6, LINE))
_BOARD_SCALES[_LINES_FROM:_LINES_FROM] = [(step, LINE) for step in (2, 3, 4, 5)]


@dataclass(frozen=True)
class Plan:
    own: Scale
    shared: Scale
    others: Scale
    stacked: bool  # parts go under one another, and not side by side
    centrepiece: int = 0  # its size step


class Layout:
    """Keeps to one plan for as long as it fits, so that cards do not change size from move to move."""

    def __init__(self) -> None:
        self._room: tuple[object, ...] = ()
        self._ranks: dict[int | None, int] = {}  # of the plan for each seat that has looked
        self._seatings: Seatings = {}
        self._was_asked = False

    def arrange(self, scene: Scene, width: int, height: int) -> Block:
        room, seat = (width, height, scene.view["players"], *scene.in_zone), scene.view["seat"]
        if room != self._room:
            self._room, self._ranks = room, {}
        was_asked, self._was_asked = self._was_asked, seat is not None and scene.is_waited_for(seat)
        if scene.view.get("worded") and self._was_asked and not was_asked:
            self._ranks = {}  # One crowded turn must not leave the text too small to read for good.
        if seat in self._ranks:
            table = _table_for(scene, width, height, self._seatings)
            block = table.build(table.plans[min(self._ranks[seat], len(table.plans) - 1)])
            if block.width <= width and block.height <= height:
                return block
        self._seatings = {}
        table, tried = _table_for(scene, width, height, self._seatings), []
        for rank in range(min(self._ranks.get(seat, 0), len(table.plans) - 1), len(table.plans)):
            block = table.build(table.plans[rank])
            if block.width <= width and block.height <= height:
                self._ranks[seat] = rank
                return block
            tried.append((block.width > width, block.height, block.width, rank, block))
        # Nothing fits, so the table will scroll, and downwards if possible.
        *_, self._ranks[seat], block = min(tried, key=lambda each: each[:4])
        return block


def _table_for(scene: Scene, width: int, height: int, seatings: Seatings) -> Table:
    def in_room(width: int, height: int) -> Table:
        table = _Table(scene, width, height, seatings)
        return (
            WordedTable(scene, width, height) if scene.view.get("worded") and not table.centrepiece else table
        )

    return TableWithSheet(scene, width, height, in_room) if scene.sheet else in_room(width, height)


class _Table:
    def __init__(self, scene: Scene, width: int, height: int, seatings: Seatings) -> None:
        self.scene, self.width, self.height, self.seatings = scene, width, height, seatings
        view, zones = scene.view, scene.shared_zones()
        self.centrepiece = max(zones, key=self._prominence, default=None)
        if self.centrepiece and not self._prominence(self.centrepiece):
            self.centrepiece = None
        self.zones = [zone for zone in zones if zone is not self.centrepiece]
        self.alone = view["players"] == 1
        # Without secrets nobody's side of the table is special, and seats stay put as the turn passes.
        self.own = view["seat"] if view["secrets"] and not self.alone else None
        first = 0 if self.own is None else self.own + 1
        seats = [(first + offset) % view["players"] for offset in range(view["players"])]
        self.others = [] if self.alone else [seat for seat in seats if seat != self.own]
        if scene.sheet and not any(has_something_to_show(scene, seat) for seat in seats):
            self.own, self.others = None, []  # The sheet has their names.
        self.plans = list(self._plans())
        self.shared = cache(self._shared)
        self.seats = cache(self._seats)
        self.own_panel = cache(self._own_panel)
        self.middle = cache(self._middle)

    def _prominence(self, zone: ZoneView) -> int:
        count = len(self.scene.in_zone[zone["name"]])
        is_one_board = is_board(zone) and len(self.scene.spreads_in(zone["name"])) == 1
        is_columns = zone["look"] == "column" and count > 1 and not is_board(zone)
        return count if is_one_board or is_columns else 0

    def _plans(self) -> Iterator[Plan]:
        if self.centrepiece is None:
            for own, shared, others in _SCALES:
                yield from (Plan(own, shared, others, stacked) for stacked in (True, False))
        elif is_board(self.centrepiece):
            for step, scale in _BOARD_SCALES:
                yield from (Plan(scale, scale, scale, stacked, step) for stacked in (False, True))
        else:
            for scale in reversed(Scale):
                yield from (Plan(scale, scale, scale, stacked, scale) for stacked in (True, False))

    def build(self, plan: Plan) -> Block:
        return self._around_centrepiece(plan) if self.centrepiece else self._across_the_table(plan)

    def _across_the_table(self, plan: Plan) -> Block:
        """The others at the top, the shared cards in the middle, and one's own at the bottom."""
        others = self.seats(plan.others, self.width)
        if plan.stacked or self.own is None:
            if self.own is None and not plan.stacked and others.width < self.width - 20:
                shared = self.shared(plan.shared, self.width - others.width - 3)
                return beside([others, shared], 3, centred=True)
            return self._stack(
                [others, self.shared(plan.shared, self.width), self.own_panel(plan.own, self.width)]
            )
        shared = self.shared(plan.shared, self.width // 2)
        own = self.own_panel(plan.own, self.width - shared.width - 2)
        gap = max(2, min(8, (self.width - shared.width - own.width) // 3))
        return self._stack([others, beside([shared, own], gap, centred=True)])

    def _around_centrepiece(self, plan: Plan) -> Block:
        middle = self.middle(plan.centrepiece)
        if plan.stacked:
            top = [self.seats(plan.others, self.width), self.shared(plan.shared, self.width)]
            return self._stack([*top, middle, self.own_panel(plan.own, self.width)])
        gap = 2 if self.width < 100 else 4
        room = max(12, self.width - middle.width - gap - 1)
        parts = [
            self.seats(plan.others, room),
            self.shared(plan.shared, room),
            self.own_panel(plan.own, room),
        ]
        side = self._stack(parts)
        if self.centrepiece and not is_board(self.centrepiece):
            return beside([side, middle], gap)
        plan_of_board = self.centrepiece.get("board") if self.centrepiece else None
        has_gaps = plan_of_board and plan_of_board["shape"] in ("hexes", "track")
        is_crowded = middle.width + gap + side.width > self.width
        if has_gaps and is_crowded and (tucked := _tucked(middle, side, self.width)):
            return tucked
        return beside(
            [middle, side], max(gap, min(8, (self.width - middle.width - side.width) // 3)), centred=True
        )

    def _stack(self, parts: list[Block]) -> Block:
        shown = [part for part in parts if part.height]
        spare = self.height - sum(part.height for part in shown)
        return above(
            shown, max(0, min(2, spare // (len(shown) + 1))) if spare > len(shown) else 0, centred=True
        )

    def _middle(self, step: int) -> Block:
        assert self.centrepiece is not None
        if is_board(self.centrepiece):
            return draw_board(self.scene, self.scene.in_zone[self.centrepiece["name"]][0], step)
        return draw_zone(self.scene, self.centrepiece, Scale(step), self.width)

    def _shared(self, scale: Scale, width: int) -> Block:
        scene = self.scene
        own = scene.owned_by(0) if self.alone else []
        tallies = [place for place in own if scene.zones[place["zone"]]["look"] == "count"]
        spreads = [partial(draw_place, scene, place, scale) for place in own if place not in tallies]
        spreads += [partial(draw_zone, scene, zone, scale) for zone in self.zones if zone["look"] != "count"]
        figures = [draw_place(scene, place, scale, width) for place in tallies]
        figures += [draw_zone(scene, zone, scale, width) for zone in self.zones if zone["look"] == "count"]
        figures += draw_vars(scene, scene.seat_vars[None] + scene.seat_vars[0] * self.alone, width)
        airy = self.height > 24
        cards, column = _side_by_side(spreads, width, airy), above(figures)
        if 0 < column.height < cards.height and cards.width + 3 + column.width <= width:
            return beside([cards, column], 3, centred=True)
        return above([cards, flow(figures, width, 2, centred=True)], airy or self.alone, centred=True)

    def _seats(self, scale: Scale, width: int) -> Block:
        if scale is LINE or not self.others:
            return draw_ledger(self.scene, self.others, width)
        if scale is LARGE:  # so grand that a second row would crowd out one's own cards
            return beside(draw_panels(self.scene, self.others, scale, width, padded=True), 2)
        if (scale, width) not in self.seatings:
            self.seatings[scale, width] = self._best_seating(scale, width)
        return self._seated(scale, width, *self.seatings[scale, width])

    def _best_seating(self, scale: Scale, width: int) -> tuple[int, bool]:
        """The lowest that fits. The widest seat's frame stands for them all."""
        count = len(self.others)
        widest = max(self.others, key=lambda seat: self._frame_width(seat, scale, width))

        def cost(seating: tuple[int, bool]) -> tuple[bool, int]:
            across, padded = seating
            (panel,) = draw_panels(self.scene, [widest], scale, width // across, padded)
            return across * panel.width > width, ceil(count / across) * panel.height

        evenly = sorted({ceil(count / rows) for rows in range(1, count + 1)}, reverse=True)
        fitting = [across for across in evenly if across == 1 or across * NARROWEST_FRAME <= width]
        return min(product(fitting, (True, False)), key=cost)

    def _frame_width(self, seat: int, scale: Scale, width: int) -> int:
        return draw_panels(self.scene, [seat], scale, width, padded=False)[0].width

    def _seated(self, scale: Scale, width: int, across: int, padded: bool) -> Block:
        panels = draw_panels(self.scene, self.others, scale, width // across, padded)
        gap = min(2, max(0, (width - across * panels[0].width) // max(1, across - 1)))
        rows = [panels[start : start + across] for start in range(0, len(panels), across)]
        return above((beside(row, gap) for row in rows), centred=True)

    def _own_panel(self, scale: Scale, width: int) -> Block:
        return (
            Block() if self.own is None else draw_panels(self.scene, [self.own], scale, width, padded=True)[0]
        )


def _tucked(board: Block, side: Block, width: int) -> Block | None:
    """Hexagons that lean leave room under their right end, and a loop leaves it in the middle."""
    spare_x, spare_y = board.width - side.width, board.height - side.height
    for x, y, margin in ((width - side.width, spare_y, 5), (spare_x // 2, spare_y // 2, 1)):
        clear = Region(x, y, side.width, side.height).grow((margin > 1, 0, 0, margin))
        if min(x, y) >= 0 and not any(clear.overlaps(region) for region, _ in spots(board)):
            table = beside([board])
            table.put(x, y, side)
            return table
    return None


def _side_by_side(spreads: Sequence[Callable[[int], Block]], width: int, airy: bool) -> Block:
    """Each is drawn for a width. If they would wrap, the last may do better folded into what room is left."""
    gap, blocks = 3 if width > 40 else 2, [draw(width) for draw in spreads]
    wrapped, others = flow(blocks, width, gap, airy, centred=True), beside(blocks[:-1], gap)
    if not airy and others.width and others.width + gap < width < others.width + gap + blocks[-1].width:
        folded = beside([others, spreads[-1](width - others.width - gap)], gap)
        if folded.width <= width and folded.height < wrapped.height:
            return folded
    return wrapped
