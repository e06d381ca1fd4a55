import asyncio
import json
import random
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from websockets.asyncio.server import serve

from interpreter.contracts.table import Refused, Seat
from interpreter.hosting import join, messages
from interpreter.hosting.cleaning import read_from_host
from interpreter.match import Match
from interpreter.rulebook import rulebook
from tests.interpreter.hosting.support import Raw, address, hosting, make_certificate
from tests.interpreter.match.support import in_loop, moves, running, start, until
from tests.support.bundled import game_for, game_names


@in_loop
async def test_a_guest_has_the_same_table_as_the_host_would(tmp_path):
    async with hosting(start(tmp_path, "guest,you")) as host:
        guest = await join(f"  <{address(host, 0).replace('ws:', 'http:')}>\n", "Ann")
        async with running(guest) as heard:
            assert (guest.own_seats, guest.seats, guest.rulebook) == ((0,), host.seats, host.rulebook)
            assert (await guest.hints(0))[0].move in ("draw", "throw", "rest")
            await guest.play(0, "draw")
            with pytest.raises(Refused, match="not your turn"):
                await guest.play(0, "draw")
            await host.play(1, "throw")
            await host.undo(1)
            [question] = await until(heard.questions)
            await guest.answer(question, True)
            assert moves(host.match) == ["draw"]
            assert guest.view(0) == host.match.view(0)


@in_loop
async def test_a_guest_comes_back_by_itself_after_a_drop_and_a_restart(tmp_path):
    match = start(tmp_path, "guest")
    async with hosting(match) as host:
        guest, invitations = await join(address(host, 0)), host.invitations
        async with running(guest) as heard:
            await guest.play(0, "draw")
            guest._socket.transport.abort()
            await until(lambda: heard.notices("back at the table"))
            await guest.play(0, "throw")

            host.heard.task.cancel()
            await until(lambda: guest.seats[0].away and host.heard.task.done())
            with pytest.raises(Refused, match="out of reach"):
                await guest.play(0, "rest")
            async with hosting(Match.resume(match.path), port=None) as restarted:
                assert restarted.invitations == invitations
                await until(lambda: len(heard.notices("back at the table")) == 2)
                await guest.play(0, "rest")
                assert guest.view(0) == restarted.match.view(0)
                assert guest.view(0)["result"]


@in_loop
async def test_a_seat_opened_twice_goes_to_the_newer_screen(tmp_path):
    async with hosting(start(tmp_path, "guest")) as host:
        async with running(await join(address(host, 0))) as heard:
            newer = await Raw.join(host, 0)
            with pytest.raises(Refused, match="opened on another screen"):
                await heard.task
        assert (await newer.move("rest"))["type"] == "ok"
        assert not host.seats[0].away


@in_loop
async def test_retrying_a_move_lets_the_guest_notice_a_lost_connection(tmp_path):
    async with hosting(start(tmp_path, "guest")) as host, running(guest := await join(address(host, 0))):
        await asyncio.sleep(0)
        guest._socket.transport.abort()
        await asyncio.sleep(0)
        for _ in range(20):
            with pytest.raises(Refused):
                await guest.play(0, "rest")
            if guest.seats[0].away:
                break
        assert guest.seats[0].away


@in_loop
async def test_a_bad_invitation_is_explained(tmp_path):
    async with hosting(start(tmp_path, "guest")) as host:
        good = address(host, 0)
        for bad in ("four-kingdoms", good.rsplit("/", 1)[0], "ws://127.0.0.1:port/x"):
            with pytest.raises(Refused, match="not an invitation"):
                await join(bad)
        with pytest.raises(Refused, match="not for this game"):
            await join(good[:-1])
    with pytest.raises(Refused, match="Cannot reach the host"):
        await join(good)


@pytest.mark.slow
@pytest.mark.parametrize("name", game_names())
def test_a_guest_reads_every_games_views_unchanged(name):
    game, chooser = game_for(name), random.Random(0)
    seats = [Seat("Ann", "guest")] * game.players
    state, sent = game.start(0), [messages.Rules(rulebook(game))]
    for moves_made in range(2000):
        if state.result or moves_made in (0, 5, 20):
            sent.append(messages.State(None, seats, None, 0, state.view(state.player).to_dict()))
        if state.result:
            break
        state.apply(chooser.choice(state.legal_moves()))
    assert [read_from_host(messages.encode(message)) for message in sent] == sent


