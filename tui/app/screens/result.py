"""Who won, and why. It lies along the bottom of the screen, and the cards keep clear of it."""

from __future__ import annotations

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text
from textual import events
from textual.containers import Vertical

from interpreter.contracts.view import ResultView
from tui.app.screens.dialogs import Choice
from tui.app.situation import verdict
from tui.app.widgets.play_area import PlayArea
from tui.app.wording import literal

AGAIN, LOOK, LEAVE = "Play again", "See the table", "Leave"
_FEWEST_STANDINGS = 4  # lines


class _Frame(Vertical):
    def __init__(self, area: PlayArea) -> None:
        super().__init__(id="frame")
        self._area = area

    def on_resize(self, event: events.Resize) -> None:
        """Standings for which the cards leave no room scroll."""
        standings = self.children[0]
        around = event.size.height - standings.outer_size.height
        standings.styles.max_height = max(_FEWEST_STANDINGS, self._area.lines_to_spare - around)
        self._area.keep_clear(event.size.height)

    def on_unmount(self) -> None:
        if self._area.is_attached and self._area.is_running and self.app.is_running:
            self._area.keep_clear(0)


class Result(Choice):
    def __init__(self, result: ResultView, area: PlayArea, labels: Sequence[str]) -> None:
        wording = area.scene.wording
        palette, winners, scores = wording.palette, result["winners"], result["scores"]
        gold = palette.style(palette.accent, None, bold=True)
        star = (wording.sign(" ★ " if winners else " "), gold)
        headline = Text.assemble(star, "The game is over. ", verdict(result, wording), star, style="bold")
        # Scores are left out where they would only repeat the rest.
        scored = (
            not result["why"]
            if len(scores) == 1
            else scores != [int(seat in winners) for seat in range(len(scores))]
        )
        team_of = {
            seat: team["title"] for team in area.scene.view.get("teams", ()) for seat in team["members"]
        }
        standings = Table.grid(padding=(0, 2))
        standings.add_column(no_wrap=True)
        for seat in sorted(range(len(scores)), key=lambda seat: (seat not in winners, -scores[seat])):
            name = Text.assemble(
                (wording.sign("★ " if seat in winners else "  "), gold), wording.names([seat])
            )
            cells = [name, *[literal(team_of.get(seat, ""))] * bool(team_of)]
            cells += [Text(str(scores[seat]), "bold", justify="right")] * scored
            standings.add_row(*cells, *[wording.line(why) for why in result["why"][seat : seat + 1]])
        super().__init__("The game is over", standings, labels)
        self._area, self._headline = area, headline

    def frame(self, classes: str = "") -> Vertical:
        frame = _Frame(self._area)
        frame.border_title = self._headline
        return frame
