"""A place with all that belongs to it: its name and count, its attachments, its variables and who sees it."""

from __future__ import annotations

from collections.abc import Sequence

from rich.cells import cell_len

from interpreter.view_format import PlaceView, VarView, ZoneView
from rulesdsl.diagnostics import printable
from tui.app.drawing.blocks import Block, above, beside, clip, flow, line
from tui.app.drawing.cards import brackets, paper_for, pip_of
from tui.app.drawing.grids import BOARD_SIZES, draw_board
from tui.app.drawing.scene import Glow, Scale, Scene
from tui.app.drawing.spreads import draw_spread
from tui.app.pointing import Target

_WIDEST_TITLE = 24
_WIDEST_VALUE = 40


def draw_zone(scene: Scene, zone: ZoneView, scale: Scale, width: int) -> Block:
    """A zone that is nobody's, with every place that it has."""
    places = scene.in_zone[zone["name"]]
    if zone["look"] == "grid":
        return above([_caption(scene, zone["title"]), draw_board(scene, zone, BOARD_SIZES - 1 - scale)])
    if len(places) == 1:
        return draw_place(scene, places[0], scale, width)
    if zone["look"] == "count":
        return flow([draw_place(scene, place, scale, width) for place in places], width, 2)
    blocks = [draw_place(scene, place, scale, width, titled=False) for place in places]
    gap = 2 if scale > Scale.SMALL else 1
    return above([_caption(scene, zone["title"]), flow(blocks, width, gap)])


def draw_place(scene: Scene, place: PlaceView, scale: Scale, width: int, titled: bool = True) -> Block:
    if scene.zones[place["zone"]]["look"] == "count":
        block = _tally(scene, place, titled)
    elif scale is Scale.LINE:
        block = _on_one_line(scene, place, width, titled)
    else:
        block = _in_full(scene, place, scale, width, titled)
    block.target = Target("place", place["name"])
    return block


def draw_vars(scene: Scene, variables: Sequence[VarView]) -> list[Block]:
    return [labelled(scene, var_title(scene, var), var_text(scene, var)) for var in variables]


def var_title(scene: Scene, var: VarView) -> str:
    label = var.get("label")
    return printable(var["title"]) + (f" {scene.wording.symbol(label)}" if label else "")


def var_text(scene: Scene, var: VarView) -> str:
    return clip(scene.wording.plain(var["text"]), _WIDEST_VALUE) or "–"


def labelled(scene: Scene, title: str, value: str) -> Block:
    palette = scene.palette
    return line(
        (f"{clip(title, _WIDEST_TITLE)} ", palette.on_felt(palette.faint)),
        (value.ljust(2), palette.on_felt(bold=True)),
    )


def title_of(scene: Scene, place: PlaceView) -> str:
    title, label = printable(scene.zones[place["zone"]]["title"]), place.get("label")
    return clip(f"{title} {scene.wording.symbol(label)}" if label else title, _WIDEST_TITLE)


def exposure(scene: Scene, place: PlaceView) -> str:
    """Says who can see the cards of a place that is usually a secret."""
    cards, own = place["cards"], place["owner"] == scene.view["seat"]
    if place["owner"] is None or place["zone"] not in scene.memory.private or not cards:
        return ""
    if all(card["face_up"] for card in cards):
        return scene.wording.sign("◉face up")
    if own and all(card["public"] for card in cards):
        return scene.wording.sign("◉known")
    if own and any(card["public"] for card in cards):
        return scene.wording.sign("◉ = known to all")
    return "secret" if own and cards[-1]["face"] else ""


def _caption(scene: Scene, title: str) -> Block:
    return line((clip(printable(title), _WIDEST_TITLE), scene.palette.on_felt(scene.palette.faint)))


def _is_counted(scene: Scene, place: PlaceView) -> bool:
    zone = scene.zones[place["zone"]]
    least = 2 if zone["look"] == "pile" else 5
    return zone["holds"] != 1 and (zone["look"] == "pile" or scene.memory.most_cards[zone["name"]] >= least)


