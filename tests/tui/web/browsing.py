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

    def click(self, text):
        self.wait_for(text)
        lines = self.text.split("\n")
        row, column = next((row, line.index(text)) for row, line in enumerate(lines) if text in line)
        box, columns = self.page.locator(".xterm-screen").bounding_box(), self.page.evaluate("xterm.cols")
        self.page.mouse.click(
            box["x"] + (column + len(text) / 2) * box["width"] / columns,
            box["y"] + (row + 0.5) * box["height"] / len(lines),
        )
