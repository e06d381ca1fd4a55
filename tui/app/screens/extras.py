"""The table's More menu: the bots' pace, keeping a game as an example, and the host's powers."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from pathlib import Path

from interpreter.contracts.table import Table
from interpreter.match import Match
from interpreter.match.keeping import keep_as_example
from tui.app.screens.dialogs import Choice, Entry
from tui.app.screens.viewing import ViewingScreen

_PACES = {"Slow": 1.5, "Steady": 0.6, "Brisk": 0.2, "No pause": 0}
_TURN_LIMITS = {"No limit": None, "15 seconds": 15, "30 seconds": 30, "1 minute": 60, "3 minutes": 180}


class TableExtras(ViewingScreen):
    def __init__(self, table: Table, match: Match | None) -> None:
        super().__init__(table)
        self.match = match

    def request(self, send: Callable[[], Awaitable[None]]) -> None:
        """Asks the table for something, and shows the reason if it is refused."""
        raise NotImplementedError

    def menu_items(self) -> dict[str, str]:
        items = {}
        if self.table.invitations:
            items["Show the invitations"] = "invitations"
            for seat, sitter in enumerate(self.table.seats):
                if sitter.away and not sitter.stand_in:
                    items[f"Let a bot play for {sitter.name} (seat {seat + 1})"] = f"hand_to_bot({seat})"
            items["Limit the time for a turn…"] = "turn_limits"
        if self.match:
            items["Change the bots' pace…"] = "paces"
            items["Save this game as an example…"] = "keep_example"
        return items | super().menu_items()

    def action_invitations(self) -> None:
        from tui.app.screens.invitations import Invitations  # which imports the network

        self.app.push_screen(Invitations(self.table.invitations, self.wording))

    def action_hand_to_bot(self, seat: int) -> None:
        self.request(lambda: self.table.hand_to_bot(seat))

    def action_turn_limits(self) -> None:
        self.offer(
            "Time for a turn", {label: f"limit_turns({limit})" for label, limit in _TURN_LIMITS.items()}
        )

    def action_limit_turns(self, seconds: float | None) -> None:
        self.request(lambda: self.table.limit_turns(seconds))

    def action_paces(self) -> None:
        self.offer("The bots' pace", {label: f"pace({seconds})" for label, seconds in _PACES.items()})

    def action_pace(self, seconds: float) -> None:
        assert self.match is not None
        self.match.pace = seconds

    def action_keep_example(self) -> None:
        async def keep() -> None:
            assert self.match is not None
            question = "An example is a rule file that replays this game, secrets and all. What is its title?"
            if title := await self.app.push_screen_wait(Entry("Save as an example", question, "Save")):
                path, command = keep_as_example(self.match.game, self.match.record, title, Path.cwd())
                text = f"It is in {path}\n\nTo play on from here:\n{command}"
                self.app.push_screen(Choice("Saved as an example", text))

        self.request(keep)
