"""The host's invitations, to scan, or to copy and send."""

from __future__ import annotations

from collections.abc import Sequence
from urllib.parse import urlsplit

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Button, OptionList, Static

from interpreter.contracts.table import Invitation
from interpreter.hosting.addresses import is_loopback
from tui.app.base import BaseApp
from tui.app.screens.dialogs import Dialog
from tui.app.wording import Wording, literal
from tui.qr import qr_code

_ONLY_THIS_MACHINE = (
    "Only this computer can connect. To let others in, choose Local network in the lobby, "
    "or host with --bind 0.0.0.0."
)


class QRCode(Widget):
    ALLOW_SELECT = False
    link = ""

    def render(self) -> Text:
        advice = "Turn the phone upright" if self.app.has_class("-sideways") else "Enlarge the window"
        return qr_code(self.link, *self.size, self.app.no_color) or Text(f"{advice} for a QR code.")


class Invitations(Dialog[None]):
    app: BaseApp

    def __init__(self, invitations: Sequence[Invitation], wording: Wording) -> None:
        super().__init__("Invitations")
        self._invitations, self._wording = invitations, wording
        self._links, self._code = Static(id="links"), QRCode()

    def compose(self) -> ComposeResult:
        with self.frame("page"):
            yield self._links
            with Container(id="ways"):
                with Vertical(id="guests"):
                    below = "\n" * self._wording.touch
                    yield OptionList(*(self._guest(each) + below for each in self._invitations), compact=True)
                    if all(is_loopback(urlsplit(each.address).hostname or "") for each in self._invitations):
                        yield Static(_ONLY_THIS_MACHINE, classes="advice")
                    yield Static(
                        "Let each guest scan their own, or send it. Enter copies the link.", id="how"
                    )
                yield self._code
            with Horizontal(classes="buttons"):
                yield Button("Close", compact=True)

    def _guest(self, invitation: Invitation) -> Text:
        return Text("Spectators" if invitation.seat is None else self._wording.name(invitation.seat), "bold")

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        invitation = self._invitations[event.option_index]
        ways = [literal(invitation.browser, "bold"), literal(f"rulesdsl join {invitation.address}")]
        self._links.update(Text("\n").join(filter(None, ways)))
        self._code.link = invitation.browser or invitation.address
        self._code.refresh()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        invitation = self._invitations[event.option_index]
        said = ("Copied the link for ", self._guest(invitation), ".")
        if not self.app.copy(invitation.browser or invitation.address):
            said = (
                "If the link for ",
                self._guest(invitation),
                " does not paste, select it with Shift held.",
            )
        self.query_one("#how", Static).update(Text.assemble(*said))

    def on_button_pressed(self) -> None:
        self.action_close()
