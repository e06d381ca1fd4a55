"""Draws `static/suits.ttf`: `python -m tui.web.suits`.

A phone's own suits are emoji, or so small that a club looks like a spade. These are larger than a letter,
and the club has gaps between its leaves.
"""

from __future__ import annotations

from io import BytesIO
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path

FONT = Path(__file__).parent / "static" / "suits.ttf"
_ADVANCE = 600  # as Roboto Mono's, in thousandths of the size


def _disc(x: int, y: int, r: int) -> str:
    near = round(0.414 * r)
    ring = [(near, r), (r, near), (r, -near), (near, -r), (-near, -r), (-r, -near), (-r, near), (-near, r)]
    return f"M{x},{y + r} Q{x + near},{y + r} {x + (near + r) // 2},{y + (near + r) // 2} " + " ".join(
        f"Q{x + dx},{y + dy} {x + (dx + ex) // 2},{y + (dy + ey) // 2}"
        for (dx, dy), (ex, ey) in zip(ring[1:], ring[2:] + ring[:1], strict=True)
    )


# SVG paths, clockwise, with y upwards from the baseline.
_OUTLINES = {
    "♠": "M340,800 Q430,650 550,530 Q670,410 670,300 Q670,140 520,140 Q430,140 375,220 Q385,60 470,-30 "
    "L210,-30 Q295,60 305,220 Q250,140 160,140 Q10,140 10,300 Q10,410 130,530 Q250,650 340,800 Z",
    "♣": f"{_disc(350, 630, 155)} Z {_disc(130, 290, 145)} Z {_disc(570, 290, 145)} Z "
    "M320,500 L380,500 L380,325 L450,325 L450,265 L380,265 Q380,60 470,-30 L230,-30 Q320,60 320,265 "
    "L250,265 L250,325 L320,325 Z",
    "♥": "M340,-20 Q250,130 130,280 Q10,430 10,550 Q10,740 180,740 Q290,740 340,600 Q390,740 500,740 "
    "Q670,740 670,550 Q670,430 550,280 Q430,130 340,-20 Z",
    "♦": "M330,790 Q460,570 630,375 Q460,180 330,-40 Q200,180 30,375 Q200,570 330,790 Z",
}


def draw() -> bytes:
    names = {ord(suit): f"uni{ord(suit):04X}" for suit in _OUTLINES}
    glyphs = {".notdef": TTGlyphPen().glyph()}
    for suit, outline in _OUTLINES.items():
        parse_path(outline, pen := TTGlyphPen())
        glyphs[names[ord(suit)]] = pen.glyph()
    font = FontBuilder(1000)
    font.updateHead(created=2**32, modified=2**32)  # so that the same outlines give the same file
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (_ADVANCE, glyph.xMin) for name, glyph in glyphs.items()})
    font.setupHorizontalHeader(ascent=1048, descent=-271)
    font.setupNameTable({"familyName": "Suits", "styleName": "Regular"})
    font.setupOS2(usWinAscent=1048, usWinDescent=271)
    font.setupPost()
    font.save(file := BytesIO())
    return file.getvalue()


if __name__ == "__main__":
    FONT.write_bytes(draw())
