"""What Windows and macOS do differently, acted out on any system."""

import errno
import io
import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from interpreter.match import Match, Setup
from interpreter.records import SaveError, read, write
from rulesdsl import drafts
from rulesdsl.shell import typed
from tests.interpreter.playtest.support import RACE
from tests.tui.cli.running import rulesdsl
from tui import streams
from tui.app.base import BaseApp
from tui.cli.commands import build_app

SIMULATE = "simulate", str(RACE), "--games", "20", "--seed", "1", "--jobs", "1", "--csv", "rows.csv"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def hold(monkeypatch):
    """Has another program keep a file open, as on Windows, through that many tries to replace it."""
    monkeypatch.setattr(drafts, "OPEN_FILES_ARE_LOCKED", True)
    monkeypatch.setattr(drafts, "_PAUSES_IN_SECONDS", (0, 0, 0))
    replace = Path.replace

    def hold(name, tries=1000):
        refusals = iter(range(tries))

        def refuse(*_):
            raise PermissionError(errno.EACCES, "Access is denied")

        def replace_unless_held(draft, path):
            is_held = path.name == name and next(refusals, None) is not None
            return (refuse if is_held else replace)(draft, path)

        monkeypatch.setattr(Path, "replace", replace_unless_held)
        monkeypatch.setattr("shutil.copyfile", refuse)

    return hold


def a_record():
    match = Match.start(Setup("tic-tac-toe", seats=["you", "you"]))
    match.close()
    return match.record


def test_a_save_waits_a_moment_for_a_program_that_is_reading_it(hold):
    Path("game.json").write_text("old")
    hold("game.json", tries=3)
    write("game.json", record := a_record())
    assert read("game.json").seed == record.seed


def test_a_save_that_stays_open_elsewhere_says_so_and_is_left_whole(hold):
    Path("game.json").write_text("old")
    hold("game.json")
    with pytest.raises(SaveError, match=r"another program has game\.json open"):
        write("game.json", a_record())
    assert [(each.name, each.read_text()) for each in Path().iterdir()] == [("game.json", "old")]


def test_a_csv_that_is_open_in_excel_is_refused_before_the_run(hold, monkeypatch):
    Path("rows.csv").write_text("old")
    open_file = Path.open

    def open_unless_held(path, mode="r", *more, **named):
        if path.name == "rows.csv" and mode != "r":
            raise PermissionError(errno.EACCES, "Permission denied")
        return open_file(path, mode, *more, **named)

    monkeypatch.setattr(Path, "open", open_unless_held)
    ran = rulesdsl(*SIMULATE)
    assert (ran.status, ran.out) == (2, "") and "such as Excel, has it open" in ran.err


def test_rows_go_beside_a_csv_that_was_opened_during_the_run(hold):
    Path("rows.csv").write_text("old")
    hold("rows.csv")
    ran = rulesdsl(*SIMULATE)
    assert ran.status == 1 and "Wrote rows-2.csv" in ran.err
    assert Path("rows.csv").read_text() == "old"
    assert len(Path("rows-2.csv").read_text().splitlines()) == 21


@pytest.mark.parametrize(("works", "calls"), [(True, ["full"]), (False, ["full", "plain"])])
def test_macos_is_asked_to_empty_the_drives_cache(monkeypatch, works, calls):
    made = []

    def control(descriptor, command):
        made.append(command)
        if not works:
            raise OSError(errno.ENOTSUP, "Operation not supported")

    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=control, F_FULLFSYNC="full"))
        patch.setattr("os.fsync", lambda descriptor: made.append("plain"))
        patch.setattr("sys.platform", "darwin")
        drafts.sync(1)
    assert made == calls


def test_printed_commands_have_the_quotes_of_windows():
    words = "rulesdsl", r"C:\Users\Zoë\a.json", "--from", 'Ann\'s "best" game', "C:\\my games\\", "a&b"
    expected = r'''rulesdsl C:\Users\Zoë\a.json --from "Ann's ""best"" game" "C:\my games\\" "a&b"'''
    assert typed(*words, windows=True) == expected


def test_piped_output_keeps_its_suits(monkeypatch):
    monkeypatch.setattr(streams, "_PIPES_HAVE_A_CODE_PAGE", True)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252")
    print("2♠", end="", file=streams.Guarded(pipe), flush=True)
    assert pipe.buffer.getvalue() == "2♠".encode()


def test_the_schema_can_be_written_without_a_shell():
    assert rulesdsl("schema", "--output", "rules.json").status == 0
    assert json.loads(Path("rules.json").read_bytes().decode()) == json.loads(rulesdsl("schema").out)
    Path("mine.yaml").write_text("mine")
    assert rulesdsl("schema", "--output", "mine.yaml").status == 2
    assert Path("mine.yaml").read_text() == "mine"


@pytest.mark.parametrize(
    ("variable", "clipboard_works", "is_copied"),
    [(None, True, True), (None, False, False), ("SSH_CONNECTION", True, False)],
)
def test_text_counts_as_copied_only_if_it_reached_the_users_clipboard(
    monkeypatch, variable, clipboard_works, is_copied
):
    clipboard = [""]
    monkeypatch.setattr("pyperclip.copy", clipboard.append if clipboard_works else len)
    monkeypatch.setattr("pyperclip.paste", lambda: clipboard[-1])
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    if variable:
        monkeypatch.setenv(variable, "set")
    assert BaseApp().copy("an invitation") is is_copied
    assert ("an invitation" in clipboard) is is_copied


@pytest.mark.parametrize("command", ["", *(each.name for each in build_app().registered_commands)])
def test_help_names_no_python_types(command):
    shown = rulesdsl(*command.split(), "--help").out
    assert "--help" in shown
    assert not any(f"<{each}" in shown for each in ("bool", "str", "int", "list", "path", "float"))
