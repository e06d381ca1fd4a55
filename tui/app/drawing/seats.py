"""The players: each in a frame of their own, or all in a ledger with a line each."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from rich.cells import cell_len

from rulesdsl.diagnostics import printable
from tui.app.drawing.blocks import (
    DOUBLE,
    HEAVY,
    ROUND,
    Block,
    Span,
    above,
    beside,
    box,
    clip,
    filled,
    flow,
    line,
)
from tui.app.drawing.cards import Size, brackets, paper_for
from tui.app.drawing.places import draw_place, draw_vars, title_of, var_text, var_title
from tui.app.drawing.scene import Glow, Scale, Scene
from tui.app.drawing.variables import draw_stock, in_stocks
from tui.app.pointing import Target
from tui.app.themes import readable_on

NARROWEST_FRAME = 16
_WIDEST_NAME = 14
_HUMANS = ("you", "guest")


def _belongings(scene: Scene, seat: int, scale: Scale, width: int) -> tuple[Block, Block]:
    """What goes inside a seat's frame, and the figures that go on its lower edge if they fit there."""
    places = scene.owned_by(seat)
    tallies = [place for place in places if scene.zones[place["zone"]]["look"] == "count"]
    figures = [draw_place(scene, place, scale, width) for place in tallies]
    figures += draw_vars(scene, scene.seat_vars[seat], width)
    spreads = [draw_place(scene, place, scale, width) for place in places if place not in tallies]
    # Large cards that would wrap are better drawn smaller.
    cards = flow(spreads, width) if scale is Scale.SMALL or scene.view.get("worded") else beside(spreads, 2)
    if not spreads:
        cards = _own_piece(scene, seat)
    edge = beside(figures)
    if spreads and edge.width + 2 <= min(width, max(cards.width, 24)):
        return cards, edge
    return above([cards, flow(figures, min(width, max(cards.width, 18)), 2)], centred=not spreads), Block()


def _own_piece(scene: Scene, seat: int) -> Block:
    """A sample of a seat's pieces, to say whose is whose on a board."""
    if (card := scene.memory.pieces.get(seat)) is None or card["face"] is None:
        return Block()
    palette, text = scene.palette, scene.wording.face(card["face"])
    body = palette.painted(card["face"].get("color"))
    return line((f" {text} ", palette.style(readable_on(body), body, bold=True)))


def draw_panels(scene: Scene, seats: Sequence[int], scale: Scale, width: int, padded: bool) -> list[Block]:
    """Frames of one size, none wider than `width`."""
    margin = 2 if padded else 1
    parts = {seat: _belongings(scene, seat, scale, width - 2 * margin) for seat in seats}
    widest = max(max(inside.width + 2 * margin, edge.width + 4) for inside, edge in parts.values())
    longest_name = max(min(cell_len(scene.wording.name(seat)), _WIDEST_NAME) for seat in seats)
    widest = max(widest, NARROWEST_FRAME, longest_name + 8, min(width, longest_name + 12))
    for team in scene.view.get("teams", ()):
        widest = max(widest, min(width, longest_name + min(cell_len(team["title"]), _WIDEST_NAME) + 8))
    tallest = max(inside.height for inside, _ in parts.values()) + 2
    return [draw_frame(scene, seat, *parts[seat], (widest, tallest)) for seat in seats]


def draw_ledger(scene: Scene, seats: Sequence[int], width: int) -> Block:
    if not seats:
        return Block()
    faint, striped = scene.palette.on_felt(scene.palette.faint), scene.on_ground(scene.palette.stripe)
    titles = [title_of(scene, place) for place in scene.owned_by(seats[0])]
    titles += [
        printable(stock[0]["title"]) if len(stock) > 1 else var_title(scene, stock[0])
        for stock in in_stocks(scene.seat_vars[seats[0]])
    ]
    scenes = [scene if at % 2 else striped for at in range(len(seats))]
    rows = [[Block(), *(line((title, faint)) for title in titles), Block()]]
    rows += [_ledger_row(each, seat, width) for each, seat in zip(scenes, seats, strict=True)]
    widths = [max(row[at].width for row in rows if at < len(row)) for at in range(max(map(len, rows)))]
    gap = 2 if sum(widths) + 2 * len(widths) <= width else 1
    starts = list(accumulate((room + gap * bool(room) for room in widths), initial=0))
    lines = []
    for each, row in zip([scene, *scenes], rows, strict=True):
        entry = filled(starts[-1] - 1, max(cell.height for cell in row), each.palette.on_felt())
        for x, cell in zip(starts, row, strict=False):
            if cell.width:
                entry.put(x, 0, cell)
        lines.append(entry)
    return above(lines)


