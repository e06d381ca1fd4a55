import subprocess
import sys

import pytest
from typer.testing import CliRunner

from tests.tui.app.driving import play_randomly, start
from tui.cli.commands import build_app


def run(*arguments):
    return CliRunner().invoke(build_app(), arguments)


@pytest.mark.parametrize("arguments", [[], ["play", "throne-room"]])
def test_without_a_terminal_it_says_so_and_does_not_wait(arguments):
    command = [sys.executable, "-m", "tui.cli", *arguments]
    done = subprocess.run(command, stdin=subprocess.PIPE, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (1, "")
    assert "needs a terminal" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["play", "throne-room", "--seats", "you,nromal"], 2, "did you mean `normal`"),
        (["resume"], 1, "no unfinished game"),
        (["resume", "absent.json"], 1, "no saved game at absent.json"),
        (["replay", "absent.json"], 1, "no saved game at absent.json"),
    ],
)
def test_mistakes_are_explained(arguments, status, words):
    done = run(*arguments)
    assert done.exit_code == status
    assert words in done.stderr


def test_replay_finds_the_latest_game_and_checks_the_seat():
    play_randomly(start("throne-room"), 1).close()
    done = run("replay", "--seat", "2")
    assert done.exit_code == 2
    assert "there is no seat 2" in done.stderr
