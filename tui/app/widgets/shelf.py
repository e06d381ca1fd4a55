"""The lobby's lists of games and of saved games."""

from __future__ import annotations

from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.widgets import Input, OptionList

from interpreter.records import SaveSummary
from tui.app.library import Broken, Choices
from tui.app.wording import Wording, literal

_LONGEST_TITLE = 100


class Shelf(OptionList):
    """One click only chooses, so that the set-up can be read. Enter or a double click plays."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "screen.play", "Play"),
        Binding("right", "screen.set_up", "Set up"),
        Binding("left", "screen.to_list", show=False),
    ]

    def __init__(self, id: str) -> None:
        super().__init__(id=id, compact=True)

    async def on_click(self, event: events.Click) -> None:
        if event.chain == 2:
            await self.run_action("screen.play")


class Finder(Input):
    """Narrows the list of games, and lets the arrows go through to it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "screen.step(1)", show=False),
        Binding("up", "screen.step(-1)", show=False),
    ]

    def __init__(self) -> None:
        super().__init__(placeholder="Find a game", compact=True, max_length=_LONGEST_TITLE)

    def finds(self, entry: Choices | Broken) -> bool:
        described = [] if isinstance(entry, Broken) else [entry.game.title, entry.game.about]
        text = " ".join([entry.path.name, *described]).casefold()
        return all(word in text for word in self.value.casefold().split())


def game_lines(entry: Choices | Broken, wording: Wording, is_tall: bool) -> Table:
    """A tall one has a second line, which says what the game is."""
    if isinstance(entry, Broken):
        title, about, players, problem = entry.path.name, "", "", entry.problem
    else:
        fewest, most, _ = entry.game.players
        title, about, problem = entry.game.title, entry.game.about, entry.review(entry.path).problem
        players = f"{fewest}–{most}" if most > fewest else str(most)
    lines = Table.grid(expand=True, padding=(0, 0, 0, 1))
    lines.add_column(no_wrap=True, overflow="ellipsis", ratio=1)
    lines.add_column(no_wrap=True, justify="right")
    aside = Text(wording.sign("✕ error"), "bold") if problem else Text(players, "dim")
    lines.add_row(literal(title[:_LONGEST_TITLE], "bold" * is_tall), aside)
    if is_tall:
        lines.add_row(literal(" ".join((problem or about)[:_LONGEST_TITLE].split()), "dim"))
    return lines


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