def _ledger_row(scene: Scene, seat: int, width: int) -> list[Block]:
    palette, name = scene.palette, line(*_name(scene, seat))
    name.target = _target(seat)
    return [
        name,
        *(draw_place(scene, place, Scale.LINE, width // 2, titled=False) for place in scene.owned_by(seat)),
        *(
            draw_stock(scene, stock, width // 2)
            if len(stock) > 1
            else line((var_text(scene, stock[0]), palette.on_felt(bold=True)))
            for stock in in_stocks(scene.seat_vars[seat])
        ),
        line((_remarks(scene, seat, with_kind=False), palette.on_felt(palette.accent))),
    ]


def has_something_to_show(scene: Scene, seat: int) -> bool:
    """More than its name."""
    belongings = scene.owned_by(seat) or scene.seat_vars[seat] or seat in scene.memory.pieces
    return bool(belongings or _remarks(scene, seat, with_kind=False))


def draw_name(scene: Scene, seat: int) -> Block:
    """With whatever is to be said of the seat."""
    remarks = _remarks(scene, seat, with_kind=False)
    name = line(
        *_name(scene, seat), (f"{remarks} " * bool(remarks), scene.palette.on_felt(scene.palette.accent))
    )
    name.target = _target(seat)
    return name.reserve(
        3
        + max(min(cell_len(scene.wording.name(each)), _WIDEST_NAME) for each in range(scene.view["players"]))
    )


def _target(seat: int) -> Target:
    return Target("player", f"p{seat + 1}")


def _name(scene: Scene, seat: int) -> list[Span]:
    palette, mark = scene.palette, scene.marks.of(_target(seat))
    name, result = clip(scene.wording.name(seat), _WIDEST_NAME), scene.view["result"]
    if mark.glow is not Glow.NONE:
        left, right = brackets(scene, mark)
        color = paper_for(palette, mark, palette.felt).color
        text = f"{mark.key or ' '}{left}{name}{right}"
        return [(text, palette.style(palette.ink, color, True, mark.glow is Glow.CURSOR))]
    sign = "▶" if scene.is_waited_for(seat) else "★" if result and seat in result["winners"] else " "
    return [
        (f"{scene.wording.sign(sign)} ", palette.on_felt(palette.accent, bold=True)),
        (f"{name} ", palette.on_felt(palette.seat(seat), bold=True)),
    ]


def _remarks(scene: Scene, seat: int, with_kind: bool) -> str:
    words = list(scene.view["status"][seat]) if seat < len(scene.view["status"]) else []
    if seat < len(scene.wording.seats):
        sitter = scene.wording.seats[seat]
        if sitter.away:
            words.append("away, bot plays" if sitter.stand_in else "away")
        elif with_kind and sitter.kind not in _HUMANS:
            words.append("bot")
    if with_kind and seat == scene.view["seat"] and scene.view["secrets"] and "bot" not in words:
        words.append("you")
    return printable(" · ".join(words))


def draw_frame(scene: Scene, seat: int, inside: Block, edge: Block, size: Size) -> Block:
    palette, glow, active = scene.palette, scene.marks.of(_target(seat)).glow, scene.is_waited_for(seat)
    border = DOUBLE if glow is Glow.CURSOR else HEAVY if active or glow is Glow.LIT else ROUND
    color = palette.accent if glow is not Glow.NONE else palette.seat(seat) if active else palette.outline
    (width, height), name = size, _name(scene, seat)
    frame = box(width, height, border, palette.on_felt(color))
    frame.target = _target(seat)
    if name[0][0] == "  ":
        name[0] = (f"{border[4]} ", palette.on_felt(color))
    title = line(*name)
    frame.put(1, 0, title)
    if edge.width:
        frame.write(1, height - 1, " " * (edge.width + 1), palette.on_felt())
        frame.put(2, height - 1, edge)
    if remarks := _remarks(scene, seat, with_kind=True):
        top, bottom = width - 5 - title.width, width - 5 - edge.width - bool(edge.width)
        on_top = top >= min(cell_len(remarks), bottom)
        room = top if on_top else bottom
        # A team matters more than who sits there.
        if "teams" in scene.view and cell_len(remarks) > room:
            remarks = _remarks(scene, seat, with_kind=False) or remarks
        text = f" {clip(remarks, room)} " * (room >= min(3, cell_len(remarks)))
        style = palette.on_felt(palette.faint if remarks in ("bot", "you") else palette.accent)
        frame.write(width - 2 - cell_len(text), 0 if on_top else height - 1, text, style)
    frame.put((width - inside.width) // 2, 1, inside)
    return frame
