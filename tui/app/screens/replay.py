"""Steps through a saved game, from any seat's view."""

from __future__ import annotations

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from interpreter.match import Replay
from tui.app.screens.result import LOOK, Result
from tui.app.screens.viewing import ViewingScreen
from tui.app.widgets.key_bar import KeyBar

_SECONDS_A_MOVE = 0.8


class ReplayScreen(ViewingScreen):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "Back"),
        Binding("right", "step(1)", "On"),
        Binding("space", "autoplay", "Play"),
        Binding("home", "start", "Start"),
        Binding("end", "finish", "End"),
        Binding("s", "seat", "Seat"),
        Binding("m", "menu", "More"),
        Binding("q,escape", "leave", "Leave"),
        Binding("pageup", "step(-10)", show=False),
        Binding("pagedown", "step(10)", show=False),
        Binding("l", "log", show=False),
        Binding("c", "cards", show=False),
        Binding("question_mark", "help", show=False),
    ]

    def __init__(self, replay: Replay, seat: int | None = None) -> None:
        super().__init__(replay)
        self.replay, self.seat = replay, seat
        self.area.can_focus = False
        self._is_playing = False

    def compose(self) -> ComposeResult:
        yield self.banner
        yield self.area
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_A_MOVE, self._tick)
        self.update_view()

    def update_view(self) -> None:
        if not self.holds(view := self.replay.view(self.seat)):
            self.show(view)
        eyes = Text("a spectator") if self.seat is None else self.wording.names([self.seat])
        self.banner.note(Text.assemble(f"Move {self.replay.position} of {self.replay.length}, as ", eyes))

    def _go(self, position: int) -> None:
        self.replay.go(position)
        self.update_view()

    def _tick(self) -> None:
        self._is_playing &= self.replay.position < self.replay.length
        if self._is_playing and not self._stills:
            self._go(self.replay.position + 1)

    def action_autoplay(self) -> None:
        self._is_playing = not self._is_playing
        self._tick()

    def action_step(self, moves: int) -> None:
        self._is_playing = False
        if moves > 0 and (result := self.area.scene.view["result"]):
            self.app.push_screen(Result(result, self.area, [LOOK]))
        else:
            self._go(self.replay.position + moves)

    def action_start(self) -> None:
        self._go(0)

    def action_finish(self) -> None:
        self._go(self.replay.length)

    def action_seat(self) -> None:
        seats = [None, *range(len(self.replay.seats))]
        self.seat = seats[(seats.index(self.seat) + 1) % len(seats)]
        self.update_view()

    def menu_items(self) -> dict[str, str]:
        return {"Read the rules (?)": "help", "Read the whole log (l)": "log"} | super().menu_items()

    def action_leave(self) -> None:
        self.dismiss(None)
