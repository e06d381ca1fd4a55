"""Real processes for the tests of hosting, all ended when the test is."""

import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

RULESDSL = [sys.executable, "-c", "from tui.cli import main; main()"]
PLAYER = [sys.executable, str(Path(__file__).with_name("network_player.py"))]


class Processes(ExitStack):
    def start(self, *command):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = self.enter_context(subprocess.Popen(command, text=True, **pipes))
        self.callback(process.kill)
        return process

    def rulesdsl(self, *arguments):
        return self.start(*RULESDSL, *arguments)


def invitations(host):
    """Reads them from a host's output. The spectators' is last."""
    found = []
    for line in host.stdout:
        found += re.findall(r"wss?://\S+", line)
        if line.strip().startswith("Spectators"):
            return found
    raise AssertionError(host.stderr.read())
