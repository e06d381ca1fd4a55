"""What playing and replaying share: a table's view, its help and its log."""

from __future__ import annotations

from typing import cast

from textual.screen import Screen

from interpreter.contracts.rulebook import Rulebook
from interpreter.contracts.table import Table
from interpreter.contracts.view import ViewData
from tui.app.base import BaseApp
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


class ViewingScreen(BaseScreen):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table, self.banner, self.area = table, Banner(), PlayArea()
        self._described: tuple[Rulebook, str, bool] | None = None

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

    def action_help(self) -> None:
        self.app.push_screen(Help(self.table.rulebook, self.wording))

    def action_log(self) -> None:
        self.app.push_screen(WholeLog(self.area.scene.view["log"], self.wording))
