"""A bot's thinking, done in another process so that it never slows the screen or the network."""

from __future__ import annotations

import asyncio
import json
import pickle
import sys
from contextlib import suppress
from dataclasses import dataclass

from interpreter.contracts.table import Hint
from interpreter.records.format import Step
from interpreter.records.history import History

# Past this, a long game is sent whole sooner than it is caught up with.
_MOST_STEPS_SENT = 500


class BotFailed(Exception):
    """The text may hold the seed or a rule file's path, so it is not for guests."""


@dataclass(frozen=True)
class Thought:
    """A request to `interpreter.match.thinking`. Any later message interrupts it."""

    number: int
    bot: str | None  # None asks for hints
    plug_in: bool
    seed: int
    seat: int
    # The game, still pickled so that a failure to load it is reported like any other. Without it, the game
    # is that of the thought before, after `steps`.
    game: bytes | None
    steps: list[Step]


class Thinker:
    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._one_at_a_time = asyncio.Lock()
        self._asked = 0
        self.is_untrained = False  # whether `easy` gave the latest answer for `trained`
        # What the process has been told: of which game, how many steps, and the last of those.
        self._told: tuple[History, int, Step | None] | None = None

    async def think(
        self, history: History, seat: int, seed: int, bot: str | None, plug_in: bool
    ) -> list[Hint]:
        """That bot's move, or with no bot the best few."""
        async with self._one_at_a_time:
            process = await self._started()
            assert process.stdin and process.stdout
            self._asked += 1
            thought = Thought(self._asked, bot, plug_in, seed, seat, *self._news(history))
            process.stdin.write(pickle.dumps(thought))
            try:
                while line := await process.stdout.readline():
                    reply = json.loads(line)
                    if reply["number"] != thought.number:
                        continue
                    if "error" in reply:
                        self._told = None
                        raise BotFailed(reply["error"])
                    self.is_untrained = reply["is_untrained"]
                    return [Hint(*each) for each in reply["moves"]]
            except asyncio.CancelledError:
                process.stdin.write(pickle.dumps(None))
                raise
            await self.stop()
            raise BotFailed("its process stopped")

    def _news(self, history: History) -> tuple[bytes | None, list[Step]]:
        """Sending the whole game for each move would take longer and longer."""
        steps, (known, count, last) = history.steps, self._told or (None, 0, None)
        self._told = history, len(steps), steps[-1] if steps else None
        if known is history and 0 <= len(steps) - count <= _MOST_STEPS_SENT:
            # A step that was undone and made again is another object.
            has_gone_on = not count or steps[count - 1] is last
            if has_gone_on:
                return None, steps[count:]
        return pickle.dumps(history.now), []

    async def stop(self) -> None:
        process, self._process, self._told = self._process, None, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate(b"")

    async def _started(self) -> asyncio.subprocess.Process:
        if self._process and self._process.returncode is not None:
            await self.stop()
        if self._process is None:
            try:
                # -P keeps a stray file in the current folder from standing in for a module.
                self._process = await asyncio.create_subprocess_exec(
                    *(sys.executable, "-P", "-m", "interpreter.match.thinking"),
                    stdin=asyncio.subprocess.PIPE,
                    stdout=asyncio.subprocess.PIPE,
                    stderr=asyncio.subprocess.DEVNULL,
                    limit=2**24,
                    start_new_session=True,
                )
            except OSError as error:
                raise BotFailed(f"its process could not start: {error.strerror}") from None
        return self._process
