"""Samples of games, worked out in another process, which can be stopped whatever the rules are doing.

Run as a module, this is that process. It reads set-ups and writes views, each as a line of JSON.
"""

from __future__ import annotations

import asyncio
import json
import os
import sys
import threading
from contextlib import suppress
from dataclasses import asdict
from queue import SimpleQueue
from typing import cast

from interpreter.contracts.table import Refused
from interpreter.contracts.view import ViewData
from interpreter.match.setup import Setup, sample_view
from rulesdsl import RulesError

_SECONDS = 15
# A larger table would not fit in a preview, and laying it out would hold up the screen.
_MOST_DRAWN, _MOST_BYTES = 600, 1_000_000


class Previewer:
    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._one_at_a_time = asyncio.Lock()

    async def view(self, setup: Setup) -> ViewData | None:
        """None if it is too large or slow. Raises `Refused` if the rules fail. Cancelling stops the work."""
        async with self._one_at_a_time:
            try:
                async with asyncio.timeout(_SECONDS):
                    reply = await self._ask(json.dumps(asdict(setup)))
            except (OSError, TimeoutError, ValueError):
                await self._kill()
                return None
            except asyncio.CancelledError:
                await self._kill()
                raise
        if isinstance(reply, str):
            raise Refused(reply)
        return cast(ViewData | None, reply)

    async def _ask(self, request: str) -> object:
        # -P keeps a stray file in the current folder from standing in for a module.
        process = self._process = self._process or await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", __name__),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
            limit=2 * _MOST_BYTES,
            start_new_session=True,
        )
        assert process.stdin and process.stdout
        process.stdin.write(f"{request}\n".encode())
        return json.loads(await process.stdout.readline())

    async def stop(self) -> None:
        """Waits for any `view`, so cancel that first."""
        async with self._one_at_a_time:
            await self._kill()

    async def _kill(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate(b"")


def _reply(setup: Setup) -> str:
    try:
        view = sample_view(setup)
    except (RulesError, Refused) as error:
        return json.dumps(str(error)[:1000])
    drawn = len(view["vars"]) + sum(
        1 + sum(bool(card["face"]) for card in place["cards"]) for place in view["places"]
    )
    text = json.dumps(view if drawn <= _MOST_DRAWN else None)
    return text if len(text) <= _MOST_BYTES else "null"


def _serve() -> None:
    requests = SimpleQueue[str]()

    def listen() -> None:
        for line in sys.stdin:
            requests.put(line)
        os._exit(0)  # the lobby has gone, perhaps by `kill -9`

    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=listen, daemon=True).start()
    while True:
        print(_reply(Setup(**json.loads(requests.get()))), flush=True)


if __name__ == "__main__":
    _serve()
