"""A long game's file is added to in place, and is whole whenever the writing stops."""

import os
import sys
from dataclasses import replace

import pytest

from interpreter.match import Match
from interpreter.records import SaveError, Step, delete_save, dumps, read
from interpreter.records.appending import Appender
from interpreter.records.files import SaveFile
from tests.interpreter.match.support import start


class PowerCut(BaseException):
    pass


def longer(record, moves=1):
    more = (Step(0, f'say "{len(record.steps) + n}"\n ]', outcomes=("é",)) for n in range(moves))
    return replace(record, steps=(*record.steps, *more))


@pytest.fixture
def saved(tmp_path):
    record, file = longer(start(tmp_path).record, 2000), SaveFile(tmp_path / "saves" / "long.json")
    file.write(record)
    yield record, file
    file.release()


def test_the_file_is_always_what_writing_it_whole_would_give(saved):
    record, file = saved
    changes = [
        (longer, True),
        (lambda record: replace(record, early=(Step(1, "bid 1"),)), True),
        (lambda record: replace(longer(record, 3), early=(), finished=True), True),
        (lambda record: replace(record, steps=record.steps[:-2], undone=record.steps[-2:]), False),
        (lambda record: replace(longer(record), undone=()), True),
        (lambda record: replace(record, title="Renamed"), False),
        (lambda record: replace(record, steps=(Step(1, "other"), *record.steps[1:])), False),
    ]
    for change, is_in_place in changes:
        before, record = file.path.stat().st_ino, change(record)
        file.write(record)
        assert file.path.read_bytes() == dumps(record).encode()
        assert (file.path.stat().st_ino == before) == is_in_place
    assert sorted(path.name for path in file.path.parent.iterdir()) == [".long.json.lock", "long.json"]


@pytest.mark.parametrize("meddle", [lambda path: path.unlink(), lambda path: path.write_text("{}")])
def test_a_file_that_someone_changed_is_written_whole(saved, meddle):
    record, file = saved
    meddle(file.path)
    file.write(longer(record))
    assert read(file.path) == longer(record)


@pytest.mark.slow
@pytest.mark.parametrize("written", [0, 1, 50, 400, 10**6])
def test_a_power_cut_in_the_new_ending_loses_nothing(saved, monkeypatch, written):
    record, file = saved

    def cut(appender, opened, text):
        opened.seek(appender._body_bytes)
        opened.write(text[:written])
        raise PowerCut

    with monkeypatch.context() as patch, pytest.raises(PowerCut):
        patch.setattr(Appender, "_end_with", cut)
        file.write(longer(record))
    assert read(file.path) == longer(record)
    file.release()
    delete_save(file.path)
    assert list(file.path.parent.iterdir()) == []


@pytest.mark.parametrize("written", [0, 5, 400])
def test_a_power_cut_before_that_leaves_the_last_move(saved, monkeypatch, written):
    record, file = saved

    def cut(descriptor):
        os.ftruncate(descriptor, written)
        raise PowerCut

    with monkeypatch.context() as patch, pytest.raises(PowerCut):
        patch.setattr("os.fsync", cut)
        file.write(longer(record))
    assert read(file.path) == record


@pytest.mark.skipif(sys.platform == "win32", reason="flushes no folder")
@pytest.mark.parametrize("successes", [0, 2])
def test_a_full_disk_leaves_the_file_as_it_was(saved, monkeypatch, successes):
    record, file = saved
    allowed = [None] * successes

    def fill(descriptor):
        if not allowed:
            raise OSError(28, "No space left on device")
        allowed.pop()

    with monkeypatch.context() as patch, pytest.raises(SaveError, match="No space"):
        patch.setattr("os.fsync", fill)
        file.write(longer(record))
    assert (read(file.path), file.path.read_bytes()) == (record, dumps(record).encode())
    file.write(longer(record, 2))
    assert read(file.path) == longer(record, 2)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_save_remembers_a_folder_whose_name_is_not_utf8(tmp_path):
    folder = tmp_path / os.fsdecode(b"100%41 caf\xe9")
    folder.mkdir()
    match = start(folder)
    match.saved.move(0, "rest", person=True)
    match.close()
    resumed = Match.resume(match.path)
    resumed.close()
    assert resumed.record.origin.files == (str(folder / "game.yaml"),)
