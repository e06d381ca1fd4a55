"""The real commands, as processes on a pseudo-terminal."""

import os
import re
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest

from interpreter.records import list_saves, read

pty = pytest.importorskip("pty")
termios = pytest.importorskip("termios")

LAST_MOVE_BOT = """
class Last:
    def choose(self, state):
        return state.legal_moves()[-1]
"""


class Terminal:
    def __init__(self, process, descriptor):
        self.process, self.descriptor, self.output = process, descriptor, b""

    @property
    def text(self):
        return re.sub(r"\x1b\[[0-9;?<>=]*[ $]?[a-zA-Z]", "", self.output.decode(errors="replace"))

    def until(self, condition):
        deadline = time.monotonic() + 90
        while not condition():
            assert time.monotonic() < deadline, self.text[-3000:]
            if select.select([self.descriptor], [], [], 0.05)[0]:
                self.output += os.read(self.descriptor, 1 << 16)

    def sees(self, words):
        self.until(lambda: words in self.text)

    def press(self, keys, then):
        self.output = b""
        os.write(self.descriptor, keys.encode())
        self.sees(then)

    def leave(self):
        os.write(self.descriptor, b"q")
        self.until(lambda: self.process.poll() is not None)
        return self.process.returncode


@contextmanager
def running(*arguments):
    outside, inside = pty.openpty()
    settings = os.environ | {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
    command = [sys.executable, "-m", "tui.cli", *arguments]
    process = subprocess.Popen(command, stdin=inside, stdout=inside, stderr=inside, env=settings)
    try:
        terminal = Terminal(process, outside)
        terminal.inside = inside
        terminal.sees("Leave")
        yield terminal
    finally:
        process.kill()
        process.wait()
        os.close(inside)
        with suppress(OSError):
            os.close(outside)


def moves_saved():
    (save,) = list_saves()
    return [step.move for step in read(save.path).steps]


@pytest.mark.slow
def test_after_kill_9_resume_plays_on_from_the_last_move_shown():
    with running("play", "tic-tac-toe", "--seats", "you,you", "--names", "Ann,Bo") as terminal:
        terminal.press("1", then="Ann marks a3")
        terminal.press("1", then="Bo marks b3")
        terminal.process.kill()
    with running("resume") as terminal:
        terminal.sees("Bo marks b3")
        terminal.press("1", then="Ann marks c3")
        assert terminal.leave() == 0
    assert moves_saved() == ["mark a3", "mark b3", "mark c3"]


def test_the_table_answers_while_a_bot_thinks_and_leaving_does_not_wait_for_it():
    with running("play", "breakthrough", "--seats", "mcts:1000000,you") as terminal:
        terminal.press("h", then="It is not your turn")
        assert terminal.leave() == 0
        assert "Traceback" not in terminal.text


def test_a_users_own_bot_takes_a_seat(tmp_path):
    (tmp_path / "mine.py").write_text(LAST_MOVE_BOT)
    with running("play", "tic-tac-toe", "--seats", "mine:Last,you") as terminal:
        terminal.sees("marks c3")


def test_bytes_that_are_not_text_leave_the_table_playing():
    with running("play", "tic-tac-toe", "--seats", "you,you", "--names", "Ann,Bo") as terminal:
        os.write(terminal.descriptor, b"\xff\xc3\x1b[M#\x84%")
        terminal.press("1", then="Ann marks a3")
        assert terminal.leave() == 0
    assert moves_saved() == ["mark a3"]


@pytest.mark.parametrize(
    ("reads", "text"),
    [
        ([b"\x1b[M \x84%", b"\x1b[M#\x84%"], "\x1b[<0;100;5M\x1b[<0;100;5m"),
        ([b"a\x1b[M", b'"\x84', b"%b\x1b[M#!!"], "a\x1b[<2;100;5Mb\x1b[<2;1;1m"),
        ([b"\x1b[MC!!\x1b[M`!!"], "\x1b[<35;1;1M\x1b[<64;1;1M"),
        ([b"\x1b[M \x00%x"], "x"),
        ([b"\xe2\x99", b"\xa0\xff!"], "♠!"),
    ],
)
def test_an_old_terminals_mouse_is_understood(reads, text):
    from tui.app.terminal_driver import Decoder

    assert "".join(map(Decoder().decode, reads)) == text


@pytest.mark.slow
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_killed_table_gives_the_terminal_back(name):
    with running("play", "tic-tac-toe", "--seats", "you,you", "--names", "Ann,Bo") as terminal:
        terminal.press("1", then="Ann marks a3")
        terminal.process.send_signal(getattr(signal, name))
        terminal.sees("The game is saved")
        assert terminal.process.wait() == 128 + getattr(signal, name)
        assert b"\x1b[?1049l" in terminal.output
        local_modes = termios.tcgetattr(terminal.inside)[3]
        assert local_modes & termios.ECHO and local_modes & termios.ICANON


def test_the_table_ends_when_its_terminal_vanishes_without_a_hang_up():
    with running("play", "tic-tac-toe", "--seats", "you,you", "--names", "Ann,Bo") as terminal:
        terminal.press("1", then="Ann marks a3")
        os.close(terminal.descriptor)
        assert terminal.process.wait(90) == 129
    assert moves_saved() == ["mark a3"]


def test_only_a_table_that_was_suspended_starts_again_when_told_to_continue():
    with running("play", "tic-tac-toe", "--seats", "you,you", "--names", "Ann,Bo") as terminal:
        terminal.process.send_signal(signal.SIGCONT)
        terminal.press("1", then="Ann marks a3")
        assert b"\x1b[?1049h" not in terminal.output
        terminal.process.send_signal(signal.SIGTSTP)
        terminal.until(lambda: os.waitpid(terminal.process.pid, os.WUNTRACED | os.WNOHANG)[0])
        terminal.process.send_signal(signal.SIGCONT)
        terminal.until(lambda: b"\x1b[?1049h" in terminal.output)
        terminal.press("1", then="Bo marks b3")
        terminal.process.send_signal(signal.SIGHUP)
        terminal.process.send_signal(signal.SIGCONT)
        terminal.sees("The game is saved")
        assert terminal.process.wait() == 129 and b"\x1b[?1049h" not in terminal.output
