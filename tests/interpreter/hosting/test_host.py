import pytest

from interpreter.contracts.table import Refused, Withdrawn
from interpreter.match import Match
from interpreter.records import read
from tests.interpreter.hosting.support import Raw, hosting
from tests.interpreter.match.support import (
    BIDDING,
    DRAWING,
    FAULTY,
    fill_the_disk,
    in_loop,
    moves,
    start,
    until,
)


def known_cards(state):
    places = [place for place in state["view"]["places"] if place["zone"] != "cup"]
    return {place["name"] for place in places for card in place["cards"] if card["face"]}


@in_loop
async def test_each_client_sees_its_own_seat_and_a_spectator_none(tmp_path):
    async with hosting(start(tmp_path, "you,guest,guest")) as host:
        assert [invitation.seat for invitation in host.invitations] == [1, 2, None]
        assert all(invitation.address.startswith("ws://127.0.0.1:") for invitation in host.invitations)
        second, third, watcher = [await Raw.join(host, seat) for seat in (1, 2, None)]
        await host.play(0, "draw")
        await second.move("draw")
        assert len(read(host.match.path).steps) == 2
        assert known_cards(second.state) == {"p2.hand"}
        assert (
            known_cards((await third.caught_up()).state)
            == known_cards((await watcher.caught_up()).state)
            == set()
        )
        assert [bool(client.state["view"]["moves"]) for client in (second, third, watcher)] == [
            False,
            True,
            False,
        ]
        assert (await watcher.move("rest"))["code"] == (await watcher.request("undo"))["code"] == "spectator"
        with pytest.raises(Refused, match="not played from this screen"):
            await host.play(2, "rest")
        with pytest.raises(Refused, match="not played from this screen"):
            host.view(1)


@in_loop
async def test_bad_moves_are_refused_with_a_reason_and_change_nothing(tmp_path):
    async with hosting(start(tmp_path, "guest,guest")) as host:
        first, second = await Raw.join(host, 0), await Raw.join(host, 1)
        old_ask = first.state["ask"]
        out_of_turn = await second.request("move", ask=old_ask, move="rest", seat=0)
        assert (out_of_turn["code"], out_of_turn["reason"]) == ("turn", "It is not your turn.")
        for client in (first, second, first, second):
            assert (await client.move("draw"))["type"] == "ok"
        saved = host.match.path.read_bytes()
        illegal = await first.move("draw")
        assert illegal["code"] == "illegal"
        assert "Your hand is full" in illegal["reason"]
        for ask in (old_ask, None):
            assert (await first.request("move", ask=ask, move="rest"))["code"] == "stale"
        assert host.match.path.read_bytes() == saved


@in_loop
async def test_a_move_made_before_an_undo_is_stale_after_it(tmp_path):
    async with hosting(start(tmp_path, "guest")) as host:
        client = await Raw.join(host, 0)
        ask = client.state["ask"]
        await client.move("rest")
        assert (await client.request("move", ask=ask, move="rest"))["code"] == "stale"
        await client.request("undo")
        assert (client.state["log_from"], moves(host.match)) == (0, [])
        assert (await client.request("move", ask=ask, move="rest"))["code"] == "stale"


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0)])
@in_loop
async def test_simultaneous_answers_count_in_any_order(tmp_path, order):
    async with hosting(start(tmp_path, "guest,guest,guest", BIDDING)) as host:
        clients = [await Raw.join(host, seat) for seat in range(3)]
        asks = [client.state["ask"] for client in clients]
        for seat in order:
            assert (await clients[seat].request("move", ask=asks[seat], move=f"bid {seat + 4}"))[
                "type"
            ] == "ok"
        assert moves(host.match) == ["bid 4", "bid 5", "bid 6"]


@in_loop
async def test_undo_needs_everyones_consent_and_says_what_was_seen(tmp_path):
    async with hosting(start(tmp_path, "guest,you,guest,random")) as host:
        first, third = await Raw.join(host, 0, name="Ann"), await Raw.join(host, 2)
        await first.move("draw")
        await first.request("undo")
        [question] = host.heard.questions()
        assert question.text.split("\n\n") == [
            "Ann asks to undo their own move. That takes back something that was seen. Allow it?",
            "· Ann: Draw",
        ]
        assert (await first.request("answer", question=question.number, yes=True))["code"] == "unable"
        await host.answer(question, True)
        await third.socket.close()
        await until(lambda: host.seats[2].away)
        assert moves(host.match) == ["draw"]
        third = await Raw.join(host, 2)
        await third.agree()
        assert moves(host.match) == []

        await host.redo(1)
        await first.agree()
        assert moves(host.match) == []
        await third.agree()
        assert moves(host.match) == ["draw"]


