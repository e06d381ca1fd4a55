"""Textual's driver for Linux and macOS, made to survive odd input and to let go of the terminal tidily."""

from __future__ import annotations

import codecs
import os
import re
import select
import signal
from functools import partial
from types import FrameType
from typing import TextIO, cast

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.events import MouseEvent
from textual.message import Message

from tui.streams import Guarded

_ENDING_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
_OLD_MOUSE_REPORT = re.compile(rb"\x1b\[M(.{0,3})", re.DOTALL)
_BUTTON_BITS, _MOTION_OR_WHEEL_BITS = 0b11, 0b1100000


class Decoder:
    """Turns a terminal's bytes into the text that Textual reads, and drops what is not UTF-8.

    An old terminal reports the mouse in raw bytes, which are rewritten as a newer one would say them.
    """

    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")("ignore")
        self._unfinished = b""
        self._pressed = 0

    def decode(self, data: bytes) -> str:
        data, self._unfinished = self._unfinished + data, b""
        return self._utf8.decode(_OLD_MOUSE_REPORT.sub(self._modernise, data))

    def _modernise(self, report: re.Match[bytes]) -> bytes:
        if len(report[1]) < 3:
            self._unfinished = report[0]
            return b""
        buttons, column, row = (byte - 32 for byte in report[1])
        if min(buttons, column - 1, row - 1) < 0:  # past column 223, which one byte cannot say
            return b""
        if not buttons & _MOTION_OR_WHEEL_BITS:
            if buttons & _BUTTON_BITS == _BUTTON_BITS:  # a release, which does not say of what
                return b"\x1b[<%d;%d;%dm" % (self._pressed, column, row)
            self._pressed = buttons
        return b"\x1b[<%d;%d;%dM" % (buttons, column, row)


class TerminalDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        # If a write failed, the thread that writes would die, and the app would wait for it for ever.
        if self._file and not isinstance(self._file, Guarded):
            self._file = cast(TextIO, Guarded(self._file))  # type: ignore[assignment]
        self._handlers = {each: signal.getsignal(each) for each in _ENDING_SIGNALS}
        for number, handler in self._handlers.items():
            if handler != signal.SIG_IGN:
                signal.signal(number, self._on_signal)
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def stop_application_mode(self) -> None:
        super().stop_application_mode()
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def _on_signal(self, number: int, _: FrameType | None) -> None:
        if number != signal.SIGHUP:  # which a closing window may send twice
            signal.signal(number, signal.SIG_DFL)  # so that a second one stops even a stuck app
        self._leave(128 + number)

    def _sigcont_application(self, *arguments: object) -> None:
        # A hang-up sends this signal too, and starting again in the middle of leaving can deadlock.
        if self._must_signal_resume:
            super()._sigcont_application(*arguments)

    def _leave(self, status: int) -> None:
        self._loop.call_soon_threadsafe(partial(self._app.exit, return_code=status))

    def run_input_thread(self) -> None:
        parser, decoder = XTermParser(self._debug), Decoder()
        try:
            while not self.exit_event.is_set():
                if select.select([self.fileno], [], [], 0.1)[0]:
                    if not (data := self._read()):
                        self._leave(128 + signal.SIGHUP)
                        return
                    # To the parser, no text means the end of the input.
                    for message in parser.feed(text) if (text := decoder.decode(data)) else ():
                        self.process_message(message)
                for message in parser.tick():
                    self.process_message(message)
        except Exception:
            self._leave(1)  # Textual shows the error, but would report success
            raise

    def process_message(self, message: Message) -> None:
        # A drag that ends outside the window would take the focus away, and leave the keys dead.
        if not isinstance(message, MouseEvent) or self._app.size.contains(message.x, message.y):
            super().process_message(message)

    def _read(self) -> bytes:
        """Nothing, once the terminal has gone."""
        try:
            return os.read(self.fileno, 4096)
        except OSError:
            return b""
