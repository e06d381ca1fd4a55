"""A glimpse of the chosen game in the lobby, drawn as the table would draw it."""

from __future__ import annotations

import asyncio

from textual import on

from interpreter.contracts.table import Refused, Seat
from interpreter.contracts.view import ViewData
from interpreter.match import Setup
from interpreter.match.previews import Previewer
from interpreter.match.setup import seat_name
from tui.app.base import BaseApp
from tui.app.drawing.blocks import Block, line
from tui.app.drawing.layout import Layout
from tui.app.drawing.scene import Scene
from tui.app.widgets.canvas import Canvas

_SETTLING_SECONDS = 0.25  # so that a game that is only passed over is not compiled


class Preview(Canvas):
    app: BaseApp

    def __init__(self) -> None:
        super().__init__("preview", centred=True)
        self._setup = Setup("")
        self._sampled: object = None  # the rules and the number of players that `_view` is of
        self._view: ViewData | None = None
        self._problem = ""
        self._previewer = Previewer()

    def on_mount(self) -> None:
        self.app.restyled.subscribe(self, lambda _: self.redraw())

    async def on_unmount(self) -> None:
        self.workers.cancel_node(self)
        await self._previewer.stop()

    def follow(self, setup: Setup) -> None:
        if setup.game != self._setup.game:
            self._view, self._problem, self._sampled = None, "", None
        self._setup = setup
        self.redraw()

    @on(Canvas.Resized)
    def redraw(self) -> None:
        setup = self._setup
        if not (self.display and self.room and setup.game):
            return
        if (wanted := (setup.house_rules, setup.options, len(setup.seats))) != self._sampled:
            self._sampled = wanted
            self.run_worker(self._sample, exclusive=True)  # type: ignore[arg-type]
        seats = [Seat(seat_name(setup.names[seat], seat), kind) for seat, kind in enumerate(setup.seats)]
        wording = self.app.wording(seats)
        block = line((self._problem, wording.palette.on_felt()))
        if self._view:
            block = Layout().arrange(Scene(self._view, wording), *self.room)
        fits = block.width <= self.room.width and block.height <= self.room.height
        self.show(block if fits else Block(), wording.palette.on_felt())

    async def _sample(self) -> None:
        await asyncio.sleep(_SETTLING_SECONDS)
        try:
            self._view, self._problem = await self._previewer.view(self._setup), ""
        except Refused:
            self._view, self._problem = None, "These rules have a problem. Press Enter to see it."
        self.redraw()
