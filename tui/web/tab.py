"""`rulesdsl`, as run for a browser tab."""

from __future__ import annotations

import os
import threading
import time

from tui.cli import main


def _exit_with(server: int) -> None:
    """Textual outlives a server that was killed, and would keep a saved game locked."""
    while os.getppid() == server:
        time.sleep(0.2)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_exit_with, args=(os.getppid(),), daemon=True).start()
    main()
