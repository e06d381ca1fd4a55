"""The cards of one place: as a pile, a row or a column."""

from __future__ import annotations

from collections import Counter
from itertools import groupby, takewhile

from rich.cells import cell_len

from interpreter.contracts.view import CardView, PlaceView, ZoneView
from rulesdsl.diagnostics import printable
from tui.app.drawing.blocks import Block, beside, clip, filled, flow, line
from tui.app.drawing.cards import Size, counters_of, draw_card, paper_for, size_of, with_counters
from tui.app.drawing.pictures import draw_pictures
from tui.app.drawing.scene import UNMARKED, Glow, Mark, Scale, Scene
from tui.app.drawing.tiles import chip_width, draw_chip, draw_tile, is_tile, tile_size
from tui.app.fingers import FINGERTIP
from tui.app.pointing import Target, card_target

_MOST_BACKS = 13
_MOST_SOLD_OUT = 3  # piles that are taken to have sold out before this screen first saw them
_COLUMN_ROOM = 8  # covered cards that a column leaves room for from the start


def draw_spread(scene: Scene, place: PlaceView, scale: Scale, width: int) -> Block:
    zone = scene.zones[place["zone"]]
    size = size_of(scene.memory.looks.get(zone["name"], "card"), scale)
    if zone["holds"] == 1 or zone["look"] not in ("row", "column"):
        if place["cards"] and is_tile(place["cards"][-1]):
            return beside([_tile(scene, place, [len(place["cards"]) - 1], _lone_size(scene, place, scale))])
        return _pile(scene, place, scale, size)
    if zone["look"] == "column":
        return _column(scene, place, scale, size)
    if 2 * sum(map(is_tile, place["cards"])) > sum(card["visible"] for card in place["cards"]):
        return _row_of_tiles(scene, place, scale, size, width)
    return _row(scene, place, scale, size, width)


def is_market(scene: Scene, zone: ZoneView) -> bool:
    """Whether it is piles side by side, of cards that are known by their words."""
    places = scene.spreads_in(zone["name"])
    is_piled = zone["look"] == "pile" or (zone["look"] == "row" and zone["holds"] == 1)
    tops = [card for place in places for card in place["cards"][-1:]]
    is_bare = not any(scene.attached[each["name"]] or scene.place_vars[each["name"]] for each in places)
    return len(places) > 1 and is_piled and is_bare and 2 * sum(map(is_tile, tops)) > len(tops)


