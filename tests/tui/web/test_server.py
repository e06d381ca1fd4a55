import os
import subprocess
import sys
from contextlib import asynccontextmanager

import aiohttp
import psutil
import pytest

from interpreter.contracts.table import Notice, Refused
from interpreter.hosting import join
from tests.interpreter.hosting.support import address
from tests.interpreter.match.support import in_loop, running, start, until
from tui.web import hosted, server
from tui.web.server import Page, WebServer


@asynccontextmanager
async def serving(pages, title="rulesdsl"):
    web = WebServer(pages, title)
    port = await web.listen("127.0.0.1", [0])
    try:
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session:
            yield session, port
    finally:
        await web.close()


@in_loop
async def test_the_page_is_self_contained_and_its_title_is_text():
    async with serving({"": Page()}, "<script>x</script>") as (session, _), session.get("/") as reply:
        text = await reply.text()
        assert "&lt;script&gt;x" in text
        assert "//" not in text
        assert "frame-ancestors 'none'" in reply.headers["Content-Security-Policy"]


@in_loop
async def test_other_sites_cannot_connect():
    async with serving({"": Page()}) as (session, port):
        for headers in [
            {"Origin": "https://other.example"},
            {"Origin": "null"},
            {"Origin": f"http://127.0.0.1:{port + 1}"},
            {"Origin": f"http://other.example:{port}", "Host": f"other.example:{port}"},
        ]:
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await session.ws_connect("/ws", headers=headers)


@in_loop
async def test_a_page_with_a_token_needs_it():
    async with serving({"secret": Page()}) as (session, _):
        statuses = [(await session.get(path)).status for path in ("/secret/", "/", "/secre/", "/ws", "/é/ws")]
        assert statuses == [200, 403, 403, 403, 403]


@in_loop
async def test_arguments_reach_no_shell_and_a_refusal_reaches_the_tab(tmp_path):
    page = Page(["join", f"x; touch {tmp_path}/ran"])
    async with serving({"": page}) as (session, _), session.ws_connect("/ws") as socket:
        closing = await socket.receive()
    assert "not an invitation" in closing.extra
    assert not (tmp_path / "ran").exists()


@in_loop
async def test_tabs_are_limited_and_nonsense_closes_one(monkeypatch):
    monkeypatch.setattr(server, "TABS_FOR_A_PAGE", 1)
    async with serving({"": Page()}) as (session, _), session.ws_connect("/ws") as socket:
        assert (await session.get("/")).status == 429
        await socket.send_str('["resize", 5]')
        async for _ in socket:
            pass
        assert socket.close_code == 1008


@in_loop
async def test_an_invitation_leads_a_browser_to_its_own_seat(tmp_path):
    host = await hosted(start(tmp_path, "guest,guest"), port=0)
    async with running(host), aiohttp.ClientSession() as session:
        assert host.invitations[1].browser == address(host, 1).replace("ws:", "http:")
        page = await session.get(host.invitations[1].browser)
        assert "Drawing" in await page.text()
        async with session.ws_connect(page.url / "ws", params={"name": "--help\0"}):
            await until(lambda: not host.seats[1].away)
            assert host.seats[1].name == "--help\ufffd"
            assert host.seats[0].away
        await until(lambda: host.seats[1].away)


@in_loop
async def test_a_name_is_on_no_command_line_and_a_taken_one_is_refused_in_words(tmp_path):
    host = await hosted(start(tmp_path, "guest,guest"), port=0)
    async with running(host), aiohttp.ClientSession() as session:
        async with session.ws_connect(f"{host.invitations[0].browser}/ws", params={"name": "%PATH% *"}):
            await until(lambda: not host.seats[0].away)
            lines = [" ".join(child.cmdline()) for child in psutil.Process().children()]
            assert [line.rpartition(" -m ")[2] for line in lines if "tui.web" in line] == ["tui.web.tab"]
        for name, is_taken in (
            ("%PATH% *", True),
            ("Player 1", True),
            ("Player 2", False),
            ("Player X", False),
        ):
            guest, heard = await join(address(host, 1), name), []
            guest.subscribe(heard.append)
            async with running(guest):
                with pytest.raises(Refused):  # its answer follows any notice
                    await guest.undo(1)
            told = [event.text for event in heard if isinstance(event, Notice)]
            assert [text.startswith(f"The name {name} is taken") for text in told] == [True] * is_taken
            assert [seat.name for seat in guest.seats] == ["%PATH% *", "Player 2" if is_taken else name]


@in_loop
async def test_spectators_have_more_tabs_than_a_seat(tmp_path, monkeypatch):
    async def stay(terminal, width, height):
        await terminal._socket.receive()

    monkeypatch.setattr(server.Terminal, "serve", stay)  # so that no process is started
    host = await hosted(start(tmp_path, "guest"), port=0)
    async with running(host), aiohttp.ClientSession() as session:
        for invitation, most in zip(host.invitations, (10, 50), strict=True):
            tabs = [await session.ws_connect(f"{invitation.browser}/ws") for _ in range(most)]
            assert (await session.get(invitation.browser)).status == 429
            for tab in tabs:
                await tab.close()


@pytest.mark.slow
def test_a_tabs_process_ends_with_its_input_though_its_parent_seems_alive():
    """On Windows a process keeps its dead parent's number, so only the input can tell."""
    settings = {"TEXTUAL_DRIVER": "tui.web.tab:TabDriver", "RULESDSL_ARGUMENTS": '["play", "pig"]'}
    command, pipe = [sys.executable, "-m", "tui.web.tab"], subprocess.PIPE
    with subprocess.Popen(command, env=os.environ | settings, stdin=pipe, stdout=pipe) as tab:
        try:
            assert tab.stdout.readline() == b"__GANGLION__\n"
            tab.communicate(timeout=60)
        finally:
            tab.kill()
    assert tab.returncode == 1
