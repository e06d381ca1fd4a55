"""Real Chromium against real processes."""

import http.server
import threading
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error

from interpreter.match import Replay
from interpreter.records import list_saves, read
from tests.interpreter.hosting.support import make_certificate
from tests.tui.cli.processes import PLAYER, Processes, invitations
from tests.tui.web.browsing import Tab, chromium, needs_chromium

pytestmark = needs_chromium


@pytest.fixture
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def processes():
    with Processes() as started:
        yield started


def in_browser(invitation):
    return invitation.replace("ws", "http", 1)


def press_enter_until(tab, condition):
    """Enter takes whatever is offered first, so it plays any game."""
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline, tab.text
        tab.press("Enter")
        tab.page.wait_for_timeout(100)


def assert_self_contained(tab, address):
    assert len(tab.fetched) > 5
    assert {urlsplit(url).netloc for url in tab.fetched} == {urlsplit(address).netloc}


@pytest.mark.slow
def test_a_guest_plays_a_game_in_a_browser_through_a_restart(browser, processes):
    command = "host four-kingdoms --with jester --seats guest,guest,guest --port 0 --seed 5"
    host = processes.rulesdsl(*command.split())
    addresses = invitations(host)
    [save] = list_saves()
    tab = Tab(browser, in_browser(addresses[0]))
    tab.wait_for("You are Player 1")
    tab.page.get_by_label("Your name").fill("<i>$(Ann)[/b]")
    tab.press("Enter")
    tab.wait_for("You are <i>$(Ann)[/b]")
    assert "Jester" in tab.text

    hand = next(place for place in Replay.open(save.path).view(0)["places"] if place["name"] == "p1.hand")
    card = hand["cards"][1]["face"]
    tab.click(card["text"])
    tab.wait_for(f"pledges {card['text']}")
    assert [step.move for step in read(save.path).steps] == [f"pledge {card['name']}"]
    assert tab.complaints == []

    host.kill()
    tab.page.get_by_text("Trying again").wait_for()
    processes.rulesdsl("resume", str(save.path))
    tab.page.get_by_text("Trying again").wait_for(state="detached")
    tab.wait_for(f"pledges {card['text']}")

    for address in addresses[1:3]:
        processes.start(*PLAYER, address, "999")
    press_enter_until(tab, lambda: read(save.path).finished)
    tab.wait_for("The game is over")
    assert sum(step.seat == 0 for step in read(save.path).steps) > 10
    assert_self_contained(tab, addresses[0])


@pytest.mark.slow
def test_a_browser_guest_is_served_over_tls_and_told_why_it_was_unseated(browser, processes, tmp_path):
    certificate, key = make_certificate(tmp_path)
    command = "host tic-tac-toe --seats guest,guest --port 0"
    address = invitations(processes.rulesdsl(*command.split(), "--cert", certificate, "--key", key))[0]
    with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
        Tab(browser, in_browser(address))
    older = Tab(
        browser, in_browser(address), ignore_https_errors=True, viewport={"width": 500, "height": 400}
    )
    older.wait_for("You are Player 1")
    assert older.page.evaluate("xterm.options.fontSize") == 14
    assert {urlsplit(url).scheme for url in older.fetched} == {"https", "wss"}
    Tab(browser, in_browser(address), ignore_https_errors=True)
    older.page.get_by_text("This seat was opened on another screen.").wait_for()


@pytest.mark.slow
def test_the_lobby_is_played_in_a_browser_with_nothing_from_elsewhere(browser, processes):
    server = processes.rulesdsl("web", "--port", "0")
    address = server.stdout.readline().strip()
    assert address.startswith("http://127.0.0.1:")
    tab = Tab(browser, address)
    tab.wait_for("Throne Room")
    press_enter_until(tab, list_saves)

    columns = tab.page.evaluate("xterm.cols")
    tab.page.set_viewport_size({"width": 1500, "height": 900})
    drawn_wider = "columns => screenLines().some(line => line.trimEnd().length > columns)"
    tab.page.wait_for_function(drawn_wider, arg=columns)
    tab.click("Leave")
    tab.wait_for("Quit")
    tab.page.wait_for_timeout(600)  # or it would be a double click, since Quit lies where Leave did
    tab.click("Quit")
    tab.page.get_by_role("button", name="Open it again").click()
    tab.wait_for("4 Kingdoms")
    assert_self_contained(tab, address)
    assert tab.complaints == []
    server.terminate()
    assert server.wait(60) == 0


class BlankPage(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<title>Another site</title>")


CONNECTS = """address => new Promise(resolve => {
  const socket = new WebSocket(address.replace("http", "ws") + "ws?width=80");
  socket.onopen = () => resolve(true);
  socket.onerror = () => resolve(false);
})"""


@pytest.mark.slow
def test_another_sites_page_can_neither_connect_nor_frame_it(browser, processes):
    address = processes.rulesdsl("web", "--port", "0").stdout.readline().strip()
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), BlankPage) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        tab = Tab(browser, f"http://127.0.0.1:{other.server_port}/")
        other.shutdown()
    assert not tab.page.evaluate(CONNECTS, address)
    with tab.page.expect_event("requestfailed", lambda request: "BLOCKED_BY_RESPONSE" in request.failure):
        tab.page.set_content(f'<iframe src="{address}"></iframe>')
    tab.page.goto(f"{address}static/own/page.css")
    assert tab.page.evaluate(CONNECTS, address)
