"""A card that is known by its words: its title, its key figures, and as much of its text as fits."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from rich.cells import cell_len, chop_cells, set_cell_size

from interpreter.contracts.view import CardView, FaceView, FigureView
from rulesdsl.diagnostics import printable
from tui.app.drawing.blocks import Block, Span, beside, box, clip, filled, line
from tui.app.drawing.cards import RULED, WIDEST_FACE, Size, add_stamp, brackets, paper_for
from tui.app.drawing.scene import Glow, Mark, Scale, Scene
from tui.app.drawing.variables import draw_counters

_HEIGHTS = [1, 3, 5, 8]
_NARROWEST, _WIDEST = [13, 13, 13, 16], [24, 20, 20, 22]
_WIDEST_FIGURE = 6


def is_tile(card: CardView) -> bool:
    face = card["face"]
    if not face or not card["visible"] or card["look"] != "card" or face["pictures"]:
        return False
    return face.get("worded", False) or cell_len(face["text"]) > WIDEST_FACE


def tile_size(scale: Scale, room: int, count: int) -> Size:
    """As wide as they can be without taking more lines."""
    lines = ceil(count / max(1, room // _NARROWEST[scale]))
    width = room // ceil(count / lines)
    return max(_NARROWEST[scale], min(width - (width > 16), _WIDEST[scale])), _HEIGHTS[scale]


def words_of(scene: Scene, face: FaceView) -> tuple[str, list[str]]:
    """Its title, and the paragraphs under that."""
    shown, words = scene.wording.face(face), [*filter(None, face.get("words", "").split("\n"))]
    # A face can be a whole sentence, which is then text and not a title.
    is_text = cell_len(shown) > WIDEST_FACE and face["title"] != face["text"]
    return printable(face["title"]) if is_text else shown, [shown] * is_text + list(map(printable, words))


def color_of(face: FaceView) -> str | None:
    return face.get("color") or next(
        (each["color"] for each in face.get("traits", ()) if "color" in each), None
    )


def wrapped(paragraphs: Sequence[str], width: int) -> list[str]:
    lines: list[str] = []
    for paragraph in paragraphs:
        lines.append("")
        for word in paragraph.split():
            if lines[-1] and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
                lines[-1] += f" {word}"
            else:
                lines[-1 if not lines[-1] else len(lines) :] = chop_cells(word, max(2, width))
    return lines


def run_together(paragraphs: Sequence[str]) -> str:
    ended = (
        each if each[-1:] in ".,;:!?。" else each + ("." if following[:1].isupper() else ",")
        for each, following in pairwise(paragraphs)
    )
    return " ".join([*ended, *paragraphs[-1:]])


def fitted(paragraphs: Sequence[str], width: int, height: int) -> list[str]:
    paragraphs = [each[: 2 * width * (height + 1)] for each in paragraphs[: width * (height + 1)]]
    lines = wrapped(paragraphs, width)
    if len(lines) > height:
        lines = wrapped([run_together(paragraphs)], width)
    if len(lines) > height > 0:
        lines[height - 1] = clip(" ".join(lines[height - 1 :]).ljust(width + 1), width)
    return lines[:height]


def draw_tile(
    scene: Scene, card: CardView, size: Size, mark: Mark, stamp: str = "", count: str = ""
) -> Block:
    """`count` says how many cards it stands for."""
    assert card["face"] is not None
    palette, face, (width, height) = scene.palette, card["face"], size
    sheet = palette.faded if stamp else palette.paper
    paper = paper_for(palette, mark, sheet)
    tile = box(width, height, paper.border, palette.style(paper.edge, paper.color))
    tile.put(1, 1, filled(width - 2, height - 2, palette.style(None, sheet)))
    title, paragraphs = words_of(scene, face)
    counters = draw_counters(scene, card, width - 2)
    last = height - 1 - bool(counters.width)
    heading = fitted([title], width - 2, min(2, last))
    for y, text in enumerate(heading):
        ground = sheet if y else paper.color
        tile.write(
            1, y, text, palette.style(palette.inked(color_of(face)), ground, True, mark.glow is Glow.CURSOR)
        )
    body = fitted(paragraphs, width - 2, last - len(heading))
    for y, text in enumerate(body, len(heading)):
        tile.write(1, y, text, palette.style(palette.ink, sheet))
    if len(heading) + len(body) < last:
        traits = clip(" ".join(printable(each["title"]) for each in face.get("traits", ())), width - 2)
        tile.write(1, last - 1, traits, palette.style(palette.inked("grey"), sheet))
    if counters.width:
        tile.put(1, last, counters)
    tile.put(1, height - 1, _figures(scene, face, width - 2 - (cell_len(count) + 1) * bool(count)))
    tile.write(width - 1 - cell_len(count), height - 1, count, palette.style(palette.ink, paper.color, True))
    if sign := {Glow.PICKED: "✓", Glow.MOVED: "◆"}.get(mark.glow, ""):
        tile.write(0, 0, scene.wording.sign(sign), palette.style(paper.edge, paper.color, bold=True))
    elif mark.key:
        tile.write(0, 0, mark.key, palette.style(palette.cursor, palette.ink, True, True))
    if stamp and height > 3:
        banner = Block(width - 2, 1)
        add_stamp(scene, banner, stamp)
        tile.put(1, last - 1, banner)
    elif stamp:
        add_stamp(scene, tile, stamp)
    return tile


def chip_width(scene: Scene, face: FaceView) -> int:
    figures = _badges(scene, face.get("figures", [])).width
    return min(cell_len(words_of(scene, face)[0]), 20) + 2 + figures + bool(figures)


def draw_chip(scene: Scene, card: CardView, width: int, mark: Mark, faded: bool = False) -> Block:
    """On one line. Figures give way to the title, from the last."""
    assert card["face"] is not None
    palette, face = scene.palette, card["face"]
    paper = paper_for(palette, mark, palette.faded if faded else palette.paper)
    title, figures = words_of(scene, face)[0], face.get("figures", [])
    while len(figures) > 1 and width - 3 - _badges(scene, figures).width < min(cell_len(title), 6):
        figures = figures[:-1]
    badges = _badges(scene, figures)
    room = max(1, width - 2 - badges.width)
    left, right = brackets(scene, mark, "()" if palette.colorless else "  ")
    ends = palette.style(paper.edge, paper.color, bold=True)
    ink = palette.style(palette.inked(color_of(face)), paper.color, True, mark.glow is Glow.CURSOR)
    if not palette.colorless:
        ends, ink = ends + RULED, ink + RULED
    first: Span = (left, ends)
    if mark.key and mark.glow is Glow.LIT:
        first = (mark.key, palette.style(palette.cursor, palette.ink, True, True))
    text = set_cell_size(clip(title, room - bool(badges.width)), room)
    return beside([line(first, (text, ink)), badges, line((right, ends))], 0)


def badge_color(scene: Scene, figure: FigureView) -> str:
    """Each corner has a colour of its own, by which its figure is known where there is no room for a name."""
    return scene.palette.corners[figure["corner"] % len(scene.palette.corners)]


def change_of(scene: Scene, figure: FigureView) -> str:
    """A sign for a figure that is not as printed."""
    if "printed" not in figure:
        return ""
    try:
        return scene.wording.sign(
            "↑" if int(figure["of"]["value"]) > int(figure["printed"]["value"]) else "↓"
        )
    except ValueError:
        return "*"


def _badges(scene: Scene, figures: Sequence[FigureView], letters: int = 0) -> Block:
    """With so many letters of each one's name."""
    palette = scene.palette
    spans: list[Span] = []
    for figure in figures:
        ground, value = badge_color(scene, figure), clip(scene.wording.symbol(figure["of"]), _WIDEST_FIGURE)
        if spans:
            spans.append((" " if letters else "/", palette.style(palette.ink, palette.paper)))
        if letters:
            spans.append((f"{printable(figure['title'])[:letters]} ", palette.style("#ffffff", ground)))
        spans.append((value + change_of(scene, figure), palette.style("#ffffff", ground, bold=True)))
    return line(*spans)


def _figures(scene: Scene, face: FaceView, room: int) -> Block:
    figures = face.get("figures", [])
    forms = [_badges(scene, figures, letters) for letters in (room, 1)]
    forms += [_badges(scene, figures[:kept]) for kept in range(len(figures), -1, -1)]
    return next((form for form in forms if form.width <= room), Block())
