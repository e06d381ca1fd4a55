import pytest

from interpreter.contracts.table import Refused
from interpreter.match import Match
from tests.interpreter.match.support import BIDDING, Heard, in_loop, moves, running, start, until


@in_loop
async def test_undo_returns_to_the_persons_decision_and_redo_repeats_the_bots(tmp_path):
    match = start(tmp_path, "you,random,random")
    async with running(match):
        with pytest.raises(Refused, match="nothing to undo"):
            await match.undo(0)
        views = [match.view(0)]
        for move in ("throw", "draw"):
            await match.play(0, move)
            await until(lambda: match.view(0)["moves"])
            views.append(match.view(0))
        for request, expected in [(match.undo, 1), (match.undo, 0), (match.redo, 1), (match.redo, 2)]:
            await request(0)
            assert match.view(0) == views[expected]
        with pytest.raises(Refused, match="nothing to redo"):
            await match.redo(0)


@in_loop
async def test_chance_is_not_drawn_again_after_an_undo_or_a_resume(tmp_path):
    match = start(tmp_path, "you")
    await match.play(0, "throw")
    thrown = match.record.steps[0].outcomes
    assert thrown
    await match.undo(0)
    await match.play(0, "rest")
    with pytest.raises(Refused, match="nothing to redo"):
        await match.redo(0)
    match.close()
    match = Match.resume(match.path)
    await match.play(0, "throw")
    assert match.record.steps[1].outcomes == thrown


@in_loop
async def test_redo_survives_a_resume_and_the_same_move_made_by_hand(tmp_path):
    match = start(tmp_path, "you")
    for move in ("draw", "throw", "rest"):
        await match.play(0, move)
    end = match.view(0)
    for _ in range(3):
        await match.undo(0)
    match.close()
    match = Match.resume(match.path)
    await match.play(0, "draw")
    await match.redo(0)
    await match.redo(0)
    assert match.view(0) == end


@pytest.mark.parametrize(("move", "seen"), [("draw", True), ("throw", True), ("rest", False)])
@in_loop
async def test_an_undo_says_when_it_takes_back_something_seen(tmp_path, move, seen):
    match = start(tmp_path)
    heard = Heard(match)
    await match.play(0, move)
    await match.undo(0)
    assert len(heard.notices("undone")) == 1
    assert bool(heard.notices("something that was seen")) == seen


@in_loop
async def test_a_simultaneous_choice_is_undone_by_the_answer_and_then_whole(tmp_path):
    match = start(tmp_path, "you,you,you", BIDDING)
    heard = Heard(match)
    for seat in (2, 1, 0, 1, 0):
        await match.play(seat, f"bid {seat + 1}")
    await match.undo(0)
    assert match.view(0)["turn"]["waiting"] == [0, 2]
    await match.undo(0)
    assert not heard.notices("was seen")
    await match.undo(0)
    assert moves(match) == []
    assert heard.notices("was seen")
    await match.redo(0)
    assert moves(match) == ["bid 1", "bid 2", "bid 3"]
