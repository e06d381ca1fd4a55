"""One card, die or piece. Each mark has its own border as well as its own colour."""

from __future__ import annotations

from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from textual.color import Color

from interpreter.contracts.view import CardView, FaceView
from rulesdsl.diagnostics import printable
from tui.app.drawing.art import draw_art
from tui.app.drawing.blocks import DASHED, DOUBLE, HEAVY, ROUND, Block, beside, box, clip, filled, line
from tui.app.drawing.scene import UNMARKED, Glow, Mark, Scale, Scene
from tui.app.drawing.variables import draw_counters
from tui.app.themes import Palette, readable_on

Size = tuple[int, int]

RULED = Style(underline=True)  # parts a one-line card from the one below
WIDEST_FACE = 16
_SIZES: dict[str, list[Size]] = {
    "card": [(5, 1), (5, 3), (7, 5), (11, 7)],
    "die": [(5, 1), (7, 3), (9, 5), (11, 6)],
    "piece": [(3, 1), (5, 3), (5, 3), (7, 3)],
}
_BORDERS = {Glow.LIT: HEAVY, Glow.CURSOR: DOUBLE, Glow.PICKED: HEAVY}
_BRACKETS = {Glow.LIT: "[]", Glow.CURSOR: "▶◀", Glow.PICKED: "✓ ", Glow.MOVED: "◆ "}
# The spots of a die, numbered across three rows of three.
_PIPS = {"1": "4", "2": "26", "3": "246", "4": "0268", "5": "02468", "6": "023568"}


class Paper(NamedTuple):
    """What a marked card is printed on."""

    color: str
    edge: str
    border: str


def size_of(look: str, scale: Scale) -> Size:
    return _SIZES.get(look, _SIZES["card"])[scale]


def paper_for(palette: Palette, mark: Mark, usual: str) -> Paper:
    match mark.glow:
        case Glow.NONE:
            return Paper(usual, palette.edge, ROUND)
        case Glow.MOVED:
            return Paper(palette.moved, palette.moved_edge, ROUND)
        case Glow.LIT:
            return Paper(palette.lit, palette.lit_edge, HEAVY)
        case Glow.CURSOR:
            return Paper(palette.cursor, palette.ink, DOUBLE)
    return Paper(palette.picked, palette.picked_edge, HEAVY)


def brackets(scene: Scene, mark: Mark, usual: str = "  ") -> list[str]:
    """The two characters that stand for a border where there is only one line."""
    return list(scene.wording.sign(_BRACKETS.get(mark.glow, usual)))


def draw_card(
    scene: Scene, card: CardView | None, size: Size, mark: Mark, stamp: str = "", stretch: bool = True
) -> Block:
    """`None` is an empty place. `stamp` is a status word, which also fades the card."""
    width, height = size
    face = card["face"] if card else None
    if face and stretch:
        width = max(width, min(cell_len(scene.wording.face(face)), WIDEST_FACE) + 2)
        if card and card["look"] == "die" and height > 1 and caption_of(face):
            width = max(width, 8)
    if card is None and mark.glow is Glow.MOVED:
        mark = UNMARKED
    if height == 1:
        return _chip(scene, card, width, mark, bool(stamp))
    if card is None:
        block = _outline(scene, width, height, mark)
    elif face is None or not card["visible"]:
        block = _back(scene, card, width, height, mark, bool(stamp))
    elif card["look"] == "die":
        block = _die(scene, face, width, height, mark)
    elif card["look"] == "piece":
        block = draw_piece(scene, face, (width, height), mark, scene.palette.felt)
    else:
        block = _front(scene, face, width, height, mark, bool(stamp))
    add_signs(scene, block, mark)
    if stamp:
        add_stamp(scene, block, stamp)
    return block


def add_signs(scene: Scene, block: Block, mark: Mark) -> None:
    """Signs keep to the left, where they show in a fan."""
    paper = paper_for(scene.palette, mark, scene.palette.paper)
    sign = {Glow.PICKED: "✓", Glow.MOVED: "◆"}.get(mark.glow, "")
    if sign:
        block.write(1, 0, scene.wording.sign(sign), scene.palette.style(paper.edge, paper.color, bold=True))
    elif mark.key:
        block.write(1, 0, mark.key, scene.palette.style(scene.palette.cursor, scene.palette.ink, True, True))


