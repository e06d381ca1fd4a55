"""A longer game costs more to open only in step with its moves, and no more for each move or step."""

import random
import sys
import tracemalloc

import pytest

from interpreter.match import Match, Replay
from interpreter.records import Step, read
from interpreter.records.history import History
from tests.support.long_game import save_after

SHORT, LONG = 600, 600 + 8 * 256


@pytest.fixture(scope="module")
def saves(tmp_path_factory):
    folder = tmp_path_factory.mktemp("long")
    return [save_after(moves, folder) for moves in (SHORT, LONG)]


def calls_in(work):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    before = sys.getprofile()
    sys.setprofile(count)
    try:
        work()
    finally:
        sys.setprofile(before)
    return calls


def play_on(play, moves):
    for _ in range(moves):
        seat = play.waiting[0]
        play.move(seat, str(play.history.now.legal_moves(seat)[0]), person=True)
        play.view(seat)


def bytes_written():
    with open("/proc/self/io") as counts:  # noqa: PTH123
        return int(dict(line.split(": ") for line in counts)["wchar"])


@pytest.mark.slow
def test_opening_takes_memory_in_step_with_the_moves(saves):
    peaks = []
    for path in saves:
        record = read(path)
        tracemalloc.start()
        try:
            History.of(record, "save")
            peaks.append(tracemalloc.get_traced_memory()[1] / len(record.steps))
        finally:
            tracemalloc.stop()
    assert peaks[1] < 1.1 * peaks[0]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="asks the kernel how much was written")
def test_a_late_move_does_and_writes_no_more_than_an_early_one(saves, tmp_path):
    calls, written = [], []
    for path in saves:
        (copy := tmp_path / path.name).write_bytes(path.read_bytes())
        match = Match.resume(copy)
        play_on(match.saved, 4)
        before = bytes_written()
        calls.append(calls_in(lambda play=match.saved: play_on(play, 46)))
        written.append(bytes_written() - before)
        match.close()
        assert read(copy) == match.record
    assert calls[1] < 1.2 * calls[0]
    assert 0 < written[1] < 1.2 * written[0]


@pytest.mark.slow
def test_a_late_step_of_a_replay_does_no_more_than_an_early_one(saves):
    def step_about(replay):
        for back in [*range(0, 300, 10), *range(300, 280, -1)]:
            replay.go(replay.length - back)
            replay.view(0)

    calls = []
    for path in saves:
        replay = Replay.open(path)
        replay.go(replay.length)
        replay.view(0)
        calls.append(calls_in(lambda replay=replay: step_about(replay)))
    assert calls[1] < 1.2 * calls[0]


def test_any_position_is_found_again_after_undoing_and_playing_differently(saves):
    history, rng = History.of(read(saves[0]), "save"), random.Random(1)
    for _ in range(6):
        history.truncate(len(history.steps) - rng.randrange(150))
        for _ in range(80):
            history.append(Step(0, str(rng.choice(history.now.legal_moves()))))
        for moves in rng.sample(range(1, len(history.steps)), 3):
            assert history.position(moves).digest() == history.steps[moves - 1].digest
        assert history.position(len(history.steps)).digest() == history.now.digest()
