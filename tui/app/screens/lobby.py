"""Choose a game or a saved game, set it up, and sit down."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar, TypeVar

from rich.table import Table
from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Button, Input, OptionList, Static, Tab, Tabs

import rulesdsl
from interpreter import Game
from interpreter.contracts.rulebook import Rulebook
from interpreter.match import Match, Replay, Setup
from interpreter.match.setup import PEOPLE
from interpreter.records import SaveSummary, delete_save, list_saves
from tui.app.library import Broken, Choices, Library, is_bundled
from tui.app.screens.dialogs import Choice, Entry, Problem
from tui.app.screens.reading import Help
from tui.app.screens.replay import ReplayScreen
from tui.app.screens.table import FAILURES, TableScreen
from tui.app.screens.viewing import BaseScreen
from tui.app.screens.waiting import worked_out
from tui.app.widgets.banner import Banner
from tui.app.widgets.key_bar import KeyBar
from tui.app.widgets.preview import Preview
from tui.app.widgets.setup_form import SetupForm
from tui.app.widgets.shelf import Finder, Shelf, game_lines, save_details, save_lines
from tui.app.widgets.stepper import Stepper
from tui.app.widgets.tick import Tick
from tui.app.wording import literal

Outcome = TypeVar("Outcome")
_SECONDS_BETWEEN_LOOKS = 1
_GAME_BUTTONS = {"Play": "play", "Host": "host", "Compare": "compare", "Rules": "rules"}
_LINES_FOR_A_PREVIEW = 42
_NOT_FOUND = "No game has those words in its name or its description."
_SAVE_BUTTONS = {"Resume": "play", "Replay": "replay", "Delete": "delete"}


class LobbyScreen(BaseScreen):
    AUTO_FOCUS = "#games"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "play", "Play"),
        Binding("escape", "to_list", show=False),
        Binding("down,right", "app.focus_next", show=False),
        Binding("up,left", "app.focus_previous", show=False),
        Binding("h", "host", show=False),
        Binding("c", "compare", show=False),
        Binding("s", "switch_shelf", "Saved/new"),
        Binding("slash", "find", "Find"),
        Binding("j", "join", "Join"),
        Binding("question_mark", "rules", "Rules"),
        Binding("m", "menu", "More"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._library, self._finder = Library(), Finder()
        self._entries: list[Choices | Broken] = []
        self._is_looking = False
        self.saves: list[SaveSummary] = []
        self._game_shelf, self._save_shelf = Shelf("games"), Shelf("saves")
        self._form: SetupForm | None = None
        self._preview = Preview()
        self._is_working = False

    def compose(self) -> ComposeResult:
        yield Banner(Text("rulesdsl", "bold"), Text("Play a game. Bend a rule. Play it again."))
        with Horizontal(id="lobby"):
            with Vertical(id="shelves"):
                tabs = Tabs(Tab("New game", id="new"), Tab("Saved", id="saved"))
                tabs.can_focus = False
                yield tabs
                yield self._finder
                yield self._game_shelf
                yield self._save_shelf
            with Vertical(id="details"):
                yield Button("‹ Back", id="back", action="screen.to_list", compact=True)
                yield self._preview
                yield Vertical(id="setup")
                yield VerticalScroll(Static(), id="save", can_focus=False)
                yield VerticalScroll(Static(), id="broken", can_focus=False)
                for name, buttons in (("game-buttons", _GAME_BUTTONS), ("save-buttons", _SAVE_BUTTONS)):
                    with Horizontal(id=name, classes="buttons"):
                        for label, action in buttons.items():
                            yield Button(
                                label,
                                "primary" if action == "play" else "default",
                                action=f"screen.{action}",
                                compact=True,
                            )
        yield KeyBar()

    def on_mount(self) -> None:
        self._list_games()
        self._look_at_the_files()
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self._look_at_the_files)
        self.watch(self.app, "app_focus", self._library.forget_stamps, init=False)

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.height >= _LINES_FOR_A_PREVIEW, "-roomy")
        self.call_after_refresh(self._list_games)

    @on(Input.Changed, "Finder")
    def _list_games(self) -> None:
        """Stays on the file that was chosen. At first that is the first bundled game."""
        chosen, shelf = self._entry, self._game_shelf
        entries = self._entries = list(filter(self._finder.finds, self._library.entries()))
        is_tall = self.base.touch or self.app.has_class("-slim")
        lines: list[Table | None] = [game_lines(entry, self.base.wording(), is_tall) for entry in entries]
        own = sum(isinstance(entry, Broken) or not is_bundled(entry.path) for entry in entries)
        if 0 < own < len(entries):
            lines.insert(own, None)  # a rule across the list
        shelf.set_options(lines)
        staying = (at for at, entry in enumerate(entries) if chosen and entry.path == chosen.path)
        shelf.highlighted = next(staying, own % len(entries)) if entries else None
        self._game_chosen()

    def _look_at_the_files(self) -> None:
        async def look() -> None:
            try:
                async for _ in self._library.changes():
                    self._list_games()
            finally:
                self._is_looking = False

        if self.is_active and not self._is_looking:
            self._is_looking = True
            self.run_worker(look, group="listing")  # type: ignore[arg-type]

    @property
    def _entry(self) -> Choices | Broken | None:
        at = self._game_shelf.highlighted
        return None if at is None or at >= len(self._entries) else self._entries[at]

    @property
    def choices(self) -> Choices | None:
        return self._entry if isinstance(self._entry, Choices) and not self.has_class("-saves") else None

    @property
    def save(self) -> SaveSummary | None:
        at = self._save_shelf.highlighted
        return self.saves[at] if at is not None and self.has_class("-saves") else None

    @on(OptionList.OptionHighlighted, "#games")
    def _game_chosen(self) -> None:
        # The list is redrawn first, and a game that is only passed over gets no form.
        self.call_after_refresh(self._show_form)

    async def _show_form(self) -> None:
        entry, old = self._entry, self._form
        self.set_class(not isinstance(entry, Choices), "-broken")
        if not isinstance(entry, Choices):
            self.query_one("#broken").border_title = literal(entry.path.name) if entry else None
            self.query_one("#broken Static", Static).update(literal(entry.problem if entry else _NOT_FOUND))
        elif old is None or old.choices is not entry or old.offered != entry.offered:
            self._form, holder = SetupForm(entry), self.query_one("#setup")
            place = next((at for at, each in enumerate(self.focus_chain) if each.has_focus), None)
            async with holder.batch():
                await holder.remove_children()
                await holder.mount(self._form)
            if old and old.choices is entry and place is not None:  # a file was saved in another window
                self.set_focus(self.focus_chain[min(place, len(self.focus_chain) - 1)])
            self._show_preview()

    @on(Tick.Changed)
    @on(Stepper.Changed)
    @on(Input.Changed, "SetupForm Input")
    def _show_preview(self) -> None:
        if self.choices:
            self._preview.follow(self.choices.setup())

    @on(OptionList.OptionHighlighted, "#saves")
    def _show_save(self) -> None:
        nothing = Text("No saved games yet. Every game is saved from its first move.")
        self.query_one("#save").border_title = literal(self.save.title if self.save else "Saved games")
        self.query_one("#save Static", Static).update(save_details(self.save) if self.save else nothing)

    def _list_saves(self) -> None:
        self.saves = list_saves()
        self._save_shelf.set_options(map(save_lines, self.saves))
        self._save_shelf.highlighted = 0 if self.saves else None
        self._show_save()

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        self.set_class(event.tab.id == "saved", "-saves")
        if self.has_class("-saves"):
            self._list_saves()
        if self.has_class("-saves") or self.focused is not self._finder:
            self.action_to_list()

    def action_switch_shelf(self) -> None:
        self.query_one(Tabs).action_next_tab()

    def action_to_list(self) -> None:
        if not self.has_class("-opened") and self._finder.value:
            self._finder.clear()
        self.set_class(bool(self._finder.value), "-finding")
        self.remove_class("-opened")
        self.set_focus(self._save_shelf if self.has_class("-saves") else self._game_shelf)

    @on(OptionList.OptionSelected)
    def _open(self) -> None:
        """A narrow screen shows the list or the details, and not both."""
        if self.app.has_class("-slim"):
            self.add_class("-opened")
            # Not the first name, which would bring up a phone's keyboard.
            buttons = "#save-buttons" if self.has_class("-saves") else "#game-buttons"
            self.set_focus(self.query_one(f"{buttons} Button"))

    def action_set_up(self) -> None:
        self.add_class("-opened")
        self.focus_next()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "find" or not isinstance(self.focused, Input)  # which would take the key as text

    def action_find(self) -> None:
        self.query_one(Tabs).active = "new"
        self.remove_class("-opened", "-saves").add_class("-finding")
        self.set_focus(self._finder)

    def action_step(self, step: int) -> None:
        (self._game_shelf.action_cursor_down if step > 0 else self._game_shelf.action_cursor_up)()

    def _attempt(self, work: Callable[[], Awaitable[None]]) -> None:
        async def attempt() -> None:
            try:
                await work()
            except FAILURES as failure:
                self._explain(str(failure))

        # A key pressed twice must not start the work twice.
        if self.is_active and not self._is_working:
            self.run_worker(attempt, group="lobby", exclusive=True)  # type: ignore[arg-type]

    async def _worked_out(
        self, work: Callable[[], Outcome], discard: Callable[[Outcome], None] = lambda outcome: None
    ) -> Outcome | None:
        self._is_working = True
        try:
            return await worked_out(self.app, work, discard)
        finally:
            self._is_working = False

    def _explain(self, problem: str | None) -> None:
        if self.has_class("-saves"):
            self._list_saves()
        if problem:
            self.app.push_screen(Problem("That could not be done", problem))

    @on(Input.Submitted)
    def action_play(self) -> None:
        if save := self.save:
            self._attempt(lambda: self._sit_at(partial(Match.resume, save.path)))
        elif choices := self.choices:
            start = partial(Match.start, choices.setup())
            self._attempt(lambda: self._sit_at(start, start))
        elif isinstance(self._entry, Broken) and self.is_active:
            self._explain(self._entry.problem)

    def action_host(self) -> None:
        """With no seat set aside for a guest, the bots give theirs up."""
        if self.choices is None:
            return
        setup = self.choices.setup()
        if "guest" not in setup.seats:
            setup = replace(setup, seats=[kind if kind in PEOPLE else "guest" for kind in setup.seats])
        if "guest" in setup.seats:
            self._attempt(lambda: self._sit_at(partial(Match.start, setup)))
        else:
            self._explain("There is no seat for a guest. Add a player, or make one a network guest.")

    async def _sit_at(self, begin: Callable[[], Match], again: Callable[[], Match] | None = None) -> None:
        if not (match := await self._worked_out(partial(_made_ready, begin), Match.close)):
            return
        if not match.hosted:
            self.app.push_screen(TableScreen(match, match, again), self._explain)
            return
        from tui.app.screens.reach import ask_reach
        from tui.web import hosted

        try:
            if (reach := await ask_reach(self.app, match.record.hosting)) is None:
                match.close()
                return
            host = await hosted(match, **reach)
        except BaseException:
            match.close()
            raise
        self.app.push_screen(TableScreen(host, match), self._explain)

    def action_join(self) -> None:
        async def join_a_game() -> None:
            from interpreter.hosting import join

            entry = Entry(
                "Join a game",
                "Paste the invitation that the host sent you. It begins with http:// or ws://",
                "Join",
            )
            if invitation := await self.app.push_screen_wait(entry):
                name = await self.app.push_screen_wait(
                    Entry("Join a game", "Your name, if you like:", "Join")
                )
                self.notify("Connecting…", timeout=2)
                self.app.push_screen(TableScreen(await join(invitation, name or "")), self._explain)

        self._attempt(join_a_game)

    def action_replay(self) -> None:
        async def replay(save: SaveSummary) -> None:
            people = [seat for seat, sitter in enumerate(save.seats) if sitter.kind == "you"]
            if replay := await self._worked_out(partial(_opened, save)):
                self.app.push_screen(ReplayScreen(replay, people[0] if len(people) == 1 else None))

        if self.save:
            self._attempt(partial(replay, self.save))

    def action_delete(self) -> None:
        async def delete(save: SaveSummary) -> None:
            question = Choice(
                "Delete a saved game", f"Delete this game of {save.title} for good?", ["Keep", "Delete"]
            )
            if await self.app.push_screen_wait(question) == "Delete":
                delete_save(save.path)
                self._list_saves()
                self.action_to_list()

        if self.save:
            self._attempt(partial(delete, self.save))

    def action_rules(self) -> None:
        async def show_rules(read: Callable[[], Rulebook]) -> None:
            if rulebook := await self._worked_out(read):
                self.app.push_screen(Help(rulebook, self.base.wording()))

        if save := self.save:
            self._attempt(partial(show_rules, lambda: _opened(save).rulebook))
        elif self.choices:
            self._attempt(partial(show_rules, partial(_rulebook_of, self.choices.setup())))

    def action_compare(self) -> None:
        from tui.app.screens.comparison import Comparison

        if self.choices:
            self.app.push_screen(Comparison(self.choices.setup(from_the_start=True)))


def _made_ready(begin: Callable[[], Match]) -> Match:
    """With all that the table first draws, which the match keeps."""
    match = begin()
    try:
        _ = match.rulebook, [match.view(seat) for seat in (None, *match.own_seats)]
    except BaseException:
        match.close()
        raise
    return match


def _opened(save: SaveSummary) -> Replay:
    replay = Replay.open(save.path)
    _ = replay.rulebook
    return replay


def _rulebook_of(setup: Setup) -> Rulebook:
    from interpreter.rulebook import rulebook

    return rulebook(Game(rulesdsl.load(setup.game, setup.house_rules, setup.options), len(setup.seats)))
