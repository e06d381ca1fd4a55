"""Every card on the table that this seat knows, in full."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Button, Static

from interpreter.contracts.view import CardView, PlaceView, ViewData
from rulesdsl.diagnostics import printable
from tui.app.card_text import card_in_full, has_more_to_read
from tui.app.drawing.scene import Scene
from tui.app.pointing import Target, card_target
from tui.app.screens.dialogs import Dialog


def has_cards_to_read(view: ViewData) -> bool:
    """By what everyone knows, since the key for this is on a screen that players may share."""
    public = (card for place in view["places"] for card in place["cards"] if card["public"])
    return view.get("worded", False) or any(map(has_more_to_read, public))


class CardList(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("c,q", "close", show=False)]
    AUTO_FOCUS = "VerticalScroll"
    DEFAULT_CSS = "CardList.dialog { background: $background; }"

    def __init__(self, scene: Scene) -> None:
        super().__init__("Cards on the table")
        self._scene = scene

    def compose(self) -> ComposeResult:
        with self.frame("page"):
            yield VerticalScroll(Static(Group(*self._parts())))
            with Horizontal(classes="buttons"):
                yield Static("↑ ↓ scroll   esc close", classes="keys")
                yield Button("Close", compact=True)

    def _parts(self) -> Iterator[RenderableType]:
        scene, palette = self._scene, self._scene.palette
        seat, last = scene.view["seat"], ""
        # One's own come first, and then those that are nobody's.
        for place in sorted(
            scene.view["places"], key=lambda each: (each["owner"] != seat, each["owner"] or -1)
        ):
            for card, copies in self._designs(place):
                if (heading := self._heading(place)) != last:
                    yield from [Text()] * bool(last)
                    yield Text(last := heading, palette.style(palette.accent, None, bold=True))
                first, *rest = card_in_full(scene, card).split("\n")
                yield Text.assemble(
                    first, (f"  ×{copies}" * (copies > 1), palette.style(palette.faint, None))
                )
                yield from (Padding(each, (0, 0, 0, 2)) for each in rest)
        if not last:
            yield Text("You know no card on the table just now. ? lists all that there are.")

    def _designs(self, place: PlaceView) -> list[tuple[CardView, int]]:
        """From the top down. Of a pile, only what the table shows."""
        zone = self._scene.zones[place["zone"]]
        if not zone["shown"] or zone["look"] == "count":
            return []
        cards: dict[Target, CardView] = {}
        copies: Counter[Target] = Counter()
        for card in place["cards"][:: -1 if zone["look"] == "pile" else 1]:
            cards.setdefault(target := card_target(place["name"], card), card)
            copies[target] += 1
        shown = list(cards)[:1] if zone["look"] == "pile" else list(cards)
        return [(cards[target], copies[target]) for target in shown if has_more_to_read(cards[target])]

    def _heading(self, place: PlaceView) -> str:
        zone = self._scene.zones[place["zone"]]
        title = printable(zone["title"] + (f" {place['name']}" if place["parent"] or "row" in place else ""))
        return title if place["owner"] is None else f"{self._scene.wording.name(place['owner'])}: {title}"

    def on_button_pressed(self) -> None:
        self.action_close()