def _in_full(scene: Scene, place: PlaceView, scale: Scale, width: int, titled: bool) -> Block:
    palette, attached = scene.palette, scene.attached[place["name"]]
    heading = Block()
    if titled and _is_counted(scene, place):
        heading = labelled(scene, title_of(scene, place), str(len(place["cards"])))
    elif titled:
        heading = _caption(scene, title_of(scene, place))
    spread = draw_spread(scene, place, scale, width)
    attached = sorted(attached, key=lambda each: not each["cards"]) if scale > Scale.SMALL else attached
    below = draw_vars(scene, scene.place_vars[place["name"]])
    if not titled and _is_counted(scene, place) and scene.zones[place["zone"]]["look"] == "pile":
        below.append(
            line((str(len(place["cards"]) or "").center(spread.width), palette.on_felt(palette.faint)))
        )
    if scale is Scale.SMALL and len(attached) <= spread.height:
        spread = beside([spread, above(_attachment(scene, each, titled=False) for each in attached)], 0)
    else:
        below = [_attachment(scene, each, titled=True) for each in attached] + below
    if scene.view["secrets"] and place["owner"] is not None and place["owner"] == scene.view["seat"]:
        below.insert(0, _exposure_tag(scene, place))
    return above([heading, spread, *below])


def _on_one_line(scene: Scene, place: PlaceView, width: int, titled: bool) -> Block:
    palette = scene.palette
    parts = [_caption(scene, title_of(scene, place))] if titled else []
    parts.append(draw_spread(scene, place, Scale.LINE, width - sum(part.width + 1 for part in parts)))
    zone = scene.zones[place["zone"]]
    if zone["look"] == "pile" and zone["holds"] != 1:
        parts.append(line((f"×{len(place['cards'])}".ljust(3), palette.on_felt())))
    parts += [_attachment(scene, each, titled=False) for each in scene.attached[place["name"]]]
    parts += draw_vars(scene, scene.place_vars[place["name"]])
    if place["status"]:
        word = clip(printable(" ".join(place["status"])).upper(), _WIDEST_TITLE)
        parts.append(line((f" {word} ", palette.style("#ffffff", palette.stamp, True, True))))
    elif place["owner"] == scene.view["seat"] or zone["holds"] == 1:
        parts.append(_exposure_tag(scene, place))
    return beside(parts)


def _exposure_tag(scene: Scene, place: PlaceView) -> Block:
    palette, words = scene.palette, exposure(scene, place)
    tag = line((words, palette.on_felt(palette.faint if words == "secret" else palette.accent)))
    return tag.reserve(8 if scene.zones[place["zone"]]["holds"] == 1 else 0)


def _attachment(scene: Scene, place: PlaceView, titled: bool) -> Block:
    """A tab with a count. It keeps its room while it is empty."""
    palette, mark, cards = scene.palette, scene.mark(place), place["cards"]
    title = clip(printable(scene.zones[place["zone"]]["title"]), 12)
    room = 4 + (cell_len(title) if titled else -1)
    if not cards and mark.glow in (Glow.NONE, Glow.MOVED):
        return Block(room, 1)
    faces = [card["face"] for card in cards]
    pips = {pip_of(scene, face) if face else "" for face in faces}
    pip = pips.pop() if len(pips) == 1 else ""
    paper = paper_for(palette, mark, palette.tab)
    color = palette.inked(faces[-1].get("color") if pip and faces[-1] else None)
    sign = mark.key if mark.key and not titled else brackets(scene, mark, "× ")[0]
    text = f"{clip(pip or title[:1], 2)}×{len(cards)}"
    ink = palette.style(color, paper.color, True, mark.glow in (Glow.CURSOR, Glow.LIT))
    tab = line((text, ink))
    if titled:
        tab = line(
            (text, ink), (mark.key or (" " if sign == "×" else sign), palette.on_felt(palette.accent, True))
        )
        tab = beside([tab, line((title, palette.on_felt()))], 0)
    elif mark.glow is Glow.CURSOR:
        tab.write(tab.width - 2, 0, scene.wording.sign("▶"), ink)
    tab.target = Target("place", place["name"])
    return above(
        [tab, *(_attachment(scene, each, titled) for each in scene.attached[place["name"]])]
    ).reserve(room)


def _tally(scene: Scene, place: PlaceView, titled: bool) -> Block:
    palette, mark, count = scene.palette, scene.mark(place), str(len(place["cards"]))
    title = f"{title_of(scene, place)} " if titled else ""
    if mark.glow in (Glow.NONE, Glow.MOVED):
        return line((title, palette.on_felt(palette.faint)), (count.ljust(2), palette.on_felt(bold=True)))
    ink = palette.style(
        palette.ink, paper_for(palette, mark, palette.paper).color, mark.glow is Glow.CURSOR, True
    )
    return line((title + count.ljust(2), ink))
