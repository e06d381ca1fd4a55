"""The felt, the log, the question and the buttons: all that one view shows, and the pointing at it."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.geometry import Region
from textual.message import Message
from textual.widgets import Static

from interpreter.contracts.rulebook import Rulebook
from interpreter.contracts.view import Line, ViewData
from rulesdsl.diagnostics import printable
from tui.app import cursor
from tui.app.drawing.blocks import spots
from tui.app.drawing.buttons import draw_buttons
from tui.app.drawing.layout import Layout
from tui.app.drawing.scene import Marks, Memory, Scene
from tui.app.pointing import BACK, Pointer, Target
from tui.app.rule_text import brief_reference
from tui.app.situation import situation
from tui.app.widgets.canvas import Canvas
from tui.app.widgets.log import RecentLog
from tui.app.widgets.move_input import MoveInput
from tui.app.wording import Wording, literal

_BELOW_THE_FELT = 10_000


class PlayArea(Vertical, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,tab", "step(1)", show=False),
        Binding("left,shift+tab", "step(-1)", show=False),
        Binding("down", "climb(1)", show=False),
        Binding("up", "climb(-1)", show=False),
        Binding("enter", "pick", show=False),
        Binding("escape,backspace", "back", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
    ]

    @dataclass
    class Tried(Message):
        """A move, as pointed at or typed. It may be illegal."""

        move: str

    scene: Scene
    pointer: Pointer

    def __init__(self) -> None:
        super().__init__()
        self.felt, self.buttons = Canvas("felt", centred=True), Canvas("buttons")
        self.reference, self.prompt, self.typed = Static(), Static(id="prompt"), MoveInput()
        self._reference_frame = VerticalScroll(self.reference, id="reference", can_focus=False)
        self.cursor: Target | None = None
        self._explanations: dict[str, str] = {}  # of actions, by title
        self._logs = [RecentLog("side-log"), RecentLog("low-log")]
        self._memory, self._layout = Memory(), Layout()
        self._view: ViewData | None = None
        self._order: list[Target] = []
        self._off_table: dict[Target, Line] = {}
        self._keys: dict[Target, str] = {}
        self._doubts: dict[Target, str] = {}  # while asking why not: unlit targets, with their illegal moves
        self._remark = self._said = Text()

    def compose(self) -> ComposeResult:
        with Horizontal(id="upper"):
            yield self.felt
            with Vertical(id="side"):
                self._reference_frame.border_title, self._logs[0].border_title = "Reference", "Log"
                yield self._reference_frame
                yield self._logs[0]
        with Vertical(id="lower"):
            yield self._logs[1]
            yield self.prompt
            yield self.buttons
            yield self.typed

    def show(self, view: ViewData, wording: Wording) -> None:
        """A half-made move survives unless the seat, the moves or the cards have changed."""
        old, self._view = self._view, view
        if old is None or any(old.get(key) != view.get(key) for key in ("seat", "moves", "places")):
            self.pointer, self._remark, self._doubts = Pointer(view), Text(), {}
            self.cursor = self.cursor if old and old["seat"] == view["seat"] else None
            self.stop_typing()
        self.scene = Scene(view, wording, self._memory)
        for log in self._logs:
            log.show(view["log"], wording)
        self.redraw()

    def describe(self, rulebook: Rulebook, wording: Wording) -> None:
        """Takes the help that lies on the table from the rules in force."""
        entries = (entry for section in rulebook["sections"] for entry in section["entries"])
        self._explanations = {entry["title"]: printable(entry["about"]) for entry in entries}
        for log in self._logs:
            log.preface = literal(rulebook["about"])
        reference = brief_reference(rulebook, wording)
        self.reference.update(reference or "")
        self._reference_frame.display = reference is not None

    def forget_layout(self) -> None:
        self._memory, self._layout = Memory(), Layout()

    def say(self, remark: str, refusal: bool = False) -> None:
        """Takes the question's line until the player does something else."""
        color = self.scene.palette.written("red") if refusal else None
        sign = self.scene.wording.sign("✕ ") if refusal else ""
        self._remark = Text.assemble(
            sign, literal(remark), style=self.scene.palette.style(color, None, refusal)
        )
        self._ask()

    def start_over(self, suggestions: dict[str, str] | None = None, draw: bool = True) -> None:
        self.pointer.reset()
        if suggestions:
            self.pointer.suggest(suggestions)
            self.cursor = None
        self._remark, self._doubts = Text(), {}
        self.stop_typing()
        if draw:
            self.redraw()

    def ask_why_not(self) -> None:
        """Takes the cursor to what is not lit, where Enter does as a click would, or brings it back."""
        if self._doubts:
            self.action_back()
            return
        attempts = {self.pointer.attempt(target): target for _, target in reversed(self.felt.spots)}
        self._doubts = {
            target: move for move, target in attempts.items() if move and target not in self.pointer.picked
        }
        self._remark = Text()
        if self._doubts and self.cursor:
            self.cursor = cursor.nearest(
                self._regions(self._doubts), self._regions([self.cursor])[self.cursor]
            )
        self.redraw()
        if not self._doubts:
            self.say("Make all but the last pick of a move. Then w tells you why a target is not lit.")

    def _stop_asking(self) -> None:
        if self._doubts:
            self._doubts = {}
            self.redraw()

    def start_typing(self) -> None:
        self._stop_asking()
        self.add_class("-typing")
        self.typed.begin([move["text"] for move in self.scene.view["moves"]])

    def stop_typing(self) -> None:
        if self.has_class("-typing"):
            self.typed.end()
            self.remove_class("-typing")
            self.focus()

    @on(Canvas.Resized)
    def redraw(self) -> None:
        """Works out where the options lie, and then draws."""
        if self._view is None or not self.felt.room:
            return
        self.scene.marks = Marks(frozenset(self.pointer.options))
        table = self._layout.arrange(self.scene, *self.felt.room)
        everything = {target: region for region, target in reversed(spots(table))}
        self._doubts = {target: move for target, move in self._doubts.items() if target in everything}
        if self._doubts:
            self._order = cursor.in_order({target: everything[target] for target in self._doubts})
            self._off_table, self._keys = {}, {}
            self.cursor = self.cursor if self.cursor in self._order else self._order[0]
            self._draw()
            return
        regions = {target: region for target, region in everything.items() if target in self.pointer.options}
        on_table = cursor.in_order(regions)
        self._off_table = self.pointer.buttons(regions)
        self._order = [*on_table, *self._off_table]
        self._keys = cursor.number_keys(on_table, list(self._off_table))
        if self._order and self.cursor not in self._order:
            # A move begins where the rule file's first one does, and goes on from the top of the table.
            as_written = (each for each in self.pointer.options if each in regions)
            self.cursor = self._order[0] if self.pointer.has_begun else next(as_written, self._order[0])
        self._draw()

    def _draw(self) -> None:
        scene, palette, at = self.scene, self.scene.palette, self.cursor if self._order else None
        picked = self.pointer.targets_of(at) if at and at.kind == "move" else self.pointer.picked
        lit = self.pointer.options if self._doubts else self._order
        scene.marks = Marks(frozenset(lit), at, tuple(picked), self._keys)
        self.felt.show(self._layout.arrange(scene, *self.felt.room), palette.on_felt())
        note = self._note_on(at) if at else ""
        width, tall = self.app.size.width - 3, self.screen.has_class("-tall")
        bar = draw_buttons(scene.wording, self._off_table, scene.marks, note, width, tall)
        self.buttons.styles.height = min(max(bar.height, 3 if tall else 1), 3)
        self.buttons.show(bar, palette.style(palette.text, palette.surface))
        if at:
            (self.buttons if at in self._off_table else self.felt).bring_into_view(at)
        self._ask()

    def _note_on(self, target: Target) -> str:
        """What Enter would do."""
        wording, moves = self.scene.wording, self.scene.view["moves"]
        if self._doubts:
            return "⏎ Why not this?   esc Back"
        if target in self._off_table and target.kind in ("move", "action"):
            meant = (move for move in moves if target.name in (move["text"], move["action"]))
            return self._explanations.get(next(meant)["title"], "")
        if target == BACK:
            return ""
        if move := self.pointer.completed_by(target):
            return f"⏎ {wording.plain(move['label'])}"
        if target in self._off_table:
            return ""
        cards = self.scene.places[target.name]["cards"] if target.kind == "place" else []
        face = cards[0]["face"] if len(cards) == 1 else None
        name = wording.plain(self.pointer.options[target])
        return (
            f"⏎ Pick {name} ({wording.face(face)})"
            if face and wording.face(face) != name
            else f"⏎ Pick {name}"
        )

    def _ask(self) -> None:
        question = self.pointer.question() if self.pointer.has_begun else ""
        question = "Move to something that is not lit, and ask why" if self._doubts else question
        said = self._remark or situation(self.scene.view, self.scene.wording, question)
        if said != self._said:
            wraps = max(said.cell_len, self._said.cell_len) > self.prompt.size.width
            self._said = said
            self.prompt.update(said, layout=wraps)

    def _pick(self, target: Target) -> None:
        self._remark = Text()
        if move := self.pointer.pick(target):
            self.post_message(self.Tried(move["text"]))
            return
        several = target.kind == "card" and any(each.within == target.within for each in self.pointer.options)
        self.cursor = self._next_along(target) if several else None
        self.redraw()

    def _next_along(self, target: Target) -> Target | None:
        later = self._order[self._order.index(target) :] + self._order[::-1]
        return next((each for each in later if each in self.pointer.options and each != BACK), None)

    def _move_cursor(self, target: Target) -> None:
        if target != self.cursor:
            self.cursor, self._remark = target, Text()
            self._draw()

    def action_step(self, step: int) -> None:
        if self.cursor in self._order:
            self._move_cursor(self._order[(self._order.index(self.cursor) + step) % len(self._order)])

    def action_climb(self, sign: int) -> None:
        if self.cursor in self._order:
            regions = self._regions(self._doubts or self.pointer.options)
            self._move_cursor(cursor.vertically(regions, self.cursor, sign))

    def _regions(self, targets: Container[Target]) -> dict[Target, Region]:
        regions: dict[Target, Region] = {}
        for canvas, offset in ((self.felt, 0), (self.buttons, _BELOW_THE_FELT)):
            found = {target: region for region, target in reversed(canvas.spots) if target in targets}
            regions |= {target: region.translate((0, offset)) for target, region in found.items()}
        return regions

    def action_page(self, sign: int) -> None:
        self.felt.scroll_relative(y=sign * (self.felt.size.height - 1), animate=False)

    def action_pick(self) -> None:
        if self.cursor in self._doubts:
            self.post_message(self.Tried(self._doubts[self.cursor]))
        elif self.cursor in self._order:
            self._pick(self.cursor)

    def action_back(self) -> None:
        if self.has_class("-typing"):
            self.stop_typing()
        elif self._doubts:
            self._doubts = {}
        else:
            self.cursor = next(reversed(self.pointer.picked), self.cursor)
            self.pointer.back()
        self._remark = Text()
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        keyed = [target for target, key in self._keys.items() if key == event.character]
        if keyed and self.has_focus:
            event.stop()
            self._pick(keyed[0])

    @on(Canvas.Hovered)
    def _follow_the_mouse(self, event: Canvas.Hovered) -> None:
        reachable = self._doubts or self.pointer.options
        if target := next((each for each in event.targets if each in reachable), None):
            self._move_cursor(target)

    @on(Canvas.Clicked)
    def _click(self, event: Canvas.Clicked) -> None:
        pointer, targets = self.pointer, event.targets
        self._stop_asking()
        if not targets or not self._order:
            self.action_back()
        elif lit := next((each for each in targets if each in pointer.options), None):
            self._pick(lit)
        elif held := next((each for each in targets if each in pointer.picked), None):
            pointer.unpick(held)
            self.redraw()
        elif any(pointer.restart_with(each) for each in targets):
            self.cursor, self._remark = None, Text()
            self.redraw()
        elif attempt := next(filter(None, map(pointer.attempt, targets)), None):
            self.post_message(self.Tried(attempt))
        elif targets[0].kind != "player":
            self.say("That cannot be picked now. Pick something that is lit, or a button.", refusal=True)

    @on(MoveInput.Submitted)
    def _submit(self, event: MoveInput.Submitted) -> None:
        if not event.value.strip():
            self.stop_typing()
        elif target := self.pointer.named(event.value):
            self.stop_typing()
            self._pick(target)
        else:
            self.post_message(self.Tried(event.value))
