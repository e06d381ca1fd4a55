"""What lies on a place of a board, in as much detail as there is room for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size

from interpreter.contracts.view import CardView, FaceView, PlaceView
from rulesdsl.diagnostics import printable
from tui.app.drawing.blocks import Block, Span, clip, line
from tui.app.drawing.boards.board import Board
from tui.app.drawing.cards import brackets, counters_of
from tui.app.drawing.scene import Glow, Scene
from tui.app.pointing import Target
from tui.app.themes import readable_on

_DISCS = ("●", "○")


def area_of(place: PlaceView, width: int, height: int) -> Block:
    return Block(width, height, Target("place", place["name"]))


def piece_on(place: PlaceView) -> FaceView | None:
    """The top card's face, if that is a piece and can be seen."""
    top = place["cards"][-1] if place["cards"] else None
    return top["face"] if top and top["look"] == "piece" and top["visible"] else None


def lone_piece(board: Board, place: PlaceView) -> FaceView | None:
    """A piece that has its place to itself, and so can fill it."""
    is_bare = len(place["cards"]) == 1 and not figures(board.scene, place) and "title" not in place
    return piece_on(place) if is_bare and not board.palette.colorless else None


def symbol_of(scene: Scene, face: FaceView) -> str:
    """Without colour, a piece that only its colour would set apart gets the letter of its side."""
    text = scene.wording.face(face)
    if scene.palette.colorless and "color" in face and cell_len(text) == 1:
        sides = [field for field in face["fields"].values() if field.get("color") == face["color"]]
        if sides and text != scene.wording.symbol(sides[0]):
            return printable(sides[0]["letter"])[:1] + text
    return text


def lettering(scene: Scene, face: FaceView) -> str:
    """What to write on a piece that is drawn in its colour. A plain disc needs nothing."""
    text = scene.wording.face(face)
    return "" if text in _DISCS and "color" in face else text


def color_of(place: PlaceView) -> str | None:
    """A place's own colour, or that of the card that it is paved with."""
    cards = (card["face"] for card in place["cards"] if card["look"] == "card" and card["visible"])
    return next((face["color"] for face in cards if face and "color" in face), place.get("color"))


def figures(scene: Scene, place: PlaceView, titled: bool = False) -> list[str]:
    """Its fields, variables and attachments, and its top card's counters. Those at nothing are left out."""
    found = [
        (name.replace("_", " "), scene.wording.symbol(field))
        for name, field in place.get("fields", {}).items()
        if field["value"] not in ("0", "false", "none", "")
    ]
    for var in (each for each in scene.place_vars[place["name"]] if each["value"]):
        found.append((var["title"], "" if var["value"] is True else scene.wording.plain(var["text"])))
    words = [
        printable(f"{title} {value}".strip() if titled or not value else value) for title, value in found
    ]
    for cards in (each["cards"] for each in scene.attached[place["name"]] if each["cards"]):
        words.append(_text(scene, cards[0]) if len(cards) == 1 else f"+{len(cards)}")
    words += filter(None, (counters_of(scene, card) for card in place["cards"][-1:]))
    return words + [printable(word) for word in place["status"]]


def _text(scene: Scene, card: CardView) -> str:
    return symbol_of(scene, card["face"]) if card["face"] and card["visible"] else "░"


def tokens(board: Board, cards: Sequence[CardView], width: int, ground: str) -> Block:
    """A token for each sort of card, with how many there are of it. The top one comes first."""
    scene, palette, width = board.scene, board.palette, max(1, width)
    sorts: Counter[tuple[str, str]] = Counter()
    for card in reversed(cards):
        face = card["face"] if card["visible"] else None
        body = (
            palette.back
            if face is None
            else ground
            if card["look"] == "card"
            else palette.painted(face.get("color"))
        )
        sorts[_text(scene, card), body] += 1

    def ways() -> Iterator[list[tuple[str, str]]]:
        for form, times in ((" {} ", "×"), ("{}", "×"), ("{}", "")):
            yield [
                (form.format(text + f"{times or '×' * text[-1:].isdigit()}{count}" * (count > 1)), body)
                for (text, body), count in sorts.items()
            ]
        (text, body), rest = next(iter(sorts)), f"+{len(cards) - 1}" * (len(cards) > 1)
        rest = rest if len(rest) < width else "+" * (width > 1)
        yield [(set_cell_size(text, min(cell_len(text), width - len(rest))), body), (rest, ground)]

    fitting = next(way for way in ways() if sum(cell_len(text) for text, _ in way) <= width) if cards else []
    return line(*((text, palette.style(readable_on(body), body, bold=True)) for text, body in fitting))


def write_contents(board: Board, place: PlaceView, area: Block, ground: str, title: str = "") -> None:
    """A line each for the title, the figures and the cards. Short of lines, they share or give way."""
    scene, ink = board.scene, board.palette.style(readable_on(ground), ground)
    room = area.width - 2 * (area.width > 6)
    titled, bare = (" ".join(figures(scene, place, each)) for each in (True, False))
    texts = [each for each in (title, titled if cell_len(titled) <= room else bare) if each]
    spare = area.height - bool(place["cards"])
    if len(texts) > spare:
        # Pieces come before figures, and figures before the name of a card that paves the place.
        kept = tokens(board, place["cards"], 1 + room // 2, ground).width + 1 if piece_on(place) else 0
        left = area.width if spare else room - kept
        texts = [" ".join(filter(None, (clip(title, left - cell_len(bare) - bool(bare)).strip("…"), bare)))]
        texts = [clip(texts[0], left)] if texts[0] and left > 0 else []
    rows = [line((clip(text, area.width), ink)) for text in texts]
    if place["cards"] and rows and not spare:
        left = area.width - rows[0].width - 1
        if piece_on(place) or cell_len(_text(scene, place["cards"][-1])) <= left:
            rows[0].put(rows[0].width + 1, 0, tokens(board, place["cards"], left, ground))
    elif place["cards"]:
        rows.append(tokens(board, place["cards"], room, ground))
    top = (area.height - len(rows) + 1) // 2 if area.height > 2 else 0
    for y, row in enumerate(rows, top):
        area.put((area.width - row.width) // 2, y, row)


def signs(board: Board, place: PlaceView, ground: str) -> tuple[Span, Span]:
    """What goes to the left and the right of a marked place. The left has its key."""
    palette, mark = board.palette, board.mark(place)
    left, right = brackets(board.scene, mark)
    color = (
        palette.cursor if mark.glow is Glow.LIT and readable_on(ground) != readable_on("#ffffff") else None
    )
    style = palette.style(color or readable_on(ground), ground, True, mark.glow is Glow.CURSOR)
    key = palette.style(palette.cursor, palette.ink, True, True)
    return (mark.key, key) if mark.key else (left.strip(), style), (right.strip(), style)


def write_signs(board: Board, place: PlaceView, area: Block, ground: str) -> None:
    """They keep to cells that have nothing written in them, unless it is for the cursor."""
    y = area.height // 2
    taken = {
        x
        for start, top, each in area.contents
        if top == y and isinstance(each, Block)
        for x in range(start, start + each.width)
    }
    left, right = signs(board, place, ground)
    if not taken.isdisjoint((0, 1)) and figures(board.scene, place):  # A key would run into the figure.
        left = brackets(board.scene, board.mark(place))[0].strip(), right[1]
    for x, sign in ((0, left), (area.width - 1, right)):
        if x not in taken or (x == 0 and board.mark(place).glow is Glow.CURSOR):
            area.write(x, y, *sign)
