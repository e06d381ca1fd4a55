"""Shows a block, and says what the mouse is on."""

from __future__ import annotations

from dataclasses import dataclass

from rich.style import Style
from textual import events
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui.app.drawing.blocks import Block, Spot, paint, spots
from tui.app.pointing import Target


class Canvas(ScrollView, can_focus=False):
    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        targets: list[Target]  # from the topmost down

    @dataclass
    class Hovered(Message):
        targets: list[Target]

    class Resized(Message):
        pass

    def __init__(self, id: str, centred: bool = False) -> None:
        super().__init__(id=id)
        self._centred = centred
        self._strips: list[Strip] = []
        self._ground = Style()
        self._hovered: list[Target] = []
        self.spots: list[Spot] = []
        self.room = Size(0, 0)  # kept while hidden, so that nothing stale is ever shown again

    def show(self, block: Block, ground: Style) -> None:
        sheet = Block()
        spare_x, spare_y = max(0, self.room.width - block.width), max(0, self.room.height - block.height)
        sheet.put(spare_x // 2 if self._centred else 0, spare_y // 2 if self._centred else 0, block)
        old, self._strips, self.spots = self._strips, paint(sheet, ground), spots(sheet)
        # What fits claims no size, since each change of size lays the whole screen out again.
        fits = sheet.width <= self.room.width and sheet.height <= self.room.height
        size = Size(0, 0) if fits else Size(sheet.width, sheet.height)
        if size != self.virtual_size or ground != self._ground or len(old) != sheet.height:
            self._ground, self.virtual_size = ground, size
            self.refresh()
            return
        for y, (before, after) in enumerate(zip(old, self._strips, strict=True)):
            if before != after:
                self.refresh_line(y)

    def region_of(self, target: Target) -> Region | None:
        return next((region for region, each in self.spots if each == target), None)

    def bring_into_view(self, target: Target) -> None:
        if (self.max_scroll_x or self.max_scroll_y) and (region := self.region_of(target)):
            self.scroll_to_region(region, animate=False, immediate=True)

    def render_line(self, y: int) -> Strip:
        x, y = self.scroll_offset.x, y + self.scroll_offset.y
        if y >= len(self._strips):
            return Strip.blank(self.size.width, self._ground)
        return self._strips[y].crop_extend(x, x + self.size.width, self._ground)

    def render_lines(self, crop: Region) -> list[Strip]:
        self.on_resize()  # Textual sends no event for a size that changes along with the scrollbars
        return super().render_lines(crop)

    def on_resize(self) -> None:
        if self.outer_size and self.outer_size != self.room:
            self.room = self.outer_size
            if self._centred:
                self.post_message(self.Resized())

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Clicked(self._under(event) if event.button == 1 else []))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (targets := self._under(event)) != self._hovered:
            self._hovered = targets
            self.post_message(self.Hovered(targets))

    def _under(self, event: events.MouseEvent) -> list[Target]:
        return self.targets_at(event.screen_offset)

    def targets_at(self, on_screen: Offset) -> list[Target]:
        point = on_screen - self.content_region.offset + self.scroll_offset
        under = [target for region, target in reversed(self.spots) if region.contains_point(point)]
        # In a fan, each card covers part of the one before.
        cards = [target for target in under if target.kind == "card"]
        return [target for target in under if target.kind != "card" or target == cards[0]]
