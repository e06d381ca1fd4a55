"""A screen as a small SVG that loads nothing. Borders and blocks are shapes, as a terminal draws them."""

import re
from collections import defaultdict
from html import escape

from rich.cells import cell_len
from rich.terminal_theme import TerminalTheme

WIDTH, HEIGHT = 9, 18  # of a cell
TERMINAL = TerminalTheme((16, 16, 16), (220, 220, 220), [(128, 128, 128)] * 8)

# The part of a cell that each block fills, in eighths: left, top, right, bottom.
BLOCKS = {"▀": (0, 0, 8, 4), "▔": (0, 0, 8, 1), "▐": (4, 0, 8, 8), "▕": (7, 0, 8, 8)}
BLOCKS |= {block: (0, 7 - at, 8, 8) for at, block in enumerate("▁▂▃▄▅▆▇█")}
BLOCKS |= {block: (0, 0, at + 1, 8) for at, block in enumerate("▏▎▍▌▋▊▉")}
BLOCKS |= {"▗": (4, 4, 8, 8), "▖": (0, 4, 4, 8), "▝": (4, 0, 8, 4), "▘": (0, 0, 4, 4)}
# Paths from the middle of a cell.
LINES = ["m-4.5 0h9", "m0-9v18", "m0 9v-9h4.5", "m0 9v-9h-4.5", "m0-9v9h-4.5", "m0-9v9h4.5"]
CURVES = ["m0 9v-5q0-4 4.5-4", "m0 9v-5q0-4-4.5-4", "m0-9v5q0 4-4.5 4", "m0-9v5q0 4 4.5 4"]
STROKES = {
    character: (path, weight)
    for characters, paths, weight in [
        ("─│┌┐┘└", LINES, 1),
        ("━┃┏┓┛┗", LINES, 2.5),
        ("═║╔╗╝╚", LINES, 4),
        ("╭╮╯╰", CURVES, 1),
        ("╌╎", ["m-2 0h4", "m0-4v8"], 1),
        ("╸╺", ["h-4.5", "h4.5"], 2.5),
    ]
    for character, path in zip(characters, paths, strict=True)
}


def svg_of(strips):
    grounds, shapes, strokes, texts = defaultdict(str), defaultdict(str), defaultdict(str), []
    for row, strip in enumerate(strips):
        column, y = 0, row * HEIGHT
        for text, style, _ in strip.simplify():
            ink, ground = _colors(style)
            grounds[ground] += _rectangle(column * WIDTH, y, cell_len(text) * WIDTH, HEIGHT)
            for run in re.finditer(r"[!-~]+|([▀▄█░─━═])\1*|.", text):
                word, x, cells = run[0], column * WIDTH, cell_len(run[0])
                column += cells
                if word[0] == "░":
                    shapes[f'{ink}" opacity=".3'] += _rectangle(x, y, cells * WIDTH, HEIGHT)
                elif word[0] in BLOCKS:
                    left, top, right, bottom = (eighths / 8 for eighths in BLOCKS[word[0]])
                    size = (right - left) * WIDTH * cells, (bottom - top) * HEIGHT
                    shapes[ink] += _rectangle(x + left * WIDTH, y + top * HEIGHT, *size)
                elif word[0] in STROKES:
                    path, weight = STROKES[word[0]]
                    path = f"M{x + WIDTH / 2:g} {y + HEIGHT // 2}" + path.replace("h9", f"h{cells * WIDTH}")
                    strokes[weight, ink] += path
                    if word[0] in "═║╔╗╝╚":
                        strokes[1.5, ground] += path
                elif word != " ":
                    texts.append(_text(word, x + cells * WIDTH / 2, y + 14, ink, style))
                if style and style.underline:
                    shapes[ink] += _rectangle(x, y + HEIGHT - 1, cells * WIDTH, 1)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {column * WIDTH} {len(strips) * HEIGHT}" '
            'font-family="DejaVu Sans Mono,Menlo,monospace" font-size="15" text-anchor="middle">',
            *(
                f'<path fill="{color}" shape-rendering="crispEdges" d="{path}"/>'
                for color, path in [*grounds.items(), *shapes.items()]
            ),
            *(
                f'<path fill="none" stroke="{color}" stroke-width="{weight}" d="{path}"/>'
                for (weight, color), path in sorted(strokes.items(), reverse=True)
            ),
            *texts,
            "</svg>\n",
        ]
    )


def _colors(style):
    ink, ground = TERMINAL.foreground_color, TERMINAL.background_color
    if style and style.color:
        ink = style.color.get_truecolor(TERMINAL)
    if style and style.bgcolor:
        ground = style.bgcolor.get_truecolor(TERMINAL, foreground=False)
    return (ground.hex, ink.hex) if style and style.reverse else (ink.hex, ground.hex)


def _rectangle(x, y, width, height):
    return f"M{x:g} {y:g}h{width:g}v{height:g}h{-width:g}z"


def _text(word, x, y, ink, style):
    looks = {"bold": ' font-weight="bold"', "italic": ' font-style="italic"', "dim": ' opacity=".6"'}
    attributes = "".join(attribute for name, attribute in looks.items() if getattr(style, name, False))
    return f'<text x="{x:g}" y="{y}" fill="{ink}"{attributes}>{escape(word)}</text>'
