"""The lobby's lists of games and of saved games."""

from __future__ import annotations

from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from interpreter.records import SaveSummary
from rulesdsl.reading import GameListing
from tui.app.wording import literal

_LONGEST_TITLE = 100


class Shelf(OptionList):
    """One click only chooses, so that the set-up can be read. Enter or a double click plays."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "screen.play", "Play"),
        Binding("right", "app.focus_next", "Set up"),
        Binding("left", "screen.to_list", show=False),
    ]

    def __init__(self, id: str) -> None:
        super().__init__(id=id, compact=True)

    async def on_click(self, event: events.Click) -> None:
        if event.chain == 2:
            await self.run_action("screen.play")


def game_line(game: GameListing) -> Table:
    fewest, most, _ = game.players
    line = Table.grid(expand=True, padding=(0, 0, 0, 1))
    line.add_column(no_wrap=True, overflow="ellipsis", ratio=1)
    line.add_column(no_wrap=True, justify="right")
    line.add_row(
        literal(game.title[:_LONGEST_TITLE]), Text(f"{fewest}–{most}" if most > fewest else str(most), "dim")
    )
    return line


def save_lines(save: SaveSummary) -> Text:
    state = "cannot open" if save.problem else "finished" if save.finished else f"move {save.moves + 1}"
    return Text.assemble(literal(save.title, "bold"), "\n", (f"{save.modified:%d %b %H:%M} · {state}", "dim"))


def save_details(save: SaveSummary) -> Text:
    if save.problem:
        return literal(save.problem)
    lines = [f"With {title}" for title in save.house_rules]
    moves = f"{save.moves} move{'s' * (save.moves != 1)}"
    lines += [
        f"{'Finished after' if save.finished else 'Unfinished, after'} {moves}",
        f"{save.modified:%A %d %B %Y, %H:%M}",
        "",
    ]
    sitters = {"you": "", "guest": " (network guest)"}
    lines += [seat.name + sitters.get(seat.kind, f" ({seat.kind} bot)") for seat in save.seats]
    return Text.assemble(literal("\n".join(lines)), "\n\n", literal(str(save.path), "dim"))
