"""A tab of real Chromium, read and used as a person would."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import TimeoutError, sync_playwright

CHROMIUM = shutil.which("chromium")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")

# The terminal is painted on a canvas, so its text is read from xterm.js, caught as the page stores it.
_READ_THE_TERMINAL = """
Object.defineProperty(Object.prototype, "fitAddon", {
  set(value) {
    window.xterm = this.terminal;
    Object.defineProperty(this, "fitAddon", { value });
  },
});
window.screenLines = () => Array.from(
  { length: window.xterm?.rows ?? 0 },
  (_, row) => xterm.buffer.active.getLine(row).translateToString(),
);
"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        # Imitating a graphics card would take most of the test's time.
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-gpu", "--disable-3d-apis"]
        )
        try:
            yield browser
        finally:
            browser.close()


class Tab:
    def __init__(self, browser, address, **settings):
        self.page = page = browser.new_page(**{"viewport": {"width": 1100, "height": 700}} | settings)
        self.fetched, self.complaints = [], []
        page.set_default_timeout(90_000)
        page.add_init_script(_READ_THE_TERMINAL)
        page.on("request", lambda request: self.fetched.append(request.url))
        page.on("websocket", lambda socket: self.fetched.append(socket.url))
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.complaints.append(line.text))
        page.goto(address)

    @property
    def text(self):
        return "\n".join(self.page.evaluate("screenLines()"))

    def wait_for(self, text):
        check = "text => screenLines().some(line => line.includes(text))"
        try:
            self.page.wait_for_function(check, arg=text, polling=50)
        except TimeoutError:
            pytest.fail(f"waited for {text!r}:\n{self.text}")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def point_at(self, column, row):
        """The pixel at a place that is given in cells."""
        box, (columns, rows) = self.screen_box(), self.page.evaluate("[xterm.cols, xterm.rows]")
        return box["x"] + column * box["width"] / columns, box["y"] + row * box["height"] / rows

    def screen_box(self):
        return self.page.evaluate("document.querySelector('.xterm-screen').getBoundingClientRect().toJSON()")

    def find(self, text, which=0):
        self.wait_for(text)
        found = [(line.index(text), row) for row, line in enumerate(self.text.split("\n")) if text in line]
        return self.point_at(found[which][0] + len(text) / 2, found[which][1] + 0.5)

    def click(self, text):
        self.page.mouse.click(*self.find(text))

    def tap(self, text):
        """Taps the lowest place where this is."""
        self.page.touchscreen.tap(*self.find(text, -1))

    def swipe(self, start, end):
        """Slides a finger between two pixels, and rests it there before lifting it."""
        session = self.page.context.new_cdp_session(self.page)
        for step in range(6):
            x, y = (a + (b - a) * step / 5 for a, b in zip(start, end, strict=True))
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        self.page.wait_for_timeout(150)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()