def test_a_place_that_changes_is_cleaned_again():
    game = game_for("four-kingdoms")
    seats, view = [Seat("Ann", "guest")] * game.players, game.start(0).view(0).to_dict()
    first = messages.encode(messages.State(None, seats, None, 0, view))
    last_view, second = read_from_host(first).view, json.loads(first)
    assert read_from_host(first, last_view).view == view
    second["view"]["places"][-1]["status"] = ["\x1b[2J"]
    assert read_from_host(json.dumps(second), last_view).view["places"][-1]["status"] == ["\ufffd[2J"]


@asynccontextmanager
async def odd_host(tmp_path, change):
    """Plays back a real host's greeting, changed."""
    async with hosting(start(tmp_path, "guest")) as host:
        welcome, rules, state = (await Raw.join(host, 0)).messages
    change(SimpleNamespace(welcome=welcome, rules=rules["rulebook"], state=state, view=state["view"]))

    async def greet(socket):
        for message in (welcome, {"type": "from the future"}, rules, state):
            await socket.send(json.dumps(message))
        await socket.wait_closed()

    async with serve(greet, "127.0.0.1", 0) as server:
        yield f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}/token"


@in_loop
async def test_text_from_the_host_is_made_plain(tmp_path):
    def change(sent):
        sent.rules["about"] = "one\ntwo\x1b[2J"
        sent.state["seats"][0]["name"] = "A\nB\x9b"
        sent.view["log"] = [{"text": [{"text": "\u202e[b]", "color": "link x"}], "seat": None, "places": []}]

    async with odd_host(tmp_path, change) as invitation, running(guest := await join(invitation)):
        assert guest.rulebook["about"] == "one\ntwo\ufffd[2J"
        assert guest.seats[0].name == "A B\ufffd"
        assert guest.view(0)["log"][0]["text"] == [{"text": "\ufffd[b]", "color": "grey"}]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda sent: sent.welcome.update(protocol=2), "speaks protocol 2"),
        (lambda sent: sent.view.pop("places"), "makes no sense"),
        (lambda sent: sent.view["turn"].update(waiting=[5]), "seat that does not exist"),
        (lambda sent: sent.view["zones"][0].update(rows=10**9), "grid is too large"),
        (lambda sent: sent.view["zones"].pop(), "zone that does not exist"),
        (lambda sent: sent.view["status"].clear(), "not as long as there are seats"),
        (lambda sent: sent.view.update(seat=None), "another seat"),
    ],
)
@in_loop
async def test_nonsense_from_the_host_is_refused(tmp_path, change, reason):
    async with odd_host(tmp_path, change) as invitation:
        with pytest.raises(Refused, match=reason):
            await join(invitation)


@in_loop
async def test_tls_is_checked(tmp_path, monkeypatch):
    certificate, key = make_certificate(tmp_path)
    with pytest.raises(Refused, match="Cannot use the certificate"):
        async with hosting(start(tmp_path, "guest"), certificate=certificate):
            pass
    async with hosting(start(tmp_path, "guest"), certificate=certificate, key=key) as host:
        assert address(host, 0).startswith("wss://")
        with pytest.raises(Refused, match="not trusted"):
            await join(address(host, 0))
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        async with running(guest := await join(address(host, 0))):
            await guest.play(0, "rest")
        assert moves(host.match) == ["rest"]


@in_loop
async def test_a_long_log_is_shared_between_views_and_stays_true_through_an_undo(tmp_path, monkeypatch):
    monkeypatch.setattr("interpreter.knowledge.long_log._LONGEST_COPIED", 2)
    match = start(tmp_path, "guest", options={"rounds": 999})
    async with hosting(match) as host:
        guest, raw = await join(address(host, 0)), await Raw.join(host, None)
        async with running(guest):
            logs = []
            for move in ["rest"] * 40 + ["undo", "undo", "throw", "draw"]:
                await (guest.undo(0) if move == "undo" else guest.play(0, move))
                logs += [
                    (table.view(0)["log"], match.saved.history.now.view(0)["log"]) for table in (guest, match)
                ]
        await raw.caught_up()
    assert all(list(log) == whole and log[-2:] == whole[-2:] for log, whole in logs)
    assert not isinstance(logs[-1][0], list) and logs[-1][0] == logs[-2][0] != logs[-3][0]
    assert max(len(state["view"]["log"]) for state in raw.of("state")) == 1
