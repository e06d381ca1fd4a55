"""The host's timers: for a turn, and for a guest who stays away."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Hashable


class Timer:
    """Runs from when its subject changes, and rings once for each."""

    def __init__(self, ring: Callable[[], None]) -> None:
        self._ring = ring
        self._timing: tuple[Hashable, float | None] = (None, None)
        self._handle: asyncio.TimerHandle | None = None

    @property
    def seconds_left(self) -> float | None:
        if self._handle is None:
            return None
        return round(max(0.0, self._handle.when() - asyncio.get_running_loop().time()), 1)

    def time(self, subject: Hashable, seconds: float | None) -> None:
        """Starts afresh, unless this is what it is timing already. None for either stops it."""
        if (subject, seconds) == self._timing:
            return
        self._timing = (subject, seconds)
        if self._handle:
            self._handle.cancel()
        self._handle = None
        if subject is not None and seconds is not None:
            self._handle = asyncio.get_running_loop().call_later(seconds, self._ring)

    def stop(self) -> None:
        self.time(None, None)
