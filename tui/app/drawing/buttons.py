"""Buttons for whatever cannot be pointed at on the table."""

from __future__ import annotations

from collections.abc import Mapping

from rich.cells import cell_len

from interpreter.contracts.view import Line
from tui.app.dial import Dial
from tui.app.drawing.blocks import Block, beside, clip, flow, line
from tui.app.drawing.scene import Glow, Marks
from tui.app.pointing import BACK, Target
from tui.app.wording import Wording

_SHORTEST_TRACK, _LONGEST_TRACK = 6, 51


def draw_buttons(
    wording: Wording, labels: Mapping[Target, Line], marks: Marks, note: str, width: int, tall: bool
) -> Block:
    """`note` follows the buttons, as far as there is room for it."""
    palette = wording.palette
    buttons = [_button(wording, target, label, marks, width) for target, label in labels.items()]
    bar = flow(buttons, width)
    is_one_row = bar.height <= 1
    if tall and bar.height == 1 and not palette.colorless:
        bar = beside(_padded(wording, button, marks) for button in buttons)
    if note and is_one_row and (room := width - bar.width - 2) > 8:
        text = line((clip(wording.sign(note), room), palette.style(palette.text, palette.surface)))
        bar.put(bar.width + 2 * bool(bar.width), 1 if tall and bar.height != 1 else 0, text)
    return bar


def draw_slider(wording: Wording, dial: Dial, width: int) -> Block:
    """A track to click on, between buttons that nudge the number either way."""
    palette = wording.palette
    plain, lit = (
        palette.style(palette.faint, palette.surface),
        palette.style(palette.accent, palette.surface, True),
    )

    def nudge(amount: int) -> Block:
        text = f"[{amount:+}]" if palette.colorless else f" {amount:+} "
        button = line((text, palette.style(palette.text, palette.button)))
        button.target = Target("nudge", str(amount))
        return button

    before = beside([*(nudge(-size) for size in reversed(dial.nudges)), line((str(dial.least), plain))])
    after = beside([line((str(dial.most), plain)), *map(nudge, dial.nudges)])
    last = max(min(width - before.width - after.width - 2, _LONGEST_TRACK), _SHORTEST_TRACK) - 1
    knob = round((dial.value - dial.least) * last / max(dial.most - dial.least, 1))
    track = Block()
    for at in range(last + 1):
        cell = line(("─", plain) if at > knob else ("━" if at < knob else wording.sign("●"), lit))
        cell.target = Target("slide", str(dial.at(at, last)))
        track.put(at, 0, cell)
    return beside([before, track, after])


def _button(wording: Wording, target: Target, label: Line, marks: Marks, width: int) -> Block:
    palette, mark = wording.palette, marks.of(target)
    chosen = mark.glow is Glow.CURSOR
    ground, ink = (palette.cursor, palette.ink) if chosen else (palette.button, palette.text)
    text = wording.plain(label)
    key = "esc" if target == BACK else "" if target.kind == "value" and mark.key == target.name else mark.key
    left, right = ("[", "]") if palette.colorless else (wording.sign("▶") if chosen else " ", " ")
    style = palette.style(ink, ground, bold=True, reverse=chosen)
    button = line(
        (left, style),
        (f"{key} " if key else "", palette.style(ink if chosen else palette.accent, ground, reverse=chosen)),
        (clip(text, width - 3 - cell_len(key)) + right, style),
    )
    button.target = target
    return button


def _padded(wording: Wording, button: Block, marks: Marks) -> Block:
    palette = wording.palette
    ground = palette.cursor if button.target == marks.cursor else palette.button
    padded = Block(button.width + 2, 3, button.target)
    padded.write(0, 0, "▄" * padded.width, palette.style(ground, palette.surface))
    padded.write(0, 1, " " * padded.width, palette.style(None, ground))
    padded.write(0, 2, "▀" * padded.width, palette.style(ground, palette.surface))
    padded.put(1, 1, button)
    return padded
