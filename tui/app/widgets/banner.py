"""The top line of a screen."""

from __future__ import annotations

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from interpreter.contracts.rulebook import Rulebook
from tui.app.wording import literal


class Banner(Horizontal):
    def __init__(self, title: Text | None = None, aside: Text | None = None) -> None:
        super().__init__()
        self._title, self._aside = Static(title or "", id="title"), Static(aside or "", id="aside")

    def compose(self) -> ComposeResult:
        yield self._title
        yield self._aside

    def name_game(self, rulebook: Rulebook) -> None:
        extras = "".join(f"  + {rule['title']}" for rule in rulebook["house_rules"])
        self._title.update(Text.assemble(literal(rulebook["title"], "bold"), literal(extras)), layout=False)

    def note(self, text: Text) -> None:
        if text != self._aside.content:
            self._aside.update(text)
