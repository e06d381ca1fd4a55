"""Full disks, closed pipes, Ctrl-C and odd folders: a message at worst, and every file whole."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from interpreter.match import Replay
from rulesdsl.shell import typed
from tests.interpreter.playtest.support import RACE, until
from tests.tui.cli.processes import RULESDSL
from tests.tui.cli.running import rulesdsl

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses /dev/full, signals and raw file names")

SIMULATE = "simulate", str(RACE), "--games", "50", "--seed", "1"
FILES = "--html", "page.html", "--csv", "rows.csv", "--xlsx", "rows.xlsx", "--save", "1=game.json"
NAMES = ["game.json", "page.html", "rows.csv", "rows.xlsx"]
NOT_UTF8 = os.fsdecode(b"caf\xe9")


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def process(*arguments, before="", **streams):
    command = [*RULESDSL[:-1], f"{before}\n{RULESDSL[-1]}", *arguments]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run(command, text=True, timeout=200, **streams)


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def write_old_files():
    for name in NAMES:
        Path(name).write_text("old")
    return contents()


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", ["--help", "--version", "list", "schema", "rules pig", "test pig", "new mine", "check absent"]
)
def test_a_full_disk_under_standard_output_gets_one_line(command):
    with Path("/dev/full").open("w") as full:
        ran = process(*command.split(), stdout=full)
    assert ran.stderr == "error: cannot write to standard output: No space left on device\n"
    assert ran.returncode == 1


@pytest.mark.slow
@pytest.mark.parametrize(("trouble", "status"), [("closed pipe", 0), ("full disk", 1), ("no streams", 0)])
def test_files_are_written_whatever_becomes_of_the_terminal(trouble, status):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe, Path("/dev/full").open("w") as full:
        stream = full if trouble == "full disk" else pipe
        closing = (lambda: os.closerange(1, 3)) if trouble == "no streams" else None
        ran = process(*SIMULATE, *FILES, stdout=stream, stderr=stream, preexec_fn=closing)
    assert (ran.returncode, sorted(contents())) == (status, NAMES)
    assert len(Path("rows.csv").read_text().splitlines()) == 51
    assert Replay.open("game.json").length


@pytest.mark.slow
def test_a_terminal_that_hangs_up_leaves_the_games_so_far():
    bot = "import os\nclass Bot:\n    def choose(self, state):\n        open('moves', 'a').write('.')\n"
    Path("marking.py").write_text(f"{bot}        return state.legal_moves()[0]\n")
    flags = "--games", "99999999", "--bots", "marking:Bot", "--jobs", "1", "--csv", "rows.csv"
    with subprocess.Popen(
        [*RULESDSL, "simulate", RACE, *flags],
        stdout=subprocess.DEVNULL,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as running:
        try:
            until(lambda: Path("moves").exists() and Path("moves").stat().st_size > 200)
        finally:
            os.killpg(running.pid, signal.SIGHUP)
    assert running.returncode == 130
    assert len(Path("rows.csv").read_text().splitlines()) > 1


def test_old_files_outlast_new_ones_that_cannot_be_finished(monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    old = write_old_files()
    monkeypatch.setattr("os.fsync", fail)
    ran = rulesdsl(*SIMULATE, *FILES)
    assert (ran.status, ran.err.count("No space left"), contents()) == (1, 4, old)
    assert "Wins by seat" in ran.out


def test_ctrl_c_in_a_slow_file_keeps_the_old_one_and_the_quick_ones(monkeypatch):
    def interrupted(file, *_):
        file.write(b"part")
        signal.raise_signal(signal.SIGINT)

    old = write_old_files()
    monkeypatch.setattr("tui.report.workbook.write_workbook", interrupted)
    ran = rulesdsl(*SIMULATE, *FILES)
    assert (ran.status, sorted(contents())) == (130, NAMES)
    assert [name for name in NAMES if contents()[name] == old[name]] == ["rows.xlsx"]


def test_rows_that_outgrow_their_room_stop_the_run_at_a_whole_game():
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))"
    ran = process(*SIMULATE[:2], "--games", "1000000", "--jobs", "1", "--csv", "rows.csv", before=limit)
    rows = Path("rows.csv").read_text().splitlines()
    assert (ran.returncode, "Set TMPDIR" in ran.stderr, "Traceback" in ran.stderr) == (1, True, False)
    assert f"{len(rows) - 1:,} " in ran.stdout.splitlines()[1]
    assert rows[-1].count(",") == rows[0].count(",")


def test_a_new_file_keeps_the_old_ones_link_and_permissions():
    Path("real.csv").write_text("old")
    Path("real.csv").chmod(0o640)
    Path("link.csv").symlink_to("real.csv")
    rulesdsl(*SIMULATE, "--csv", "link.csv")
    assert Path("link.csv").is_symlink()
    assert (Path("real.csv").read_text()[:5], Path("real.csv").stat().st_mode & 0o777) == ("game,", 0o640)


def test_a_file_that_cannot_be_renamed_over_is_copied_over(monkeypatch):
    def busy(*_):
        raise OSError(errno.EBUSY, "Device or resource busy")

    Path("rows.csv").write_text("old")
    monkeypatch.setattr(Path, "replace", busy)
    assert rulesdsl(*SIMULATE, "--csv", "rows.csv").status == 0
    assert [text[:5] for text in contents().values()] == [b"game,"]


def test_rows_can_follow_the_report_on_standard_output():
    with Path("all.txt").open("w") as file:
        process(*SIMULATE, "--csv", "/dev/stdout", stdout=file)
    report, rows = Path("all.txt").read_text().split("game,seed,")
    assert ("Wins by seat" in report, len(rows.splitlines())) == (True, 51)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--csv", "rules.txt"], "a rule file's name"),
        (["--save", "1=/dev/null"], "an ordinary file"),
        (["--xlsx", "dangling"], "takes no new file"),
        (["--save", "1=out", "--sweep", "players=2,3"], "out-players-3: it is a folder"),
        (["--save", "1=a", "--sweep", "players=2,3", "--csv", "a-players-2"], "the same file"),
        (["--save", "7", "--seed", "1"], "rules-txt-seed-1-game-7.json: it is a folder"),
    ],
)
def test_every_file_is_checked_before_the_run(flags, words):
    Path("rules.txt").write_text(RACE.read_text())
    Path("dangling").symlink_to("nowhere/file")
    for folder in ("out-players-3", "rules-txt-seed-1-game-7.json"):
        Path(folder).mkdir()
    ran = rulesdsl("simulate", "rules.txt", *flags)
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err


def test_a_starter_that_cannot_be_finished_is_not_left_behind():
    ran = process(
        "new", "mine", before="import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))"
    )
    assert (ran.returncode, "cannot be written" in ran.stderr, contents()) == (1, True, {})


INTERRUPTING = """
import signal, sys, time
signal.signal(signal.SIGINT, signal.default_int_handler)

