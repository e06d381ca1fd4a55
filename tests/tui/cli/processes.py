"""Real processes for the tests of hosting, all ended when the test is."""

import re
import subprocess
import sys
from contextlib import ExitStack

RULESDSL = [sys.executable, "-c", "from tui.cli import main; main()"]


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
        found += re.findall(r"ws://\S+", line)
        if line.strip().startswith("Spectators"):
            return found
    raise AssertionError(host.stderr.read())
