"""A place with all that belongs to it: its name and count, its attachments, its variables and who sees it."""

from __future__ import annotations

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from interpreter.contracts.view import PlaceView, VarView, ZoneView
from rulesdsl.diagnostics import printable
from tui.app.drawing.blocks import Block, above, beside, clip, flow, line
from tui.app.drawing.boards.shapes import draw_board
from tui.app.drawing.cards import brackets, paper_for, pip_of
from tui.app.drawing.scene import Glow, Scale, Scene, is_board
from tui.app.drawing.spreads import draw_market, draw_spread, is_market
from tui.app.drawing.variables import draw_stock, in_stocks
from tui.app.pointing import Target

_WIDEST_TITLE = 24
_WIDEST_VALUE = 40
_WIDEST_TAG = 18
_BOARD_STEPS = [7, 7, 5, 4]  # for each scale, of a board that is not the centrepiece


def draw_zone(scene: Scene, zone: ZoneView, scale: Scale, width: int) -> Block:
    """A zone that is nobody's, with every place that it has."""
    places = scene.spreads_in(zone["name"])
    if len(places) == 1:
        return draw_place(scene, places[0], scale, width)
    if zone["look"] == "count":
        return flow([draw_place(scene, place, scale, width) for place in places], width, 2)
    if is_market(scene, zone):
        return above([_caption(scene, zone["title"]), draw_market(scene, zone, scale, width)])
    blocks = [draw_place(scene, place, scale, width, titled=False) for place in places]
    gap = 2 if scale > Scale.SMALL else 1
    return above([_caption(scene, zone["title"]), flow(blocks, width, gap)])


def draw_place(scene: Scene, place: PlaceView, scale: Scale, width: int, titled: bool = True) -> Block:
    if is_board(scene.zones[place["zone"]]):
        board = draw_board(scene, place, _BOARD_STEPS[scale])
        return above([_caption(scene, title_of(scene, place)), board]) if titled else board
    if scene.zones[place["zone"]]["look"] == "count":
        block = _tally(scene, place, titled)
    elif scale is Scale.LINE:
        block = _on_one_line(scene, place, width, titled)
    else:
        block = _in_full(scene, place, scale, width, titled)
    block.target = Target("place", place["name"])
    return block


def draw_count(scene: Scene, place: PlaceView) -> Block:
    """Only the place's title, and how many cards it has."""
    block = _tally(scene, place, titled=True)
    block.target = Target("place", place["name"])
    return block


def draw_vars(scene: Scene, variables: Sequence[VarView], width: int = _WIDEST_VALUE) -> list[Block]:
    return [
        draw_stock(scene, stock, width, clip(printable(stock[0]["title"]), _WIDEST_TITLE))
        if len(stock) > 1
        else _variable(scene, stock[0], width)
        for stock in in_stocks(variables)
    ]


def _variable(scene: Scene, var: VarView, width: int) -> Block:
    """On one line, or wrapped if it is too long for the room beside a board."""
    palette, title, value = scene.palette, var_title(scene, var), var_text(scene, var)
    if (block := labelled(scene, title, value)).width <= width or not any(
        map(is_board, scene.shared_zones())
    ):
        return block
    words = [line((word, palette.on_felt(palette.faint))) for word in title.split()]
    return flow([*words, line((value, palette.on_felt(bold=True)))], width, centred=True)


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
    title, label = printable(scene.zones[place["zone"]]["title"]), scene.label_of(place)
    return clip(f"{title} {scene.wording.symbol(label)}" if label else title, _WIDEST_TITLE)


def exposure(scene: Scene, place: PlaceView) -> str:
    """Says who can see the cards of a place that is usually a secret."""
    cards, own = place["cards"], place["owner"] == scene.view["seat"]
    if place["owner"] is None or not scene.view["secrets"] or not cards:
        return ""
    if scene.view.get("worded") and place["zone"] not in scene.memory.private:
        return ""  # Such a table has no room to spare.
    if all(card["face_up"] for card in cards):
        return scene.wording.sign("◉ face up")
    if place["zone"] not in scene.memory.private:
        return ""
    if own and all(card["public"] for card in cards):
        return scene.wording.sign("◉ known")
    if own and any(card["public"] for card in cards):
        return scene.wording.sign("◉ = known to all")
    return "secret" if own and cards[-1]["face"] and not scene.view.get("worded") else ""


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
    below = draw_vars(scene, scene.place_vars[place["name"]])
    if not titled and _is_counted(scene, place) and scene.zones[place["zone"]]["look"] == "pile":
        below.append(
            line((str(len(place["cards"]) or "").center(spread.width), palette.on_felt(palette.faint)))
        )
    if scene.view["secrets"] and place["owner"] is not None and place["owner"] == scene.view["seat"]:
        tag = _exposure_tag(scene, place)
        if titled and spread.width >= heading.width + _WIDEST_TAG:
            heading = beside([heading, tag])
        else:
            below.insert(0, tag)
    if scale is Scale.SMALL and len(attached) <= spread.height:
        spread = beside([spread, above(_attachment(scene, each) for each in attached)], 0)
    else:
        # Tabs touch their card, and the room kept for empty ones comes last.
        below = [
            *(_attachment(scene, each, spread.width) for each in attached if each["cards"]),
            *below,
            *(_attachment(scene, each, spread.width) for each in attached if not each["cards"]),
        ]
    return above([heading, spread, *below])


