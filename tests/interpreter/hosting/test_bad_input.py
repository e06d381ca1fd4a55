import asyncio
import json
from contextlib import suppress
from socket import SO_SNDBUF, SOL_SOCKET

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from interpreter.contracts.table import Refused
from interpreter.hosting import messages
from tests.interpreter.hosting.support import Raw, address, hosting
from tests.interpreter.match.support import BIDDING, in_loop, moves, start, until

MALFORMED = [
    "",
    "rest",
    "[]",
    "[" * 5000,
    b"\xff\x00",
    '{"type": "move", "id": 1, "ask": "0.0", "move": "\\ud800"}',
    '{"type": "move", "id": 1, "ask": "0.0", "move": 7}',
    '{"type": "move", "id": 1}',
    '{"type": "undo", "id": 1e999}',
    '{"type": "undo", "id": -1}',
    '{"type": "undo", "id": ' + "9" * 5000 + "}",
    '{"type": "hello", "protocol": 1}',
    '{"type": "\\u001b[2J", "id": 1}',
    '{"type": []}',
]


@in_loop
async def test_malformed_messages_are_refused_and_the_game_goes_on(tmp_path):
    async with hosting(start(tmp_path, "guest")) as host:
        client = await Raw.join(host, 0)
        for text in MALFORMED:
            await client.socket.send(text)
        assert (await client.move("rest"))["type"] == "ok"
        assert [refusal["code"] for refusal in client.of("refused")] == ["malformed"] * len(MALFORMED)
        assert all(refusal["reason"].isprintable() for refusal in client.of("refused"))


@pytest.mark.parametrize(
    ("hello", "code"),
    [
        ({"protocol": 2, "greeting": []}, "protocol"),
        ({"type": "undo", "id": 1}, "malformed"),
        (None, "malformed"),
    ],
)
@in_loop
async def test_a_bad_hello_is_refused_and_unseats_nobody(tmp_path, monkeypatch, hello, code):
    async with hosting(start(tmp_path, "guest")) as host:
        seated, newcomer = await Raw.join(host, 0), await Raw.open(address(host, 0))
        if hello is None:
            monkeypatch.setattr(messages, "HELLO_SECONDS", 0.5)
            newcomer = await Raw.open(address(host, 0))
        else:
            await newcomer.send(**hello)
        assert await newcomer.close_code() == 1008
        assert [message["code"] for message in newcomer.messages] == [code]
        assert (await seated.move("rest"))["type"] == "ok"


@in_loop
async def test_wrong_tokens_are_refused(tmp_path):
    async with hosting(start(tmp_path, "you,guest")) as host:
        base, token = address(host, 1).rsplit("/", 1)
        for wrong in ("", token[:-1], token + "0", "é", host.match.record.hosting.tokens[0]):
            with pytest.raises(InvalidStatus, match="403"):
                await Raw.open(f"{base}/{wrong}")


@in_loop
async def test_an_oversized_message_and_a_flood_close_only_that_connection(tmp_path):
    async with hosting(start(tmp_path, "guest,guest")) as host:
        player, rude = await Raw.join(host, 0), await Raw.join(host, 1)
        await rude.socket.send("x" * (messages.GUEST_MESSAGE_BYTES + 1))
        assert await rude.close_code() == 1009
        rude = await Raw.join(host, 1)
        with suppress(ConnectionClosed):
            for _ in range(1000):
                await rude.send(type="redo", id=1)
        assert (await player.move("rest"))["type"] == "ok"
        assert await rude.close_code() == 1008
        assert rude.messages[-1]["code"] == "flood"


@in_loop
async def test_accepted_moves_are_no_flood(tmp_path, monkeypatch):
    monkeypatch.setattr(messages, "PER_SECOND", 0)
    async with hosting(start(tmp_path, "guest", options={"rounds": 70})) as host:
        client = await Raw.join(host, 0)
        for _ in range(70):
            await client.move("rest")
        assert len(moves(host.match)) == 70
        assert len(client.state["view"]["log"]) == 1


@in_loop
async def test_connections_and_spectators_are_limited(tmp_path, monkeypatch):
    for name, value in {"SPECTATORS": 1, "BURST": 1, "PER_SECOND": 0}.items():
        monkeypatch.setattr(messages, name, value)
    async with hosting(start(tmp_path, "guest")) as host:
        await Raw.join(host, None)
        extra = await Raw.open(address(host, None))
        await extra.send(type="hello", protocol=1)
        assert (await extra.close_code(), extra.messages[0]["code"]) == (1008, "full")
        with pytest.raises(InvalidStatus, match="429"):
            await Raw.open(address(host, None))
        assert (await (await Raw.join(host, 0)).move("rest"))["type"] == "ok"


@in_loop
async def test_silent_connections_make_way_for_guests(tmp_path, monkeypatch):
    monkeypatch.setattr(messages, "SILENT_CONNECTIONS", 2)
    monkeypatch.setattr(messages, "HELLO_SECONDS", 1000)
    async with hosting(start(tmp_path, "guest")) as host:
        silent = [await asyncio.open_connection("127.0.0.1", host.listening.saved.port) for _ in range(2)]
        assert (await (await Raw.join(host, 0)).move("rest"))["type"] == "ok"
        assert await silent[0][0].read() == b""
        assert not silent[1][0].at_eof()


@in_loop
async def test_one_large_message_is_no_backlog(tmp_path, monkeypatch):
    monkeypatch.setattr(messages, "BACKLOG_BYTES", 10_000)
    async with hosting(
        start(tmp_path, "guest", BIDDING.replace("10)", "3000)").replace("3\n", "1\n"))
    ) as host:
        client = await Raw.join(host, 0)
        host._guests[0].socket.transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_SNDBUF, 4096)
        assert (await client.move("bid 1"))["type"] == "ok"


@in_loop
async def test_a_client_that_never_reads_holds_nobody_up(tmp_path, monkeypatch):
    monkeypatch.setattr(messages, "BACKLOG_BYTES", 10_000)
    async with hosting(start(tmp_path, "you,guest", options={"rounds": 999})) as host:
        deaf = await connect(address(host, None), proxy=None)
        await deaf.send(json.dumps({"type": "hello", "protocol": 1}))
        deaf.transport.pause_reading()
        [client] = await until(lambda: list(host._spectators))
        client.socket.transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_SNDBUF, 4096)
        player = await Raw.join(host, 1)
        while host._spectators:
            await host.play(0, "throw")
            assert (await player.move("throw"))["type"] == "ok"
        assert not host.match.record.finished
        deaf.transport.abort()


@in_loop
async def test_names_are_plain_short_and_not_another_seats(tmp_path):
    async with hosting(start(tmp_path, "you,guest,guest", names=["Ann"])) as host:
        await Raw.join(host, 1, name="[b]\x1b[2J\u202e\n" + "x" * 99)
        await Raw.join(host, 2, name="Ann")
        assert [seat.name for seat in host.seats] == ["Ann", "[b]\ufffd[2J\ufffd " + "x" * 15, "Player 3"]


@in_loop
async def test_a_port_that_is_taken_is_refused(tmp_path):
    async with hosting(start(tmp_path, "guest")) as host:
        with pytest.raises(Refused, match="Try another --port"):
            async with hosting(start(tmp_path, "guest"), port=host.match.record.hosting.port):
                pass