@in_loop
async def test_an_undo_is_dropped_by_a_no_or_by_the_next_move(tmp_path):
    async with hosting(start(tmp_path, "guest,guest,you")) as host:
        first, second = await Raw.join(host, 0), await Raw.join(host, 1)
        await first.move("rest")
        await first.request("undo")
        assert "nothing that was hidden" in host.heard.questions()[0].text
        await second.agree(False)
        assert Withdrawn(1) in host.heard
        assert "already turned down" in (await first.request("undo"))["reason"]
        await second.request("undo")
        await second.move("rest")
        assert Withdrawn(2) in host.heard
        assert (await first.agree())["code"] == "unable"
        assert moves(host.match) == ["rest", "rest"]


@in_loop
async def test_consent_is_asked_again_if_a_bot_shows_something_meanwhile(tmp_path):
    async with hosting(start(tmp_path, "guest,random,you", DRAWING)) as host:
        host.match.pace = 1000
        first = await Raw.join(host, 0)
        await first.move("rest")
        await first.request("undo")
        with host.match.changing():
            host.match.saved.move(1, "throw", person=False)
        assert ["was seen" in question.text for question in host.heard.questions()] == [False, True]


@in_loop
async def test_an_absent_seat_goes_to_a_bot_and_back(tmp_path):
    async with hosting(start(tmp_path, "guest,guest")) as host:
        first, second = await Raw.join(host, 0), await Raw.join(host, 1)
        with pytest.raises(Refused, match="who is away"):
            await host.hand_to_bot(0)
        first.socket.transport.abort()
        await until(lambda: second.state["seats"][0]["away"])
        with pytest.raises(Refused, match="no bot named"):
            await host.hand_to_bot(0, "os:system")
        await host.hand_to_bot(0, "random")
        await until(lambda: second.state["ask"])
        first = await Raw.join(host, 0)
        await second.move("rest")
        assert (await first.move("rest"))["type"] == "ok"
        assert [step.person for step in host.match.record.steps] == [False, True, True]


@in_loop
async def test_a_bot_moves_for_a_silent_guest_when_time_is_up(tmp_path):
    async with hosting(start(tmp_path, "guest", options={"rounds": 2}), turn_seconds=500) as host:
        assert host.seconds_left is None
        silent = await Raw.join(host, 0)
        assert 0 < silent.state["seconds_left"] <= 500
        await host.limit_turns(0.01)
        await until(lambda: silent.state["view"]["result"])
        assert len([notice for notice in silent.of("notice") if "Time is up" in notice["text"]]) == 2


@in_loop
async def test_a_guest_who_stays_away_is_replaced(tmp_path):
    async with hosting(start(tmp_path, "guest,you"), away_seconds=0.01) as host:
        await until(lambda: moves(host.match))
        assert host.seats[0].stand_in == "normal"


@in_loop
async def test_no_clock_runs_while_everyone_is_away(tmp_path):
    async with hosting(start(tmp_path, "guest,guest"), turn_seconds=500, away_seconds=500) as host:
        client = await Raw.join(host, 0)
        await client.move("rest")
        assert host.seconds_left and host._away_timers[1].seconds_left
        await client.socket.close()
        await until(lambda: host.seats[0].away)
        assert host.seconds_left is host._away_timers[1].seconds_left is None


@in_loop
async def test_a_time_limit_outlasts_a_restart_until_it_is_set_to_zero(tmp_path):
    async with hosting(start(tmp_path, "guest"), turn_seconds=500) as host:
        path = host.match.path
    for given, kept in [(None, 500), (0, None)]:
        async with hosting(Match.resume(path), turn_seconds=given):
            assert read(path).hosting.turn_seconds == kept


@in_loop
async def test_guests_hear_of_a_fault_or_a_full_disk_without_the_details(tmp_path, monkeypatch):
    async with hosting(start(tmp_path, "guest", FAULTY, seed=918273645)) as host:
        client = await Raw.join(host, 0)
        assert (await client.move("rest"))["code"] == "unable"
        fill_the_disk(monkeypatch)
        assert "could not save" in (await client.move("draw"))["reason"]
        assert host.heard.notices("918273645")
        assert host.heard.notices(str(host.match.path.parent))
        for secret in ("918273645", "game.yaml", str(host.match.path.parent)):
            assert secret not in "".join(client.texts)
        assert moves(host.match) == []


@in_loop
async def test_an_edit_reaches_the_guests(tmp_path):
    async with hosting(start(tmp_path, "you,guest")) as host:
        client = await Raw.join(host, 1)
        (tmp_path / "game.yaml").write_text(DRAWING.replace("Drawing", "Sketching"))
        await until(lambda: client.state["view"]["title"] == "Sketching")
        assert client.of("rules")[-1]["rulebook"]["title"] == "Sketching"
