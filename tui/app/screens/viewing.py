"""What playing and replaying share: a table's view, its help and its log."""

from __future__ import annotations

from time import monotonic
from typing import ClassVar, cast

from textual import events
from textual.screen import Screen
from textual.timer import Timer

from interpreter.contracts.rulebook import Rulebook
from interpreter.contracts.table import Table
from interpreter.contracts.view import ViewData
from tui.app.base import BaseApp
from tui.app.holding import Holding
from tui.app.input_queue import Attentive
from tui.app.screens.card_list import CardList, has_cards_to_read
from tui.app.screens.dialogs import Menu
from tui.app.screens.reading import Help, WholeLog
from tui.app.widgets.banner import Banner
from tui.app.widgets.key_bar import KeyBar
from tui.app.widgets.play_area import PlayArea
from tui.app.wording import Wording


class BaseScreen(Screen[str | None]):
    """Closes with None, or with the reason why it could not go on."""

    @property
    def base(self) -> BaseApp:
        return cast(BaseApp, self.app)

    def menu_items(self) -> dict[str, str]:
        return self.base.looks_menu()

    def action_menu(self) -> None:
        self.offer("More", self.query_one(KeyBar).left_out() | self.menu_items())

    def offer(self, heading: str, items: dict[str, str]) -> None:
        """Shows a menu of labels, and runs the chosen one's action."""

        async def run(index: int | None) -> None:
            if index is not None:
                await self.run_action(list(items.values())[index])

        self.app.push_screen(Menu(heading, list(items)), run)


class ViewingScreen(BaseScreen, Attentive):
    HOLD: ClassVar[float] = 1.5  # seconds in which to see cards that a move swept away

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table, self.banner, self.area = table, Banner(), PlayArea()
        self._described: tuple[Rulebook, str, bool] | None = None
        self._holding = Holding()
        self._stills: list[ViewData] = []  # the one on show, and those to come
        self._hold_timer: Timer | None = None
        self._held_since = 0.0
        self._has_cards_to_read = False

    @property
    def wording(self) -> Wording:
        return self.base.wording(self.table.seats)

    def on_mount(self) -> None:
        self.base.restyled.subscribe(self, lambda _: self.update_view())

    def update_view(self) -> None:
        raise NotImplementedError

    def show(self, view: ViewData) -> None:
        rulebook = self.table.rulebook
        if (described := (rulebook, self.app.theme, self.base.letters)) != self._described:
            self._described = described
            self.area.forget_layout()
            self.banner.name_game(rulebook)
            self.area.describe(rulebook, self.wording)
        self.area.show(view, self.wording)
        if not self._has_cards_to_read and has_cards_to_read(view):
            self._has_cards_to_read = True
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "cards" or self._has_cards_to_read

    def holds(self, view: ViewData) -> bool:
        """Shows what the latest move swept away, if that is news. `update_view` is called when it is over."""
        if not self._stills and (stills := self._holding.stills(view)) and self.HOLD:
            self._stills, self._held_since = stills, monotonic()
            self._hold_timer = self.set_interval(self.HOLD, self._next_still)
        if self._stills:
            self.show(self._stills[0])
        return bool(self._stills)

    def _next_still(self, skip: bool = False) -> None:
        self._stills = [] if skip else self._stills[1:]
        if self._hold_timer and not self._stills:
            self._hold_timer.stop()
        self.update_view()

    def takes(self, event: events.Event) -> bool:
        """Any input ends a hold. What would pick on a table not yet seen does no more, unless typed ahead."""
        if not self._stills:
            return True
        self._next_still(skip=True)
        if not isinstance(event, events.Key):
            return isinstance(event, events.Paste)
        return event.time < self._held_since or not (event.key in ("enter", "space") or event.key.isdecimal())

    def action_help(self) -> None:
        self.app.push_screen(Help(self.table.rulebook, self.wording))

    def action_cards(self) -> None:
        self.app.push_screen(CardList(self.area.scene))

    def action_log(self) -> None:
        self.app.push_screen(WholeLog(self.area.scene.view["log"], self.wording))
