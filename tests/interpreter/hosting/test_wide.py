"""Wide choices over the network, with clients that pick step by step and with those that need every move."""

import asyncio
import json

import pytest

from interpreter.contracts.table import Refused
from interpreter.hosting import messages as wire
from interpreter.hosting.cleaning import read_from_host
from interpreter.hosting.client import Client
from interpreter.hosting.guest import join
from tests.interpreter.hosting.support import Raw, address, hosting
from tests.interpreter.match.support import in_loop, moves, running, start, until
from tests.support.wide import ANY_CARDS, BETTING

AT_ONCE = BETTING.replace("[ask p1 for turn, ask p2 for turn]", "ask each of players for turn")


def whole_view(match, seat):
    return json.loads(json.dumps(match.saved.history.now.view(seat)))


@in_loop
async def test_our_guest_picks_any_cards_from_small_messages(tmp_path):
    match = start(tmp_path, "guest,guest", ANY_CARDS)
    async with hosting(match) as host:
        other, guest = await Raw.join(host, 1, steps=True), await join(address(host, 0))
        async with running(guest):
            assert guest.view(0)["moves"] == []
            words, (step,) = ["show"], guest.view(0)["wide"]
            while step["options"]:
                words.append(step["options"][-1]["name"])
                step = await guest.step(0, words)
            with pytest.raises(Refused, match="too much"):
                await guest.step(0, [*words, "1"])
            await guest.play(0, step["moves"][0]["text"])
            with pytest.raises(Refused, match="not your turn"):
                await guest.step(0, ["show"])
        assert moves(match) == [" ".join(["show", *reversed(words[1:])])]
        assert len(words) == 16
        assert (await other.caught_up()).state["view"]["wide"]
        assert max(map(len, other.texts)) < 20_000


@in_loop
async def test_steps_are_no_flood_and_are_checked_like_moves(tmp_path):
    async with hosting(start(tmp_path, "guest,guest", BETTING)) as host:
        client, watcher = await Raw.join(host, 0, steps=True), await Raw.join(host, None, steps=True)
        ask = client.state["ask"]
        for number in range(100, 100 + 3 * wire.BURST):
            await client.send(type="step", id=number, ask=ask, words=["bet", str(number)])
        await until(lambda: len(client.of("options")) == 3 * wire.BURST)
        assert client.of("options")[0]["step"]["moves"][0]["text"] == "bet 100"
        for who, keys, code in [
            (client, {"ask": "old", "words": ["bet"]}, "stale"),
            (client, {"ask": ask, "words": []}, "illegal"),
            (client, {"ask": ask, "words": ["bet", "9" * 5000]}, "illegal"),
            (client, {"ask": ask, "words": "bet"}, "malformed"),
            (watcher, {"ask": ask, "words": ["bet"]}, "spectator"),
        ]:
            assert (await who.request("step", **keys))["code"] == code


@pytest.mark.slow
@in_loop
async def test_a_released_client_gets_every_move_and_then_its_answer(tmp_path):
    match = start(
        tmp_path, "guest", BETTING.replace("players: 2", "players: 1").replace(", ask p2 for turn", "")
    )
    async with hosting(match) as host:
        client = await Raw.join(host, 0)
        assert client.state["view"] == whole_view(match, 0)
        assert len(client.state["view"]["moves"]) == 10_000
        await client.move("bet 5000")
        assert [message["type"] for message in client.messages[-2:]] == ["state", "ok"]
        assert client.state["view"] == whole_view(match, 0)


@in_loop
async def test_others_play_on_while_a_released_client_is_sent_its_moves(tmp_path, monkeypatch):
    monkeypatch.setattr("interpreter.hosting.client._MOVES_AT_ONCE", 1)
    match = start(tmp_path, "guest,guest", AT_ONCE)
    async with hosting(match) as host:
        ours, released = await Raw.join(host, 1, steps=True), await Raw.open(address(host, 0))
        await released.send(type="hello", protocol=1)
        await until(lambda: not host.seats[0].away)
        for number, move in enumerate(["bet 0", "bet 7"]):
            await ours.send(type="move", id=number, ask=ours.state["ask"], move=move)
        while not ours.of("ok"):
            await asyncio.sleep(0)
        assert ours.of("refused") and not released.of("state")
        await until(lambda: released.of("state") and released.state["view"]["turn"]["waiting"] == [0])
        assert len(released.state["view"]["moves"]) == 10_000


@in_loop
async def test_a_client_that_is_replaced_in_mid_listing_is_told_so(tmp_path, monkeypatch):
    monkeypatch.setattr("interpreter.hosting.client._MOVES_AT_ONCE", 1)
    async with hosting(start(tmp_path, "guest,guest", BETTING)) as host:
        older = await Raw.open(address(host, 0))
        await older.send(type="hello", protocol=1)
        await until(lambda: not host.seats[0].away)
        await Raw.join(host, 0, steps=True)
        assert await older.close_code() == 1008
        assert older.messages[-1]["code"] == "replaced"


@in_loop
async def test_our_guest_plays_with_a_host_that_lists_every_move(tmp_path, monkeypatch):
    monkeypatch.setattr(Client, "takes_steps", property(lambda _: False, lambda *_: None), raising=False)
    match = start(tmp_path, "guest,guest", BETTING.replace("10000", "500"))
    async with hosting(match) as host:
        guest = await join(address(host, 0))
        async with running(guest):
            assert "wide" not in guest.view(0)
            await guest.play(0, guest.view(0)["moves"][-1]["text"])
    assert moves(match) == ["bet 500"]


@pytest.mark.parametrize(
    "nonsense",
    [
        {"numbers": [{"choice": "n", "runs": []}]},
        {"numbers": [{"choice": "n", "runs": [[1, 9, 0]]}]},
        {"numbers": [{"choice": "n", "runs": [[9, 1, 1]]}]},
        {"options": [{"choice": "c", "type": "place", "name": "x", "text": [], "place": "nowhere"}]},
        {"options": [{"choice": "c", "type": "card", "name": "x", "text": [], "place": "deck", "index": 99}]},
    ],
)
def test_a_step_that_no_screen_could_offer_is_nonsense(tmp_path, nonsense):
    match = start(tmp_path, "you,you", ANY_CARDS)
    state = json.loads(wire.encode(wire.State("0.0", list(match.seats), None, 0, match.view(0))))
    assert read_from_host(json.dumps(state))
    state["view"]["wide"][0] |= nonsense
    with pytest.raises(ValueError, match=r"does not exist|run of numbers"):
        read_from_host(json.dumps(state))
