"""How long the table takes to redraw after a key: `python benchmarks/redraw.py`.

Each case runs the real `rulesdsl play` on a pseudo-terminal. A time runs from writing the key to the last
byte of all the drawing that follows, so it counts everything but the terminal's own painting. The CPU column
is the table's own processor time for the same, which depends less on what else the machine is doing.
It needs Linux. Words on the command line choose the cases.
"""

from __future__ import annotations

import fcntl
import os
import pty
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PRESSES = 20
QUIET_SECONDS = 0.15  # of silence, after which a redraw is taken to be over
RIGHT, ENTER, BACKSPACE = "\x1b[C", "\r", "\x7f"
ENDLESS_BOT = "mcts:1000000"

TEN_PEOPLE = "four-kingdoms --with jester --seats " + ",".join(["you"] + ["random"] * 9)
# A name, the arguments of `play`, keys that lead to the position, and the keys that are timed in turn.
CASES = [
    ("Throne Room: arrow", "throne-room", [], [RIGHT]),
    ("Throne Room: pick, back", "throne-room", [], [ENTER, BACKSPACE]),
    ("Throne Room: a move, saved", "throne-room --seats you,you", [], ["1"]),
    ("4 Kingdoms for ten: arrow", TEN_PEOPLE, [ENTER], [RIGHT]),
    ("4 Kingdoms for ten: pick, back", TEN_PEOPLE, [ENTER], [ENTER, BACKSPACE]),
    ("Goofspiel, bot thinking: arrow", f"goofspiel --seats you,{ENDLESS_BOT}", [], [RIGHT]),
    ("Throne Room, bot thinking: log", f"throne-room --seats {ENDLESS_BOT},you", [], ["l"]),
    ("Throne Room, bot thinking: help", f"throne-room --seats {ENDLESS_BOT},you", [], ["?"]),
]


@contextmanager
def table(arguments: str, columns: int, lines: int) -> Iterator[tuple[int, int]]:
    terminal, inside = pty.openpty()
    fcntl.ioctl(inside, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))
    with tempfile.TemporaryDirectory() as home:
        settings = {"RULESDSL_HOME": home, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        settings |= {"COLUMNS": str(columns), "LINES": str(lines)}
        command = [sys.executable, "-m", "tui.cli", "play", *arguments.split(), "--seed", "1"]
        process = subprocess.Popen(
            command, stdin=inside, stdout=inside, stderr=inside, env=os.environ | settings
        )
        os.close(inside)
        try:
            drawn = b""
            while b"Leave" not in drawn:
                drawn += os.read(terminal, 1 << 16)
            yield terminal, process.pid
            os.write(terminal, b"\x11")
            while process.poll() is None:
                with suppress(OSError):  # the terminal closes with the process
                    last_byte(terminal, QUIET_SECONDS, patience=QUIET_SECONDS)
        finally:
            process.kill()
            os.close(terminal)


def last_byte(terminal: int, quiet: float, patience: float = 10) -> float | None:
    when = None
    while select.select([terminal], [], [], quiet if when else patience)[0]:
        os.read(terminal, 1 << 16)
        when = time.perf_counter()
    return when


def cpu_milliseconds(pid: int) -> float:
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e6


def measure(
    arguments: str, opening: list[str], keys: list[str], size: tuple[int, int]
) -> tuple[list[float], float]:
    """The time for each press, and the median CPU time."""
    with table(arguments, *size) as (terminal, pid):
        for key in ["", *opening]:
            os.write(terminal, key.encode())
            last_byte(terminal, quiet=1, patience=1)
        times, cpu_times = [], []
        for press in range(PRESSES):
            used, pressed = cpu_milliseconds(pid), time.perf_counter()
            os.write(terminal, keys[press % len(keys)].encode())
            drawn = last_byte(terminal, QUIET_SECONDS)
            if drawn is None:
                raise SystemExit(f"A key drew nothing in `rulesdsl play {arguments}`.")
            times.append(1000 * (drawn - pressed))
            cpu_times.append(cpu_milliseconds(pid) - used)
        return times, statistics.median(cpu_times)


def main() -> None:
    print(f"Milliseconds from key to redraw, over {PRESSES} presses.")
    print(f"{'':34}{'size':>8}{'median':>8}{'95%':>6}{'CPU':>6}")
    for name, arguments, opening, keys in CASES:
        if not all(word.lower() in name.lower() for word in sys.argv[1:]):
            continue
        for size in ((80, 24), (140, 45)):
            times, cpu = measure(arguments, opening, keys, size)
            median, slow = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]
            cells = f"{size[0]}x{size[1]}"
            print(f"{name:34}{cells:>8}{median:8.0f}{slow:6.0f}{cpu:6.0f}", flush=True)


if __name__ == "__main__":
    main()
