"""The lobby's comparison: what the chosen house rules, or else the chosen options, do to the game."""

from __future__ import annotations

import asyncio
import threading
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Button, ProgressBar, Static

import rulesdsl
from interpreter.match import Setup
from interpreter.playtest.inquiry import Inquiry, Stage
from interpreter.playtest.plan import PlaytestError, fresh_run_seed
from interpreter.playtest.study import Study, design
from interpreter.playtest.workers import LocalPool
from tui.app.screens.dialogs import Dialog
from tui.app.wording import literal
from tui.report.composing import compose
from tui.report.sheet import Sheet
from tui.report.terminal import Drawn

_WAITING = "Bots play at random, and then learn the game and play to win. It takes about a minute."


class Comparison(Dialog[None]):
    GAMES, EFFORT = 5_000, 1.0
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "press_button", show=False)]

    def __init__(self, setup: Setup) -> None:
        super().__init__("Comparison")
        self._setup = setup
        self._stage: Stage | None = None
        self._enough = threading.Event()
        self._body = Static(_WAITING, id="body")
        self._bar = ProgressBar(show_eta=False)
        self._keys = Static("Esc closes", classes="keys")
        self._button = Button("Report now", variant="primary", compact=True)

    def compose(self) -> ComposeResult:
        with self.frame("page"):
            yield VerticalScroll(self._body, self._bar)
            with Horizontal(classes="buttons"):
                yield self._keys
                yield self._button

    def on_mount(self) -> None:
        self.set_interval(0.2, self._show_progress)
        self.run_worker(self._compare())

    def on_unmount(self) -> None:
        self._enough.set()

    def on_button_pressed(self) -> None:
        self.action_press_button()

    def action_press_button(self) -> None:
        if self._bar.display:
            self._enough.set()
        else:
            self.action_close()

    def _show_progress(self) -> None:
        if self._stage and self._bar.display:
            done, text = self._stage.progress
            self._bar.update(total=1, progress=done)
            self._body.update(f"{_WAITING}\n\n{text}")

    async def _compare(self) -> None:
        try:
            self._body.update(Drawn(await asyncio.to_thread(self._play)))
        except (rulesdsl.RulesError, PlaytestError) as error:
            self._body.update(literal(str(error)))
        self._bar.display = False
        self._button.label = "Close"
        self._keys.update("↑↓ scroll · Esc closes")

    def _play(self) -> Sheet:
        """Other processes play, so that the screen stays quick."""
        study = _study_of(self._setup)
        inquiry = Inquiry(study, self.GAMES, self.EFFORT)
        for self._stage in inquiry.stages:
            self._stage.play(LocalPool(study.plans, plays_here=False), lambda: not self._enough.is_set())
        self._stage = None
        sheet = compose(inquiry.report(), has_flags=False)
        if not study.pairs:
            return replace(sheet, facts=[*sheet.facts, "choose a house rule or an option to compare it"])
        return replace(sheet, notes=[*sheet.notes, "For a page or more effort, use `rulesdsl compare`."])


def _study_of(setup: Setup) -> Study:
    chosen, plain = rulesdsl.load(setup.game, setup.house_rules, setup.options), rulesdsl.load(setup.game)
    players = len(setup.seats) or setup.players
    if not setup.house_rules and chosen.options == plain.options:
        return design(plain, fresh_run_seed(), players=players)
    if setup.house_rules:
        # The options hold for both sides, but for any that only the house rules allow.
        for name, value in setup.options.items():
            with suppress(rulesdsl.RulesError):
                plain = plain.with_options({name: value})
    return design(plain, fresh_run_seed(), changed=chosen, players=players)
