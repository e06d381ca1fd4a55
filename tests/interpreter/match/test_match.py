import asyncio
import json
import os

import pytest

from interpreter.contracts.table import Refused
from interpreter.match import Match, Replay, Setup
from interpreter.records import read
from tests.interpreter.match.support import (
    BIDDING,
    FAULTY,
    Heard,
    fill_the_disk,
    in_loop,
    moves,
    running,
    start,
    until,
)


def test_by_default_you_sit_with_bots():
    match = Match.start(Setup("four-kingdoms", names=["Ann\x1b[2J", " "]))
    assert [(seat.name, seat.kind) for seat in match.seats][:2] == [
        ("Ann\ufffd[2J", "you"),
        ("Player 2", "normal"),
    ]
    assert match.own_seats == [0]
    assert not match.path.exists()


def test_namesakes_are_told_apart():
    match = Match.start(Setup("four-kingdoms", names=["Ann", "Bo", "Ann"]))
    assert [seat.name for seat in match.seats] == ["Ann 1", "Bo", "Ann 3", "Player 4"]


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        ({"seats": ["you", "you", "nromal"]}, "did you mean `normal`"),
        ({"seats": ["you", "you", "os:system"]}, "not a kind of seat"),
        ({"seats": ["you", "you", "you"], "players": 4}, "4 players but 3 seats"),
        ({"names": list("abcde")}, "5 names for 4 players"),
        ({"seed": -1}, "from 0 up"),
    ],
)
def test_a_bad_setup_is_refused(setup, reason):
    with pytest.raises(Refused, match=reason):
        Match.start(Setup("four-kingdoms", **setup))


@in_loop
async def test_a_refused_move_says_why_and_changes_nothing(tmp_path):
    match = start(tmp_path, "you")
    await match.play(0, "draw")
    await match.play(0, "draw")
    view, saved = match.view(0), match.path.read_bytes()
    with pytest.raises(Refused, match="Your hand is full"):
        await match.play(0, "draw")
    assert (match.saved.view(0), match.path.read_bytes()) == (view, saved)
    await match.play(0, "rest")
    with pytest.raises(Refused, match="The game is over"):
        await match.play(0, "rest")


@in_loop
async def test_a_failing_rule_is_shown_and_the_game_goes_on(tmp_path):
    match = start(tmp_path, rules=FAULTY)
    heard = Heard(match)
    with pytest.raises(Refused, match="A rule failed"):
        await match.play(0, "rest")
    assert heard.notices("game.yaml")[0].severity == "rules"
    await match.play(0, "draw")
    assert moves(match) == ["draw"]


@in_loop
async def test_bots_play_the_same_game_from_the_same_seed(tmp_path):
    games = []
    for seed in (1, 1, 2):
        match = start(tmp_path, "random,mcts:20", seed=seed, options={"rounds": 8})
        async with running(match) as heard:
            await until(lambda: match.record.finished)  # noqa: B023
        assert not heard.notices()
        games.append(moves(match))
    assert games[0] == games[1] != games[2]


@in_loop
async def test_an_undo_interrupts_a_bot_and_quitting_ends_its_process(tmp_path):
    match = start(tmp_path, "you,mcts:1000000", options={"rounds": 50})
    async with running(match):
        await match.play(0, "rest")
        process = await until(lambda: match._advisers._moves._process)
        await match.undo(0)
        await match.play(0, "draw")
        assert moves(match) == ["draw"]
    with pytest.raises(ProcessLookupError):
        os.kill(process.pid, 0)


@in_loop
async def test_hints_are_legal_moves_for_the_seat_to_move(tmp_path):
    match = start(tmp_path, options={"rounds": 1})
    async with running(match):
        hints = await match.hints(0)
        assert hints[0].move == "rest"
        assert all(0 <= hint.chance <= 1 for hint in hints)
        with pytest.raises(Refused, match="your own turn"):
            await match.hints(1)


PLUG_INS = """\
class Last:
    def __init__(self, seed=None):
        pass

    def choose(self, state):
        print("thinking")
        return state.legal_moves()[-1]

class Broken(Last):
    def choose(self, state):
        raise KeyError("oops")
"""


@in_loop
async def test_a_users_bot_comes_from_the_command_line_and_never_from_a_save(tmp_path, monkeypatch):
    (tmp_path / "table_bots.py").write_text(PLUG_INS)
    monkeypatch.chdir(tmp_path)
    match = start(tmp_path, "table_bots:Last,table_bots:Broken", plug_ins=True)
    async with running(match) as heard:
        await until(lambda: match.record.finished)
    assert moves(match)[::2] == ["rest"] * 3
    assert len(heard.notices("oops")) == 1

    resumed = Match.resume(match.path)
    async with running(resumed) as heard:
        assert [seat.kind for seat in resumed.seats] == ["normal", "normal"]
        assert heard.notices("--seats")
    assert Match.resume(match.path, ["table_bots:Last", "you"]).seats[0].kind == "table_bots:Last"