def _on_one_line(scene: Scene, place: PlaceView, width: int, titled: bool) -> Block:
    palette = scene.palette
    parts = [_caption(scene, title_of(scene, place))] if titled else []
    parts.append(draw_spread(scene, place, Scale.LINE, width - sum(part.width + 1 for part in parts)))
    zone, attached = scene.zones[place["zone"]], scene.attached[place["name"]]
    if zone["look"] == "pile" and zone["holds"] != 1:
        parts.append(line((f"×{len(place['cards'])}".ljust(3), palette.on_felt())))
    parts += [_attachment(scene, each) for each in attached]
    parts += draw_vars(scene, scene.place_vars[place["name"]])
    if place["status"]:
        word = clip(printable(" ".join(place["status"])).upper(), _WIDEST_TITLE)
        parts.append(line((f" {word} ", palette.style("#ffffff", palette.stamp, True, True))))
    elif place["owner"] == scene.view["seat"] or zone["holds"] == 1:
        parts.append(_exposure_tag(scene, place))
    return beside(parts).reserve(sum(part.width + 1 for part in parts[:-1]) + 9 * bool(attached))


def _exposure_tag(scene: Scene, place: PlaceView) -> Block:
    palette, words = scene.palette, exposure(scene, place)
    tag = line((words, palette.on_felt(palette.faint if words == "secret" else palette.accent)))
    return tag.reserve(9 if scene.zones[place["zone"]]["holds"] == 1 else 0)


def _attachment(scene: Scene, place: PlaceView, card_width: int = 0) -> Block:
    """A tab with a count, which keeps its room while it is empty. Under a card, it has its title too."""
    palette, mark, cards = scene.palette, scene.mark(place), place["cards"]
    title = clip(printable(scene.zones[place["zone"]]["title"]), 12)
    room = max(card_width, cell_len(title) + 2) if card_width else 3
    if not cards and mark.glow in (Glow.NONE, Glow.MOVED):
        return Block(room, 1)
    pips = {pip_of(scene, card["face"]) if card["face"] else "" for card in cards}
    pip = clip((pips.pop() if len(pips) == 1 else "") or title[:1], 2)
    kind = [each["name"] for each in scene.attached[place["parent"] or ""]].index(place["name"])
    ground = palette.tabs[kind % len(palette.tabs)]
    if mark.glow not in (Glow.NONE, Glow.MOVED):
        ground = paper_for(palette, mark, ground).color
    ink = palette.style(palette.ink, ground, True, mark.glow in (Glow.CURSOR, Glow.LIT))
    sign = mark.key if mark.key and mark.glow is Glow.LIT else brackets(scene, mark)[0].strip()
    sign = "" if mark.glow is Glow.MOVED else sign
    if card_width:
        name = f"{pip} {title}" if room >= cell_len(title) + 4 else title
        text = set_cell_size(name, room - len(str(len(cards)))) + str(len(cards))
    else:
        text = f" {pip}{len(cards)}" if sign else f"{pip}×{len(cards)}"
    tab = line((text, ink))
    if sign:
        at = room - len(str(len(cards))) - 1 if card_width and name == title else 0
        tab.write(at, 0, sign, palette.style(palette.cursor, palette.ink, bold=True))
    tab.target = Target("place", place["name"])
    nested = (_attachment(scene, each, card_width) for each in scene.attached[place["name"]])
    return above([tab, *nested]).reserve(room)


def _tally(scene: Scene, place: PlaceView, titled: bool) -> Block:
    palette, mark, count = scene.palette, scene.mark(place), str(len(place["cards"]))
    title = f"{title_of(scene, place)} " if titled else ""
    if mark.glow in (Glow.NONE, Glow.MOVED):
        return line((title, palette.on_felt(palette.faint)), (count.ljust(2), palette.on_felt(bold=True)))
    ink = palette.style(
        palette.ink, paper_for(palette, mark, palette.paper).color, mark.glow is Glow.CURSOR, True
    )
    return line((title + count.ljust(2), ink))
