"""`rulesdsl`, as run for a browser tab.

Its arguments come in the environment. Anyone on the machine can read a command line, and on Windows typer
would put a variable's value in place of a `%NAME%` there.
"""

from __future__ import annotations

import json
import os
import threading

from textual.drivers.web_driver import WebDriver

from tui.cli import main

_SECONDS_TO_LEAVE = 10


class TabDriver(WebDriver):
    """Textual outlives a server that was killed, and would keep a saved game locked."""

    _was_told_to_quit = False

    def on_meta(self, packet_type: str, payload: dict[str, object]) -> None:
        self._was_told_to_quit |= packet_type == "quit"
        super().on_meta(packet_type, payload)

    def run_input_thread(self) -> None:
        """The input ends with the server, on every system, however that dies."""
        super().run_input_thread()
        is_leaving = self._was_told_to_quit or self.exit_event.is_set()
        ending = threading.Timer(_SECONDS_TO_LEAVE * is_leaving, os._exit, [1])
        ending.daemon = True
        ending.start()


if __name__ == "__main__":
    main(json.loads(os.environ.pop("RULESDSL_ARGUMENTS")))
