"""Hands keys and clicks to the screens one at a time, and drops the second half of a double click.

Textual sends each key to whatever has the focus on its arrival, while what the key before it did may still be
passing from widget to widget. Here each waits until that is done, so a burst means what it would mean slowly.
"""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import App
from textual.errors import NoWidget
from textual.geometry import Offset
from textual.message_pump import MessagePump
from textual.widget import Widget

_DOUBLE_CLICK_SECONDS = 0.5
_DOUBLE_CLICK_REACH = Offset(2, 1)  # a finger does not land twice on the same cell
_QUICK_LOOKS, _SECONDS_BETWEEN_LOOKS = 50, 0.002
_MOST_ROUNDS = 50  # of messages that lead to more messages


class Attentive:
    """A screen that has a say in when it gets input."""

    @property
    def is_busy(self) -> bool:
        """Whether it is about to change because of earlier input."""
        return False

    def takes(self, event: events.Event) -> bool:
        """Called before each key, paste and press of a mouse button."""
        return True

    def takes_second_click(self, point: Offset) -> bool:
        return True


class _Press(NamedTuple):
    time: float
    point: Offset
    widget: Widget | None


class _RollCall:
    """Each widget answers when it has handled what it was sent before."""

    def __init__(self, nodes: list[MessagePump]) -> None:
        self._silent = {node for node in nodes if node.call_later(self._answer, node)}

    def _answer(self, node: MessagePump) -> None:
        self._silent.discard(node)

    def is_over(self) -> bool:
        return not any(node.is_running for node in self._silent)


class InputQueue:
    # Seconds. A host that has gone silent must not lock the keyboard.
    PATIENCE: ClassVar[float] = 3.0

    def __init__(self, app: App[None], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self._waiting: deque[events.Event] = deque()
        self._task: asyncio.Task[None] | None = None
        self._press: _Press | None = None
        self._drops_release = self._is_out_of_patience = False

    @property
    def is_idle(self) -> bool:
        return self._task is None or self._task.done()

    def put(self, event: events.Event) -> None:
        self._waiting.append(event)
        if self.is_idle:
            self._task = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        app = self._app
        try:
            while self._waiting and app.is_running and app.screen_stack:
                event = self._waiting.popleft()
                if isinstance(event, events.MouseEvent) and not _is_a_button(event):
                    await self._deliver(event)
                    continue
                if self._is_busy():
                    await self._settle()
                if app.screen_stack and self._is_meant(event):
                    await self._deliver(event)
                    await self._settle()
        except Exception as error:  # as if the app's own loop had delivered it
            app._handle_exception(error)

    def _is_meant(self, event: events.Event) -> bool:
        if isinstance(event, events.MouseUp):
            return not self._drops_release
        screen = self._app.screen
        is_press = isinstance(event, events.MouseDown)
        is_meant = not (isinstance(event, events.MouseDown) and self._is_an_echo(event))
        is_meant = is_meant and (not isinstance(screen, Attentive) or screen.takes(event))
        if is_press:
            self._drops_release = not is_meant
        return is_meant

    def _is_an_echo(self, event: events.MouseDown) -> bool:
        """The second half of a double click counts only on what stayed put and can do with being repeated."""
        first, point, screen = self._press, event.screen_offset, self._app.screen
        if first and event.time - first.time <= _DOUBLE_CLICK_SECONDS:
            across, down = point - first.point
            if abs(across) <= _DOUBLE_CLICK_REACH.x and abs(down) <= _DOUBLE_CLICK_REACH.y:
                if self._widget_at(first.point) is not first.widget:
                    return True
                if isinstance(screen, Attentive) and not screen.takes_second_click(point):
                    return True
        self._press = _Press(event.time, point, self._widget_at(point))
        return False

    def _widget_at(self, point: Offset) -> Widget | None:
        try:
            return self._app.screen.get_widget_at(*point)[0]
        except NoWidget:
            return None

    def _is_busy(self) -> bool:
        busy = any(isinstance(screen, Attentive) and screen.is_busy for screen in self._app.screen_stack[-1:])
        self._is_out_of_patience &= busy
        return busy and not self._is_out_of_patience

    async def _settle(self) -> None:
        """Returns once every widget has handled all that it was sent, and the screen is not busy."""
        for _ in range(_MOST_ROUNDS):
            nodes = self._nodes()
            if not await self._until(_RollCall(nodes).is_over):
                return
            if self._is_busy():
                self._is_out_of_patience = not await self._until(lambda: not self._is_busy())
            elif nodes == self._nodes() and not any(node.message_queue_size for node in nodes):
                return

    def _nodes(self) -> list[MessagePump]:
        screens = self._app.screen_stack
        return [self._app, *screens, *(screens[-1].walk_children() if screens else ())]

    async def _until(self, condition: Callable[[], bool]) -> bool:
        looks, deadline = 0, monotonic() + self.PATIENCE
        while not condition() and self._app.is_running:
            if (looks := looks + 1) > _QUICK_LOOKS and monotonic() > deadline:
                return False
            await asyncio.sleep(0 if looks <= _QUICK_LOOKS else _SECONDS_BETWEEN_LOOKS)
        return self._app.is_running


def _is_a_button(event: events.MouseEvent) -> bool:
    return isinstance(event, events.MouseDown | events.MouseUp)
