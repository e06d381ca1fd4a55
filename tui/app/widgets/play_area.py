"""The felt, the log, the question and the buttons: all that one view shows, and the pointing at it."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import partial, wraps
from typing import ClassVar, Concatenate, ParamSpec

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.widgets import Static

from interpreter.contracts.rulebook import Rulebook
from interpreter.contracts.table import Refused
from interpreter.contracts.view import Line, MoveView, StepView, ViewData
from rulesdsl.diagnostics import printable
from tui.app import cursor, fingers
from tui.app.dial import Dial
from tui.app.drawing.blocks import Block, above, spots
from tui.app.drawing.buttons import draw_buttons, draw_slider, says_more
from tui.app.drawing.layout import Layout
from tui.app.drawing.scene import Marks, Memory, Scene, is_board
from tui.app.pointing import BACK, Pointer, Target, Words
from tui.app.rule_text import brief_reference
from tui.app.screens.which_one import WhichOne
from tui.app.situation import situation
from tui.app.widgets.canvas import Canvas
from tui.app.widgets.card_reader import CardReader
from tui.app.widgets.log import RecentLog
from tui.app.widgets.move_input import AskStep, MoveInput
from tui.app.wording import Wording, literal

_BELOW_THE_FELT = 10_000
_BESIDE_THE_FELT = 30  # columns, as in touch.tcss
_LEAST_FELT = 17  # lines, which is what a terminal of 80x24 has
_Arguments = ParamSpec("_Arguments")


def _chosen(view: ViewData) -> MoveView | None:
    return view["turn"].get("chosen") if view["turn"] else None


def _in_turn(
    handler: Callable[Concatenate[PlayArea, _Arguments], None],
) -> Callable[Concatenate[PlayArea, _Arguments], None]:
    """Holds back a key or a click while the table is asked for a step, so that quick fingers lose nothing."""

    @wraps(handler)
    def handle(area: PlayArea, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> None:
        if area.held_back is None:
            handler(area, *args, **kwargs)
        else:
            area.held_back.append(partial(handle, area, *args, **kwargs))

    return handle


class PlayArea(Vertical, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,tab", "step(1)", show=False),
        Binding("left,shift+tab", "step(-1)", show=False),
        Binding("down", "climb(1)", show=False),
        Binding("up", "climb(-1)", show=False),
        Binding("enter", "pick", show=False),
        Binding("escape", "back", show=False),
        Binding("backspace", "erase", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("home", "extreme(False)", show=False),
        Binding("end", "extreme(True)", show=False),
        Binding("minus", "digit('-')", show=False),
        *(Binding(digit, f"digit('{digit}')", show=False) for digit in "0123456789"),
    ]

    @dataclass
    class Tried(Message):
        """A move, as pointed at or typed. It may be illegal."""

        move: str

    scene: Scene
    pointer: Pointer
    ask_step: AskStep  # set by a screen at which moves are made

    def __init__(self) -> None:
        super().__init__()
        self.felt, self.buttons = Canvas("felt", centred=True), Canvas("buttons")
        self.reference, self.prompt, self.typed = Static(), Static(id="prompt"), MoveInput()
        self._reference_frame = VerticalScroll(self.reference, id="reference", can_focus=False)
        self.cursor: Target | None = None
        self._explanations: dict[str, str] = {}  # of actions, by title
        self._logs = [RecentLog("side-log"), RecentLog("low-log")]
        self._reader = CardReader(self.felt, self._logs)
        self._tap: events.MouseDown | None = None  # the latest, on a touch screen
        self._most_buttons = 0  # in lines
        self._borrowed_at: Size | None = None  # the screen's size, while a board has the log's lines
        self._memory, self._layout = Memory(), Layout()
        self._view: ViewData | None = None
        self._order: list[Target] = []
        self._off_table: dict[Target, Line] = {}
        self._keys: dict[Target, str] = {}
        self._doubts: dict[Target, str] = {}  # while asking why not: unlit targets, with their illegal moves
        self._remark = self._said = Text()
        self.held_back: list[Callable[[], None]] | None = None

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
        yield self._reader

    def show(self, view: ViewData, wording: Wording) -> None:
        """A half-made move survives unless the seat, the moves or the cards have changed."""
        old, self._view = self._view, view
        if old is None or any(old.get(key) != view.get(key) for key in ("seat", "moves", "wide", "places")):
            self._stop_waiting()
            self.pointer, self._remark, self._doubts = Pointer(view), Text(), {}
            self.cursor = self.cursor if old and old["seat"] == view["seat"] else None
            self.stop_typing()
        elif _chosen(old) != _chosen(view):
            self.pointer = Pointer(view)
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

    def keep_clear(self, lines: int) -> None:
        """Has the cards give way to something that lies over so many of the screen's last lines."""
        below = self.screen.size.height - self.region.bottom
        self.query_one("#lower").styles.min_height = max(0, lines - below) or None

    @property
    def lines_to_spare(self) -> int:
        """How many of the screen's last lines the cards can do without."""
        table = self._layout.arrange(self.scene, *self.felt.room) if self.felt.room else Block()
        needed = min(table.height, _LEAST_FELT) if self.size.width >= 80 else table.height
        return self.screen.size.height - self.region.y - min(needed, self.felt.room.height)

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

    def start_over(
        self, suggestions: dict[str, str] | None = None, unlisted: Sequence[MoveView] = (), draw: bool = True
    ) -> None:
        """`unlisted` has those of the suggested moves that belong to a wide action."""
        self._stop_waiting()
        self.pointer.reset()
        if suggestions:
            self.pointer.suggest(suggestions, unlisted)
            self.cursor = None
        self._remark, self._doubts = Text(), {}
        self.stop_typing()
        if draw:
            self.redraw()

    @_in_turn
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
        self.typed.begin(self.scene.view, self.ask_step)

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
        self._borrow_from_the_log(table.height)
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
            moved = [region for target, region in everything.items() if target.name in self.scene.moved]
            self.cursor = cursor.near_the_play(regions, moved) or self.cursor
        self._draw()

    def _borrow_from_the_log(self, lines: int) -> None:
        """A board that would have to scroll takes the lines of the log below it, if those make it fit."""
        if self._borrowed_at not in (None, self.app.size):
            self._borrowed_at = None
        elif 0 < lines - self.felt.room.height <= self._logs[1].size.height:
            is_wanted = any(map(is_board, self.scene.shared_zones())) and self._most_buttons <= 3
            self._borrowed_at = self.app.size if is_wanted and not self.app.has_class("-sideways") else None
        self.set_class(self._borrowed_at is not None, "-crowded")

    def _draw(self) -> None:
        scene, palette, at = self.scene, self.scene.palette, self.cursor if self._order else None
        picked = self.pointer.targets_of(at) if at and at.kind == "move" else self.pointer.picked
        picked = picked or self.pointer.pending
        lit = self.pointer.options if self._doubts else self._order
        scene.marks = Marks(frozenset(lit), at, tuple(picked), self._keys)
        self.felt.show(self._layout.arrange(scene, *self.felt.room), palette.on_felt())
        note = self._note_on(at) if at else ""
        width, tall = self.app.size.width - 3, self.screen.has_class("-tall")
        if self.app.has_class("-sideways"):
            width = _BESIDE_THE_FELT - 2
        dials = {target: dial for target, dial in self.pointer.dials.items() if target in self._off_table}
        labels = {target: self._label_of(target) or label for target, label in self._off_table.items()}
        for target, number in dials.items():
            labels[target] = [*labels[target], {"text": number.text + "_" * bool(number.typed)}]
        is_label = bool(at and at not in labels and not self._doubts and self._label_of(at))
        bar = draw_buttons(scene.wording, labels, scene.marks, note, width, tall and not dials, is_label)
        if dial := self._dial():
            bar = above([bar, draw_slider(scene.wording, dials[dial], width)], int(tall and bar.height == 1))
        self._make_room_for(bar.height, tall)
        self.buttons.show(bar, palette.style(palette.text, palette.surface))
        if at:
            (self.buttons if at in self._off_table else self.felt).bring_into_view(at)
        self._reader.focus_on(scene, [at, *picked[::-1]] if at else [])
        self._ask()

    def _label_of(self, target: Target) -> Line:
        """The label of the move that a pick would make, if the pick alone would not say as much."""
        move = (
            self.pointer.completed_by(target) if target.kind in ("value", "card", "place", "player") else None
        )
        return move["label"] if move and says_more(move) else []

    def _make_room_for(self, lines: int, tall: bool) -> None:
        """A long list of buttons takes up to a third of the screen, and then scrolls."""
        if self.scene.wording.touch:  # where the stylesheet sizes what is around them
            most = self.screen.size.height // (2 if self.app.has_class("-sideways") else 3)
            self.buttons.styles.height = self._most_buttons = min(max(lines, 3, self._most_buttons), most)
            return
        lines = min(max(lines, 3 if tall else 1), max(3, self.screen.size.height // 3))
        self.buttons.styles.height = lines
        # The room is kept, so that the table does not change shape at each turn, unless its text needs it.
        kept = 0 if self.scene.view.get("worded") else min(self._most_buttons, self.screen.size.height // 3)
        self._most_buttons = most = max(lines, kept)
        grows = most > (6 if tall else 3) and not self.screen.has_class("-wide")
        self.query_one("#lower").styles.height = most + 2 + tall if grows else None

    def _dial(self) -> Target | None:
        """The one that digits and the slider set."""
        dials = [target for target in self.pointer.dials if target in self._off_table]
        return self.cursor if self.cursor in dials else next(iter(dials), None)

    def _note_on(self, target: Target) -> str:
        """What Enter would do."""
        wording = self.scene.wording
        if self._doubts:
            return "⏎ Why not this?   esc Back"
        if target in self._off_table and target.kind in ("move", "action"):
            move = self.pointer.move_of(target)
            return self._explanations.get(move["title"] if move else self.pointer.title_of(target.name), "")
        if target.kind == "dial":
            return "Type a number, or use ↑ ↓ PgUp PgDn. Then ⏎"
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
        self._once_known(partial(self._go_on_from, target))

    def _once_known(self, then: Callable[[], None]) -> None:
        """Goes on when the pointer knows its options, for which the table may have to be asked."""
        if not self.pointer.wanted:
            then()
            return
        self.held_back = []
        self.run_worker(partial(self._fetch_steps, then), group="steps", exclusive=True)  # type: ignore[arg-type]

    async def _fetch_steps(self, then: Callable[[], None]) -> None:
        picked, move, refusal = self.pointer.picked, None, ""
        while wanted := self.pointer.wanted:
            answers: dict[Words, StepView | None] = dict.fromkeys(wanted)
            for words in wanted:
                try:
                    answers[words] = await self.ask_step(words)
                except Refused as error:
                    refusal = refusal or str(error)
            move = self.pointer.learn(answers)
        held_back, self.held_back = self.held_back or [], None
        if move:
            self.post_message(self.Tried(move["text"]))
        elif self.pointer.picked != picked:
            self.redraw()
            self.say(refusal, refusal=True)
        else:
            then()
            for handle in held_back:
                handle()

    def _stop_waiting(self) -> None:
        if self.held_back is not None:
            self.held_back = None
            self.workers.cancel_group(self, "steps")

    def _go_on_from(self, target: Target) -> None:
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

    @_in_turn
    def action_step(self, step: int) -> None:
        if self.cursor in self._order:
            self._move_cursor(self._order[(self._order.index(self.cursor) + step) % len(self._order)])

    @_in_turn
    def action_climb(self, sign: int) -> None:
        if self._turn_dial(lambda dial: dial.nudge(-sign * dial.nudges[0])):
            return
        if self.cursor in self._order:
            regions = self._regions(self._doubts or self.pointer.options)
            # A dial takes these keys for itself, so they lead to one only if there is no other button.
            if any(target.kind != "dial" for target in self._off_table):
                regions = {target: region for target, region in regions.items() if target.kind != "dial"}
            self._move_cursor(cursor.vertically(regions, self.cursor, sign))

    def _regions(self, targets: Container[Target]) -> dict[Target, Region]:
        regions: dict[Target, Region] = {}
        for canvas, offset in ((self.felt, 0), (self.buttons, _BELOW_THE_FELT)):
            found = {target: region for region, target in reversed(canvas.spots) if target in targets}
            regions |= {target: region.translate((0, offset)) for target, region in found.items()}
        return regions

    @_in_turn
    def action_page(self, sign: int) -> None:
        if not self._turn_dial(lambda dial: dial.leap(-sign)):
            self.felt.scroll_relative(y=sign * (self.felt.size.height - 1), animate=False)

    @_in_turn
    def action_extreme(self, is_end: bool) -> None:
        """The least or the most on a dial, and otherwise the first or the last thing to pick."""
        if not self._turn_dial(lambda dial: dial.set(dial.most if is_end else dial.least)) and self._order:
            ends = [target for target in self._order if target != BACK] or self._order
            self._move_cursor(ends[-1 if is_end else 0])

    def _turn_dial(self, turn: Callable[[Dial], None], from_anywhere: bool = False) -> bool:
        if (dial := self._dial()) is None or not (from_anywhere or dial == self.cursor):
            return False
        turn(self.pointer.dials[dial])
        self.cursor, self._remark = dial, Text()
        self._draw()
        return True

    @_in_turn
    def action_digit(self, digit: str) -> None:
        if not self._turn_dial(lambda dial: dial.type(digit), from_anywhere=True):
            for target in [target for target, key in self._keys.items() if key == digit][:1]:
                self._pick(target)

    @_in_turn
    def action_erase(self) -> None:
        if not (self.cursor in self.pointer.dials and self.pointer.dials[self.cursor].typed):
            self.action_back()
        else:
            self._turn_dial(Dial.erase)

    @_in_turn
    def action_pick(self) -> None:
        if self.cursor in self._doubts:
            self.post_message(self.Tried(self._doubts[self.cursor]))
        elif self.cursor in self._order:
            self._pick(self.cursor)

    @_in_turn
    def action_back(self) -> None:
        if self.has_class("-typing"):
            self.stop_typing()
        elif self._doubts:
            self._doubts = {}
        else:
            self.cursor = next(reversed(self.pointer.picked), self.cursor)
            self.pointer.back()
        self._remark = Text()
        self._once_known(self.redraw)

    @on(Canvas.Hovered)
    def _follow_the_mouse(self, event: Canvas.Hovered) -> None:
        self._reader.glance_at(event.targets)
        reachable = () if self.held_back is not None else self._doubts or self.pointer.options
        if target := next((each for each in event.targets if each in reachable), None):
            self._move_cursor(target)

    @on(Canvas.Clicked)
    @_in_turn
    def _click(self, event: Canvas.Clicked) -> None:
        pointer, targets = self.pointer, event.targets
        self._stop_asking()
        self._reader.glance_at(targets)
        if self._tap and self.felt.region.contains_point(tap := self._tap.screen_offset):
            if not targets and self.felt.region.contains_point(beside := fingers.nearest_line(self._tap)):
                tap, targets = beside, self.felt.targets_at(beside)
            if self._asks_which(tap, targets):
                return
        if not targets or not self._order:
            self.action_back()
        elif targets[0].kind in ("slide", "nudge"):
            turn = Dial.set if targets[0].kind == "slide" else Dial.nudge
            self._turn_dial(lambda dial: turn(dial, int(targets[0].name)), from_anywhere=True)
        elif lit := next((each for each in targets if each in pointer.options), None):
            self._pick(lit)
        elif targets[0].kind == "box" and pointer.towards(targets[0]):
            self._choose_box(targets[0])
        elif held := next((each for each in targets if each in pointer.picked), None):
            pointer.unpick(held)
            self._once_known(self.redraw)
        elif any(pointer.restart_with(each) for each in targets):
            self.cursor, self._remark = None, Text()
            self._once_known(self.redraw)
        elif attempt := next(filter(None, map(pointer.attempt, targets)), None):
            self.post_message(self.Tried(attempt))
        elif targets[0].kind != "player":
            self.say("That cannot be picked now. Pick something that is lit, or a button.", refusal=True)

    def _choose_box(self, box: Target) -> None:
        """As its buttons would. A finger may hit the wrong line, so its first tap only moves the cursor."""
        is_sure = not self._tap or self.cursor == self.pointer.towards(box)
        while self.held_back is None and (button := self.pointer.towards(box)):
            if self.pointer.completed_by(button):
                (self._pick if is_sure else self._move_cursor)(button)
                return
            self._pick(button)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._tap = event if self._view and self.scene.wording.touch else None

    def _asks_which(self, tap: Offset, targets: list[Target]) -> bool:
        """A tap between things to pick, or among small ones, brings up a button for each."""
        pointer = self.pointer

        def lit_at(point: Offset) -> Target | None:
            under = self.felt.targets_at(point) if self.felt.region.contains_point(point) else []
            return next((each for each in under if each in pointer.options), None)

        def pick(target: Target | None) -> None:
            if target and self.pointer is pointer and target in self._order:
                self._pick(target)

        hit, rows = lit_at(tap), fingers.within_reach(tap, lit_at)
        if not rows or (targets and not hit) or fingers.is_unmistakable(tap, lit_at):
            return False
        if hit:
            self._move_cursor(hit)
        names = [{each: pointer.options[each] for each in row} for row in rows]
        self.app.push_screen(WhichOne(names, hit, self.scene.wording), pick)
        return True

    @on(MoveInput.Submitted)
    @_in_turn
    def _submit(self, event: MoveInput.Submitted) -> None:
        if not event.value.strip():
            self.stop_typing()
        elif target := self.pointer.named(event.value):
            self.stop_typing()
            self._pick(target)
        elif (dial := self._dial()) and re.fullmatch(r"-?[0-9]{1,18}", number := event.value.strip()):
            self.stop_typing()
            self.pointer.dials[dial].typed = str(int(number))
            self._pick(dial)
        else:
            self.post_message(self.Tried(event.value))
