import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import rulesdsl
from interpreter import Game
from interpreter.match import Match, Replay
from interpreter.records import SaveError, delete_save, dumps, list_saves, read, record_of, write
from interpreter.records.format import FORMAT
from tests.interpreter.match.support import in_loop, moves, start

FROZEN = Path(__file__).parent / "frozen"


@pytest.fixture
def saved(tmp_path):
    match = start(tmp_path)
    for number, move in enumerate(["draw", "throw", "rest"]):
        match.saved.move(number % 2, move, person=True)
    match.close()
    return match.path


def edit(path, change):
    data = json.loads(path.read_text())
    change(data)
    path.write_text(json.dumps(data))


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
@in_loop
async def test_a_save_of_each_format_still_opens_and_plays_on(version, tmp_path):
    path = tmp_path / "old.json"
    path.write_bytes((FROZEN / f"format-{version}.json").read_bytes())
    match = Match.resume(path)
    assert [seat.name for seat in match.seats] == ["Ann", "Bo", "Player 3"]
    assert len(moves(match)) == 20
    await match.redo(0)
    while turn := match.view(None)["turn"]:
        match.saved.move(turn["seat"], match.view(turn["seat"])["moves"][0]["text"], person=True)
        match._changed()
    assert read(path).finished


@in_loop
async def test_a_save_opens_after_its_rules_are_deleted_and_has_the_same_future(saved, tmp_path):
    unbroken = start(tmp_path)
    for number, move in enumerate(["draw", "throw", "rest", "throw", "draw"]):
        await unbroken.play(number % 2, move)
    (tmp_path / "game.yaml").unlink()
    resumed = Match.resume(saved)
    await resumed.play(1, "throw")
    await resumed.play(0, "draw")
    assert resumed.view(0) == unbroken.view(0)


def test_the_outcomes_decide_a_saved_game_and_not_the_seed(saved):
    before = Replay.open(saved)
    edit(saved, lambda data: data.update(seed="12345"))
    after = Replay.open(saved)
    before.go(3)
    after.go(3)
    assert before.view(0) == after.view(0)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda data: data.update(rulesdsl_save=FORMAT + 1), "Upgrade rulesdsl"),
        (lambda data: data.pop("rulesdsl_save"), "is not a saved game"),
        (lambda data: data.update(seed=7), "damaged: its seed"),
        (lambda data: data.update(seats=[]), "damaged"),
        (lambda data: data.update(bundle=None), "damaged: its rules"),
        (lambda data: data.update(opening=[], seed="8"), "does not start in the position"),
        (lambda data: data["steps"][2].update(move="draw"), "move 3 does not lead"),
        (lambda data: data["steps"][0].update(move="fly\x1b"), "move 1, `fly\ufffd`, cannot be made"),
        (lambda data: data.update(early=[{"seat": 0, "move": "rest"}]), "choice that is not being made"),
    ],
)
def test_a_bad_save_gets_a_clear_message_and_is_left_alone(saved, change, reason):
    edit(saved, change)
    before = saved.read_bytes()
    with pytest.raises(SaveError, match=reason) as caught:
        Match.resume(saved)
    assert saved.name in str(caught.value)
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


@pytest.mark.parametrize("text", [b"", b"\xff\xfe", b"[" * 100_000, b'{"rulesdsl_save": 1, "ti'])
def test_a_wrecked_file_is_listed_with_its_problem_beside_the_good_ones(saved, text):
    (saved.parent / "wrecked.json").write_bytes(text)
    good, bad = sorted(list_saves(), key=lambda save: save.path != saved)
    assert (good.title, good.moves, good.finished, good.problem) == ("Drawing", 3, False, None)
    assert "wrecked.json is damaged" in bad.problem


def paths_in(data, path=()):
    children = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else []
    for key, child in children:
        yield (*path, key)
        yield from paths_in(child, (*path, key))


@pytest.mark.slow
@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_any_changed_value_opens_or_is_refused(saved, data):
    document = parent = json.loads(saved.read_text())
    *route, key = data.draw(st.sampled_from(list(paths_in(document))))
    for part in route:
        parent = parent[part]
    parent[key] = data.draw(st.sampled_from([None, -1, 10**30, "", "roll gives", "\0", [], [[]], {}, True]))
    changed = saved.with_name("changed.json")
    changed.write_text(json.dumps(document))
    try:
        match = Match.resume(changed)
    except SaveError as error:
        assert "changed.json" in str(error)
    else:
        match.close()
        assert match.view(0)["title"] == "Drawing"


@in_loop
async def test_two_tables_never_share_a_file(saved, tmp_path):
    first = Match.resume(saved)
    for attempt in (Match.resume, delete_save):
        with pytest.raises(SaveError, match="open at another table"):
            attempt(saved)
    assert Replay.open(saved).length == 3
    twins = [start(tmp_path), start(tmp_path)]
    for twin in twins:
        await twin.play(0, "rest")
    assert len(list_saves()) == 3
    first.close()
    delete_save(saved)
    assert len(list_saves()) == 2


ENDLESS_PLAYER = """
import asyncio, sys
from interpreter.match import Match, Setup
match = Match.start(Setup(sys.argv[1], options={"rounds": 999}, seats=["you"]))
print(match.path, flush=True)
for count in range(1, 999):
    asyncio.run(match.play(0, "throw"))
    print(count, flush=True)
input()
"""


def test_kill_9_loses_no_move_that_was_shown(saved, tmp_path):
    command = [sys.executable, "-c", ENDLESS_PLAYER, tmp_path / "game.yaml"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as player:
        path = player.stdout.readline().strip()
        counts = [player.stdout.readline() for _ in range(40)]
        player.kill()
        counts += player.stdout.read().split()
    assert len(moves(Match.resume(path))) - int(counts[-1]) in (0, 1)


def test_a_simulated_game_can_be_written_and_replayed(tmp_path):
    game = Game(rulesdsl.load("four-kingdoms", ["jester"]), 3)
    state, played = game.start(2**127), []
    while state.result is None:
        played.append(state.legal_moves()[-1])
        state.apply(played[-1])
    record = record_of(game, 2**127, played, ["random"] * 3)
    write(tmp_path / "kept.json", record)
    assert dumps(read(tmp_path / "kept.json")) == dumps(record)
    replay = Replay.open(tmp_path / "kept.json")
    replay.go(len(played))
    assert replay.view(None)["result"]["winners"] == list(state.result.winners)
