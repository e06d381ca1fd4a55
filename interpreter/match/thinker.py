"""A bot's thinking, done in another process so that it never slows the screen or the network."""

from __future__ import annotations

import asyncio
import json
import pickle
import sys
from contextlib import suppress
from dataclasses import dataclass

from interpreter import State
from interpreter.contracts.table import Hint


class BotFailed(Exception):
    """The text may hold the seed or a rule file's path, so it is not for guests."""


@dataclass(frozen=True)
class Thought:
    """A request to `interpreter.match.thinking`. Any later message interrupts it."""

    number: int
    bot: str | None  # None asks for hints
    plug_in: bool
    seed: int
    state: bytes  # still pickled, so that a failure to load it is reported like any other


class Thinker:
    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._one_at_a_time = asyncio.Lock()
        self._asked = 0

    async def think(self, state: State, seed: int, bot: str | None, plug_in: bool) -> list[Hint]:
        """That bot's move, or with no bot the best few."""
        async with self._one_at_a_time:
            process = await self._started()
            assert process.stdin and process.stdout
            self._asked += 1
            thought = Thought(self._asked, bot, plug_in, seed, pickle.dumps(state))
            process.stdin.write(pickle.dumps(thought))
            try:
                while line := await process.stdout.readline():
                    reply = json.loads(line)
                    if reply["number"] != thought.number:
                        continue
                    if "error" in reply:
                        raise BotFailed(reply["error"])
                    return [Hint(move, chance) for move, chance in reply["moves"]]
            except asyncio.CancelledError:
                process.stdin.write(pickle.dumps(None))
                raise
            await self.stop()
            raise BotFailed("its process stopped")

    async def stop(self) -> None:
        process, self._process = self._process, None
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