class Interrupting:
    def now(self, *_):
        signal.raise_signal(signal.SIGINT)

    def in_a_class(self):
        type("Owner", (), {{"field": type("Field", (), {{"__set_name__": self.now}})()}})

    def in_a_finaliser(self):
        type("Garbage", (), {{"__del__": self.now}})()
        for _ in range(10_000):
            time.sleep(0.01)

    def find_spec(self, name, *_):
        if name == "{module}":
            sys.meta_path.remove(self)
            self.{when}()

sys.meta_path.insert(0, Interrupting())
"""


@pytest.mark.parametrize("when", ["now", "in_a_class", "in_a_finaliser"])
@pytest.mark.parametrize("module", ["typer", "lark"])
def test_ctrl_c_during_start_up_is_quiet(module, when):
    ran = process(*SIMULATE, before=INTERRUPTING.format(module=module, when=when))
    assert (ran.returncode, ran.stdout, ran.stderr.strip()) == (130, "", "")


def test_commands_work_in_a_folder_whose_name_is_not_utf8(tmp_path, monkeypatch):
    folder = tmp_path / NOT_UTF8
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("RULESDSL_HOME", str(folder / "home"))
    game = folder / f"{NOT_UTF8}.yaml"
    for command in (["new", game], ["list"], ["rules", game], ["test", game]):
        assert rulesdsl(*command).status == 0, command
    ran = rulesdsl("simulate", game, "--games", 5, *FILES[:-1], f"1={folder}/game.json")
    assert ran.status == 0
    assert ran.err.endswith("Wrote rows.xlsx\n") and "caf\\351/game.json'" in ran.err
    refused = rulesdsl("new", "bend", "--extends", game)
    assert (refused.status, Path("bend.yaml").exists()) == (1, False)


@pytest.mark.parametrize("name", ["plain.json", "it's here!", f"{NOT_UTF8}7 'a' \\n!", "line\nbreak"])
def test_a_path_that_we_suggest_can_be_typed(name):
    word = typed(Path(name))
    assert word.isprintable()
    assert subprocess.check_output(["bash", "-c", f"printf %s {word}"]) == os.fsencode(name)
