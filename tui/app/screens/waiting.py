"""Runs a file's rules away from the thread that draws, and offers to give up if they take long."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from textual import events
from textual.app import App

from tui.app.screens.dialogs import Choice

Outcome = TypeVar("Outcome")
_UNNOTICED_SECONDS = 0.5


class _Notice(Choice):
    def on_click(self, event: events.Click) -> None:
        event.prevent_default()  # An impatient second tap on Play does not cancel.


async def worked_out(
    app: App[None], work: Callable[[], Outcome], discard: Callable[[Outcome], None] = lambda outcome: None
) -> Outcome | None:
    """None if the person gave up. `discard` is then given the outcome, when that comes."""
    outcome, is_wanted = Future[Outcome](), False

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    # Python would wait for a thread of `asyncio.to_thread` before it exits.
    threading.Thread(target=run, name="rules", daemon=True).start()
    done, given_up = asyncio.wrap_future(outcome), asyncio.get_running_loop().create_future()
    done.add_done_callback(lambda each: each.cancelled() or each.exception())
    try:
        await asyncio.wait([done], timeout=_UNNOTICED_SECONDS)
        if not done.done():
            notice = _Notice("One moment", "These rules take a while to get ready.", ["Cancel"])
            await app.push_screen(notice, given_up.set_result)
            await asyncio.wait([done, given_up], return_when=asyncio.FIRST_COMPLETED)
            if not notice.is_active:
                return None
            app.pop_screen()
        is_wanted = True
        return done.result()
    finally:
        if not is_wanted:
            outcome.add_done_callback(lambda each: None if each.exception() else discard(each.result()))
