"""A link as a QR code, two modules to a character."""

from __future__ import annotations

from itertools import zip_longest

import segno
from rich.text import Text

_MARGINS = (4, 3, 2)  # the standard asks for the first, and phones manage with the last
_DARK, _LIGHT = "#000000", "#ffffff"


def qr_code(link: str, width: int, height: int, colorless: bool = False) -> Text | None:
    """None if it does not fit. Without colour it is drawn for a dark background."""
    code = segno.make_qr(link)
    margin = next((each for each in _MARGINS if len(code.matrix) + 2 * each <= min(width, 2 * height)), None)
    if margin is None:
        return None
    rows, text = [list(row) for row in code.matrix_iter(border=margin)], Text(no_wrap=True)
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=rows[0]):
        for top, bottom in zip(upper, lower, strict=True):
            if colorless:
                text.append("█▀▄ "[2 * top + bottom])
            else:  # as much as can be is background, which no font leaves gaps in
                ink, ground = (_DARK if each else _LIGHT for each in (bottom, top))
                text.append(" " if top == bottom else "▄", f"{ink} on {ground}")
        text.append("\n")
    return text[:-1]
