"""A game in play: whose view is on the screen, and the requests that go to the table."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from math import ceil
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Offset
from textual.worker import WorkerError

from interpreter.contracts.table import Changed, Event, Hint, Notice, Question, Refused, Table
from interpreter.contracts.view import MoveView, StepView, ViewData, has_moves
from interpreter.match import Match
from interpreter.records import SaveError
from rulesdsl.diagnostics import RulesError
from tui.app.holding import Holding
from tui.app.screens.dialogs import Dialog, Problem, YesOrNo
from tui.app.screens.extras import TableExtras
from tui.app.screens.reading import WholeLog
from tui.app.screens.result import AGAIN, LEAVE, LOOK, Result
from tui.app.widgets.curtain import Curtain
from tui.app.widgets.key_bar import KeyBar
from tui.app.widgets.play_area import PlayArea
from tui.app.wording import literal

FAILURES = (Refused, RulesError, SaveError)
_TELL_MORE = "Show why, though it may give secrets away"


def _odds(hint: Hint) -> str:
    if hint.sureness == "certain":
        return "sure to win" if hint.chance else "no forced win"
    # Only a proof gives 0% or 100%.
    return f"{hint.sureness} {min(max(round(hint.chance * 20), 1), 19) * 5}%"


class TableScreen(TableExtras):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "help", "Help"),
        Binding("c", "cards", "Cards"),
        Binding("h", "hint", "Hint"),
        Binding("w", "why_not", "Why not"),
        Binding("u", "undo", "Undo"),
        Binding("r", "redo", "Redo"),
        Binding("slash,colon", "type", "Type"),
        Binding("l", "log", "Log"),
        Binding("m", "menu", "More"),
        Binding("q", "leave", "Leave"),
        # Not Enter, which the last player has just pressed and may press twice.
        Binding("space", "lift_curtain", show=False),
    ]
    RESULT_PAUSE: ClassVar[float] = 0.9  # seconds in which to see the last move

    def __init__(
        self, table: Table, match: Match | None = None, again: Callable[[], Match] | None = None
    ) -> None:
        """`match` is the game behind the table, if it is this user's own. `again` starts another like it."""
        super().__init__(table, match)
        self.again, self.curtain = again, Curtain()
        self.area.ask_step = self._ask_step
        self.seat: int | None = None  # whose view is shown
        self._called: int | None = None  # who the curtain is down for
        self._is_over = self._is_sending = self._is_stale = False
        self._requests = 0  # how many the table has yet to answer
        self._questions: dict[int, YesOrNo] = {}
        self._rules_problem: Problem | None = None

    def compose(self) -> ComposeResult:
        yield self.banner
        yield self.area
        yield self.curtain
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_focus(self.area)
        self._sit_down()
        self.set_interval(1, self._update_banner)
        if self.table.invitations:
            self.action_invitations()

    @property
    def is_busy(self) -> bool:
        is_undrawn = self._called is None and not self.area.felt.room
        return bool(self._requests or self._is_stale or self.area.held_back is not None or is_undrawn)

    def takes_second_click(self, point: Offset) -> bool:
        return any(target.kind == "nudge" for target in self.area.buttons.targets_at(point))

    def _sit_down(self) -> None:
        self.table.subscribe(self._hear)
        self.update_view()
        self.run_worker(self._keep_running, group="table", exclusive=True)  # type: ignore[arg-type]

    async def _keep_running(self) -> None:
        try:
            await self.table.run()
        except FAILURES as failure:
            self.call_later(self._leave, str(failure))

    async def on_unmount(self) -> None:
        """Waits for the table to stop its bots and connections, before the loop closes under it."""
        for worker in self.workers.cancel_group(self, "table"):
            with suppress(WorkerError):
                await worker.wait()

    def _hear(self, event: Event) -> None:
        if not isinstance(event, Changed):
            self.call_later(self._attend_to, event)
        elif not self._is_stale:
            self._is_stale = True
            self.call_later(self.update_view)

    def _attend_to(self, event: Event) -> None:
        if isinstance(event, Notice):
            self._close(self._rules_problem)
            if event.severity == "rules":
                self._show_problem(event.text, event.spoiler)
            else:
                self.notify(literal(event.text).plain, severity=event.severity, markup=False)
                if event.severity == "error" and not has_moves(self.area.scene.view):
                    self.area.say(event.text, refusal=True)  # it is why nothing happens, so it must not fade
        elif isinstance(event, Question):
            self._close(self._rules_problem)
            self._questions[event.number] = YesOrNo(event.text)
            self.app.push_screen(self._questions[event.number], partial(self._answer, event))
        elif not isinstance(event, Changed):
            self._close(self._questions.pop(event.number, None))

    def _show_problem(self, text: str, spoiler: str = "") -> None:
        def tell_more(label: str | None) -> None:
            if label == _TELL_MORE:
                self._show_problem(spoiler)

        labels = ["Close", _TELL_MORE] if spoiler else ["Close"]
        self._rules_problem = Problem("A problem in the rules", text, labels)
        self.app.push_screen(self._rules_problem, tell_more)

    def _answer(self, question: Question, answer: str | None) -> None:
        if answer is None and question.number in self._questions:  # it closed with a dialog under it
            self.call_later(self._attend_to, question)
        elif self._questions.pop(question.number, None):
            self.request(lambda: self.table.answer(question, answer == "Yes"))

    def _close(self, dialog: Dialog[str] | Dialog[None] | None) -> None:
        """Closes a dialog, and whatever was opened over it."""
        while dialog in self.app.screen_stack and isinstance(top := self.app.screen, Dialog):
            top.dismiss(None)

    def update_view(self) -> None:
        self._is_stale = False
        own = list(self.table.own_seats)
        if len(own) <= 1:
            self.seat = own[0] if own else None
        # Whoever moved sees what that swept away before the keyboard passes on.
        if self.holds(self.table.view(self.seat)):
            return
        if len(own) > 1:
            self._pass_the_keyboard(own, self.table.view(None))
        if self.holds(view := self.table.view(self.seat)):
            return
        self.show(view)
        self._update_banner()
        was_over, self._is_over = self._is_over, view["result"] is not None
        if self._is_over and not was_over:
            self.run_worker(self._announce_result(), group="result", exclusive=True)

    async def _announce_result(self) -> None:
        await asyncio.sleep(self.RESULT_PAUSE)
        self.call_later(self.action_result)

    def _pass_the_keyboard(self, own: list[int], public: ViewData) -> None:
        turn = public["turn"]
        asked = [seat for seat in turn["waiting"] or [turn["seat"]] if seat in own] if turn else []
        called = None
        if not public["secrets"]:
            self.seat = self.seat if self.seat in asked else next(iter(asked), self.seat)
        elif turn is None:
            self.seat = None
        elif asked and self.seat not in asked:
            self.seat, called = None, self._called if self._called in asked else asked[0]
            self.curtain.call(called, public, self.wording)
        if self.seat is None and public["secrets"]:
            for dialog in self.app.screen_stack:
                if isinstance(dialog, WholeLog) and self.area.scene.view["seat"] is not None:
                    self._close(dialog)
        self._draw_curtain(called)

    def _draw_curtain(self, called: int | None) -> None:
        if called != self._called:
            self._called = called
            self.set_class(called is not None, "-curtained")
            self.set_focus(self.area if called is None else None)

    @on(Curtain.Lifted)
    def action_lift_curtain(self) -> None:
        if self._called is not None:
            self.seat = self._called
            self._draw_curtain(None)
            self.update_view()

    def _update_banner(self) -> None:
        seconds, parts = self.table.seconds_left, []
        if seconds is not None:
            parts.append(Text(f"{ceil(seconds)} s left", "bold"))
        if not self.table.own_seats:
            parts.append(Text("Watching"))
        elif self.seat is not None and self.table.seats[self.seat].away:
            parts.append(Text("Reconnecting…", "bold"))
        elif self.seat is not None and len(self.table.seats) > 1:
            parts.append(Text.assemble("You are ", self.wording.names([self.seat])))
        self.banner.note(Text(" · ").join(parts))

    def request(self, send: Callable[[], Awaitable[None]]) -> None:
        async def attempt() -> None:
            try:
                await send()
            except FAILURES as failure:
                self._refuse(failure)
            finally:
                self._requests -= 1

        self._requests += 1
        self.run_worker(attempt)  # type: ignore[arg-type]

    def _refuse(self, failure: Exception) -> None:
        reason = str(failure)
        if "\n" in reason or len(reason) > 2 * (self.size.width - 12):
            self.app.push_screen(Problem("That could not be done", reason))
        elif self._called is not None:
            self.notify(literal(reason).plain, severity="warning", markup=False)
        else:
            self.area.say(reason, refusal=True)

    @on(PlayArea.Tried)
    def _play(self, event: PlayArea.Tried) -> None:
        seat = self.seat
        if seat is None or self._is_sending or self._is_stale:
            return

        async def play() -> None:
            try:
                await self.table.play(seat, event.move)
            finally:
                self._is_sending = False
            self.area.start_over(draw=not self._is_stale)

        self._is_sending = True
        self.workers.cancel_group(self, "hint")
        self.request(play)

    async def _ask_step(self, words: Sequence[str]) -> StepView:
        if self.seat is None:
            raise Refused("It is not your turn.")
        return await self.table.step(self.seat, words)

    async def _unlisted(self, hints: Sequence[Hint]) -> list[MoveView]:
        wide = {step["action"] for step in self.area.scene.view.get("wide", ())}
        moves = [hint.move.split(" ") for hint in hints]
        return [
            move for words in moves if words[0] in wide for move in (await self._ask_step(words))["moves"]
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("hint", "why_not", "undo", "redo", "type"):
            return bool(self.table.own_seats)
        return super().check_action(action, parameters)

    def _is_asked(self) -> bool:
        if not has_moves(self.area.scene.view) and self._called is None:
            self.area.say("The game is over." if self._is_over else "It is not your turn.", refusal=True)
        return has_moves(self.area.scene.view)

    def action_type(self) -> None:
        if self._is_asked():
            self.area.start_typing()

    def action_why_not(self) -> None:
        if self._is_asked():
            self.area.ask_why_not()

    def action_hint(self) -> None:
        seat = self.seat
        if seat is None or not self._is_asked():
            return
        pointer = self.area.pointer

        async def fetch() -> None:
            try:
                hints = await self.table.hints(seat)
                unlisted = await self._unlisted(hints)
            except FAILURES as failure:
                self._refuse(failure)
                return
            if self.area.pointer is pointer:  # still the same seat and the same question
                self.area.start_over({hint.move: f" · {_odds(hint)}" for hint in hints}, unlisted)

        self.area.say("A bot is thinking about your position…")
        self.run_worker(fetch, group="hint", exclusive=True)  # type: ignore[arg-type]

    def action_undo(self) -> None:
        self.request(lambda: self.table.undo(self._speaker()))

    def action_redo(self) -> None:
        self.request(lambda: self.table.redo(self._speaker()))

    def _speaker(self) -> int:
        return next(seat for seat in (self.seat, self._called, *self.table.own_seats) if seat is not None)

    def menu_items(self) -> dict[str, str]:
        items = {"Show the result": "result"} if self._is_over else {}
        items |= {"Play again": "again"} if self._is_over and self.again else {}
        return items | super().menu_items()

    def action_result(self) -> None:
        async def follow(label: str | None) -> None:
            if label in (AGAIN, LEAVE):
                await self.run_action("again" if label == AGAIN else "leave")

        result = self.area.scene.view["result"]
        if result and not isinstance(self.app.screen, Result):
            labels = [LOOK, AGAIN, LEAVE] if self.again else [LOOK, LEAVE]
            self.app.push_screen(Result(result, self.area, labels), follow)

    def action_again(self) -> None:
        assert self.again is not None
        try:
            match = self.again()
        except FAILURES as failure:
            self._refuse(failure)
            return
        if self.match:
            match.pace = self.match.pace
        self.table = self.match = match
        self.seat = None
        self._holding = Holding()
        self.area.forget_layout()
        self._sit_down()

    def action_leave(self) -> None:
        self._leave(None)

    def _leave(self, reason: str | None) -> None:
        while isinstance(self.app.screen, Dialog):
            self.app.pop_screen()
        if self.is_active:
            self.app.clear_notifications()
            self.dismiss(reason)