@in_loop
async def test_early_answers_are_saved_and_hidden_until_all_are_in(tmp_path):
    match = start(tmp_path, "you,you,you", BIDDING)
    await match.play(2, "bid 7")
    await match.play(0, "bid 1")
    with pytest.raises(Refused, match="already chosen"):
        await match.play(2, "bid 8")
    match.close()

    match = Match.resume(match.path)
    assert match.view(1)["turn"]["waiting"] == [1]
    assert match.view(0)["moves"] == match.view(1)["log"] == []
    await match.play(1, "bid 4")
    assert moves(match) == ["bid 1", "bid 4", "bid 7"]


@in_loop
async def test_bots_answer_a_simultaneous_choice_without_waiting(tmp_path):
    match = start(tmp_path, "you,random,mcts:50", BIDDING)
    async with running(match) as heard:
        await until(lambda: match.view(0)["turn"]["waiting"] == [0])
        await match.play(0, "bid 2")
    assert len(moves(match)) == 3
    assert not heard.notices()


@in_loop
async def test_a_full_disk_refuses_a_move_and_harms_nothing(tmp_path, monkeypatch):
    match = start(tmp_path)
    await match.play(0, "draw")
    saved, view = match.path.read_bytes(), match.view(1)
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        for request in (match.play(1, "draw"), match.undo(0)):
            with pytest.raises(Refused, match="No space left"):
                await request
    assert (match.path.read_bytes(), match.saved.view(1)) == (saved, view)
    await match.play(1, "throw")
    match.close()
    assert list(match.path.parent.iterdir()) == [match.path]
    assert len(read(match.path).steps) == 2


@in_loop
async def test_a_bot_moves_once_the_disk_has_room(tmp_path, monkeypatch):
    monkeypatch.setattr("interpreter.match.match._SECONDS_BETWEEN_RETRIES", 0.001)
    match = start(tmp_path, "random,you")
    async with running(match) as heard:
        with monkeypatch.context() as patch:
            fill_the_disk(patch)
            await until(heard.notices)
            await asyncio.sleep(0.02)
        await until(lambda: moves(match))
    assert len(heard.notices("No space left")) == 1


@in_loop
async def test_a_replay_shows_each_seat_what_it_saw(tmp_path):
    match = start(tmp_path, options={"rounds": 40})
    seen = [[match.view(seat) for seat in (0, 1, None)]]
    for number, move in enumerate(["draw"] * 2 + ["throw"] * 70):
        await match.play(number % 2, move)
        seen.append([match.view(seat) for seat in (0, 1, None)])
    replay = Replay.open(match.path)
    for position in (72, 0, 33, 32, 31, 64, 1):
        replay.go(position)
        assert [replay.view(seat) for seat in (0, 1, None)] == [
            view | {"moves": []} for view in seen[position]
        ]
    replay.go(999)
    assert replay.position == replay.length == 72
    with pytest.raises(Refused, match="replay"):
        await replay.play(0, "rest")


RECITER = """\
import json

class Reciter:
    def __init__(self, seed=None):
        pass

    def choose(self, state):
        with open("seen.txt", "a") as file:
            print(json.dumps(state.view(state.player).to_dict()), file=file)
        return "throw"
"""


@in_loop
async def test_a_bots_process_is_sent_only_new_moves_and_still_sees_the_true_game(tmp_path, monkeypatch):
    (tmp_path / "reciter.py").write_text(RECITER)
    monkeypatch.chdir(tmp_path)
    match = start(tmp_path, "you,reciter:Reciter", options={"rounds": 9}, plug_ins=True)
    thinker, sent, expected = match._advisers._moves, [], []
    news = thinker._news
    monkeypatch.setattr(thinker, "_news", lambda history: sent.append(news(history)) or sent[-1])
    async with running(match):
        for move in ["draw", "throw", "rest", "undo", "draw", "throw"]:
            if move == "undo":
                await match.undo(0)
                continue
            await match.play(0, move)
            expected.append(json.dumps(match.view(1)))
            await until(lambda: match.saved.waiting == [0])
    assert (tmp_path / "seen.txt").read_text().splitlines() == expected
    assert [len(steps) for _, steps in sent] == [0, 2, 2, 0, 2]
