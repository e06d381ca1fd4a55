"""Chromium as a phone, used by touch alone."""

import signal
import time

import pytest

from interpreter.records import list_saves, read
from rulesdsl.reading import catalogue
from tests.support.bundled import game_names
from tests.tui.cli.processes import Processes, invitations
from tests.tui.web.browsing import Tab, chromium, needs_chromium
from tui.app.themes import DARK

pytestmark = [needs_chromium, pytest.mark.slow]
UPRIGHT, SIDEWAYS = {"width": 390, "height": 844}, {"width": 844, "height": 390}
CURSOR_COLORS = DARK.cursor, "#b87800"  # of a card or a button, and of a square
CELLS_ON = """colors => screenLines().flatMap((_, y) => [...Array(xterm.cols).keys()]
  .filter(x => colors.includes(xterm.buffer.active.getLine(y).getCell(x).getBgColor())).map(x => [x, y]))"""


class Phone(Tab):
    def __init__(self, browser, address, ratio=3):
        settings = {"has_touch": True, "is_mobile": True, "device_scale_factor": ratio}
        super().__init__(browser, address, viewport=UPRIGHT, **settings)

    @property
    def shows_a_keyboard(self):
        return self.page.evaluate("document.activeElement.matches('input, textarea[inputmode=text]')")

    def until(self, condition):
        deadline = time.monotonic() + 90
        while not condition():
            assert time.monotonic() < deadline, self.text
            self.page.wait_for_timeout(50)

    def tap_until(self, where, condition):
        """Each tap waits for the last one to show, and is too late to make a double one with it."""

        def tap():
            if not condition() and (cell := where()):
                before, patience = self.text, time.monotonic() + 15
                self.page.touchscreen.tap(*self.point_at(cell[0] + 0.5, cell[1] + 0.5))
                self.page.wait_for_timeout(550)
                self.until(lambda: self.text != before or condition() or time.monotonic() > patience)
            return condition()

        self.until(tap)

    def cell_of(self, text):
        found = [(line.index(text), row) for row, line in enumerate(self.text.split("\n")) if text in line]
        return found[-1] if found else None

    def choose(self, text, leads_to):
        self.tap_until(lambda: self.cell_of(text), lambda: leads_to in self.text)

    def cursor(self):
        """What Enter would pick, by its mark or its colour. Picking that each time plays any game."""
        if "Which one?" in self.text:
            return self.cell_of("▶")
        if corner := self.cell_of("╔"):
            return corner[0] + 1, corner[1] + 1
        cells = self.page.evaluate(CELLS_ON, [int(color[1:], 16) for color in CURSOR_COLORS])
        return self.cell_of("◀") or (cells[len(cells) // 2] if cells else None)

    def swipe_to(self, text):
        for start, end in [(700, 200)] * 6 + [(200, 700)] * 6:
            if text in self.text:
                return
            before = self.text
            self.swipe((200, start), (200, end))
            if self.text == before:
                self.page.wait_for_timeout(300)
            while (now := self.text) != before:  # the screen is still catching up
                before = now
                self.page.wait_for_timeout(200)
        self.wait_for(text)

    def open_game(self, title):
        """On a busy machine the list can move on under the finger, so it may take another try."""
        for _ in range(2):
            self.swipe_to(f" {title}  ")
            self.choose(f" {title}  ", "‹ Back")
            patience = time.monotonic() + 10
            while f"─ {title} ─" not in self.text and time.monotonic() < patience:
                self.page.wait_for_timeout(50)
            if f"─ {title} ─" in self.text:
                return
            self.choose("‹ Back", "New game")
        pytest.fail(f"another game was opened twice, in place of {title}")

    def assert_readable(self):
        box, view = self.screen_box(), self.page.viewport_size
        font, columns, rows = self.page.evaluate("[xterm.options.fontSize, xterm.cols, xterm.rows]")
        assert font >= 14 and self.page.evaluate("visualViewport.scale") == 1
        assert 5 * box["width"] / columns >= 40 and round(2 * box["height"] / rows) >= 40
        assert view["width"] - 10 < box["width"] <= view["width"]
        assert view["height"] - 21 < box["bottom"] <= view["height"]
        drawn = "document.querySelector('.xterm-text-layer').width / devicePixelRatio"
        assert self.page.evaluate(drawn) == pytest.approx(box["width"], abs=1)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch, Processes() as processes:
        patch.setenv("RULESDSL_HOME", str(home))
        patch.chdir(home)
        process = processes.rulesdsl("web", "--port", "0")
        patch.undo()
        yield process.stdout.readline().strip(), home


@pytest.fixture(scope="module", params=[1, 3], ids="{}x".format)
def shared_phone(browser, server, request):
    """One tab for all the games, since starting its process takes longer than any of them."""
    phone = Phone(browser, server[0], request.param)
    yield phone
    phone.page.close()


@pytest.fixture
def phone(shared_phone, server, monkeypatch):
    monkeypatch.setenv("RULESDSL_HOME", str(server[1]))
    if "New game" not in shared_phone.text:  # the last test may have failed anywhere
        shared_phone.page.reload()
    shared_phone.wait_for("New game")
    return shared_phone


@pytest.mark.parametrize("name", game_names())
def test_a_game_is_found_started_and_played_by_touch(phone, name):
    title, old = next(game.title for game in catalogue() if game.name == name), list_saves()

    def has_moved():
        new = {save.path for save in list_saves()} - {save.path for save in old}
        return any(step.seat == 0 for path in new for step in read(path).steps)

    phone.open_game(title)
    phone.choose(" Play  ", "Leave")
    phone.until(phone.cursor)
    phone.tap_until(phone.cursor, has_moved)
    phone.assert_readable()
    assert not phone.shows_a_keyboard
    phone.choose("Leave", "‹ Back")
    phone.choose("‹ Back", "New game")
    assert phone.complaints == []


def test_the_page_follows_a_turn_and_shows_a_keyboard_only_for_a_field(browser, server):
    phone = Phone(browser, server[0])
    phone.choose("4 Kingdoms", "‹ Back")
    assert not phone.shows_a_keyboard
    phone.tap_until(lambda: phone.cell_of("Player 1"), lambda: phone.shows_a_keyboard)
    phone.page.keyboard.insert_text("Zoë")
    phone.wait_for("Zoë")
    phone.choose(" Play  ", "You are Zoë")
    assert not phone.shows_a_keyboard

    phone.page.set_viewport_size(SIDEWAYS)
    phone.until(lambda: (cell := phone.cell_of("Leave")) and cell[0] > 70)
    phone.assert_readable()
    phone.page.close()


def test_a_guest_types_a_taken_name_keeps_a_theme_and_notices_a_silent_host(browser):
    with Processes() as processes:
        command = "host tic-tac-toe --seats guest,guest --names ,Ben --port 0"
        host = processes.rulesdsl(*command.split())
        phone = Phone(browser, invitations(host)[0].replace("ws", "http", 1))
        phone.wait_for("You are Player 1")
        phone.page.keyboard.type("Ben\n")
        phone.wait_for("The name Ben is taken")
        phone.wait_for("You are Player 1")
        assert not read(list_saves()[0].path).steps

        phone.choose("More", "light theme")
        phone.tap("light theme")
        phone.until(lambda: "light" in phone.page.evaluate("localStorage.looks ?? ''"))
        phone.page.clock.install()
        phone.page.reload()
        phone.choose("More", "dark theme")

        host.send_signal(signal.SIGSTOP)
        phone.page.wait_for_timeout(500)  # for what was already on its way
        phone.page.clock.run_for(19_000)
        assert phone.page.get_by_text("The connection was lost").is_visible()
        phone.page.close()
