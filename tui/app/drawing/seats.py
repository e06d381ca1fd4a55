"""The players: each in a frame of their own, or all in a ledger with a line each."""

from __future__ import annotations

from collections.abc import Sequence

from rich.cells import cell_len

from rulesdsl.diagnostics import printable
from tui.app.drawing.blocks import DOUBLE, HEAVY, ROUND, Block, Span, above, beside, box, clip, flow, line
from tui.app.drawing.cards import brackets, draw_card, paper_for, size_of
from tui.app.drawing.places import draw_place, draw_vars, title_of, var_text, var_title
from tui.app.drawing.scene import UNMARKED, Glow, Scale, Scene
from tui.app.pointing import Target

_WIDEST_NAME = 14
_HUMANS = ("you", "guest")


def belongings(scene: Scene, seat: int, scale: Scale, width: int) -> Block:
    """A seat's places, with its counts and variables on a line above them."""
    places = scene.owned_by(seat)
    tallies = [place for place in places if scene.zones[place["zone"]]["look"] == "count"]
    figures = [draw_place(scene, place, scale, width) for place in tallies] + draw_vars(
        scene, scene.seat_vars[seat]
    )
    spreads = [draw_place(scene, place, scale, width) for place in places if place not in tallies]
    # Large cards that would wrap are better drawn smaller.
    cards = flow(spreads, width) if scale is Scale.SMALL else beside(spreads, 2)
    if not places:
        cards = _own_piece(scene, seat)
    if figures and cards.height >= len(figures) + 1:
        column = above(figures)
        if cards.width + 2 + column.width <= width and cards.width > 24:
            return beside([cards, column], 2)
    return above([cards, flow(figures, min(width, max(cards.width, 18)), 2)])


def _own_piece(scene: Scene, seat: int) -> Block:
    """A sample of a seat's pieces, to say whose is whose on a board."""
    card = scene.memory.pieces.get(seat)
    return draw_card(scene, card, size_of("piece", Scale.SMALL), UNMARKED) if card else Block()


def draw_panels(scene: Scene, seats: Sequence[int], scale: Scale, width: int, padded: bool) -> list[Block]:
    """Frames of one size, none wider than `width`."""
    margin = 2 if padded else 1
    insides = [belongings(scene, seat, scale, width - 2 * margin) for seat in seats]
    widest = max((inside.width for inside in insides), default=0) + 2 * margin
    widest = max(widest, *(min(cell_len(scene.wording.name(seat)), _WIDEST_NAME) + 8 for seat in seats), 16)
    tallest = max((inside.height for inside in insides), default=0) + 2
    return [_frame(scene, seat, inside, widest, tallest) for seat, inside in zip(seats, insides, strict=True)]


def draw_ledger(scene: Scene, seats: Sequence[int], width: int) -> Block:
    if not seats:
        return Block()
    palette, faint = scene.palette, scene.palette.on_felt(scene.palette.faint)
    titles = [title_of(scene, place) for place in scene.owned_by(seats[0])]
    titles += [var_title(scene, var) for var in scene.seat_vars[seats[0]]]
    rows = [[Block(), *(line((title, faint)) for title in titles), Block()]]
    for seat in seats:
        name = line(*_name(scene, seat))
        name.target = _target(seat)
        cells = [
            draw_place(scene, place, Scale.LINE, width // 2, titled=False) for place in scene.owned_by(seat)
        ]
        cells += [line((var_text(scene, var), palette.on_felt(bold=True))) for var in scene.seat_vars[seat]]
        rows.append(
            [name, *cells, line((_remarks(scene, seat, with_kind=False), palette.on_felt(palette.accent)))]
        )
    widths = [max(row[at].width for row in rows if at < len(row)) for at in range(max(map(len, rows)))]
    gap = 2 if sum(widths) + 2 * len(widths) <= width else 1
    lines = []
    for row in rows:
        entry, x = Block(), 0
        for cell, room in zip(row, widths, strict=False):
            entry.put(x, 0, cell)
            x += room + gap if room else 0
        lines.append(entry)
    return above(lines)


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
    if with_kind and seat == scene.view["seat"] and scene.view["secrets"]:
        words.append("you")
    return printable(" · ".join(words))


def _frame(scene: Scene, seat: int, inside: Block, width: int, height: int) -> Block:
    palette, glow, active = scene.palette, scene.marks.of(_target(seat)).glow, scene.is_waited_for(seat)
    border = DOUBLE if glow is Glow.CURSOR else HEAVY if active or glow is Glow.LIT else ROUND
    color = palette.accent if glow is not Glow.NONE else palette.seat(seat) if active else palette.outline
    frame = box(width, height, border, palette.on_felt(color))
    frame.target = _target(seat)
    name = _name(scene, seat)
    if name[0][0] == "  ":
        name[0] = (f"{border[4]} ", palette.on_felt(color))
    frame.put(1, 0, line(*name))
    if remarks := _remarks(scene, seat, with_kind=True):
        text = f" {clip(remarks, width - 6)} "
        plain = remarks in ("bot", "you")
        frame.write(
            width - 2 - cell_len(text),
            height - 1,
            text,
            palette.on_felt(palette.faint if plain else palette.accent),
        )
    frame.put((width - inside.width) // 2, 1, inside)
    return frame
