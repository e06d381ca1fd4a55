"""Buttons for whatever cannot be pointed at on the table."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace

from rich.cells import cell_len, set_cell_size

from interpreter.contracts.view import Line, MoveView
from tui.app.dial import Dial
from tui.app.drawing.blocks import Block, above, beside, clip, filled, flow, line
from tui.app.drawing.scene import Glow, Marks
from tui.app.drawing.tiles import wrapped
from tui.app.fingers import FINGERTIP
from tui.app.pointing import BACK, Target
from tui.app.wording import Wording

_SHORTEST_TRACK, _LONGEST_TRACK = 6, 51
_LISTED_FROM = 16  # the width of a button


def says_more(move: MoveView) -> bool:
    """Whether its label has words or numbers that its action's title and its choices do not."""
    plain: Line = [{"text": move["title"]}, *(part for argument in move["args"] for part in argument["text"])]
    said, known = (
        {*re.findall(r"\w+", " ".join(each["text"] for each in parts).casefold())}
        for parts in (move["label"], plain)
    )
    return not said <= known


def draw_buttons(
    wording: Wording,
    labels: Mapping[Target, Line],
    marks: Marks,
    note: str,
    width: int,
    tall: bool,
    whole_note: bool = False,
) -> Block:
    """`note` follows the buttons as far as there is room. If it must be whole, it may go above them."""
    palette, ink = wording.palette, wording.palette.style(wording.palette.text, wording.palette.surface)
    buttons = [_button(wording, target, label, marks, width) for target, label in labels.items()]
    plain = bar = flow(buttons, width)
    if bar.height > 1 and len(buttons) > 4 and any(button.width >= _LISTED_FROM for button in buttons):
        listed = _listed(wording, labels, marks, width)
        plain = bar = listed if listed.height <= 2 * bar.height else bar
    is_one_row = bar.height <= 1
    if wording.touch:
        plain = bar = flow([_deepened(wording, button, marks) for button in buttons], width)
        note = note if whole_note else ""  # the rest is about keys
    if tall and buttons and is_one_row and not palette.colorless:
        padded = beside(_padded(wording, button, marks) for button in buttons)
        bar = padded if padded.width <= width else bar
    note, room = wording.sign(note), width - bar.width - 2 * bool(bar.width)
    if whole_note and not (is_one_row and not wording.touch and cell_len(note) <= room):
        return above([*(line((text, ink)) for text in wrapped([note], width)), plain])
    if note and is_one_row and room > 8:
        bar.put(
            bar.width + 2 * bool(bar.width),
            1 if tall and bar.height != 1 else 0,
            line((clip(note, room), ink)),
        )
    return bar


def _listed(wording: Wording, labels: Mapping[Target, Line], marks: Marks, width: int) -> Block:
    """In as many columns as fit, with the labels lined up whether they have keys or not."""
    widths = [_button(wording, *each, marks, width, least=1).width for each in labels.items()]
    for across in range(max(1, width // min(widths)), 0, -1):
        columns = [max(widths[at::across], default=0) for at in range(across)]
        if sum(columns) <= width:
            break
    buttons = [
        _button(wording, *each, marks, width, columns[at % across]) for at, each in enumerate(labels.items())
    ]
    return above(beside(buttons[at : at + across], 0) for at in range(0, len(buttons), across))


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
        return _deepened(wording, button, Marks()) if wording.touch else button

    before = beside([*(nudge(-size) for size in reversed(dial.nudges)), line((str(dial.least), plain))])
    after = beside([line((str(dial.most), plain)), *map(nudge, dial.nudges)])
    if wording.touch:  # the track has a line to itself
        before, after = line((str(dial.least), plain)), line((str(dial.most), plain))
    last = max(min(width - before.width - after.width - 2, _LONGEST_TRACK), _SHORTEST_TRACK) - 1
    knob = round((dial.value - dial.least) * last / max(dial.most - dial.least, 1))
    track = Block()
    for at in range(last + 1):
        cell = line(("─", plain) if at > knob else ("━" if at < knob else wording.sign("●"), lit))
        cell.target = Target("slide", str(dial.at(at, last)))
        track.put(at, 0, cell.reserve(height=FINGERTIP.height * wording.touch))
    amounts = [*(-size for size in reversed(dial.nudges)), *dial.nudges] * wording.touch
    return above([flow([*map(nudge, amounts)], width), beside([before, track, after])])


def _button(wording: Wording, target: Target, label: Line, marks: Marks, width: int, least: int = 0) -> Block:
    """A label that is longer than a line takes more."""
    palette, mark = wording.palette, marks.of(target)
    chosen = mark.glow is Glow.CURSOR
    ground, ink = (palette.cursor, palette.ink) if chosen else (palette.button, palette.text)
    text = wording.plain(label)
    key = "esc" if target == BACK else "" if target.kind == "value" and mark.key == target.name else mark.key
    # Many fonts draw the mark wider than a cell.
    left, right = ("[", "]") if palette.colorless else (wording.sign("▶ ") if chosen else "  ", " ")
    style = palette.style(ink, ground, bold=True, reverse=chosen)
    key = f"{key} " if key else "  " * bool(least)
    room = max(2, width - 1 - len(left + key))
    lines = [text] if cell_len(text) <= room else wrapped([text], room)
    room = max(least - 1 - len(left + key), *map(cell_len, lines))
    key_style = palette.style(ink if chosen else palette.accent, ground, reverse=chosen)
    button = above(
        line(
            (" " * len(left) if at else left, style),
            (" " * len(key) if at else key, key_style),
            (set_cell_size(words, room) + right, style),
        )
        for at, words in enumerate(lines)
    )
    button.target = target
    return button


def _deepened(wording: Wording, button: Block, marks: Marks) -> Block:
    """Large enough for a finger. The half line that is left bare parts it from the next."""
    palette = wording.palette
    ground = palette.cursor if button.target == marks.cursor else palette.button
    deep = filled(max(button.width, FINGERTIP.width), button.height, palette.style(None, ground))
    deep.contents += button.contents
    deep.put(0, button.height, line(("▀" * deep.width, palette.style(ground, palette.surface))))
    deep.target = button.target
    return deep


def _padded(wording: Wording, button: Block, marks: Marks) -> Block:
    palette = wording.palette
    ground = palette.cursor if button.target == marks.cursor else palette.button
    padded = Block(button.width + 2, 3, button.target)
    padded.write(0, 0, "▄" * padded.width, palette.style(ground, palette.surface))
    padded.write(0, 1, " " * padded.width, palette.style(None, ground))
    padded.write(0, 2, "▀" * padded.width, palette.style(ground, palette.surface))
    padded.put(1, 1, replace(button, target=None))
    return padded
