"""One line that says how the game stands: whose turn it is and what is asked, or who won."""

from __future__ import annotations

from rich.text import Text

from interpreter.contracts.view import ResultView, ViewData
from tui.app.wording import Wording, literal


def situation(view: ViewData, wording: Wording, question: str = "") -> Text:
    """`question` is what a half-made move still needs."""
    palette, turn, seat = wording.palette, view["turn"], view["seat"]
    if view["result"]:
        return Text.assemble("The game is over. ", verdict(view["result"], wording))
    if turn is None:
        return Text()
    waiting = turn["waiting"] or [turn["seat"]]
    if seat is None or seat not in waiting:
        chosen = (
            Text.assemble("You chose: ", wording.line(turn["chosen"]["label"]), ". ")
            if "chosen" in turn
            else ""
        )
        return Text.assemble(chosen, "Waiting for ", wording.names(waiting), "…")
    asked = literal(question) if question else wording.line(turn["text"])
    pointer = (wording.sign("▶ "), palette.style(palette.accent, None, bold=True))
    return Text.assemble(pointer, wording.names([seat]), ": ", asked)


def verdict(result: ResultView, wording: Wording) -> Text:
    winners = result["winners"]
    if len(result["scores"]) == 1:
        return Text("You win!" if winners else "You did not win this time.")
    if not winners:
        return Text("Nobody wins.")
    teams = literal(f" for {' and '.join(result['teams'])}" if result.get("teams") else "")
    return Text.assemble(wording.names(winners), " wins" if len(winners) == 1 else " win", teams, "!")
