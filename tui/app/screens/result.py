"""Who won, and why."""

from __future__ import annotations

from collections.abc import Sequence

from rich.console import Group
from rich.table import Table
from rich.text import Text

from interpreter.contracts.view import ResultView
from tui.app.screens.dialogs import Choice
from tui.app.situation import verdict
from tui.app.wording import Wording

AGAIN, LOOK, LEAVE = "Play again", "See the table", "Leave"


class Result(Choice):
    def __init__(self, result: ResultView, wording: Wording, labels: Sequence[str]) -> None:
        palette, winners, scores = wording.palette, result["winners"], result["scores"]
        gold = palette.style(palette.accent, None, bold=True)
        stars = wording.sign("★ ★ ★" if winners else "")
        headline = Text.assemble(
            (stars, gold), "  ", verdict(result, wording), "  ", (stars, gold), style="bold"
        )
        headline.justify = "center"
        # Scores are left out where they would only repeat the rest.
        scored = (
            not result["why"]
            if len(scores) == 1
            else scores != [int(seat in winners) for seat in range(len(scores))]
        )
        standings = Table.grid(padding=(0, 2))
        standings.add_column(no_wrap=True)
        for seat in sorted(range(len(scores)), key=lambda seat: (seat not in winners, -scores[seat])):
            name = Text.assemble(
                (wording.sign("★ " if seat in winners else "  "), gold), wording.names([seat])
            )
            cells = [name, *[Text(str(scores[seat]), "bold", justify="right")] * scored]
            standings.add_row(*cells, *[wording.line(why) for why in result["why"][seat : seat + 1]])
        super().__init__("The game is over", Group(headline, Text(), standings), labels)
