"""One browser tab, and the `rulesdsl` process that draws it."""

from __future__ import annotations

import asyncio
import json
import os
import signal
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from interpreter.contracts.events import together
from rulesdsl.diagnostics import printable

MOST_COLUMNS, MOST_ROWS = 500, 200
_MESSAGES_A_SECOND = 1000
_SECONDS_TO_QUIT = 3
_CLOSE_REASON_BYTES = 120


class Terminal(AppService):
    def __init__(
        self, socket: web.WebSocketResponse, arguments: Sequence[str], environment: Mapping[str, str]
    ) -> None:
        super().__init__(
            "",
            write_bytes=socket.send_bytes,
            write_str=socket.send_str,
            close=self._let_go,
            download_manager=DownloadManager(),
        )
        self._socket = socket
        self._arguments = arguments
        self._environment = environment

    async def serve(self, width: int, height: int) -> None:
        """Runs until the tab or the app closes."""
        environment = self._build_environment(*_bounded(width, height)) | dict(self._environment)
        environment["TEXTUAL_DRIVER"] = "tui.web.tab:TabDriver"
        environment["RULESDSL_ARGUMENTS"] = json.dumps(self._arguments)
        # -P keeps a stray file in the current folder from standing in for a module.
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "tui.web.tab"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            env=environment,
            start_new_session=True,
        )
        assert process.stdout and process.stderr
        self._stdin = process.stdin
        complaint = asyncio.create_task(process.stderr.read())
        try:
            with suppress(ConnectionError):
                await together(self._relay_keys(), self._relay_screen(process.stdout))
        finally:
            await self._end(process)
        await self._socket.close(message=_last_words(await complaint) if process.returncode else b"")

    async def _relay_keys(self) -> None:
        async for message in self._socket:
            try:
                envelope = json.loads(message.data) if message.type == WSMsgType.TEXT else None
            except (ValueError, RecursionError):
                envelope = None
            match envelope:
                case ["stdin", str(keys)]:
                    await self.send_bytes(keys.encode(errors="replace"))
                case ["resize", {"width": int(width), "height": int(height)}]:
                    await self.set_terminal_size(*_bounded(width, height))
                case ["ping", str(stamp)]:
                    await self._socket.send_json(["pong", stamp])
                case ["focus" | "blur" as change]:
                    await self.send_meta({"type": change})
                case _:
                    await self._socket.close(code=WSCloseCode.POLICY_VIOLATION, message=b"Malformed message.")
            await asyncio.sleep(1 / _MESSAGES_A_SECOND)  # a flood waits in its own tab, and no key is lost

    async def _relay_screen(self, output: asyncio.StreamReader) -> None:
        """In place of `AppService.run`, which prints the app's errors over the host's own screen."""
        handlers = {b"D": self.on_data, b"M": self.on_meta, b"P": self.on_packed}
        with suppress(asyncio.IncompleteReadError, asyncio.LimitOverrunError):
            await output.readuntil(b"__GANGLION__\n")
            while handler := handlers.get((header := await output.readexactly(5))[:1]):
                await handler(await output.readexactly(int.from_bytes(header[1:])))

    async def _let_go(self) -> None:
        """The app is leaving, which on Windows waits for its input to end. The tab is told afterwards."""
        self.stdin.close()

    async def _end(self, process: asyncio.subprocess.Process) -> None:
        try:
            async with asyncio.timeout(_SECONDS_TO_QUIT):
                await self.send_meta({"type": "quit"})
                self.stdin.close()
                await _gone(process)
        except TimeoutError:
            pass
        finally:
            self.stdin.close()
            with suppress(ProcessLookupError, PermissionError):
                if sys.platform == "win32":
                    process.kill()
                else:  # with any workers that it started, which hold its pipes open
                    os.killpg(process.pid, signal.SIGKILL)
            await _gone(process)


async def _gone(process: asyncio.subprocess.Process) -> None:
    assert process.stdout
    await process.stdout.read()
    await process.wait()


def _bounded(width: int, height: int) -> tuple[int, int]:
    return min(max(width, 1), MOST_COLUMNS), min(max(height, 1), MOST_ROWS)


def _last_words(errors: bytes) -> bytes:
    text = errors.decode(errors="replace")
    if "Traceback" in text:
        return b"rulesdsl stopped because of a fault."
    words = printable(" ".join(text.split())).encode()[:_CLOSE_REASON_BYTES]
    return words.decode(errors="ignore").encode()
