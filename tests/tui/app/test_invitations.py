"""Hosting from the lobby: which address guests are given, and the code that they scan."""

import pytest
import zxingcpp
from PIL import Image

from interpreter.contracts.table import Refused
from tests.interpreter.hosting.support import pretend_adapters
from tests.tui.app.driving import in_a_loop, seated_at, start, using
from tui.app import LobbyApp
from tui.qr import qr_code
from tui.web import hosted


def brightness(color, default):
    return default if not color or color.is_default else color.get_truecolor().red


def scanned(lines):
    """Reads lines of segments as a dark terminal would paint them."""
    picture = Image.new("L", (max(sum(len(part.text) for part in line) for line in lines), 2 * len(lines)))
    for y, line in enumerate(lines):
        for x, (character, style) in enumerate((each, part.style) for part in line for each in part.text):
            ink, ground = brightness(style and style.color, 255), brightness(style and style.bgcolor, 0)
            picture.putpixel((x, 2 * y), ink if character in "█▀" else ground)
            picture.putpixel((x, 2 * y + 1), ink if character in "█▄" else ground)
    picture = picture.resize((6 * picture.width, 6 * picture.height), Image.Resampling.NEAREST)
    return [code.text for code in zxingcpp.read_barcodes(picture, try_invert=False)]


@pytest.mark.parametrize("colorless", [False, True])
@in_a_loop
async def test_each_invitation_is_a_link_and_a_code_in_a_small_terminal(monkeypatch, colorless):
    if colorless:
        monkeypatch.setenv("NO_COLOR", "1")
    host = await hosted(start("pig", ["you", "guest", "guest"]), port=0, address="192.168.100.200")
    async with seated_at(host) as person:
        for invitation in host.invitations:
            await person.sees(invitation.browser)
            assert scanned(person.app.screen._compositor.render_strips()) == [invitation.browser]
            await person.press("down")


def test_a_code_that_does_not_fit_is_not_drawn_in_part():
    assert qr_code("http://192.168.1.20:8765/" + "a" * 32, 80, 18) is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "settings"),
    [
        (["enter"], {"bind": "127.0.0.1", "address": ""}),
        (["down", "enter"], {"bind": "0.0.0.0", "address": ""}),
        (["down", "down", "enter"], {"bind": "0.0.0.0", "address": "172.17.0.1"}),
        (["up", "enter", *"den", "enter"], {"bind": "0.0.0.0", "address": "den"}),
    ],
)
@in_a_loop
async def test_the_host_chooses_among_the_machines_addresses(monkeypatch, keys, settings):
    async def refuse(match, **given):
        raise Refused("As expected" if given == settings else str(given))

    pretend_adapters(monkeypatch, {"docker0": "172.17.0.1", "wlan0": "192.168.1.20"}, "wlan0")
    monkeypatch.setattr("tui.web.hosted", refuse)
    async with using(LobbyApp()) as person:
        await person.press("down", "h")
        await person.sees("192.168.1.20 (wlan0) Local network, as 172.17.0.1 (docker0)")
        await person.press(*keys)
        await person.sees("As expected")


@pytest.mark.parametrize(("keeps", "said"), [(True, "Copied the link"), (False, "If the link for")])
@in_a_loop
async def test_copied_is_said_only_if_the_clipboard_has_the_link(monkeypatch, keeps, said):
    clipboard = [""]
    monkeypatch.setattr("pyperclip.copy", clipboard.append)
    monkeypatch.setattr("pyperclip.paste", lambda: clipboard[-1 if keeps else 0])
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    host = await hosted(start("pig", ["you", "guest"]), port=0)
    async with seated_at(host) as person:
        await person.sees("Enter copies")
        with monkeypatch.context() as patch:
            patch.setattr(type(person.app), "is_headless", False)
            await person.press("enter")
        await person.sees(said)
        assert clipboard[1:] == [host.invitations[0].browser]