def counters_of(scene: Scene, card: CardView) -> str:
    """A card's own variables in brief, each after its title's initial. Those at nothing are left out."""
    words = []
    for var in (each for each in card.get("vars", []) if each["value"]):
        label = scene.wording.symbol(var["label"]) if "label" in var else ""
        value = "" if var["value"] is True else scene.wording.plain(var["text"])
        words.append(printable(var["title"])[:1] + label + value)
    return " ".join(words)


def with_counters(scene: Scene, block: Block, card: CardView) -> Block:
    """They lie on the lower edge, or beside a card of one line."""
    if not card.get("vars"):
        return block
    if block.height == 1:
        return beside([block, draw_counters(scene, card, 10)], 0)
    counters = draw_counters(scene, card, block.width)
    block.put(min(2, block.width - counters.width), block.height - 1, counters)
    return block


def add_stamp(scene: Scene, block: Block, word: str) -> None:
    text = clip(printable(word).upper(), block.width).center(block.width)
    block.centre(block.height - 1, text, scene.palette.style("#ffffff", scene.palette.stamp, True, True))


def draw_piece(scene: Scene, face: FaceView, size: Size, mark: Mark, ground: str) -> Block:
    """A round counter, three lines high or more."""
    palette, (width, height) = scene.palette, size
    body = palette.painted(face.get("color"))
    if mark.glow is not Glow.NONE and ground == palette.felt:
        ground = paper_for(palette, mark, ground).color
    if palette.colorless:
        block = box(width, height, _BORDERS.get(mark.glow, ROUND), palette.on_felt())
    else:
        rim = palette.style(body, ground)
        block = filled(width, height, palette.style(None, body))
        for y, half in ((0, "▄"), (height - 1, "▀")):
            block.write(0, y, f" {half * (width - 2)} ", rim)
    style = palette.style(readable_on(body), body, bold=True, reverse=mark.glow is Glow.CURSOR)
    block.centre(height // 2, scene.wording.face(face), style)
    return block


def pip_of(scene: Scene, face: FaceView) -> str:
    """The symbol that stands for a card at a glance: that of its last field that is not a plain number."""
    symbols = [scene.wording.symbol(field) for field in face["fields"].values()]
    text = scene.wording.face(face)
    marks = [symbol for symbol in symbols if cell_len(symbol) <= 2 and not symbol.isdigit()]
    shown = [symbol for symbol in marks if symbol in text]
    return (shown or marks or [""])[-1]


def write_emblem(scene: Scene, block: Block, symbol: str, caption: str, color: str | None, on: str) -> None:
    """Fills a block with one symbol, as large as fits, and its name."""
    palette, ink = scene.palette, scene.palette.inked(color)
    lines = block.height - bool(caption) - (block.height > 7)
    art = draw_art(symbol, block.width - 2, 2 * min(lines, 7), palette.style(ink, on))
    if art:
        block.put((block.width - art.width) // 2, 0, art)
    else:
        block.centre((block.height - 1) // 2, symbol, palette.style(ink, on, bold=True))
    if caption:
        block.centre(art.height if art else (block.height + 1) // 2, caption, palette.style(ink, on, True))


def _front(scene: Scene, face: FaceView, width: int, height: int, mark: Mark, faded: bool) -> Block:
    """A mark colours the border only, so that the face stays as easy to read."""
    palette = scene.palette
    sheet = palette.faded if faded else palette.paper
    paper = paper_for(palette, mark, sheet)
    block = box(width, height, paper.border, palette.style(paper.edge, paper.color))
    inside = filled(width - 2, height - 2, palette.style(None, sheet))
    color = palette.inked(face.get("color"))
    ink = palette.style(color, sheet, True, mark.glow is Glow.CURSOR)
    text, pip = clip(scene.wording.face(face), inside.width), pip_of(scene, face)
    if height == 3:
        inside.write(0 if pip != text else (inside.width - cell_len(text)) // 2, 0, text, ink)
    elif pip == text and width >= 9:
        write_emblem(scene, inside, text, caption_of(face), face.get("color"), sheet)
    else:
        if art := draw_art(pip, inside.width, 2 * inside.height - 2, palette.style(color, sheet)):
            inside.put((inside.width - art.width) // 2, 1, art)
        else:
            inside.centre(inside.height // 2, pip, ink)
        inside.write(0, 0, text, ink)
        inside.write(inside.width - cell_len(text), inside.height - 1, text, ink)
    block.put(1, 1, inside)
    return block


def caption_of(face: FaceView) -> str:
    return "" if face["title"] in (face["text"], face["plain"]) else printable(face["title"])


def _back(scene: Scene, card: CardView, width: int, height: int, mark: Mark, faded: bool) -> Block:
    """A face that the seat remembers is pencilled on the back."""
    palette = scene.palette
    color, pattern = ("#4a4f58", "#7b818c") if faded else (palette.back, palette.back_pattern)
    paper = paper_for(palette, mark, color)
    block = box(
        width,
        height,
        paper.border,
        palette.style(pattern if paper.color == color else paper.edge, paper.color),
    )
    block.put(1, 1, filled(width - 2, height - 2, palette.style(pattern, color), "░"))
    pencil = palette.style("#ffffff", color, bold=True)
    if card["face"]:
        block.write(1, 1, clip(scene.wording.face(card["face"]), width - 2), pencil)
    elif card["look"] == "die":
        block.centre(height // 2, " ? ", pencil)
    return block


def _outline(scene: Scene, width: int, height: int, mark: Mark) -> Block:
    palette = scene.palette
    if mark.glow in (Glow.NONE, Glow.MOVED):
        return box(width, height, DASHED, palette.on_felt(palette.outline))
    paper = paper_for(palette, mark, palette.felt)
    return box(width, height, paper.border, palette.style(paper.edge, paper.color))


def _die(scene: Scene, face: FaceView, width: int, height: int, mark: Mark) -> Block:
    """A die is painted in its face's colour. The largest shows its side too."""
    palette, text = scene.palette, scene.wording.face(face)
    body = palette.inked(face["color"]) if "color" in face else palette.die
    if palette.colorless or mark.glow in _BORDERS:
        paper = paper_for(palette, mark, body)
        block = box(width, height, paper.border, palette.style(paper.edge, paper.color))
        top = filled(width - 2, height - 2, palette.style(None, body))
        _write_die_face(scene, top, text, caption_of(face) * (height > 3), body)
        block.put(1, 1, top)
        return block
    block = filled(width, min(height, 5), palette.style(None, body))
    _write_die_face(scene, block, text, caption_of(face), body)
    for x in (0, width - 1) if height > 3 else ():
        block.write(x, 0, "▄", palette.on_felt(body))
        if height <= 5:
            block.write(x, height - 1, "▀", palette.on_felt(body))
    if height > 5:
        side = Color.parse(body).darken(0.15).hex
        block.put(0, 5, line(("▀" + "█" * (width - 2) + "▀", palette.on_felt(side))))
    return block


def _write_die_face(scene: Scene, top: Block, text: str, caption: str, body: str) -> None:
    if text not in _PIPS or top.height < 3:
        write_emblem(scene, top, text, caption, "#ffffff", body)
        return
    ink, apart = scene.palette.style("#ffffff", body, bold=True), 3 if top.width > 9 else 2
    for spot in map(int, _PIPS[text]):
        x, y = top.width // 2 + apart * (spot % 3 - 1), (top.height - 1) // 2 + spot // 3 - 1
        top.write(x, y, scene.wording.sign("●"), ink)


def _chip(scene: Scene, card: CardView | None, width: int, mark: Mark, faded: bool) -> Block:
    palette, face = scene.palette, card["face"] if card else None
    text = clip(scene.wording.face(face), width - 2) if face else "░" * (width - 2) if card else "–"
    if card is None:
        usual, color = palette.felt, palette.outline
    elif not card["visible"] or face is None:
        usual, color = "#4a4f58" if faded else palette.back, "#ffffff" if face else palette.back_pattern
    else:
        usual = palette.faded if faded else palette.paper
        color = palette.inked(face.get("color"))
    paper = paper_for(palette, mark, usual)
    left, right = brackets(scene, mark, "()" if palette.colorless and card else "  ")
    if mark.key and mark.glow is Glow.LIT:
        left = mark.key
    ends = palette.style(paper.edge, paper.color, bold=True)
    inner = paper.color if card is None or card["visible"] else usual
    padding = width - 2 - cell_len(text)
    text = " " * (padding // 2) + text + " " * (padding - padding // 2)
    middle = palette.style(color, inner, True, mark.glow is Glow.CURSOR)
    if card and not palette.colorless:
        ends, middle = ends + RULED, middle + RULED
    return line((left, ends), (text, middle), (right, ends))