def draw_market(scene: Scene, zone: ZoneView, scale: Scale, width: int, widest_chip: int = 30) -> Block:
    """In even columns, each pile with its count. Piles that were never on sale are left out, if many."""
    scene.memory.stocked.update(place["name"] for place in scene.in_zone[zone["name"]] if place["cards"])
    places = [
        place
        for place in scene.spreads_in(zone["name"])
        if place["name"] in scene.memory.stocked
        or not place.get("label")
        or place["label"]["value"].isdigit()
        or scene.mark(place) is not UNMARKED
    ]
    if len(scene.spreads_in(zone["name"])) - len(places) <= _MOST_SOLD_OUT:
        places = scene.spreads_in(zone["name"])
    counted = zone["holds"] != 1 and scene.memory.most_cards[zone["name"]] > 1
    size, tail = tile_size(scale, width, len(places)), 0
    if scale is Scale.LINE:
        tail = (len(str(scene.memory.most_cards[zone["name"]])) + 1) * counted
        faces = [card["face"] for place in places for card in place["cards"][-1:] if card["face"]]
        needed = max(chip_width(scene, face) for face in faces) + tail + 1
        across = max(1, (width + 1) // min(needed, widest_chip + 1))
        size = min(needed, (width + 1) // across) - tail - 1, 1
    piles = []
    for place in places:
        cards = place["cards"]
        count = f"×{len(cards)}" * (counted and bool(cards))
        if cards and is_tile(cards[-1]):
            pile = _tile(scene, place, [len(cards) - 1], size, count * (not tail))
        else:
            pile = _card(scene, place, len(cards) - 1, scale, size) if cards else _empty(scene, place, size)
        if tail:
            pile = beside([pile, line((count.ljust(tail), scene.palette.on_felt(scene.palette.faint)))], 0)
        piles.append(beside([pile]))
        piles[-1].target = Target("place", place["name"])
    return flow(piles, width, _gap(size, width, len(piles)))


def _gap(size: Size, width: int, count: int) -> int:
    """Tiles touch if that gets more of them on a line."""
    return int(size[1] == 1 or (width + 1) // (size[0] + 1) >= min(count, width // size[0]))


def _lone_size(scene: Scene, place: PlaceView, scale: Scale) -> Size:
    face = place["cards"][-1]["face"]
    return (chip_width(scene, face), 1) if face and scale is Scale.LINE else tile_size(scale, 19, 1)


def _row_of_tiles(scene: Scene, place: PlaceView, scale: Scale, usual: Size, width: int) -> Block:
    """They never overlap. Where they would take a second line, copies lie on one another."""
    cards = place["cards"]
    stacks = [[index] for index in range(len(cards))]
    if scale is Scale.LINE or len(cards) * tile_size(scale, width, len(cards))[0] > width:
        alike = groupby(range(len(cards)), lambda at: (card_target("", cards[at]), cards[at]["visible"]))
        stacks = [list(indexes) for _, indexes in alike]
    size = tile_size(scale, width, max(len(stacks), min(5, width // 13)))
    copies: Counter[Target] = Counter()
    blocks = []
    for stack in stacks:
        card = cards[stack[-1]]
        target, count = card_target(place["name"], card), f"×{len(stack)}" * (len(stack) > 1)
        picks = min(len(stack), max(0, scene.marks.picked.count(target) - copies[target]))
        # A stack shows its first copy that is not yet picked.
        copy = copies[target] + min(picks, len(stack) - 1)
        count = scene.wording.sign(f"✓{picks}/{len(stack)}") if picks and count else count
        if card["face"] and is_tile(card):
            own = (min(width - 5, chip_width(scene, card["face"])), 1) if scale is Scale.LINE else size
            block = _tile(scene, place, stack, own, count * (scale is not Scale.LINE), copy)
        else:
            block = _card(scene, place, stack[-1], scale, usual, copy)
        if count and (scale is Scale.LINE or not is_tile(card)):
            # Marks never change a size, so there is no room here for how many are picked.
            sign = scene.wording.sign(f"✓{picks}") if picks else f"×{len(stack)}"
            block = beside([block, line((sign.ljust(len(str(len(stack))) + 1), scene.palette.on_felt()))], 0)
        copies[target] += len(stack)
        blocks.append(block)
    if scene.view["seat"] is not None and place["owner"] == scene.view["seat"] and scale is not Scale.LINE:
        for stack, block in zip(stacks, blocks, strict=True):
            if place["zone"] in scene.memory.private and cards[stack[0]]["public"]:
                _write_exposed(scene, block, block.width - 1, 0)
    return flow(blocks, width, _gap(size, width, len(blocks)))


def _tile(
    scene: Scene, place: PlaceView, stack: list[int], size: Size, count: str = "", copy: int = 0
) -> Block:
    card, (target, mark) = place["cards"][stack[-1]], _marked(scene, place, stack[-1], copy)
    stamp = " ".join(place["status"]) if stack[-1] == len(place["cards"]) - 1 else ""
    if size[1] == 1:
        block = with_counters(scene, draw_chip(scene, card, size[0], mark, bool(stamp)), card)
    else:
        block = draw_tile(scene, card, size, mark, stamp, count)
    block.target = target
    return block


def _marked(scene: Scene, place: PlaceView, index: int, copy: int) -> tuple[Target | None, Mark]:
    """The top card also answers for its place."""
    cards, card = place["cards"], place["cards"][index]
    target = card_target(place["name"], card) if card["face"] and len(cards) > 1 else None
    mark = scene.marks.of(target, copy) if target else UNMARKED
    if mark is UNMARKED and index == len(cards) - 1:
        mark = scene.mark(place)
        if mark.glow is Glow.MOVED and not scene.zones[place["zone"]]["ordered"] and len(cards) > 1:
            mark = UNMARKED
    return target, mark


def _card(scene: Scene, place: PlaceView, index: int, scale: Scale, size: Size, copy: int = 0) -> Block:
    card, (target, mark) = place["cards"][index], _marked(scene, place, index, copy)
    is_top = index == len(place["cards"]) - 1
    if card["face"] and card["face"]["pictures"] and card["visible"]:
        block = draw_pictures(scene, card, scale, mark)
    else:
        block = draw_card(scene, card, size, mark, " ".join(place["status"]) if is_top else "")
    block = with_counters(scene, block, card)
    block.target = target
    return block


def _empty(scene: Scene, place: PlaceView, size: Size) -> Block:
    mark, palette = scene.mark(place), scene.palette
    block = draw_card(scene, None, size, mark, " ".join(place["status"]))
    if (label := place.get("label")) and not label["symbol"].isdigit():
        lit = mark.glow not in (Glow.NONE, Glow.MOVED)
        ground = paper_for(palette, mark, palette.felt).color if lit else palette.felt
        style = palette.style(palette.ink if lit else palette.faint, ground)
        name = (
            printable(label["title"])
            if size[0] > 11 or scene.view.get("worded")
            else scene.wording.symbol(label)
        )
        block.centre(block.height // 2, name, style, margin=1)
    return block


def _pile(scene: Scene, place: PlaceView, scale: Scale, size: Size) -> Block:
    pile = Block()
    top = len(place["cards"]) - 1
    pile.put(0, 0, _card(scene, place, top, scale, size) if top >= 0 else _empty(scene, place, size))
    return pile


def _cards(scene: Scene, place: PlaceView, scale: Scale, size: Size, start: int = 0) -> list[Block]:
    copies: Counter[Target] = Counter()
    blocks = []
    for index, card in enumerate(place["cards"][start:], start):
        target = card_target(place["name"], card)
        blocks.append(_card(scene, place, index, scale, size, copies[target]))
        copies[target] += 1
    return blocks


def _row(scene: Scene, place: PlaceView, scale: Scale, size: Size, width: int) -> Block:
    """Cards lie apart if there is room, then overlap, and then take more lines."""
    cards, most = place["cards"], max(1, scene.memory.most_cards[place["zone"]])
    if scale is Scale.LINE:
        return _line_of_chips(scene, place, size, width)
    if not cards:
        return _pile(scene, place, scale, size).reserve(_fanned_width(scene, place, size, most, width))
    unknown = sum(not card["face"] for card in cards)
    if 2 * unknown > len(cards) and not any(card["visible"] for card in cards) and cards[0]["look"] == "card":
        return _fan_of_backs(scene, place, scale, size).reserve(
            _fanned_width(scene, place, size, most, width)
        )
    blocks = _cards(scene, place, scale, size)
    if scene.view["seat"] is not None and place["owner"] == scene.view["seat"] and len(cards) > 1:
        _mark_exposed(scene, place, blocks)
    apart = max(block.width for block in blocks) + 1
    if most * apart - 1 <= width or cards[0]["look"] != "card" or blocks[0].height != size[1]:
        across = max(1, min(most, (width + 1) // apart))
        is_a_throw = cards[0]["look"] == "die" and place["owner"] is None  # best read in one line
        if (
            is_a_throw
            and across < most <= (width + 1) // (size_of("die", Scale.SMALL)[0] + 1)
            and scale > Scale.SMALL
        ):
            return _row(scene, place, Scale(scale - 1), size_of("die", Scale(scale - 1)), width)
        return flow(blocks, width, row_gap=cards[0]["look"] == "die").reserve(across * (size[0] + 1) - 1)
    faces = [cell_len(scene.wording.face(card["face"])) + 1 for card in cards if card["face"]]
    needed = max([FINGERTIP.width if scene.wording.touch else 4, *faces])
    step = max(min(needed, apart), min(size[0] - 1, (width - size[0]) // max(1, most - 1)))
    per_line = max(1, (width - size[0]) // step + 1)
    fan = Block(width=size[0] + step * (min(most, per_line) - 1))
    if len(blocks) * apart - 1 <= fan.width:
        return beside(blocks).reserve(fan.width)
    for index, block in enumerate(blocks):
        if index % per_line < per_line - 1 and index < len(blocks) - 1 and cards[index]["visible"]:
            _blank_scraps(scene, block, step)
        fan.put(index % per_line * step, index // per_line * 2, block)
    return fan


def _fan_of_backs(scene: Scene, place: PlaceView, scale: Scale, size: Size) -> Block:
    """Held tight, except where a remembered face needs room to show."""
    fan, x, cards = Block(), 0, place["cards"]
    for index, block in enumerate(_cards(scene, place, scale, size)):
        if cards[index]["face"] or index >= len(cards) - _MOST_BACKS:
            fan.put(x, 0, block)
            x += 4 if cards[index]["face"] else 1
    return fan


def _blank_scraps(scene: Scene, block: Block, showing: int) -> None:
    """A covered card loses what would be cut in half: its far corner, and its middle if little shows."""
    x, y = (block.width - 4, block.height - 2) if showing >= block.width - 4 > 3 else (1, 2)
    paper = scene.palette.style(None, scene.palette.paper)
    block.put(x, y, filled(block.width - 1 - x, block.height - 1 - y, paper))


def _fanned_width(scene: Scene, place: PlaceView, size: Size, most: int, width: int) -> int:
    """The room that a row keeps while it has nothing to show."""
    hidden = place["zone"] in scene.memory.private and place["owner"] != scene.view["seat"]
    if hidden and scene.memory.looks.get(place["zone"]) == "card":
        return size[0] + min(most, _MOST_BACKS) - 1
    return min(width, most * (size[0] + 1) - 1)


def _mark_exposed(scene: Scene, place: PlaceView, blocks: list[Block]) -> None:
    if place["zone"] not in scene.memory.private:
        return
    for card, block in zip(place["cards"], blocks, strict=True):
        if card["public"]:
            _write_exposed(scene, block, 1, block.height - 1)


def _write_exposed(scene: Scene, block: Block, x: int, y: int) -> None:
    style = scene.palette.style(scene.palette.paper, scene.palette.moved_edge, bold=True)
    block.write(x, y, scene.wording.sign("◉"), style)


def _line_of_chips(scene: Scene, place: PlaceView, size: Size, width: int) -> Block:
    cards = place["cards"]
    if len(cards) < 2:
        return _pile(scene, place, Scale.LINE, size)
    blocks = _cards(scene, place, Scale.LINE, size)
    known = [block for card, block in zip(cards, blocks, strict=True) if card["face"]]
    if unknown := len(cards) - len(known):
        back = blocks[-1] if not cards[-1]["face"] else draw_card(scene, _unknown(cards), size, UNMARKED)
        known.append(beside([back, line((f"×{unknown}", scene.palette.on_felt()))], 0))
    return flow(known, width)


def _unknown(cards: list[CardView]) -> CardView:
    return next(card for card in cards if not card["face"])


def _column(scene: Scene, place: PlaceView, scale: Scale, size: Size) -> Block:
    """Each covered card shows one line. At small sizes the unknown ones at the bottom share a line."""
    cards, palette = place["cards"], scene.palette
    column = Block(height=size[1] + _COLUMN_ROOM)
    if not cards:
        column.put(0, 0, _empty(scene, place, size))
        return column
    buried = len(list(takewhile(lambda card: not card["face"], cards[:-1])))
    start = buried - 1 if buried > 1 and scale <= Scale.SMALL else 0
    for y, block in enumerate(_cards(scene, place, scale, size, start)):
        card = cards[start + y]
        if start and not y:
            block.centre(0, f"×{buried}", palette.style("#ffffff", palette.back, bold=True))
        elif card["face"] and start + y < len(cards) - 1 and size[1] > 1:
            _write_on_edge(scene, block, card, scene.marks.of(block.target) if block.target else UNMARKED)
        column.put(0, y, block)
    return column


def _write_on_edge(scene: Scene, block: Block, card: CardView, mark: Mark) -> None:
    assert card["face"] is not None
    words = f"{scene.wording.face(card['face'])} {counters_of(scene, card)}".rstrip()
    palette, text = scene.palette, clip(words, block.width - 2)
    paper = paper_for(palette, mark, palette.paper if card["visible"] else palette.back)
    color = "#ffffff" if paper.color == palette.back else palette.inked(card["face"].get("color"))
    block.write(1, 0, text, palette.style(color, paper.color, True, mark.glow is Glow.CURSOR))
    sign = scene.wording.sign("✓") if mark.glow is Glow.PICKED else mark.key
    if sign:
        block.write(block.width - 1, 0, sign, palette.style(palette.cursor, palette.ink, True, True))
