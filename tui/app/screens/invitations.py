"""The host's list of invitations, to copy and send."""

from __future__ import annotations

from collections.abc import Sequence
from urllib.parse import urlsplit

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Button, OptionList, Static

from interpreter.contracts.table import Invitation
from interpreter.hosting.addresses import is_loopback
from tui.app.screens.dialogs import Dialog
from tui.app.wording import Wording, literal

_ONLY_THIS_MACHINE = (
    "Only this computer can connect. To let others in, choose Local network in the lobby, "
    "or host with --bind 0.0.0.0."
)


class Invitations(Dialog[None]):
    def __init__(self, invitations: Sequence[Invitation], wording: Wording) -> None:
        super().__init__("Invitations")
        self._is_local = all(is_loopback(urlsplit(each.address).hostname or "") for each in invitations)
        self.entries: list[tuple[Text, str]] = []
        for invitation in invitations:
            who = Text("Spectators", "bold") if invitation.seat is None else wording.names([invitation.seat])
            ways = {" with rulesdsl join": invitation.address, " in a browser": invitation.browser}
            self.entries += [(Text.assemble(who, way), address) for way, address in ways.items() if address]

    def compose(self) -> ComposeResult:
        with self.frame("page"):
            yield Static("Send each guest their own. Enter or a click copies one.")
            if self._is_local:
                yield Static(_ONLY_THIS_MACHINE, classes="advice")
            prompts = [Text.assemble(who, "\n", literal(address)) for who, address in self.entries]
            yield OptionList(*prompts, compact=True)
            with Horizontal(classes="buttons"):
                yield Static("If your terminal does not copy, select with Shift held.", classes="keys")
                yield Button("Close", compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        who, address = self.entries[event.option_index]
        self.app.copy_to_clipboard(address)
        self.query_one(".keys", Static).update(Text.assemble("Copied for ", who))

    def on_button_pressed(self) -> None:
        self.action_close()
