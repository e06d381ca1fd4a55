"""The whole of the card that the cursor or the mouse is on. It lies over the older lines of the log."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text
from textual.geometry import Region
from textual.widget import Widget

from interpreter.contracts.view import CardView
from tui.app.card_text import card_in_full, has_more_to_read
from tui.app.drawing.scene import Scene
from tui.app.pointing import Target, card_target
from tui.app.widgets.canvas import Canvas
from tui.app.widgets.log import RecentLog


class CardReader(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = """
    CardReader { display: none; layer: reader; padding: 0 1; background: $panel; }
    """

    def __init__(self, felt: Canvas, logs: Sequence[RecentLog]) -> None:
        super().__init__()
        self._felt, self._logs = felt, logs
        self._scene: Scene | None = None
        self._focused: Sequence[Target] = ()
        self._glanced: Sequence[Target] = ()
        self._text = Text()

    def focus_on(self, scene: Scene, targets: Sequence[Target]) -> None:
        if targets != self._focused or (self._scene and self._scene.view["seat"] != scene.view["seat"]):
            self._glanced = ()
        self._scene, self._focused = scene, targets
        if self._update():
            self.call_after_refresh(self._update)  # The log may be about to move.

    def glance_at(self, targets: Sequence[Target]) -> None:
        """What the mouse or a finger is on comes first, until the cursor moves."""
        self._glanced = targets
        self._update()

    def render(self) -> Text:
        return self._text

    def on_click(self) -> None:
        self.app.simulate_key("c")

    def _update(self) -> bool:
        scene, targets = self._scene, (*self._glanced, *self._focused)
        found = ((target, card) for target in targets if scene and (card := _card_at(scene, target)))
        target, card = next(found, (None, None))
        if not (scene and target and card and isinstance(self.parent, Widget)):
            self._take(0)
            return False
        log = next((each.content_region for each in self._logs if each.region.width), None)
        felt = self._felt.region
        # A log that has no room left has no region either.
        log = log or Region(felt.x, felt.bottom, felt.width, 0)
        log = log.grow((0, 1, 0, 1)).intersection(self.screen.region) if log.height else log
        self._text = self._fitted(scene, card, log)
        height = self._text.plain.count("\n") + 1
        where = Region(log.x, min(log.y, log.bottom - height), log.width, height)
        if (spot := self._felt.region_of(target)) and where.overlaps(
            spot.translate(felt.offset - self._felt.scroll_offset)
        ):
            where = Region(where.x, felt.y, where.width, height)
        origin = self.parent.region.offset
        self.styles.offset = (where.x - origin.x, max(0, where.y - origin.y))
        self.styles.width, self.styles.height = where.size
        self._take(height, where.intersection(log).height)
        self.refresh()
        return True

    def _take(self, lines: int, of_the_log: int = 0) -> None:
        self.display = lines > 0
        for log in self._logs:
            log.make_room(of_the_log)

    def _fitted(self, scene: Scene, card: CardView, log: Region) -> Text:
        """It is run together unless that would leave some of the log to spare."""
        for compact in (False, True):
            lines = list(card_in_full(scene, card, compact).wrap(self.app.console, max(10, log.width - 2)))
            if len(lines) <= log.height - 3:
                break
        if len(lines) > (most := max(4, self._felt.region.height // 2 + log.height)):
            lines[most - 1 :] = [Text("… Press c to read the rest.", "bold")]
        return Text("\n", no_wrap=True).join(lines)


def _card_at(scene: Scene, target: Target) -> CardView | None:
    place = scene.places.get(target.within if target.kind == "card" else target.name)
    if place is None or target.kind not in ("card", "place"):
        return None
    cards = place["cards"]
    if target.kind == "card":
        cards = [card for card in cards if card_target(place["name"], card) == target]
    elif len(cards) > 1 and scene.zones[place["zone"]]["look"] in ("row", "count"):
        return None
    return cards[-1] if cards and has_more_to_read(cards[-1]) else None
